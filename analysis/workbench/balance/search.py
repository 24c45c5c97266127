"""The search: screen every edit, solve for a patch, measure it, correct it, and confirm the best on fresh seeds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.statistics.capped import SWAMPING
from analysis.statistics.confidence import ALPHA
from analysis.statistics.estimates import simultaneous, with_estimates
from analysis.workbench.balance.confirmation import confirm, is_settled, rate_table
from analysis.workbench.balance.dials import steps
from analysis.workbench.balance.effects import Edit, Effects, Fit, denoised, design, edits_from, fit
from analysis.workbench.balance.lab import Lab
from analysis.workbench.balance.limits import NO_LIMITS, Limits
from analysis.workbench.balance.solver import propose
from analysis.workbench.balance.stalling import Barred, Stalling, stalling
from analysis.workbench.balance.targets import Counts, Floats, Target
from simcore.errors import InputError
from simcore.game import Agent, Dial, Patch
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import ready_plans

# Shares of the budget. A round measures a patch, and then the edits around it. The last has no need of the second.
START, SCREEN, MEASURE, NEARBY, CONFIRM = 0.03, 0.32, 0.03, 0.09, 0.07
ROUNDS = 5
SHORT_LIST = 40  # Numbers, beside those in the patch.
VARIANTS_PER_EDIT = 4
LEAST_VARIANTS = 40
SPARE_VARIANTS = 500  # Beyond one for each edit. Setting up more is worth it only if each then plays
AMPLE_GAMES = 500  # so many games.
LEAST_VARIANT_GAMES = 4
LEAST_RATE_GAMES = 6  # In measuring a patch, for each rate. With fewer, any rules can pass for balanced.
LEAST_NEARBY_GAMES = 50  # For each variant. With fewer, setting up its rules costs more than its games tell.
FIRST_LOOK = 20  # Games for each rate, after which rules that seldom finish are refused.
LEAST_FIRST_LOOK = 200
STALLED = 0.01  # A patch has stalled if the further games that it caps leave this much of the headline figure open.
EARLY_SHARE = 0.25  # Of a confirmation's games, after which it stops if its verdict is sure,
EARLY_ALPHA = 0.005  # at this level, which comes out of the usual one.
LEAST_EARLY_GAMES = 10_000


class Attempt(NamedTuple):
    patch: Patch
    rates: Floats  # As measured.
    doubt: Floats  # The share of each that capped games leave open.


class Check(NamedTuple):
    """A patch's figures on fresh seeds."""

    plan: Plan
    games: int  # With the patch, and as many without.
    figures: pl.DataFrame  # See `confirm`.
    rates: pl.DataFrame
    capped: tuple[int, int]  # Without the patch, and with it.
    swamped: bool  # Whether capped games leave the headline figure unknown,
    loops: list[tuple[str, ...]]  # and if so, the cards that loop.


@dataclass(frozen=True)
class Balance:
    target: Target
    singles: pl.DataFrame  # An estimate frame of what each single edit does to the headline figure, best first.
    attempts: list[Attempt]  # The first is of the rules as they were.
    chosen: Attempt  # If none met the target, the solver's last word, with the rates of the nearest attempt.
    games: int  # Played in all, confirmation included.
    confirmation: Check
    most_steps: int  # That a patch was allowed.


def _swamped(target: Target, counts: Counts) -> bool:
    return target.sway(counts.doubt) >= SWAMPING


def _start(lab: Lab, games: int) -> Attempt:
    """Measure the rules as they are. Raises InputError if too few of their games finish to search by."""
    target, parts = lab.target, []
    first_look = min(games, max(LEAST_FIRST_LOOK, FIRST_LOOK * len(target.names)))
    for label, more in (
        ("Seeing that games finish", first_look),
        ("Measuring the rules as they are", games - first_look),
    ):
        if more:
            parts.append(lab.measure(label, target.plan, {}, more).total())
            lab.played += more
        counts = Counts(*np.sum(parts, axis=0))
        if _swamped(target, counts):
            loops = "; ".join(" with ".join(cards) for cards in lab.loops(target.trial_plan(), {})[:3])
            fix = f"Mend what loops first: {loops}." if loops else "No card was seen to loop. Raise game.max_turns."
            raise InputError(
                f"{lab.capped:,} of {lab.played:,} games ended at a cap, with no winner, "
                f"so {target.headline} cannot be known. {fix}"
            )
    return Attempt({}, counts.rates, counts.doubt)


