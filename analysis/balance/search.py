"""The search: screen every edit, solve for a patch, measure it, correct it, and confirm the best on fresh seeds."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.balance.confirmation import BLOCKS, confirm, rate_table
from analysis.balance.effects import Edit, Effects, Fit, denoised, design, edits_from, fit
from analysis.balance.solver import propose
from analysis.balance.targets import Counts, Floats, Target
from analysis.stats import simultaneous, with_estimates
from analysis.tournament_matches import one_bar
from simcore.dials import Dial, Patch, patched, steps
from simcore.errors import InputError
from simcore.game import Agent
from simcore.plan import Plan
from simcore.pool import Pool, Task
from simcore.schedule import chunks

# Shares of the budget. A round measures a patch, and then the edits around it. The last has no need of the second.
START, SCREEN, MEASURE, NEARBY, CONFIRM = 0.03, 0.32, 0.03, 0.09, 0.07
ROUNDS = 5
SHORT_LIST = 40  # Numbers, beside those in the patch.
VARIANTS_PER_EDIT = 4
LEAST_VARIANTS = 40
LEAST_VARIANT_GAMES = 4
LEAST_RATE_GAMES = 6  # In measuring a patch, for each rate. With fewer, any rules can pass for balanced.
LEAST_NEARBY_GAMES = 50  # For each variant. With fewer, setting up its rules costs more than its games tell.
_WHOLE = 840  # Any share of a win is a whole number of these parts.


class Attempt(NamedTuple):
    patch: Patch
    rates: Floats  # As measured.


class Check(NamedTuple):
    """A patch's figures on fresh seeds."""

    plan: Plan
    games: int  # With the patch, and as many without.
    figures: pl.DataFrame  # See `confirm`.
    rates: pl.DataFrame
    capped: tuple[int, int]  # Without the patch, and with it.


@dataclass(frozen=True)
class Balance:
    target: Target
    singles: pl.DataFrame  # An estimate frame of what each single edit does to the headline figure, best first.
    attempts: list[Attempt]  # The first is of the rules as they were.
    chosen: Attempt  # If none met the target, the solver's last word, with the rates of the nearest attempt.
    games: int  # Played in all, confirmation included.
    confirmation: Check


class Lab:
    """Plays a target's games, and never the same deal for two purposes."""

    def __init__(self, target: Target, pool: Pool | None) -> None:
        self.target, self.pool, self.played, self.capped = target, pool, 0, 0

    def _plan(self, plan: Plan, patch: Patch) -> Plan:
        return replace(plan, rules=patched(plan.game, plan.rules, patch), events=0)

    def _count(self, label: str, tasks: Iterable[Task], games: int, groups: int, by_block: bool) -> Counts:
        size = len(self.target.names)
        hits, tries = np.zeros(groups * size), np.zeros(groups * size)
        with one_bar(self.pool, self.target.plan, label, games) as pool, closing(pool.run(tasks, False)) as results:
            for task, tables in results:
                rows = self.target.rows(tables)
                group = (rows["game_id"].to_numpy() - self.played) * groups // games if by_block else task.job
                cells = group * size + rows["rate"].to_numpy().astype(np.int64)
                # In whole parts, so that the order in which chunks finish cannot change a sum.
                hits += np.bincount(cells, np.round(rows["hit"].to_numpy() * _WHOLE), len(hits))
                tries += np.bincount(cells, minlength=len(hits))
                self.capped += len(tables["games"].filter(outcome="capped"))
                pool.progress.advance(task.stop - task.start)
        return Counts(hits.reshape(groups, size) / _WHOLE, tries.reshape(groups, size))

    def measure(self, label: str, plan: Plan, patch: Patch, games: int) -> Counts:
        """By block of deals. Add the games to `played` to get other deals next time."""
        plan = self._plan(plan, patch)
        tasks = (Task(plan, *span) for span in chunks(plan, self.played, self.played + games))
        return self._count(label, tasks, games, min(BLOCKS, games), True)

    def vary(self, label: str, patches: Sequence[Patch], games: int) -> Counts:
        """By patch, for so many games of each."""
        trial, first = self.target.trial_plan(), self.played
        plans = enumerate(self._plan(trial, patch) for patch in patches)
        tasks = (
            Task(plan, first + job * games + at, first + job * games + min(at + 8192, games), job)
            for job, plan in plans
            for at in range(0, games, 8192)
        )
        return self._count(label, tasks, games * len(patches), len(patches), False)


def _variants(edits: int) -> int:
    return max(LEAST_VARIANTS, VARIANTS_PER_EDIT * edits)


def check_budget(target: Target, dials: Sequence[Dial], games: int) -> None:
    variants = _variants(len(edits_from(dials, {})))
    least = round(max(variants * LEAST_VARIANT_GAMES / SCREEN, LEAST_RATE_GAMES * len(target.names) / MEASURE) + 50, -2)
    if games < least:
        raise InputError(
            f"--games: searching {len(dials)} numbers takes at least {least:,.0f} games, and {target.default_games:,} "
            "is usual. Give more, or lock some cards."
        )


