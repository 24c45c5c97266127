"""The two ways from Python into a game's compiled code: playing whole games, and stepping through them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simcore.jit.bits import clear_record, copy_record
from simcore.jit.compiler import entry, kernel
from simcore.jit.records import Floats, Ints, Records, codes
from simcore.kernels.agents import build_choose
from simcore.kernels.layout import (
    LOG_CAPACITY,
    AgentKind,
    BaseContext,
    BaseRow,
    BaseState,
    Event,
    Outcome,
    Policy,
    Search,
    Seating,
)
from simcore.kernels.ops import Ops
from simcore.kernels.rng import derive
from simcore.kernels.search import build_search

AGENT_STREAMS = 1000  # Labels from here up derive the seats' seeds. Games use smaller ones for their decks.


@codes
class Operation:
    DEAL, RESUME, APPLY, CHOOSE, FINISH, RESHUFFLE, OBSERVE, KEYS, RATE, FEATURES, EVALUATE, CARDS, GUESS = range(13)


class Entries(NamedTuple):
    play: Callable[..., int]
    operate: Callable[..., None]


@kernel
def _decision_seed(s: BaseState, game_seed: int) -> int:
    return derive(derive(game_seed, AGENT_STREAMS), s.decisions)


def build_entries(ops: Ops) -> Entries:
    deal, resume, apply, reshuffle, key, rate = ops.deal, ops.resume, ops.apply, ops.reshuffle, ops.key, ops.rate
    summarise, observe, evaluate, logs_every_game = ops.summarise, ops.observe, ops.evaluate, ops.logs_every_game
    features, n_features, topics = ops.features, len(ops.feature_names), ops.topics
    guess = ops.guess
    choose = build_choose(ops)
    think = build_search(ops, choose)

    @kernel
    def start(s: BaseState, cx: BaseContext, seating: Seating, logging: bool) -> None:
        clear_record(s)
        s.logging = logging
        cx.n_events = 0
        deal(s, cx, seating)

    @kernel
    def finish(
        s: BaseState,
        cx: BaseContext,
        m: Any,
        policies: Records[Policy],
        seating: Seating,
        search: Search,
        spare: Records[BaseState],
        stop: Ints,
    ) -> None:
        while s.outcome == Outcome.PLAYING and not stop[0]:
            policy, seed = policies[seating.policy[s.seat]], _decision_seed(s, seating.seed)
            if policy.kind != AgentKind.SEARCH:
                option = choose(s, cx, m, policy, seed)
            else:
                option = think(s, cx, m, policy, seed, search, spare, stop)
                if stop[0]:
                    return
            apply(s, cx, option)

    def play(
        s: BaseState,
        cx: BaseContext,
        m: Any,
        policies: Records[Policy],
        seatings: Records[Seating],
        rows: Records[BaseRow],
        tally: Any,
        logged: int,
        events: Records[Event],
        event_counts: Ints,
        search: Search,
        spare: Records[BaseState],
        stop: Ints,
    ) -> int:
        """Play games until all are done, `events` might overflow or `stop` is set. Return how many were played.

        The events of the first `logged` games are copied to `events`.
        """
        stored = 0
        for game in range(len(seatings)):
            if game < logged and stored + LOG_CAPACITY > len(events):
                return game
            start(s, cx, seatings[game], logs_every_game or game < logged)
            finish(s, cx, m, policies, seatings[game], search, spare, stop)
            if s.outcome == Outcome.PLAYING:
                return game
            row = rows[game]
            row.outcome, row.decisions = s.outcome, s.decisions
            for seat in range(s.players):
                row.score[seat], row.win[seat] = s.score[seat], s.win[seat]
            summarise(s, cx, row, tally)
            if game < logged:
                for index in range(cx.n_events):
                    copy_record(events[stored + index], cx.log[index])
                event_counts[game] = cx.n_events
                stored += cx.n_events
        return len(seatings)

    def operate(
        operation: int,
        states: Records[BaseState],
        cx: BaseContext,
        m: Any,
        policies: Records[Policy],
        seatings: Records[Seating],
        given: Ints,
        out: Ints,
        ratings: Floats,
        search: Search,
        spare: Records[BaseState],
        stop: Ints,
    ) -> None:
        """Do one operation on each state, with its number in `given`. `Engine` documents them."""
        for index in range(len(states)):
            s = states[index]
            if operation == Operation.DEAL:
                start(s, cx, seatings[index], given[index] != 0)
            elif operation == Operation.OBSERVE:
                observe(s, cx, given[index], out[index])
            elif s.outcome != Outcome.PLAYING:
                continue
            elif operation == Operation.RESUME:
                resume(s, cx)
            elif operation == Operation.APPLY:
                apply(s, cx, given[index])
            elif operation == Operation.CHOOSE and policies[0].kind == AgentKind.SEARCH:
                out[index, 0] = think(s, cx, m, policies[0], _decision_seed(s, given[index]), search, spare, stop)
            elif operation == Operation.CHOOSE:
                out[index, 0] = choose(s, cx, m, policies[0], _decision_seed(s, given[index]))
            elif operation == Operation.FINISH:
                finish(s, cx, m, policies, seatings[index], search, spare, stop)
            elif operation == Operation.RESHUFFLE:
                reshuffle(s, cx, s.seat, given[index])
            elif operation == Operation.GUESS:
                guess(s, cx, m, s.seat, given[index])
            elif operation == Operation.KEYS:
                for option in range(s.n_options):
                    out[index, option] = key(s, cx, option)
            elif operation == Operation.CARDS:
                for option in range(s.n_options):
                    out[index, option] = topics(s, cx, option)[1]
            elif operation == Operation.FEATURES:
                for option in range(s.n_options):
                    features(s, cx, option, out[index, option * n_features : (option + 1) * n_features])
            elif operation == Operation.EVALUATE:
                evaluate(s, cx, m, policies[0])
                for seat in range(s.players):
                    ratings[index, seat] = cx.chances[seat]
            elif operation == Operation.RATE:
                rate(s, cx, m, policies[0], given[index])
                for option in range(s.n_options):
                    ratings[index, option] = cx.ratings[option]

    return Entries(entry(play, ops.package), entry(operate, ops.package))
