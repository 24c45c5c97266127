"""Smash Up's engine: rules in, tables and words out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.engine import Engine, Seatings, States, Tables
from simcore.engine.tables import name_column, seated
from simcore.game import Agent, AgentData, Definition, Rules
from simcore.jit.records import code_names
from simcore.kernels.adviser import Adviser
from simcore.smash_up.cards.labels import other_topics
from simcore.smash_up.cards.tables import Tables as RuleTables
from simcore.smash_up.kernels.codes import MAX_PLAYERS, Mulligan
from simcore.smash_up.kernels.ops import OPS
from simcore.smash_up.kernels.tallies import STAGES
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.positions import loading as positions
from simcore.smash_up.text.describing import Describer

_SEAT_COLUMNS = ("half_score", "vp_first", "vp_lower", "vp_bases")
_CARD_COLUMNS = ("seats", "could_play", "did_play", "wins_if_played", "plays", "fired", "vp", "undid")


class SmashUpEngine(Engine):
    ops = OPS
    verbs = tuple(code_names(Log).values())

    def __init__(self, game: Definition, rules: Rules) -> None:
        super().__init__(game, rules)
        self.tables, self.factions = RuleTables(rules), game.factions(rules)
        self.names = [*self.tables.labels, *self.factions]
        self.printed_names = [card["name"] for card in self.tables.printed]
        self._other_topics = other_topics(rules)
        self.tables.write(self.context)
        settings = rules["settings"] | {"mulligan": getattr(Mulligan, rules["settings"]["mulligan"].upper())}
        for name in settings.keys() & self.context.dtype.names:
            self.context[name] = settings[name]
        self.context.n_factions, self.context.n_printed = len(self.factions), len(self.tables.printed)
        self.context.hand_limit_ability = self.tables.hand_limit

    def heuristic(self) -> Adviser:
        from simcore.smash_up.kernels.heuristic.ops import HEURISTIC

        return HEURISTIC

    def brief(self, mind: Any, agent_data: AgentData) -> None:
        from simcore.smash_up.heuristic.briefing import brief

        brief(mind, self.tables, self.context)

    def policies(self, agents: Sequence[Agent]) -> NDArray[Any]:
        return super().policies([self._by_label(agent) for agent in agents])

    def _by_label(self, agent: Agent) -> Agent:
        """An agent whose restrictions name each card by its label, which is the topic that the kernels know."""
        restrictions = tuple(
            restriction._replace(topic=label)
            for restriction in agent.restrictions
            for label in self._other_topics.get(restriction.topic, [restriction.topic])
        )
        return replace(agent, restrictions=restrictions)

    def game_tables(self, rows: NDArray[Any], tally: Any, seatings: Seatings, game_ids: NDArray[np.int64]) -> Tables:
        chunk = int(game_ids[0]) if len(game_ids) else 0
        return {
            "games": pl.DataFrame({name: rows[name].astype(np.int32) for name in ("turns", "rounds")}),
            "seats": self._seats(rows, seatings),
            **{
                name: table.insert_column(0, pl.lit(chunk, pl.Int64).alias("chunk"))
                for name, table in self._tallies(tally)
            },
        }

    def _seats(self, rows: NDArray[Any], seatings: Seatings) -> pl.DataFrame:
        factions = seated(seatings, seatings["factions"][:, :MAX_PLAYERS])
        alphabetical = np.argsort(np.argsort(np.array(self.factions, object)))
        order = np.argsort(alphabetical[factions], axis=1)
        halves = {"faction": factions, **{name: seated(seatings, rows[name]) for name in ("vp_cards", "undid")}}
        columns = [pl.Series(name, seated(seatings, rows[name]), pl.Int32) for name in _SEAT_COLUMNS]
        for name, pairs in halves.items():
            for letter, values in zip("ab", np.take_along_axis(pairs, order, axis=1).T, strict=True):
                label = f"{name}_{letter}"
                columns.append(
                    name_column(label, values, self.factions)
                    if name == "faction"
                    else pl.Series(label, values, pl.Int32)
                )
        return pl.DataFrame(columns).select("faction_a", "faction_b", pl.exclude("faction_a", "faction_b"))

    def _tallies(self, tally: Any) -> list[tuple[str, pl.DataFrame]]:
        """Each tally's rows that are not empty."""
        printed, kinds = len(self.tables.printed), len(self.tables.bases)

        def card(rows: NDArray[Any]) -> list[pl.Series]:
            faction = name_column("faction", self.context.cards["faction"][rows], self.factions)
            return [faction, name_column("card", rows, self.printed_names)]

        def base(rows: NDArray[Any]) -> list[pl.Series]:
            return [name_column("base", rows, self.tables.bases)]

        def table(sums: NDArray[Any], columns: tuple[str, ...], *axes: Any) -> pl.DataFrame:
            players, *places = found = np.nonzero(sums[columns[0]])
            keys = [key for axis, place in zip(axes, places, strict=True) for key in axis(place)]
            values = [pl.Series(name, sums[name][found]) for name in columns]
            return pl.DataFrame([pl.Series("players", players, pl.Int32), *keys, *values])

        draws = table(
            tally.draws[:, :printed], ("seats", "wins", "wins_sq"), card,
            lambda rows: [name_column("stage", rows, STAGES)], lambda rows: [pl.Series("copies", rows, pl.Int32)],
        )  # fmt: skip
        by_faction = table(
            tally.base_factions[:, :kinds, : len(self.factions)], ("scored", "firsts", "vp", "vp_sq"), base,
            lambda rows: [name_column("faction", rows, self.factions)],
        )  # fmt: skip
        return [
            ("cards", table(tally.cards[:, :printed], _CARD_COLUMNS, card)),
            ("draws", draws),
            ("bases", table(tally.bases[:, :kinds], ("scored", "turns", "turns_sq", "vp", "vp_sq"), base)),
            ("base_factions", by_faction),
        ]

    def describe_options(self, state: Any) -> list[str]:
        return Describer(state, self.context, self.names).options()

    def load_position(self, position: dict[str, Any], seed: int = 0, logging: bool = False) -> States:
        states = positions.load(self, position, seed)
        states["logging"], self.context.n_events = logging, 0
        self.resume(states)
        return states

    def save_position(self, state: Any) -> dict[str, Any]:
        return positions.save(self, state)
