import numpy as np
from scipy.special import expit

from analysis.smash_up.review import _gain, gain_from
from simcore import Pool, make_plans
from simcore.game import Agent


def _wins(strength, own, others):
    """Deals for a faction with some log odds, to which a better agent adds `own` with it and `others` against it."""
    luck = np.random.default_rng(1).random(4000)
    usual = luck < expit(strength)
    return np.column_stack([luck < expit(strength + own), luck >= expit(strength - others), usual, ~usual]) * 1.0


def test_only_a_faction_that_gains_more_than_others_is_unusual():
    # A weak faction's opponents have little left to gain, which is no sign that it is misplayed.
    even, misplayed = (gain_from("", _wins(-1.5, own, 1), 2) for own in (1, 2))
    assert even.own.low > even.others.high and not even.unusual
    assert misplayed.unusual and misplayed.excess.low < (2 - 1) / 4 < misplayed.excess.high


def test_an_agent_that_only_plays_other_decks_worse_shows_no_misplay():
    gain = gain_from("", _wins(0, 0, -1), 2)
    assert gain.excess.low > 0 and not gain.unusual


def test_the_usual_agent_gains_exactly_nothing_and_a_random_one_loses():
    (plan,) = make_plans(game="smash-up", seed=1)
    same, worse = (
        _gain(plan, "Robots", agent, 40, 7, Pool(1)) for agent in (plan.agents[0], Agent("random", "random"))
    )
    assert (same.own.estimate, same.others.estimate) == (0, 0)
    assert worse.own.high < 0
