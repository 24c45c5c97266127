"""The sections on cards, bases, what factions do, and how games go."""

import polars as pl

from analysis.examples import logged, typical
from analysis.smash_up import GAME
from analysis.smash_up.cards import base_favourites, base_figures, card_use, card_values
from analysis.smash_up.flow import BEHIND, distribution, game_flow, undoing, vp_sources
from analysis.study import study_tables
from reports import charts
from reports.parts import Chart, Table
from reports.smash_up.scope import MOST_DRAWN, Row, Scope, ends, extremes, holds
from reports.words import figure, number

_NAMED = pl.format("{} ({})", "card", "faction").alias("name")
_CARD_FLAGS = "A flag needs 1 point, and is corrected for the number of rows."
_CARDS_DRAWN = 24


def _game_with_card(scope: Scope, row: Row, won: bool) -> int | None:
    """A typical game in which the card was played by its faction's player, who won or lost."""
    if not scope.run.plan(GAME).events:
        return None
    card = (pl.col("source") == row["card"]) | (pl.col("target") == row["card"])
    plays = logged(scope.run, GAME).raw("events").filter(card, verb="play").select("game_id", seat="actor")
    seats = scope.stored_seats().filter(holds(row["faction"]), (pl.col("win") > 0) == won)
    return typical(scope.run, GAME, seats.join(plays, on=["game_id", "seat"], how="semi"))


def _stage_chart(scope: Scope, values: pl.DataFrame, stage: str, title: str) -> Chart | None:
    ranked = values.filter(stage=stage).sort("estimate", descending=True)
    shown = (
        ends(ranked, _CARDS_DRAWN)
        .select("faction", "card")
        .join(values, on=["faction", "card"], maintain_order="left_right")
    )
    chart = charts.dots(
        scope.name(f"cards-{stage}"), scope.titled(title), shown.with_columns(_NAMED), row="name", series="stage",
        axis="Change in the chance to win, against an average card", unit="points", fair=0,
        note=f"The best and worst {stage} cards of {len(ranked)}.",
    )  # fmt: skip
    return chart if len(ranked) else None


def add_cards(scope: Scope) -> None:
    values, drawn = scope.mine(card_values(scope.run)), []
    for stage in ("early", "late"):
        titles = []
        for row in extremes(values.filter(stage=stage)):
            titles.append(f"The {'best' if row['flag'] > 0 else 'worst'} card to draw {stage} is {row['card']}")
            sentence = f"{titles[-1]} ({row['faction']}): {figure(row, 'points')} against an average card of its deck."
            measure = (f"card {stage}", row["faction"], row["card"])
            scope.finding(
                sentence, row["estimate"], f"cards-{stage}", _game_with_card(scope, row, row["flag"] > 0), measure
            )
        title = ". ".join(titles) or f"No card drawn {stage} is surely a point or more from an average card"
        drawn.append(_stage_chart(scope, values, stage, title))
    use = scope.mine(card_use(scope.run)).drop("players")
    scope.section(
        "Cards",
        "The shuffle is an experiment of its own: it puts each card early (places 1 to 9 of the deck), in the middle "
        "(10 to 17) or late (18 to 25) at random. So the change in winning that follows is caused by the card. A short "
        "game may end before a late card is drawn, which is part of its value. `evenhand study` tests each card "
        "against a blank.",
        *drawn,
        Table(scope.name("cards"), "Each card's value at each stage", values.drop("players"), "points", _CARD_FLAGS),
        Table(
            scope.name("card-use"), "How often each card is played when it can be", use, "share",
            "“Won if played” is only a correlation: long games and players who are ahead play more cards.",
            ["won_if_played"],
        ),
    )  # fmt: skip
    if (blanks := study_tables(scope.run, GAME).get("blanks")) is not None:
        _add_blanks(scope, scope.mine(blanks).sort("estimate", descending=True))


def _add_blanks(scope: Scope, blanks: pl.DataFrame) -> None:
    title = "No card is surely worth a point more than a blank"
    for row in extremes(blanks):
        claim = f"{row['card']} ({row['faction']}) is " + (
            "the card most missed" if row["flag"] > 0 else "worse than a blank"
        )
        title = claim if title.startswith("No card") else title
        sentence = f"{claim}: one copy is worth {figure(row, 'points')} against a card that cannot be played."
        scope.finding(sentence, row["estimate"], "blanks", _game_with_card(scope, row, row["flag"] > 0))
    scope.section(
        "Cards against a blank",
        "The study played the same deals twice, once with one copy of the card made a blank, which cannot be played.",
        charts.dots(
            scope.name("blanks"), scope.titled(title), ends(blanks, _CARDS_DRAWN).with_columns(_NAMED), row="name",
            axis="Worth of one copy against a blank", unit="points", fair=0,
            note=f"The best and worst of {len(blanks)}.",
        ),
        Table(scope.name("blanks"), "Each card against a blank", blanks.drop("players"), "points", _CARD_FLAGS),
    )  # fmt: skip


