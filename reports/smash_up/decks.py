"""The sections on factions, pairs, synergy and matchups."""

import polars as pl

from analysis.headline import pair_rates
from analysis.smash_up import GAME
from analysis.smash_up.flow import faction_rates
from analysis.smash_up.lineups import lineups
from analysis.smash_up.matchups import MOST_PAIRS, cycles, matchups
from analysis.smash_up.strength import counters, faction_strengths, pair_strengths, synergies
from analysis.stats import count_shares
from reports import charts
from reports.parts import Chart, Table
from reports.smash_up.scope import MOST_DRAWN, Scope, ends, extremes, holds, too_close
from reports.words import count, figure, number
from simcore.plan import allows_overlap

FLAGS = "A flag needs 2 points, and is corrected for the number of rows."
ADJUSTED = (
    "An adjusted rate is the chance to win against average pairs from an average seat, from a model that allows for "
    "the opponents, seats and agents that each deck really met. Everything in a tier is surely stronger, by at least "
    "a point, than everything in a lower tier; a tier with no such line in it can be wide, so the table also counts "
    "how many others each one surely beats."
)


def _raw_and_adjusted(raw: pl.DataFrame, adjusted: pl.DataFrame, key: str) -> pl.DataFrame:
    """Both estimates of the strongest and weakest, with each one's tier in its `name`."""
    names = ends(adjusted).select(
        key, name=pl.format("{} · tier {}", key, "tier") if adjusted["tier"].n_unique() > 1 else key
    )
    parts = {"adjusted": adjusted, "raw": raw}
    return pl.concat(
        names.join(part.select(key, "estimate", "low", "high"), on=key, maintain_order="left").with_columns(
            rate=pl.lit(kind)
        )
        for kind, part in parts.items()
    )


def _ranking(scope: Scope, raw: pl.DataFrame, adjusted: pl.DataFrame, key: str) -> list[Chart | Table]:
    """The findings, chart and tables on factions or on pairs."""
    for row in extremes(adjusted):
        strong = row["flag"] > 0
        sentence = (
            f"The {'strongest' if strong else 'weakest'} {key} is {row[key]}: it wins {figure(row, 'share')} against "
            f"average pairs, where {number(scope.fair, 'share')} is fair."
        )
        sentence += too_close(adjusted, row, pl.col(key))
        factions = (row["faction_a"], row["faction_b"]) if key == "pair" else (row[key],)
        example = scope.example(holds(*factions), strong)
        scope.finding(sentence, row["estimate"] - scope.fair, f"{key}s", example, (key, row[key]))
    tidy = [frame.drop("players", "faction_a", "faction_b", strict=False) for frame in (adjusted, raw)]
    items: list[Chart | Table] = [
        Table(scope.name(f"{key}s"), f"Adjusted win rate of each {key}", tidy[0], "share", FLAGS),
        Table(scope.name(f"{key}s-raw"), f"Raw win rate of each {key}", tidy[1].sort(-pl.col("estimate")), "share"),
    ]
    if len(adjusted):
        note = f"Only the strongest and weakest {MOST_DRAWN // 2} are drawn." if len(adjusted) > MOST_DRAWN else ""
        chart = charts.dots(
            scope.name(f"{key}s"), scope.titled(_spread(adjusted, key)), _raw_and_adjusted(raw, adjusted, key),
            row="name", series="rate", axis="Win rate", unit="share", fair=scope.fair, note=note,
        )  # fmt: skip
        items.insert(0, chart)
    return items


def _spread(adjusted: pl.DataFrame, key: str) -> str:
    if not (adjusted["flag"] != 0).any():
        return f"No {key} is surely 2 points or more from a fair win rate"
    best, worst = adjusted.row(0, named=True), adjusted.row(-1, named=True)
    return (
        f"{key.title()}s range from {best[key]} at {number(best['estimate'], 'share')} "
        f"to {worst[key]} at {number(worst['estimate'], 'share')}, adjusted"
    )


def _pair_grid(scope: Scope, name: str, title: str, frame: pl.DataFrame, **look: object) -> Chart | None:
    """A heat map of pairs, with the factions in order of their raw win rate."""
    if frame.is_empty():
        return None
    order = scope.mine(faction_rates(scope.run)).sort("estimate", "faction", descending=True)["faction"].to_list()
    both_ways = pl.concat([frame, frame.with_columns(faction_a="faction_b", faction_b="faction_a")])
    return charts.heat_map(
        scope.name(name), scope.titled(title), both_ways, row="faction_a", column="faction_b", row_axis="Faction",
        column_axis="Partner", order=order[:MOST_DRAWN], **look,  # type: ignore[arg-type]
    )  # fmt: skip


def add_factions(scope: Scope) -> None:
    raw, adjusted = scope.mine(faction_rates(scope.run)), faction_strengths(scope.run, scope.players)
    text = "A faction's figure is that of the pairs that hold it, with every partner alike."
    scope.section("Factions", text, *_ranking(scope, raw, adjusted, "faction"))


