"""The heuristic's named codes. Loads no numba."""

from simcore.jit.records import codes
from simcore.smiley_face.kernels.codes import KINDS, VALUES

SORTS = 3 * VALUES + KINDS  # What search tells apart: each value in the first, a middle and the last suit, then kinds.
WORST = -1e6  # The worth of what cannot be done.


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
