"""What each verb does, once its cards are picked and protection has had its say."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import (
    BASES,
    MAX_AMOUNT,
    MAX_SCORE,
    NO_BASE,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    SPACES,
    Do,
    Effect,
    Log,
    Until,
    When,
    Zone,
)
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.events import EVERYBODY, UNCAUSED, announce, announce_cards, answer, causes_of
from simcore.smash_up.kernels.rules.piles import add_to_hand, draw, lift, put_in_deck, show_hand, show_top, shuffle_deck
from simcore.smash_up.kernels.rules.plays import play_card
from simcore.smash_up.kernels.rules.standing import refresh, shed
from simcore.smash_up.kernels.rules.table import (
    add_lasting,
    attach,
    base_name,
    every_seat,
    lay_base,
    leave,
    relocate,
    set_controller,
)


@kernel
def log_cards(s: State, cx: Context, verb: int, actor: int, source: int, slots: int, amount: int) -> None:
    if s.logging:
        for slot in members(slots):
            place = base_name(s, s.base_of[slot])
            emit(s, cx, verb, actor, source, s.slot_printed[slot], place, s.controller[slot], amount)


@kernel
def destroy(s: State, cx: Context, slots: int, actor: int, source: int, causes: int, settled: int) -> int:
    """Destroy a group together, and return those that went. The `settled` cards have no way out."""
    first, spared = s.n_triggers, 0
    if s.having[When.WOULD_BE_DESTROYED] & s.live:
        for slot in members(slots & ~settled):
            announce_cards(s, cx, When.WOULD_BE_DESTROYED, actor, 1 << slot, causes)
            spared |= (s.n_triggers > first) << slot
            s.n_triggers = first
    slots &= ~spared
    # Raised while the group is still there, so that its members see each other go.
    announce_cards(s, cx, When.DESTROYED, actor, slots, causes)
    first = s.n_triggers
    announce_cards(s, cx, When.WOULD_BE_DESTROYED, actor, spared, causes)
    log_cards(s, cx, Log.DESTROY, actor, source, slots, 0)
    leave(s, slots)
    answer(s, cx, first)
    return slots


@kernel
def settle(s: State, cx: Context) -> None:
    """Destroy the attached actions that protection no longer allows."""
    for slot in members(s.having[Effect.PROTECT] & s.live if s.hosted else 0):
        refresh(s, cx)
        doomed = shed(s, cx, slot) if (s.active >> slot) & 1 else 0
        if doomed:
            actor = s.current if s.controller[slot] == NO_SEAT else s.controller[slot]
            destroy(s, cx, doomed, actor, s.slot_printed[slot], UNCAUSED, doomed)


@kernel
def gain_vp(s: State, cx: Context, seat: int, amount: int, source: int, place: int) -> None:
    amount = max(-s.score[seat], min(amount, MAX_SCORE - s.score[seat]))
    if amount:
        s.score[seat] += amount
        emit(s, cx, Log.GAIN_VP, seat, source, NOBODY, place, NOBODY, amount)


@kernel
def _send(s: State, cx: Context, f: Frame, do: int, owner: int, index: int, from_play: bool) -> None:
    """Send a card that is not in play to one of its owner's piles."""
    card = 1 << index
    from_hand = s.hand[owner] & card != 0
    to_deck = do == Do.DECK_TOP or do == Do.DECK_BOTTOM or do == Do.SHUFFLE_IN
    openly = not to_deck or s.discards[owner] & card != 0
    lift(s, owner, index, openly)
    if to_deck:
        put_in_deck(s, owner, index, do == Do.DECK_TOP, every_seat(s) if openly else 1 << f.you)
    elif do == Do.DISCARD:
        s.discards[owner] |= card
    else:
        add_to_hand(s, owner, index)
    if not from_play:
        verb = Log.DISCARD if do == Do.DISCARD else Log.TAKE if do == Do.TAKE else Log.DECK_TOP + do - Do.DECK_TOP
        emit(s, cx, verb, f.you, f.printed or NOBODY, s.printed[owner, index], NOBODY, owner, 0)
    if do == Do.DISCARD and from_hand:
        announce(s, cx, When.DISCARDED, f.user, owner, index, NO_BASE, causes_of(cx, f), EVERYBODY)


