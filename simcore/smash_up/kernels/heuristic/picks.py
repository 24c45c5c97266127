"""What a step that picks cards is worth in one space. Whoever does it picks what is best for them."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE, PLAY
from simcore.smash_up.kernels.heuristic.changes import side_of, weigh
from simcore.smash_up.kernels.heuristic.codes import NOTHING
from simcore.smash_up.kernels.heuristic.extras import extra_worth, rough_play
from simcore.smash_up.kernels.heuristic.holdings import pile_worth
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.reach import strongest
from simcore.smash_up.kernels.heuristic.targets import note_target
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.picking import candidates, destinations
from simcore.smash_up.kernels.rules.piles import copies, distinct
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Same


@kernel
def group_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step, slots: int, base: int, amount: int) -> float:
    """What it is worth to do a step to some cards in play together. `base` is where a move takes them."""
    worth = 0.0
    for slot in members(slots):
        worth += note_target(s, cx, m, h, step, slot, base, amount)
    return worth + weigh(s, cx, m)


@kernel
def _every_in_play(s: State, cx: Context, m: Mind, h: Frame, step: Step, slots: int, amount: int) -> float:
    if step.do != Do.MOVE:
        return group_worth(s, cx, m, h, step, slots, NO_BASE, amount)
    best, side = NOTHING, side_of(m, h.you)
    for base in members(h.bases):
        going = slots & ~s.at[base]
        if going:
            best = max(best, side * group_worth(s, cx, m, h, step, going, base, amount))
    return 0.0 if best == NOTHING else side * best


@kernel
def gathering_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step, cards: int, going: int, base: int) -> float:
    """The most that it is worth to move several minions to one base: those `going`, and the strongest of `me`'s."""
    best = NOTHING
    cards &= s.minions & s.controlled[m.me] & ~s.at[base] & ~going
    while cards and count(going) < h.most - h.picks:
        going |= 1 << strongest(s, cards)
        cards &= ~going
        if count(going) > 1:
            best = max(best, group_worth(s, cx, m, h, step, going, base, 0))
    return best


@kernel
def _list_worths(s: State, cx: Context, m: Mind, h: Frame, step: Step, space: int, cards: int, amount: int) -> int:
    """Fill `m.worths` with what picking each card is worth to the player who picks, and return how many there are."""
    found, side = 0, side_of(m, h.you)
    by_name = step.same == Same.NAME
    copies_are_alike = space != PLAY and (h.most == 1 or by_name)
    for index in members(distinct(s, space, cards) if copies_are_alike else cards):
        if space == PLAY:
            best = NOTHING
            bases = destinations(s, cx, h, step, space, index) if step.do == Do.MOVE else 1 << NO_BASE
            for base in members(bases):
                best = max(best, side * group_worth(s, cx, m, h, step, 1 << index, base, amount))
        elif step.do == Do.PLAY:
            best = rough_play(s, cx, m, h, step, space, index)
        else:
            best = side * pile_worth(s, cx, m, h, step.do, space, index)
            if by_name:
                best *= min(count(copies(s, space, index) & cards), h.most)
        m.worths[found] = best
        found += 1
    return found


@kernel
def _most_picks(s: State, h: Frame, step: Step, space: int, cards: int) -> int:
    """How many of `m.worths` a step can take."""
    most = 1 if step.same == Same.NAME else h.most
    if not step.one_per_base:
        return most
    if space != PLAY:
        return min(most, count(h.bases))
    bases = 0
    for slot in members(cards):
        bases |= 1 << s.base_of[slot]
    return min(most, count(bases))


@kernel
def _best_picks(m: Mind, h: Frame, step: Step, found: int, most: int) -> float:
    """The best sum of `m.worths[:found]` that a step's limits allow."""
    total = 0.0
    for picks in range(min(found, most)):
        best = picks
        for other in range(picks + 1, found):
            if m.worths[other] > m.worths[best]:
                best = other
        worth = m.worths[best]
        if worth <= 0.0 and picks >= step.least:
            break
        m.worths[best] = m.worths[picks]  # Those that are left now all come after `picks`.
        total += worth
        h.doing = picks + 1
    return total


@kernel
def cards_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step, space: int) -> float:
    cards = candidates(s, cx, h, step, space)
    h.doing = count(cards) if step.every else min(count(cards), 1)
    if not cards:
        return 0.0
    if step.do == Do.EXTRA:
        return extra_worth(s, cx, m, cx.selectors[step.cards].type, cards, h.most, h.bases)
    amount = amount_of(s, cx, h, step.amount)
    if space == PLAY and step.every:
        return _every_in_play(s, cx, m, h, step, cards, amount)
    side = side_of(m, h.you)
    found = _list_worths(s, cx, m, h, step, space, cards, amount)
    if step.every or step.random:
        total = 0.0
        for number in range(found):
            total += m.worths[number]
        share = 1.0 if step.every else min(h.most / found, 1.0)
        return side * total * share
    most = _most_picks(s, h, step, space, cards)
    apart = together = _best_picks(m, h, step, found, most)
    if step.do == Do.MOVE and most > 1 and h.you == m.me and space == PLAY:
        for base in members(h.bases):
            together = max(together, gathering_worth(s, cx, m, h, step, cards, 0, base))
    return side * (apart + m.w[W.GATHER] * (together - apart))
