"""The section on what the round cards are worth."""

import polars as pl

from analysis.runs.headline import round_values
from analysis.smiley_face import figures
from analysis.smiley_face.experiments import by_schedule
from analysis.smiley_face.round_cards import CardWorth, card_worth
from analysis.statistics.estimates import COLUMNS
from reports.chapters.smiley_face.scope import Scope, shown
from reports.page import charts
from reports.page.parts import ASSUMPTION, CORRELATION, Chart, Table
from reports.wording.smiley_face.round_cards import EFFECT, RESCORED, VALUE, method
from reports.wording.smiley_face.study import STUDY
from reports.wording.words import figure, listing, number

_AXIS = "Added chance to win"
_WINNERS = "How much more often a round's winner wins the game than another player"
_NO_VALUE = f"{CORRELATION} It is not the card's value, since a round's winners are no random sample of the seats."


def _find(scope: Scope, worth: CardWorth) -> None:
    """The last two rounds' cards, beside the first's."""
    last = figures.round_count(scope.run)
    rounds = worth.values.filter(pl.col("round").is_in([1, last - 1, last]), players=scope.players)
    quoted = rounds.reverse().to_dicts()
    if not quoted:
        return
    gains = listing(f"{figure(row, 'pp')} for round {row['round']}" for row in quoted)
    words = f"being handed a round's card adds to a seat's chance to win: {gains}"
    how = "Rivals react, as the games were played on." if worth.played_on else "By rescoring, so rivals do not react."
    example = scope.game_with(pl.col("round") == last, pl.col("win") == 1, ~pl.col("swapped"))
    scope.find(words, quoted[0]["estimate"], "round-card-value", example, "late-card", f"{how} {ASSUMPTION}")


def _values(scope: Scope, worth: CardWorth) -> list[Chart | Table]:
    title = scope.title(
        scope.row(worth.values, round=figures.round_count(scope.run)),
        lambda row: (
            f"being handed round {row['round']}'s card is worth {number(row['estimate'], 'pp')} pp of the chance to win"
        ),
        VALUE,
    )
    chart = charts.lines(
        "round-card-value",
        title,
        worth.values,
        x="round",
        x_axis="Card of round",
        axis=_AXIS,
        unit="pp",
        series="players",
        fair=0,
    )
    return shown(chart, VALUE, worth.values, "pp", method(worth))


def _beside(scope: Scope, worth: CardWorth) -> list[Chart | Table]:
    """The other measures of a card."""
    rescored, effects = figures.round_card_values(scope.run), figures.round_card_effects(scope.run)
    measures = {"to any seat, played on": worth.values} if worth.played_on else {}
    measures |= {"to any seat, rescored": rescored, "to its taker, rescored": effects}
    together = pl.concat(
        frame.select("players", "round", *COLUMNS, measure=pl.lit(name)) for name, frame in measures.items()
    )
    chart = charts.lines(
        "round-card",
        "What each round's card adds for any seat, and what it added for its taker",
        together,
        x="round",
        x_axis="Card of round",
        axis=_AXIS,
        unit="pp",
        series="measure",
        panel="players",
        fair=0,
    )
    note = "Each game in which somebody took the card is scored again without it, and nothing else changes."
    items = shown(chart, EFFECT, effects, "pp", note)
    if worth.played_on:
        items.append(Table("round-card-rescored", f"{VALUE}. {RESCORED}", rescored, "pp"))
    return [*items, Table("round-value", _WINNERS, round_values(scope.run), "pp", _NO_VALUE)]


def _schedule_values(scope: Scope, values: pl.DataFrame) -> list[Chart | Table]:
    lasts = values.filter(pl.col("round") == pl.col("round").max().over("schedule"), players=scope.players)
    what = title = "What each round's card is worth under each guess at the round values, by rescoring"
    if len(gains := lasts["estimate"].sort()):
        title = (
            f"With {scope.players} players, the last round's card is worth {number(gains[0], 'pp')} to "
            f"{number(gains[-1], 'pp')} pp, depending on which round values are right"
        )
    chart = charts.lines(
        "schedules",
        title,
        values,
        x="round",
        x_axis="Card of round",
        axis=_AXIS,
        unit="pp",
        series="schedule",
        panel="players",
        fair=0,
        note="By rescoring, so rivals do not react.",
    )
    return shown(chart, what, values, "pp")


def _schedules(scope: Scope) -> list[Chart | Table]:
    tables = by_schedule(scope.run)
    items: list[Chart | Table] = []
    if (values := tables.get("schedule-card-values")) is not None:
        items += _schedule_values(scope, values)
    if (losses := tables.get("schedule-comebacks")) is not None:
        title = "How often the leader with two rounds left loses, by round values"
        items.append(Table("schedule-comebacks", title, losses, "share"))
    if (winners := tables.get("schedule-values")) is not None:
        items.append(Table("schedule-winners", f"{_WINNERS}, by round values", winners, "pp", _NO_VALUE))
    return items


def add_round_cards(scope: Scope) -> None:
    worth, schedules = card_worth(scope.run), _schedules(scope)
    _find(scope, worth)
    text = f"{method(worth)} The round values are a guess, and these figures follow them."
    if not schedules:
        text += f" {STUDY} shows them under the other guesses."
    scope.section("Round cards", text, [*_values(scope, worth), *_beside(scope, worth), *schedules])
