"""The draft: its section of the report, and the advice and crib sheet of `evenhand draft`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from analysis.smash_up import GAME
from analysis.smash_up.claims import drafted_rates
from analysis.smash_up.draft import can_draft, check_draft, draft_advice, drafted_decks, snake
from analysis.smash_up.lineups import lineups
from analysis.smash_up.matchups import equilibrium
from analysis.smash_up.prediction import calibration, model_gain, uses_table
from reports import charts
from reports.about import describe
from reports.parts import Table
from reports.smash_up.scope import Scope, holds
from reports.terminal import say, show_table
from reports.words import figure, interval, listing, number

if TYPE_CHECKING:
    from simcore.store import Run

_CRIB_ROWS = 12
_CHOSEN = "The best of many noisy figures tends to be too high."


def _method(run: Run, players: int) -> str:
    if uses_table(run, players):
        return "Solved from the matchup table."
    gains = [figure(row, "fine") for row in model_gain(run, players).iter_rows(named=True)]
    check = f" On games it was not fitted to, it beats an even guess by {gains[0]} bits a game." if gains else ""
    return f"Single matchups are too thin here, so it is solved from a fitted model.{check}"


def add_draft(scope: Scope) -> None:
    run, players = scope.run, scope.players
    if not can_draft(run, players):
        scope.section("Draft", "")
        return
    advice, (outcome, afresh) = draft_advice(run, players), drafted_rates(run, players)
    decks, first = drafted_decks(run, players), outcome.filter(seat=0).row(0, named=True)
    title = f"The best first pick appears to be {advice['pick'][0]}"
    # Unless it was played afresh, the figure is for the drafts that each half of the games chose, which may be others.
    sentence = (
        f"In the best snake draft found, the first player takes {advice['pick'][0]} and the decks end as "
        f"{listing('+'.join(deck) for deck in decks)}. The first player wins {figure(first, 'share')} "
        + ("with those decks." if afresh else "after a draft chosen in this way, though not always that one.")
    )
    if first["low"] > scope.fair or first["high"] < scope.fair:
        sentence += (
            " The draft does not fully repay going later."
            if first["low"] > scope.fair
            else " The draft more than repays going later."
        )
        drafted = holds(*decks[0]) & (pl.col("seat") == 0)
        example = scope.example(drafted, first["low"] > scope.fair, against=holds(*decks[1]))
        scope.finding(sentence, first["estimate"] - scope.fair, "draft", example, ("draft",))
    checked = (
        "Played afresh by the study."
        if afresh
        else "Each half of the games judges the draft that the other half chose."
    )
    replies = advice.with_columns(pl.col("then").list.join(", ")).drop("players", "seat")
    scope.section(
        "Draft",
        f"{sentence} Picks go to seats {listing(snake(players))}. {_method(run, players)}",
        charts.dots(
            scope.name("draft"), scope.titled(title), advice, row="pick", unit="share", fair=scope.fair, note=_CHOSEN,
            axis="First player's chance to win, if all then pick their best",
        ),
        Table(scope.name("draft"), "Each first pick, and the best replies", replies, "share"),
        Table(scope.name("drafted"), "Each seat after the best draft", outcome.drop("players"), "share", checked),
        Table(
            scope.name("calibration"), "The model against games that it was not fitted to",
            calibration(run, players).drop("players"), "share", "The first seat's win rate, by what was predicted.",
            ["predicted"],
        ),
    )  # fmt: skip
    if players == 2:
        _add_equilibrium(scope)


def _add_equilibrium(scope: Scope) -> None:
    mix = equilibrium(scope.run)
    top = mix.row(0, named=True)
    title = (
        f"Choosing in secret, the unbeatable mix brings {top['pair']} {number(top['estimate'], 'share')} of the time"
    )
    if top["high"] - top["low"] > 0.5:
        title = f"Choosing in secret, {top['pair']} may lead the unbeatable mix, but these games leave it open"
    scope.section(
        "Equilibrium",
        "If two players each chose any pair in secret, from a box of their own, nothing would beat this mix. Matchups "
        "that share a faction, or were played too little, are filled in by the model. Intervals come from resampling.",
        charts.dots(
            scope.name("equilibrium"), title, mix.head(12), row="pair", axis="Share of the mix", unit="share", fair=0
        ),
        Table(scope.name("equilibrium"), "Pairs that may be in the mix", mix.drop("players"), "share"),
    )


def print_draft(
    run: Run,
    players: int | None = None,
    pool: Sequence[str] | str = (),
    picks: Sequence[str] | str = (),
    as_json: bool = False,
) -> None:
    """Print the advice on the next pick, and a crib sheet for a whole draft from the pool."""
    players = lineups(run, players).players
    pool, picks = check_draft(lineups(run, players).factions, players, pool, picks)
    advice = draft_advice(run, players, pool, picks)
    opening = draft_advice(run, players, pool) if picks else advice
    if as_json:
        method = "table" if uses_table(run, players) else "model"
        print(json.dumps({"method": method, "advice": advice.to_dicts(), "crib_sheet": opening.to_dicts()}, indent=2))
        return
    best = advice.row(0, named=True)
    say(f"Pick {len(picks) + 1} of {2 * players}, for seat {best['seat']}: take {best['pick']}.", "bold")
    if close := advice.tail(-1).filter(pl.col("high") >= best["low"])["pick"].to_list():
        say(f"These games do not clearly put it ahead of {listing(close)}.")
    if picks:
        _show_lines(f"Options for seat {best['seat']}", advice, snake(players)[len(picks) + 1 :])
    _show_lines(f"Crib sheet for {players} players: each first pick and the best replies", opening, snake(players)[1:])
    say()
    say(f"{_method(run, players)} {_CHOSEN}")
    say(f"From {describe(run, GAME)}")


def _show_lines(title: str, advice: pl.DataFrame, seats: list[int]) -> None:
    rows = [
        [row["pick"], ", ".join(row["then"]), number(row["estimate"], "share"), interval(row, "share")]
        for row in advice.head(_CRIB_ROWS).iter_rows(named=True)
    ]
    then = f"then (seat {', '.join(map(str, seats))})" if seats else ""
    show_table(title, ["pick", then, "picker wins", "95% interval"], rows, left=2)