def add_bases(scope: Scope) -> None:
    figures, favourites = scope.mine(base_figures(scope.run)), scope.mine(base_favourites(scope.run))
    tempo = figures.filter(measure="turns").sort("estimate")
    drawn = []
    if len(tempo):
        words = {"turns": "turns on the table before scoring", "vp": "VP paid to all players"}
        shown = ends(tempo).select("base").join(figures, on="base", maintain_order="left_right")
        title = f"{tempo['base'][0]} scores soonest and {tempo['base'][-1]} latest"
        shown = shown.with_columns(pl.col("measure").replace(words))
        drawn.append(
            charts.dots(
                scope.name("bases"), scope.titled(title), shown, row="base", panel="measure", axis="Mean", unit="number"
            )
        )
    title = "No base surely favours a faction by 2 points or more"
    for row in extremes(favourites.filter(flag=1)):
        title = f"{row['base']} favours {row['faction']} most: {figure(row, 'points')} in first places"
    if len(favourites):
        telling = favourites.sort(-pl.col("estimate").abs() / pl.col("se"))["base"].unique(maintain_order=True)
        shown = favourites.filter(pl.col("base").is_in(telling.head(MOST_DRAWN // 2).implode()))
        drawn.append(
            charts.heat_map(
                scope.name("base-factions"), scope.titled(title), shown, row="base", column="faction", row_axis="Base",
                column_axis="Faction", axis="First places, against other bases", unit="points",
            )
        )  # fmt: skip
    scope.section(
        "Bases",
        "These figures count the times that a base scored. One that is still on the table when the game ends is not "
        "counted, so slow bases are somewhat slower than they look. “Games” here are scorings.",
        *drawn,
        Table(scope.name("bases"), "Each base's tempo and VP", figures.drop("players")),
        Table(
            scope.name("base-factions"),
            "First places at each base, against the others",
            favourites.drop("players"),
            "points",
        ),
    )


def add_habits(scope: Scope) -> None:
    sources = scope.mine(vp_sources(scope.run))
    undone = scope.mine(undoing(scope.run)).sort("estimate", descending=True)
    own, top = sources.filter(source="own cards").sort("estimate").row(-1, named=True), undone.row(0, named=True)
    vp_title = f"{own['faction']} get the most VP from their own cards, {number(own['estimate'])} a game"
    undo_title = f"{top['faction']} undo the most: {figure(top, 'number')} of other players' cards a game"
    if len(undone) > 1 and top["low"] > undone["high"][1]:
        scope.finding(f"{undo_title}.", 0, "undoing", scope.example(holds(top["faction"])))
    scope.section(
        "What factions do",
        "To undo a card is to destroy it, return it to a hand, move it or put it in a deck while it is in play.",
        charts.stacks(
            scope.name("vp"), scope.titled(vp_title if own["estimate"] else "No faction gets VP from its own cards"),
            sources, row="faction", series="source", axis="VP in a game of the faction's player", unit="number",
        ),
        Table(scope.name("vp"), "Where each faction's VP come from", sources.drop("players")),
        charts.dots(
            scope.name("undoing"), scope.titled(undo_title), ends(undone), row="faction", unit="number", fair=0,
            axis="Other players' cards undone in a game",
        ),
        Table(scope.name("undoing"), "Other players' cards undone in a game", undone.drop("players")),
    )  # fmt: skip


def add_flow(scope: Scope) -> None:
    flow = scope.mine(game_flow(scope.run)).drop("players")
    rounds, margin, comeback = (
        flow.filter(measure=name).row(0, named=True) for name in ("rounds", "margin", "comeback")
    )
    sentence = f"The winner was behind at half the VP target in {figure(comeback, 'share')} of games."
    scope.finding(sentence, 0, "comebacks", scope.example(BEHIND))
    items: list[Chart | Table] = []
    for name, x_axis, title in (
        ("rounds", "Turns for each player", f"A game lasts {figure(rounds, 'number')} turns for each player"),
        ("margin", "Winner's lead in VP", f"The winner ends {figure(margin, 'number')} VP ahead"),
    ):
        shares = scope.mine(distribution(scope.run, name)).drop("players")
        items += [
            charts.lines(
                scope.name(name), scope.titled(title), shares, x=name, x_axis=x_axis, axis="Games", unit="share", fair=0
            ),
            Table(scope.name(name), f"Share of games by {x_axis[0].lower()}{x_axis[1:]}", shares, "share"),
        ]
    items += [
        Table(scope.name("flow"), "Mean length and winning margin", flow.filter(pl.col("measure") != "comeback")),
        Table(
            scope.name("comebacks"),
            "Games won from behind at half the target",
            flow.filter(measure="comeback"),
            "share",
        ),
    ]
    scope.section("Length, margins and comebacks", "", *items)
