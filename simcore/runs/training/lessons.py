"""Plans to train on, made from the one that a user asks for. Loads no numba."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simcore.registry import definition
from simcore.runs.plan import Plan

TURNED = 0.2  # The share of the numbers that a varied plan changes.


def varied(plan: Plan, seed: int) -> Plan:
    """A plan with some numbers a little higher or lower, so that a network learns to read them."""
    game, rng = definition(plan.game), np.random.default_rng(seed)
    patch = {}
    for dial in game.dials(plan.rules):
        stride = int(rng.integers(1, max(2, abs(dial.value) // 4) + 1)) * int(rng.choice((-1, 1)))
        if rng.random() < TURNED:
            patch[dial] = max(dial.least, min(dial.value + stride, dial.most))
    return replace(plan, rules=game.amend(plan.rules, game.patch_changes(plan.rules, patch)))


def focused(plan: Plan, factions: Sequence[str]) -> list[Plan]:
    """Lessons under a plan's rules: one of any matchup, and two for each of some factions, with it in every game."""
    anything = replace(plan, decks=None, focus=(), in_order=False)
    pool = definition(plan.game).factions(plan.rules)
    return [anything, *(replace(anything, focus=(name,)) for name in [*factions, *factions] if name in pool)]
