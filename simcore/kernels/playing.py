"""Playing games from the deal to the end, with any agents."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simcore.jit.bits import clear_record, copy_record
from simcore.jit.compiler import inlined, kernel
from simcore.jit.records import Ints, Records
from simcore.kernels.layout import LOG_CAPACITY, BaseContext, BaseRow, BaseState, Event, Outcome, Seating
from simcore.kernels.linked import reconsider, think
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive

AGENT_STREAMS = 1000  # Labels from here up derive the seats' seeds. Games use smaller ones for their decks.


class Results(NamedTuple):
    """Where whole games are recorded."""

    rows: Records[BaseRow]  # One for each game.
    tally: Records[Any]  # One for all.
    logged: int  # The events of the first so many games are copied to `events`.
    events: Records[Event]
    event_counts: Ints  # For each of those games.


class Playing(NamedTuple):
    start: Callable[..., None]
    decide: Callable[..., int]
    finish: Callable[..., None]
    play: Callable[..., int]


def build_playing(ops: Ops, choose: Callable[..., int]) -> Playing:
    deal, apply, summarise = ops.deal, ops.apply, ops.summarise
    logs_every_game = ops.logs_every_game

    @kernel
    def start(s: BaseState, cx: BaseContext, seating: Seating, logging: bool) -> None:
        clear_record(s)
        s.logging = logging
        cx.n_events = 0
        deal(s, cx, seating)

    @inlined
    def decide(s: BaseState, cx: BaseContext, policy: Policy, game_seed: int, stop: Ints) -> int:
        """The index of an agent's choice. It is worthless if `stop` has been set."""
        seed = derive(derive(game_seed, AGENT_STREAMS), s.decisions)
        if policy.search.think:
            return think(s, cx, policy, seed, stop)
        return reconsider(s, cx, policy, choose(s, cx, policy, seed), seed)

    @kernel
    def finish(s: BaseState, cx: BaseContext, policies: Records[Policy], seating: Seating, stop: Ints) -> None:
        game_seed = seating.seed
        while s.outcome == Outcome.PLAYING:
            option = decide(s, cx, policies[seating.policy[s.seat]], game_seed, stop)
            if stop[0]:
                return
            apply(s, cx, option)

    @kernel
    def record(s: BaseState, cx: BaseContext, row: BaseRow, tally: Any) -> None:
        row.outcome = s.outcome
        row.decisions = s.decisions
        for seat in range(s.players):
            row.score[seat] = s.score[seat]
            row.win[seat] = s.win[seat]
        summarise(s, cx, row, tally)

    @kernel
    def play(
        s: BaseState,
        cx: BaseContext,
        policies: Records[Policy],
        seatings: Records[Seating],
        results: Results,
        stop: Ints,
    ) -> int:
        """Play games until all are done, the events might overflow or `stop` is set. Return how many were played."""
        stored = 0
        for game in range(len(seatings)):
            logged = game < results.logged
            if logged and stored + LOG_CAPACITY > len(results.events):
                return game
            start(s, cx, seatings[game], logs_every_game or logged)
            finish(s, cx, policies, seatings[game], stop)
            if s.outcome == Outcome.PLAYING:
                return game
            record(s, cx, results.rows[game], results.tally[0])
            if logged:
                for index in range(cx.n_events):
                    copy_record(results.events[stored + index], cx.log[index])
                results.event_counts[game] = cx.n_events
                stored += cx.n_events
        return len(seatings)

    return Playing(start, decide, finish, play)
