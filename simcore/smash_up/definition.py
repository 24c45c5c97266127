"""Smash Up's fixed facts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from simcore.game import Change, Definition, Document, Rules, Weight
from simcore.jit.records import code_names
from simcore.smash_up.cards import changes as changing
from simcore.smash_up.cards import rulebook
from simcore.smash_up.cards.labels import card_topics, other_topics
from simcore.smash_up.kernels.codes import MAX_PLAYERS, VERB_TOPICS, W
from simcore.smash_up.text.narration import narrate

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine


def _weights() -> dict[str, Weight]:
    given = rulebook.read_data("heuristic/weights.toml")
    return {name: Weight(*given[name]) for _, name in sorted(code_names(W).items())}


class SmashUp(Definition):
    name = "smash-up"
    title = "Smash Up"
    behaviour_version = 4
    player_counts = range(2, MAX_PLAYERS + 1)
    default_players = (2,)
    weights = _weights()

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

    def engine(self, rules: Rules) -> Engine:
        from simcore.smash_up.engine import SmashUpEngine

        return SmashUpEngine(self, rules)


DEFINITION = SmashUp()
