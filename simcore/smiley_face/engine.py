"""Smiley Face's engine: the rules' numbers in, tables and words out."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.engine import Engine, Seatings, States, Tables
from simcore.engine.tables import name_column, seated
from simcore.engine.units import Lookahead
from simcore.game import AgentData, Definition, Rules
from simcore.jit.records import code_names
from simcore.kernels.adviser import Adviser
from simcore.kernels.network.senses import Senses
from simcore.smiley_face.cards import CARD_NAMES, GROUP_NAMES, SUIT_NAMES
from simcore.smiley_face.heuristic.mind import prepare_mind
from simcore.smiley_face.kernels.codes import MIN_PLAYERS, Verb
from simcore.smiley_face.kernels.ops import OPS
from simcore.smiley_face.positions import loading, saving
from simcore.smiley_face.settings import SWITCHES, card_copies
from simcore.smiley_face.text.options import describe_options

_OPTIONAL = ("winner", "supporter", "token", "top_score", "suit_rank", "gift", "halfway_leader")
_FLAGS = ("swapped", "cancelled", "gift_decided")


class SmileyFaceEngine(Engine):
    ops = OPS
    verbs = tuple(code_names(Verb).values())
    names = (*CARD_NAMES, *SUIT_NAMES)
    # A turn is one card, so worlds are worth more than longer plans. Most of a simulation is the rivals' supposed play.
    lookahead = Lookahead(simulations_per_plan=1000, fading_worlds=50)

    def __init__(self, game: Definition, rules: Rules) -> None:
        super().__init__(game, rules)
        given = rules["settings"]
        settings = self.context.settings
        points, tokens = given["round_points"], given["tokens"]
        for name in ("first_suit_bonus", *SWITCHES):
            settings[name] = given[name]
        settings.rounds = len(points)
        settings.n_tokens = len(tokens)
        settings.hand_size[MIN_PLAYERS:] = given["hand_sizes"]
        settings.points[1 : len(points) + 1] = points
        settings.tokens[: len(tokens)] = tokens
        settings.copies[:] = card_copies(given)

    def heuristic(self) -> Adviser:
        from simcore.smiley_face.kernels.heuristic.ops import HEURISTIC

        return HEURISTIC

    def senses(self) -> Senses:
        from simcore.smiley_face.kernels.learned.ops import SENSES

        return SENSES

    def brief(self, mind: Any, agent_data: AgentData) -> None:
        prepare_mind(mind, self.rules["settings"], agent_data)

    def game_tables(self, rows: NDArray[Any], tally: Any, seatings: Seatings, game_ids: NDArray[np.int64]) -> Tables:
        results = rows["results"]
        seats = {
            name: seated(seatings, results[name]).astype(np.int16)
            for name in ("opening", "supports", "supported_in_vain")
        }
        chunk = game_ids[0] if len(game_ids) else 0
        return {
            "seats": pl.DataFrame(seats),
            "rounds": self._rounds(results["rounds"], game_ids),
            "cards": self._cards(tally, np.unique(seatings["players"]), chunk),
        }

    def _rounds(self, rounds: NDArray[Any], game_ids: NDArray[np.int64]) -> pl.DataFrame:
        points = np.array(self.rules["settings"]["round_points"], np.int32)
        played = rounds[:, : len(points)]
        columns = {
            "game_id": np.repeat(game_ids, len(points)),
            "round": np.tile(np.arange(1, len(points) + 1, dtype=np.int32), len(game_ids)),
            "points": np.tile(points, len(game_ids)),
            **{name: played[name].astype(np.int32).ravel() for name in (*_OPTIONAL, "leader", "supported")},
            **{name: played[name].astype(bool).ravel() for name in _FLAGS},
        }
        return pl.DataFrame(columns).with_columns(pl.when(pl.col(name) >= 0).then(name) for name in _OPTIONAL)

    def _cards(self, tally: Any, counts: NDArray[Any], chunk: int) -> pl.DataFrame:
        stages = np.arange(self.context.settings.rounds)
        groups = np.arange(len(GROUP_NAMES))
        players, stage, group = (axis.ravel() for axis in np.meshgrid(counts, stages, groups, indexing="ij"))
        return pl.DataFrame(
            {
                "chunk": np.full(len(players), chunk, np.int64),
                "players": players.astype(np.int32),
                "round": (stage + 1).astype(np.int32),
                "card": name_column("card", group, GROUP_NAMES),
                **{name: tally[name][players, stage, group] for name in tally.dtype.names},
            }
        )

    def describe_options(self, state: Any) -> list[str]:
        return describe_options(state)

    def load_position(self, position: dict[str, Any], seed: int = 0, logging: bool = False) -> States:
        states = loading.load(position, self.rules["settings"], seed)
        states["logging"] = logging
        self.context.n_events = 0
        self.resume(states)
        return states

    def save_position(self, state: Any) -> dict[str, Any]:
        return saving.save(state)
