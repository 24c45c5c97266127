"""The sections on factions, pairs, synergy and matchups."""

from typing import Any

import polars as pl

from analysis.runs.headline import holds
from analysis.smash_up import GAME
from analysis.smash_up.lineups import field_of
from analysis.smash_up.matchups import cycles, matchups
from analysis.smash_up.strength import comparable_pairs, counters, ranked_factions, ranked_pairs, synergies
from reports.chapters.smash_up.scope import MOST_DRAWN, TIERS, Scope
from reports.page import charts
from reports.page.parts import Chart, Table
from reports.wording.ranking import ends, extremes, leading
from reports.wording.smash_up.pairs import against_lone_deck, lone_deck_rate
from reports.wording.words import count, figure, number
from simcore.runs.plan import allows_overlap

FLAGS = "A row stands out if it is 2 pp or more away, and surely so even among this many rows."


def _ranking(scope: Scope, ranked: pl.DataFrame, key: str) -> list[Chart | Table]:
    """The findings, chart and table on factions or on pairs."""
    for row in extremes(ranked):
        strong = row["flag"] > 0
        verb, close = leading(ranked, row, pl.col(key))
        sentence = (
            f"The {'strongest' if strong else 'weakest'} {key}{against_lone_deck(scope.run)} {verb} {row[key]}: "
            f"it wins {figure(row, 'share')} of its games, where {number(scope.fair, 'share')} is fair.{close}"
        )
        factions = (row["faction_a"], row["faction_b"]) if key == "pair" else (row[key],)
        example = scope.example(holds(*factions), strong)
        scope.finding(sentence, row["estimate"] - scope.fair, f"{key}s", example, (key, row[key]))
    if ranked.is_empty():
        return []
    note = (
        f"Only the strongest and weakest {MOST_DRAWN // 2} of {len(ranked)} are drawn."
        if len(ranked) > MOST_DRAWN
        else ""
    )
    chart = charts.dots(
        scope.name(f"{key}s"),
        scope.titled(_spread(scope, ranked, key)),
        ends(ranked, MOST_DRAWN),
        row=key,
        axis="Win rate",
        unit="share",
        fair=scope.fair,
        note=note,
    )
    tidy = ranked.drop("players", "faction_a", "faction_b", strict=False)
    return [chart, Table(scope.name(f"{key}s"), f"Win rate of each {key}", tidy, "share", FLAGS, heading="win rate")]


def _spread(scope: Scope, ranked: pl.DataFrame, key: str) -> str:
    against = against_lone_deck(scope.run)
    if not (ranked["flag"] != 0).any():
        return f"No {key} is surely 2 percentage points or more from a fair win rate{against}"
    best, worst = ranked.row(0, named=True), ranked.row(-1, named=True)
    return (
        f"{key.title()}s range from {best[key]} at {number(best['estimate'], 'share')} "
        f"to {worst[key]} at {number(worst['estimate'], 'share')}{against}"
    )


def _pair_grid(scope: Scope, name: str, title: str, frame: pl.DataFrame, **look: Any) -> Chart | None:
    """A heat map of pairs, with the factions in order of their win rate."""
    if frame.is_empty():
        return None
    rated = ranked_factions(scope.run, scope.players)["faction"]
    order = pl.concat([rated, frame["faction_a"], frame["faction_b"]]).unique(maintain_order=True).to_list()
    both_ways = pl.concat([frame, frame.with_columns(faction_a="faction_b", faction_b="faction_a")])
    return charts.heat_map(
        scope.name(name),
        scope.titled(title),
        both_ways,
        row="faction_a",
        column="faction_b",
        row_axis="Faction",
        column_axis="Partner",
        order=order,
        **look,
    )


def add_factions(scope: Scope) -> None:
    text = f"A faction's win rate is that of the decks that hold it, with every partner and opponent alike. {TIERS}"
    scope.section("Factions", text, *_ranking(scope, ranked_factions(scope.run, scope.players), "faction"))


def add_pairs(scope: Scope) -> None:
    ranked = comparable_pairs(scope.run, scope.players)
    grid = _pair_grid(
        scope, "pair-map", _spread(scope, ranked, "pair"), ranked, axis="Win rate", unit="share", fair=scope.fair
    )
    text = f"A pair's win rate is against the decks that it can meet in this run, from every seat alike. {TIERS}"
    text = " ".join([*lone_deck_rate(scope.run, scope.players), text])
    scope.section("Pairs", text, grid, *_ranking(scope, ranked, "pair"))


