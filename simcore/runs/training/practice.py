"""Practice: self-play before games are counted, for a network that has not met the cards or the settings."""

import json
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import polars as pl

from simcore.errors import InputError
from simcore.game import Agent, Network
from simcore.jit.cache import cache_root
from simcore.networks.files import SUFFIX, Curves, Weights, last_movement, packed, read_network, weights_of
from simcore.runs.chunks import Task
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool, cores
from simcore.runs.schedule import chunks
from simcore.runs.training.checkpoints import course_digest
from simcore.runs.training.course import Course, further_course
from simcore.runs.training.lessons import focused
from simcore.runs.training.needs import strangers
from simcore.runs.training.trainer import Trainer
from simcore.saving import write_over

GAMES = 100_000  # In one round.
MOST_ROUNDS = 3
SETTLED = 0.015  # A win rate that moves less over the second half of a round needs no other.
_MEASURED = 8  # A round's games for each one that measures the win rates, at each point of the curve.

_made: dict[str, Network] = {}  # For when the cache cannot be written.


def practise(network: Network, plans: Sequence[Plan], pool: Pool, seed: int) -> Network:
    """A network after practice on a mixture of some plans' rules."""
    game, games = plans[0].game, plans[0].practice
    weights = weights_of(network, game)
    by_rules = {json.dumps(plan.rules, sort_keys=True): plan for plan in plans}
    new = sorted({name for plan in plans for name in strangers(plan, network)})
    lessons = [lesson for _, plan in sorted(by_rules.items()) for lesson in focused(plan, new)]
    course = further_course(lessons, games or GAMES, seed)
    rounds = 1 if games else MOST_ROUNDS
    key = f"{course_digest(course, network)}-{rounds}"
    path = cache_root() / "practice" / f"{key}{SUFFIX}"
    with suppress(InputError):  # A missing or damaged copy costs only the practice.
        return _made.get(key) or read_network(path, game)
    pool.warm_up(plans[0], stepping=True)
    what = ", ".join(new) or "these rules"
    pool.progress.note(f"The agent first practises {what}. That is kept for these rules, and --practice 0 skips it.")
    result = _made[key] = packed(replace(_rounds(course, weights, rounds, pool), origin=network.digest))
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_over(path, result.content)
    return result


def _rounds(course: Course, weights: Weights, most: int, pool: Pool) -> Weights:
    """Practise until no new faction's win rate is still moving."""
    curves: Curves = {}
    _measure(course, weights, 0, curves, pool)
    for number in range(most):
        trainer = Trainer(replace(course, seed=course.seed * MOST_ROUNDS + number), weights, pool.workers or cores())
        total = course.steps * course.batch
        pool.progress.begin("Practising on" if number else "Practising", total, 0)
        try:
            for step in (course.steps // 2, course.steps):
                trainer.train(step, pool.progress.advance)
                _measure(course, trainer.weights(), number * total + trainer.games, curves, pool)
        finally:
            pool.progress.end()
        weights = replace(trainer.weights(), curves=curves)
        if all(last_movement(curve) < SETTLED for curve in curves.values()):
            break
    return weights


def _measure(course: Course, weights: Weights, played: int, curves: Curves, pool: Pool) -> None:
    """Add a point to the curve of each faction that a lesson is about. Every point is from the same deals."""
    agent = Agent("instinct", "instinct", network=packed(weights))
    plans = {lesson.focus[0]: lesson for lesson in course.lessons if lesson.focus}
    for faction, lesson in plans.items():
        plan = replace(lesson, agents=(agent,), players=lesson.players[:1], seed=0, events=0)
        tasks = (Task(plan, *span) for span in chunks(plan, 0, max(course.games // _MEASURED, 1)))
        seats = pl.concat(tables["seats"] for _, tables in Pool(pool.workers).run(tasks, encoded=False))
        wins = seats.filter((pl.col("faction_a") == faction) | (pl.col("faction_b") == faction))["win"]
        curves.setdefault(faction, []).append((played, math.fsum(wins.fill_null(0)) / len(wins), len(wins)))
