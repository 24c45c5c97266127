from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import logit

from analysis.workbench.balance.solver import Deviations, propose
from analysis.workbench.balance.stalling import Barred
from analysis.workbench.balance.targets import Aim
from simcore.game import Dial


def test_after_a_miss_an_edit_is_added_rather_than_exchanged():
    """One more step of `small` reaches the aim. So would `large` in place of either edit that was measured."""
    one, two, small, large = dials = [Dial("", name, "points", 2, 2, 3) for name in ("one", "two", "small", "large")]
    step = logit(0.35) - logit(0.39)
    effects = SimpleNamespace(of_move=lambda dial, old, new: np.array([step * (new - old) * (1 + (dial == large))]))
    patch, aim = {one: 3, two: 3}, Aim([(np.ones(1), 0.345, 0.355)])
    assert propose(dials, patch, np.array([0.39]), effects, aim, 12, [{}, patch], Barred()) == {
        one: 3,
        two: 3,
        small: 3,
    }


def test_the_spread_of_hundreds_of_rates_is_followed_in_a_few_terms():
    random = np.random.default_rng(1)
    holds = np.array([[faction in pair for pair in combinations(range(20), 2)] for faction in range(20)])
    rates = 0.5 + random.normal(0, 0.05, 20) @ holds + random.normal(0, 0.02, 190)
    shifts = random.normal(0, 0.03, (60, 1)) * holds.repeat(3, axis=0) + random.normal(0, 0.002, (60, 190))
    found = Deviations.of(rates, shifts)

    def variance(moves):
        terms = found.terms + found.moved[moves].sum(axis=0)
        return np.mean(terms**2) + found.rest + found.rest_moved[moves].sum()

    assert len(found.terms) == 28
    for moves in ([], [7], [31]):
        assert variance(moves) == pytest.approx((rates + shifts[moves].sum(axis=0)).var())
    several = list(range(0, 60, 5))
    assert variance(several) == pytest.approx((rates + shifts[several].sum(axis=0)).var(), rel=0.005)
