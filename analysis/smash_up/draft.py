"""Advice on the snake draft, from a run and from any fresh games that were played for it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.runs.headline import judged_counts
from analysis.runs.opening import taking_folders
from analysis.runs.scan import once
from analysis.smash_up import GAME
from analysis.smash_up.extra_tables import DRAFTS, extra_table
from analysis.smash_up.lineups import Ints, field_of, is_open_field
from analysis.smash_up.picking import decks_of, is_exact, snake, solve
from analysis.smash_up.prediction import Fresh, Judge, Played, judge_of
from analysis.statistics.capped import SWAMPING
from analysis.statistics.estimates import COLUMNS
from analysis.studies.lab import Lab
from simcore.errors import InputError
from simcore.inputs.names import match
from simcore.registry import definition

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run

_FEWEST_GAMES = 1000  # For a report to judge the draft.


@dataclass(frozen=True)
class Draft:
    """A draft at one moment, solved."""

    judge: Judge
    pool: list[int]
    picks: list[int]
    levels: list[Ints]  # As `picking.solve` gives them.

    @classmethod
    def solved(cls, judge: Judge, pool: Sequence[str] | str = (), picks: Sequence[str] | str = ()) -> Draft:
        names, players = judge.model.field.factions, judge.model.field.players
        offered, made = ([names.index(name) for name in of] for of in check_draft(names, players, pool, picks))
        return cls(judge, offered, made, solve(judge, players, offered, made))

    def judged_by(self, judge: Judge) -> Draft:
        return Draft(judge, self.pool, self.picks, solve(judge, self.players, self.pool, self.picks))

    @property
    def players(self) -> int:
        return self.judge.model.field.players

    @property
    def exact(self) -> bool:
        """Whether every way to finish it was judged."""
        return is_exact(len(self.pool) - len(self.picks), len(self.levels))

    @property
    def decks(self) -> list[tuple[str, str]]:
        """Each seat's deck at the end of the best line."""
        names = self.judge.model.field.factions
        return [(names[a], names[b]) for a, b in decks_of(self.levels[0][0])]

    @property
    def swamped(self) -> bool:
        """Whether so many games of the best line are capped that there is no advice to give."""
        return bool(self.options()["capped"][0] >= SWAMPING)

    def options(self, later: int = 0) -> pl.DataFrame:
        """`Judge.estimates` for the picker, at the next pick or so many picks `later` in the best line."""
        return self.judge.estimates(decks_of(self.levels[later]), snake(self.players)[len(self.picks) + later])

    def advice(self) -> pl.DataFrame:
        """Each option for the next pick, best first, with the picker's chance to win if all then pick as in `then`.

        Lines that capped games swamp are left out, and so is all advice if the best line is one of them.
        """
        known = (self.options()["capped"] < SWAMPING) & (not self.swamped)
        names = np.array(self.judge.model.field.factions, object)[self.levels[0][:, len(self.picks) :]]
        return (
            self.options()
            .select(
                pl.lit(self.players, pl.Int64).alias("players"),
                pl.lit(snake(self.players)[len(self.picks)], pl.Int64).alias("seat"),
                pl.Series("pick", names[:, 0].tolist()),
                pl.Series("then", names[:, 1:].tolist(), pl.List(pl.String)),
                *COLUMNS,
                "fresh",
            )
            .filter(known)
        )

    def outcome(self) -> pl.DataFrame:
        """Each seat's chance to win at the end of the best line. Empty if capped games swamp it."""
        best = decks_of(self.levels[0][:1])
        seats = pl.concat(self.judge.estimates(best, seat) for seat in range(self.players))
        seats = seats.filter(pl.col("capped") < SWAMPING)
        return seats.select(
            pl.lit(self.players, pl.Int64).alias("players"), pl.int_range(pl.len()).alias("seat"), *COLUMNS
        )


def _listed(names: Sequence[str] | str) -> Sequence[str]:
    if isinstance(names, str):
        return [name for name in names.split(",") if name.strip()]
    return names


