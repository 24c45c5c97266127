"""Reading a position's move under way, and checking that the table allows it."""

from typing import Any

from simcore.errors import InputError
from simcore.inputs.names import match
from simcore.jit.records import code_names
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import SUITS, TRADED, VALUES, Card, Phase
from simcore.smiley_face.positions.areas import pieces_of, supporters_of
from simcore.smiley_face.positions.values import read_piece, read_seat_number
from simcore.smiley_face.settings import whole_number

KEYS = ("decision", "seat", "cards", "card")
_PHASES = {name: code for code, name in code_names(Phase).items()}
_DETAILS = {Phase.GIFT: ["seat"], Phase.RETURN_CARD: ["seat", "cards"], Phase.SWAP_WITH: ["seat", "card"]}
_GONE_OUT = (Phase.GIFT, Phase.TAKE_BACK, Phase.OUST_SUPPORTER, Phase.SWAP_REWARDS)
_SECOND_STEPS = {Phase.RETURN_CARD: Card.TRADE_HAND, Phase.SWAP_WITH: Card.SWAP_PLAYED}


def read_phase(given: dict[str, Any]) -> int:
    return _PHASES[match(str(given.get("decision", "")), _PHASES, "decision", "pending")]


def card_behind(phase: int) -> int | None:
    """The mischief card that has been played to reach a phase, if one must have been."""
    if phase in (Phase.TURN, Phase.GIFT, Phase.SWAP_REWARDS):
        return None
    return _SECOND_STEPS.get(phase, phase)


def _area_score(state: Any, seat: int, settings: dict[str, Any]) -> int:
    suits = [0] * SUITS
    for piece in pieces_of(state, seat):
        is_void = state.table.fives_void and piece.value == VALUES
        if is_void or piece.suit == state.ranks[-1]:
            continue
        bonus = settings["first_suit_bonus"] if piece.suit == state.ranks[0] else 0
        suits[piece.suit] += piece.value + piece.boosts + bonus
    return max(suits)


def _winner(state: Any, settings: dict[str, Any]) -> int:
    scores = [_area_score(state, seat, settings) for seat in range(state.players)]
    top = max(scores)
    return scores.index(top) if scores.count(top) == 1 else NOBODY


def _read_gift(state: Any, ally: int) -> None:
    if supporters_of(state).get(ally) != state.seat:
        raise InputError(f"pending: to get a gift, seat {ally} needs `supporter = {state.seat}`.")
    state.other = ally


def _read_trade(state: Any, victim: int, owed: Any) -> None:
    hand_size = int(state.hand[state.seat].sum())
    if victim == state.seat or not hand_size:
        raise InputError("pending: a trade needs another seat, and a card in hand to return.")
    state.other = victim
    state.owed = whole_number(owed, 1, min(TRADED, hand_size), "pending: cards")


def _read_swap(state: Any, seat: int, card: Any) -> None:
    piece = read_piece(card, seat, "pending")
    has_partner = any(pieces_of(state, higher) for higher in range(seat + 1, state.players))
    if piece not in pieces_of(state, seat) or not has_partner:
        raise InputError(f"pending: seat {seat} must have that card in its area, and a higher seat another.")
    state.picked = piece.code


def _read_offer(state: Any, settings: dict[str, Any]) -> None:
    winner = _winner(state, settings)
    holds_card = state.hand[state.seat, Card.SWAP_REWARDS]
    if state.active or winner not in supporters_of(state) or not holds_card:
        raise InputError(f"pending: this needs all seats out, a supported winner, and the card with seat {state.seat}.")
    state.other = winner


def read_pending(state: Any, given: dict[str, Any], settings: dict[str, Any]) -> None:
    """Complete a state in which all else is set, the phase included."""
    me = int(state.seat)
    phase = int(state.phase)
    needed = ["decision", *_DETAILS.get(phase, [])]
    if sorted(given) != sorted(needed):
        raise InputError(f"pending: the decision '{given['decision']}' takes exactly: {', '.join(needed)}.")
    other = read_seat_number(given.get("seat", 0), state.players, "pending: seat")
    if phase in _GONE_OUT:
        state.active &= ~(1 << me)
    elif phase != Phase.TURN and not state.active >> me & 1:
        raise InputError(f"pending: seat {me} is out, so it cannot be in the middle of that move.")
    if phase == Phase.GIFT:
        _read_gift(state, other)
    elif phase == Phase.RETURN_CARD:
        _read_trade(state, other, given["cards"])
    elif phase == Phase.SWAP_WITH:
        _read_swap(state, other, given["card"])
    elif phase == Phase.SWAP_REWARDS:
        _read_offer(state, settings)
