"""Playing old and new rules on the same deals, and finding what moved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np
import polars as pl

from analysis.measures import KEYS, MEANS, WIN_GROUPS, measure_rows
from analysis.scan import add_up
from analysis.stats import flagged, with_estimates
from analysis.tournament_matches import one_bar
from simcore.experiments import Sweep
from simcore.plan import Plan
from simcore.runner import Pool, play

LEAST_SHARE = 0.005  # Smaller changes are never flagged, however sure,
LEAST_MEAN = 0.01  # and nor are changes in an average below this part of it.
_BATCH = 20_000
_SIDES = ("x", "w", "x0", "w0")  # After the change, and before it.
_PRODUCTS = {f"{a}*{b}": pl.col(a) * pl.col(b) for a, b in combinations_with_replacement(_SIDES, 2)}
_SUMS = (*_SIDES, *_PRODUCTS, "games", "parted")


@dataclass(frozen=True)
class WhatIf:
    before: Plan
    after: Plan
    games: int  # Under each of the two.
    unchanged: float  # The share of the deals that ended with the same scores under both.
    # An estimate frame of the change in each `measure` of each `group`, with `before`, `after`, the standard error of
    # each, `gain` (how many times the games it would take without pairing) and `flag`.
    changes: pl.DataFrame

    @property
    def gain(self) -> float | None:
        """The median `gain` of the chances of winning. None if no game came out otherwise."""
        gains = self.changes.filter(pl.col("group").is_in(WIN_GROUPS))["gain"].drop_nulls()
        return float(np.median(gains)) if len(gains) else None

    @property
    def games_saved(self) -> int | None:
        """How many more games two runs on unrelated deals would need, together, to be as sharp."""
        return None if self.gain is None else max(0, round(2 * self.games * (self.gain - 1)))


def paired_sums(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """What `paired_changes` needs of two sets of `measure_rows`. The sums of separate batches add up."""
    earlier = before.rename({"x": "x0", "w": "w0"})
    both = after.join(earlier, on=["game_id", *KEYS], how="full", coalesce=True).fill_null(0.0).sort("game_id")
    parted = ((pl.col("x") - pl.col("x0")).abs() > 1e-9) | (pl.col("w") != pl.col("w0"))
    totals = {name: product.sum() for name, product in _PRODUCTS.items()}
    counts = {"games": pl.len().cast(pl.Int64), "parted": parted.cast(pl.Int64).sum()}
    return both.group_by(KEYS).agg(pl.col(_SIDES).sum(), **totals, **counts)


def paired_changes(totals: pl.DataFrame, same_rules: bool) -> pl.DataFrame:
    """The change in each ratio of sums, with errors by the delta method. One deal is one sample."""
    totals = totals.filter(pl.col("w") > 0, pl.col("w0") > 0).sort(KEYS)
    x, w, x0, w0, games, parted = (totals[name].to_numpy() for name in (*_SIDES, "games", "parted"))
    after, before, none = x / w, x0 / w0, np.zeros(len(totals))
    moments = np.zeros((len(totals), 4, 4))
    for (a, b), name in zip(combinations_with_replacement(range(4), 2), _PRODUCTS, strict=True):
        moments[:, a, b] = moments[:, b, a] = totals[name]
    new, old = np.stack([1 / w, -after / w, none, none], 1), np.stack([none, none, 1 / w0, -before / w0], 1)
    paired, *alone = (np.maximum(np.einsum("ni,nij,nj->n", v, moments, v), 0) for v in (new - old, new, old))
    paired = np.where(parted > 0, paired, 0)
    # Rules that never parted in these games may still differ, so one parting each way is allowed for (Bonett, Price).
    allowance = 0 if same_rules else 2 / (w * w0)
    gain = np.divide(alone[0] + alone[1], paired + allowance, out=none + np.nan, where=parted > 0)
    keys = totals.select(*KEYS, "games").with_columns(
        before=before, after=np.where(parted > 0, after, before), before_se=np.sqrt(alone[1]),
        after_se=np.sqrt(alone[0]), gain=pl.Series(gain, nan_to_null=True),
    )  # fmt: skip
    se = np.sqrt(paired * games / np.maximum(games - 1, 1) + allowance)
    changes = with_estimates(keys, np.where(parted > 0, after - before, 0), se)
    most = pl.when(pl.col("group") == MEANS).then(np.inf).otherwise(1.0)
    return changes.with_columns(pl.col("low", "high").clip(-most, most))


def _with_flags(changes: Sequence[pl.DataFrame]) -> list[pl.DataFrame]:
    """One correction covers every figure of every comparison."""
    together = flagged(pl.concat(part.with_columns(_part=number) for number, part in enumerate(changes)), matters=0)
    least = pl.when(pl.col("group") == MEANS).then(LEAST_MEAN * pl.col("before").abs()).otherwise(LEAST_SHARE)
    together = together.with_columns(pl.col("flag") * (pl.col("estimate").abs() >= least).cast(pl.Int8))
    return [together.filter(_part=number).drop("_part") for number in range(len(changes))]


def compare_rules(before: Plan, afters: Sequence[Plan], games: int, pool: Pool | None = None) -> list[WhatIf]:
    """Set each of some plans against one, which is played only once."""
    totals: list[list[pl.DataFrame]] = [[] for _ in afters]
    unchanged = np.zeros(len(afters))
    with one_bar(pool, before, "Playing the same deals", games * (1 + len(afters))) as pool:
        for start in range(0, games, _BATCH):
            count = min(_BATCH, games - start)
            old = play(replace(before, events=0), count, start=start, pool=pool)
            old_rows = measure_rows(before, old)
            for number, after in enumerate(afters):
                new = play(replace(after, events=0), count, start=start, pool=pool)
                totals[number] = [add_up([*totals[number], paired_sums(old_rows, measure_rows(after, new))], _SUMS)]
                other = new["seats"].filter(new["seats"]["score"] != old["seats"]["score"])
                unchanged[number] += count - other["game_id"].n_unique()
    changes = [paired_changes(total, after == before) for (total,), after in zip(totals, afters, strict=True)]
    return [
        WhatIf(before, after, games, float(same / games), part)
        for after, same, part in zip(afters, unchanged, _with_flags(changes), strict=True)
    ]


def whatif(before: Plan, after: Plan, games: int, pool: Pool | None = None) -> WhatIf:
    """What moves between two plans that differ only in their rules."""
    return compare_rules(before, [after], games, pool)[0]


def run_sweep(sweep: Sweep, games: int, pool: Pool | None = None) -> list[WhatIf]:
    """For each value, what moves from the rules as they are."""
    return compare_rules(sweep.before, sweep.plans, games, pool)
