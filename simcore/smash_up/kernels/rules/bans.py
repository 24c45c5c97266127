"""What may not be played, and where."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_BASE
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.abilities import sources
from simcore.smash_up.kernels.rules.basics import every_base, has
from simcore.smash_up.kernels.rules.lasting import is_modified, lasting_with
from simcore.smash_up.kernels.rules.modifiers import advance, bases_covered, begin_walk, seats_covered
from simcore.smash_up.kernels.rules.select import matching
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.words import Type


@kernel
def find_blocked(s: State, cx: Context, seat: int, owner: int, cards: int) -> bool:
    """Fill `cx.blocked` with those of an owner's cards that a seat may not play at each base. False if none is."""
    if not is_modified(s, Effect.BAN):
        return False
    for base in range(s.n_bases):
        cx.blocked[base] = 0
    walk = begin_walk(cx.walk, Effect.BAN, sources(s, Effect.BAN), lasting_with(s, Effect.BAN))
    while advance(s, cx, walk):
        if has(seats_covered(s, cx, walk), seat):
            selector = cx.selectors[cx.modifiers[walk.row].cards]
            banned = matching(s, cx, walk.scope, selector, owner, cards)
            for base in members(bases_covered(s, cx, walk)):
                cx.blocked[base] |= banned
    return True


@kernel
def unblocked(cx: Context, index: int, bases: int) -> int:
    """After `find_blocked`: those of some bases at which a card may be played."""
    for base in members(bases):
        if has(cx.blocked[base], index):
            bases ^= 1 << base
    return bases


@kernel
def legal_bases(s: State, cx: Context, seat: int, owner: int, index: int, bases: int) -> int:
    """Those of some bases on which a seat may play a minion. For an action that it may play, the set of NO_BASE."""
    is_minion = has(s.of_type[owner, Type.MINION], index)
    if not is_minion:
        bases = every_base(s)
    if find_blocked(s, cx, seat, owner, 1 << index):
        bases = unblocked(cx, index, bases)
    return bases if is_minion or not bases else 1 << NO_BASE
