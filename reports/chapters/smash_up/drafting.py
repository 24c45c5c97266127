"""The draft: its section of the report, and the advice and crib sheet of `evenhand draft`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import holds
from analysis.smash_up import GAME
from analysis.smash_up.draft import Draft, best_draft, has_best_draft
from analysis.smash_up.equilibrium import equilibrium
from analysis.smash_up.extras import RacedDraft, can_play_on
from analysis.smash_up.picking import snake
from analysis.smash_up.prediction import calibration, model_gain
from analysis.smash_up.race import PRECISION, open_lines
from analysis.studies.folder import study_tables
from reports.chapters.about import describe
from reports.chapters.capped import capped_answer, capped_caveat
from reports.chapters.smash_up.scope import Scope, leading
from reports.page import charts
from reports.page.parts import Table
from reports.terminal import say, show_table
from reports.words import count, figure, interval, listing, number

if TYPE_CHECKING:
    from simcore.runs.store import Run

_CRIB_ROWS = 12


def _method(draft: Draft) -> str:
    """Where a draft's figures come from, and how far they were tested."""
    misfit = 100 * (draft.judge.residuals.misfit / 4) ** 0.5
    said = [
        "Each chance joins a fitted model with the games of that matchup. The intervals allow for an even matchup to "
        f"miss the model by about {misfit:.1f} points."
    ]
    if not draft.exact:
        said.append(
            "There are too many drafts to judge each, so every faction was tried at each pick that was "
            "reached, and only the most promising were followed up."
        )
    if games := sum(played.games for played in draft.judge.fresh.values()):
        said.append(f"{count(games, 'fresh game')} raced {count(len(draft.judge.fresh), 'line')}.")
    if left := len(open_lines(draft)):
        said.append(f"Not yet known to ±{100 * PRECISION:g} points: {count(left, 'line')} that may be the best.")
    return " ".join(said)


def add_draft(scope: Scope) -> None:
    run, players = scope.run, scope.players
    if not has_best_draft(run, players):
        scope.section("Draft", "")
        return
    draft = best_draft(run, players)
    advice, decks = draft.advice(), draft.decks
    first = advice.row(0, named=True)
    verb, close = leading(advice, first, pl.col("pick"), f"{first['pick']} as a first pick")
    title = f"The best first pick {verb} {first['pick']}"
    sentence = (
        f"In the best snake draft found, the first player takes {first['pick']} and the decks end as "
        f"{listing('+'.join(deck) for deck in decks)}. The first player wins {figure(first, 'share')} with those decks."
    )
    if first["low"] > scope.fair or first["high"] < scope.fair:
        ahead = first["low"] > scope.fair
        sentence += f" The draft {'does not fully repay' if ahead else 'more than repays'} going later."
        example = scope.example(holds(*decks[0]) & (pl.col("seat") == 0), ahead, against=holds(*decks[1]))
        scope.finding(sentence + close, first["estimate"] - scope.fair, "draft", example, ("draft",))
    replies = advice.with_columns(pl.col("then").list.join(", ")).drop("players", "seat", "games")
    outcome = draft.outcome().drop("players", "games")
    gains = [figure(row, "fine") for row in model_gain(run, players).iter_rows(named=True)]
    gain = f" The model beats an even guess by {gains[0]} bits a game." if gains else ""
    scope.section(
        "Draft",
        f"{sentence}{close} Picks go to seats {listing(snake(players))}. {_method(draft)}",
        charts.dots(
            scope.name("draft"), scope.titled(title), advice, row="pick", unit="share", fair=scope.fair,
            axis="First player's chance to win, if all then pick their best",
        ),
        Table(
            scope.name("draft"), "Each first pick, and the best replies", replies, "share",
            "“Fresh” counts the games in which that line was raced.",
        ),
        Table(scope.name("drafted"), "Each seat after the best draft", outcome, "share"),
        _earlier_draft(scope),
        Table(
            scope.name("calibration"), "The model against games that it was not fitted to",
            calibration(run, players).drop("players"), "share",
            f"The first seat's win rate, by what was predicted.{gain}", ["predicted"],
        ),
    )  # fmt: skip
    if players == 2:
        _add_equilibrium(scope)


def _earlier_draft(scope: Scope) -> Table | None:
    """What a study of format 1 stored of the draft."""
    if (table := study_tables(scope.run, GAME).get("drafted")) is None:
        return None
    title = "Each seat after the draft that the study chose and played"
    note = "The study did not store its decks, which may differ from those above."
    return Table(scope.name("study-drafted"), title, scope.mine(table).drop("players"), "share", note)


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


def print_draft(run: Run, raced: RacedDraft, as_json: bool = False) -> None:
    """Print the advice on the next pick, and a crib sheet for the whole draft."""
    opening, present, loops = raced
    players, made, advice = present.players, len(present.picks), present.advice()
    line, field = present.options().row(0, named=True), present.judge.model.field
    if as_json:
        facts: dict[str, object] = {"method": "table" if line["measured"] >= 0.5 else "model", "exact": present.exact}
        facts |= {"settled": not present.swamped and not len(open_lines(present)), "loops": loops}
        print(json.dumps(facts | {"advice": advice.to_dicts(), "crib_sheet": opening.advice().to_dicts()}, indent=2))
        return
    if present.swamped:
        say(f"The draft seems to end in {listing('+'.join(deck) for deck in present.decks)}.")
        raced_games = round(line["capped"] * line["fresh"]), line["fresh"]
        say(capped_answer(*(raced_games if line["fresh"] else (field.capped, field.capped + field.games)), loops))
        return
    best = advice.row(0, named=True)
    say(f"Pick {made + 1} of {2 * players}, for seat {best['seat']}: take {best['pick']}.", "bold")
    if close := advice.tail(-1).filter(pl.col("high") >= best["low"])["pick"].to_list():
        say(f"These games do not clearly put it ahead of {listing(close)}.")
    if made:
        _show_lines(f"Options for seat {best['seat']}", advice, snake(players)[made + 1 :])
    title = f"Crib sheet for {players} players: each first pick and the best replies"
    _show_lines(title, opening.advice(), snake(players)[1:])
    say()
    say(_method(present))
    if not can_play_on(run):
        say("No line was played afresh, since this release plays Smash Up otherwise than the one that made this run.")
    say(f"From {describe(run, GAME)}")
    if field.capped:
        say(capped_caveat(loops))


def _show_lines(title: str, advice: pl.DataFrame, seats: list[int]) -> None:
    rows = [
        [row["pick"], ", ".join(row["then"]), number(row["estimate"], "share"), interval(row, "share")]
        for row in advice.head(_CRIB_ROWS).iter_rows(named=True)
    ]
    then = f"then (seat {', '.join(map(str, seats))})" if seats else ""
    show_table(title, ["pick", then, "picker wins", "95% interval"], rows, left=2)
