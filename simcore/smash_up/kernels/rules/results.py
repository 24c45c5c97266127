"""Reading a finished game's events into its row and the chunk's tallies."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY, Event, Outcome
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.piles import copies, distinct
from simcore.smash_up.kernels.tallies import MAX_COPIES, STAGE_ENDS, Row, Tally
from simcore.smash_up.mechanics.events import UNDOES, Log
from simcore.smash_up.mechanics.words import Type

PAID, FIRST = range(2)  # The rows of `cx.scoring_sums`.


@kernel
def _close_scoring(s: State, cx: Context, tally: Tally, base: int) -> None:
    kind, paid = cx.cards[base].kind, 0
    for seat in range(s.players):
        vp = cx.scoring_sums[PAID, seat]
        paid += vp
        for half in range(2):
            sums = tally.base_factions[s.players, kind, s.factions[seat, half]]
            sums.scored += 1
            sums.firsts += cx.scoring_sums[FIRST, seat]
            sums.vp += vp
            sums.vp_sq += vp * vp
    tally.bases[s.players, kind].vp += paid
    tally.bases[s.players, kind].vp_sq += paid * paid


@kernel
def _credit(s: State, cx: Context, row: Row, tally: Tally, event: Event) -> None:
    """Count what a card did."""
    card, sums = cx.cards[event.source], tally.cards[s.players, event.source]
    if event.verb != Log.UNAFFECTED:
        sums.fired += 1
    if card.type == Type.BASE or event.actor == NOBODY:
        return
    half = 1 if card.faction == s.factions[event.actor, 1] else 0
    if event.verb == Log.GAIN_VP:
        row.vp_cards[event.actor, half] += event.amount
        sums.vp += event.amount
    elif UNDOES[event.verb] and event.place != NOBODY and event.other != event.actor:
        sums.undid += 1
        if card.faction == s.factions[event.actor, half]:
            row.undid[event.actor, half] += 1


@kernel
def _note_scores(s: State, cx: Context, row: Row) -> bool:
    """Set `half_score` to the VP that have been read so far. True if anybody is halfway to the target."""
    halfway = False
    for seat in range(s.players):
        from_bases = row.vp_first[seat] + row.vp_lower[seat] + row.vp_bases[seat]
        row.half_score[seat] = from_bases + row.vp_cards[seat, 0] + row.vp_cards[seat, 1]
        halfway |= 2 * row.half_score[seat] >= cx.target_vp
    return halfway


@kernel
def _open_scoring(s: State, cx: Context, tally: Tally, event: Event) -> None:
    sums = tally.bases[s.players, cx.cards[event.place].kind]
    sums.scored += 1
    sums.turns += event.amount
    sums.turns_sq += event.amount * event.amount
    for seat in range(s.players):
        cx.scoring_sums[PAID, seat] = cx.scoring_sums[FIRST, seat] = 0


@kernel
def _count_base_vp(cx: Context, row: Row, event: Event, scoring: int) -> None:
    """Count VP for a place, or from a base's ability."""
    seat = event.actor
    if event.source == NOBODY or event.source == scoring:
        cx.scoring_sums[PAID, seat] += event.amount
    if event.source != NOBODY:
        row.vp_bases[seat] += event.amount
    elif cx.scoring_sums[FIRST, seat]:
        row.vp_first[seat] += event.amount
    else:
        row.vp_lower[seat] += event.amount


@kernel
def _read_events(s: State, cx: Context, row: Row, tally: Tally) -> None:
    scoring, halfway = NOBODY, False
    for number in range(cx.n_events):
        event = cx.log[number]
        verb, seat = event.verb, event.actor
        if event.source > 0:
            _credit(s, cx, row, tally, event)
        if verb == Log.PLAY:
            sums = tally.cards[s.players, event.target]
            sums.plays += 1
            if event.other == seat:
                sums.last_played[seat] = tally.games
        elif verb == Log.TURN and not halfway:
            halfway = _note_scores(s, cx, row)  # Between turns, so that everybody has had their share of a base.
        elif verb == Log.SCORE:
            scoring = event.place
            _open_scoring(s, cx, tally, event)
        elif verb == Log.FIRST:
            cx.scoring_sums[FIRST, seat] = 1
        elif verb == Log.GAIN_VP and (event.source == NOBODY or cx.cards[event.source].type == Type.BASE):
            _count_base_vp(cx, row, event, scoring)
        elif verb == Log.PENALTY:
            row.vp_penalty[seat] += event.amount
        elif verb == Log.NEW_BASE and scoring != NOBODY:
            _close_scoring(s, cx, tally, scoring)
            scoring = NOBODY
    if not halfway:
        for seat in range(s.players):
            row.half_score[seat] = s.score[seat]


@kernel
def _tally_card(s: State, tally: Tally, seat: int, index: int) -> None:
    printed, cards, win = s.printed[seat, index], copies(s, seat, index), s.win[seat]
    sums = tally.cards[s.players, printed]
    played = sums.last_played[seat] == tally.games
    # Sums of truths, since branches on them would be hard to predict.
    sums.seats += 1
    sums.could_play += s.could_play[seat] & cards != 0
    sums.did_play += played
    sums.wins_if_played += win * played
    if s.outcome == Outcome.FINISHED:
        for stage in range(len(STAGE_ENDS)):
            dealt = min(count(s.opening[seat, stage] & cards), MAX_COPIES)
            drawn = tally.draws[s.players, printed, stage, dealt]
            drawn.seats += 1
            drawn.wins += win
            drawn.wins_sq += win * win


@kernel
def summarise(s: State, cx: Context, row: Row, tally: Tally) -> None:
    tally.games += 1
    row.turns, row.rounds = s.turn, s.round_no
    _read_events(s, cx, row, tally)
    for seat in range(s.players):
        for index in members(distinct(s, seat, s.of_type[seat, Type.ANY] & ~s.lendable[seat])):
            _tally_card(s, tally, seat, index)
