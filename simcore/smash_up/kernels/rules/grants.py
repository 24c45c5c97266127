"""The regular plays and general extras that the current player has left."""

from simcore.jit.bits import clear_record, copy_record
from simcore.jit.compiler import inlined, kernel, rare
from simcore.smash_up.kernels.codes import MAX_AMOUNT, MAX_GRANTS, NO_NAME, NO_SLOT, NO_TAG, PLAY
from simcore.smash_up.kernels.layout import Context, Frame, Grant, State
from simcore.smash_up.kernels.printed import Selector, Step, Where
from simcore.smash_up.kernels.rules.basics import cap, every_base, has
from simcore.smash_up.kernels.rules.filters import name_meant
from simcore.smash_up.kernels.rules.meanings import places_meant, referred
from simcore.smash_up.kernels.rules.modifiers import advance, amount_given, begin_walk, seats_covered
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.words import Holding, Name, Ref, Same


@kernel
def _alike(a: Grant, b: Grant) -> bool:
    same_cards = a.type == b.type and a.max_power == b.max_power and a.tag == b.tag
    same_bases = a.bases == b.bases and a.holding == b.holding
    return same_cards and same_bases and a.slot == b.slot and not a.particular and not b.particular


@kernel
def _add_grant(s: State, new: Grant) -> None:
    if new.left <= 0:
        return
    free = s.n_grants
    for number in range(s.n_grants):
        grant = s.grants[number]
        if grant.left == 0:
            free = min(free, number)
        elif _alike(grant, new):
            grant.left = min(grant.left + new.left, MAX_AMOUNT)
            return
    if free == MAX_GRANTS:
        cap(s)
        return
    s.n_grants = max(s.n_grants, free + 1)
    copy_record(s.grants[free], new)


@inlined
def _describe(s: State, grant: Grant, kind: int, times: int) -> Grant:
    """Make a grant for any card of a type."""
    clear_record(grant)
    grant.type, grant.left = kind, times
    grant.max_power, grant.tag = MAX_AMOUNT, NO_TAG
    grant.bases, grant.slot = every_base(s), NO_SLOT
    return grant


@kernel
def grant_regular(s: State, kind: int, times: int) -> None:
    """Before any other of the turn."""
    if times:
        _describe(s, s.grants[s.n_grants], kind, times).regular = times
        s.n_grants += 1


@kernel
def _extra(s: State, cx: Context, f: Frame, cards: Selector, where: Where, times: int) -> Grant:
    grant = _describe(s, cx.grant, cards.type, times)
    grant.max_power = amount_of(s, cx, f, cards.max_value) if cards.max_value else min(cards.max_power, MAX_AMOUNT)
    grant.tag = cards.tag
    grant.bases, grant.holding = places_meant(s, f, where.place), where.holding
    return grant


@kernel
def bank_extra(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Keep a step's extras for later in the Play phase."""
    cards = cx.selectors[step.cards]
    grant = _extra(s, cx, f, cards, step.to, f.most)
    grant.cards, grant.here = step.banked, s.base_of[f.slot] if step.banked else 0
    grant.naming = step.same == Same.NAME
    if cards.name != Name.ANY and cards.name != Name.DIFFERENT:
        grant.name = name_meant(s, cx, f, cards)
        if grant.name == NO_NAME:
            return
    if step.onto != Ref.NONE:
        grant.hosts = referred(s, f, step.onto, PLAY, False) & s.minions
        if not grant.hosts:
            return
    grant.particular = grant.hosts != 0 or grant.name != NO_NAME or grant.cards != 0 or grant.naming != 0
    _add_grant(s, grant)


@kernel
def grant_ongoing(s: State, cx: Context, slots: int) -> None:
    walk = begin_walk(cx.walk, Effect.EXTRA, slots, 0)
    walk.actor = s.current
    while advance(s, cx, walk):
        if has(seats_covered(s, cx, walk), s.current):
            modifier, times = cx.modifiers[walk.row], amount_given(s, cx, walk)
            grant = _extra(s, cx, walk.scope, cx.selectors[modifier.cards], modifier.at, times)
            grant.slot = walk.slot
            _add_grant(s, grant)
            s.granted |= 1 << walk.slot


@rare
def _as_particular(a: Grant, b: Grant) -> bool:
    """Whether `a` asks all that is particular to `b`. One that has yet to be named is worth keeping for any name."""
    if a.naming or b.naming:
        return a.naming == b.naming and a.left == b.left and a.cards == b.cards and a.here == b.here
    return (
        (b.name == NO_NAME or a.name == b.name)
        and (b.hosts == 0 or a.hosts == b.hosts)
        and (b.cards == 0 or (a.cards == b.cards and a.here == b.here))
    )


@kernel
def narrower(a: Grant, b: Grant) -> bool:
    """Whether every play that `a` allows, now or later, `b` allows too."""
    return (
        a.max_power <= b.max_power
        and (b.tag == NO_TAG or a.tag == b.tag)
        and a.bases & ~b.bases == 0
        and (b.holding == Holding.ANYTHING or a.holding == b.holding)
        and (b.slot == NO_SLOT or a.slot == b.slot)
        and (not (a.particular or b.particular) or _as_particular(a, b))
    )


@kernel
def open_grants(s: State, kind: int) -> int:
    """The grants for one type of card that can still be used."""
    found = 0
    for number in range(s.n_grants):
        grant = s.grants[number]
        is_open = (grant.left != 0) & (grant.type == kind) & has(s.active | 1 << NO_SLOT, grant.slot)
        found |= is_open << number
    return found
