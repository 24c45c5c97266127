"""Advice on the next pick of a draft, and a crib sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.smash_up import GAME
from analysis.smash_up.draft_evidence import capped_games
from analysis.smash_up.extras import RacedDraft, can_play_on
from analysis.smash_up.picking import snake
from reports.terminal.output import say, show_table
from reports.wording.about import describe
from reports.wording.capped import capped_answer, capped_caveat
from reports.wording.smash_up.draft import method
from reports.wording.words import interval, listing, number

if TYPE_CHECKING:
    from simcore.runs.store import Run


_CRIB_ROWS = 12


def print_draft(run: Run, raced: RacedDraft) -> None:
    """Print the advice on the next pick, and a crib sheet for the whole draft."""
    opening, present, loops = raced
    if present.swamped:
        say(f"The draft seems to end in {listing('+'.join(deck) for deck in present.decks)}.")
        say(capped_answer(*capped_games(present), loops))
        return
    players, made = present.players, len(present.picks)
    advice = present.advice()
    best = advice.row(0, named=True)
    say(f"Pick {made + 1} of {2 * players}, for seat {best['seat']}: take {best['pick']}.", "bold")
    if close := advice.tail(-1).filter(pl.col("high") >= best["low"])["pick"].to_list():
        say(f"These games do not clearly put it ahead of {listing(close)}.")
    if made:
        _show_lines(f"Options for seat {best['seat']}", advice, snake(players)[made + 1 :])
    title = f"Crib sheet for {players} players: each first pick and the best replies"
    _show_lines(title, opening.advice(), snake(players)[1:])
    say()
    say(method(present))
    if not can_play_on(run):
        say("No line was played afresh, since this release plays Smash Up otherwise than the one that made this run.")
    say(f"From {describe(run, GAME)}")
    if present.judge.model.field.capped:
        say(capped_caveat(loops))


def _show_lines(title: str, advice: pl.DataFrame, seats: list[int]) -> None:
    rows = [
        [row["pick"], ", ".join(row["then"]), number(row["estimate"], "share"), interval(row, "share")]
        for row in advice.head(_CRIB_ROWS).iter_rows(named=True)
    ]
    then = f"then (seat {', '.join(map(str, seats))})" if seats else ""
    show_table(title, ["pick", then, "picker wins", "95% interval"], rows, left=2)
