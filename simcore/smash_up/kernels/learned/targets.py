"""What an ability could be used on. It is rough: of a selector, only the zone, type, side, base and power are read."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.network.inputs import note_amount, note_pair
from simcore.kernels.network.layout import Mind
from simcore.smash_up.kernels.codes import NO_BASE, PLAY
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.learned import inputs
from simcore.smash_up.kernels.printed import Selector, Step
from simcore.smash_up.kernels.rules.meanings import power_of
from simcore.smash_up.mechanics.verbs import Picks
from simcore.smash_up.mechanics.words import Place, Ref, Type, Who, Zone

MOST_STEPS = 2


@kernel
def _tell_fitting(s: State, cx: Context, m: Mind, step: Step, space: int, cards: int, is_rival: bool) -> None:
    selector = cx.selectors[step.cards]
    best, fitting = NOBODY, 0
    for index in members(cards):
        power = power_of(s, cx, space, index)
        fits = (power >= selector.min_power) & (power <= selector.max_power)
        best = max(best, power if fits else NOBODY)
        fitting += fits
    note_pair(m, inputs.RIVAL_TARGET if is_rival else inputs.OWN_TARGET, step.do, best)
    if fitting:
        note_amount(m, inputs.TARGETS, 2 * step.do + is_rival, fitting)


@kernel
def _in_play(s: State, selector: Selector, here: int) -> int:
    cards = 0 if selector.type == Type.ACTION else s.minions
    if selector.type != Type.MINION:
        cards |= s.actions
    if here != NO_BASE and selector.at.place == Place.HERE:
        return cards & s.at[here]
    if here != NO_BASE and selector.at.place == Place.ELSEWHERE:
        return cards & ~s.at[here]
    return cards


@kernel
def _tell_step(s: State, cx: Context, m: Mind, step: Step, here: int, leaving: int) -> None:
    selector, me = cx.selectors[step.cards], s.seat
    if selector.zone == Zone.PLAY:
        cards = _in_play(s, selector, here)
        if selector.whose != Who.OTHERS:
            _tell_fitting(s, cx, m, step, PLAY, cards & s.controlled[me], False)
        if selector.whose != Who.YOU:
            _tell_fitting(s, cx, m, step, PLAY, cards & ~s.controlled[me], True)
    elif selector.whose == Who.YOU and step.who == Who.YOU and not selector.in_deck:
        cards = (s.hand[me] if selector.in_hand else 0) | (s.discards[me] if selector.in_discards else 0)
        if selector.type != Type.ANY:
            cards &= s.of_type[me, selector.type]
        _tell_fitting(s, cx, m, step, me, cards & ~leaving, False)


@kernel
def tell_targets(s: State, cx: Context, m: Mind, first: int, last: int, here: int, leaving: int) -> None:
    """For the first steps of a range that pick cards. `leaving` is the set of the seat's card that is being played."""
    told = 0
    for row in range(first, last):
        step = cx.steps[row]
        if step.picks == Picks.CARDS and cx.selectors[step.cards].ref == Ref.NONE:
            _tell_step(s, cx, m, step, here, leaving)
            told += 1
            if told == MOST_STEPS:
                return
