"""The sections on the players: luck against skill, and styles of play."""

import polars as pl

from analysis.runs.examples import typical
from analysis.smiley_face.experiments import DUMPING
from analysis.smiley_face.figures import opening_luck, seat_order
from analysis.smiley_face.totals import GAME
from analysis.statistics.estimates import COLUMNS
from reports.chapters.smiley_face.scope import Scope, shown
from reports.page import charts
from reports.page.parts import Table
from reports.wording.ranking import Row
from reports.wording.smiley_face.study import STUDY
from reports.wording.words import figure, number


def _deal_words(row: Row) -> str:
    if row["low"] <= 0 <= row["high"]:
        return "the best opening hand gives no sure edge"
    return f"the best opening hand is worth {number(row['estimate'], 'pp')} pp"


def add_luck(scope: Scope) -> None:
    deal = opening_luck(scope.run)
    row = scope.row(deal)
    if row and row["low"] > 0:
        best = scope.logged("seats").filter(pl.col("opening") == pl.col("opening").max().over("game_id"), win=1)
        words = f"the best opening hand wins {figure(row, 'pp')} above a fair share"
        scope.find(words, row["estimate"], "luck", typical(scope.run, GAME, best), "opening")
    edges = {"best opening hand": deal, "first seat over last": seat_order(scope.run)}
    parts = [frame.select("players", *COLUMNS, edge=pl.lit(name)) for name, frame in edges.items()]
    text = "The best opening hand is the one with the highest score in one suit."
    title = scope.title(row, _deal_words, "Edges from luck")
    if (skill := scope.studied.get("skill")) is None:
        text += f" {STUDY} sets the edge of a better player beside it."
    else:
        text += " Skill is one player of another level at the table, in every seat of the same deals."
        parts += [skill.select("players", *COLUMNS, edge="match")]
        if row and (better := scope.row(skill, match="heuristic among random")) and better["low"] > 0:
            title += f", and sensible play among careless players is worth {number(better['estimate'], 'pp')} pp"
    frame = pl.concat(parts, how="vertical_relaxed").select("edge", "players", *COLUMNS)
    chart = charts.dots("luck", title, frame, row="edge", series="players", axis="Edge in wins", unit="pp", fair=0)
    scope.section("Luck against skill", text, shown(chart, "Edges from luck and from skill", frame, "pp"))


def add_styles(scope: Scope) -> None:
    if (styles := scope.studied.get("styles")) is None:
        return
    comparable = styles.filter(pl.col("style") != DUMPING)
    worst, best = scope.foremost(comparable, -1), scope.foremost(comparable)
    for row, kind in ((worst, "costliest"), (best, "best")):
        if row:
            words = f"the {kind} style tried is {row['style']}: {figure(row, 'pp')} from a fair share of the wins"
            scope.find(words + scope.too_close(comparable, row, "style"), row["estimate"], "styles", None)
    title = scope.title(
        worst,
        lambda row: f"{row['style']} measures lowest, at {number(row['estimate'], 'pp')} pp",
        "Wins above a fair share, by style of play",
    )
    chart = charts.dots(
        "styles", title, styles, row="style", series="players", axis="Wins above a fair share", unit="pp", fair=0
    )
    text = (
        "One player has the style or the restriction and the rest are heuristics, unless it says otherwise. Each deal "
        "is played with that player in every seat. What a restriction costs is what the option is worth. A "
        "forbidden card also stays in the hand and blocks a draw, which is part of that cost."
    )
    note = "The share of rounds that a bluffer ends with a supporter and does not win, less that of the other players."
    misled = Table("bluffing", "Supporters that a bluffer misleads", scope.studied["bluffing"], "pp", note)
    scope.section("Strategies and restrictions", text, [*shown(chart, "Styles of play", styles, "pp"), misled])
