"""Writing a state down as a position, by card names."""

from typing import Any

import numpy as np

from simcore.jit.records import code_names
from simcore.kernels.layout import Outcome
from simcore.smiley_face.cards import CARD_NAMES, SUIT_NAMES, piece_name
from simcore.smiley_face.kernels import codes
from simcore.smiley_face.kernels.codes import BOOST_SHIFT, SEAT_SHIFT, Phase

# What a move under way needs besides its `decision`.
PENDING_KEYS = {Phase.GIFT: ["seat"], Phase.RETURN_CARD: ["seat", "cards"], Phase.SWAP_WITH: ["seat", "card"]}


def pieces_of(state: Any, seat: int) -> list[int]:
    table = state["table"]
    plain = np.repeat(np.arange(codes.EMOTIONS), table["area"][:, seat]) + (seat << SEAT_SHIFT)
    return [int(piece) for piece in (*plain, *table["boosted"][: table["n_boosted"]]) if piece >> SEAT_SHIFT == seat]


def _names(copies: Any) -> list[str]:
    return [CARD_NAMES[card] for card in np.repeat(np.arange(codes.CARDS), copies)]


def _save_seat(state: Any, seat: int) -> dict[str, Any]:
    table, known = state["table"], state["known"]
    rivals = [holder for holder in range(state["players"]) if holder != seat]
    tokens = [int(value) for place, value in enumerate(state["tokens"]) if int(state["token_set"][seat]) >> place & 1]
    seen = {str(holder): int(state["token_set"][holder] & state["tokens_seen"][seat]).bit_count() for holder in rivals}
    saved = {
        "hand": _names(state["hand"][seat]),
        "area": [piece_name(piece) for piece in pieces_of(state, seat)],
        "out": not state["active"] >> seat & 1,
        "points": int(state["score"][seat]) - (0 if state["outcome"] == Outcome.PLAYING else sum(tokens)),
        "tokens": tokens,
    }
    if table["supported"] >> seat & 1:
        saved["supporter"] = int(table["supporter"][seat])
    knowledge = {
        "shown": _names(known[seat, seat]),
        "knows": {str(h): _names(known[seat, h]) for h in rivals if (known[seat, h] > known[h, h]).any()},
        "knows_tokens": {holder: count for holder, count in seen.items() if count},
    }
    return saved | {key: value for key, value in knowledge.items() if value}


def save(state: Any) -> dict[str, Any]:
    seats, phase, discards = range(state["players"]), int(state["phase"]), np.array(state["played"], int)
    for piece in (piece for seat in seats for piece in pieces_of(state, seat)):
        discards[piece % (1 << BOOST_SHIFT)] -= 1
    position = {
        "game": "smiley-face",
        "round": int(state["round_no"]),
        "ranks": [SUIT_NAMES[suit] for suit in state["ranks"]],
        "leader": int(state["leader"]),
        "turn": int(state["seat"]),
        "fives_void": bool(state["table"]["fives_void"]),
        "discards": _names(discards),
    }
    if phase != Phase.TURN:
        picked = int(state["picked"])
        seat = picked >> SEAT_SHIFT if phase == Phase.SWAP_WITH else int(state["other"])
        details = {"seat": seat, "cards": int(state["owed"]), "card": piece_name(picked)}
        decision = code_names(Phase)[phase]
        position["pending"] = {"decision": decision} | {key: details[key] for key in PENDING_KEYS.get(phase, [])}
    return position | {"seat": [_save_seat(state, seat) for seat in seats]}
