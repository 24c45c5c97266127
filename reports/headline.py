"""The first findings of a run, in the terminal. Loads neither matplotlib nor scipy."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.headline import agent_rates, pair_rates, round_values, seat_advantage
from reports.about import describe, partial_note, precision_note
from reports.terminal import say, show_grid, show_table
from reports.words import interval, number
from simcore.game import definition

if TYPE_CHECKING:
    from simcore.store import Run

_ENDS = 3  # How many of the best and of the worst pairs are shown.


def print_headline(run: Run) -> None:
    """Print each game's main figures with their 95% intervals."""
    for game in run.unstarted:
        say(partial_note(run, game))
    for game in run.games:
        say()
        say(definition(game).title, "bold underline")
        say(f"{describe(run, game)} {partial_note(run, game)}".strip())
        seats = seat_advantage(run, game)
        if seats.is_empty():
            say("No game finished, so there is nothing to estimate.")
            continue
        (_pairs if game == "smash-up" else _rounds)(run)
        show_grid("Seat advantage: points above a fair share of the wins (seat 0 plays first)", seats, "seat", "points")
        if (agents := agent_rates(run, game)) is not None:
            show_grid("Win rate of a seat played by each agent", agents, "agent", "share")


def _rounds(run: Run) -> None:
    values = round_values(run).sort("round")
    if values.is_empty():
        say("No round had a winner.")
        return
    named = values.with_columns(round=pl.format("{} (pays {})", "round", "points"))
    show_grid(
        "What winning a round is worth: its winner's extra chance to win the game, in points", named, "round", "points"
    )
    say("That is a correlation: what won a round may also win later ones.")
    if note := precision_note(run, "smiley-face", values, "a round's value"):
        say(note)


def _pairs(run: Run) -> None:
    rates = pair_rates(run)
    for (players,), part in rates.group_by("players", maintain_order=True):
        ranked = part.sort("estimate", "pair", descending=[True, False]).with_row_index("rank", 1)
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
