"""What goes into Smash Up's chapter, and in what order."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import judged_counts, pair_rates
from analysis.smash_up import GAME
from analysis.smash_up.extra_tables import BLANKS, extra_table
from analysis.smash_up.extras import can_play_on, play_extras
from analysis.smash_up.lineups import is_open_field
from analysis.smash_up.matchups import matchups
from reports.chapters.common import add_seats
from reports.chapters.smash_up import cards, decks, drafting, play
from reports.chapters.smash_up.scope import Scope
from reports.chapters.smash_up.verdicts import add_verdicts
from reports.page.parts import Chapter
from reports.wording.about import precision_note
from reports.wording.smash_up.pairs import unplayed_note

if TYPE_CHECKING:
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run

_ON_FIXED_DECKS = decks.add_pairs, decks.add_matchups
_ON_ALL_DECKS = (
    decks.add_factions,
    decks.add_pairs,
    decks.add_synergy,
    decks.add_counters,
    decks.add_matchups,
    drafting.add_draft,
)
_ON_PLAY = cards.add_strengths, cards.add_timing, play.add_bases, play.add_habits, play.add_flow


def prepare(run: Run, pool: Pool) -> None:
    play_extras(run, pool)


def fill(run: Run, chapter: Chapter) -> None:
    whole = is_open_field(run)
    if not whole:
        chapter.notes.append("The decks were fixed, so this run cannot judge single factions, synergy or the draft.")
    if note := _lack_of_extras(run):
        chapter.notes.append(note)
    on_decks = _ON_ALL_DECKS if whole else _ON_FIXED_DECKS
    for players in judged_counts(run, GAME):
        scope = Scope(run, players, chapter)
        _add_limits(scope)
        for add in (*on_decks, *_ON_PLAY, add_verdicts):
            add(scope)
    add_seats(run, GAME, chapter)
    if others := [count for count in (2, 3, 4) if count not in run.plan(GAME).players]:
        chapter.about += f" For other player counts, simulate with `--players {','.join(map(str, others))}`."


def _lack_of_extras(run: Run) -> str:
    if (table := extra_table(run, BLANKS)) is not None:
        return "This run is too small to measure cards against a blank." if table.is_empty() else ""
    lead = "No card is called strong or weak here, and no draft line was played afresh, since that takes extra games."
    if can_play_on(run):
        return f"{lead} `evenhand report` plays them."
    return f"{lead} This release plays Smash Up otherwise than the one that made this run, so make a new run for those."


def _add_limits(scope: Scope) -> None:
    run = scope.run
    questions = {
        "a pair's win rate": scope.mine(pair_rates(run)),
        "a single matchup": matchups(run, scope.players),
    }
    notes = (precision_note(run, GAME, frame, what) for what, frame in questions.items())
    if text := " ".join(filter(None, [unplayed_note(run, scope.players), *notes])):
        scope.chapter.notes.append(f"{scope.players} players: {text}")


def gains(events: pl.DataFrame) -> pl.DataFrame:
    return events.filter(pl.col("verb").is_in(["gain_vp", "penalty"])).select("step", "amount", seat="actor")
