"""Spending a regular play or a general extra on a card in the discard pile."""

from simcore.jit.compiler import kernel, rare
from simcore.smash_up.kernels.codes import EVERY_SLOT, PLAY, Phase
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Modifier
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.bans import can_attach_to, scope_for
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.lasting import is_modified, lasting_with
from simcore.smash_up.kernels.rules.meanings import bases_meant, referred
from simcore.smash_up.kernels.rules.modifiers import advance, begin_walk, seats_covered
from simcore.smash_up.kernels.rules.select import matching
from simcore.smash_up.kernels.rules.values import holds
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.words import Ref


@kernel
def may_play_discards(s: State, seat: int) -> int:
    """Those of a seat's discards that are worth asking `discard_bases` about."""
    cards = s.discards[seat] & s.playable[seat]
    return cards if is_modified(s, Effect.PLAY_FROM_DISCARD) else cards & s.reviving[seat]


@kernel
def _permit(s: State, cx: Context, f: Frame, modifier: Modifier, seat: int) -> int:
    """The bases that one modifier opens to a seat. It adds the minions that it opens to `cx.hosts`."""
    if not modifier.any_time and not (s.phase == Phase.PLAY and s.current == seat):
        return 0
    cx.hosts |= referred(s, f, modifier.onto, PLAY, False) if modifier.onto != Ref.NONE else EVERY_SLOT
    return bases_meant(s, f, modifier.at)


@rare
def _own_permits(s: State, cx: Context, seat: int, index: int) -> int:
    f, bases = scope_for(s, cx, seat, seat, index), 0
    card = cx.cards[f.printed]
    for row in range(card.first_modifier, card.last_modifier):
        modifier = cx.modifiers[row]
        for_itself = modifier.effect == Effect.PLAY_FROM_DISCARD and cx.selectors[modifier.cards].ref == Ref.THIS
        if for_itself and holds(s, cx, f, modifier):
            bases |= _permit(s, cx, f, modifier, seat)
    return bases


@kernel
def discard_bases(s: State, cx: Context, seat: int, index: int) -> int:
    """The bases at which a seat may play one of its discards, bans aside. It sets `cx.hosts` too."""
    effect, bases = Effect.PLAY_FROM_DISCARD, 0
    cx.hosts = 0
    walk = begin_walk(cx.walk, effect, sources(s, effect), lasting_with(s, effect))
    walk.actor = seat
    while advance(s, cx, walk):
        modifier = cx.modifiers[walk.row]
        selector = cx.selectors[modifier.cards]
        if has(seats_covered(s, cx, walk), seat) and matching(s, cx, walk.scope, selector, seat, 1 << index):
            bases |= _permit(s, cx, walk.scope, modifier, seat)
    if has(s.reviving[seat], index):
        bases |= _own_permits(s, cx, seat, index)
    return bases


@kernel
def hosts_allowed(s: State, cx: Context, seat: int, index: int, hosts: int) -> int:
    """The minions to which a general play, itself limited to `hosts`, lets a seat attach one of its cards."""
    if has(s.discards[seat], index):
        discard_bases(s, cx, seat, index)
        hosts &= cx.hosts
    return hosts


@kernel
def finds_host(s: State, cx: Context, seat: int, index: int, hosts: int) -> bool:
    """Whether such a play leaves the card somewhere to go."""
    hosts = hosts_allowed(s, cx, seat, index, hosts)
    return hosts == EVERY_SLOT or can_attach_to(s, cx, seat, seat, index, hosts)
