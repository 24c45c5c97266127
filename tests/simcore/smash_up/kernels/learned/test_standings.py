"""The short way to judge a base between two players."""

import numpy as np
from numba.core.caching import NullCache

from simcore import make_plans
from simcore.jit import compiler
from simcore.jit.cache import Sources
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.smash_up.kernels.learned.standings import _duel, _melee


def both(states, number, cx, me, change):
    s = states[number]
    return _duel(s, cx[0], 0, me, 0, change), _melee(s, cx[0], 0, me, 0, change)


def test_it_agrees_with_the_way_for_any_number(monkeypatch):
    monkeypatch.setattr(compiler, "Cache", lambda name, sources: NullCache())
    judge = compiler.entry(both, Sources("test", ()))
    (plan,) = make_plans(game="smash-up", seed=1)
    engine, random = definition(plan.game).engine(plan.rules), np.random.default_rng(1)
    states = engine.deal(seatings(plan, 0, 300))
    states["totals"][:, 0, :2] = random.integers(0, 5, (300, 2))
    states["score"][:, :2] = random.integers(9, 16, (300, 2))
    found = [judge(states, n, engine._boxed_context, n % 2, n % 7 - 3) for n in range(300)]
    assert all(duel == melee for duel, melee in found)
    assert len({duel.ending for duel, _ in found}) == 3
