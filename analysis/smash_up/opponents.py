"""Spending a deck's games on the opponents that need them: the best and worst of hundreds, or those still unsettled."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl

from analysis.runs.headline import holds
from analysis.runs.scan import add_up
from analysis.statistics.capped import known_rates, narrowable_rates, win_sums
from analysis.statistics.estimates import REACH, SUMS, games_needed, simultaneous_shares, with_estimates
from simcore.registry import definition
from simcore.runs.chunks import Task
from simcore.runs.plan import Plan, allows_overlap
from simcore.runs.pool import Pool
from simcore.runs.schedule import chunks

HEATS = (40, 20, 10)  # How many opponents from each end of the ranking play on.
FINALISTS = 5  # From each end.
LEAST_GAMES = 2000  # For the heats and the final together.
_LEAST_STEP = 20

Deck = tuple[str, str]
Meet = Callable[[Mapping[str, int]], pl.DataFrame]  # The `win_sums` of so many new games against each `opponent`.


def possible_opponents(plan: Plan) -> list[Deck]:
    """The decks that a plan's `focus` deck can meet."""
    taken = () if allows_overlap(plan.rules) else plan.focus
    free = sorted(name for name in definition(plan.game).factions(plan.rules) if name not in taken)
    return list(combinations(free, 2))


def best_and_worst(survey: pl.DataFrame, meet: Meet, games: int) -> pl.DataFrame:
    """The win rate against the opponents at each `end` of the ranking, best first, within a budget of games.

    `survey` holds the `win_sums` so far. Half the games go to heats, which choose the opponents. Those are chosen
    partly for their luck, so their rates come from the other half alone, with intervals that all hold at once.
    """
    totals = survey
    for width in HEATS:
        if entrants := list(_ends(totals, width)):
            each = games // 2 // len(HEATS) // len(entrants)
            totals = add_up([totals, meet(dict.fromkeys(entrants, each))], SUMS)
    finalists = _ends(totals, FINALISTS)
    if not finalists:
        return no_extremes()
    final = meet(dict.fromkeys(finalists, games // 2 // len(finalists)))
    rates = simultaneous_shares(known_rates(final))
    end = pl.col("opponent").replace_strict(finalists, return_dtype=pl.String)
    return rates.insert_column(1, end.alias("end")).sort("end", -pl.col("estimate"), "opponent")


def unsettled(totals: pl.DataFrame, wanted: float, most_games: int) -> dict[str, int]:
    """How many more games each opponent is likely to need for a rate within ±`wanted`, cut to `most_games` in all.

    A lopsided matchup needs fewer than a close one. Only the widths decide, so the intervals keep their coverage.
    """
    wide = narrowable_rates(totals).select("opponent", "games", reach=REACH).filter(pl.col("reach") > wanted)
    needs = {name: max(games_needed(games, reach, wanted) - games, _LEAST_STEP) for name, games, reach in wide.rows()}
    share = min(1, most_games / max(sum(needs.values()), 1))
    return {name: int(games * share) for name, games in needs.items() if games * share >= 1}


def no_extremes() -> pl.DataFrame:
    """`best_and_worst`, with no row."""
    return with_estimates(pl.DataFrame(schema={"opponent": pl.String, "end": pl.String, "games": pl.Int64}), [], [])


def _ends(totals: pl.DataFrame, width: int) -> dict[str, str]:
    """The opponents against which the deck does "best" and "worst" so far, with at most `width` of each."""
    ranked = known_rates(totals).sort("estimate", "opponent")["opponent"]
    width = min(width, len(ranked) // 2)
    return dict.fromkeys(ranked.tail(width), "best") | dict.fromkeys(ranked.head(width), "worst")


class Meetings:
    """Plays a plan's `focus` deck against chosen opponents, with random decks in any further seats."""

    def __init__(self, plan: Plan, first_id: int, pool: Pool) -> None:
        self._plan = plan
        self._pool = pool
        self._next_id = first_id
        self._decks = {"+".join(deck): deck for deck in possible_opponents(plan)}
        self._random = np.random.default_rng(plan.seed)
        self.games = 0
        self.capped = 0

    def meet(self, games: Mapping[str, int]) -> pl.DataFrame:
        """See `Meet`."""
        opponents = list(games)
        tasks = (task for job, name in enumerate(opponents) for task in self._tasks(name, games[name], job))
        parts = []
        with closing(self._pool.run(tasks, False)) as results:
            for task, tables in results:
                own = tables["seats"].filter(holds(*self._plan.focus))
                # Games that share their further decks are one sample.
                sample = pl.col("game_id") if self._plan.players == (2,) else pl.lit(task.start, pl.Int64)
                parts.append(own.select("game_id", "win", opponent=pl.lit(opponents[task.job]), sample=sample))
                self.games += task.stop - task.start
                self.capped += len(tables["games"].filter(outcome="capped"))
                self._pool.progress.advance(task.stop - task.start)
        seats = pl.concat(parts).sort("game_id")
        return win_sums(seats.lazy(), ["opponent"], pl.col("sample")).collect()

    def _tasks(self, opponent: str, games: int, job: int) -> Iterator[Task]:
        first = self._next_id
        stop = self._next_id = first + games
        if self._plan.players == (2,):
            plan = self._against(opponent)
            return (Task(plan, *span, job) for span in chunks(plan, first, stop))
        # Each table takes time to set up, and each further one evens out the luck of the further decks.
        step = math.ceil(math.sqrt(games) / 2)
        return (Task(self._against(opponent), at, min(at + step, stop), job) for at in range(first, stop, step))

    def _against(self, opponent: str) -> Plan:
        """The plan for one table."""
        first, second = self._plan.focus
        decks = [(first, second), self._decks[opponent]]
        every = list(self._decks.values())
        while len(decks) < self._plan.players[0]:
            deck = every[self._random.integers(len(every))]
            if allows_overlap(self._plan.rules) or all(set(deck).isdisjoint(other) for other in decks):
                decks.append(deck)
        return replace(self._plan, decks=tuple(decks), focus=())
