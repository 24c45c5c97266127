"""What a seat can know: redealing the rest, its observation, and what its options mean."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.jit.records import Ints
from simcore.kernels.layout import NOBODY
from simcore.kernels.rng import derive, shuffle
from simcore.smash_up.kernels.codes import (
    BASES,
    MAX_BASES,
    MAX_PLAYERS,
    NO_BASE,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    SLOTS,
    VERB_TOPICS,
    Choice,
    Stage,
    Type,
)
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.rules.options import pack, unpack
from simcore.smash_up.kernels.rules.piles import copies
from simcore.smash_up.kernels.rules.select import printed_of
from simcore.smash_up.kernels.rules.standing import refresh
from simcore.smash_up.kernels.rules.table import attachments
from simcore.smash_up.kernels.rules.terms import forget_secrets
from simcore.smash_up.kernels.rules.turn import reseed

FEATURES = ("kind", "verb", "card", "power", "seat", "in_play", "base", "amount", "discarded", "attached")
HEAD, PER_SEAT, PER_BASE, PER_SLOT, PER_CARD = 8, 6, 3 + MAX_PLAYERS, 6, 3
OBSERVATION_SIZE = HEAD + MAX_PLAYERS * PER_SEAT + MAX_BASES * PER_BASE + SLOTS * PER_SLOT + PLAY * 62 * PER_CARD


@kernel
def _redeal(s: State, cx: Context, seat: int, owner: int) -> None:
    fixed = s.seen[seat, owner]
    unknown = s.in_deck[owner] & ~fixed
    hand = s.hand[owner]
    if owner != seat:
        unknown, hand = unknown | hand, 0
        for index in members(s.known[seat, owner]):
            card = copies(s, owner, index) & unknown
            hand |= card & -card
            unknown &= ~hand
    left = 0
    for index in members(unknown):
        cx.pool[left] = index
        left += 1
    shuffle(cx.pool, 0, left, s.streams, owner)
    for _ in range(count(s.hand[owner]) - count(hand)):
        left -= 1
        hand |= 1 << cx.pool[left]
    for place in range(s.deck_size[owner]):
        if not (fixed >> s.deck[owner, place]) & 1:
            left -= 1
            s.deck[owner, place] = cx.pool[left]
    hidden = s.hand[owner] | s.in_deck[owner]
    s.hand[owner], s.in_deck[owner] = hand, hidden & ~hand
    # Nothing else in the state may remember the old deal.
    for viewer in range(s.players):
        s.seen[viewer, owner] &= fixed
        if owner != seat:
            s.known[viewer, owner] &= s.known[seat, owner]
    for depth in range(s.depth):
        f, moved = s.frames[depth], hidden & ~fixed & ~(hand if owner == seat else 0)
        f.chosen[owner] &= ~moved
        if owner != BASES:
            f.lifted[owner] &= ~moved
        if owner != seat and f.you == seat and _all_known(s, seat, owner, f.revealed[owner]):
            f.revealed[owner] = hand
        elif f.you != seat or f.user != seat:
            f.revealed[owner] &= ~moved


@kernel
def _all_known(s: State, seat: int, owner: int, shown: int) -> bool:
    """Whether some cards that were shown are a whole hand that the seat knows."""
    return shown & s.seen[seat, owner] == 0 and 0 < count(shown) == count(s.hand[owner]) == count(s.known[seat, owner])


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
        forget_secrets(s, cx, s.frames[depth], seat)
    for number in range(s.n_options):
        kind, space, index, base, extra = unpack(s.options[number])
        if space < BASES and space != seat and not ((s.discards[space] | s.seen[seat, space]) >> index) & 1:
            # A card of a hand or deck that the seat has been shown. Another copy may be the one there now.
            f = s.frames[s.depth - 1]
            pile = s.in_deck[space] if (f.searched >> space) & 1 else s.hand[space]
            there = copies(s, space, index) & pile & ~f.picked[space]
            s.options[number] = pack(kind, space, lowest(there) if there else index, base, extra)


@kernel
def key(s: State, cx: Context, option: int) -> int:
    kind, space, index, base, extra = unpack(s.options[option])
    if space == PLAY:
        return s.slot_printed[index] << 32 | s.options[option]
    return s.printed[space, index] << 32 | pack(kind, space, (s.discards[space] >> index) & 1, base, extra)


@kernel
def topics(s: State, cx: Context, option: int) -> tuple[int, int]:
    """A card's topic covers playing it, and using its talents and specials."""
    kind, space, index, _, _ = unpack(s.options[option])
    if kind == Choice.MULLIGAN:
        return 0, NOBODY
    card = cx.cards[printed_of(s, space, index)]
    topic = len(VERB_TOPICS) + card.topic
    if kind == Choice.USE or (kind == Choice.TRIGGER and s.frames[s.depth - 1].stage == Stage.OPTIONAL):
        return 3, topic
    if kind == Choice.PLAY or (kind == Choice.CARD and cx.steps[s.frames[s.depth - 1].step].plays):
        return 1 if card.type == Type.MINION else 2, topic
    return NOBODY, NOBODY


