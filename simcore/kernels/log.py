"""Writing events."""

from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import LOG_CAPACITY, BaseContext, BaseState


@kernel
def _append(
    s: BaseState, cx: BaseContext, verb: int, actor: int, source: int, target: int, place: int, other: int, amount: int
) -> None:
    if cx.n_events < LOG_CAPACITY:
        event = cx.log[cx.n_events]
        event.round_no = s.round_no
        event.verb = verb
        event.actor = actor
        event.source = source
        event.target = target
        event.place = place
        event.other = other
        event.amount = amount
        cx.n_events += 1


@inlined
def emit(
    s: BaseState, cx: BaseContext, verb: int, actor: int, source: int, target: int, place: int, other: int, amount: int
) -> None:
    """Log an event, if this game is being logged."""
    if s.logging:
        _append(s, cx, verb, actor, source, target, place, other, amount)
