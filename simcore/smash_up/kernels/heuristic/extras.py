"""Rough worths of the plays that a step gives. The card's own abilities are not followed through."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.heuristic.changes import shift, side_of, weigh
from simcore.smash_up.kernels.heuristic.codes import MOST_GAIN, NOTHING
from simcore.smash_up.kernels.heuristic.holdings import price
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.outlook import life_left
from simcore.smash_up.kernels.heuristic.reach import is_playing
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.basics import every_base, has
from simcore.smash_up.kernels.rules.grants import open_grants
from simcore.smash_up.kernels.rules.picking import destinations
from simcore.smash_up.mechanics.words import Type

USUAL_GAIN = 0.3  # In VP, of each power at its best base.
FURTHER_EXTRA = 0.7  # What each extra after the first is worth, as a share of it.


@kernel
def rough_play(s: State, cx: Context, m: Mind, h: Frame, step: Step, owner: int, index: int) -> float:
    """What it is worth to its player to play a card at once."""
    card = m.cards[s.printed[owner, index]]
    worth = m.w[W.NESTED] * m.abilities[card.on_play].worth
    if has(s.hand[owner], index):
        worth -= price(s, cx, m, owner, index) + m.w[W.HOLD_SPECIAL] * card.ambush
    presence = m.w[W.NESTED] * card.presence
    if card.type != Type.MINION:
        return worth + presence
    best = NOTHING
    for base in members(destinations(s, cx, h, step, owner, index)):
        shift(m, base, h.you, card.power, 1, 0)
        gain = weigh(s, cx, m) * side_of(m, h.you)
        best = max(best, presence * life_left(s, m, base) + gain)
    return worth + best


@kernel
def _opening_worth(s: State, cx: Context, m: Mind, power: int, bases: int) -> float:
    """How much more than usual an extra minion would do at the best of some bases."""
    best = NOTHING
    for base in members(bases):
        shift(m, base, m.me, power, 1, 0)
        best = max(best, weigh(s, cx, m))
    weight = W.EXTRA_HERE if count(bases) == 1 else W.EXTRA_ANYWHERE
    return m.w[weight] * (min(best, MOST_GAIN) - USUAL_GAIN * power)


@kernel
def extra_worth(s: State, cx: Context, m: Mind, kind: int, cards: int, times: int, bases: int) -> float:
    """What extra plays of some cards in `me`'s hand are worth, given the plays that it has already."""
    me = m.me
    spare = count(s.hand[me] & s.of_type[me, kind] & s.playable[me])  # The cards that it has no play for.
    if is_playing(s, m):
        for number in members(open_grants(s, kind)):
            spare -= s.grants[number].left
    best, power = 0.0, 0
    for index in members(cards):
        card = m.cards[s.printed[me, index]]
        abilities = card.worth + card.presence
        if kind == Type.MINION:
            best = max(best, m.w[W.EXTRA_POWER] * card.power + m.w[W.EXTRA_ABILITY] * abilities)
            power = max(power, card.power)
        else:
            best = max(best, m.w[W.EXTRA_ACTION] * abilities)
    usable = min(times, count(cards), spare)
    if usable <= 0:
        return 0.0
    open_bases = bases & every_base(s)
    if kind == Type.MINION and open_bases:
        best += _opening_worth(s, cx, m, power, open_bases)
    best *= 1.0 + m.w[W.EXTRA_SPARE] * min(spare - 2, 2)
    return best * (1.0 + FURTHER_EXTRA * (usable - 1))
