"""Playing a game in which every seat samples from the network, and learning from how it went."""

import math
from collections.abc import Callable

from simcore.jit.compiler import entry, kernel
from simcore.jit.records import Records
from simcore.kernels.layout import BaseContext, BaseState, Outcome, Seating
from simcore.kernels.learning.backward import learn_from, turn_layers
from simcore.kernels.learning.layout import Decision, Notebook
from simcore.kernels.linked import apply
from simcore.kernels.network.forward import best_option, grown, judge
from simcore.kernels.network.layout import MAX_INPUTS, MAX_PARTS, MOST_INPUTS, MOST_PARTS, SUM_ONE, Mind
from simcore.kernels.network.senses import Senses, build_ponder
from simcore.kernels.ops import LEARNING_PACKAGE, NETWORK_PACKAGE, Ops
from simcore.kernels.playing import AGENT_STREAMS
from simcore.kernels.rng import derive, unit

CRITIC = 0.5  # The weight of the critic's error against the actor's.
RARE = 0.01  # An option with a smaller chance gets no gradient unless it is taken.
POINT = 0.4  # In the share of the reward that goes by the scores, the log of the odds for each point of lead.


@kernel
def _weigh(m: Mind, book: Notebook, decision: Decision) -> int:
    """Fill `book.chances`, and return the likeliest option."""
    first = decision.first_part + 1 + decision.places
    best = best_option(m, first, decision.options)
    everything = 0.0
    for option in range(decision.options):
        book.chances[option] = grown(m.parts[first + option].rating - m.parts[first + best].rating)
        everything += book.chances[option]
    for option in range(decision.options):
        book.chances[option] /= everything
    return best


@kernel
def _sample(m: Mind, book: Notebook, decision: Decision, seed: int) -> int:
    best = _weigh(m, book, decision)
    left = unit(seed)
    for option in range(decision.options):
        left -= book.chances[option]
        if left < 0.0:
            return option
    return best


@kernel
def _push_ratings(m: Mind, book: Notebook, decision: Decision, advantage: float) -> None:
    """Fill `book.chances` with how each rating should move. The likeliest option makes them sum to zero."""
    best = _weigh(m, book, decision)
    first = decision.first_part + 1 + decision.places
    mean = 0.0
    for option in range(decision.options):
        mean += book.chances[option] * m.parts[first + option].rating
    pushed = 0.0
    for option in range(decision.options):
        chance = book.chances[option]
        push = chance * (book.daring * (mean - m.parts[first + option].rating) / SUM_ONE - advantage)
        if option == decision.taken:
            push += advantage
        if option == best or (chance < RARE and option != decision.taken):
            push = 0.0
        book.chances[option] = push
        pushed += push
    book.chances[best] = -pushed


@kernel
def _reward(s: BaseState, book: Notebook) -> None:
    """Fill `book.returns`. A capped game is worth nothing to anybody."""
    for seat in range(s.players):
        everybody = 0.0
        for other in range(s.players):
            everybody += grown(math.floor(POINT * SUM_ONE) * (s.score[other] - s.score[seat]))
        reward = (1.0 - book.margin) * s.win[seat] + book.margin / everybody
        book.returns[seat] = reward if s.outcome == Outcome.FINISHED else 0.0


@kernel
def _look_back(s: BaseState, m: Mind, book: Notebook, n_decisions: int) -> None:
    _reward(s, book)
    for number in range(n_decisions - 1, -1, -1):
        decision = book.decisions[number]
        advantage = book.returns[decision.seat] - decision.value
        book.returns[decision.seat] = decision.value + book.patience * advantage
        _push_ratings(m, book, decision, advantage)
        learn_from(m, book, decision, CRITIC * advantage)


@kernel
def _is_full(m: Mind) -> bool:
    return m.n_parts + 2 * MOST_PARTS >= MAX_PARTS or m.n_inputs + 2 * MOST_INPUTS >= MAX_INPUTS


def build_selfplay(ops: Ops, senses: Senses) -> Callable[..., None]:
    """The unit of self-play."""
    ponder = build_ponder(senses)

    @kernel
    def play_and_learn(s: BaseState, cx: BaseContext, m: Mind, book: Notebook, seed: int) -> None:
        """Nothing is learnt from the decisions that come after the mind is full."""
        m.n_parts = m.n_inputs = n_decisions = 0
        while s.outcome == Outcome.PLAYING:
            decision = book.decisions[n_decisions]
            is_full = _is_full(m)
            decision.first_part, decision.seat, decision.options = m.n_parts, s.seat, s.n_options
            decision.places = ponder(s, cx, m)
            odds = judge(m, decision.first_part)
            decision.value = odds / (1.0 + odds)
            decision.taken = _sample(m, book, decision, derive(seed, s.decisions))
            apply(s, cx, decision.taken)
            if is_full:
                m.n_parts, m.n_inputs = decision.first_part, m.parts[decision.first_part].first
            else:
                n_decisions += 1
        _look_back(s, m, book, n_decisions)

    def selfplay(
        states: Records[BaseState], cx: BaseContext, m: Mind, book: Notebook, seatings: Records[Seating]
    ) -> None:
        """Play dealt games to their ends, and add their gradients to a notebook."""
        turn_layers(m, book)
        for game in range(len(states)):
            play_and_learn(states[game], cx, m, book, derive(seatings[game].seed, AGENT_STREAMS))

    return entry(selfplay, ops.sources("selfplay", NETWORK_PACKAGE, LEARNING_PACKAGE, senses.package))
