"""The records that hold results: one game's row, and sums over a chunk."""

import numpy as np

from simcore.jit.records import Ints, Record, field
from simcore.kernels.layout import BaseRow
from simcore.smash_up.kernels.codes import (
    MAX_BASE_KINDS,
    MAX_FACTIONS,
    MAX_PLAYERS,
    MAX_PRINTED,
)

MAX_COPIES = 5  # The `draws` table counts more copies in one stage as this many.
STAGES = ("early", "middle", "late")
STAGE_ENDS = (11, 21, 31)  # The places in the opening shuffle at which those stages end.


class Row(BaseRow):
    turns: int = field(np.int32)
    rounds: int = field(np.int32)
    half_score: Ints = field(np.int32, MAX_PLAYERS)
    vp_first: Ints = field(np.int32, MAX_PLAYERS)
    vp_lower: Ints = field(np.int32, MAX_PLAYERS)
    vp_bases: Ints = field(np.int32, MAX_PLAYERS)
    vp_penalty: Ints = field(np.int32, MAX_PLAYERS)
    vp_cards: Ints = field(np.int32, MAX_PLAYERS, 2)  # By the seat's first and second faction.
    undid: Ints = field(np.int32, MAX_PLAYERS, 2)


class CardTally(Record):
    seats: int = field(np.int64)
    could_play: int = field(np.int64)
    did_play: int = field(np.int64)
    wins_if_played: float = field(np.float64)
    plays: int = field(np.int64)
    fired: int = field(np.int64)
    vp: int = field(np.int64)
    undid: int = field(np.int64)
    last_played: Ints = field(np.int64, MAX_PLAYERS)  # The last game, counted from 1, in which each seat played it.


class DrawTally(Record):
    seats: int = field(np.int64)
    wins: float = field(np.float64)
    wins_sq: float = field(np.float64)


class BaseTally(Record):
    scored: int = field(np.int64)
    firsts: int = field(np.int64)
    turns: int = field(np.int64)
    turns_sq: int = field(np.int64)
    vp: int = field(np.int64)
    vp_sq: int = field(np.int64)


class Tally(Record):
    """Sums over a chunk, first by the number of players."""

    games: int = field(np.int64)
    cards: Ints = field(CardTally, MAX_PLAYERS + 1, MAX_PRINTED)
    draws: Ints = field(DrawTally, MAX_PLAYERS + 1, MAX_PRINTED, len(STAGE_ENDS), MAX_COPIES + 1)
    bases: Ints = field(BaseTally, MAX_PLAYERS + 1, MAX_BASE_KINDS)
    base_factions: Ints = field(BaseTally, MAX_PLAYERS + 1, MAX_BASE_KINDS, MAX_FACTIONS)