def _variants(edits: int, games: int = 0) -> int:
    """How many variants of the rules share a screen's games. Without `games`, the fewest."""
    affordable = max(edits + SPARE_VARIANTS, games // AMPLE_GAMES)
    return max(LEAST_VARIANTS, min(VARIANTS_PER_EDIT * edits, affordable))


def check_budget(target: Target, dials: Sequence[Dial], games: int) -> None:
    variants = _variants(len(edits_from(dials, {})))
    least = round(max(variants * LEAST_VARIANT_GAMES / SCREEN, LEAST_RATE_GAMES * len(target.names) / MEASURE) + 50, -2)
    if games < least:
        raise InputError(
            f"--games: searching {len(dials)} numbers takes at least {least:,.0f} games, and {target.default_games:,} "
            "is usual. Give more, or lock some cards."
        )


def _screen(lab: Lab, label: str, edits: list[Edit], patch: Patch, games: int) -> tuple[Fit, Stalling]:
    made = design(edits, _variants(len(edits), games), np.random.default_rng([lab.target.plan.seed, lab.played]))
    patches = [
        {**patch, **{dial: patch.get(dial, dial.value) + by for (dial, by), on in zip(edits, row, strict=True) if on}}
        for row in made
    ]
    each = max(1, games // len(patches))
    counts = lab.vary(label, patches, each)
    lab.played += each * len(patches)
    return fit(made, counts), stalling(lab.target, made, counts)


def _singles(
    target: Target, rates: Floats, edits: list[Edit], found: Fit, stalls: Stalling, games: int, limits: Limits
) -> pl.DataFrame:
    """The intervals hold for all the edits at once, since the top of a long list is where luck gathers.

    Edits that make more games end at a cap have `stalls`, and come last. Those that break a limit are left out.
    """
    aim = target.aim(rates, rates)
    gradient = target.gradient(rates)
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
    ranked = ranked.with_columns(
        low=pl.col("low") - stalls.sway, high=pl.col("high") + stalls.sway, stalls=stalls.sign > 0
    ).filter(pl.Series([limits.allows({dial: dial.value + by}) for dial, by in edits]))
    if aim.spread is not None:
        return ranked.sort("stalls", "estimate", maintain_order=True)
    weights, low, high = aim.bands[0]
    return ranked.sort("stalls", (pl.col("estimate") + weights @ rates - (low + high) / 2).abs(), maintain_order=True)


def _short_list(dials: Sequence[Dial], attempt: Attempt, effects: Effects) -> list[Dial]:
    def sway(dial: Dial) -> float:
        now = attempt.patch.get(dial, dial.value)
        moves = (effects.of_move(dial, now, now + by) for _, by in edits_from([dial], attempt.patch))
        return max((abs(effects.target.change(attempt.rates, move / 4)) for move in moves), default=0)

    kept = {*attempt.patch, *sorted(dials, key=sway, reverse=True)[:SHORT_LIST]}
    return [dial for dial in dials if dial in kept]


def _includes(patch: Patch, other: Patch) -> bool:
    """Whether a patch moves every number of another, the same way and at least as far."""
    return all((patch.get(dial, dial.value) - value) * (value - dial.value) >= 0 for dial, value in other.items())


def _confirmed(
    lab: Lab, label: str, plan: Plan, attempt: Attempt, games: int
) -> tuple[Counts, Counts, pl.DataFrame, tuple[int, int]]:
    """The counts without the patch and with it, what they confirm, and how many games of each were capped."""
    early = int(games * EARLY_SHARE)
    looks = {early: EARLY_ALPHA, games: ALPHA - EARLY_ALPHA} if early >= LEAST_EARLY_GAMES else {games: ALPHA}
    sides: dict[str, Patch] = {"without": {}, "with": attempt.patch}
    parts: dict[str, list[Counts]] = {side: [] for side in sides}
    capped = dict.fromkeys(sides, 0)
    for total, alpha in looks.items():
        for side, patch in sides.items():
            earlier = lab.capped
            parts[side].append(lab.measure(f"{label}, {side} the patch", plan, patch, total - lab.played))
            capped[side] += lab.capped - earlier
        lab.played = total
        before, after = (Counts(*np.sum(parts[side], axis=0)) for side in sides)
        figures = confirm(lab.target.conditions(attempt.rates), before, after, not attempt.patch, alpha)
        if is_settled(figures):
            break
    return before, after, figures, (capped["without"], capped["with"])


def check(target: Target, attempt: Attempt, games: int, pool: Pool | None, agents: Sequence[Agent] = ()) -> Check:
    """Play the rules without and with a patch, on a seed of their own. `agents` replace those of the search."""
    stream = 2 if agents else 1
    seed = int(np.random.default_rng([target.plan.seed, stream]).integers(10**9))
    plan = replace(target.plan, seed=seed, agents=tuple(agents) or target.plan.agents)
    (plan,) = ready_plans([plan], pool)
    lab = Lab(target, pool)
    label = f"Checking with {plan.agents[0].name}" if agents else "Confirming on fresh seeds"
    before, after, figures, capped = _confirmed(lab, label, plan, attempt, games)
    swamping = [patch for patch, counts in (({}, before), (attempt.patch, after)) if _swamped(target, counts.total())]
    loops = lab.loops(plan, swamping[-1]) if swamping else []
    if swamping:
        figures = figures.with_columns(estimate=pl.lit(None, pl.Float64))
    rates = rate_table(target.names, before, after)
    return Check(plan, lab.played, figures, rates, capped, bool(swamping), loops)


def balance(
    target: Target,
    dials: Sequence[Dial],
    games: int,
    most_steps: int,
    pool: Pool | None = None,
    on_singles: Callable[[pl.DataFrame], None] = lambda singles: None,
    limits: Limits = NO_LIMITS,
) -> Balance:
    """Search within a budget of games. `on_singles` is given the ranked single edits as soon as they are known."""
    check_budget(target, dials, games)
    lab = Lab(target, pool)
    effects = Effects(target)
    barred = Barred()

    def attempt(label: str, patch: Patch, share: float) -> Attempt:
        counts = lab.measure(label, target.plan, patch, int(games * share)).total()
        lab.played += int(games * share)
        return Attempt(patch, counts.rates, counts.doubt)

    def screen(label: str, edits: list[Edit], patch: Patch, share: float) -> tuple[Fit, Stalling]:
        found, stalls = _screen(lab, label, edits, patch, int(games * share))
        effects.learn(edits, patch, found)
        barred.learn(edits, patch, stalls)
        return found, stalls

    attempts = [_start(lab, int(games * START))]
    first = attempts[0].rates
    edits = edits_from(dials, {})
    found, stalls = screen(f"Screening {len(edits)} edits", edits, {}, SCREEN)
    singles = _singles(target, first, edits, found, stalls, lab.played - int(games * START), limits)
    on_singles(singles)

    def added_doubt(one: Attempt) -> Floats:
        """From the further games that a patch caps, which all count against it."""
        return np.maximum(one.doubt - attempts[0].doubt, 0)

    def rank(one: Attempt) -> tuple[float, int, float]:
        miss = target.aim(first, one.rates).miss(one.rates, added_doubt(one))
        return max(0.0, miss - target.slack(first)), steps(one.patch), miss

    for number in range(1, ROUNDS + 1):
        best = min(attempts, key=rank)
        last = attempts[-1]
        tried = [one.patch for one in attempts]
        # While the target is missed, each round tries something new. Once it is in hand, they go to doing with less.
        missed = rank(best)[0] > 0
        limit = most_steps if missed else steps(best.patch) - 1
        avoided = tried if missed else []
        if limit <= 0:
            break
        aim = target.aim(first, last.rates)
        patch = propose(dials, last.patch, last.rates, effects, aim, limit, avoided, barred, limits)
        if patch in tried:
            break
        last = attempt(f"Round {number}: measuring {steps(patch)} edits", patch, MEASURE)
        attempts.append(last)
        edits = edits_from(_short_list(dials, last, effects), patch)
        if number < ROUNDS and games * NEARBY >= _variants(len(edits)) * LEAST_NEARBY_GAMES:
            screen(f"Round {number}: screening {len(edits)} edits nearby", edits, patch, NEARBY)

    chosen = min(attempts, key=rank)
    if rank(chosen)[0]:
        # The nearest of several misses is partly luck, and may hold edits that were only tried for being new.
        aim = target.aim(first, chosen.rates)
        last_word = propose(dials, chosen.patch, chosen.rates, effects, aim, most_steps, [], barred, limits)
        # Edits may cap games together though not alone, which only measuring them can show.
        stalled = [one.patch for one in attempts if target.sway(added_doubt(one)) > STALLED]
        if not any(_includes(last_word, patch) for patch in stalled):
            chosen = chosen._replace(patch=last_word)
    # What the search did not need goes to the confirmation, up to twice its share.
    each = min((games - lab.played) // 2, int(2 * games * CONFIRM))
    checked = check(target, chosen, each, pool)
    return Balance(target, singles, attempts, chosen, lab.played + 2 * checked.games, checked, most_steps)
