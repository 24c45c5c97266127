"""A comparison of decks."""

import polars as pl

from analysis.smash_up.compare import Comparison
from reports.terminal.output import say, show_table
from reports.wording.capped import capped_answer, capped_caveat
from reports.wording.ranking import ends
from reports.wording.words import Unit, count, interval, listing, number

_TITLES = {
    "deck": "Win rate",
    "opponent": "Win rate of {} against each pair",
    "partner": "Win rate of {} with each partner",
}
_MOST_ROWS, _MOST_CARDS = 30, 10


def _show(title: str, frame: pl.DataFrame, keys: list[str], unit: Unit) -> None:
    rows = [
        [*(str(row[key]) for key in keys), number(row["estimate"], unit), interval(row, unit), f"{row['games']:,}"]
        for row in frame.iter_rows(named=True)
    ]
    if rows:
        show_table(title, [*keys, "estimate", "95% interval", "games"], rows, left=len(keys))


def print_comparison(result: Comparison) -> None:
    plan, key = result.plan, result.rates.columns[0]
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
    _show(_TITLES[key].format("+".join(plan.focus)), ends(result.rates, _MOST_ROWS), [key], "share")
    _show("Win rate by seat (seat 0 plays first)", result.seats, ["deck", "seat"], "share")
    _show("Margin in VP over the best opponent", result.margins, ["deck"], "change")
    _show_cards(result.cards)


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
