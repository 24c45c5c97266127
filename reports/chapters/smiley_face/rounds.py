"""The sections on comebacks, and on how rounds end."""

import polars as pl

from analysis.runs.examples import typical
from analysis.smiley_face import figures
from analysis.smiley_face.study import MANY_VOID_ROUNDS
from analysis.smiley_face.totals import GAME
from reports.chapters.smiley_face.scope import Scope, shown
from reports.page import charts
from reports.page.parts import ASSUMPTION
from reports.wording.words import figure, number


def _comeback_game(scope: Scope, after: int) -> int | None:
    gains = scope.logged("events").filter(pl.col("verb").str.starts_with("gain_"), pl.col("round") <= after)
    points = gains.group_by("game_id", seat="actor").agg(pl.col("amount").sum())
    ahead = points.filter(pl.col("amount").rank("max", descending=True).over("game_id") == 1)
    return typical(scope.run, GAME, ahead.join(scope.logged("seats").filter(win=0), on=["game_id", "seat"]))


def add_comebacks(scope: Scope) -> None:
    losses = figures.comebacks(scope.run)
    settled = figures.settling(scope.run)
    early = figures.before_late_rounds(scope.run)
    row = scope.row(losses, round=early)
    if row:
        words = f"the leader after round {early} loses {figure(row, 'share')} of games"
        scope.find(words, row["estimate"], "comebacks", _comeback_game(scope, early), "comebacks", ASSUMPTION)
    title = scope.title(
        row,
        lambda row: f"the leader after round {early} loses {number(row['estimate'], 'share')} of games",
        "How often the leader after each round loses",
    )
    chart = charts.lines(
        "comebacks",
        title,
        losses,
        x="round",
        x_axis="Sole leader after round",
        axis="Games lost",
        unit="share",
        series="players",
    )
    items = shown(chart, "How often the sole leader after each round loses", losses, "share")
    held = settled.filter(measure="leads to the end")
    title = scope.title(
        scope.row(held.filter(pl.col("estimate") > 0.5)),
        lambda row: f"round {row['round']} is the first after which most games have a leader who stays ahead",
        "How many games have a leader who stays ahead, after each round",
    )
    chart = charts.lines(
        "settled",
        title,
        held,
        x="round",
        x_axis="After round",
        axis="Games whose leader stays ahead",
        unit="share",
        series="players",
        note="The last round falls short of 100% by the shared wins.",
    )
    note = (
        "Same winner: stopping there gives the same result. Leads to the end: one player is alone ahead from there "
        "on. Out of reach: nobody could catch the leader by any play."
    )
    items += shown(chart, "How settled the game is after each round", settled, "share", note)
    text = "Leads count the secret tokens. A win shared by two is half a loss."
    scope.section("Comebacks, and when the game is settled", text, items)


def add_shared_wins(scope: Scope) -> None:
    ends = figures.round_shares(scope.run, "shared win", "in contention")
    shared = ends.filter(measure="shared win")
    row = scope.row(shared)
    if row and row["estimate"]:
        example = typical(scope.run, GAME, scope.logged("seats").filter(pl.col("win").is_between(0, 1, "none")))
        scope.find(f"{figure(row, 'share')} of games end in a shared win", row["estimate"], "endings", example)
    title = scope.title(row, lambda row: f"{number(row['estimate'], 'share')} of wins are shared", "Shared wins")
    tables = shared.with_columns(table=pl.format("{} players", "players"))
    chart = charts.dots("endings", title, tables, row="table", axis="Games with a shared win", unit="share", fair=0)
    note = "In contention: the share of players whom the last round card would bring level with the leader or ahead."
    items = shown(chart, "Shared wins, and players still in contention", ends, "share", note)
    scope.section("Shared wins", "Players who tie for the most points share the win, which is an assumed rule.", items)


def add_round_endings(scope: Scope) -> None:
    void, ranks = figures.void_rounds(scope.run), figures.winning_suit_ranks(scope.run)
    row, cancelled = scope.row(void, measure="no winner"), scope.row(void, measure="cancelled")
    if row and cancelled and row["low"] > MANY_VOID_ROUNDS:
        words = f"{figure(row, 'share')} of rounds have no winner: {figure(cancelled, 'share')} are cancelled"
        scope.find(words, row["estimate"] / scope.players, "void", scope.game_with(pl.col("winner").is_null()), "void")
    title = scope.title(row, lambda row: f"{number(row['estimate'], 'share')} of rounds have no winner", "Void rounds")
    kinds = void.filter(pl.col("measure") != "no winner").with_columns(table=pl.format("{} players", "players"))
    chart = charts.stacks("void", title, kinds, row="table", series="measure", axis="Rounds", unit="share")
    items = shown(chart, "Rounds with no winner", void, "share")
    if (row := scope.row(ranks, rank=1)) and row["low"] > 1 / 3:
        words = f"the suit ranked first wins {figure(row, 'share')} of the rounds that have a winner"
        example = scope.game_with(pl.col("suit_rank") == 1, pl.col("win") == 1)
        scope.find(words, (row["estimate"] - 1 / 3) / scope.players, "suit-rank", example, "suit-rank")
    title = "The rank of the suit that wins a round"
    chart = charts.lines(
        "suit-rank", title, ranks, x="rank", x_axis="Suit's rank", axis="Rounds won", unit="share", series="players"
    )
    items += shown(chart, title, ranks, "share", "The last suit scores 0.")
    leads = figures.round_shares(scope.run, "first to play wins", "halfway leader wins")
    note = (
        "Of rounds with a winner. The halfway leader has the single best score when half the players, rounded up, "
        "are out. The first to play has usually won the round before, so that row is only a correlation."
    )
    title = "Who wins a round"
    chart = charts.dots("foresight", title, leads, row="measure", series="players", axis="Rounds won", unit="share")
    items += shown(chart, title, leads, "share", note)
    if (row := scope.row(leads, measure="halfway leader wins")) and not row["low"] < 0.5 < row["high"]:
        words = f"the player ahead when half are out takes {figure(row, 'share')} of the rounds that have a winner"
        foreseen = pl.col("halfway_leader") == pl.col("winner")
        example = scope.game_with(foreseen if row["estimate"] > 0.5 else ~foreseen)
        scope.find(words, (row["estimate"] - 0.5) / scope.players, "foresight", example, "suspense")
    scope.section("How rounds end", "", items)
