"""What `evenhand train` is asked to do, and how good the result is."""

from dataclasses import replace
from pathlib import Path
from statistics import median_low
from typing import Any, NamedTuple

from analysis.agents.tournaments import LEAST_DEALS, Tournament, play_tournament
from simcore.agents.naming import parse_agent
from simcore.errors import InputError
from simcore.game import Agent, Network
from simcore.inputs.names import fold
from simcore.inputs.options import parse_count
from simcore.networks.files import SUFFIX, read_network
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.single_table import one_game_plan
from simcore.runs.training.course import Course, further_course
from simcore.runs.training.lessons import focused, varied
from simcore.runs.training.needs import strangers
from simcore.saving import new_path

_VARIANTS = 3
_JUDGING_SHARE, _MOST_JUDGING = 0.04, 20_000  # Games in each match.


class Training(NamedTuple):
    plan: Plan
    course: Course
    start: Network | None
    path: Path


def read_training(game: str | None, out: Path, games: str | int, start: str, **options: Any) -> Training:
    """`options` go to `make_plans`. Raises InputError."""
    count = parse_count(games)
    plan = one_game_plan(game, agents="random", events=0, practice=0, **options)
    if out.suffix.lower() != SUFFIX:
        raise InputError(f"--out {out}: a network's file name must end in {SUFFIX}, by which --agents knows it.")
    network = _start(start, plan)
    variants = [varied(plan, number) for number in range(_VARIANTS)]
    if network is None:
        course = Course([*variants, *[plan] * 2 * _VARIANTS], count, plan.seed)
    else:
        lessons = focused(plan, strangers(plan, network))
        course = further_course([*variants, *lessons * _VARIANTS], count, plan.seed)
    return Training(plan, course, network, new_path(out))


def _start(word: str, plan: Plan) -> Network | None:
    if fold(word) == "nothing":
        return None
    agent = parse_agent(word, definition(plan.game), plan.rules)
    if agent.kind != "learned" or agent.restrictions:
        raise InputError(f"--start: training starts from learned, a network file or nothing, not from '{word}'.")
    return agent.network


def judge_network(training: Training, path: Path, pool: Pool) -> Tournament:
    """A trained network against the one that it started from, if any, and the heuristic."""
    plan = training.plan
    players = median_low(plan.players)
    entrants = [Agent(path.name, "learned", network=read_network(path, plan.game)), Agent("heuristic")]
    if training.start:
        entrants.insert(1, Agent("before training", "learned", network=training.start))
    games = min(max(int(training.course.games * _JUDGING_SHARE), LEAST_DEALS * players), _MOST_JUDGING)
    return play_tournament(replace(plan, players=(players,)), entrants, games, pool=pool)
