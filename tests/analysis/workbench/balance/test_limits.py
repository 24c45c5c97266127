"""What a patch must keep to."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import logit

from analysis.workbench.balance.limits import read_limits
from analysis.workbench.balance.solver import propose
from analysis.workbench.balance.stalling import Barred
from analysis.workbench.balance.targets import Aim
from simcore import InputError
from simcore.game import Dial

FIRST, SECOND, THIRD = ROUNDS = [Dial("", f"round {number}", "points", 2, 1, 9) for number in (1, 2, 3)]


def solved(free=ROUNDS, most=(), rising=False):
    """The aim is four units away. A point gives two of them in round 2, one in round 3, and a sliver in round 1."""
    unit = (logit(0.42) - logit(0.5)) / 4
    worth = {FIRST: 0.01, SECOND: 2, THIRD: 1}
    effects = SimpleNamespace(of_move=lambda dial, old, new: np.array([unit * worth[dial] * (new - old)]))
    aim, limits = Aim([(np.ones(1), 0.415, 0.425)]), read_limits(ROUNDS, free, most, rising)
    patch = propose(free, {}, np.array([0.5]), effects, aim, 12, [], Barred(), limits)
    return [patch.get(dial, dial.value) for dial in ROUNDS]


def test_the_cheapest_patch_keeps_to_its_limits():
    assert solved() == [2, 4, 2]
    assert solved(rising=True) == [2, 3, 4]
    assert solved(most=["round 2=3"]) == [2, 3, 4]
    assert solved(most=["3", "round 2=8"])[1:] == [3, 3]


def test_a_locked_round_holds_the_others_back():
    assert solved([FIRST, SECOND], rising=True) == [2, 2, 2]


@pytest.mark.parametrize(
    ("dials", "most", "message"),
    [
        (ROUNDS, ["many"], "takes a whole number"),
        (ROUNDS, ["round 9=3"], "no editable"),
        (ROUNDS, ["1"], "round 1 has points 2 already"),
        ([FIRST._replace(value=3), SECOND], [], "round 2 is worth less than round 1"),
        ([Dial("Robots", "Zapbot", "power", 2, 1, 9)], [], "Smiley Face's round values"),
    ],
)
def test_limits_that_cannot_hold_are_refused(dials, most, message):
    with pytest.raises(InputError, match=message):
        read_limits(dials, dials, most, True)
