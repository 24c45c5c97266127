"""Setting up, the phases of a turn, and scoring.

The rules as implemented, and our rulings, are in docs/smash-up.md.
"""

from simcore.jit.bits import copy_record, count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY, TICKS, Outcome, Seating
from simcore.kernels.log import emit
from simcore.kernels.rng import derive
from simcore.smash_up.kernels.codes import (
    BASES,
    HAS_RULES,
    MAX_ABILITIES,
    NO_BASE,
    NO_FACTION,
    NO_SEAT,
    NO_SLOT,
    PLAY,
    TURN_BOUND,
    Choice,
    Do,
    Log,
    Mulligan,
    Phase,
    Type,
    Until,
    When,
)
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.effects import gain_vp, settle
from simcore.smash_up.kernels.rules.events import EVERYBODY, UNCAUSED, announce, announce_moment, answer, push
from simcore.smash_up.kernels.rules.options import ask, offer_plain
from simcore.smash_up.kernels.rules.piles import draw, lift, shuffle_deck, top_up
from simcore.smash_up.kernels.rules.plays import grant_regular, offer_plays
from simcore.smash_up.kernels.rules.standing import ready_bases, refresh
from simcore.smash_up.kernels.rules.table import base_name, cap, lay_base, leave, next_seat, set_controller
from simcore.smash_up.kernels.rules.windows import offer_talents
from simcore.smash_up.kernels.tallies import STAGE_ENDS


@kernel
def _add_copies(s: State, cx: Context, owner: int, printed: int, copies: int) -> None:
    card, start = cx.cards[printed], s.n_cards[owner]
    for index in range(start, start + copies):
        s.printed[owner, index], s.first_copy[owner, index], s.n_copies[owner, index] = printed, start, copies
        s.deck[owner, index] = index
    cards = ((1 << copies) - 1) << start
    s.n_cards[owner] = s.deck_size[owner] = start + copies
    s.in_deck[owner] |= cards
    s.of_type[owner, Type.ANY] |= cards
    if card.type <= Type.ACTION:
        s.of_type[owner, card.type] |= cards
        s.playable[owner] |= cards if card.playable else 0
        s.special_cards[owner] |= cards if card.specials else 0
        s.specials[owner] |= card.specials
        s.any_specials |= card.specials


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
def set_up(s: State, cx: Context, seating: Seating) -> None:
    """Build and shuffle the decks, lay out the bases and draw the opening hands."""
    s.players, s.n_bases, s.scoring, s.round_no = seating.players, seating.players + cx.extra_bases, NO_BASE, 1
    s.base_of[NO_SLOT], s.host[NO_SLOT], s.controller[NO_SLOT] = NO_BASE, NO_SLOT, NO_SEAT
    s.slot_owner[NO_SLOT], s.named[NO_SLOT] = BASES, NO_FACTION
    reseed(s, seating.seed)
    playing = 0
    for seat in range(s.players):
        for half in range(2):
            number = s.factions[seat, half] = seating.factions[seat, half]
            playing |= 1 << number
            faction = cx.factions[number]
            _add_cards(s, cx, seat, faction.first_card, faction.first_base, seating.blanked[seat, half])
        shuffle_deck(s, seat)
        stage = 0
        for place in range(min(STAGE_ENDS[-1], s.n_cards[seat])):
            stage += place == STAGE_ENDS[stage]
            s.opening[seat, stage] |= 1 << s.deck[seat, s.n_cards[seat] - 1 - place]
    for number in range(cx.n_factions):
        faction = cx.factions[number]
        if faction.bases_always or (faction.bases_if_playing and (playing >> number) & 1):
            _add_cards(s, cx, BASES, faction.first_base, faction.last_base, 0)
    shuffle_deck(s, BASES)
    for base in range(s.n_bases):
        _deal_base(s, cx, base)
    for seat in range(s.players):
        draw(s, cx, seat, cx.opening_hand, NOBODY)


@kernel
def _deal_base(s: State, cx: Context, base: int) -> None:
    top_up(s, cx, BASES, 1)
    index = s.deck[BASES, s.deck_size[BASES] - 1]
    lift(s, BASES, index, True)
    lay_base(s, cx, index, base)


