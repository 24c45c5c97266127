"""What the heuristic makes of the codes that it was never taught. Which steps it knows is in their sketches."""

from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import Choice
from simcore.smash_up.kernels.heuristic.layout import Mind
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.mechanics.words import Type, Until

MANY_DECISIONS = 40  # In one turn.
OVERUSED = -1.0  # A worth below that of passing.

_IN_A_TURN = (Choice.STOP, Choice.PLAY, Choice.USE, Choice.TRIGGER, Choice.MULLIGAN, Choice.SCORE)
_IN_A_STEP = (Choice.YES, Choice.CARD, Choice.BASE, Choice.PLAYER, Choice.FACTION, Choice.BRANCH)
_AT_A_GUARD = (Choice.IGNORE, Choice.FOLLOW, Choice.SPEND)
_CHOICES = sum(1 << kind for kind in (*_IN_A_TURN, *_IN_A_STEP, *_AT_A_GUARD))


@kernel
def knows_choice(kind: int) -> bool:
    """An option of any other kind is worth 0."""
    return has(_CHOICES, kind)


@kernel
def knows_type(kind: int) -> bool:
    """A card of any other type is an ordinary one to hold, and free to use. Ongoing effects on it are worth 0."""
    return kind == Type.MINION or kind == Type.ACTION or kind == Type.ANY


@kernel
def is_fleeting(until: int) -> bool:
    """Whether an effect counts for this turn alone. No worth is put on the rest of a duration that is not known."""
    return until != Until.YOUR_NEXT_TURN and until != Until.THEIR_NEXT_TURN and until != Until.FOREVER


@kernel
def drags_on(s: State, cx: Context) -> bool:
    """Whether a turn is so long that the heuristic may be repeating something that it does not understand."""
    return s.turn_decisions >= min(MANY_DECISIONS, cx.max_turn_decisions // 2)


@kernel
def is_overused(s: State, cx: Context, m: Mind, ability: int) -> bool:
    """A step that is not known may undo what the others gain, and the ability would then look good for ever."""
    return m.abilities[ability].partly_known != 0 and drags_on(s, cx)
