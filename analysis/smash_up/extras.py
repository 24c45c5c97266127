"""Playing the games that a report needs beyond its run: cards against blanks, and the race between draft lines."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from analysis.runs.headline import judged_counts
from analysis.runs.loops import find_loops, stored_loops
from analysis.smash_up import GAME, blanks
from analysis.smash_up.draft import Draft, can_draft, draft_judge, fresh_table
from analysis.smash_up.extra_tables import BLANKS, DRAFTS, extra_parts
from analysis.smash_up.lineups import field_of
from analysis.smash_up.prediction import judge_of
from analysis.smash_up.race import race_budget, race_on
from analysis.studies.folder import study_tables
from simcore.registry import definition

if TYPE_CHECKING:
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run


def can_play_on(run: Run) -> bool:
    """Whether this release plays Smash Up as the run's games were played."""
    return run.behaviour_version(GAME) == definition(GAME).behaviour_version


def measure_blanks(run: Run, games: int, pool: Pool | None = None, **changes: Any) -> pl.DataFrame:
    """Every card against a blank, under the run's plan with any `changes`. The run's matchups sharpen the figures."""
    baselines = {players: judge_of(run, players).chances for players in judged_counts(run, GAME)}
    return blanks.play_blanks(replace(run.plan(GAME), **changes), games, baselines, pool)


def draftable_counts(run: Run) -> list[int]:
    return [players for players in judged_counts(run, GAME) if can_draft(run, players)]


def race_drafts(run: Run, pool: Pool | None = None, most: int | None = None) -> pl.DataFrame:
    """The fresh games of the whole draft at each of the `draftable_counts`, with at `most` so many for each."""
    tables = []
    for players in draftable_counts(run):
        usual = _budget(run, players)
        budget = usual if most is None else min(usual, most)
        draft = race_on(Draft.solved(judge_of(run, players)), run.plan(GAME), budget, pool)
        tables.append(fresh_table(draft.judge))
    return pl.concat(tables)


def _budget(run: Run, players: int) -> int:
    return race_budget(run.plan(GAME), field_of(run, players).games)


def play_extras(run: Run, pool: Pool | None = None) -> None:
    """Play and store what the report on a run still lacks, or has outgrown. A study's tables always stand."""
    if GAME not in run.games or run.folder is None or not can_play_on(run) or not judged_counts(run, GAME):
        return
    parts = extra_parts(run.folder, run)
    games = run.count(GAME)

    def lacks(name: str) -> bool:
        stored = parts.get(name)
        return name not in study_tables(run, GAME) and (stored is None or stored.games < games)

    lacks_blanks = lacks(BLANKS)
    lacks_drafts = lacks(DRAFTS) and draftable_counts(run)
    if lacks_blanks or lacks_drafts:
        parts.check_writable()
    if lacks_blanks:
        parts.keep(BLANKS, measure_blanks(run, math.ceil(games * blanks.SHARE), pool), games)
    if lacks_drafts:
        parts.keep(DRAFTS, race_drafts(run, pool), games)


class RacedDraft(NamedTuple):
    opening: Draft
    present: Draft  # After the picks so far.
    loops: list[tuple[str, ...]] | None  # The cards that cap games. None if that cannot be told.


def raced_draft(run: Run, players: int | None, offer: str, picks: str, pool: Pool | None = None) -> RacedDraft:
    """A draft from the factions on `offer`. Its race goes on from any stored games."""
    judge = draft_judge(run, players)
    plan = run.plan(GAME)
    opening = Draft.solved(judge, offer)
    present = Draft.solved(judge, offer, picks) if picks.strip() else opening
    if not can_play_on(run):
        return RacedDraft(opening, present, stored_loops(run, GAME))
    budget = _budget(run, opening.players)
    opening = race_on(opening, plan, budget, pool)
    if present.picks:
        present = race_on(present.judged_by(opening.judge), plan, budget, pool)
        opening = opening.judged_by(present.judge)
    else:
        present = opening
    suspect = replace(plan, players=(present.players,), decks=tuple(present.decks)) if present.swamped else plan
    return RacedDraft(opening, present, find_loops(suspect, pool) if judge.model.field.capped else [])
