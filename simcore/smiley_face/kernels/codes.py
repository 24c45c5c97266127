"""Smiley Face's capacities and named codes. Loads no numba."""

from simcore.jit.records import codes

MIN_PLAYERS, MAX_PLAYERS = 4, 8
SUITS, VALUES, KINDS = 4, 5, 13
EMOTIONS = SUITS * VALUES  # An emotion card is suit * VALUES + value - 1. The mischief cards follow.
CARDS = EMOTIONS + KINDS
GROUPS = VALUES + KINDS  # What the statistics tell apart: each emotion value, then each mischief kind.
SORTS = 3 * VALUES + KINDS  # What search tells apart: each value in the first, a middle and the last suit, then kinds.
ONES = sum(1 << (suit * VALUES) for suit in range(SUITS))  # The set of the four 1s. Shift it for other values.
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
BOOST_SHIFT, SEAT_SHIFT = 5, 8
# An option is a card, a piece, a seat or a suit, as its phase says, or one of these.
PASS = CARDS
SUPPORT = CARDS + 1  # Plus the seat.
NOTHING = MAX_PLAYERS << SEAT_SHIFT  # Give nothing, take back no more, or leave the rewards alone.
PHASE_SHIFT = 12  # An option's key is phase << PHASE_SHIFT | option.


@codes
class Card:
    """The mischief cards, in the order of their kinds."""

    PEEK_TOKENS, PEEK_HAND, BOOST, STEAL_THREE, STEAL_FOUR, VOID_FIVES, TRADE_HAND = range(EMOTIONS, EMOTIONS + 7)
    SWAP_PLAYED, PROMOTE_SUIT, TAKE_BACK, OUST_SUPPORTER, CANCEL_ROUND, SWAP_REWARDS = range(EMOTIONS + 7, CARDS)


@codes
class Phase:
    """What is being decided. A mischief card's first decision has that card's code."""

    TURN, GIFT, RETURN_CARD, SWAP_WITH = range(4)
    PEEK_TOKENS, PEEK_HAND, BOOST = Card.PEEK_TOKENS, Card.PEEK_HAND, Card.BOOST
    STEAL_THREE, STEAL_FOUR, TRADE_HAND = Card.STEAL_THREE, Card.STEAL_FOUR, Card.TRADE_HAND
    SWAP_PLAYED, PROMOTE_SUIT, TAKE_BACK = Card.SWAP_PLAYED, Card.PROMOTE_SUIT, Card.TAKE_BACK
    OUST_SUPPORTER, SWAP_REWARDS = Card.OUST_SUPPORTER, Card.SWAP_REWARDS


# The set of phases whose options are seats.
SEAT_PHASES = 1 << Phase.PEEK_TOKENS | 1 << Phase.PEEK_HAND | 1 << Phase.TRADE_HAND | 1 << Phase.OUST_SUPPORTER


@codes
class Stream:
    DECK, RANKS, TOKENS, TRADES = range(4)


STREAMS = 4


@codes
class Verb:
    """What an event tells. docs/smiley-face.md gives each one's columns."""

    ROUND, RANK, SHUFFLE, DRAW, PLAY, PASS, SUPPORT, GIVE, TABLE, NO_TARGET = range(10)
    PEEK, BOOST, STEAL, TAKE, RETURN, SWAP, PROMOTE, TAKE_BACK, OUST = range(10, 19)
    WIN_ROUND, NO_WINNER, GAIN_POINTS, GAIN_TOKEN, END = range(19, 24)


@codes
class Topic:
    """What an agent can be forbidden. Each card follows, from FIRST_CARD on."""

    EMOTION, MISCHIEF, PASS, SUPPORT, GIFT, FIRST_CARD = range(6)


@codes
class Sign:
    """What everybody can see of a seat, and hints at its hand. `tells.toml` explains them."""

    ALWAYS, OUT, KEPT, SPENT, SHOWN, LAST_COUNT, LAST_MISCHIEF, BELOW_LAST = range(8)


SIGNS = 8


@codes
class W:
    """The heuristic's weights. `weights.py` explains them. One for keeping each mischief kind follows, from KEEP on."""

    DOUBT, DOUBT_PER_CARD, TIE, BEHIND, REACH, REACH_FIRST, REACH_ANY, MOMENTUM, GIFT_HOPE = range(9)
    HORIZON, HORIZON_PER_POINT, RIVALRY, TOKEN, SUPPORT, PATIENCE, WAIT, SHOW, BLUFF = range(9, 18)
    SPEND, IDLE, HOLD, DUMP, PAR, LAST_SUIT, COMMIT, SAVE, PEEK, TRADE, TIMING, DELAY, KEEP = range(18, 31)
