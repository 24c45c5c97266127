"""When the end of the game is in one seat's hands."""

from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import PASS, Phase
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.seats import all_seats, others


@kernel
def contenders(s: State, cx: Context) -> int:
    is_last = s.round_no == cx.settings.rounds and not s.active & others(s)
    return all_seats(s) if is_last else 0


@kernel
def may_matter(s: State, cx: Context, option: int) -> bool:
    """By then, any option may."""
    return True


@kernel
def resting(s: State) -> int:
    if s.phase == Phase.TURN:
        for option in range(s.n_options):
            if s.options[option] == PASS:
                return option
    return NOBODY
