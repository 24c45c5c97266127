"""The verbs that pick nothing."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import BASES, MAX_AMOUNT, MAX_EXTRA_TURNS, MAX_SCORE, NO_BASE, NO_SLOT, PLAY, Choice
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import text_of
from simcore.smash_up.kernels.rules.basics import base_name, every_seat, has, no_kernel
from simcore.smash_up.kernels.rules.events import EVERYBODY, UNCAUSED, announce
from simcore.smash_up.kernels.rules.lasting import add_lasting
from simcore.smash_up.kernels.rules.moving import draw
from simcore.smash_up.kernels.rules.options import ask
from simcore.smash_up.kernels.rules.piles import seat_of, show_hand, show_in_deck, show_top, shuffle_deck, top_up
from simcore.smash_up.kernels.rules.select import matching
from simcore.smash_up.kernels.rules.supply import draw_supply
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Until, Zone


@kernel
def gain_vp(s: State, cx: Context, seat: int, amount: int, source: int, place: int) -> None:
    amount = max(-s.score[seat], min(amount, MAX_SCORE - s.score[seat]))
    if amount:
        s.score[seat] += amount
        emit(s, cx, Log.GAIN_VP, seat, source, NOBODY, place, NOBODY, amount)
    if amount > 0:
        announce(s, cx, When.GAINED_VP, seat, PLAY, NO_SLOT, NO_BASE, UNCAUSED, EVERYBODY)


@rare
def _depth_of(s: State, cx: Context, f: Frame, step: Step, owner: int) -> int:
    """How far down a deck a step must show to find its cards. Only a deck that is empty at the start is remade."""
    top_up(s, cx, owner, 1)
    fitting = matching(s, cx, f, cx.selectors[step.cards], owner, s.in_deck[owner])
    depth, wanted = 0, f.terms[f.you].amount
    while wanted > 0 and depth < s.deck_size[owner]:
        depth += 1
        if has(fitting, s.deck[owner, s.deck_size[owner] - depth]):
            wanted -= 1
    return depth


@rare
def _show_bottom(s: State, cx: Context, owner: int, wanted: int, viewers: int) -> int:
    top_up(s, cx, owner, wanted)
    shown = 0
    for place in range(min(wanted, s.deck_size[owner])):
        shown |= 1 << s.deck[owner, place]
    show_in_deck(s, owner, shown, viewers)
    return shown


@kernel
def _show(s: State, cx: Context, f: Frame, step: Step, viewers: int) -> int:
    """Show hands, or the tops of decks, and return how many cards that was."""
    terms, shown = f.terms[f.you], 0
    owners = 1 << BASES if step.zone == Zone.BASE_DECK else terms.seats
    for owner in members(owners):
        if step.zone == Zone.HAND:
            f.revealed[owner] = s.hand[owner]
            for viewer in members(viewers):
                show_hand(s, viewer, owner)
        elif step.bottom:
            f.revealed[owner] = _show_bottom(s, cx, owner, terms.amount, viewers)
        else:
            wanted = _depth_of(s, cx, f, step, owner) if step.counting else max(terms.amount, 0)
            f.revealed[owner] = show_top(s, cx, owner, wanted, viewers)
        shown += count(f.revealed[owner])
        if s.logging:
            for index in members(f.revealed[owner]):
                emit(s, cx, step.logs, f.you, f.printed, s.printed[owner, index], NOBODY, seat_of(owner), 0)
    return shown


@kernel
def _last_on_seats(s: State, cx: Context, f: Frame, step: Step) -> None:
    for seat in members(f.terms[f.you].seats):
        ender = seat if step.until == Until.THEIR_NEXT_TURN else f.you
        add_lasting(s, cx, f, step, 0, f.terms[f.you].amount, ender, 1 << seat)
        emit(s, cx, step.logs, f.you, f.printed, NOBODY, NOBODY, seat, 0)


@kernel
def _last_on_bases(s: State, cx: Context, f: Frame, step: Step) -> None:
    amount = f.terms[f.you].amount
    for base in members(f.bases):
        add_lasting(s, cx, f, step, 1 << s.base_slot[base], amount, f.you, 0)
        emit(s, cx, step.logs, f.you, f.printed, NOBODY, base_name(s, base), NOBODY, amount)


@kernel
def _allow_ignoring(s: State, cx: Context, f: Frame, step: Step) -> None:
    """The player is asked about a base's ongoing effects at once, and about its other abilities as they happen."""
    base = s.base_of[f.slot]
    if base != NO_BASE:
        add_lasting(s, cx, f, step, 1 << f.slot, 0, f.you, 1 << f.you)
        if text_of(s, cx, s.base_slot[base]).effects:
            ask(s, f.you, Choice.FOLLOW, Choice.IGNORE)


@kernel
def _note(s: State, f: Frame, amount: int) -> None:
    if f.slot != NO_SLOT:
        s.noted[f.slot] = amount
        s.stale = True


@kernel
def act_plainly(s: State, cx: Context, f: Frame, step: Step) -> None:
    do, amount = step.do, f.terms[f.you].amount
    done = 1  # What the next step reads as `done`.
    if do == Do.DRAW:
        done = draw(s, cx, f.you, amount, f.printed)
    elif do == Do.DRAW_UP_TO:
        done = draw(s, cx, f.you, amount - count(s.hand[f.you]), f.printed)
    elif do == Do.GAIN_VP:
        gain_vp(s, cx, f.you, amount, f.printed, NOBODY)
    elif do == Do.REVEAL:
        done = _show(s, cx, f, step, every_seat(s))
    elif do == Do.LOOK:
        done = _show(s, cx, f, step, 1 << f.you)
    elif do == Do.BAN:
        _last_on_seats(s, cx, f, step)
    elif do == Do.BREAKPOINT or do == Do.SET_BREAKPOINT:
        _last_on_bases(s, cx, f, step)
    elif do == Do.DRAW_SUPPLY:
        done = draw_supply(s, cx, f.you, amount, f.printed)
    elif do == Do.SHUFFLE:
        shuffle_deck(s, f.you)
        emit(s, cx, step.logs, f.you, f.printed, NOBODY, NOBODY, NOBODY, 0)
    elif do == Do.NOTE:
        _note(s, f, amount)
        emit(s, cx, step.logs, f.you, f.printed, NOBODY, NOBODY, NOBODY, amount)
    elif do == Do.EXTRA_TURN:
        s.extra_turns[f.you] = min(s.extra_turns[f.you] + 1, MAX_EXTRA_TURNS)
        emit(s, cx, step.logs, f.you, f.printed, NOBODY, NOBODY, NOBODY, 0)
    elif do == Do.MAY_IGNORE_BASE:
        _allow_ignoring(s, cx, f, step)
        done = 0
    else:
        no_kernel(s)
    f.doing = min(f.doing + done, MAX_AMOUNT)
    if done:
        f.acted |= 1 << f.you