@kernel
def _remove(s: State, cx: Context, f: Frame, do: int, slots: int) -> None:
    """Return cards in play to their owners' hands, or put them in their decks."""
    returned = do == Do.RETURN or do == Do.PLAY
    if returned:
        announce_cards(s, cx, When.RETURNED, f.user, slots, causes_of(cx, f))
    log_cards(s, cx, Log.RETURN if returned else Log.DECK_TOP + do - Do.DECK_TOP, f.you, f.printed, slots, 0)
    leave(s, slots)
    for slot in members(slots):
        _send(s, cx, f, do, s.slot_owner[slot], s.slot_index[slot], True)


@kernel
def _add_counters(s: State, cx: Context, f: Frame, slot: int, amount: int) -> int:
    amount = max(-s.counters[slot], min(amount, MAX_AMOUNT - s.counters[slot]))
    s.counters[slot] += amount
    s.countered = s.countered | (1 << slot) if s.counters[slot] else s.countered & ~(1 << slot)
    s.stale = True
    if amount:
        log_cards(s, cx, Log.COUNTERS, f.you, f.printed, 1 << slot, amount)
    return amount


@kernel
def _act_on_slot(s: State, cx: Context, f: Frame, step: Step, slot: int, amount: int) -> None:
    do, chosen = step.do, f.chosen[PLAY] & s.minions
    if do == Do.MOVE:
        relocate(s, slot, f.destination)
    elif do == Do.ATTACH:
        attach(s, f.slot, s.base_of[slot], slot)
    elif do == Do.ADD_COUNTERS:
        _add_counters(s, cx, f, slot, amount)
    elif do == Do.TAKE_CONTROL:
        back = s.controller[slot]
        for number in range(s.n_lasting):  # A new taking replaces an earlier loan.
            loan = s.lasting[number]
            if loan.do == do and (loan.slots >> slot) & 1:
                back, loan.slots = loan.amount, 0
        if step.until != Until.FOREVER:
            add_lasting(s, do, 1 << slot, back, step.until, f.you, 0)
        set_controller(s, slot, f.you)
    elif chosen and do == Do.MOVE_COUNTERS:
        _add_counters(s, cx, f, lowest(chosen), -_add_counters(s, cx, f, slot, -max(amount, 0)))
    elif chosen:
        attach(s, slot, s.base_of[lowest(chosen)], lowest(chosen))
        log_cards(s, cx, Log.ATTACH, f.you, s.slot_printed[slot], chosen & -chosen, 0)


@kernel
def _act_in_play(s: State, cx: Context, f: Frame, step: Step, slots: int) -> None:
    do, amount = step.do, f.terms[f.you].amount
    if do == Do.DESTROY:
        settled = (f.it_space == PLAY) << f.it if cx.abilities[f.ability].when == When.WOULD_BE_DESTROYED else 0
        f.doing -= count(slots ^ destroy(s, cx, slots, f.user, f.printed, causes_of(cx, f), settled))
    elif do <= Do.SHUFFLE_IN or do == Do.PLAY:
        _remove(s, cx, f, do, slots)
    elif do == Do.BOOST or do == Do.CANCEL:
        add_lasting(s, do, slots, amount, step.until, f.you, 0)
        log_cards(s, cx, Log.BOOST if do == Do.BOOST else Log.CANCEL, f.you, f.printed, slots, amount)
    else:
        if do == Do.TAKE_CONTROL:
            log_cards(s, cx, Log.TAKE_CONTROL, f.you, f.printed, slots, 0)
        for slot in members(slots):
            _act_on_slot(s, cx, f, step, slot, amount)
        if do == Do.MOVE or do == Do.ATTACH:
            log_cards(s, cx, Log.MOVE if do == Do.MOVE else Log.ATTACH, f.you, f.printed, slots, 0)
        if do == Do.MOVE:
            announce_cards(s, cx, When.MOVED, f.user, slots, causes_of(cx, f))
        settle(s, cx)


@kernel
def _replace_base(s: State, cx: Context, f: Frame, index: int) -> None:
    base = f.chosen_base
    old = s.base_slot[base]
    emit(s, cx, Log.REPLACE_BASE, f.you, f.printed, s.printed[BASES, index], s.slot_printed[old], NOBODY, 0)
    leave(s, s.at[base] & s.actions & ~s.hosted | 1 << old)
    lift(s, BASES, s.slot_index[old], True)
    lift(s, BASES, index, True)
    put_in_deck(s, BASES, s.slot_index[old], True, 0)
    lay_base(s, cx, index, base)
    for number in range(s.n_grants):
        if s.grants[number].bases == 1 << base:
            s.grants[number].left = 0  # That extra was for the old base.
    settle(s, cx)


