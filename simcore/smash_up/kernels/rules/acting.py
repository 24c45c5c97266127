"""The verbs that pick cards: what each does, once its cards are picked and protection has had its say."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import BASES, MAX_AMOUNT, NO_SLOT, PLAY, SPACES
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.basics import has, log_cards, no_kernel
from simcore.smash_up.kernels.rules.events import announce_cards, causes_of
from simcore.smash_up.kernels.rules.guard import settle
from simcore.smash_up.kernels.rules.lasting import add_lasting, lasting_with
from simcore.smash_up.kernels.rules.moving import by_rules, by_step, clear_away, lay_base, move
from simcore.smash_up.kernels.rules.piles import shuffle_deck
from simcore.smash_up.kernels.rules.plays import play_card
from simcore.smash_up.kernels.rules.table import attach, relocate, set_controller
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.verbs import Do, To
from simcore.smash_up.mechanics.words import Until, Zone


@kernel
def _send(s: State, cx: Context, f: Frame, step: Step) -> None:
    deed = by_step(cx, f, step)
    if f.picked[PLAY]:
        gone = move(s, cx, PLAY, f.picked[PLAY], step.sends, deed)
        f.doing -= count(f.picked[PLAY] & ~gone)
    for owner in range(PLAY):
        move(s, cx, owner, f.picked[owner], step.sends, deed)


@kernel
def _play(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Play the one card that is picked."""
    owner = 0
    while not f.picked[owner]:
        owner += 1
    index = lowest(f.picked[owner])
    if owner == PLAY:
        _send(s, cx, f, step)
        owner, index = s.slot_owner[index], s.slot_index[index]
    card = cx.cards[s.printed[owner, index]]
    play_card(s, cx, f.you, owner, index, f.destination, card.on_play, f.printed)


@kernel
def _make_last(s: State, cx: Context, f: Frame, step: Step) -> None:
    amount = f.terms[f.you].amount
    add_lasting(s, cx, step, f.picked[PLAY], amount, f.you, 0)
    log_cards(s, cx, step.logs, f.you, f.printed, f.picked[PLAY], amount)


@kernel
def _move_to_base(s: State, cx: Context, f: Frame, step: Step) -> None:
    for slot in members(f.picked[PLAY]):
        relocate(s, slot, f.destination)
    log_cards(s, cx, step.logs, f.you, f.printed, f.picked[PLAY], 0)
    announce_cards(s, cx, step.raises, f.user, f.picked[PLAY], causes_of(cx, f))


@kernel
def _attach(s: State, cx: Context, f: Frame, step: Step) -> None:
    for host in members(f.picked[PLAY]):
        attach(s, f.slot, s.base_of[host], host)
    log_cards(s, cx, step.logs, f.you, f.printed, f.picked[PLAY], 0)


@kernel
def _reattach(s: State, cx: Context, f: Frame, step: Step) -> None:
    chosen = f.chosen[PLAY] & s.minions
    if chosen:
        host = lowest(chosen)
        for slot in members(f.picked[PLAY]):
            attach(s, slot, s.base_of[host], host)
            log_cards(s, cx, step.logs, f.you, s.slot_printed[slot], 1 << host, 0)


@kernel
def _add_counters(s: State, cx: Context, f: Frame, slot: int, amount: int) -> int:
    """Put counters on a minion or take them off, and return by how many they rose."""
    amount = max(-s.counters[slot], min(amount, MAX_AMOUNT - s.counters[slot]))
    s.counters[slot] += amount
    if s.counters[slot]:
        s.countered |= 1 << slot
    else:
        s.countered &= ~(1 << slot)
    s.stale = True
    if amount:
        log_cards(s, cx, Log.COUNTERS, f.you, f.printed, 1 << slot, amount)
    return amount


@kernel
def _move_counters(s: State, cx: Context, f: Frame) -> None:
    chosen = f.chosen[PLAY] & s.minions
    if chosen:
        wanted = max(f.terms[f.you].amount, 0)
        for slot in members(f.picked[PLAY]):
            removed = -_add_counters(s, cx, f, slot, -wanted)
            _add_counters(s, cx, f, lowest(chosen), removed)