def _screen(lab: Lab, label: str, edits: list[Edit], patch: Patch, games: int) -> Fit:
    made = design(edits, _variants(len(edits)), np.random.default_rng([lab.target.plan.seed, lab.played]))
    patches = [
        {**patch, **{dial: patch.get(dial, dial.value) + by for (dial, by), on in zip(edits, row, strict=True) if on}}
        for row in made
    ]
    each = max(1, games // len(patches))
    counts = lab.vary(label, patches, each)
    lab.played += each * len(patches)
    return fit(made, counts)


def _singles(target: Target, rates: Floats, edits: list[Edit], found: Fit, games: int) -> pl.DataFrame:
    """The intervals hold for all the edits at once, since the top of a long list is where luck gathers."""
    aim, gradient = target.aim(rates, rates), target.gradient(rates)
    noise = np.mean(found.residuals**2, axis=0) + 1e-12
    smooth = [
        denoised(target, dial, shift, leverage * noise)
        for (dial, _), shift, leverage in zip(edits, found.shifts, found.leverage, strict=True)
    ]
    # The straight part of each change is taken as measured. Only the bend, which noise would inflate, is smoothed.
    change = found.shifts @ gradient + [target.change(rates, shift) - gradient @ shift for shift in smooth]
    keys = pl.DataFrame(
        [(dial.faction, dial.card, dial.setting, dial.value, dial.value + by, games) for dial, by in edits],
        ["faction", "card", "setting", "old", "new", "games"],
        orient="row",
    )
    ranked = simultaneous(with_estimates(keys, change, found.se(gradient)))
    if aim.spread is not None:
        return ranked.sort("estimate", maintain_order=True)
    weights, low, high = aim.bands[0]
    return ranked.sort((pl.col("estimate") + weights @ rates - (low + high) / 2).abs(), maintain_order=True)


def _short_list(dials: Sequence[Dial], attempt: Attempt, effects: Effects) -> list[Dial]:
    def sway(dial: Dial) -> float:
        now = attempt.patch.get(dial, dial.value)
        moves = (effects.of_move(dial, now, now + by) for _, by in edits_from([dial], attempt.patch))
        return max((abs(effects.target.change(attempt.rates, move / 4)) for move in moves), default=0)

    kept = {*attempt.patch, *sorted(dials, key=sway, reverse=True)[:SHORT_LIST]}
    return [dial for dial in dials if dial in kept]


def check(target: Target, attempt: Attempt, games: int, pool: Pool | None, agents: Sequence[Agent] = ()) -> Check:
    """Play the rules without and with a patch, on a seed of their own. `agents` replace those of the search."""
    seed = int(np.random.default_rng([target.plan.seed, 1 + bool(agents)]).integers(10**9))
    plan, lab = replace(target.plan, seed=seed, agents=tuple(agents) or target.plan.agents), Lab(target, pool)
    label = f"Checking with {plan.agents[0].name}" if agents else "Confirming on fresh seeds"
    before, capped = lab.measure(f"{label}, without the patch", plan, {}, games), lab.capped
    after = lab.measure(f"{label}, with the patch", plan, attempt.patch, games)
    figures = confirm(target.conditions(attempt.rates), before, after)
    return Check(plan, games, figures, rate_table(target.names, before, after), (capped, lab.capped - capped))


def balance(
    target: Target,
    dials: Sequence[Dial],
    games: int,
    most_steps: int,
    pool: Pool | None = None,
    on_singles: Callable[[pl.DataFrame], None] = lambda singles: None,
) -> Balance:
    """Search within a budget of games. `on_singles` is given the ranked single edits as soon as they are known."""
    check_budget(target, dials, games)
    lab, effects = Lab(target, pool), Effects(target)

    def attempt(label: str, patch: Patch, share: float) -> Attempt:
        counts = lab.measure(label, target.plan, patch, int(games * share)).total()
        lab.played += int(games * share)
        return Attempt(patch, counts.rates)

    attempts = [attempt("Measuring the rules as they are", {}, START)]
    first, edits = attempts[0].rates, edits_from(dials, {})
    found = _screen(lab, f"Screening {len(edits)} edits", edits, {}, int(games * SCREEN))
    effects.learn(edits, {}, found)
    on_singles(singles := _singles(target, first, edits, found, lab.played - int(games * START)))

    def rank(one: Attempt) -> tuple[float, int, float]:
        miss = target.aim(first, one.rates).miss(one.rates)
        return max(0.0, miss - target.slack(first)), steps(one.patch), miss

    for number in range(1, ROUNDS + 1):
        best, last, tried = min(attempts, key=rank), attempts[-1], [one.patch for one in attempts]
        # While the target is missed, each round tries something new. Once it is in hand, they go to doing with less.
        limit, avoided = (most_steps, tried) if rank(best)[0] else (steps(best.patch) - 1, [])
        aim = target.aim(first, last.rates)
        patch = propose(dials, last.patch, last.rates, effects, aim, limit, avoided) if limit > 0 else last.patch
        if patch in tried:
            break
        attempts.append(last := attempt(f"Round {number}: measuring {steps(patch)} edits", patch, MEASURE))
        edits = edits_from(_short_list(dials, last, effects), patch)
        if number < ROUNDS and games * NEARBY >= _variants(len(edits)) * LEAST_NEARBY_GAMES:
            label = f"Round {number}: screening {len(edits)} edits nearby"
            effects.learn(edits, patch, _screen(lab, label, edits, patch, int(games * NEARBY)))

    chosen = min(attempts, key=rank)
    if rank(chosen)[0]:
        # The nearest of several misses is partly luck, and may hold edits that were only tried for being new.
        aim = target.aim(first, chosen.rates)
        chosen = chosen._replace(patch=propose(dials, chosen.patch, chosen.rates, effects, aim, most_steps, []))
    # What the search did not need goes to the confirmation, up to twice its share.
    each = min((games - lab.played) // 2, int(2 * games * CONFIRM))
    return Balance(target, singles, attempts, chosen, lab.played + 2 * each, check(target, chosen, each, pool))
