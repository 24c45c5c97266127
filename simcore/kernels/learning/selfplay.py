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
from simcore.kernels.network.senses import Senses, build_appraise, build_ponder
from simcore.kernels.ops import LEARNING_PACKAGE, NETWORK_PACKAGE, Ops
from simcore.kernels.playing import AGENT_STREAMS
from simcore.kernels.rng import derive, reduce_to, unit

CRITIC = 1.0  # The weight of the critic's error against the actor's.
RARE = 0.01  # An option with a smaller chance gets no gradient unless it is taken.
WHIMS = 0.01  # The share of the decisions that are made at random. Without them, a despised card is never tried again.
GRUDGE = 0.01  # Whims draw an option's rating towards the best one's, less 1 for each so much reward that it loses.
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
    decision.is_whim = unit(derive(seed, 0)) < WHIMS
    if decision.is_whim:
        return reduce_to(seed, decision.options)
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
def _push_whim(m: Mind, book: Notebook, decision: Decision, advantage: float) -> None:
    """The same for a whim, which is weighed against the best rated option alone."""
    first = decision.first_part + 1 + decision.places
    best = best_option(m, first, decision.options)
    shortfall = (m.parts[first + best].rating - m.parts[first + decision.taken].rating) / SUM_ONE
    push = advantage + GRUDGE * shortfall
    for option in range(decision.options):
        book.chances[option] = 0.0
    book.chances[decision.taken] += push
    book.chances[best] -= push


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
def _look_back(s: BaseState, m: Mind, book: Notebook) -> None:
    _reward(s, book)
    for number in range(book.n_decisions - 1, -1, -1):
        decision = book.decisions[number]
        advantage = book.returns[decision.seat] - decision.value
        if decision.is_whim:  # What came of it says nothing of the position, or of the seat's earlier choices.
            book.returns[decision.seat] = decision.value
            _push_whim(m, book, decision, advantage)
            surprise = 0.0
        else:
            book.returns[decision.seat] = decision.value + book.patience * advantage
            _push_ratings(m, book, decision, advantage)
            surprise = advantage
        learn_from(m, book, decision, CRITIC * surprise)


@kernel
def _begin(m: Mind, book: Notebook, seat: int, options: int) -> Decision:
    decision = book.decisions[book.n_decisions]
    book.n_decisions += 1
    decision.first_part, decision.seat, decision.options = m.n_parts, seat, options
    decision.is_whim = False
    return decision


@kernel
def _is_full(m: Mind) -> bool:
    return m.n_parts + 3 * MOST_PARTS >= MAX_PARTS or m.n_inputs + 3 * MOST_INPUTS >= MAX_INPUTS


def build_selfplay(ops: Ops, senses: Senses) -> Callable[..., None]:
    """The unit of self-play."""
    ponder, appraise, clock = build_ponder(senses), build_appraise(senses), ops.clock

    @kernel
    def decide(s: BaseState, cx: BaseContext, m: Mind, book: Notebook, seed: int) -> int:
        decision = _begin(m, book, s.seat, s.n_options)
        decision.places = ponder(s, cx, m)
        decision.value = judge(m, decision.first_part)
        decision.taken = _sample(m, book, decision, seed)
        return decision.taken

    @kernel
    def judge_waiting(s: BaseState, cx: BaseContext, m: Mind, book: Notebook) -> None:
        """Look-ahead and search ask the critic of such seats when the clock moves, so it is trained on them too."""
        for seat in range(s.players):
            if seat != s.seat:
                waiting = _begin(m, book, seat, 0)
                waiting.value = appraise(s, cx, m, seat)
                waiting.places = m.n_parts - waiting.first_part - 1

    @kernel
    def play_and_learn(s: BaseState, cx: BaseContext, m: Mind, book: Notebook, seed: int) -> None:
        """Nothing is learnt from the decisions that come after the mind is full."""
        m.n_parts = m.n_inputs = book.n_decisions = 0
        while s.outcome == Outcome.PLAYING:
            is_full, began = _is_full(m), clock(s)
            before = m.n_parts, m.n_inputs, book.n_decisions
            apply(s, cx, decide(s, cx, m, book, derive(seed, s.decisions)))
            if is_full:
                m.n_parts, m.n_inputs, book.n_decisions = before
            elif s.outcome == Outcome.PLAYING and clock(s) != began:
                judge_waiting(s, cx, m, book)
        _look_back(s, m, book)

    def selfplay(
        states: Records[BaseState], cx: BaseContext, m: Mind, book: Notebook, seatings: Records[Seating]
    ) -> None:
        """Play dealt games to their ends, and add their gradients to a notebook."""
        turn_layers(m, book)
        for game in range(len(states)):
            play_and_learn(states[game], cx, m, book, derive(seatings[game].seed, AGENT_STREAMS))

    return entry(selfplay, ops.sources("selfplay", NETWORK_PACKAGE, LEARNING_PACKAGE, senses.package))