@kernel
def take_mulligan(s: State, cx: Context, redraw: bool) -> None:
    seat = s.current
    if redraw:
        emit(s, cx, Log.MULLIGAN, seat, NOBODY, NOBODY, NOBODY, NOBODY, count(s.hand[seat]))
        s.discards[seat], s.hand[seat] = s.discards[seat] | s.hand[seat], 0
        for viewer in range(s.players):
            s.known[viewer, seat] = 0
        draw(s, cx, seat, cx.opening_hand, NOBODY)
    s.current = next_seat(s, seat)
    if s.current == 0:
        s.phase = Phase.START


@kernel
def _expire(s: State, cx: Context, starting: bool) -> None:
    """End what lasts until the start, or the end, of this turn."""
    for number in range(s.n_lasting - 1, -1, -1):
        lasting = s.lasting[number]
        until, theirs = lasting.until, lasting.seat == s.current
        if starting and theirs and until == Until.THEIR_NEXT_TURN:
            lasting.until = Until.END_OF_TURN
        over = until == Until.END_OF_TURN or (theirs and until == Until.END_OF_YOUR_TURN)
        if (theirs and until == Until.YOUR_NEXT_TURN) if starting else over:
            for slot in members(lasting.slots & s.live if lasting.do == Do.TAKE_CONTROL else 0):
                set_controller(s, slot, lasting.amount)
        elif lasting.slots & s.live or lasting.do == Do.BAN:
            continue
        s.n_lasting -= 1
        s.stale = True
        for later in range(number, s.n_lasting):
            copy_record(s.lasting[later], s.lasting[later + 1])


@kernel
def _start_turn(s: State, cx: Context) -> None:
    if s.turn >= cx.max_turns:
        cap(s)
        return
    s.round_no += s.turn > 0 and s.current == 0
    s.turn += 1
    s.turn_decisions, s.ticks, s.granted = 0, 0, 0
    s.stale |= s.having[TURN_BOUND] & s.live != 0
    for number in range(MAX_ABILITIES):
        s.spent[number] = 0
    for seat in range(s.players):
        s.minions_played[seat] = s.actions_played[seat] = 0
        for owner in range(PLAY):
            s.spent_names[seat, owner] = 0
    emit(s, cx, Log.TURN, s.current, NOBODY, NOBODY, NOBODY, NOBODY, s.turn)
    _expire(s, cx, True)
    settle(s, cx)
    announce_moment(s, cx, When.TURN_START, NO_BASE)


@kernel
def place_at(s: State, base: int, seat: int) -> int:
    """A seat's place at a base, from 0, or NOBODY if it is not ranked. Tied seats share the best place."""
    if s.totals[base, seat] < 1 and s.at[base] & s.minions & s.controlled[seat] == 0:
        return NOBODY
    place = 0
    for rival in range(s.players):
        place += s.totals[base, rival] > max(s.totals[base, seat], 0)
    return place


@kernel
def _rank(s: State, cx: Context) -> None:
    base = s.scoring
    printed = base_name(s, base)
    s.winners = s.runners_up = 0
    for seat in range(s.players):
        place = place_at(s, base, seat)
        if place != NOBODY:
            s.winners |= (place == 0) << seat
            s.runners_up |= (place == 1) << seat
            emit(s, cx, Log.FIRST + place, seat, NOBODY, NOBODY, printed, NOBODY, s.totals[base, seat])
            if place < 3:
                gain_vp(s, cx, seat, cx.cards[printed].vp[place], NOBODY, printed)
    announce_moment(s, cx, When.ON_SCORING, base)


@kernel
def take_scoring(s: State, cx: Context, base: int) -> None:
    s.scoring, s.phase = base, Phase.RANK
    emit(s, cx, Log.SCORE, s.current, NOBODY, NOBODY, base_name(s, base), NOBODY, s.turn - s.base_since[base])
    announce_moment(s, cx, When.BEFORE_SCORING, base)


@kernel
def _clear_base(s: State, cx: Context) -> None:
    base = s.scoring
    announce(s, cx, When.BASE_REPLACED, s.current, PLAY, NO_SLOT, base, UNCAUSED, EVERYBODY)
    leave(s, s.at[base] | 1 << s.base_slot[base])
    _deal_base(s, cx, base)
    s.scoring = NO_BASE
    answer(s, cx, 0)


