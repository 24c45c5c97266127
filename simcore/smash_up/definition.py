"""Smash Up's fixed facts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from simcore.game import Change, Dial, Document, Patch, Rules, Weight
from simcore.jit.records import code_names
from simcore.registry import Playable
from simcore.smash_up import checking
from simcore.smash_up.cards import changes as changing
from simcore.smash_up.cards import rulebook
from simcore.smash_up.cards.labels import card_topics, other_topics, without_factions
from simcore.smash_up.dials import card_dials
from simcore.smash_up.kernels.codes import MAX_PLAYERS, VERB_TOPICS
from simcore.smash_up.kernels.heuristic.layout import W
from simcore.smash_up.starters import examples, starters
from simcore.smash_up.text.narration import narrate

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine


def _weights() -> dict[str, Weight]:
    given = rulebook.read_data("heuristic/weights.toml")
    return {name: Weight(*given[name]) for _, name in sorted(code_names(W).items())}


class SmashUp(Playable):
    name = "smash-up"
    title = "Smash Up"
    behaviour_version = 4
    player_counts = range(2, MAX_PLAYERS + 1)
    default_players = (2,)
    weights = _weights()
    position_key = "player"
    bytes_on_disk = (25_000, 10, 650)
    format_1_settings = (
        "target_vp",
        "opening_hand",
        "draw",
        "hand_limit",
        "extra_bases",
        "minions_per_turn",
        "actions_per_turn",
        "score_above_breakpoint",
        "mulligan",
        "added_bases",
        "overlap",
        "max_turns",
        "max_turn_decisions",
    )

    def rules(self, changes: Sequence[Change] = (), factions: Sequence[Document] = ()) -> Rules:
        rules = rulebook.built_in()
        if factions:
            from simcore.smash_up.cards.reading import add_factions  # Loads pydantic.

            rules = add_factions(rules, factions)
        return self.amend(rules, changes)

    def amend(self, rules: Rules, changes: Sequence[Change]) -> Rules:
        return changing.amend(rules, changes)

    def knows(self, owner: str, setting: str) -> bool:
        return changing.knows(self._built_in, owner, setting)

    @cached_property
    def _built_in(self) -> Rules:
        return rulebook.built_in()

    def factions(self, rules: Rules) -> list[str]:
        return [faction["name"] for faction in rules["factions"]]

    def topics(self, rules: Rules) -> list[str]:
        return [*VERB_TOPICS, *card_topics(rules), *other_topics(rules)]

    def narrate(self, events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
        return narrate(events, seats)

    def starters(self) -> dict[str, str]:
        return starters()

    def examples(self) -> dict[str, str]:
        return examples()

    def dials(self, rules: Rules) -> list[Dial]:
        return card_dials(rules)

    def patch_changes(self, rules: Rules, patch: Patch) -> list[Change]:
        return [Change(dial.name, dial.setting, value, "The patch") for dial, value in patch.items()]

    def full_owner(self, rules: Rules, change: Change) -> str | None:
        return changing.full_owner(rules, change) if changing.knows(rules, change.owner, change.setting) else None

    def changed_settings(self, old: Rules, new: Rules) -> Iterator[tuple[str, object, object]]:
        yield from super().changed_settings(old, new)
        yield from checking.changed_sizes(old, new)

    def changed_entries(self, old: Rules, new: Rules) -> Iterator[rulebook.Data]:
        return checking.changed_entries(old, new)

    def check_cards(self, rules: Rules) -> None:
        checking.check_stored_factions(rules)

    def shorter_options(self, options: Sequence[str], rules: Rules) -> list[str]:
        return without_factions(options, rules)

    def engine(self, rules: Rules) -> Engine:
        from simcore.smash_up.engine import SmashUpEngine

        return SmashUpEngine(self, rules)


DEFINITION = SmashUp()
