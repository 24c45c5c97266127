"""The sections on bases, what factions do, and how games go."""

import polars as pl

from analysis.runs.headline import holds
from analysis.smash_up import GAME
from analysis.smash_up.cards import BASE_MATTERS, base_favourites, base_figures
from analysis.smash_up.flow import COMEBACK, LEAD, distribution, game_flow, runaways, undoing, vp_sources
from analysis.smash_up.habits import faction_habits
from reports.chapters.smash_up.scope import MOST_DRAWN, Scope
from reports.page import charts
from reports.page.parts import Chart, Table
from reports.wording.ranking import ends, extremes
from reports.wording.words import capitalised, figure, number


def _tempo_chart(scope: Scope, figures: pl.DataFrame) -> Chart | None:
    tempo = figures.filter(measure="turns").sort("estimate")
    if tempo.is_empty():
        return None
    words = {"turns": "turns on the table before scoring", "vp": "VP paid to all players"}
    shown = ends(tempo, MOST_DRAWN).select("base").join(figures, on="base", maintain_order="left_right")
    shown = shown.with_columns(pl.col("measure").replace(words))
    title = scope.titled(f"{tempo['base'][0]} scores soonest and {tempo['base'][-1]} latest")
    note = (
        f"Only the soonest and latest {MOST_DRAWN // 2} of {len(tempo)} are drawn." if len(tempo) > MOST_DRAWN else ""
    )
    return charts.dots(
        scope.name("bases"), title, shown, row="base", panel="measure", axis="Mean", unit="number", note=note
    )


