"""What the abilities that a card has in play are worth where it has just arrived, but for changes of power."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE
from simcore.smash_up.kernels.heuristic.changes import ignoring_worth, promise, shift, weigh
from simcore.smash_up.kernels.heuristic.codes import MOST_GAIN
from simcore.smash_up.kernels.heuristic.extras import extra_worth
from simcore.smash_up.kernels.heuristic.known import knows_type
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.outlook import life_left, over_life
from simcore.smash_up.kernels.heuristic.steps import step_worth
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Selector
from simcore.smash_up.kernels.rules.basics import every_seat, has
from simcore.smash_up.kernels.rules.filters import narrow
from simcore.smash_up.kernels.rules.meanings import bases_meant, seats_meant
from simcore.smash_up.kernels.rules.modifiers import covered
from simcore.smash_up.kernels.rules.piles import distinct
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Type

STRONG_PLAY = 5  # A ban is worth what so much power would do at its base,
MOST_AT_STAKE = 6.0  # up to so many VP.


@kernel
def _demand(s: State, cx: Context, m: Mind, base: int, user: int) -> float:
    """From -1 up: how much more than usual the other players would like to play at a base."""
    most = 0.0
    for seat in members(every_seat(s) & ~(1 << user)):
        shift(m, base, seat, STRONG_PLAY - 1, 1, 0)
        most = max(most, abs(weigh(s, cx, m)))
    return min(most, MOST_GAIN) - 1.0


@kernel
def _banned_share(s: State, cx: Context, h: Frame, selector: Selector, seat: int) -> float:
    """How much of a seat's cards a ban covers, as a share of half of them."""
    share = 0.0
    names = distinct(s, seat, s.of_type[seat, selector.type])
    for index in members(narrow(s, cx, h, selector, seat, names)):
        share += 2.0 * s.n_copies[seat, index] / s.n_cards[seat]
    return share


@kernel
def _banned_stake(s: State, cx: Context, m: Mind, base: int, seat: int) -> float:
    """How much it matters that a seat cannot play at a base."""
    shift(m, base, seat, STRONG_PLAY, 1, 0)
    stake = 0.3 + 2.0 * min(abs(weigh(s, cx, m)), MOST_AT_STAKE)
    return stake if life_left(s, m, base) > 0 else 0.0


@kernel
def _add_modifier(s: State, cx: Context, m: Mind, h: Frame, row: int, life: float, worth: float) -> float:
    """`worth`, with that of one ongoing effect added. One that is not known has a guess of 0."""
    modifier, base = cx.modifiers[row], s.base_of[h.slot]
    selector, effect = cx.selectors[modifier.cards], modifier.effect
    if not knows_type(selector.type):
        return worth
    guess = m.w[W.ONGOING] * m.rivalry[h.user] * m.modifier_guesses[row] * life
    if effect == Effect.PROTECT:
        if life > 0:
            for slot in members(covered(s, cx, h, modifier) & s.minions):
                worth += m.w[W.PROTECT] * m.rivalry[s.controller[slot]] * s.power[slot]
    elif effect == Effect.BAN:
        for seat in members(seats_meant(s, h, modifier.who)):
            share = _banned_share(s, cx, h, selector, seat)
            for at in members(bases_meant(s, h, modifier.at)):
                worth -= m.w[W.BLOCK] * m.rivalry[seat] * share * _banned_stake(s, cx, m, at, seat)
    elif effect == Effect.EXTRA and h.user == m.me:
        cards = narrow(s, cx, h, selector, m.me, s.hand[m.me] & s.playable[m.me])
        worth += extra_worth(s, cx, m, selector.type, cards, 1, bases_meant(s, h, modifier.at))
        worth += guess
    elif effect == Effect.PLAY_FROM_DISCARD:
        buried = count(narrow(s, cx, h, selector, h.user, s.discards[h.user]))
        worth += guess * min(buried / 2.0, 1.5)
    elif effect == Effect.IGNORE_BASE and base != NO_BASE:
        ignoring = m.board.ignoring[base] | seats_meant(s, h, modifier.who)
        worth += ignoring_worth(s, cx, m, base, ignoring)
    elif effect != Effect.POWER or m.cards[h.printed].type == Type.MINION:
        worth += guess
    return worth


@kernel
def ongoing_worth(s: State, cx: Context, m: Mind, h: Frame) -> float:
    card, base = m.cards[h.printed], s.base_of[h.slot]
    life, side = life_left(s, m, base), m.rivalry[h.user]
    worth = m.w[W.ONGOING] * side * over_life(card, card.watching, life)
    if card.toll and life > 0:
        worth += m.w[W.TOLL] * side * card.toll * _demand(s, cx, m, base, h.user)
    if card.feeds:
        promise(m, base, h.user, 1)
        worth += weigh(s, cx, m)
    for row in range(card.first_modifier, card.last_modifier):
        worth = _add_modifier(s, cx, m, h, row, life, worth)
    if life > 0 and has(card.triggers, When.TURN_END):
        for row in range(card.first_ability, card.last_ability):
            ability = cx.abilities[row]
            if ability.when != When.TURN_END:
                continue
            for number in range(ability.first_step, ability.last_step):
                if cx.steps[number].do != Do.JUMP:
                    worth += m.w[W.DELAYED] * step_worth(s, cx, m, h, cx.steps[number])
    return worth