def check_draft(
    factions: Sequence[str], players: int, pool: Sequence[str] | str = (), picks: Sequence[str] | str = ()
) -> tuple[list[str], list[str]]:
    """The pool and the picks as factions' exact names. An empty pool is all of them. Raises InputError."""
    pool = list(dict.fromkeys(match(name, factions, "faction", "--pool") for name in _listed(pool))) or list(factions)
    picks = [match(name, factions, "faction", "--picks") for name in _listed(picks)]
    if len(pool) < 2 * players:
        raise InputError(f"{players} players need {2 * players} factions, and the pool has {len(pool)}.")
    for name in picks:
        if name not in pool:
            raise InputError(f"--picks: {name} is not in the pool.")
        if picks.count(name) > 1:
            raise InputError(f"--picks: {name} is picked twice.")
    if len(picks) >= 2 * players:
        raise InputError(f"--picks: {players} players make {2 * players} picks, so this draft is already over.")
    return pool, picks


def run_for_draft(
    plan: Plan, games: int, pool: Sequence[str] | str, picks: Sequence[str] | str, workers: Pool | None = None
) -> AbstractContextManager[Run]:
    """New games to advise from, played only once the question is known to make sense."""
    check_draft(definition(plan.game).factions(plan.rules), plan.players[0], pool, picks)
    return Lab(games, workers).run(plan, games)


def fresh_table(judge: Judge) -> pl.DataFrame:
    """A judge's fresh games, to be stored: a row for each seat of each line-up."""
    names, players = judge.model.field.factions, judge.model.field.players
    rows = [
        (players, number, seat, names[lineup[2 * seat]], names[lineup[2 * seat + 1]], wins, played.games, played.capped)
        for number, (lineup, played) in enumerate(judge.fresh.items())
        for seat, wins in enumerate(played.wins)
    ]
    schema = {"players": pl.Int32, "lineup": pl.Int32, "seat": pl.Int32, "faction_a": pl.String, "faction_b": pl.String}
    return pl.DataFrame(rows, schema | {"wins": pl.Float64, "games": pl.Int64, "capped": pl.Int64}, orient="row")


def _fresh_games(table: pl.DataFrame, names: list[str]) -> Fresh:
    fresh = {}
    for seats in table.partition_by("lineup"):
        lineup = tuple(names.index(name) for deck in seats.select("faction_a", "faction_b").rows() for name in deck)
        fresh[lineup] = Played(seats["wins"].to_numpy(), seats["capped"][0])
    return fresh


def draft_judge(run: Run, players: int | None = None) -> Judge:
    """The judge that a run gives, with the fresh games that are stored beside it."""
    data = field_of(run, players)
    if not is_open_field(run):
        raise InputError("Draft advice needs a run of all the pairs, and this one was made with --decks.")
    judge = judge_of(run, data.players)
    table = extra_table(run, DRAFTS)
    if table is None:
        return judge
    return replace(judge, fresh=_fresh_games(table.filter(players=data.players), data.factions))


@taking_folders
def draft_advice(
    run: Run, players: int | None = None, pool: Sequence[str] | str = (), picks: Sequence[str] | str = ()
) -> pl.DataFrame:
    """Each option for the next pick, best first, with the picker's chance to win if all then pick as in `then`."""
    return Draft.solved(draft_judge(run, players), pool, picks).advice()


def can_draft(run: Run, players: int) -> bool:
    """Whether a run is fit to judge the best draft."""
    if not is_open_field(run) or players not in judged_counts(run, GAME):
        return False
    data = field_of(run, players)
    return data.games >= _FEWEST_GAMES and len(data.factions) >= 2 * players


def best_draft(run: Run, players: int | None = None) -> Draft:
    """The whole draft, from every faction."""
    judge = draft_judge(run, players)
    return _best_draft(run, judge.model.field.players, sum(played.games for played in judge.fresh.values()))


@once
def _best_draft(run: Run, players: int, fresh_games: int) -> Draft:
    """Solved again when more fresh games have been stored."""
    return Draft.solved(draft_judge(run, players))


def has_best_draft(run: Run, players: int) -> bool:
    return can_draft(run, players) and not best_draft(run, players).swamped


@taking_folders
def draft_outcome(run: Run, players: int | None = None) -> pl.DataFrame:
    """Each seat's chance to win after the best draft."""
    return best_draft(run, players).outcome()
