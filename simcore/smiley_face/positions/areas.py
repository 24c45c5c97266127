"""Reading the areas of states from Python, where no kernel can be called."""

from typing import Any

import numpy as np

from simcore.smiley_face.cards import Piece, decode_piece
from simcore.smiley_face.kernels.codes import EMOTIONS


def pieces_of(state: Any, seat: int) -> list[Piece]:
    table = state["table"]
    plain = np.repeat(np.arange(EMOTIONS), table["area"][:, seat])
    boosted = map(decode_piece, table["boosted"][: table["n_boosted"]])
    return [Piece(seat, int(card)) for card in plain] + [piece for piece in boosted if piece.seat == seat]


def supporters_of(state: Any) -> dict[int, int]:
    """The supporter of each seat that has one."""
    table = state["table"]
    return {seat: int(table["supporter"][seat]) for seat in range(state["players"]) if table["supported"] >> seat & 1}
