"""The sections on cards, bases, what factions do, and how games go."""

import polars as pl

from analysis.examples import logged, typical
from analysis.smash_up import GAME
from analysis.smash_up.cards import BASE_MATTERS, CARD_MATTERS, base_favourites, base_figures, card_use, card_values
from analysis.smash_up.flow import BEHIND, distribution, game_flow, runaways, undoing, vp_sources
from analysis.stats import games_needed
from analysis.study import MAIN_SHARE, study_tables
from reports import charts
from reports.parts import Chart, Table
from reports.smash_up.scope import MOST_DRAWN, Row, Scope, ends, extremes, holds, too_close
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
        note=f"The best and worst {stage} cards of {len(ranked)}, so some miss 0 by chance: see the table's flags.",
    )  # fmt: skip
    return chart if len(ranked) else None


def add_cards(scope: Scope) -> None:
    values, drawn = scope.mine(card_values(scope.run)), []
    for stage in ("early", "late"):
        titles = []
        for row in extremes(values.filter(stage=stage)):
            titles.append(f"The {'best' if row['flag'] > 0 else 'worst'} card to draw {stage} is {row['card']}")
            sentence = f"{titles[-1]} ({row['faction']}): {figure(row, 'points')} against an average card of its deck."
            sentence += too_close(values.filter(stage=stage), row, _NAMED)
            measure = (f"card {stage}", row["faction"], row["card"])
            scope.finding(
                sentence, row["estimate"], f"cards-{stage}", _game_with_card(scope, row, row["flag"] > 0), measure
            )
        title = ". ".join(titles) or f"No card drawn {stage} is surely a point or more from an average card"
        drawn.append(_stage_chart(scope, values, stage, title))
    use = scope.mine(card_use(scope.run)).drop("players")
    scope.section(
        "Cards",
        "The shuffle is an experiment of its own: it puts each card early (places 1 to 11 of the deck), in the middle "
        "(12 to 21) or late (22 to 31) at random. So the change in winning that follows is caused by the card. Each "
        "figure is against an average card in that place, with this one at the bottom of the deck. A short game "
        "may end before a late card is drawn, which is part of its value. `evenhand study` tests each card "
        "against a blank.",
        *drawn,
        Table(scope.name("cards"), "Each card's value at each stage", values.drop("players"), "points", _CARD_FLAGS),
        Table(
            scope.name("card-use"), "How often each card is played when it can be", use, "share",
            "“Won if played” is only a correlation: long games and players who are ahead play more cards.",
            ["won_if_played"],
        ),
    )  # fmt: skip
    study = study_tables(scope.run, GAME)
    if "blanks" in study and len(blanks := scope.mine(study["blanks"])):
        _add_blanks(scope, blanks.sort("estimate", descending=True))
    elif study:
        scope.chapter.notes.append("The study was too small, or was stopped too soon, to test cards against blanks.")


def _add_blanks(scope: Scope, blanks: pl.DataFrame) -> None:
    title = "No card is surely worth a point more than a blank"
    for row in extremes(blanks):
        claim = f"{row['card']} ({row['faction']}) is " + (
            "the card most missed" if row["flag"] > 0 else "worse than a blank"
        )
        title = claim if title.startswith("No card") else title
        sentence = f"{claim}: one copy is worth {figure(row, 'points')} against a card that cannot be played."
        sentence += too_close(blanks, row, _NAMED)
        scope.finding(sentence, row["estimate"], "blanks", _game_with_card(scope, row, row["flag"] > 0))
    text = "The study played the same deals twice, once with one copy of the card made a blank, which cannot be played."
    reach = blanks.select((pl.col("high") - pl.col("low")).median() / 2).item()
    if reach > CARD_MATTERS:
        budget = games_needed(round(scope.run.planned(GAME) / MAIN_SHARE), reach, CARD_MATTERS)
        text += f" A typical card is known to ±{100 * reach:.1f} points; `--budget {budget}` would give ±1."
    scope.section(
        "Cards against a blank",
        text,
        charts.dots(
            scope.name("blanks"), scope.titled(title), ends(blanks, _CARDS_DRAWN).with_columns(_NAMED), row="name",
            axis="Worth of one copy against a blank", unit="points", fair=0,
            note=f"The best and worst of {len(blanks)}, so some miss 0 by chance: see the table's flags. A faction's "
            "cards share their baseline games, and so part of their error.",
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
    title = f"No base surely favours a faction by {BASE_MATTERS:g} VP or more"
    for row in extremes(favourites.filter(flag=1)):
        title = f"{row['base']} favours {row['faction']} most: {figure(row, 'change')} VP a scoring"
    if len(favourites):
        telling = favourites.sort(-pl.col("estimate").abs() / pl.col("se"))["base"].unique(maintain_order=True)
        shown = favourites.filter(pl.col("base").is_in(telling.head(MOST_DRAWN // 2).implode()))
        drawn.append(
            charts.heat_map(
                scope.name("base-factions"), scope.titled(title), shown, row="base", column="faction", row_axis="Base",
                column_axis="Faction", axis="Edge in VP, against its edge at other bases", unit="change",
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
            "Each faction's edge in VP at each base, against its edge at the others",
            favourites.drop("players"),
            "change",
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
    scope.finding(sentence, 0, "comebacks", scope.example(BEHIND), ("comebacks",))
    _add_runaways(scope)
    items: list[Chart | Table] = []
    for name, x_axis, title in (
        ("rounds", "Turns for each player", f"A game lasts {figure(rounds, 'number')} turns for each player"),
        ("margin", "Winner's lead in VP", f"The winner ends {figure(margin, 'number')} VP ahead"),
    ):
        shares = scope.mine(distribution(scope.run, name)).drop("players")
        common = shares.filter(pl.col("estimate").cum_sum() - pl.col("estimate") < 0.999)
        note = f"The last 0.1% of games, up to {shares[name].max()!s}, are in the table only." * (
            len(common) < len(shares)
        )
        items += [
            charts.lines(
                scope.name(name),
                scope.titled(title),
                common,
                x=name,
                x_axis=x_axis,
                axis="Games",
                unit="share",
                fair=0,
                note=note,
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


def _add_runaways(scope: Scope) -> None:
    """A lead of twice the target can only be gained in one turn, which points to a loop."""
    lead = 2 * scope.run.plan(GAME).rules["settings"]["target_vp"]
    for row in scope.mine(runaways(scope.run, lead)).filter(pl.col("estimate") > 0).iter_rows(named=True):
        sentence = (
            f"In {round(row['estimate'] * row['games']):,} of {row['games']:,} games the winner ends over {lead} VP "
            f"ahead, which points to a loop: 1 game in {1 / row['estimate']:,.0f} ({1 / row['high']:,.0f} to "
            f"{1 / row['low']:,.0f})."
        )
        example = scope.example(pl.col("score") - pl.col("score").top_k(2).min().over("game_id") > lead)
        scope.finding(sentence, row["estimate"], "margin", example)
