"""Coverage and error rates, on matches drawn from known strengths."""

import math
from itertools import combinations, permutations, product

import numpy as np
import pytest

from analysis.agents.ratings import ELO, Outcomes, ratings
from analysis.statistics.confidence import ALPHA

TRIALS = 300
SLACK = 3 * math.sqrt(ALPHA * (1 - ALPHA) / TRIALS)


def matches_of(agents, players):
    return list((combinations if players == 2 else permutations)(range(agents), 2))


def true_shares(strengths, players):
    odds = [math.exp(strengths[one] - strengths[other]) for one, other in matches_of(len(strengths), players)]
    return np.array([odd / (odd + players - 1) for odd in odds])


def draw(rng, shares, players, deals):
    """Half the games are settled by the luck of the deal, which is the same in every seating and every match."""
    own = rng.random((deals, len(shares), players))
    luck = (rng.random((deals, 1, 1)) + np.arange(players) / players) % 1
    return (np.where(rng.random((deals, 1, 1)) < 0.5, luck, own) < shares[:, None]).mean(axis=2)


def tally_of(samples):
    tally = Outcomes(samples.shape[1])
    tally.add(samples, np.zeros_like(samples))
    return tally


@pytest.mark.parametrize(("players", "deals"), [(2, 30), (2, 500), (5, 30), (5, 500)])
def test_intervals_cover_the_truth_about_95_times_in_100(players, deals):
    rng, strengths = np.random.default_rng(1), np.array([0.6, 0.0, -0.6])
    shares, cells, rated = true_shares(strengths, players), [], []
    for _ in range(TRIALS):
        tally = tally_of(draw(rng, shares, players, deals))
        low, high = tally.intervals(ALPHA, False).T
        cells.append((low <= shares) & (shares <= high))
        _, low, high = ratings(tally, matches_of(3, players), players, False).T
        rated.append((low <= ELO * strengths) & (ELO * strengths <= high))
    for covered in (cells, rated):
        assert np.mean(covered, axis=0).min() >= 1 - ALPHA - SLACK
        assert deals < 100 or np.mean(covered) <= 0.975


def test_three_wins_to_one_are_191_elo():
    tally = tally_of(np.tile([[1.0], [0.5]], (50_000, 1)))
    first, second = ratings(tally, [(0, 1)], 2, False)[:, 0]
    assert first - second == pytest.approx(400 * math.log10(3), abs=0.1)
    assert first + second == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("sequential", [False, True])
def test_a_clean_sweep_leaves_doubt_and_a_finite_rating(sequential):
    tally = tally_of(np.ones((40, 1)))
    ((low, high),) = tally.intervals(ALPHA, sequential)
    assert 0.8 < low < 0.95
    assert high == 1
    assert np.isfinite(ratings(tally, [(0, 1)], 2, sequential)).all()


def test_batches_add_up():
    samples = draw(np.random.default_rng(2), np.array([0.3, 0.6]), 3, 100)
    parts = tally_of(samples[:30])
    parts.add(samples[30:], np.zeros((70, 2)))
    for sequential in (False, True):
        assert parts.intervals(ALPHA, sequential) == pytest.approx(tally_of(samples).intervals(ALPHA, sequential))


def stop_when_decided(rng, share, players, sequential):
    tally = Outcomes(1)
    while tally.deals < 1000 and not (tally.deals and tally.verdicts(1 / players, sequential).all()):
        shares = draw(rng, np.array([share]), players, max(10, tally.deals // 4))
        tally.add(shares, np.zeros_like(shares))
    return tally


@pytest.mark.parametrize("players", [2, 5])
def test_looking_again_and_again_fools_only_the_plain_test(players):
    def false_verdicts(sequential):
        rng = np.random.default_rng(3)
        tallies = [stop_when_decided(rng, 1 / players, players, sequential) for _ in range(100)]
        return np.mean([tally.verdicts(1 / players, sequential)[0] != 0 for tally in tallies])

    assert false_verdicts(True) <= ALPHA < false_verdicts(False)


def test_a_real_edge_is_found_early_and_its_intervals_still_cover():
    rng = np.random.default_rng(4)
    tallies = [stop_when_decided(rng, 0.6, 2, True) for _ in range(100)]
    assert all(tally.verdicts(0.5, True)[0] == 1 for tally in tallies)
    assert np.median([tally.deals for tally in tallies]) < 200
    cells = np.array([tally.intervals(ALPHA, True)[0] for tally in tallies])
    rated = np.array([ratings(tally, [(0, 1)], 2, True)[0, 1:] for tally in tallies])
    for (low, high), truth in ((cells.T, 0.6), (rated.T, ELO * math.log(1.5) / 2)):
        assert np.mean((low <= truth) & (truth <= high)) >= 1 - ALPHA


def test_many_equal_agents_seldom_raise_any_verdict():
    rng = np.random.default_rng(5)
    raised = [tally_of(draw(rng, np.full(28, 0.5), 2, 200)).verdicts(0.5, False).any() for _ in range(TRIALS)]
    assert np.mean(raised) <= ALPHA + SLACK


@pytest.mark.parametrize(("agents", "players"), [(2, 2), (4, 2), (3, 4)])
def test_intervals_cover_every_way_that_the_capped_games_might_have_gone(agents, players):
    rng, matches = np.random.default_rng(6), matches_of(agents, players)
    capped = 1.0 * (rng.random((4000, len(matches))) < rng.uniform(0.05, 0.18, len(matches)))
    shares = (1 - capped) * draw(rng, true_shares(np.linspace(1, -1, agents), players), players, 4000)
    outcomes = Outcomes(len(matches))
    outcomes.add(shares, capped)
    assert outcomes.means == pytest.approx(shares.sum(axis=0) / (1 - capped).sum(axis=0))
    ways = [tally_of(shares + capped * won) for won in product((0, 1), repeat=len(matches))]
    cells = np.array([way.intervals(ALPHA, False) for way in ways])
    assert pytest.approx(np.array([cells[..., 0].min(0), cells[..., 1].max(0)])) == outcomes.intervals(ALPHA, False).T
    rated = np.array([ratings(way, matches, players, False) for way in ways])
    _, low, high = ratings(outcomes, matches, players, False).T
    assert ((low < rated[..., 0]) & (rated[..., 0] < high)).all()
    assert np.array([low, high]) == pytest.approx(np.array([rated[..., 1].min(0), rated[..., 2].max(0)]), abs=1)


def test_a_lead_that_capped_games_could_overturn_gets_no_verdict():
    outcomes = Outcomes(1)  # 48 wins, 37 losses and 15 capped in each 100.
    outcomes.add(*(np.repeat(column, [4800, 3700, 1500])[:, None] for column in ([1.0, 0, 0], [0, 0, 1.0])))
    assert outcomes.means == pytest.approx([48 / 85])
    assert outcomes.verdicts(0.5, False) == outcomes.verdicts(0.5, True) == [0]
