"""Smiley Face's fixed facts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from simcore.errors import InputError
from simcore.game import USUAL_FACTIONS, AgentData, Change, Dial, Document, Patch, Rules, Selection
from simcore.registry import Playable
from simcore.smiley_face import settings
from simcore.smiley_face.cards import TOPIC_NAMES
from simcore.smiley_face.heuristic.weights import WEIGHTS, tells
from simcore.smiley_face.kernels.codes import MAX_PLAYERS, MIN_PLAYERS
from simcore.smiley_face.nearness import are_near
from simcore.smiley_face.starters import starters
from simcore.smiley_face.text.narration import narrate

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine


class SmileyFace(Playable):
    name = "smiley-face"
    title = "Smiley Face"
    behaviour_version = 3
    player_counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    default_players = tuple(player_counts)
    default_agent = "learned"
    weights = WEIGHTS
    position_key = "seat"
    bytes_on_disk = (20_000, 10, 200)
    format_1_settings = (
        "hand_sizes",
        "emotion_copies",
        "mischief_copies",
        "round_points",
        "tokens",
        "first_suit_bonus",
        "support_out_players",
        "support_needs_gift",
        "mutual_support",
    )

    def rules(
        self, changes: Sequence[Change] = (), factions: Sequence[Document] = (), selection: Selection = USUAL_FACTIONS
    ) -> Rules:
        if factions:
            raise InputError(f"{factions[0].place}: Smiley Face has no factions.")
        return self.amend(settings.built_in(), changes)

    def amend(self, rules: Rules, changes: Sequence[Change]) -> Rules:
        return settings.amend(rules, changes)

    def knows(self, owner: str, setting: str) -> bool:
        return settings.knows(owner, setting)

    def agent_data(self) -> AgentData:
        return super().agent_data() | tells()

    def are_near(self, settings: Mapping[str, Any], known: Mapping[str, Any]) -> bool:
        return are_near(settings, known)

    def topics(self, rules: Rules) -> list[str]:
        return list(TOPIC_NAMES)

    def narrate(self, events: pl.DataFrame, seats: pl.DataFrame) -> Iterator[tuple[int, str]]:
        return narrate(events, seats)

    def starters(self) -> dict[str, str]:
        return starters()

    def dials(self, rules: Rules) -> list[Dial]:
        return [
            Dial("", f"round {number}", "points", points, min(points, 1), settings.MAX_POINTS)
            for number, points in enumerate(rules["settings"]["round_points"], 1)
        ]

    def patch_changes(self, rules: Rules, patch: Patch) -> list[Change]:
        points = [patch.get(dial, dial.value) for dial in self.dials(rules)]
        return [Change("game", "round_points", points, "The patch")] if patch else []

    def engine(self, rules: Rules) -> Engine:
        from simcore.smiley_face.engine import SmileyFaceEngine

        return SmileyFaceEngine(self, rules)


DEFINITION = SmileyFace()
