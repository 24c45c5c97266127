"""Smiley Face's capacities and named codes. Loads no numba."""

from simcore.jit.records import code_names, codes

MIN_PLAYERS = 4
MAX_PLAYERS = 8
SUITS = 4
LAST_RANK = SUITS - 1  # Ranks count from 0. The suit of this one scores nothing.
VALUES = 5
KINDS = 13  # Of mischief card.
EMOTIONS = SUITS * VALUES  # An emotion card is suit * VALUES + value - 1. The mischief cards follow.
CARDS = EMOTIONS + KINDS
GROUPS = VALUES + KINDS  # What the statistics tell apart: each emotion value, then each mischief kind.

# Sets of cards and of seats.
ONES, TWOS, THREES, FOURS, FIVES = (sum(1 << card for card in range(one, EMOTIONS, VALUES)) for one in range(VALUES))
ALL_EMOTIONS = (1 << EMOTIONS) - 1
EVERYBODY = (1 << MAX_PLAYERS) - 1

MAX_ROUNDS = 12
MAX_TOKENS = 15
MAX_HAND = 15  # As refilled. Cards taken back can make a hand larger.
MAX_EMOTION_COPIES = 10
MAX_MISCHIEF_COPIES = 6
MAX_DECK = EMOTIONS * MAX_EMOTION_COPIES + KINDS * MAX_MISCHIEF_COPIES
MAX_CHOICES = MAX_PLAYERS * EMOTIONS + MAX_MISCHIEF_COPIES + 1
TRADED = 2  # Cards that `trade_hand` exchanges.

# A piece is an emotion card in an area: seat << SEAT_SHIFT | boosts << BOOST_SHIFT | card. Equal pieces are copies.
BOOST_SHIFT = 5
SEAT_SHIFT = 8
# An option is a card, a piece, a seat or a suit, as its phase says, or one of these.
# A turn lists its options in rising order: emotion cards, mischief cards, passing, and supporting each seat.
PASS = CARDS
SUPPORT = CARDS + 1  # Plus the seat.
NOTHING = MAX_PLAYERS << SEAT_SHIFT  # Give nothing, take back no more, or leave the rewards alone.
PHASE_SHIFT = 12  # An option's key is phase << PHASE_SHIFT | option.


@codes
class Card:
    """The mischief cards, in the order of their kinds."""

    PEEK_TOKENS, PEEK_HAND, BOOST, STEAL_THREE, STEAL_FOUR, VOID_FIVES, TRADE_HAND = range(EMOTIONS, EMOTIONS + 7)
    SWAP_PLAYED, PROMOTE_SUIT, TAKE_BACK, OUST_SUPPORTER, CANCEL_ROUND, SWAP_REWARDS = range(EMOTIONS + 7, CARDS)


def _set_of(*members: int) -> int:
    return sum(1 << member for member in members)


PEEKS = _set_of(Card.PEEK_TOKENS, Card.PEEK_HAND)
GO_OUT = _set_of(Card.TAKE_BACK, Card.OUST_SUPPORTER)  # The cards that put their player out.


@codes
class Phase:
    """What is being decided. A mischief card's first decision has that card's code."""

    TURN, GIFT, RETURN_CARD, SWAP_WITH = range(4)
    PEEK_TOKENS = Card.PEEK_TOKENS
    PEEK_HAND = Card.PEEK_HAND
    BOOST = Card.BOOST
    STEAL_THREE = Card.STEAL_THREE
    STEAL_FOUR = Card.STEAL_FOUR
    TRADE_HAND = Card.TRADE_HAND
    SWAP_PLAYED = Card.SWAP_PLAYED
    PROMOTE_SUIT = Card.PROMOTE_SUIT
    TAKE_BACK = Card.TAKE_BACK
    OUST_SUPPORTER = Card.OUST_SUPPORTER
    SWAP_REWARDS = Card.SWAP_REWARDS


PHASES = _set_of(*code_names(Phase))  # A mischief card in this set asks for a decision.
# The phases whose options are seats, and those whose options are pieces.
SEAT_PHASES = _set_of(Phase.PEEK_TOKENS, Phase.PEEK_HAND, Phase.TRADE_HAND, Phase.OUST_SUPPORTER)
PIECE_PHASES = _set_of(
    Phase.GIFT, Phase.BOOST, Phase.STEAL_THREE, Phase.STEAL_FOUR, Phase.SWAP_PLAYED, Phase.SWAP_WITH, Phase.TAKE_BACK
)


@codes
class Stream:
    DECK, RANKS, TOKENS, TRADES = range(4)


STREAMS = 4


@codes
class Verb:
    """What an event tells. docs/reference/tables.md gives each one's columns."""

    ROUND, RANK, SHUFFLE, DRAW, PLAY, PASS, SUPPORT, GIVE, TABLE, NO_TARGET = range(10)
    PEEK, BOOST, STEAL, TAKE, RETURN, SWAP, PROMOTE, TAKE_BACK, OUST = range(10, 19)
    WIN_ROUND, NO_WINNER, GAIN_POINTS, GAIN_TOKEN, END = range(19, 24)


@codes
class Topic:
    """What an agent can be forbidden. Each card follows, from FIRST_CARD on."""

    EMOTION, MISCHIEF, PASS, SUPPORT, GIFT, FIRST_CARD = range(6)
