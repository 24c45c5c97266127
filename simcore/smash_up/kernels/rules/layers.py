"""Working the table out: whose abilities work, tags, powers and breakpoints. The effects' rows give the order."""

import numpy as np

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.jit.records import Ints
from simcore.smash_up.kernels.codes import BASES, MAX_AMOUNT, MAX_PLAYERS, Mark
from simcore.smash_up.kernels.layout import Context, Frame, State, Walk
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import base_name, bounded, has, needs, no_kernel
from simcore.smash_up.kernels.rules.lasting import is_modified, lasting_with
from simcore.smash_up.kernels.rules.modifiers import (
    ONGOING,
    advance,
    amount_given,
    amount_on,
    bases_covered,
    begin_walk,
    cards_covered,
    seats_covered,
)
from simcore.smash_up.kernels.rules.protection import immune
from simcore.smash_up.mechanics.effects import BASE_LAYERS, CARD_LAYERS, Effect
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.words import Harm

OWN_SIDE, BONUSES, PENALTIES = range(3)
NUMERIC = 1 << Effect.POWER | 1 << Effect.BREAKPOINT | 1 << Effect.SET_BREAKPOINT  # They change no rule.
# As arrays, since a loop over a tuple jumps through a table at every turn.
CARD_ORDER, BASE_ORDER = np.array(CARD_LAYERS), np.array(BASE_LAYERS)


@inlined
def _cards_affected(s: State, cx: Context, walk: Walk) -> int:
    """Those covered, less those that are protected. A lasting modifier met protection when its step picked them."""
    cards, modifier, f = cards_covered(s, cx, walk), cx.modifiers[walk.row], walk.scope
    warded = s.marked[Mark.WARDS] & s.active != 0 or has(s.lasting_effects, Effect.PROTECT)
    if warded and walk.number == ONGOING and modifier.affects:
        cards &= ~immune(s, cx, modifier.harm, cx.cards[f.printed].type, f.you)
    return cards


@kernel
def _add_power(s: State, cx: Context, walk: Walk) -> None:
    cards = _cards_affected(s, cx, walk)
    if cx.modifiers[walk.row].per_card:
        for slot in members(cards):
            cx.bonus[slot] += amount_on(s, cx, walk, slot)
        return
    amount = amount_given(s, cx, walk)
    for slot in members(cards):
        cx.bonus[slot] += amount


@rare
def _set_power(s: State, cx: Context, walk: Walk) -> None:
    for slot in members(_cards_affected(s, cx, walk) & s.minions):
        starting = amount_on(s, cx, walk, slot)
        s.power[slot] += starting - cx.starting[slot]
        cx.starting[slot] = starting


@kernel
def _is_warded(s: State, cx: Context, f: Frame, slot: int) -> bool:
    """Whether a minion is protected from a card's change to its power, given the changes that have been added up."""
    unchanged = s.power[slot]
    s.power[slot] = bounded(unchanged + cx.bonus[slot])
    safe = immune(s, cx, Harm.POWER, cx.cards[f.printed].type, f.you)
    s.power[slot] = unchanged
    return has(safe, slot)


@rare
def _add_weighed_power(s: State, cx: Context) -> None:
    """Where a protection depends on power: the changes by a minion's side, then rivals' bonuses, then penalties."""
    for part in (OWN_SIDE, BONUSES, PENALTIES):
        walk = begin_walk(cx.walk, Effect.POWER, sources(s, Effect.POWER), 0)
        while advance(s, cx, walk):
            f = walk.scope
            for slot in members(cards_covered(s, cx, walk) & s.minions):
                amount = amount_on(s, cx, walk, slot)
                from_rival = f.owner != BASES and s.controller[slot] != f.holder
                own_part = (BONUSES if amount > 0 else PENALTIES) if from_rival else OWN_SIDE
                if own_part == part and not _is_warded(s, cx, f, slot):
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
    elif effect == Effect.SET_POWER:
        _set_power(s, cx, walk)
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
    elif effect == Effect.NO_SCORING:
        s.frozen |= bases_covered(s, cx, walk)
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
    s.frozen = 0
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
    if is_modified(s, Effect.SET_POWER):
        for slot in members(s.minions):
            cx.starting[slot] = cx.cards[s.slot_printed[slot]].power


@kernel
def _exert_lasting_on_cards(s: State, cx: Context) -> None:
    """What steps have done to cards comes first, so that ongoing effects see it."""
    for effect in CARD_ORDER:
        if has(s.lasting_effects, effect):
            _exert_all(s, cx, effect, 0, lasting_with(s, effect))
    for slot in members(s.minions):
        s.power[slot] += cx.bonus[slot]
        cx.bonus[slot] = 0


@inlined
def _layers_in_force(s: State, order: Ints, lasting_effects: int) -> int:
    """The places in an order of the effects that are on the table or among some others. It has no branch to miss."""
    layers = 0
    for layer in range(len(order)):
        in_force = (sources(s, order[layer]) != 0) | has(lasting_effects, order[layer])
        layers |= in_force << layer
    return layers


@kernel
def _recompute(s: State, cx: Context) -> None:
    """Ongoing effects on cards all see power as it is before any of them, so they cannot feed each other."""
    s.stale = False
    _start_as_printed(s, cx)
    if s.n_lasting:
        _exert_lasting_on_cards(s, cx)
    for layer in members(_layers_in_force(s, CARD_ORDER, 0)):
        effect = CARD_ORDER[layer]
        if effect == Effect.POWER and s.marked[Mark.WEIGHS] & s.active:
            _add_weighed_power(s, cx)
        else:
            _exert_all(s, cx, effect, sources(s, effect), 0)
    for slot in members(s.minions):
        s.power[slot] = max(0, min(s.power[slot] + cx.bonus[slot], MAX_AMOUNT))
        s.totals[s.base_of[slot], s.controller[slot]] += s.power[slot]
    for layer in members(_layers_in_force(s, BASE_ORDER, s.lasting_effects)):
        effect = BASE_ORDER[layer]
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
    cancelled = s.active != s.live  # What cancelled them may have ended.
    has_rules = s.lasting_effects & ~NUMERIC or s.marked[Mark.HAS_RULES] & s.live
    if cancelled or has_rules or needs(s, Need.FRESH_TABLE):
        refresh(s, cx)
