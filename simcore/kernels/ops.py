"""What a game supplies on the compiled side."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcore.jit.records import Record


@dataclass(frozen=True)
class Ops:
    """A game's layouts and kernels. Below, `s` is a state and `cx` a context."""

    package: str  # The game's `kernels` package, whose sources name the compile cache.
    state: type[Record]  # Extends BaseState.
    context: type[Record]  # Extends BaseContext.
    mind: type[Record]  # The heuristic's own tables and working space, `m` below. The rules never see it.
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
    # guess(s, cx, m, seat, seed): the same for one of search's worlds, which may favour likely deals over others and
    # need not be playable past the search's horizon.
    guess: Callable[..., None]
    # clock(s) -> int: what search's horizon counts, in `TICKS` to a round. Every seat must see equally far by it.
    clock: Callable[..., int]
    # key(s, cx, option) -> int: what an option means, the same in every reshuffle and distinct within a decision.
    key: Callable[..., int]
    # topics(s, cx, option) -> (int, int): the verb and the card by which it can be forbidden, each NOBODY if none.
    topics: Callable[..., tuple[int, int]]
    # rate(s, cx, m, policy, seed): fill `cx.ratings` from what the deciding seat knows. One point is about a tenth of a
    # typical move's worth. It may refresh caches in `s`, and changes nothing else there.
    rate: Callable[..., None]
    # evaluate(s, cx, m, policy): fill `cx.chances` for a reshuffled game in progress, with shares that sum to 1.
    evaluate: Callable[..., None]
    # summarise(s, cx, row, tally): record a game that is over.
    summarise: Callable[..., None]
    # observe(s, cx, seat, out): write what a seat knows into a zeroed int64 array of `observation_size`.
    observe: Callable[..., Any]
    # features(s, cx, option, out): describe an option, from what the deciding seat knows, in a zeroed int64 array with
    # a place for each of `feature_names`.
    features: Callable[..., Any]
    feature_names: tuple[str, ...]
