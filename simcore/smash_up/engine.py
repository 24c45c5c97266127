"""Smash Up's engine: rules in, tables and words out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.engine import Engine, Seatings, States, Tables
from simcore.game import Agent, AgentData, Definition, Rules
from simcore.jit.records import code_names
from simcore.kernels.adviser import Adviser
from simcore.kernels.network.senses import Senses
from simcore.kernels.network.traits import Traits
from simcore.smash_up.cards.labels import other_topics
from simcore.smash_up.cards.tables import tables_of
from simcore.smash_up.kernels.codes import Mulligan
from simcore.smash_up.kernels.ops import OPS
from simcore.smash_up.learned.traits import network_tables
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.positions.loading import load
from simcore.smash_up.positions.saving import save
from simcore.smash_up.results import seats_table, tally_tables
from simcore.smash_up.text.describing import Describer


class SmashUpEngine(Engine):
    ops = OPS
    verbs = tuple(code_names(Log).values())

    def __init__(self, game: Definition, rules: Rules) -> None:
        super().__init__(game, rules)
        self.tables, self.factions = tables_of(rules), game.loaded_factions(rules)
        self.names = [*self.tables.labels, *self.factions]
        self.printed_names = [card["name"] for card in self.tables.printed]
        self._other_topics = other_topics(rules)
        self.tables.write(self.context)
        settings = rules["settings"] | {"mulligan": getattr(Mulligan, rules["settings"]["mulligan"].upper())}
        for name in settings.keys() & self.context.dtype.names:
            self.context[name] = settings[name]
        self.context.n_factions, self.context.n_printed = len(self.factions), len(self.tables.printed)
        self.context.hand_limit_ability = self.tables.hand_limit
        if self.tables.supply:
            self.context.supply_card = self.tables.supply
            self.context.supply_per_vp = rules["supply"]["cards_per_vp"]

    def heuristic(self) -> Adviser:
        from simcore.smash_up.kernels.heuristic.ops import HEURISTIC

        return HEURISTIC

    def senses(self) -> Senses:
        from simcore.smash_up.kernels.learned.ops import SENSES

        return SENSES

    def network_tables(self) -> Sequence[list[Traits]]:
        return network_tables(self.tables)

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
            "seats": seats_table(rows, seatings, self.factions),
            **tally_tables(tally, chunk, self.tables, self.factions),
        }

    def describe_options(self, state: Any) -> list[str]:
        return Describer(state, self.context, self.names, self.tables.sources["steps"]).options()

    def load_position(self, position: dict[str, Any], seed: int = 0, logging: bool = False) -> States:
        states = load(self, position, seed)
        states["logging"] = logging
        self.context.n_events = 0
        self.resume(states)
        return states

    def save_position(self, state: Any) -> dict[str, Any]:
        return save(self, state)
