"""Writing a state down as a position, by card names."""

from typing import Any

import numpy as np

from simcore.jit.records import code_names
from simcore.kernels.layout import Outcome
from simcore.smiley_face.cards import CARD_NAMES, SUIT_NAMES, decode_piece
from simcore.smiley_face.kernels.codes import CARDS, Phase
from simcore.smiley_face.positions.areas import pieces_of, supporters_of


def _names(copies: Any) -> list[str]:
    return [CARD_NAMES[card] for card in np.repeat(np.arange(CARDS), copies)]


def _knowledge(state: Any, seat: int) -> dict[str, Any]:
    """What all know of a seat, and what it alone knows of the others. Empty entries are left out."""
    known = state["known"]
    cards = {}
    tokens = {}
    for holder in range(state["players"]):
        if holder == seat:
            continue
        if (known[seat, holder] > known[holder, holder]).any():
            cards[str(holder)] = _names(known[seat, holder])
        if seen := int(state["token_set"][holder] & state["tokens_seen"][seat]):
            tokens[str(holder)] = seen.bit_count()
    knowledge = {"shown": _names(known[seat, seat]), "knows": cards, "knows_tokens": tokens}
    return {key: value for key, value in knowledge.items() if value}


def _save_seat(state: Any, seat: int) -> dict[str, Any]:
    held = int(state["token_set"][seat])
    tokens = [int(value) for place, value in enumerate(state["tokens"]) if held >> place & 1]
    points = int(state["score"][seat])
    if state["outcome"] != Outcome.PLAYING:
        points -= sum(tokens)
    saved = {
        "hand": _names(state["hand"][seat]),
        "area": [piece.name for piece in pieces_of(state, seat)],
        "out": not state["active"] >> seat & 1,
        "points": points,
        "tokens": tokens,
    }
    if seat in (supporters := supporters_of(state)):
        saved["supporter"] = supporters[seat]
    return saved | _knowledge(state, seat)


def _discards(state: Any) -> list[str]:
    copies = np.array(state["played"], int)
    for seat in range(state["players"]):
        for piece in pieces_of(state, seat):
            copies[piece.card] -= 1
    return _names(copies)


def _pending(state: Any) -> dict[str, Any]:
    phase = int(state["phase"])
    pending: dict[str, Any] = {"decision": code_names(Phase)[phase]}
    if phase == Phase.GIFT:
        pending |= {"seat": int(state["other"])}
    elif phase == Phase.RETURN_CARD:
        pending |= {"seat": int(state["other"]), "cards": int(state["owed"])}
    elif phase == Phase.SWAP_WITH:
        picked = decode_piece(state["picked"])
        pending |= {"seat": picked.seat, "card": picked.name}
    return pending


def save(state: Any) -> dict[str, Any]:
    position = {
        "game": "smiley-face",
        "round": int(state["round_no"]),
        "ranks": [SUIT_NAMES[suit] for suit in state["ranks"]],
        "leader": int(state["leader"]),
        "turn": int(state["seat"]),
        "fives_void": bool(state["table"]["fives_void"]),
        "discards": _discards(state),
    }
    if state["phase"] != Phase.TURN:
        position["pending"] = _pending(state)
    return position | {"seat": [_save_seat(state, seat) for seat in range(state["players"])]}
