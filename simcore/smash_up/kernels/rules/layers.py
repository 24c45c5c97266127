"""Working the table out: whose abilities work, tags, powers and breakpoints. The effects' rows give the order."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import MAX_AMOUNT, MAX_PLAYERS, Mark
from simcore.smash_up.kernels.layout import Context, State, Walk
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import base_name, bounded, has, no_kernel
from simcore.smash_up.kernels.rules.lasting import is_modified, lasting_with
from simcore.smash_up.kernels.rules.modifiers import (
    ONGOING,
    advance,
    amount_given,
    bases_covered,
    begin_walk,
    cards_covered,
    seats_covered,
)
from simcore.smash_up.kernels.rules.protection import immune
from simcore.smash_up.mechanics.effects import BASE_LAYERS, CARD_LAYERS, Effect


@kernel
def _cards_affected(s: State, cx: Context, walk: Walk) -> int:
    """Those covered, less those that are protected. A lasting modifier met protection when its step picked them."""
    cards, modifier, f = cards_covered(s, cx, walk), cx.modifiers[walk.row], walk.scope
    if walk.number == ONGOING and modifier.affects and s.marked[Mark.WARDS] & s.active:
        cards &= ~immune(s, cx, modifier.harm, cx.cards[f.printed].type, f.you)
    return cards


@kernel
def _add_power(s: State, cx: Context, walk: Walk) -> None:
    cards, amount = _cards_affected(s, cx, walk), amount_given(s, cx, walk)
    for slot in members(cards):
        cx.bonus[slot] += amount


@kernel
def _add_player_power(s: State, cx: Context, walk: Walk) -> None:
    seats = seats_covered(s, cx, walk)
    for base in members(bases_covered(s, cx, walk)):
        for seat in members(seats):
            walk.scope.you = seat
            s.totals[base, seat] += amount_given(s, cx, walk)


@kernel
def _change_breakpoints(s: State, cx: Context, walk: Walk) -> None:
    for base in members(bases_covered(s, cx, walk)):
        changed = amount_given(s, cx, walk)
        if walk.effect == Effect.BREAKPOINT:
            changed += s.breakpoints[base]
        # There are too few lasting modifiers for their sum to overflow.
        s.breakpoints[base] = bounded(changed) if walk.number == ONGOING else changed


@kernel
def _exert(s: State, cx: Context, walk: Walk) -> None:
    """Apply the modifier at which a walk stands."""
    effect = walk.effect
    if effect == Effect.POWER:
        _add_power(s, cx, walk)
    elif effect == Effect.TAG:
        for slot in members(_cards_affected(s, cx, walk)):
            s.gained_tags[slot] |= 1 << cx.modifiers[walk.row].tag
    elif effect == Effect.CANCEL:
        others = _cards_affected(s, cx, walk) & ~(1 << walk.scope.slot)
        s.active &= ~others
    elif effect == Effect.IGNORE_BASE:
        seats = seats_covered(s, cx, walk)
        for base in members(bases_covered(s, cx, walk)):
            s.ignoring[base] |= seats
    elif effect == Effect.MAY_IGNORE_BASE:
        if amount_given(s, cx, walk):
            for base in members(bases_covered(s, cx, walk)):
                s.opted_out[base] |= seats_covered(s, cx, walk)
    elif effect == Effect.PLAYER_POWER:
        _add_player_power(s, cx, walk)
    elif effect == Effect.BREAKPOINT or effect == Effect.SET_BREAKPOINT:
        _change_breakpoints(s, cx, walk)
    else:
        no_kernel(s)


@kernel
def _exert_all(s: State, cx: Context, effect: int, slots: int, lasting: int) -> None:
    walk = begin_walk(cx.walk, effect, slots, lasting)
    while advance(s, cx, walk):
        _exert(s, cx, walk)


@kernel
def _start_as_printed(s: State, cx: Context) -> None:
    s.active = s.live
    for base in range(s.n_bases):
        s.ignoring[base] = s.opted_out[base] = 0
        s.breakpoints[base] = cx.cards[base_name(s, base)].breakpoint
        for seat in range(MAX_PLAYERS):
            s.totals[base, seat] = 0
    for slot in members(s.minions):
        s.power[slot] = cx.cards[s.slot_printed[slot]].power + s.counters[slot]
        cx.bonus[slot] = 0
    if s.having[Effect.TAG] or has(s.lasting_effects, Effect.TAG):
        for slot in members(s.live):
            s.gained_tags[slot] = 0


@kernel
def _exert_lasting_on_cards(s: State, cx: Context) -> None:
    """What steps have done to cards comes first, so that ongoing effects see it."""
    for effect in CARD_LAYERS:
        if has(s.lasting_effects, effect):
            _exert_all(s, cx, effect, 0, lasting_with(s, effect))
    for slot in members(s.minions):
        s.power[slot] += cx.bonus[slot]
        cx.bonus[slot] = 0


@kernel
def _recompute(s: State, cx: Context) -> None:
    """Ongoing effects on cards all see power as it is before any of them, so they cannot feed each other."""
    s.stale = False
    _start_as_printed(s, cx)
    if s.n_lasting:
        _exert_lasting_on_cards(s, cx)
    for effect in CARD_LAYERS:
        if sources(s, effect):
            _exert_all(s, cx, effect, sources(s, effect), 0)
    for slot in members(s.minions):
        s.power[slot] = max(0, min(s.power[slot] + cx.bonus[slot], MAX_AMOUNT))
        s.totals[s.base_of[slot], s.controller[slot]] += s.power[slot]
    for effect in BASE_LAYERS:
        if not is_modified(s, effect):
            continue
        slots, lasting = sources(s, effect), lasting_with(s, effect)
        if effect == Effect.SET_BREAKPOINT:  # A step's setting overrides an ongoing one.
            _exert_all(s, cx, effect, slots, 0)
            slots = 0
        _exert_all(s, cx, effect, slots, lasting)


@inlined
def refresh(s: State, cx: Context) -> None:
    """Bring power, totals and breakpoints up to date."""
    if s.stale or s.marked[Mark.VOLATILE] & s.live:
        _recompute(s, cx)


@inlined
def refresh_rules(s: State, cx: Context) -> None:
    """The same, but only if it might change what can be played or picked."""
    if s.n_lasting or s.marked[Mark.HAS_RULES] & s.live:
        refresh(s, cx)
