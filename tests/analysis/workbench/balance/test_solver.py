from types import SimpleNamespace

import numpy as np
from scipy.special import logit

from analysis.workbench.balance.solver import propose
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