@kernel
def _take_control(s: State, cx: Context, f: Frame, step: Step) -> None:
    log_cards(s, cx, step.logs, f.you, f.printed, f.picked[PLAY], 0)
    for slot in members(f.picked[PLAY]):
        lender = s.controller[slot]
        for number in members(lasting_with(s, Effect.LOAN)):
            loan = s.lasting[number]
            if has(loan.slots, slot):  # A new taking replaces an earlier loan.
                lender = loan.amount
                loan.slots = 0
        if step.until != Until.FOREVER:
            add_lasting(s, cx, step, 1 << slot, lender, f.you, 0)
        set_controller(s, slot, f.you)


@kernel
def _replace_base(s: State, cx: Context, f: Frame, step: Step) -> None:
    base, index = f.chosen_base, lowest(f.picked[BASES])
    old = s.base_slot[base]
    emit(s, cx, step.logs, f.you, f.printed, s.printed[BASES, index], s.slot_printed[old], NOBODY, 0)
    clear_away(s, cx, s.at[base] & s.actions & ~s.hosted)
    move(s, cx, PLAY, 1 << old, To.DECK_TOP, by_rules(cx, f.you))
    lay_base(s, cx, index, base)
    for number in range(s.n_grants):
        if s.grants[number].bases == 1 << base:
            s.grants[number].left = 0  # That extra was for the old base.


@kernel
def _change_table(s: State, cx: Context, f: Frame, step: Step) -> None:
    """The verbs that have a kernel of their own."""
    do = step.do
    if do == Do.MOVE:
        _move_to_base(s, cx, f, step)
    elif do == Do.ATTACH:
        _attach(s, cx, f, step)
    elif do == Do.REATTACH:
        _reattach(s, cx, f, step)
    elif do == Do.ADD_COUNTERS:
        for slot in members(f.picked[PLAY]):
            _add_counters(s, cx, f, slot, f.terms[f.you].amount)
    elif do == Do.MOVE_COUNTERS:
        _move_counters(s, cx, f)
    elif do == Do.TAKE_CONTROL:
        _take_control(s, cx, f, step)
    elif do == Do.REPLACE_BASE:
        _replace_base(s, cx, f, step)
    else:
        no_kernel(s)
    settle(s, cx)


@kernel
def choose_cards(s: State, f: Frame) -> None:
    for space in range(SPACES):
        f.chosen[space] = f.picked[space]
    slot = lowest(f.chosen[PLAY]) if f.chosen[PLAY] else NO_SLOT
    f.chosen_base, f.chosen_seat = s.base_of[slot], s.controller[slot]


@kernel
def _decks_to_shuffle(s: State, cx: Context, f: Frame, step: Step) -> int:
    owners = f.searched
    if step.shuffles:
        for slot in members(f.picked[PLAY]):
            owners |= 1 << s.slot_owner[slot]
        for owner in range(PLAY):
            if f.picked[owner]:
                owners |= 1 << owner
        if step.every and cx.selectors[step.cards].zone == Zone.HAND:
            owners |= f.terms[f.you].seats  # Even an empty hand is shuffled in.
    return owners


@kernel
def act_on_picked(s: State, cx: Context, f: Frame, step: Step) -> None:
    picked = 0
    for space in range(SPACES):
        picked += count(f.picked[space])
    f.doing = min(f.doing + picked, MAX_AMOUNT)
    if step.do == Do.CHOOSE:
        choose_cards(s, f)
        return
    if picked and step.do != Do.ARRANGE:  # Each card was arranged as it was picked.
        if step.plays:
            _play(s, cx, f, step)
        elif step.sends != To.NOWHERE:
            _send(s, cx, f, step)
        elif step.only_lasts:
            _make_last(s, cx, f, step)
        else:
            _change_table(s, cx, f, step)
    for owner in members(_decks_to_shuffle(s, cx, f, step)):
        shuffle_deck(s, owner)
