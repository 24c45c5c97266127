"""What a game's rules supply on the compiled side. They know of no agent: see `adviser.py` for those."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcore.jit.bits import copy_record
from simcore.jit.cache import Sources
from simcore.jit.compiler import kernel
from simcore.jit.records import Record

SEARCH_PACKAGE = "simcore.kernels.search"
NETWORK_PACKAGE = "simcore.kernels.network"
LEARNING_PACKAGE = "simcore.kernels.learning"


@kernel
def _no_repeats(s: Any, cx: Any) -> int:
    return 0


@kernel
def _copy_whole(target: Any, s: Any) -> None:
    copy_record(target, s)


@dataclass(frozen=True, eq=False)
class Ops:
    """A game's layouts and kernels. Below, `s` is a state and `cx` a context."""

    name: str  # Begins the names of its folders in the compile cache.
    packages: tuple[str, ...]  # Its `kernels` package, and any other of its own that the kernels import.
    agent_packages: tuple[str, ...]  # The folders within those that are no part of the rules.
    state: type[Record]  # Extends BaseState.
    context: type[Record]  # Extends BaseContext.
    row: type[Record]  # Extends BaseRow with what `summarise` keeps of one game.
    tally: type[Record]  # What `summarise` adds up over a chunk.
    observation_size: int
    logs_every_game: bool  # Whether `summarise` reads the log.

    # deal(s, cx, seating): set up a game in a state that is zero but for `logging`, and run to the first decision.
    deal: Callable[..., None]
    # resume(s, cx): run a position that Python has written on to its first decision.
    resume: Callable[..., None]
    # apply(s, cx, option): take an option by its index, count the decision, and run on to the next or to the end.
    apply: Callable[..., None]
    # reshuffle(s, cx, seat, seed): redeal all that the deciding seat cannot know, and reseed every stream. The result
    # depends only on the seed and on what that seat knows, and keeps its options in their order.
    reshuffle: Callable[..., None]
    # clock(s) -> int: what search's horizon counts, in `TICKS` to a round. Every seat must see equally far by it.
    clock: Callable[..., int]
    # key(s, cx, option) -> int: what an option means, the same in every reshuffle and distinct within a decision.
    key: Callable[..., int]
    # topics(s, cx, option) -> (int, int): the verb and the card by which it can be forbidden, each NOBODY if none.
    topics: Callable[..., tuple[int, int]]
    # summarise(s, cx, row, tally): record a game that is over.
    summarise: Callable[..., None]
    # observe(s, cx, seat, out): write what a seat knows into a zeroed int64 array of `observation_size`.
    observe: Callable[..., Any]
    # features(s, cx, option, out): describe an option, from what the deciding seat knows, in a zeroed int64 array with
    # a place for each of `feature_names`.
    features: Callable[..., Any]
    feature_names: tuple[str, ...]
    # repeats(s, cx) -> int: the set of options that have already been taken from this very position, to no end.
    repeats: Callable[..., int] = _no_repeats
    # copy(target, s): copy as much of a state as playing on from it needs.
    copy: Callable[..., None] = _copy_whole

    def sources(self, unit: str, *own_packages: str) -> Sources:
        """What one of the game's units is compiled from: the shared kernels, the rules, and its own packages."""
        packages = ("simcore.kernels", *self.packages, *own_packages)
        without = (SEARCH_PACKAGE, NETWORK_PACKAGE, LEARNING_PACKAGE, *self.agent_packages)
        return Sources(f"{self.name}-{unit}", packages, without)
