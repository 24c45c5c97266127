"""Plans for one player count, for work whose results must not mix them. Loads no numba."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median_low
from typing import Any

from simcore.agents.naming import parse_agents, split_agents
from simcore.errors import InputError, likeliest
from simcore.game import Agent
from simcore.registry import definition
from simcore.runs.plan import Plan, make_plans


def one_game_plan(game: str | None, **options: Any) -> Plan:
    """The plan for options of `make_plans` that must select one game."""
    plan, *others = make_plans(game=game, **options)
    if others:
        raise InputError("Name one game, as in --game smiley-face or --game smash-up.")
    return plan


def single_plan(game: str | None, **options: Any) -> Plan:
    """The same at one player count. Without `players`, it takes the middle of the game's usual counts."""
    return _at_one_table(one_game_plan(game, **options), options.get("players"))


def entries_for(
    plans: Sequence[Plan], agents: str, *, players: Any, game: str | None, note: Callable[[str], None]
) -> list[tuple[Plan, tuple[Agent, ...]]]:
    """Each plan at one player count, with any number of agents. Without `game`, they may fit just one of the plans."""
    entries, errors = [], []
    for plan in plans:
        try:
            entries.append((plan, parse_agents(agents, definition(plan.game), plan.rules)))
        except InputError as error:
            errors.append(error)
    if errors and (game or not entries):
        raise likeliest(errors)
    if errors:
        note(f"Playing only {definition(entries[0][0].game).title}, since --agents {agents} fits only that game.")
    return [(_at_one_table(plan, players), entrants) for plan, entrants in entries]


def _at_one_table(plan: Plan, players: Any) -> Plan:
    if players is not None and len(plan.players) > 1:
        raise InputError(f"Give one player count, not {players}.")
    return replace(plan, players=(median_low(plan.players),))


def tuning_agents(plan: Plan, start: str, against: str | Sequence[str] | None) -> tuple[Agent, list[Agent] | None]:
    """The agent to tune and any to judge it by. They are read together, so that two files with one name stay apart."""
    game = definition(plan.game)
    opponents = split_agents(against, game, plan.rules) if isinstance(against, str) else against or ()
    first, *others = parse_agents([start, *opponents], game, plan.rules)
    return first, None if against is None else others
