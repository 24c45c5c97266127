"""Playing a card."""

from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import PLAY
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import base_name
from simcore.smash_up.kernels.rules.events import BY_PLAY, announce
from simcore.smash_up.kernels.rules.frames import push
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.moving import put_in_play
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Type


@kernel
def play_card(s: State, cx: Context, seat: int, owner: int, index: int, base: int, ability: int, source: int) -> None:
    """Put a card into play and start an ability of it. An action always gets a frame, which ends by discarding it."""
    witnesses, first_trigger = s.live, s.n_triggers
    printed = s.printed[owner, index]
    if seat == owner:
        s.could_play[owner] |= 1 << index
    slot = put_in_play(s, cx, owner, index, seat, base)
    emit(s, cx, Log.PLAY, seat, source, printed, base_name(s, base), owner, cx.cards[printed].power)
    if cx.cards[printed].type == Type.MINION:
        s.minions_played[seat] += 1
        announce(s, cx, When.PLAYED, seat, PLAY, slot, base, BY_PLAY, witnesses)
        if not ability and s.n_triggers == first_trigger:
            return
    else:
        s.actions_played[seat] += 1
    f = push(s, cx, ability, slot, first_trigger)
    f.played = True
    f.witnesses = witnesses
    if ability:
        f.users = seats_meant(s, f, cx.abilities[ability].who)


@kernel
def take_play(s: State, cx: Context, index: int, base: int, grant: int) -> None:
    s.grants[grant].left -= 1
    card = cx.cards[s.printed[s.current, index]]
    play_card(s, cx, s.current, s.current, index, base, card.on_play, NOBODY)
