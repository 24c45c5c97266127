"""What may not be played, and where."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel, rare
from simcore.smash_up.kernels.codes import NO_BASE, Manner
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import every_base, has
from simcore.smash_up.kernels.rules.frames import aim_off_table, stand_at
from simcore.smash_up.kernels.rules.lasting import is_modified, lasting_with
from simcore.smash_up.kernels.rules.meanings import cards_at
from simcore.smash_up.kernels.rules.modifiers import advance, bases_covered, begin_walk, seats_covered
from simcore.smash_up.kernels.rules.select import matching, select
from simcore.smash_up.kernels.rules.values import all_hold
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.words import Attaches, Type


@kernel
def _block_banned(s: State, cx: Context, seat: int, owner: int, cards: int, manner: int) -> None:
    walk = begin_walk(cx.walk, Effect.BAN, sources(s, Effect.BAN), lasting_with(s, Effect.BAN))
    walk.actor = seat
    while advance(s, cx, walk):
        modifier = cx.modifiers[walk.row]
        if has(modifier.manners, manner) and has(seats_covered(s, cx, walk), seat):
            banned = matching(s, cx, walk.scope, cx.selectors[modifier.cards], owner, cards)
            for base in members(bases_covered(s, cx, walk)):
                cx.blocked[base] |= banned


@kernel
def scope_for(s: State, cx: Context, seat: int, owner: int, index: int) -> Frame:
    """A frame that speaks for a card that a seat is about to play."""
    f = cx.walk.scope
    aim_off_table(f, s, owner, index)
    f.holder = f.user = f.you = seat
    return f


@rare
def _block_fussy(s: State, cx: Context, seat: int, owner: int, index: int) -> None:
    """A card's own conditions are read for each base, as "here"."""
    f = scope_for(s, cx, seat, owner, index)
    card = cx.cards[f.printed]
    for base in range(s.n_bases):
        stand_at(s, base)
        if not all_hold(s, cx, f, card.first_play_if, card.last_play_if):
            cx.blocked[base] |= 1 << index
    stand_at(s, NO_BASE)


@inlined
def is_watched(s: State, owner: int, cards: int) -> bool:
    """Whether `find_blocked` might find anything."""
    return cards & s.fussy[owner] != 0 or is_modified(s, Effect.BAN)


@kernel
def find_blocked(s: State, cx: Context, seat: int, owner: int, cards: int, manner: int) -> bool:
    """Fill `cx.blocked` with those of an owner's cards that a seat may not play at each base. False if none is."""
    attaching = manner == Manner.ONTO_BASE or manner == Manner.ONTO_MINION
    fussy = 0 if attaching else cards & s.fussy[owner]
    if not fussy and not is_modified(s, Effect.BAN):
        return False
    for base in range(s.n_bases):
        cx.blocked[base] = 0
    _block_banned(s, cx, seat, owner, cards, manner)
    for index in members(fussy):
        _block_fussy(s, cx, seat, owner, index)
    return True


@kernel
def unblocked(cx: Context, index: int, bases: int) -> int:
    """After `find_blocked`: those of some bases at which a card may be played."""
    for base in members(bases):
        if has(cx.blocked[base], index):
            bases ^= 1 << base
    return bases


@inlined
def unbanned(s: State, cx: Context, seat: int, owner: int, index: int, bases: int, manner: int) -> int:
    """Both steps, for one card."""
    is_blocked = is_watched(s, owner, 1 << index) and find_blocked(s, cx, seat, owner, 1 << index, manner)
    return unblocked(cx, index, bases) if is_blocked else bases


@kernel
def legal_bases(s: State, cx: Context, seat: int, owner: int, index: int, bases: int, manner: int) -> int:
    """Those of some bases on which a seat may play a minion. For an action that it may play, the set of NO_BASE."""
    if has(s.of_type[owner, Type.MINION], index):
        return unbanned(s, cx, seat, owner, index, bases, manner)
    return 1 << NO_BASE if unbanned(s, cx, seat, owner, index, every_base(s), manner) else 0


@kernel
def unbanned_hosts(s: State, cx: Context, seat: int, owner: int, index: int) -> int:
    """The minions to which no ban keeps a seat from attaching an action."""
    return s.minions & cards_at(s, unbanned(s, cx, seat, owner, index, every_base(s), Manner.ONTO_MINION))


@rare
def can_attach_to(s: State, cx: Context, seat: int, owner: int, index: int, hosts: int) -> bool:
    """Whether a seat could attach a card to one of some minions."""
    card = cx.cards[s.printed[owner, index]]
    if card.attaches != Attaches.MINION:
        return False
    hosts &= unbanned_hosts(s, cx, seat, owner, index)
    attaching = cx.steps[cx.abilities[card.on_play].first_step]
    return hosts & select(s, cx, scope_for(s, cx, seat, owner, index), cx.selectors[attaching.cards]) != 0