def add_pairs(scope: Scope) -> None:
    raw, adjusted = scope.mine(pair_rates(scope.run)), pair_strengths(scope.run, scope.players)
    best = raw.sort("estimate").row(-1, named=True)
    title = f"{best['pair']} won the most in raw terms, {number(best['estimate'], 'share')} of its games"
    if not (adjusted["flag"] != 0).any():
        title = _spread(adjusted, "pair")
    grid = _pair_grid(scope, "pair-map", title, raw, axis="Raw win rate", unit="share", fair=scope.fair)
    scope.section("Pairs", ADJUSTED, grid, *_ranking(scope, raw, adjusted, "pair"))


def add_synergy(scope: Scope) -> None:
    frame, titles = synergies(scope.run, scope.players), []
    for row in extremes(frame):
        more = "more" if row["flag"] > 0 else "less"
        titles.append(f"{row['pair']} is {more} than the sum of its factions")
        example = scope.example(holds(row["faction_a"], row["faction_b"]), row["flag"] > 0)
        scope.finding(
            f"{titles[-1]}: {figure(row, 'points')}.", row["estimate"], "synergy", example, ("synergy", row["pair"])
        )
    title = "; ".join(titles) or "No pair is surely 2 points or more from the sum of its factions"
    shown = frame.drop("players", "faction_a", "faction_b")
    scope.section(
        "Synergy",
        "Synergy is a pair's adjusted win rate, less what it would be if each faction added a fixed strength.",
        _pair_grid(scope, "synergy", title, frame, axis="Synergy", unit="points"),
        Table(scope.name("synergy"), "Synergy of each pair", shown, "points", FLAGS, ["expected"]),
    )


def add_counters(scope: Scope) -> None:
    if len(lineups(scope.run, scope.players).factions) == 2 * scope.players and not allows_overlap(
        scope.run.plan(GAME).rules
    ):
        return  # Every faction is in every game, so no meeting differs from another.
    frame, title = counters(scope.run, scope.players), "No faction surely counters another by 2 points or more"
    meeting = pl.format("{} against {}", "faction", "against")
    for row in extremes(frame):
        title = f"The strongest counter is {row['faction']} against {row['against']}"
        sentence = f"{title}: {figure(row, 'points')} beyond what their strengths predict."
        sentence += too_close(frame, row, meeting)
        example = scope.example(holds(row["faction"]), against=holds(row["against"]) & (pl.col("win") == 0))
        scope.finding(sentence, row["estimate"], "counters", example, ("counter", row["faction"], row["against"]))
    top = frame.head(15).with_columns(name=meeting)
    chart = charts.dots(
        scope.name("counters"), scope.titled(title), top, row="name", axis="Gain from the meeting", unit="points",
        fair=0, note=f"The largest {len(top)} of {len(frame)}, so some lie above 0 by chance: see the table's flags.",
    )  # fmt: skip
    scope.section(
        "Counters",
        "A counter is what a faction gains from meeting one particular faction, beyond both decks' strengths.",
        chart if len(frame) else None,
        Table(scope.name("counters"), "Each meeting of two factions", frame.drop("players"), "points", FLAGS),
    )


def _clearest(frame: pl.DataFrame, repeats: int) -> str:
    """Among hundreds of matchups some look lopsided by chance, so the interval allows for the choice."""
    wins = frame["estimate"] * frame["games"]
    top = (
        count_shares(frame["pair", "opponent"], wins, frame["games"], repeats, together=True)
        .sort("low")
        .row(-1, named=True)
    )
    if top["low"] <= 0.5:
        return "No single matchup is surely uneven"
    return f"The clearest matchup is {top['pair']} over {top['opponent']}, {figure(top, 'share')}"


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
    text += "" if len(loops) else "No three pairs surely beat each other in a cycle, each by 2 points or more. "
    if len(scope.mine(pair_rates(scope.run))) > MOST_PAIRS:
        text += f"Only the {MOST_PAIRS} most surely strong pairs are set against each other."
    chart = None
    if len(frame):
        title = _clearest(frame, lineups(scope.run, scope.players).repeats)
        ranked = scope.mine(pair_rates(scope.run)).sort("estimate", "pair", descending=True)["pair"]
        chart = charts.heat_map(
            scope.name("matchups"), scope.titled(title), frame, row="pair", column="opponent", row_axis="Pair",
            column_axis="Opponent", axis="Win rate of the row's pair", unit="share", fair=0.5,
            note="The title allows for the number of matchups, so it uses wider intervals than the table.",
            order=ranked.filter(ranked.is_in(frame["pair"].implode())).to_list(),
        )  # fmt: skip
    table = Table(scope.name("matchups"), "Each matchup", frame.drop("players"), "share")
    cycle_table = Table(scope.name("cycles"), "Cycles, with their narrowest win", loops.drop("players"), "share")
    scope.section("Matchups", text, chart, table, cycle_table)
