"""Guesses at the hidden cards, for search and for the network's look-ahead."""

from collections.abc import Callable
from functools import cache
from typing import Any

from simcore.jit.compiler import kernel
from simcore.jit.records import Record, field
from simcore.kernels.layout import BaseContext, BaseState
from simcore.kernels.linked import guess
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy


class Worlds(Record):
    """The last fields of a record that `with_worlds` has made room in."""

    world: BaseState  # One guess at all that the deciding seat cannot know.
    trial: BaseState  # A copy of the world, in which one option or plan is played.


@cache
def with_worlds(layout: type[Worlds], ops: Ops) -> type[Any]:
    """A layout with room for a game's states."""
    return type(layout.__name__, (layout,), {"world": field(ops.state), "trial": field(ops.state)})


def build_imagine(ops: Ops) -> Callable[..., None]:
    copy = ops.copy

    @kernel
    def imagine(s: BaseState, cx: BaseContext, policy: Policy, worlds: Worlds, seed: int) -> None:
        """Make a new world."""
        copy(worlds.world, s)
        worlds.world.logging = 0
        guess(worlds.world, cx, policy, seed)

    return imagine
