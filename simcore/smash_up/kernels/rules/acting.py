"""What a verb does to its cards, once they are picked and protection has had its say. `changing.py` has the rest."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel, rare
from simcore.smash_up.kernels.codes import BASES, MAX_AMOUNT, NO_BASE, NO_SEAT, NO_SLOT, PLAY, SPACES
from simcore.smash_up.kernels.layout import Context, Deed, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.basics import has, log_cards
from simcore.smash_up.kernels.rules.bundles import hide_order
from simcore.smash_up.kernels.rules.changing import change_table, read_amounts
from simcore.smash_up.kernels.rules.filters import name_of
from simcore.smash_up.kernels.rules.lasting import add_lasting
from simcore.smash_up.kernels.rules.moving import by_rules, by_step, move
from simcore.smash_up.kernels.rules.permits import hosts_allowed
from simcore.smash_up.kernels.rules.picking import hosts_meant
from simcore.smash_up.kernels.rules.piles import shuffle_deck
from simcore.smash_up.kernels.rules.plays import limit_hosts, play_as_extra
from simcore.smash_up.kernels.rules.supply import give
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.verbs import Do, To
from simcore.smash_up.mechanics.words import Zone


@kernel
def _left_guessing(s: State, f: Frame, step: Step, owner: int, shown: int) -> int:
    """The seats that cannot follow which of some cards a step has put where in a deck."""
    viewers = 0
    for viewer in range(s.players):
        if viewer != f.you and (step.in_order or shown & ~s.seen[viewer, owner]):
            viewers |= 1 << viewer
    return viewers


@kernel
def _send_from_pile(s: State, cx: Context, f: Frame, step: Step, owner: int, deed: Deed) -> None:
    cards = f.picked[owner]
    into_deck = step.sends == To.DECK_TOP or step.sends == To.DECK_BOTTOM
    shown = f.revealed[owner] & s.in_deck[owner] if cards & s.in_deck[owner] else 0
    move(s, cx, owner, cards, step.sends, deed)
    if into_deck and owner != BASES and not step.shuffles:
        f.revealed[owner] &= ~(cards & shown)  # They have been put back.
        placed = f.lifted[owner] & s.in_deck[owner]
        hide_order(s, owner, shown | placed, _left_guessing(s, f, step, owner, shown))


@kernel
def forget_chosen(f: Frame) -> None:
    for space in range(SPACES):
        f.chosen[space] = 0
    f.chosen_base, f.chosen_seat = NO_BASE, NO_SEAT


@kernel
def _send(s: State, cx: Context, f: Frame, step: Step) -> None:
    deed = by_step(cx, f, step)
    if f.picked[PLAY]:
        gone = move(s, cx, PLAY, f.picked[PLAY], step.sends, deed)
        f.doing -= count(f.picked[PLAY] & ~gone)
    for owner in range(PLAY):
        if f.picked[owner]:
            _send_from_pile(s, cx, f, step, owner, deed)


@rare
def _discard_stranded(s: State, cx: Context, f: Frame, owner: int, index: int) -> None:
    """A minion that must be played, and whose own conditions leave it no base, is discarded."""
    f.stranded = False
    if not has(s.discards[owner], index):
        deed = by_rules(cx, f.you)
        deed.source, deed.logs = f.printed, Log.DISCARD
        move(s, cx, owner, 1 << index, To.DISCARD, deed)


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
    if f.stranded:
        _discard_stranded(s, cx, f, owner, index)
        return
    hosts = hosts_meant(s, f, step)
    if step.do == Do.EXTRA:
        hosts = hosts_allowed(s, cx, owner, index, hosts)
    f.picked_name = name_of(s, cx, owner, index)
    slot = play_as_extra(s, cx, f, owner, index)
    limit_hosts(s, hosts)
    if step.chooses:
        if f.picks == 1:
            forget_chosen(f)
        f.chosen[PLAY] |= 1 << slot
        f.chosen_base, f.chosen_seat = f.destination, f.you


@kernel
def _make_last(s: State, cx: Context, f: Frame, step: Step) -> None:
    if not step.per_card:
        amount = f.terms[f.you].amount
        add_lasting(s, cx, f, step, f.picked[PLAY], amount, f.you, 0)
        log_cards(s, cx, step.logs, f.you, f.printed, f.picked[PLAY], amount)
        return
    read_amounts(s, cx, f, step)
    left = f.picked[PLAY]
    while left:  # One modifier for each different amount, since there is room for few.
        amount, alike = cx.amounts[lowest(left)], 0
        for slot in members(left):
            if cx.amounts[slot] == amount:
                alike |= 1 << slot
        left ^= alike
        add_lasting(s, cx, f, step, alike, amount, f.you, 0)
        log_cards(s, cx, step.logs, f.you, f.printed, alike, amount)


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
def count_picked(f: Frame) -> int:
    picked = 0
    for space in range(SPACES):
        picked += count(f.picked[space])
    return picked


@kernel
def _act(s: State, cx: Context, f: Frame, step: Step) -> None:
    picked = count_picked(f)
    f.doing = min(f.doing + picked, MAX_AMOUNT)
    if step.do == Do.CHOOSE:
        choose_cards(s, f)
        return
    if picked and step.do != Do.ARRANGE:  # Each card was arranged as it was picked.
        if step.plays:
            _play(s, cx, f, step)
        elif step.sends != To.NOWHERE:
            _send(s, cx, f, step)
        elif step.do == Do.GIVE_SUPPLY:
            give(s, cx, f, f.you, f.picked[f.you])
        elif step.only_lasts:
            _make_last(s, cx, f, step)
        else:
            change_table(s, cx, f, step)
    for owner in members(_decks_to_shuffle(s, cx, f, step)):
        shuffle_deck(s, owner)


@kernel
def act_on_picked(s: State, cx: Context, f: Frame, step: Step) -> None:
    before = f.doing
    _act(s, cx, f, step)
    if f.doing > before:
        f.acted |= 1 << f.you
