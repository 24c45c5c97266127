"""The section on support and gifts."""

import polars as pl

from analysis.smiley_face import figures
from analysis.smiley_face.totals import HIGH_CARD
from reports.chapters.smiley_face.scope import Scope, shown
from reports.page import charts
from reports.page.parts import CORRELATION, Chart, Table
from reports.wording.ranking import Row
from reports.wording.smiley_face.study import STUDY
from reports.wording.words import figure, number


def _gifts(scope: Scope) -> list[Chart | Table]:
    gifts = figures.gift_effects(scope.run)
    row = scope.row(gifts, measure="a gift decides")
    high = scope.row(gifts, measure="a gift of a 4 or 5 decides")
    if row and high:
        words = f"a gift decides {figure(row, 'share')} of won rounds, and a gift of a 4 or 5 {figure(high, 'share')}"
        example = scope.game_with(pl.col("gift_decided"), pl.col("gift") >= HIGH_CARD)
        scope.find(words, row["estimate"] / scope.players, "gifts", example, "gifts")
    title = scope.title(row, lambda row: f"a gift decides {number(row['estimate'], 'share')} of won rounds", "Gifts")
    chart = charts.lines(
        "gifts",
        title,
        gifts,
        x="players",
        x_axis="Players",
        axis="Rounds with a winner",
        unit="share",
        series="measure",
        note="A gift decides if the winner still has it, and would have tied or lost without it.",
    )
    return shown(chart, "Gifts", gifts, "share")


def _gain_words(row: Row) -> str:
    return f"supporting at once is worth {number(row['estimate'], 'pp')} pp against fighting on ({row['case']})"


def _supporting_at_once(scope: Scope, forks: pl.DataFrame) -> list[Chart | Table]:
    what = "Supporting at once against fighting on"
    cases = forks.with_columns(case=pl.format("{}, {}", "standing", "stage"))
    largest = cases.filter(pl.col("flag") != 0).sort(pl.col("estimate").abs(), descending=True)
    title = scope.title(scope.row(largest), _gain_words, what)
    chart = charts.dots(
        "support-now", title, cases, row="case", series="players", axis="Gain from supporting", unit="pp", fair=0
    )
    return shown(chart, what, forks, "pp")


def add_support(scope: Scope) -> None:
    note = (
        "Support pays out: supports that earn a reward. Points by support: supporters' share of all points. Supporter "
        f"earns more: rewards above the winner's. {CORRELATION}"
    )
    supported = "Players with a supporter, in a round that is played out"
    items = [
        *_gifts(scope),
        Table("support", "What support earns", figures.support_returns(scope.run), "share", note),
        Table("supported", supported, figures.support_counts(scope.run)),
    ]
    text = f"{STUDY} plays support against fighting on from the same positions."
    if (forks := scope.studied.get("support-now")) is not None:
        text = (
            "On its second turn of a round a player either supports the seat that it thinks best, or fights on and "
            "supports nobody in that round. Both games go on with the same cards to come. A case that arose in "
            "fewer than 30 games is left out, and needs a larger study."
        )
        items += _supporting_at_once(scope, forks)
    scope.section("Support and gifts", text, items)
