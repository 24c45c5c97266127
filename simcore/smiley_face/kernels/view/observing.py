"""Writing down what a seat knows, as a row of numbers. The places are public: keep them, and only append."""

from simcore.jit.bits import count
from simcore.jit.compiler import kernel
from simcore.jit.records import Ints, codes
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import CARDS, EMOTIONS, MAX_PLAYERS, SUITS, Phase
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.pieces import boosts_of, card_of, seat_of
from simcore.smiley_face.kernels.rules.rounds import token_points
from simcore.smiley_face.kernels.rules.seats import is_in, supporter_of


@codes
class Head:
    """Where each entry, or run of entries, starts in an observation."""

    SEAT, PLAYERS, ROUND, PHASE, DECIDER, LEADER, FIVES_VOID, DECK_SIZE, OTHER, OWED, PICKED, RANKS = range(12)
    HAND = RANKS + SUITS
    PLAYED = HAND + CARDS
    SEATS = PLAYED + CARDS


@codes
class Part:
    """The same within each seat's part."""

    IN, SUPPORTER, POINTS, HAND_SIZE, TOKENS, TOKENS_SEEN, POINTS_SEEN, AREA = range(8)
    BOOSTS = AREA + EMOTIONS
    KNOWN = BOOSTS + EMOTIONS
    LENGTH = KNOWN + CARDS


OBSERVATION_SIZE = Head.SEATS + MAX_PLAYERS * Part.LENGTH


@kernel
def _observe_seat(s: State, viewer: int, holder: int, out: Ints) -> None:
    at = Head.SEATS + holder * Part.LENGTH
    seen = s.token_set[holder] & s.tokens_seen[viewer]
    out[at + Part.IN] = is_in(s, holder)
    out[at + Part.SUPPORTER] = supporter_of(s, holder)
    out[at + Part.POINTS] = s.score[holder]
    out[at + Part.HAND_SIZE] = s.hand_size[holder]
    out[at + Part.TOKENS] = s.tokens_held[holder]
    out[at + Part.TOKENS_SEEN] = count(seen)
    out[at + Part.POINTS_SEEN] = token_points(s, seen)
    for card in range(EMOTIONS):
        out[at + Part.AREA + card] = s.table.area[card, holder]
    for place in range(s.table.n_boosted):
        piece = s.table.boosted[place]
        if seat_of(piece) == holder:
            out[at + Part.AREA + card_of(piece)] += 1
            out[at + Part.BOOSTS + card_of(piece)] += boosts_of(piece)
    for card in range(CARDS):
        out[at + Part.KNOWN + card] = s.known[viewer, holder, card]


@kernel
def observe(s: State, cx: Context, seat: int, out: Ints) -> None:
    out[Head.SEAT] = seat
    out[Head.PLAYERS] = s.players
    out[Head.ROUND] = s.round_no
    out[Head.PHASE] = s.phase
    out[Head.DECIDER] = NOBODY if s.phase == Phase.SWAP_REWARDS else s.seat  # It would show who holds the card.
    out[Head.LEADER] = s.leader
    out[Head.FIVES_VOID] = s.table.fives_void
    out[Head.DECK_SIZE] = s.n_deck
    out[Head.OTHER] = s.other
    out[Head.OWED] = s.owed
    out[Head.PICKED] = s.picked
    for rank in range(SUITS):
        out[Head.RANKS + rank] = s.ranks[rank]
    for card in range(CARDS):
        out[Head.HAND + card] = s.hand[seat, card]
        out[Head.PLAYED + card] = s.played[card]
    for holder in range(s.players):
        _observe_seat(s, seat, holder, out)
