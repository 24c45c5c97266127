"""From the options of `evenhand balance` to a search that is sure to start."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from analysis.registry import game_module
from analysis.workbench.balance.dials import dials
from analysis.workbench.balance.limits import Limits, read_limits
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
    limits: Limits
    games: int
    checkers: tuple[Agent, ...]  # The agents of the further check, if there is one.
    check_games: int


def _share(percent: float | None) -> float | None:
    return None if percent is None else percent / 100


def game_for(game: str | None, comeback: float | None, shared_wins: float | None) -> str:
    """The game that was named, or else the one that the target is for."""
    return game or ("smash-up" if comeback is None and shared_wins is None else "smiley-face")


def _check_target(focus: str | None, percentages: dict[str, float | None], tolerance: float) -> None:
    given = {flag: value for flag, value in percentages.items() if value is not None}
    if (focus is not None) + ("--cut" in given) + bool(given.keys() - {"--cut"}) > 1:
        raise InputError("Give one target: --cut, --focus, or either or both of --comeback and --shared-wins.")
    for flag, value in given.items():
        if not 1 <= value <= 99:
            raise InputError(f"{flag} is a percentage from 1 to 99, as in {flag} 40, not {value:g}.")
    if not 0.1 <= tolerance <= 25:
        raise InputError(f"--tolerance is in percentage points, from 0.1 to 25, not {tolerance:g}.")


def read_request(
    plan: Plan,
    *,
    cut: float | None = None,
    focus: str | None = None,
    comeback: float | None = None,
    shared_wins: float | None = None,
    after_round: int = 5,
    tolerance: float = 2,
    locks: Sequence[str] = (),
    most: Sequence[str] = (),
    rising: bool = False,
    bases: bool = False,
    games: str | int | None = None,
    check: str | None = None,
    check_games: str | int = 2000,
) -> Request:
    """Raises InputError."""
    _check_target(focus, {"--cut": cut, "--comeback": comeback, "--shared-wins": shared_wins}, tolerance)
    wish = Wish(_share(cut), focus, _share(comeback), _share(shared_wins), after_round, tolerance / 100)
    target: Target = game_module(plan.game, "targets").target_for(plan, wish)
    free = dials(plan.game, plan.rules, focus=target.focus, locks=locks, bases=bases)
    limits = read_limits(definition(plan.game).dials(plan.rules), free, most, rising)
    target.wish += limits.words
    count = target.default_games if games is None else parse_count(games)
    check_budget(target, free, count)
    checkers = () if check is None else parse_agents(check, definition(plan.game), plan.rules)
    check_plan(replace(target.trial_plan(), agents=checkers or plan.agents))
    return Request(target, free, limits, count, checkers, parse_count(check_games, "--check-games", LEAST_GAMES))