@kernel
def choose_cards(s: State, f: Frame) -> None:
    for space in range(SPACES):
        f.chosen[space] = f.picked[space]
    slot = lowest(f.chosen[PLAY]) if f.chosen[PLAY] else NO_SLOT
    f.chosen_base, f.chosen_seat = s.base_of[slot], s.controller[slot]


@kernel
def act_on_picked(s: State, cx: Context, f: Frame, step: Step) -> None:
    do, touched = step.do, 0
    for space in range(SPACES):
        f.doing = min(f.doing + count(f.picked[space]), MAX_AMOUNT)
    if do == Do.CHOOSE:
        choose_cards(s, f)
        return
    owner, index = NO_SEAT, 0  # The card to play.
    if f.picked[PLAY]:
        _act_in_play(s, cx, f, step, f.picked[PLAY])
        for slot in members(f.picked[PLAY]):
            owner, index = s.slot_owner[slot], s.slot_index[slot]
            touched |= 1 << owner
    for space in range(PLAY):
        for card in members(f.picked[space]):
            owner, index = space, card
            touched |= 1 << owner
            if do == Do.REPLACE_BASE:
                _replace_base(s, cx, f, index)
            elif do == Do.PLAY or do == Do.EXTRA:
                lift(s, owner, index, True)
            elif do != Do.ARRANGE:
                _send(s, cx, f, do, owner, index, False)
    shuffled = touched if do == Do.SHUFFLE_IN else 0
    if do == Do.SHUFFLE_IN and step.every and cx.selectors[step.cards].zone == Zone.HAND:
        shuffled |= f.terms[f.you].seats
    for space in members(shuffled | f.searched):
        shuffle_deck(s, space)
    if owner != NO_SEAT and (do == Do.PLAY or do == Do.EXTRA):
        play_card(s, cx, f.you, owner, index, f.destination, cx.cards[s.printed[owner, index]].on_play, f.printed)


@kernel
def _show(s: State, cx: Context, f: Frame, step: Step, amount: int) -> int:
    viewers, shown = (every_seat(s) if step.do == Do.REVEAL else 1 << f.you), 0
    for owner in members(1 << BASES if step.zone == Zone.BASE_DECK else f.terms[f.you].seats):
        if step.zone == Zone.HAND:
            f.revealed[owner] = s.hand[owner]
            for viewer in members(viewers):
                show_hand(s, viewer, owner)
        else:
            f.revealed[owner] = show_top(s, cx, owner, amount, viewers)
        shown += count(f.revealed[owner])
        for index in members(f.revealed[owner] if s.logging else 0):
            verb = Log.REVEAL if step.do == Do.REVEAL else Log.LOOK
            emit(s, cx, verb, f.you, f.printed, s.printed[owner, index], NOBODY, NOBODY if owner == BASES else owner, 0)
    return shown


@kernel
def act_plainly(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Do a step that picks nothing."""
    do, amount, done = step.do, f.terms[f.you].amount, 1
    if do == Do.DRAW or do == Do.DRAW_UP_TO:
        done = draw(s, cx, f.you, amount if do == Do.DRAW else amount - count(s.hand[f.you]), f.printed)
    elif do == Do.GAIN_VP:
        gain_vp(s, cx, f.you, amount, f.printed, NOBODY)
    elif do == Do.REVEAL or do == Do.LOOK:
        done = _show(s, cx, f, step, max(amount, 0))
    elif do == Do.BAN:
        for seat in members(f.terms[f.you].seats):
            ends = seat if step.until == Until.THEIR_NEXT_TURN else f.you
            add_lasting(s, do, 0, step.cards, step.until, ends, 1 << seat)
            emit(s, cx, Log.BAN, f.you, f.printed, NOBODY, NOBODY, seat, 0)
    else:
        for base in members(f.bases):
            add_lasting(s, do, 1 << s.base_slot[base], amount, step.until, f.you, 0)
            verb = Log.BREAKPOINT if do == Do.BREAKPOINT else Log.SET_BREAKPOINT
            emit(s, cx, verb, f.you, f.printed, NOBODY, base_name(s, base), NOBODY, amount)
    f.doing = min(f.doing + done, MAX_AMOUNT)
