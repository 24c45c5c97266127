"""The options of a decision in plain words. Positions and scripts choose by these words."""

from typing import Any

from simcore.smiley_face.cards import CARD_NAMES, SUIT_NAMES, decode_piece
from simcore.smiley_face.kernels.codes import MAX_PLAYERS, NOTHING, PASS, SUPPORT, Phase

_TURNS = {
    **{card: f"play {name}" for card, name in enumerate(CARD_NAMES)},
    PASS: "pass",
    **{SUPPORT + seat: f"support seat {seat}" for seat in range(MAX_PLAYERS)},
}
_CARDS = {Phase.RETURN_CARD: "hand {card} to seat {other}", Phase.SWAP_REWARDS: "play {card}"}
_SEATS = {
    Phase.PEEK_TOKENS: "look at the tokens of seat {seat}",
    Phase.PEEK_HAND: "look at the hand of seat {seat}",
    Phase.TRADE_HAND: "trade with seat {seat}",
    Phase.OUST_SUPPORTER: "oust the supporter of seat {seat}",
}
_PIECES = {
    Phase.GIFT: "give {piece} to seat {other}",
    Phase.BOOST: "boost {piece}",
    Phase.STEAL_THREE: "steal {piece} from seat {seat}",
    Phase.STEAL_FOUR: "steal {piece} from seat {seat}",
    Phase.SWAP_PLAYED: "swap {piece} of seat {seat}",
    Phase.SWAP_WITH: "swap it with {piece} of seat {seat}",
    Phase.TAKE_BACK: "take back {piece}",
}
_DECLINING = {Phase.GIFT: "give nothing", Phase.TAKE_BACK: "take back no more", Phase.SWAP_REWARDS: "leave the rewards"}


def _describe(phase: int, choice: int, other: int) -> str:
    if choice == NOTHING:
        return _DECLINING[phase]
    if phase == Phase.TURN:
        return _TURNS[choice]
    if phase in _CARDS:
        return _CARDS[phase].format(card=CARD_NAMES[choice], other=other)
    if phase in _SEATS:
        return _SEATS[phase].format(seat=choice)
    if phase in _PIECES:
        piece = decode_piece(choice)
        return _PIECES[phase].format(piece=piece.name, seat=piece.seat, other=other)
    if phase == Phase.PROMOTE_SUIT:
        return f"promote {SUIT_NAMES[choice]}"
    raise NotImplementedError(f"The options of phase {phase} have no words.")


def describe_options(state: Any) -> list[str]:
    choices = state["options"][: state["n_options"]]
    return [_describe(int(state["phase"]), int(choice), int(state["other"])) for choice in choices]