@kernel
def clock(s: State) -> int:
    """By turns: at the end of a round, the last seat would stop short of the replies that the first seat sees."""
    return max(s.turn, 1) * TICKS // s.players


@kernel
def sole_leader(s: State, cx: Context) -> int:
    """The seat that would win if the turn ended now, or NO_SEAT."""
    leader, best = NO_SEAT, cx.target_vp - 1
    for seat in range(s.players):
        if s.score[seat] >= best:
            leader, best = (seat if s.score[seat] > best else NO_SEAT), s.score[seat]
    return leader


@kernel
def _next_turn(s: State, cx: Context) -> None:
    _expire(s, cx, False)
    winner = sole_leader(s, cx)
    if winner == NO_SEAT:
        s.current, s.phase = next_seat(s, s.current), Phase.START
    else:
        s.outcome, s.win[winner] = Outcome.FINISHED, 1.0
        emit(s, cx, Log.END, winner, NOBODY, NOBODY, NOBODY, NOBODY, s.score[winner])


@kernel
def _offer_play_phase(s: State, cx: Context) -> None:
    if s.n_lasting or s.having[HAS_RULES] & s.live:
        refresh(s, cx)
    offer_plays(s, cx)
    if (s.having[When.YOUR_TURN] | s.having[When.TALENT]) & s.live or (s.specials[s.current] >> When.YOUR_TURN) & 1:
        refresh(s, cx)
        offer_talents(s, cx)
    offer_plain(s, Choice.STOP, NO_BASE, 0)


@kernel
def _begins(s: State, phase: int, following: int) -> bool:
    """Whether a part of the turn is due, with nothing left to resolve or decide. If so, note what follows it."""
    if s.phase != phase or s.depth or s.n_options or s.outcome != Outcome.PLAYING:
        return False
    s.phase, s.seat = following, s.current
    return True


@kernel
def _offer_mulligan(s: State, cx: Context) -> None:
    if cx.mulligan == Mulligan.NEVER or s.hand[s.current] & s.of_type[s.current, Type.MINION]:
        offer_plain(s, Choice.STOP, NO_BASE, 0)
    else:
        ask(s, s.current, Choice.MULLIGAN, Choice.STOP)
        s.n_options -= cx.mulligan == Mulligan.COMPULSORY


@kernel
def run_phases(s: State, cx: Context) -> None:
    """Go on with the turn as far as the next Play phase. In a line, since a jump for each part is hard to predict."""
    if _begins(s, Phase.RANK, Phase.AFTER_SCORING):
        refresh(s, cx)
        _rank(s, cx)
    if _begins(s, Phase.AFTER_SCORING, Phase.CLEAR_BASE):
        announce_moment(s, cx, When.AFTER_SCORING, s.scoring)
    if _begins(s, Phase.CLEAR_BASE, Phase.SCORE):
        _clear_base(s, cx)
    if _begins(s, Phase.SCORE, Phase.DRAW):
        refresh(s, cx)
        for base in members(ready_bases(s, cx)):
            offer_plain(s, Choice.SCORE, base, 0)
            s.phase = Phase.SCORE
    if _begins(s, Phase.DRAW, Phase.END):
        draw(s, cx, s.current, cx.draw, NOBODY)
        if count(s.hand[s.current]) > cx.hand_limit:
            push(s, cx, cx.hand_limit_ability, NO_SLOT, 0).users = 1 << s.current
    if _begins(s, Phase.END, Phase.NEXT_TURN):
        announce_moment(s, cx, When.TURN_END, NO_BASE)
    if _begins(s, Phase.NEXT_TURN, Phase.NEXT_TURN):
        _next_turn(s, cx)
    if _begins(s, Phase.MULLIGAN, Phase.MULLIGAN):
        _offer_mulligan(s, cx)
    if _begins(s, Phase.START, Phase.OPEN_PLAY):
        _start_turn(s, cx)
    if _begins(s, Phase.OPEN_PLAY, Phase.PLAY):
        s.n_grants = 0
        grant_regular(s, Type.MINION, cx.minions_per_turn)
        grant_regular(s, Type.ACTION, cx.actions_per_turn)
    if _begins(s, Phase.PLAY, Phase.PLAY):
        _offer_play_phase(s, cx)
