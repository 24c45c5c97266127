"""Setting up a game."""

from simcore.jit.bits import count, lowest
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY, Seating
from simcore.kernels.log import emit
from simcore.kernels.rng import derive
from simcore.smash_up.kernels.codes import BASES, MAX_PILE, NO_BASE, NO_SEAT, NO_SLOT, PLAY, Choice, Mulligan, Phase
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import has, needs, next_seat
from simcore.smash_up.kernels.rules.moving import by_rules, draw, lay_base, move
from simcore.smash_up.kernels.rules.options import offer_plain
from simcore.smash_up.kernels.rules.piles import shuffle_deck, top_card, top_up
from simcore.smash_up.kernels.rules.table import fill_slot
from simcore.smash_up.kernels.tallies import STAGE_ENDS
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.verbs import To
from simcore.smash_up.mechanics.words import Type


@kernel
def _describe_copies(s: State, cx: Context, owner: int, printed: int, copies: int) -> int:
    """Give an owner's next indexes to a printed card, and return them."""
    card, start = cx.cards[printed], s.n_cards[owner]
    for index in range(start, start + copies):
        s.printed[owner, index] = printed
        s.first_copy[owner, index], s.n_copies[owner, index] = start, copies
    cards = ((1 << copies) - 1) << start
    s.of_type[owner, Type.ANY] |= cards
    s.firsts[owner] |= cards & -cards
    s.lasts[owner] |= cards & ~(cards >> 1)
    s.needs |= card.needs
    if card.type == Type.MINION or card.type == Type.ACTION:
        s.of_type[owner, card.type] |= cards
        if card.playable:
            s.playable[owner] |= cards
        if card.first_play_if < card.last_play_if:
            s.fussy[owner] |= cards
        if card.revives:
            s.reviving[owner] |= cards
        if card.specials:
            s.special_cards[owner] |= cards
            s.specials[owner] |= card.specials
            s.any_specials |= card.specials
        if has(card.specials, When.YOUR_TURN):
            s.timely[owner] |= cards
    return cards


@kernel
def _add_copies(s: State, cx: Context, owner: int, printed: int, copies: int) -> None:
    s.in_deck[owner] |= _describe_copies(s, cx, owner, printed, copies)
    start = s.n_cards[owner]
    for index in range(start, start + copies):
        s.deck[owner, index] = index
    s.n_cards[owner] = s.deck_size[owner] = start + copies


@rare
def _open_supply(s: State, cx: Context) -> None:
    s.supply = cx.cards[cx.supply_card].copies
    for seat in range(s.players):
        spare = min(MAX_PILE - s.n_cards[seat], s.supply)
        s.lendable[seat] = _describe_copies(s, cx, seat, cx.supply_card, spare)


@kernel
def _handicap(s: State, cx: Context, seat: int) -> int:
    """Of two factions with targets of their own, the higher counts."""
    target = max(cx.factions[s.factions[seat, 0]].target_vp, cx.factions[s.factions[seat, 1]].target_vp)
    return target - cx.target_vp if target else 0


@kernel
def _add_cards(s: State, cx: Context, owner: int, first: int, last: int, blanked: int) -> None:
    """Add a faction's cards or bases. The copies at the `blanked` places of its list are swapped for its blank."""
    place, swapped = 0, 0
    for printed in range(first, last):
        card = cx.cards[printed]
        places = ((1 << card.copies) - 1) << place
        place += card.copies
        lost = count(blanked & places)
        swapped += lost
        copies = card.copies - lost
        if card.type == Type.BLANK:  # The last of the list.
            copies += swapped
        if copies:
            _add_copies(s, cx, owner, printed, copies)


@kernel
def reseed(s: State, seed: int) -> None:
    for stream in range(2 * PLAY):
        s.streams[stream] = derive(seed, stream)


@kernel
def _note_opening(s: State, seat: int) -> None:
    """For the results: the cards in each stage of the opening shuffle."""
    stage = 0
    for place in range(min(STAGE_ENDS[-1], s.n_cards[seat])):
        if place == STAGE_ENDS[stage]:
            stage += 1
        s.opening[seat, stage] |= 1 << s.deck[seat, s.n_cards[seat] - 1 - place]


@kernel
def deal_base(s: State, cx: Context, base: int) -> None:
    named = s.next_base & (s.discards[BASES] | s.in_deck[BASES])
    s.next_base = 0
    if named:
        lay_base(s, cx, lowest(named), base)
        return
    top_up(s, cx, BASES, 1)
    lay_base(s, cx, top_card(s, BASES), base)


@kernel
def set_up(s: State, cx: Context, seating: Seating) -> None:
    """Build and shuffle the decks, lay out the bases and draw the opening hands."""
    s.players = seating.players
    s.n_bases = seating.players + cx.extra_bases
    s.scoring = NO_BASE
    s.round_no = 1
    fill_slot(s, NO_SLOT, BASES, 0, NO_SEAT)  # While the base deck is empty, so that it holds no printed card.
    reseed(s, seating.seed)
    playing = 0
    for seat in range(s.players):
        for half in range(2):
            number = s.factions[seat, half] = seating.factions[seat, half]
            playing |= 1 << number
            faction = cx.factions[number]
            _add_cards(s, cx, seat, faction.first_card, faction.first_base, seating.blanked[seat, half])
        shuffle_deck(s, seat)
        _note_opening(s, seat)
        s.handicap[seat] = _handicap(s, cx, seat)
    for number in range(cx.n_factions):
        faction = cx.factions[number]
        if faction.bases_always or (faction.bases_if_playing and has(playing, number)):
            _add_cards(s, cx, BASES, faction.first_base, faction.last_base, 0)
    if needs(s, Need.SUPPLY):
        _open_supply(s, cx)
    shuffle_deck(s, BASES)
    for base in range(s.n_bases):
        deal_base(s, cx, base)
    for seat in range(s.players):
        draw(s, cx, seat, cx.opening_hand, NOBODY)


@kernel
def offer_mulligan(s: State, cx: Context) -> None:
    has_minion = s.hand[s.current] & s.of_type[s.current, Type.MINION] != 0
    allowed = not has_minion and cx.mulligan != Mulligan.NEVER
    if allowed:
        offer_plain(s, Choice.MULLIGAN, NO_BASE, 0)
    if not allowed or cx.mulligan == Mulligan.OPTIONAL:
        offer_plain(s, Choice.STOP, NO_BASE, 0)


@kernel
def take_mulligan(s: State, cx: Context, redraw: bool) -> None:
    seat = s.current
    if redraw:
        emit(s, cx, Log.MULLIGAN, seat, NOBODY, NOBODY, NOBODY, NOBODY, count(s.hand[seat]))
        move(s, cx, seat, s.hand[seat], To.DISCARD, by_rules(cx, seat))
        draw(s, cx, seat, cx.opening_hand, NOBODY)
    s.current = next_seat(s, seat)
    if s.current == 0:
        s.phase = Phase.START
