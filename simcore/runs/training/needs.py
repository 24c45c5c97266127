"""Whether a network needs practice for a plan. Loads no numba."""

import json
from functools import lru_cache

from simcore.game import Network
from simcore.networks.files import Weights, weights_of
from simcore.registry import definition
from simcore.runs.plan import Plan


@lru_cache(maxsize=64)
def _strangers(game: str, rules: str, weights: Weights) -> list[str]:
    return definition(game).strangers(json.loads(rules), weights.structures)


def strangers(plan: Plan, network: Network) -> list[str]:
    """The factions with cards that it has not met."""
    return _strangers(plan.game, json.dumps(plan.rules), weights_of(network, plan.game))


def _is_far(plan: Plan, network: Network) -> bool:
    game, settings = definition(plan.game), plan.rules["settings"]
    return not any(game.are_near(settings, settings | known) for known in weights_of(network, plan.game).settings)


def needs_practice(plan: Plan, network: Network) -> bool:
    if plan.practice is not None:
        return plan.practice > 0
    return bool(strangers(plan, network)) or _is_far(plan, network)
