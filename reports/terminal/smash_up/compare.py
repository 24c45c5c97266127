"""A comparison of decks."""

import polars as pl

from analysis.smash_up.compare import MOST_ROWS, Comparison
from analysis.statistics.estimates import simultaneous_shares
from analysis.statistics.sharpness import typical_half_width
from reports.terminal.output import say, show_table
from reports.wording.capped import capped_answer, capped_caveat
from reports.wording.ranking import ends
from reports.wording.words import Unit, count, interval, listing, number

_TITLES = {
    "deck": "Win rate",
    "opponent": "Win rate of {} against each pair",
    "partner": "Win rate of {} with each partner",
}
_MOST_CARDS = 10
_ENDS = 10  # Rows shown from each end of a long table.


def _show(title: str, frame: pl.DataFrame, keys: list[str], unit: Unit) -> None:
    rows = [
        [*(str(row[key]) for key in keys), number(row["estimate"], unit), interval(row, unit), f"{row['games']:,}"]
        for row in frame.iter_rows(named=True)
    ]
    if rows:
        show_table(title, [*keys, "estimate", "95% interval", "games"], rows, left=len(keys))


def print_comparison(result: Comparison) -> None:
    plan = result.plan
    agents = listing(agent.name for agent in plan.agents)
    games = f"{count(result.games, 'game')} of {plan.players[0]} players"
    say(f"{games}, played by {agents}, seed {plan.seed}. Capped: {result.capped:,}.")
    if result.rates.is_empty():
        say(capped_answer(result.capped, result.games, result.loops))
        return
    if result.capped:
        say(capped_caveat(result.loops))
    if not result.reached:
        say("The limit on games came before the precision that was asked for. Raise --games to reach it.")
    if plan.focus:
        _show("Overall win rate", result.overall, ["deck"], "share")
    if result.extremes.is_empty():
        _show_rates(result)
    else:
        _show_extremes(result)
    _show("Win rate by seat (seat 0 plays first)", result.seats, ["deck", "seat"], "share")
    _show("Margin in VP over the best opponent", result.margins, ["deck"], "change")
    _show_cards(result.cards)


def _show_rates(result: Comparison) -> None:
    rates = result.rates
    key = rates.columns[0]
    title = _TITLES[key].format("+".join(result.plan.focus))
    if len(rates) <= MOST_ROWS:
        _show(title, rates, [key], "share")
        return
    _show(title, ends(simultaneous_shares(rates), 2 * _ENDS), [key], "share")
    say(
        f"These are the highest and lowest {_ENDS} of {len(rates):,}, so luck has pushed them apart. "
        "Their intervals are widened to allow for that. --json has every row."
    )


def _show_extremes(result: Comparison) -> None:
    deck = "+".join(result.plan.focus)
    for end in ("best", "worst"):
        title = f"Win rate of {deck} against the pairs that suit it {end}"
        _show(title, result.extremes.filter(end=end), ["opponent"], "share")
    reach = 100 * typical_half_width(result.rates)
    say(
        f"These were chosen from {len(result.rates):,} pairs and then played afresh. Their intervals all hold at once. "
        "A pair that is not shown may be about as extreme."
    )
    say(f"--json has every pair, to about ±{reach:.1f} percentage points. --precision sharpens them all.")


def _show_cards(cards: pl.DataFrame) -> None:
    deciding = cards.filter(pl.col("flag") != 0).head(_MOST_CARDS)
    title = "Cards that decide it: percentage points that one copy adds, against a blank"
    _show(title, deciding, ["faction", "card"], "pp")
    if cards.is_empty():
        say()
        say("No card was measured against a blank, since too few games were played, or too many were capped.")
    elif deciding.is_empty():
        say()
        say("These games show no card that is surely a percentage point or more from a blank.")
    else:
        say("Cards whose intervals overlap may be in either order.")
