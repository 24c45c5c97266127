"""The unit of a game's rules: the one way in from Python, for playing whole games and for stepping through them."""

from collections.abc import Callable

from simcore.jit.addresses import address_of
from simcore.jit.compiler import entry
from simcore.jit.records import Floats, Ints, Records, codes
from simcore.kernels.agents import build_choose
from simcore.kernels.layout import BaseContext, BaseState, Outcome, Seating
from simcore.kernels.linked import evaluate, guess, rate
from simcore.kernels.ops import Ops
from simcore.kernels.playing import Results, build_playing
from simcore.kernels.policy import Policy


@codes
class Operation:
    LINK, PLAY = range(2)  # These use the first state as working space.
    DEAL, RESUME, APPLY, FINISH, RESHUFFLE, OBSERVE, KEYS, CARDS, FEATURES = range(2, 11)
    CHOOSE, RATE, EVALUATE, GUESS = range(11, 15)  # These ask the first policy.


def build_rules(ops: Ops) -> Callable[..., int]:
    """The unit of the rules. It has a single entry, since each entry gets its own copy of all that it reaches."""
    resume, apply, reshuffle = ops.resume, ops.apply, ops.reshuffle
    observe, key, topics, features = ops.observe, ops.key, ops.topics, ops.features
    n_features = len(ops.feature_names)
    choose = build_choose(ops)
    start, decide, finish, play = build_playing(ops, choose)

    def operate(
        operation: int,
        states: Records[BaseState],
        boxed_context: Records[BaseContext],
        policies: Records[Policy],
        seatings: Records[Seating],
        given: Ints,
        out: Ints,
        ratings: Floats,
        results: Results,
        stop: Ints,
    ) -> int:
        """Do one operation on each state, with its number in `given`. `Engine` documents them.

        PLAY returns how many games it has played.
        """
        cx = boxed_context[0]
        if operation == Operation.PLAY:
            return play(states[0], cx, policies, seatings, results, stop)
        for index in range(len(states)):
            s = states[index]
            number = given[index]
            if operation == Operation.LINK:
                cx.links.apply = address_of(apply, (s, cx, number))
                cx.links.reshuffle = address_of(reshuffle, (s, cx, s.seat, number))
                cx.links.choice = address_of(choose, (s, cx, policies[0], number))
            elif operation == Operation.DEAL:
                start(s, cx, seatings[index], number != 0)
            elif operation == Operation.OBSERVE:
                observe(s, cx, number, out[index])
            elif s.outcome != Outcome.PLAYING:
                continue
            elif operation == Operation.RESUME:
                resume(s, cx)
            elif operation == Operation.APPLY:
                apply(s, cx, number)
            elif operation == Operation.FINISH:
                finish(s, cx, policies, seatings[index], stop)
            elif operation == Operation.RESHUFFLE:
                reshuffle(s, cx, s.seat, number)
            elif operation == Operation.KEYS:
                for option in range(s.n_options):
                    out[index, option] = key(s, cx, option)
            elif operation == Operation.CARDS:
                for option in range(s.n_options):
                    _, card = topics(s, cx, option)
                    out[index, option] = card
            elif operation == Operation.FEATURES:
                for option in range(s.n_options):
                    first = option * n_features
                    features(s, cx, option, out[index, first : first + n_features])
            elif operation == Operation.CHOOSE:
                out[index, 0] = decide(s, cx, policies[0], number, stop)
            elif operation == Operation.RATE:
                rate(s, cx, policies[0], number)
                for option in range(s.n_options):
                    ratings[index, option] = policies[0].ratings[option]
            elif operation == Operation.EVALUATE:
                evaluate(s, cx, policies[0])
                for seat in range(s.players):
                    ratings[index, seat] = policies[0].chances[seat]
            elif operation == Operation.GUESS:
                guess(s, cx, policies[0], number)
            else:
                raise ValueError("No such operation")
        return 0

    return entry(operate, ops.sources("rules"))
