"""Smash Up's fixed facts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any

from simcore.game import USUAL_FACTIONS, Change, Dial, Document, Patch, Rules, Selection, Weight
from simcore.inputs.names import candidates, fold
from simcore.inputs.options import lists_expansions
from simcore.jit.records import code_names
from simcore.registry import Playable
from simcore.smash_up import assembling, checking
from simcore.smash_up.cards import changes as changing
from simcore.smash_up.cards import rulebook, sets
from simcore.smash_up.cards.labels import card_topics, other_topics, shortened
from simcore.smash_up.dials import card_dials
from simcore.smash_up.kernels.codes import MAX_PLAYERS, VERB_TOPICS
from simcore.smash_up.kernels.heuristic.layout import W
from simcore.smash_up.starters import copies, examples, starters
from simcore.smash_up.text.narration import narrate

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine

# How far each setting may be from one that a network knows. It reads the others, or they do not bear on play.
_LEEWAY = {"target_vp": 5, "opening_hand": 3, "draw": 0, "hand_limit": 3, "extra_bases": 1}
_LEEWAY |= {"minions_per_turn": 0, "actions_per_turn": 0}


def _weights() -> dict[str, Weight]:
    given = rulebook.read_data("heuristic/weights.toml")
    return {name: Weight(*given[name]) for _, name in sorted(code_names(W).items())}


def _under(table: dict[str, Any], key: str) -> list[Any]:
    """The list under a key, however that is spelled. Any other value stands for a list of one."""
    values = [table[written] for written in candidates(key, table)]
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


class SmashUp(Playable):
    name = "smash-up"
    title = "Smash Up"
    behaviour_version = 4
    player_counts = range(2, MAX_PLAYERS + 1)
    default_players = (2,)
    default_agent = "learned"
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

    def rules(
        self, changes: Sequence[Change] = (), factions: Sequence[Document] = (), selection: Selection = USUAL_FACTIONS
    ) -> Rules:
        rules = assembling.assemble(changes, factions, selection)
        return self.amend(rules, [change for change in changes if not lists_expansions(change)])

    def amend(self, rules: Rules, changes: Sequence[Change]) -> Rules:
        return changing.amend(rules, changes)

    def knows(self, owner: str, setting: str) -> bool:
        if changing.knows(self._built_in, owner, setting) or lists_expansions(Change(owner, setting, None, "")):
            return True
        return fold(owner) != "game" and bool(self.how_to_load(owner, self._built_in))

    @cached_property
    def _built_in(self) -> Rules:
        return rulebook.built_in()

    def strangers(self, rules: Rules, structures: Set[str]) -> list[str]:
        from simcore.smash_up.learned.novelty import strangers

        return strangers(rules, structures)

    def are_near(self, settings: Mapping[str, Any], known: Mapping[str, Any]) -> bool:
        return all(abs(settings[name] - known[name]) <= leeway for name, leeway in _LEEWAY.items())

    def factions(self, rules: Rules) -> list[str]:
        return rulebook.pool_of(rules)

    def loaded_factions(self, rules: Rules) -> list[str]:
        return rulebook.faction_names(rules)

    def own_factions(self, rules: Rules) -> list[str]:
        return [faction["name"] for faction in rules["factions"] if not faction.keys() & {"core", "set"}]

    def expansion_factions(self) -> list[str]:
        return list(sets.expansion_factions())

    def expansions(self, rules: Rules) -> list[str]:
        return assembling.expansions_in(rules)

    def how_to_load(self, name: str, rules: Rules) -> str:
        return sets.how_to_load(name, rulebook.faction_names(rules))

    def position_factions(self, position: dict[str, Any]) -> list[str]:
        players = [player for player in _under(position, "player") if isinstance(player, dict)]
        texts = [text for player in players for text in _under(player, "factions") if isinstance(text, str)]
        return [name.strip() for text in texts for name in text.split("+")]

    def at_table(self, rules: Rules, playing: Sequence[str]) -> Rules:
        return assembling.at_table(rules, playing)

    def topics(self, rules: Rules) -> list[str]:
        return [*VERB_TOPICS, *card_topics(rules), *other_topics(rules)]

    def narrate(self, events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
        return narrate(events, seats)

    def starters(self) -> dict[str, str]:
        return starters()

    def examples(self) -> dict[str, str]:
        return examples()

    def copies(self) -> dict[str, str]:
        return copies()

    def dials(self, rules: Rules) -> list[Dial]:
        return card_dials(rules)

    def patch_changes(self, rules: Rules, patch: Patch) -> list[Change]:
        return [Change(dial.name, dial.setting, value, "The patch") for dial, value in patch.items()]

    def full_owner(self, rules: Rules, change: Change) -> str | None:
        return changing.full_owner(rules, change) if changing.knows(rules, change.owner, change.setting) else None

    def changed_settings(self, old: Rules, new: Rules) -> Iterator[tuple[str, object, object]]:
        full = ({"settings": rulebook.SPARSE_SETTINGS | rules["settings"]} for rules in (old, new))
        yield from super().changed_settings(*full)
        yield from checking.changed_sizes(old, new)

    def changed_entries(self, old: Rules, new: Rules) -> Iterator[rulebook.Data]:
        return checking.changed_entries(old, new)

    def check_cards(self, rules: Rules) -> None:
        checking.check_stored_factions(rules)

    def shorter_options(self, options: Sequence[str], rules: Rules) -> list[str]:
        return shortened(options, rules)

    def engine(self, rules: Rules) -> Engine:
        from simcore.smash_up.engine import SmashUpEngine

        return SmashUpEngine(self, rules)


DEFINITION = SmashUp()
