"""The sections that are the same in both games."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.examples import logged, typical
from analysis.runs.headline import FAIR, agent_rates, game_counts, seat_advantage
from analysis.statistics.estimates import flagged
from analysis.studies.folder import study_tables
from reports.page import charts
from reports.page.parts import Chapter, Chart, Finding, Section, Table
from reports.wording.ranking import Row
from reports.wording.words import figure, listing, number

if TYPE_CHECKING:
    from simcore.runs.store import Run


def game_won_by(run: Run, game: str, *conditions: pl.Expr) -> int | None:
    """A typical stored game whose winner's row in `seats`, with `players`, meets the conditions."""
    return typical(run, game, logged(run, game).table("seats").filter(pl.col("win") > 0, *conditions))


def seat_key(players: int, seat: int) -> str:
    """The key under which a game's study `measures` give a seat's advantage."""
    return f"seat/{players}/{seat}"


def _add_seat_finding(run: Run, game: str, chapter: Chapter, row: Row) -> str:
    """Add the finding on a flagged seat, and return a title for the chart."""
    players, seat = row["players"], row["seat"]
    turn = {0: " (first to play)", players - 1: " (last to play)"}.get(seat, "")
    lead = f"With {players} players, seat {seat}{turn}"
    if row["flag"] > 0:
        standing, winner = "an advantage", pl.col("seat") == seat
    else:
        standing, winner = "a disadvantage", pl.col("seat") != seat
    example = game_won_by(run, game, pl.col("players") == players, winner)
    sentence = f"{lead} is at {standing}: {figure(row, 'pp')}."
    chapter.findings.append(Finding(sentence, abs(row["estimate"]), "seats", example, seat_key(players, seat)))
    return f"{lead} is {number(row['estimate'], 'pp')} pp from a fair share of the wins"


def add_seats(run: Run, game: str, chapter: Chapter) -> None:
    """Add the section on seat advantage, with a finding if a seat is surely off by 1 pp or more."""
    seats = flagged(seat_advantage(run, game), matters=0.01)
    title = "No seat is surely 1 pp or more from a fair share of the wins"
    if len(found := seats.filter(pl.col("flag") != 0)):
        size = pl.col("estimate").abs().round(9)  # Two seats' figures mirror each other, and then the first is told.
        furthest = found.sort(size, -pl.col("seat")).row(-1, named=True)
        title = _add_seat_finding(run, game, chapter, furthest)
    chart = charts.lines(
        "seats",
        title,
        seats,
        x="seat",
        x_axis="Seat (0 plays first)",
        axis="Wins above a fair share",
        unit="pp",
        series="players",
        fair=0,
    )
    note = "A row stands out if it is surely 1 pp or more away. Tied winners share a win."
    chapter.sections.append(Section("Seats", items=[chart, Table("seats", "Seat advantage", seats, "pp", note)]))


def add_run_facts(run: Run, game: str, chapter: Chapter) -> None:
    items: list[Chart | Table] = [Table("games", "Games played and capped", game_counts(run, game))]
    if (agents := agent_rates(run, game)) is not None:
        chapter.limits.append("Different agents played. They rotate through the seats, so figures average over them.")
        title = "How often a seat wins, by the agent that plays it"
        items += [
            charts.dots(
                "agents", title, agents, row="agent", panel="players", axis="Win rate", unit="share", fair=FAIR
            ),
            Table("agents", title, agents, "share"),
        ]
    if (budget := study_tables(run, game).get("budget")) is not None:
        items.append(Table("budget", "Games played by the study", budget))
    chapter.sections.append(Section("This run", items=items))


def _mark(repeats: pl.DataFrame) -> tuple[str, str]:
    """A finding's badge, which is the first of these marks that any repeat has, and the words that follow it."""
    under = {mark: repeats.filter(mark=mark)["condition"] for mark in ("flips", "holds", "unclear")}
    found = [(mark, f"under {listing(conditions, 4)}") for mark, conditions in under.items() if len(conditions)]
    (badge, where), *others = found
    clauses = [where, *(f"{mark} {where}" for mark, where in others)]
    return badge, f"{'; '.join(clauses)}."


def add_robustness(run: Run, game: str, chapter: Chapter) -> None:
    """Mark the findings that a study repeated under other conditions."""
    table = study_tables(run, game).get("robustness")
    if table is None:
        chapter.about += " The findings describe these agents and settings: `evenhand study` tests them under others."
        return
    # A study of format 1 has this row, which is a correlation that no finding rests on.
    correlation = pl.when(key="late-premium").then(pl.lit(" (a correlation)")).otherwise(pl.lit(""))
    table = table.with_columns(pl.col("finding") + correlation)
    for (key,), repeats in table.group_by("key"):
        chapter.marks[key] = _mark(repeats)
    text = (
        "The main findings were measured again on fresh deals, at other levels of skill and under any other plausible "
        "settings. A finding holds where its interval excludes 0 on the same side, flips where it excludes 0 on the "
        "other even when widened for the number of conditions, and is otherwise unclear. Shares here run from 0 to 1."
    )
    shown = table.select("finding", "kind", "condition", "mark", "main_estimate", "estimate", "low", "high", "games")
    items = [Table("robustness", "Each finding under each condition", shown, "fine")]
    chapter.sections.append(Section("How far to trust each finding", text, items))
