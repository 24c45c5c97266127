"""Reading a finished game's events into its row and the chunk's tallies."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY, Event, Outcome
from simcore.smash_up.kernels.codes import Log, Type
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.piles import copies, distinct
from simcore.smash_up.kernels.tallies import MAX_COPIES, STAGE_ENDS, Row, Tally

UNDOING = 1 << Log.DESTROY | 1 << Log.RETURN | 1 << Log.MOVE | 1 << Log.DECK_TOP | 1 << Log.DECK_BOTTOM
UNDOING |= 1 << Log.SHUFFLE_IN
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
    sums.fired += event.verb != Log.UNAFFECTED
    if card.type == Type.BASE or event.actor == NOBODY:
        return
    half = 1 if card.faction == s.factions[event.actor, 1] else 0
    if event.verb == Log.GAIN_VP:
        row.vp_cards[event.actor, half] += event.amount
        sums.vp += event.amount
    elif (UNDOING >> event.verb) & 1 and event.place != NOBODY and event.other != event.actor:
        sums.undid += 1
        row.undid[event.actor, half] += card.faction == s.factions[event.actor, half]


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
        elif verb == Log.TURN:
            # Looked at between turns, so that everybody has had their share of a base.
            if not halfway:
                for other in range(s.players):
                    vp = row.vp_first[other] + row.vp_lower[other] + row.vp_bases[other]
                    row.half_score[other] = vp + row.vp_cards[other, 0] + row.vp_cards[other, 1]
                    halfway = halfway or 2 * row.half_score[other] >= cx.target_vp
        elif verb == Log.SCORE:
            scoring, sums = event.place, tally.bases[s.players, cx.cards[event.place].kind]
            sums.scored += 1
            sums.turns += event.amount
            sums.turns_sq += event.amount * event.amount
            for other in range(s.players):
                cx.scoring_sums[PAID, other] = cx.scoring_sums[FIRST, other] = 0
        elif verb == Log.FIRST:
            cx.scoring_sums[FIRST, seat] = 1
        elif verb == Log.GAIN_VP and (event.source == NOBODY or cx.cards[event.source].type == Type.BASE):
            cx.scoring_sums[PAID, seat] += event.amount if event.source == NOBODY or event.source == scoring else 0
            if event.source != NOBODY:
                row.vp_bases[seat] += event.amount
            elif cx.scoring_sums[FIRST, seat]:
                row.vp_first[seat] += event.amount
            else:
                row.vp_lower[seat] += event.amount
        elif verb == Log.NEW_BASE and scoring != NOBODY:
            _close_scoring(s, cx, tally, scoring)
            scoring = NOBODY
    for seat in range(0 if halfway else s.players):
        row.half_score[seat] = s.score[seat]


@kernel
def summarise(s: State, cx: Context, row: Row, tally: Tally) -> None:
    tally.games += 1
    row.turns, row.rounds = s.turn, s.round_no
    _read_events(s, cx, row, tally)
    for seat in range(s.players):
        win = s.win[seat]
        for index in members(distinct(s, seat, s.of_type[seat, Type.ANY])):
            printed, cards = s.printed[seat, index], copies(s, seat, index)
            sums = tally.cards[s.players, printed]
            played = sums.last_played[seat] == tally.games
            sums.seats += 1
            sums.could_play += s.could_play[seat] & cards != 0
            sums.did_play += played
            sums.wins_if_played += win * played
            for stage in range(len(STAGE_ENDS) if s.outcome == Outcome.FINISHED else 0):
                drawn = tally.draws[s.players, printed, stage, min(count(s.opening[seat, stage] & cards), MAX_COPIES)]
                drawn.seats += 1
                drawn.wins += win
                drawn.wins_sq += win * win