def add_synergy(scope: Scope) -> None:
    frame = synergies(scope.run, scope.players)
    titles = []
    for row in extremes(frame):
        more = "more" if row["flag"] > 0 else "less"
        titles.append(f"{row['pair']} is {more} than the sum of its factions")
        example = scope.example(holds(row["faction_a"], row["faction_b"]), row["flag"] > 0)
        scope.finding(
            f"{titles[-1]}: {figure(row, 'pp')}.", row["estimate"], "synergy", example, ("synergy", row["pair"])
        )
    title = "; ".join(titles) or "No pair is surely 2 pp or more from the sum of its factions"
    shown = frame.drop("players", "faction_a", "faction_b", "expected")
    scope.section(
        "Synergy",
        "Synergy is how much likelier a pair is to beat average opponents than if each of its factions added a fixed "
        "strength. It comes from a model that allows for the opponents, seats and agents that each deck met.",
        _pair_grid(scope, "synergy", title, frame, axis="Synergy", unit="pp"),
        Table(scope.name("synergy"), "Synergy of each pair", shown, "pp", FLAGS, heading="synergy"),
    )


def add_counters(scope: Scope) -> None:
    factions = field_of(scope.run, scope.players).factions
    if len(factions) == 2 * scope.players and not allows_overlap(scope.run.plan(GAME).rules):
        return  # Every faction is in every game, so no meeting differs from another.
    frame = counters(scope.run, scope.players)
    title = "No faction surely counters another by 2 pp or more"
    meeting = pl.format("{} against {}", "faction", "against")
    for row in extremes(frame):
        verb, close = leading(frame, row, meeting)
        title = f"The strongest counter {verb} {row['faction']} against {row['against']}"
        sentence = f"{title}: {figure(row, 'pp')} beyond what their strengths predict.{close}"
        example = scope.example(holds(row["faction"]), against=holds(row["against"]) & (pl.col("win") == 0))
        scope.finding(sentence, row["estimate"], "counters", example, ("counter", row["faction"], row["against"]))
    top = frame.head(15).with_columns(name=meeting)
    chart = charts.dots(
        scope.name("counters"),
        scope.titled(title),
        top,
        row="name",
        axis="Gain from the meeting",
        unit="pp",
        fair=0,
        note=f"The largest {len(top)} of {len(frame)}, so some lie above 0 by chance: the table says which stand out.",
    )
    scope.section(
        "Counters",
        "A counter is what a faction gains from meeting one particular faction, beyond both decks' strengths.",
        chart if len(frame) else None,
        Table(scope.name("counters"), "Each meeting of two factions", frame.drop("players"), "pp", FLAGS),
    )


def _clearest(scope: Scope, drawn: pl.Expr) -> str:
    """Among hundreds of matchups some look lopsided by chance, so it is chosen on intervals that allow for that."""
    sure = matchups(scope.run, scope.players, together=True).filter(drawn, pl.col("low") > 0.5).sort("low")
    if sure.is_empty():
        return "No single matchup here is surely uneven"
    top = sure.row(-1, named=True)
    return f"The clearest matchup here is {top['pair']} over {top['opponent']}, at {number(top['estimate'], 'share')}"


def add_matchups(scope: Scope) -> None:
    frame, loops = matchups(scope.run, scope.players), cycles(scope.run, scope.players)
    for row in loops.head(1).iter_rows(named=True):
        sentence = (
            f"Some pairs go round like rock, paper, scissors ({count(len(loops), 'cycle')}): {row['pair']} beats "
            f"{row['beats']}, which beats {row['which_beats']}, which beats the first. The narrowest of those wins is "
            f"{figure(row, 'share')}."
        )
        scope.finding(sentence, row["estimate"] - 0.5, "cycles")
    text = "How often the row's pair wins, of the games that either of the two won. "
    if loops.is_empty():
        text += "No three pairs surely beat each other in a cycle, each by 2 pp or more. "
    ranked = ranked_pairs(scope.run, scope.players)["pair"]
    order = ranked.filter(ranked.is_in(frame["pair"].implode())).head(MOST_DRAWN).to_list()
    drawn = pl.col("pair").is_in(order) & pl.col("opponent").is_in(order)
    chart = None
    if len(frame.filter(drawn)):
        note = ""
        if len(ranked) > MOST_DRAWN:
            note = f"Only the {MOST_DRAWN} strongest pairs are drawn: the CSV file has all."
        chart = charts.heat_map(
            scope.name("matchups"),
            scope.titled(_clearest(scope, drawn)),
            frame,
            row="pair",
            column="opponent",
            row_axis="Pair",
            column_axis="Opponent",
            axis="Win rate of the row's pair",
            unit="share",
            fair=0.5,
            note=note,
            order=order,
        )
    table = Table(scope.name("matchups"), "Each matchup", frame.drop("players"), "share", heading="win rate")
    cycle_table = Table(scope.name("cycles"), "Cycles, with their narrowest win", loops.drop("players"), "share")
    scope.section("Matchups", text, chart, table, cycle_table)
