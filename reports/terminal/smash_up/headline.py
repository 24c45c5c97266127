"""The best and worst pairs of a run."""

from __future__ import annotations

import polars as pl

from analysis.runs.headline import judged_counts, pair_rates
from analysis.smash_up import GAME
from analysis.smash_up.lineups import lone_deck
from analysis.statistics.ranking import best_first
from reports.terminal.output import say, show_table
from reports.wording.about import precision_note
from reports.wording.smash_up.pairs import against_lone_deck, lone_deck_rate, unplayed_note
from reports.wording.words import interval, number
from simcore.runs.store import Run

_ENDS = 3  # How many of the best and of the worst pairs are shown.


def _print_ends(title: str, rates: pl.DataFrame) -> None:
    ranked = best_first(rates).with_row_index("rank", 1)
    shown = ranked.filter((pl.col("rank") <= _ENDS) | (pl.col("rank") > len(ranked) - _ENDS))
    rows = [
        [str(row["rank"]), row["pair"], number(row["estimate"], "share"), interval(row, "share"), f"{row['games']:,}"]
        for row in shown.iter_rows(named=True)
    ]
    show_table(title, ["rank", "pair", "win rate", "95% interval", "games"], rows, left=2)


def print_leading(run: Run) -> None:
    rates = pair_rates(run).filter(pl.col("players").is_in(judged_counts(run, GAME)))
    for (players,), part in rates.group_by("players", maintain_order=True):
        for sentence in lone_deck_rate(run, players):
            say(f"{players} players: {sentence}")
        title = f"Best and worst faction pairs{against_lone_deck(run)}, {players} players"
        _print_ends(title, part.filter(pl.col("pair") != lone_deck(run)))
        if note := unplayed_note(run, players):
            say(note)
    if note := precision_note(run, GAME, rates, "a pair's win rate"):
        say(note)
