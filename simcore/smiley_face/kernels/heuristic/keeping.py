"""How much better a card is to hold than the draw that would replace it. In points."""

from simcore.jit.compiler import inlined
from simcore.jit.lanes import Lanes, if_below, lane, where
from simcore.jit.records import Floats
from simcore.smiley_face.kernels.codes import EMOTIONS, EVERYBODY, LAST_RANK
from simcore.smiley_face.kernels.heuristic.codes import W
from simcore.smiley_face.kernels.heuristic.lanes import printed_values
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.pieces import is_mischief, suit_of, value_of

_HIGH_VALUES = 0b11000  # The lanes of the 4s and 5s.


@inlined
def keep_values(s: State, cx: Context, w: Floats, suit: int) -> Lanes:
    """For each value of a suit."""
    # The last suit ranks first next round. Each other suit comes last one time in three.
    will_rank_first = EVERYBODY if suit == s.ranks[LAST_RANK] else 0
    next_count = where(will_rank_first, printed_values() + w[W.LAST_SUIT], printed_values() * (2 / 3))
    surplus = next_count - w[W.PAR]
    weight = if_below(surplus, 0.0, w[W.DUMP], w[W.HOLD])
    is_early = s.round_no < cx.settings.rounds - 1
    saved = where(_HIGH_VALUES if is_early else 0, w[W.SAVE], 0.0)
    return surplus * weight * cx.settings.points[s.round_no + 1] + saved


@inlined
def mischief_weight(w: Floats, card: int) -> float:
    """The worth of a mischief card in hand, for each point on a round card."""
    return w[W.KEEP + card - EMOTIONS]


@inlined
def keep_value(s: State, cx: Context, w: Floats, card: int) -> float:
    if is_mischief(card):
        return cx.settings.points[s.round_no + 1] * mischief_weight(w, card)
    return lane(keep_values(s, cx, w, suit_of(card)), value_of(card) - 1)
