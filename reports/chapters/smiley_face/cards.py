"""The section on what each card in a hand is worth."""

import polars as pl

from analysis.runs.examples import typical
from analysis.smiley_face.figures import hand_card_values
from analysis.smiley_face.totals import GAME
from analysis.statistics.estimates import flagged
from reports.chapters.smiley_face.scope import Scope, shown
from reports.page import charts
from reports.page.parts import Table
from reports.wording.about import precision_note
from reports.wording.words import figure, number


def game_won_with(scope: Scope, card: str) -> int | None:
    """A typical stored game whose winner played such a card."""
    value = card.removeprefix("emotion")
    plays = scope.logged("events").filter(pl.col("source").str.ends_with(value), verb="play")
    winners = scope.logged("seats").filter(win=1)
    return typical(scope.run, GAME, plays.join(winners, left_on=["game_id", "actor"], right_on=["game_id", "seat"]))


def add_hand_cards(scope: Scope) -> None:
    overall = flagged(hand_card_values(scope.run, False), matters=0.01)
    by_round = flagged(hand_card_values(scope.run), matters=0.01)
    if note := precision_note(scope.run, GAME, by_round, "each card's value in each round", 0.01):
        scope.chapter.limits.append(note)
    mischief = ~pl.col("card").str.starts_with("emotion")
    for kind, cards in (("emotion", overall.filter(~mischief)), ("mischief", overall.filter(mischief))):
        if row := scope.foremost(cards):
            words = f"of the {kind} cards, drawing {row['card']} measures highest: {figure(row, 'pp')} on winning"
            words += scope.too_close(cards, row, "card")
            scope.find(words, row["estimate"], "cards", game_won_with(scope, row["card"]), f"card/{row['card']}")
    title = scope.title(
        scope.foremost(overall),
        lambda row: f"drawing {row['card']} measures highest, at {number(row['estimate'], 'pp')} pp",
        "What drawing each card is worth",
    )
    chart = charts.dots(
        "cards", title, overall, row="card", series="players", axis="Effect of a draw on winning", unit="pp", fair=0
    )
    note = "A row stands out if it is surely 1 pp or more away. A card drawn fewer than 30 times has no row."
    items = shown(chart, "What drawing each card is worth, over all rounds", overall, "pp", note)
    # A card that is seldom drawn for some round would set the colour scale by its noise.
    reach = pl.col("high") - pl.col("low")
    usual = by_round.filter(players=scope.players).filter(reach <= 20 * reach.median())
    title = scope.title(
        scope.foremost(usual),
        lambda row: f"{row['card']} for round {row['round']} measures highest, at {number(row['estimate'], 'pp')} pp",
        f"What drawing each card for each round is worth, with {scope.players} players",
    )
    if len(usual):
        items.append(
            charts.heat_map(
                "cards-by-round",
                title,
                usual,
                row="card",
                column="round",
                row_axis="Card",
                column_axis="Drawn for round",
                axis="Effect on winning",
                unit="pp",
                note="A cell with too few draws is hatched. The table has every cell, and every player count.",
            )
        )
    items.append(Table("cards-by-round", "What drawing each card for each round is worth", by_round, "pp", note))
    text = (
        "Who gets which card of a refill is pure chance, so comparing those players shows what a card causes. Each "
        "figure is against the other cards of the same refill, and includes keeping the card for a later round."
    )
    scope.section("Cards in hand", text, items)
