"""Running an ability's steps. Each function does a little and returns, so a game can rest at any decision."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.kernels.rng import below
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_SLOT, PLAY, SPACES, Choice, Stage
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.acting import act_on_picked, count_picked, forget_chosen
from simcore.smash_up.kernels.rules.basics import base_name, every_seat, first_in_turn, has, needs, no_kernel
from simcore.smash_up.kernels.rules.bundles import hide_order
from simcore.smash_up.kernels.rules.flow import end_loop, go_to, leave_unpaid, next_round, offer_branches
from simcore.smash_up.kernels.rules.grants import bank_extra
from simcore.smash_up.kernels.rules.guard import await_rescues, declinable, guard, spend_shield
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.options import ask, offer_plain
from simcore.smash_up.kernels.rules.picking import (
    can_bank,
    candidates,
    count_candidates,
    destinations,
    offer_cards,
    offer_choices,
    open_piles,
    possible,
    start_go,
    step_spaces,
)
from simcore.smash_up.kernels.rules.piles import random_member, shuffle_deck
from simcore.smash_up.kernels.rules.plain import act_plainly
from simcore.smash_up.kernels.rules.settling import settle
from simcore.smash_up.kernels.rules.table import attach
from simcore.smash_up.kernels.rules.terms import fix_terms
from simcore.smash_up.kernels.rules.values import all_hold, holds
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do, Picks
from simcore.smash_up.mechanics.words import Until, Who


@kernel
def _applies(s: State, cx: Context, f: Frame, step: Step) -> bool:
    """What would last while its card is in play does not begin once that has left."""
    lapsed = step.until == Until.THIS_LEAVES_PLAY and not has(s.live, f.slot)
    return not lapsed and holds(s, cx, f, step)


@kernel
def _call_actors(s: State, cx: Context, f: Frame, step: Step) -> None:
    f.stage = Stage.ACTOR
    f.actors = seats_meant(s, f, step.who)
    f.doing = f.acted = 0
    for seat in members(f.actors):
        f.you = seat
        if all_hold(s, cx, f, step.first_who_if, step.last_who_if):
            fix_terms(s, cx, f, step)
        else:
            f.actors ^= 1 << seat
    f.you, f.called = f.user, f.actors


@kernel
def begin_step(s: State, cx: Context, f: Frame, step: Step) -> None:
    f.you = f.user
    if step.do == Do.JUMP:
        f.step = step.target
    elif f.loop and f.loop == step.row:
        next_round(s, cx, f, step)
    elif not _applies(s, cx, f, step):
        f.doing = f.called = f.acted = 0
        end_step(f, step)
    elif step.picks == Picks.ROUND:
        next_round(s, cx, f, step)
    else:
        _call_actors(s, cx, f, step)


@kernel
def end_step(f: Frame, step: Step) -> None:
    f.done = f.doing
    if step.who != Who.YOU:
        f.doers, f.abstainers = f.acted, f.called & ~f.acted
    go_to(f, step.target)


@kernel
def next_actor(s: State, cx: Context, f: Frame, step: Step) -> None:
    if not f.actors:
        end_step(f, step)
        return
    you = first_in_turn(s, f.actors)
    # A base's ability that names no player is the base's own doing. It spares only the cards of those who ignore it.
    personal = step.who != Who.YOU or cx.abilities[f.ability].who != Who.YOU
    if personal and has(f.may_ignore, you) and not declinable(step):
        ask(s, you, Choice.FOLLOW, Choice.IGNORE)
        return
    f.you = you
    f.actors ^= 1 << you
    if personal and has(f.ignoring, you):
        return
    start_go(f)
    f.owed = f.doing + (1 if step.every else f.most)
    if step.do == Do.EXTRA:
        emit(s, cx, Log.EXTRA, you, f.printed, NOBODY, NOBODY, NOBODY, f.most)
        if can_bank(s, f, step):
            bank_extra(s, cx, f, step)
            return
    if (step.cost or step.confirm) and not possible(s, cx, f, step):
        if step.cost:
            leave_unpaid(cx, f)
    elif step.confirm:
        f.stage = Stage.CONFIRM
        ask(s, you, Choice.STOP, Choice.YES)
    else:
        _start_picking(s, cx, f, step)


@kernel
def _start_picking(s: State, cx: Context, f: Frame, step: Step) -> None:
    f.stage = Stage.PICK
    if step.picks == Picks.CARDS:
        open_piles(s, cx, f, step)


@kernel
def _stop_picking(s: State, cx: Context, f: Frame, step: Step) -> None:
    if not step.singly:
        f.stage = Stage.GUARD
        return
    if step.chooses and not f.picks:
        forget_chosen(f)
    for owner in members(f.searched):
        shuffle_deck(s, owner)
    _finish(cx, f, step)


@kernel
def _finish(cx: Context, f: Frame, step: Step) -> None:
    f.stage = Stage.ACTOR
    if step.cost and f.doing < f.owed:
        leave_unpaid(cx, f)


@kernel
def _pick(s: State, f: Frame, step: Step, space: int, index: int, base: int) -> None:
    f.picked[space] |= 1 << index
    f.picks += 1
    f.destination = base
    if step.do == Do.ARRANGE:
        _raise_in_deck(s, f, space, index)
    elif step.singly:
        if space == PLAY:
            f.excluded |= 1 << index
        else:
            f.lifted[space] |= 1 << index
        if step.one_per_base and base != NO_BASE:
            f.bases &= ~(1 << base)
        f.stage = Stage.GUARD


@kernel
def _raise_in_deck(s: State, f: Frame, owner: int, index: int) -> None:
    """Put a card just under those that have been arranged so far. Nobody else sees the order."""
    if s.bundled[owner] & f.revealed[owner]:  # Or a bundle's places would give the order away.
        hide_order(s, owner, f.revealed[owner] & s.in_deck[owner], every_seat(s) & ~(1 << f.you))
    wanted = s.deck_size[owner] - count(f.picked[owner])
    for place in range(wanted):
        if s.deck[owner, place] == index:
            s.deck[owner, place], s.deck[owner, place + 1] = s.deck[owner, place + 1], index
    for viewer in range(s.players):
        if viewer != f.you and count(f.revealed[owner] & s.in_deck[owner]) > 1:
            s.seen[viewer, owner] &= ~f.revealed[owner]


@kernel
def _pick_at_random(s: State, cx: Context, f: Frame, step: Step, total: int) -> None:
    spaces = step_spaces(f)
    place = below(s.streams, PLAY + BASES, total) if count(spaces) > 1 else 0
    for space in members(spaces):
        cards = candidates(s, cx, f, step, space)
        place -= count(cards)
        if place < 0:
            stream = PLAY + min(space, BASES)
            index = random_member(s, stream, cards)
            base = random_member(s, stream, destinations(s, cx, f, step, space, index))
            _pick(s, f, step, space, index, base)
            return


@kernel
def _pick_every(s: State, cx: Context, f: Frame, step: Step) -> None:
    f.stage = Stage.GUARD
    for space in members(step_spaces(f)):
        f.picked[space] |= candidates(s, cx, f, step, space)
    if step.every and not step.moves:
        f.owed = f.doing + max(count_picked(f), 1)
    if step.moves:
        for base in members(f.bases):
            if f.picked[PLAY] & ~s.at[base]:
                offer_plain(s, Choice.BASE, base, 0)


@kernel
def _pick_cards(s: State, cx: Context, f: Frame, step: Step) -> None:
    if step.every:
        _pick_every(s, cx, f, step)
    elif f.picks >= f.most:
        _stop_picking(s, cx, f, step)
    elif step.random:
        total = count_candidates(s, cx, f, step)
        if total:
            _pick_at_random(s, cx, f, step, total)
        else:
            _stop_picking(s, cx, f, step)
    else:
        plain = not step.singly and not step.narrows and not step.ordered
        owed = min(step.least, f.most) - f.picks
        if plain and owed > 1 and count_candidates(s, cx, f, step) <= owed:
            _pick_every(s, cx, f, step)
            return
        offer_cards(s, cx, f, step)
        if not s.n_options and owed > 0 and step.plays and not step.cost:
            f.stranded = True
            offer_cards(s, cx, f, step)
        if not s.n_options:
            _stop_picking(s, cx, f, step)
        elif owed <= 0:
            offer_plain(s, Choice.STOP, NO_BASE, 0)


@kernel
def pick(s: State, cx: Context, f: Frame, step: Step) -> None:
    s.seat = f.you
    if step.picks == Picks.CARDS:
        _pick_cards(s, cx, f, step)
        return
    f.stage = Stage.ACTOR
    if step.picks == Picks.NOTHING:
        act_plainly(s, cx, f, step)
    elif step.picks == Picks.BRANCH:
        offer_branches(s, cx, f, step)
    else:
        offer_choices(s, cx, f, step)
        if not s.n_options and step.cost:
            leave_unpaid(cx, f)


@kernel
def guard_and_act(s: State, cx: Context, f: Frame, step: Step) -> None:
    if f.picked[PLAY] and step.affects and not guard(s, cx, f, step):
        return
    if needs(s, Need.RESCUES) and step.instead != When.NEVER and await_rescues(s, cx, f, step):
        return
    act_on_picked(s, cx, f, step)
    if step.singly:
        f.stage = Stage.PICK
        for space in range(SPACES):
            f.picked[space] = 0
    else:
        _finish(cx, f, step)


@kernel
def _take_base(s: State, cx: Context, f: Frame, step: Step, base: int) -> None:
    if step.moves:
        f.destination = base
        f.picked[PLAY] &= ~s.at[base]
        f.owed = f.doing + count_picked(f)
        return
    f.chosen_base, f.doing = base, 1
    f.acted |= 1 << f.you
    if step.do == Do.ATTACH_TO_BASE:
        attach(s, f.slot, base, NO_SLOT)
        emit(s, cx, step.logs, f.you, f.printed, NOBODY, base_name(s, base), NOBODY, 0)
        settle(s, cx)


@kernel
def _take_ignoring(s: State, cx: Context, f: Frame, step: Step, ignores: bool) -> None:
    if step.do == Do.MAY_IGNORE_BASE and f.owner != BASES:
        s.lasting[s.n_lasting - 1].amount = ignores
        s.stale = True
    else:
        f.may_ignore &= ~(1 << s.seat)
        if ignores:
            f.ignoring |= 1 << s.seat
    if ignores:
        emit(s, cx, Log.IGNORE, s.seat, NOBODY, NOBODY, base_name(s, s.base_of[f.slot]), NOBODY, 0)


@kernel
def _take_faction(s: State, cx: Context, f: Frame, step: Step, faction: int) -> None:
    f.chosen_faction, f.doing = faction, 1
    f.acted |= 1 << f.you
    if f.slot != NO_SLOT:
        s.named[f.slot] = faction
        s.stale = True
    emit(s, cx, step.logs, f.you, f.printed, cx.n_printed + faction, NOBODY, NOBODY, 0)


@kernel
def take_step_option(s: State, cx: Context, f: Frame, kind: int, space: int, index: int, base: int, extra: int) -> None:
    step = cx.steps[f.step]
    if kind == Choice.CARD:
        _pick(s, f, step, space, index, base)
    elif kind == Choice.BASE:
        _take_base(s, cx, f, step, base)
    elif step.picks == Picks.ROUND and kind == Choice.YES:
        go_to(f, step.row + 1)
    elif step.picks == Picks.ROUND:
        end_loop(cx, f)
    elif kind == Choice.YES:
        _start_picking(s, cx, f, step)
    elif kind == Choice.PLAYER:
        f.chosen_seat, f.doing = extra, 1
        f.acted |= 1 << f.you
    elif kind == Choice.FACTION:
        _take_faction(s, cx, f, step, extra)
    elif kind == Choice.BRANCH:
        go_to(f, cx.steps[step.first_jump + extra].target)
    elif kind == Choice.SPEND:
        refresh(s, cx)
        spend_shield(s, cx, f, step, index)
    elif kind == Choice.FOLLOW or kind == Choice.IGNORE:
        _take_ignoring(s, cx, f, step, kind == Choice.IGNORE)
    elif kind == Choice.STOP and f.stage == Stage.PICK:
        _stop_picking(s, cx, f, step)
    elif kind == Choice.STOP:
        _finish(cx, f, step)
    else:
        no_kernel(s)
