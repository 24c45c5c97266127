"""The sections on the draft, and on choosing in secret."""

from __future__ import annotations

import polars as pl

from analysis.runs.headline import holds
from analysis.smash_up import GAME
from analysis.smash_up.draft import best_draft, has_best_draft
from analysis.smash_up.equilibrium import equilibrium
from analysis.smash_up.picking import snake
from analysis.smash_up.prediction import calibration, model_gain
from analysis.studies.folder import study_tables
from reports.chapters.smash_up.scope import Scope
from reports.page import charts
from reports.page.parts import Table
from reports.wording.ranking import leading
from reports.wording.smash_up.draft import method
from reports.wording.words import figure, listing, number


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
    ahead = first["low"] > scope.fair
    behind = first["high"] < scope.fair
    if ahead or behind:
        sentence += f" The draft {'does not fully repay' if ahead else 'more than repays'} going later."
        example = scope.example(holds(*decks[0]) & (pl.col("seat") == 0), ahead, against=holds(*decks[1]))
        scope.finding(sentence + close, first["estimate"] - scope.fair, "draft", example, ("draft",))
    replies = advice.with_columns(pl.col("then").list.join(", ")).drop("players", "seat", "games")
    outcome = draft.outcome().drop("players", "games")
    gains = [figure(row, "fine") for row in model_gain(run, players).iter_rows(named=True)]
    gain = f" The model beats an even guess by {gains[0]} bits a game." if gains else ""
    scope.section(
        "Draft",
        f"{sentence}{close} Picks go to seats {listing(snake(players))}. {method(draft)}",
        charts.dots(
            scope.name("draft"),
            scope.titled(title),
            advice,
            row="pick",
            unit="share",
            fair=scope.fair,
            axis="First player's chance to win, if all then pick their best",
        ),
        Table(
            scope.name("draft"),
            "Each first pick, and the best replies",
            replies,
            "share",
            "“Fresh” counts the games in which that line was raced.",
        ),
        Table(scope.name("drafted"), "Each seat after the best draft", outcome, "share"),
        _earlier_draft(scope),
        Table(
            scope.name("calibration"),
            "The model against games that it was not fitted to",
            calibration(run, players).drop("players"),
            "share",
            f"The first seat's win rate, by what was predicted.{gain}",
            {"predicted": "share"},
        ),
    )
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
