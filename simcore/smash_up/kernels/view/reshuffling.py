"""Redealing all that a seat cannot know."""

from simcore.jit.bits import clear_record, count, lowest, members
from simcore.jit.compiler import kernel
from simcore.kernels.rng import derive, shuffle
from simcore.smash_up.kernels.codes import MAX_PLAYERS, PLAY, Stage
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.dealing import reseed
from simcore.smash_up.kernels.rules.frames import is_in_step
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.options import pack, unpack
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.kernels.rules.terms import fix_terms
from simcore.smash_up.kernels.view.scattering import gather_bundles, scatter_bundles


@kernel
def _all_known(s: State, seat: int, owner: int, shown: int) -> bool:
    """Whether some cards that were shown are a whole hand that the seat knows."""
    from_deck = shown & s.seen[seat, owner] != 0
    return not from_deck and 0 < count(shown) == count(s.hand[owner]) == count(s.known[seat, owner])


@kernel
def _forget_old_deal(s: State, seat: int, owner: int) -> None:
    """Nothing else in the state may remember where an owner's redealt cards were."""
    fixed = s.seen[seat, owner]
    for viewer in range(s.players):
        s.seen[viewer, owner] &= fixed
        if owner != seat:
            s.known[viewer, owner] &= s.known[seat, owner]
    moved = s.in_deck[owner] & ~fixed
    if owner != seat:
        moved |= s.hand[owner]
    for depth in range(s.depth):
        f = s.frames[depth]
        f.chosen[owner] &= ~moved
        f.lifted[owner] &= ~moved
        if owner != seat and f.you == seat and _all_known(s, seat, owner, f.revealed[owner]):
            f.revealed[owner] = s.hand[owner]
        elif f.you != seat or f.user != seat:
            f.revealed[owner] &= ~moved


@kernel
def _redeal(s: State, cx: Context, seat: int, owner: int) -> None:
    fixed = s.seen[seat, owner]
    if s.bundled[owner]:
        fixed |= scatter_bundles(s, cx, seat, owner)
    unknown = s.in_deck[owner] & ~fixed
    hand = s.hand[owner]
    if owner != seat:
        unknown |= hand & ~fixed
        hand &= fixed
        for index in members(s.known[seat, owner]):
            spare_copies = copies(s, owner, index) & unknown
            hand |= spare_copies & -spare_copies
            unknown &= ~hand
    accounted_for = hand
    left = 0
    for index in members(unknown):
        cx.pool[left] = index
        left += 1
    shuffle(cx.pool, 0, left, s.streams, owner)
    for _ in range(count(s.hand[owner]) - count(hand)):
        left -= 1
        hand |= 1 << cx.pool[left]
    for place in range(s.deck_size[owner]):
        if not has(fixed, s.deck[owner, place]):
            left -= 1
            s.deck[owner, place] = cx.pool[left]
    hidden = s.hand[owner] | s.in_deck[owner]
    s.hand[owner], s.in_deck[owner] = hand, hidden & ~hand
    if s.bundled[owner]:
        gather_bundles(s, cx, owner, hand & ~accounted_for)
    _forget_old_deal(s, seat, owner)


@kernel
def _has_secrets(s: State, f: Frame, seat: int) -> bool:
    """Whether an ability has chosen or shown cards of which a seat may be ignorant."""
    for owner in range(PLAY):
        unseen = s.in_deck[owner] & ~s.seen[seat, owner]
        if owner != seat and count(s.known[seat, owner]) < count(s.hand[owner]):
            unseen |= s.hand[owner]
        if (f.chosen[owner] | f.revealed[owner]) & unseen:
            return True
    return False


@kernel
def _fix_numbers_again(s: State, cx: Context, f: Frame, step: Step) -> None:
    terms, selector = f.terms[f.you], cx.selectors[step.cards]
    slots, unmeasured = terms.slots, (terms.spaces, terms.places, terms.seats, terms.bases)
    fix_terms(s, cx, f, step)
    terms.spaces, terms.places, terms.seats, terms.bases = unmeasured
    if not selector.computed:
        terms.slots = slots


@kernel
def _forget_secrets(s: State, cx: Context, f: Frame, seat: int) -> None:
    """After a reshuffle for a seat, work out afresh the numbers that may have measured cards hidden from it."""
    you, still_to_do = f.you, 0
    if is_in_step(f):
        still_to_do = f.actors if f.stage == Stage.ACTOR else f.actors | 1 << you
    for other in range(s.players):
        if not has(still_to_do, other):
            clear_record(f.terms[other])
    if you == seat and f.stage != Stage.ACTOR:
        still_to_do &= ~(1 << seat)  # It knows the step that it is doing.
    refresh(s, cx)
    for other in members(still_to_do):
        f.you = other
        _fix_numbers_again(s, cx, f, cx.steps[f.step])
    f.you = you


@kernel
def _mend_options(s: State, seat: int) -> None:
    """An option may name a card of a hand or deck that the seat has been shown. Another copy may be there now."""
    for number in range(s.n_options):
        kind, space, index, base, extra = unpack(s.options[number])
        a_rivals = space < MAX_PLAYERS and space != seat
        if a_rivals and not has(s.discards[space] | s.seen[seat, space], index):
            f = s.frames[s.depth - 1]
            pile = s.in_deck[space] if has(f.searched, space) else s.hand[space]
            there = copies(s, space, index) & pile & ~f.picked[space]
            if there:
                s.options[number] = pack(kind, space, lowest(there), base, extra)


@kernel
def reshuffle(s: State, cx: Context, seat: int, seed: int) -> None:
    reseed(s, derive(seed, 2 * PLAY))
    secretive = 0
    for depth in range(s.depth):
        if _has_secrets(s, s.frames[depth], seat):
            secretive |= 1 << depth
    for owner in range(PLAY):
        if s.n_cards[owner]:
            _redeal(s, cx, seat, owner)
    s.stale = True
    for depth in members(secretive):
        _forget_secrets(s, cx, s.frames[depth], seat)
    _mend_options(s, seat)
