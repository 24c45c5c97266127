"""Which cards are protected, and from what."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_SLOT
from simcore.smash_up.kernels.layout import Context, Frame, State, Walk
from simcore.smash_up.kernels.printed import Modifier, Step
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import has, no_kernel
from simcore.smash_up.kernels.rules.lasting import lasting_with
from simcore.smash_up.kernels.rules.modifiers import advance, begin_walk, cards_covered
from simcore.smash_up.kernels.rules.table import attachments
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.words import Source, Type


@kernel
def stops(s: State, modifier: Modifier, protector: int, source_type: int, source_seat: int) -> bool:
    """Whether a protection in the hands of `protector` works against a kind of card and its user."""
    rivals = source_type != Type.BASE and source_seat != protector
    if modifier.source == Source.ANYTHING:
        return True
    if modifier.source == Source.OTHERS_CARDS:
        return rivals
    if modifier.source == Source.OTHERS_ACTIONS:
        return rivals and source_type == Type.ACTION
    if modifier.source == Source.OTHERS_MINIONS:
        return rivals and source_type != Type.ACTION
    no_kernel(s)
    return False


@kernel
def _protector(walk: Walk, modifier: Modifier, controller: int) -> int:
    """The seat to which "other players" are others, for a protected card of some controller."""
    return walk.scope.holder if modifier.for_holder else controller


@kernel
def _protected(s: State, cx: Context, walk: Walk, harm: int, source_type: int, source_seat: int, spent: bool) -> int:
    safe = 0
    while advance(s, cx, walk):
        modifier = cx.modifiers[walk.row]
        if has(modifier.against, harm) and modifier.spent == spent:
            cards = cards_covered(s, cx, walk)
            for seat in range(s.players):
                if stops(s, modifier, _protector(walk, modifier, seat), source_type, source_seat):
                    safe |= cards & s.controlled[seat]
    return safe


@kernel
def walk_protections(s: State, cx: Context) -> Walk:
    return begin_walk(cx.protection_walk, Effect.PROTECT, sources(s, Effect.PROTECT), lasting_with(s, Effect.PROTECT))


@kernel
def immune(s: State, cx: Context, harm: int, source_type: int, source_seat: int) -> int:
    """The cards that are protected from a harm, at no price."""
    return _protected(s, cx, walk_protections(s, cx), harm, source_type, source_seat, False)


@kernel
def shields(s: State, cx: Context, f: Frame, step: Step, slot: int) -> int:
    """The cards that one card would save from a step, at the price of itself. It ignores what they already carry."""
    walk = begin_walk(cx.protection_walk, Effect.PROTECT, 1 << slot, 0)
    saved = _protected(s, cx, walk, step.harm, cx.cards[f.printed].type, f.holder, True)
    return saved & ~(1 << s.host[f.slot])


@kernel
def shield_of(s: State, cx: Context, slot: int, harm: int, source_type: int, source_seat: int) -> int:
    """The first card that would save another from a harm at the price of itself, or NO_SLOT."""
    for shield in members(sources(s, Effect.PROTECT)):
        walk = begin_walk(cx.protection_walk, Effect.PROTECT, 1 << shield, 0)
        if has(_protected(s, cx, walk, harm, source_type, source_seat, True), slot):
            return shield
    return NO_SLOT


@kernel
def shed(s: State, cx: Context, slot: int) -> int:
    """The attached actions that one card's protection destroys."""
    doomed = 0
    walk = begin_walk(cx.protection_walk, Effect.PROTECT, 1 << slot, 0)
    while advance(s, cx, walk):
        modifier = cx.modifiers[walk.row]
        if modifier.sheds:
            for action in members(attachments(s, cards_covered(s, cx, walk)) & ~(1 << slot)):
                protector = _protector(walk, modifier, s.controller[s.host[action]])
                if stops(s, modifier, protector, Type.ACTION, s.controller[action]):
                    doomed |= 1 << action
    return doomed


@kernel
def may_protect(s: State) -> bool:
    """Whether there is any protection, even on a card whose abilities may be cancelled."""
    return s.having[Effect.PROTECT] & s.live != 0 or has(s.lasting_effects, Effect.PROTECT)
