"""Playing old and new rules on the same deals, and finding what moved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.runs.loops import find_loops
from analysis.runs.progress import one_bar
from analysis.runs.scan import add_up
from analysis.statistics.estimates import COLUMNS, flagged, with_estimates
from analysis.workbench.changes import SUMS, bounded_changes, case_sums, is_swamped
from analysis.workbench.measures import KEYS, MEANS, WIN_GROUPS, measure_rows
from analysis.workbench.plans import Sweep
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import play, ready_plans

LEAST_SHARE = 0.005  # Smaller changes are never flagged, however sure,
LEAST_MEAN = 0.01  # and nor are changes in an average below this part of it.
_BATCH = 20_000

Loops = list[tuple[str, ...]]


class Swamp(NamedTuple):
    """Too many capped games for a win rate, under one of the two sets of rules."""

    side: str  # "before" or "after".
    measure: str | None  # Whose games these are, such as a faction's. None for all games.
    capped: int
    games: int
    loops: Loops


@dataclass(frozen=True)
class WhatIf:
    before: Plan
    after: Plan
    games: int  # Under each of the two.
    unchanged: float  # The share of the deals that ended with the same scores under both.
    # An estimate frame of the change in each `measure` of each `group`, with the columns of `bounded_changes`, `gain`
    # (how many times the games it would take without pairing) and `flag`.
    changes: pl.DataFrame
    withheld: pl.DataFrame  # The shares that capped games swamp, with only the `low` and `high` of their change.
    swamps: list[Swamp]

    @property
    def figures(self) -> pl.DataFrame:
        """The columns of `changes` that users are given."""
        return self.changes.select(*KEYS, "before", "after", *COLUMNS, "flag")

    @property
    def gain(self) -> float | None:
        """The median `gain` of the chances of winning. None if no game came out otherwise."""
        gains = self.changes.filter(pl.col("group").is_in(WIN_GROUPS))["gain"].drop_nulls()
        return float(np.median(gains)) if len(gains) else None

    @property
    def games_saved(self) -> int | None:
        """How many more games two runs on unrelated deals would need, together, to be as sharp."""
        return None if self.gain is None else max(0, round(2 * self.games * (self.gain - 1)))


def _with_flags(changes: Sequence[pl.DataFrame]) -> list[pl.DataFrame]:
    """One correction covers every figure of every comparison. Only what the capped games cannot undo counts."""
    together = pl.concat(part.with_columns(_part=number) for number, part in enumerate(changes))
    sure = flagged(with_estimates(together, together["assured"], together["assured_se"]), matters=0)["flag"]
    least = pl.when(pl.col("group") == MEANS).then(LEAST_MEAN * pl.col("before").abs()).otherwise(LEAST_SHARE)
    matters = pl.col("assured").abs() >= least
    together = together.with_columns(flag=pl.when(matters).then(sure).otherwise(0))
    return [together.filter(_part=number).drop("_part") for number in range(len(changes))]


def _swamp(side: str, changes: pl.DataFrame, loops: Callable[[], Loops]) -> Swamp | None:
    """Of all the games under one set of rules if they are swamped, and otherwise of the worst hit win rate."""
    capped, games = f"{side}_capped", f"{side}_games"
    hit = changes.filter(is_swamped(side))
    if hit.is_empty():
        return None
    if len(whole := hit.filter(group=MEANS)):
        return Swamp(side, None, whole[capped][0], whole[games][0], loops())
    worst = hit.sort(pl.col("group") != "faction", -pl.col(capped), "measure").row(0, named=True)
    return Swamp(side, worst["measure"], worst[capped], worst[games], loops())


def _played(before: Plan, afters: Sequence[Plan], games: int, pool: Pool | None) -> list[tuple[pl.DataFrame, float]]:
    """For each plan of `afters`, its `case_sums` and the share of the deals that ended with the same scores."""
    totals: list[list[pl.DataFrame]] = [[] for _ in afters]
    unchanged = np.zeros(len(afters))
    variants = 1 + sum(after != before for after in afters)
    with one_bar(pool, before, "Playing the same deals", games * variants) as pool:
        for start in range(0, games, _BATCH):
            count = min(_BATCH, games - start)
            old = play(replace(before, events=0), count, start=start, pool=pool)
            old_rows = measure_rows(before, old)
            for number, after in enumerate(afters):
                new = old if after == before else play(replace(after, events=0), count, start=start, pool=pool)
                totals[number] = [add_up([*totals[number], case_sums(old_rows, measure_rows(after, new))], SUMS)]
                other = new["seats"].filter(new["seats"]["score"] != old["seats"]["score"])
                unchanged[number] += count - other["game_id"].n_unique()
    return [(total, float(same / games)) for (total,), same in zip(totals, unchanged, strict=True)]


def compare_rules(before: Plan, afters: Sequence[Plan], games: int, pool: Pool | None = None) -> list[WhatIf]:
    """Set each of some plans against one, which is played only once."""
    before, *afters = ready_plans([before, *afters], pool)
    totals, unchanged = zip(*_played(before, afters, games, pool), strict=True)
    found = [bounded_changes(total, after == before) for total, after in zip(totals, afters, strict=True)]
    swamped = is_swamped("before") | is_swamped("after")
    kept = _with_flags([changes.filter(~swamped) for changes in found])
    old_loops = cache(partial(find_loops, before, pool))
    results = []
    for after, same, changes, shown in zip(afters, unchanged, found, kept, strict=True):
        new_loops = old_loops if after == before else partial(find_loops, after, pool)
        swamps = filter(None, [_swamp("before", changes, old_loops), _swamp("after", changes, new_loops)])
        withheld = changes.filter(swamped, pl.col("group") != MEANS).select(*KEYS, "low", "high")
        results.append(WhatIf(before, after, games, same, shown, withheld, list(swamps)))
    return results


def whatif(before: Plan, after: Plan, games: int, pool: Pool | None = None) -> WhatIf:
    """What moves between two plans that differ only in their rules."""
    return compare_rules(before, [after], games, pool)[0]


def run_sweep(sweep: Sweep, games: int, pool: Pool | None = None) -> list[WhatIf]:
    """For each value, what moves from the rules as they are."""
    return compare_rules(sweep.before, sweep.plans, games, pool)
