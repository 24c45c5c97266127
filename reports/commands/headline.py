"""The first findings of a run, in the terminal. Loads neither matplotlib nor scipy."""

from __future__ import annotations

import polars as pl

from analysis.runs.headline import agent_rates, judged_counts, pair_rates, seat_advantage
from analysis.runs.opening import taking_folders
from reports.chapters.about import capped_notes, describe, partial_note, precision_note
from reports.chapters.smiley_face.headline import print_rounds
from reports.terminal import say, show_grid, show_table
from reports.words import interval, number
from simcore.registry import definition
from simcore.runs.store import Run

_ENDS = 3  # How many of the best and of the worst pairs are shown.


@taking_folders
def print_headline(run: Run) -> None:
    """Print each game's main figures with their 95% intervals."""
    for game in run.unstarted:
        say(partial_note(run, game))
    for game in run.games:
        say()
        say(definition(game).title, "bold underline")
        say(f"{describe(run, game)} {partial_note(run, game)}".strip())
        for note in capped_notes(run, game):
            say(note)
        if not judged_counts(run, game):
            continue
        seats = seat_advantage(run, game)
        (_pairs if game == "smash-up" else print_rounds)(run)
        show_grid("Seat advantage: points above a fair share of the wins (seat 0 plays first)", seats, "seat", "points")
        if (agents := agent_rates(run, game)) is not None:
            show_grid("Win rate of a seat played by each agent", agents, "agent", "share")


def _pairs(run: Run) -> None:
    rates = pair_rates(run).filter(pl.col("players").is_in(judged_counts(run, "smash-up")))
    for (players,), part in rates.group_by("players", maintain_order=True):
        ranked = part.sort("estimate", descending=True, maintain_order=True).with_row_index("rank", 1)
        shown = ranked.filter((pl.col("rank") <= _ENDS) | (pl.col("rank") > len(ranked) - _ENDS))
        rows = [
            [
                str(row["rank"]),
                row["pair"],
                number(row["estimate"], "share"),
                interval(row, "share"),
                f"{row['games']:,}",
            ]
            for row in shown.iter_rows(named=True)
        ]
        headings = ["rank", "pair", "win rate", "95% interval", "games"]
        show_table(f"Best and worst faction pairs, {players} players", headings, rows, left=2)
    if note := precision_note(run, "smash-up", rates, "a pair's win rate"):
        say(note)
