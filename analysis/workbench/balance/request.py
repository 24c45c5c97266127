"""From the options of `evenhand balance` to a search that is sure to start."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from analysis.registry import game_module
from analysis.workbench.balance.dials import dials
from analysis.workbench.balance.search import check_budget
from analysis.workbench.balance.targets import Target, Wish
from analysis.workbench.plans import LEAST_GAMES
from simcore.agents.naming import parse_agents
from simcore.errors import InputError
from simcore.game import Agent, Dial
from simcore.inputs.options import parse_count
from simcore.registry import definition
from simcore.runs.plan import Plan, check_plan


class Request(NamedTuple):
    target: Target
    dials: list[Dial]
    games: int
    checkers: tuple[Agent, ...]  # The agents of the further check, if there is one.
    check_games: int


def _share(percent: float | None) -> float | None:
    return None if percent is None else percent / 100


def _target(
    plan: Plan, cut: float | None, focus: str | None, comeback: float | None, after_round: int, tolerance: float
) -> Target:
    """The target for options in percent."""
    if sum(option is not None for option in (cut, focus, comeback)) > 1:
        raise InputError("Give one target: --cut, --focus or --comeback.")
    for flag, value in (("--cut", cut), ("--comeback", comeback)):
        if value is not None and not 1 <= value <= 99:
            raise InputError(f"{flag} is a percentage from 1 to 99, as in {flag} 40, not {value:g}.")
    if not 0.1 <= tolerance <= 25:
        raise InputError(f"--tolerance is in percentage points, from 0.1 to 25, not {tolerance:g}.")
    wish = Wish(_share(cut), focus, _share(comeback), after_round, tolerance / 100)
    target: Target = game_module(plan.game, "targets").target_for(plan, wish)
    return target


def read_request(
    plan: Plan,
    *,
    cut: float | None = None,
    focus: str | None = None,
    comeback: float | None = None,
    after_round: int = 5,
    tolerance: float = 2,
    locks: Sequence[str] = (),
    bases: bool = False,
    games: str | int | None = None,
    check: str | None = None,
    check_games: str | int = 2000,
) -> Request:
    """Raises InputError."""
    target = _target(plan, cut, focus, comeback, after_round, tolerance)
    free = dials(plan.game, plan.rules, focus=target.focus, locks=locks, bases=bases)
    count = target.default_games if games is None else parse_count(games)
    check_budget(target, free, count)
    checkers = () if check is None else parse_agents(check, definition(plan.game), plan.rules)
    check_plan(replace(target.trial_plan(), agents=checkers or plan.agents))
    return Request(target, free, count, checkers, parse_count(check_games, "--check-games", LEAST_GAMES))
