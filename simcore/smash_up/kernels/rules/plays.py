"""Playing a card."""

from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import EVERY_SLOT, NO_BASE, NO_SLOT, PLAY, Phase
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Printed
from simcore.smash_up.kernels.rules.basics import base_name, has, needs
from simcore.smash_up.kernels.rules.events import BY_PLAY, announce
from simcore.smash_up.kernels.rules.frames import push
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.moving import by_rules, move, put_in_play
from simcore.smash_up.kernels.rules.permits import hosts_allowed
from simcore.smash_up.kernels.rules.supply import lend
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import To
from simcore.smash_up.mechanics.words import Type, Who, Zone


@rare
def _note_play(s: State, slot: int, seat: int, base: int) -> None:
    s.fresh |= 1 << slot
    s.played_by[slot], s.played_on[slot] = seat, base
    if base != NO_BASE:
        s.played_at[base, seat] += 1


@kernel
def play_card(s: State, cx: Context, seat: int, owner: int, index: int, base: int, ability: int, source: int) -> int:
    """Put a card into play, start an ability of it, and return its slot.

    An action always gets a frame, which ends by discarding it.
    """
    witnesses, first_trigger = s.live, s.n_triggers
    printed = s.printed[owner, index]
    if seat == owner:
        s.could_play[owner] |= 1 << index
    slot = put_in_play(s, cx, owner, index, seat, base)
    emit(s, cx, Log.PLAY, seat, source, printed, base_name(s, base), owner, cx.cards[printed].power)
    if needs(s, Need.HISTORY):
        _note_play(s, slot, seat, base)
    if cx.cards[printed].type == Type.MINION:
        s.minions_played[seat] += 1
        announce(s, cx, When.PLAYED, seat, PLAY, slot, base, BY_PLAY, witnesses)
    else:
        s.actions_played[seat] += 1
    announce(s, cx, When.PLAYING, seat, PLAY, slot, base, BY_PLAY, witnesses)
    uneventful = not ability and s.n_triggers == first_trigger and s.phase != Phase.OPEN_PLAY
    if uneventful and has(s.minions, slot):
        return slot
    f = push(s, cx, ability, slot, first_trigger)
    f.played = True
    f.witnesses = witnesses
    if ability:
        f.users = seats_meant(s, f, cx.abilities[ability].who)
    return slot


@kernel
def limit_hosts(s: State, hosts: int) -> None:
    """The action that has just been played may be attached only to some minions."""
    if hosts != EVERY_SLOT:
        s.frames[s.depth - 1].barred = ~hosts


@kernel
def take_play(s: State, cx: Context, index: int, base: int, number: int) -> None:
    seat, grant = s.current, s.grants[number]
    card = cx.cards[s.printed[seat, index]]
    hosts = hosts_allowed(s, cx, seat, index, grant.hosts or EVERY_SLOT)
    grant.left -= 1
    if grant.regular:
        grant.regular -= 1
    else:
        s.extras_played[seat] += 1
    if grant.naming:
        grant.name, grant.naming = card.name, False
    play_card(s, cx, seat, seat, index, base, card.on_play, NOBODY)
    limit_hosts(s, hosts)


@rare
def _timely_special(cx: Context, f: Frame, card: Printed) -> int:
    """An action that has only specials does nothing, unless one is for any event of the kind that the frame answers."""
    for row in range(card.first_ability, card.last_ability):
        ability = cx.abilities[row]
        is_for_any = ability.of == 0 and ability.by == Who.EVERYONE and not ability.by_choice
        if is_for_any and ability.zone == Zone.HAND and ability.when == cx.abilities[f.ability].when:
            return row
    return 0


@kernel
def play_as_extra(s: State, cx: Context, f: Frame, owner: int, index: int) -> int:
    """Play a card that a step has picked, and return its slot. One from the supply becomes its player's own."""
    card = cx.cards[s.printed[owner, index]]
    if owner != f.you and has(s.lent[owner], index):
        move(s, cx, owner, 1 << index, To.SUPPLY, by_rules(cx, f.you))
        owner, index = f.you, lend(s, f.you)
        if index == NO_SLOT:
            return NO_SLOT
    s.extras_played[f.you] += 1
    ability = card.on_play if card.playable else _timely_special(cx, f, card)
    slot = play_card(s, cx, f.you, owner, index, f.destination, ability, f.printed)
    if ability != card.on_play:
        special = s.frames[s.depth - 1]
        special.it_space, special.it = f.it_space, f.it
        special.event_actor, special.event_base = f.event_actor, f.event_base
    return slot
