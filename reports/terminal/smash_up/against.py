"""What to take against some decks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from analysis.smash_up import GAME
from reports.terminal.output import say, show_table
from reports.wording.about import describe
from reports.wording.ranking import too_close
from reports.wording.words import count, figure, interval, listing, number

if TYPE_CHECKING:
    from simcore.runs.store import Run

_ROWS = 12


def print_against(run: Run, rivals: Sequence[str], found: pl.DataFrame) -> None:
    if found.is_empty():
        say(f"Too many games with these decks ended at a cap to say. The run has {describe(run, GAME)}")
        return
    best = found.row(0, named=True)
    players = best["players"]
    say(f"Against {listing(rivals)}, take {best['pair']}: it wins {figure(best, 'share')}.", "bold")
    if close := too_close(found, best, pl.col("pair")):
        say(close.strip())
    rows = [
        (
            row["pair"],
            number(row["estimate"], "share"),
            interval(row, "share"),
            count(row["games"], "game") if row["games"] else "predicted",
        )
        for row in found.head(_ROWS).to_dicts()
    ]
    title = f"The best {len(rows)} of {count(len(found), 'deck')}, with {players} players"
    show_table(title, ["deck", "wins", "95% interval", "this table"], rows)
    say()
    others = " The other seats hold any other decks." if len(rivals) + 1 < players else ""
    say(f"A fair share is {number(1 / players, 'share')}. Every seat order counts alike.{others}")
    say(f"Each chance joins a fitted model with any games of that table, from {describe(run, GAME)}")
