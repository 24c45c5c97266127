"""The network's inputs. Stored networks know them by name, so an input that changes its meaning needs a new one."""

from simcore.jit.records import codes
from simcore.kernels.network.inputs import Inputs
from simcore.smiley_face.kernels.codes import CARDS, KINDS, MAX_PLAYERS, MIN_PLAYERS, SUITS, VALUES

SORTS = SUITS * VALUES + KINDS  # Of card, with an emotion's rank in place of its suit.


@codes
class Tie:
    """What a seat is to the viewer."""

    SELF, BACKED, BACKER, RIVAL = range(4)
    NOBODY = 4  # At the top of the round: a tie.


@codes
class Move:
    """What an option is, besides the sorts of card that a turn can play."""

    PASS, SUPPORT, NOTHING = range(SORTS, SORTS + 3)


_PLAYERS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
_GAP = range(-12, 13)
_ROUNDS_LEFT = range(5)
_TIES, _TOPS = 4, 5

INPUTS = Inputs()
_add = INPUTS.add

# The view.
ROUND = _add("round's points, points after it", range(1, 8), range(15))
COMPANY = _add("players, others still in", _PLAYERS, range(MAX_PLAYERS))
PHASE = _add("phase", CARDS)
POINTS_LEAD = _add("lead in points, rounds left", range(-8, 9), _ROUNDS_LEFT)
LEAD_IF_WON = _add("lead in points with this round, rounds left", range(-6, 7), _ROUNDS_LEFT)
TOP = _add("who is on top, others still in", _TOPS, range(4))
TOP_SCORE = _add("top score, most cards of a rival still in", range(25), range(7))
POTENTIAL = _add("best suit with the hand less the top rival, others still in", _GAP, range(4))
HELD = _add("card in hand", SORTS)
HAND = _add("emotions in hand, mischief", range(8), range(5))
GONE = _add("mischief played", KINDS)
FIVES_VOID = _add("fives are void")
SWITCHES = _add("support switches", 8)

# A seat.
ORDER = _add("seats from the viewer, is in", MAX_PLAYERS, 2)
STANDING = _add("score less best other's, is in", _GAP, 2)
OWN_STANDING = _add("viewer's score less best other's, is supported", _GAP, 2)
TIE = _add("tie to the viewer, is supported", _TIES, 2)
POINTS = _add("points less the viewer's, rounds left", range(-8, 9), _ROUNDS_LEFT)
THREAT = _add("points with this round less best other's, rounds left", range(-6, 7), _ROUNDS_LEFT)
CARDS_LEFT = _add("cards in hand, cards kept", range(8), range(8))
AREA = _add("cards in best suit, in others", range(5), range(5))
UNSEEN = _add("tokens not seen", range(1, 4))
BACKER_POINTS = _add("supporter's points less the viewer's", range(-5, 6))
KNOWN = _add("known gain", range(1, 10))
TEMPTING = _add("threes on the table, fours", range(3), range(3))
FIVES = _add("score from fives", range(1, 8))

# An option.
MOVE = _add("move", Move.NOTHING + 1)
STAGE = _add("phase, declines", CARDS, 2)
SUBJECT = _add("card of a follow-up", SORTS)
COUNTS = _add("what it counts, is the viewer's", range(8), 2)
SUIT_POTENTIAL = _add("its suit with the hand less the top rival, short of best suit", _GAP, range(6))
GAP_AFTER = _add("viewer's gap after, others still in", _GAP, range(3))
GAIN = _add("change in viewer's score, in top rival's", range(-6, 7), range(-6, 7))
TOP_AFTER = _add("who is on top after, before", _TOPS, _TOPS)
TOP_POINTS = _add("points of who is on top after less the viewer's, rounds left", range(-6, 7), range(3))
THEIR_GAP = _add("supported seat's gap after, others still in", _GAP, range(3))
NO_TARGET = _add("has no target")
PROMOTED = _add("rank promoted, worth in hand", SUITS, range(10))
