"""The sections on cards: their strength against a blank, their timing, and how often they are played."""

import polars as pl

from analysis.runs.examples import logged, typical
from analysis.runs.headline import holds
from analysis.smash_up import GAME
from analysis.smash_up.blanks import blank_values
from analysis.smash_up.cards import card_use, card_values
from analysis.statistics.sharpness import typical_sampling_error
from reports.chapters.smash_up.scope import TIERS, Scope
from reports.page import charts
from reports.page.parts import Table
from reports.wording.ranking import Row, ends, extremes, leading
from reports.wording.words import figure
from simcore.smash_up.cards.labels import labels

NAMED = pl.format("{} ({})", "card", "faction").alias("name")
_FLAGS = "A row stands out if it is 1 pp or more away, and surely so even among this many rows."
_DRAWN = 24


def _game_with_card(scope: Scope, row: Row, won: bool) -> int | None:
    """A typical game in which the card was played by its faction's player, who won or lost."""
    if not scope.run.plan(GAME).events:
        return None
    # Events of format 1 have a card's bare name even where another faction shares it.
    names = [row["card"], labels(scope.run.plan(GAME).rules).get((row["faction"], row["card"]), row["card"])]
    card = pl.col("source").is_in(names) | pl.col("target").is_in(names)
    plays = logged(scope.run, GAME).raw("events").filter(card, verb="play").select("game_id", seat="actor")
    seats = scope.stored_seats().filter(holds(row["faction"]), (pl.col("win") > 0) == won)
    return typical(scope.run, GAME, seats.join(plays, on=["game_id", "seat"], how="semi"))


def add_strengths(scope: Scope) -> None:
    values = scope.mine(blank_values(scope.run))
    if values.is_empty():
        return
    title = "No card is surely 1 pp or more from a blank"
    for row in reversed(list(extremes(values))):
        verb, close = leading(values, row, NAMED)
        card = f"{row['card']} ({row['faction']})"
        strong = row["flag"] > 0
        title = f"The strongest card {verb} {card}" if strong else f"{card} is worse than a blank"
        sentence = f"{title}: one copy is worth {figure(row, 'pp')} against a card that cannot be played."
        if strong:
            sentence += close
        scope.finding(sentence, row["estimate"], "blanks", _game_with_card(scope, row, won=strong))
    reach = 100 * typical_sampling_error(values)
    sharpness = f"A typical card's sampling error is ±{reach:.1f} pp, and eight times the games would about halve that."
    note = f"The highest and lowest {_DRAWN // 2} of {len(values)}. " if len(values) > _DRAWN else ""
    scope.section(
        "Cards against a blank",
        "How much one copy of a card adds to its player's chance to win. It is measured in extra games, in which "
        "copies were swapped for blanks that can be drawn and discarded but never played. "
        f"{sharpness} {TIERS}",
        charts.dots(
            scope.name("blanks"),
            scope.titled(title),
            ends(values.with_columns(NAMED), _DRAWN),
            row="name",
            axis="Worth of one copy against a blank",
            unit="pp",
            fair=0,
            note=f"{note}Cards whose intervals overlap may be in either order.",
        ),
        Table(scope.name("blanks"), "Each card against a blank", values.drop("players"), "pp", _FLAGS, heading="worth"),
    )


def add_timing(scope: Scope) -> None:
    values = scope.mine(card_values(scope.run))
    early = values.filter(stage="early").sort("estimate", descending=True)
    title = "No card surely gains 1 pp or more from being drawn early"
    for row in extremes(early.filter(flag=1)):
        verb, close = leading(early, row, NAMED)
        title = f"The card that gains most from an early draw {verb} {row['card']} ({row['faction']})"
        sentence = f"{title}: {figure(row, 'pp')} against lying at the bottom of the deck.{close}"
        example = _game_with_card(scope, row, won=True)
        measure = ("card early", row["faction"], row["card"])
        scope.finding(f"{sentence} That is its timing, not its strength.", 0, "card-timing", example, measure)
    drawn = ends(early, _DRAWN).select("faction", "card")
    shown = drawn.join(values, on=["faction", "card"], maintain_order="left_right")
    chart = charts.dots(
        scope.name("card-timing"),
        scope.titled(title),
        shown.with_columns(NAMED),
        row="name",
        series="stage",
        axis="Change in the chance to win, against lying at the bottom",
        unit="pp",
        fair=0,
        note=f"The highest and lowest of {len(early)} cards, so some miss 0 by chance: the table says which stand out.",
    )
    scope.section(
        "When cards are best drawn",
        "The shuffle puts each card early (places 1 to 11 of the deck), in the middle (12 to 21), late (22 to 31) or "
        "at the bottom. Each figure is the change in winning when the card trades its place at the bottom with an "
        "average card of that stage. Most players draw into the bottom too, so this measures timing, not strength.",
        chart if len(early) else None,
        Table(scope.name("card-timing"), "Each card's timing at each stage", values.drop("players"), "pp", _FLAGS),
        Table(
            scope.name("card-use"),
            "How often each card is played when it can be",
            scope.mine(card_use(scope.run)).drop("players"),
            "share",
            "“Won if played” is only a correlation: long games and players who are ahead play more cards.",
            {"won_if_played": "share"},
        ),
    )