def _favourites_chart(scope: Scope, favourites: pl.DataFrame) -> Chart | None:
    if favourites.is_empty():
        return None
    title = f"No base surely favours a faction by {BASE_MATTERS:g} VP or more"
    for row in extremes(favourites.filter(flag=1)):
        title = f"{row['base']} favours {row['faction']} most: {figure(row, 'change')} VP a scoring"
    surest_first = favourites.sort(-pl.col("estimate").abs() / pl.col("se"))
    telling = surest_first["base"].unique(maintain_order=True).head(MOST_DRAWN // 2)
    shown = favourites.filter(pl.col("base").is_in(telling.implode()))
    note = f"The {len(telling)} bases with the surest edges are drawn." if len(shown) < len(favourites) else ""
    return charts.heat_map(
        scope.name("base-factions"),
        scope.titled(title),
        shown,
        row="base",
        column="faction",
        column_order=sorted(shown["faction"].unique()),
        row_axis="Base",
        column_axis="Faction",
        axis="Edge in VP, against its edge at other bases",
        unit="change",
        note=note,
    )


def add_bases(scope: Scope) -> None:
    figures = scope.mine(base_figures(scope.run))
    favourites = scope.mine(base_favourites(scope.run))
    edges = "Each faction's edge in VP at each base, against its edge at the others"
    scope.section(
        "Bases",
        "These figures count the times that a base scored. One that is still on the table when the game ends is not "
        "counted, so slow bases are somewhat slower than they look. “Games” here are scorings.",
        _tempo_chart(scope, figures),
        _favourites_chart(scope, favourites),
        Table(scope.name("bases"), "Each base's tempo and VP", figures.drop("players")),
        Table(scope.name("base-factions"), edges, favourites.drop("players"), "change"),
    )


def add_habits(scope: Scope) -> None:
    sources = scope.mine(vp_sources(scope.run))
    undone = scope.mine(undoing(scope.run)).sort("estimate", descending=True)
    own = sources.filter(source="own cards").sort("estimate").row(-1, named=True)
    top = undone.row(0, named=True)
    vp_title = f"{own['faction']} get the most VP from their own cards, {number(own['estimate'])} a game"
    if not own["estimate"]:
        vp_title = "No faction gets VP from its own cards"
    undo_title = f"{top['faction']} undo the most: {figure(top, 'number')} of other players' cards a game"
    if len(undone) > 1 and top["low"] > undone["high"][1]:
        scope.finding(f"{undo_title}.", 0, "undoing", scope.example(holds(top["faction"])))
    scope.section(
        "What factions do",
        "To undo a card is to destroy it, return it to a hand, move it or put it in a deck while it is in play.",
        charts.stacks(
            scope.name("vp"),
            scope.titled(vp_title),
            sources,
            row="faction",
            series="source",
            axis="VP in a game of the faction's player",
            unit="number",
        ),
        Table(scope.name("vp"), "Where each faction's VP come from", sources.drop("players")),
        charts.dots(
            scope.name("undoing"),
            scope.titled(undo_title),
            ends(undone, MOST_DRAWN),
            row="faction",
            unit="number",
            fair=0,
            axis="Other players' cards undone in a game",
        ),
        Table(scope.name("undoing"), "Other players' cards undone in a game", undone.drop("players")),
        Table(
            scope.name("habits"),
            "What each faction's decks do, against the field",
            scope.mine(faction_habits(scope.run)).drop("players"),
            note="The field is the average faction. The figures for a turn come from the stored games.",
        ),
    )


def _distribution(scope: Scope, name: str, x_axis: str, title: str) -> list[Chart | Table]:
    shares = scope.mine(distribution(scope.run, name)).drop("players")
    share_below = pl.col("estimate").cum_sum() - pl.col("estimate")
    common = shares.filter(share_below < 0.999)
    note = ""
    if len(common) < len(shares):
        note = f"The last 0.1% of games, up to {shares[name].max()!s}, are in the table only."
    chart = charts.lines(
        scope.name(name),
        scope.titled(title),
        common,
        x=name,
        x_axis=capitalised(x_axis),
        axis="Games",
        unit="share",
        fair=0,
        note=note,
    )
    return [chart, Table(scope.name(name), f"Share of games by {x_axis}", shares, "share")]


def add_flow(scope: Scope) -> None:
    flow = scope.mine(game_flow(scope.run)).drop("players")
    rows = {row["measure"]: row for row in flow.to_dicts()}
    sentence = f"The winner was behind at half the VP target in {figure(rows['comeback'], 'share')} of games."
    scope.finding(sentence, 0, "comebacks", scope.example(COMEBACK.over("game_id")), ("comebacks",))
    _add_runaways(scope)
    length = f"A game lasts {figure(rows['rounds'], 'number')} rounds"
    margin = f"The winner ends {figure(rows['margin'], 'number')} VP ahead"
    comebacks = flow.filter(measure="comeback")
    scope.section(
        "Length, margins and comebacks",
        "A round is one turn for each player, with any extra turns. The winner's lead is counted after any VP lost to "
        "Madness cards, and is 0 in a tie.",
        *_distribution(scope, "rounds", "number of rounds", length),
        *_distribution(scope, "margin", "winner's lead in VP", margin),
        Table(scope.name("flow"), "Mean length and winning margin", flow.filter(pl.col("measure") != "comeback")),
        Table(scope.name("comebacks"), "Games won from behind at half the target", comebacks, "share"),
    )


def _add_runaways(scope: Scope) -> None:
    """A lead of twice the highest target can only be gained in one turn, which points to a loop."""
    rules = scope.run.plan(GAME).rules
    lead = 2 * max(holder.get("target_vp", 0) for holder in (rules["settings"], *rules["factions"]))
    for row in scope.mine(runaways(scope.run, lead)).filter(pl.col("estimate") > 0).iter_rows(named=True):
        sentence = (
            f"In {round(row['estimate'] * row['games']):,} of {row['games']:,} games the winner ends over {lead} VP "
            f"ahead, which suggests a loop: 1 game in {1 / row['estimate']:,.0f} ({1 / row['high']:,.0f} to "
            f"{1 / row['low']:,.0f})."
        )
        example = scope.example(LEAD.over("game_id") > lead)
        scope.finding(sentence, row["estimate"], "margin", example)