@kernel
def features(s: State, cx: Context, option: int, out: Ints) -> None:
    refresh(s, cx)
    kind, space, index, base, extra = unpack(s.options[option])
    out[0], out[1], out[2], out[3], out[4], out[7] = kind, NOBODY, NOBODY, NOBODY, NOBODY, NOBODY
    if s.depth and Stage.ACTOR <= s.frames[s.depth - 1].stage <= Stage.GUARD:
        step = cx.steps[s.frames[s.depth - 1].step]
        out[1], out[7] = step.do, cx.values[step.amount].plus
    if space != PLAY:
        out[2], out[3] = s.printed[space, index], cx.cards[s.printed[space, index]].power
        out[4], out[8] = NOBODY if space == BASES else space, (s.discards[space] >> index) & 1
    elif index != NO_SLOT:
        out[2], out[3], out[5] = s.slot_printed[index], s.power[index], 1
        out[4] = NOBODY if s.controller[index] == NO_SEAT else s.controller[index]
        out[9] = count(attachments(s, 1 << index))
        base = s.base_of[index] if base == NO_BASE else base
    out[6] = NOBODY if base == NO_BASE else base
    if kind == Choice.PLAYER:
        out[4] = extra
    elif kind == Choice.FACTION or kind == Choice.BRANCH:
        out[7] = extra


@kernel
def observe(s: State, cx: Context, seat: int, out: Ints) -> None:
    """The columns are listed in docs/smash-up.md."""
    refresh(s, cx)
    out[0], out[1], out[2], out[3], out[4] = seat, s.players, s.current, s.turn, s.phase
    out[5] = NOBODY if s.scoring == NO_BASE else s.scoring
    if s.depth:
        out[6] = s.frames[s.depth - 1].printed
    for number in range(s.n_grants):
        out[7] += s.grants[number].left
    for other in range(s.players):
        at = HEAD + other * PER_SEAT
        out[at], out[at + 1], out[at + 2] = s.score[other], count(s.hand[other]), s.deck_size[other]
        out[at + 3], out[at + 4], out[at + 5] = s.minions_played[other], s.factions[other, 0], s.factions[other, 1]
    start = HEAD + MAX_PLAYERS * PER_SEAT
    for base in range(s.n_bases):
        at = start + base * PER_BASE
        out[at], out[at + 1], out[at + 2] = s.slot_printed[s.base_slot[base]], s.breakpoints[base], s.ignoring[base]
        for other in range(s.players):
            out[at + 3 + other] = s.totals[base, other]
    start += MAX_BASES * PER_BASE
    for slot in members(s.minions | s.actions):
        at = start + slot * PER_SLOT
        out[at], out[at + 1], out[at + 2] = s.slot_printed[slot], s.controller[slot], s.base_of[slot]
        out[at + 3], out[at + 4] = s.power[slot], s.counters[slot]
        out[at + 5] = NOBODY if s.host[slot] == NO_SLOT else s.host[slot]
    start += SLOTS * PER_SLOT
    for owner in range(PLAY):
        # Counts go under a card's first copy, so that nothing tells one copy from another.
        at = start + owner * 62 * PER_CARD
        for index in members(s.hand[owner] if owner == seat else s.known[seat, owner]):
            out[at + s.first_copy[owner, index] * PER_CARD] += 1
        for index in members(s.discards[owner]):
            out[at + s.first_copy[owner, index] * PER_CARD + 1] += 1
        for place in range(s.deck_size[owner]):
            index = s.deck[owner, place]
            if (s.seen[seat, owner] >> index) & 1:
                out[at + s.first_copy[owner, index] * PER_CARD + 2] = s.deck_size[owner] - place
