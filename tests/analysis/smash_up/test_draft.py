"""Solving the draft, predicting its lines and racing them, in worlds whose truth is known."""

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

import analysis
from analysis.smash_up import picking
from analysis.smash_up.draft import Draft, check_draft
from analysis.smash_up.picking import decks_of, is_exact, snake, solve
from analysis.smash_up.prediction import Played, calibration, judge_of, model_gain
from analysis.smash_up.race import PRECISION, open_lines, race
from simcore.errors import InputError
from tests.analysis.checks import assert_covers
from tests.analysis.synthetic import FACTIONS, World, smash_run


def random_lineups(factions, players, count, seed=0):
    return decks_of(np.argsort(np.random.default_rng(seed).random((count, factions)))[:, : 2 * players])


def player_in(world, seed=0):
    random = np.random.default_rng(seed)
    return lambda lineups, first, games: [Played(random.multinomial(games, p) * 1.0, 0) for p in world.chances(lineups)]


@pytest.mark.parametrize(("players", "picks"), [(2, []), (2, [3]), (2, [3, 0, 5]), (3, [1]), (3, [6, 2, 4, 0])])
def test_the_draft_agrees_with_plain_recursion(players, picks):
    world, order = World(7, players, residual=1), snake(players)

    def recurse(made):
        if len(made) == 2 * players:
            decks = [
                sorted(pick for pick, who in zip(made, order, strict=True) if who == seat) for seat in range(players)
            ]
            return world.chances(np.array([decks]))[0], made
        options = (recurse([*made, pick]) for pick in range(7) if pick not in made)
        return max(options, key=lambda option: option[0][order[len(made)]])

    levels, best = solve(world, players, range(7), picks), recurse(picks)[1]
    for made, lines in enumerate(levels, len(picks)):
        assert list(decks_of(lines[0]).ravel()) == list(decks_of(np.array(best)).ravel())
        assert sorted(lines[:, made]) == sorted(set(range(7)) - set(lines[0, :made]))


def test_two_players_draft_exactly_from_28_factions():
    assert is_exact(28, 4)
    assert not is_exact(28, 6)


@pytest.mark.parametrize("players", [3, 4])
def test_a_searched_draft_finds_a_deck_of_the_two_weakest_factions(players, monkeypatch):
    monkeypatch.setattr(picking, "MOST_DRAFTS", 30_000)
    world = World(28, 1, residual=0)
    weakest = np.argsort(world.deck_strengths.mean(axis=1))[:2]
    world.deck_strengths[*weakest] = world.deck_strengths[*weakest[::-1]] = 6
    assert sorted(solve(world, players, range(28))[0][:, 0]) == list(range(28))
    # The last seat picks twice in a row, so it gets that deck unless an earlier seat takes half of it.
    strongest = np.argsort(-world.deck_strengths.mean(axis=1))
    picks = [int(one) for one in strongest if one not in weakest][: players - 1]
    assert set(solve(world, players, range(28), picks)[0][0, players - 1 : players + 1]) == set(weakest)


def test_the_draft_takes_the_strongest_and_blocks_a_synergy():
    run = smash_run(90_000, strength={"A": 0.8, "B": 0.3, "C": 0.3}, synergy={("B", "C"): 1.5})
    assert analysis.draft_advice(run)["pick"][0] in "BC"  # Taking A would leave B+C to the second player.
    assert analysis.draft_advice(run, pool=list("abdef"))["pick"][0] == "A"
    assert analysis.draft_advice(run, picks=["B"])["pick"][0] in "AC"


def test_the_drafts_outcome_is_not_flattered_by_its_own_noise():
    runs = [smash_run(1500, seed=seed, factions=list("ABCDE"), first_seat=0.2) for seed in range(20)]
    found = pl.concat(analysis.draft_outcome(run).filter(seat=0) for run in runs)["estimate"]
    assert abs(found.mean() - expit(0.2)) < 3 * found.std() / np.sqrt(len(found))


def test_the_outcome_is_the_best_line_of_the_advice():
    run = World(8, 0).run(3000)
    figures = ("estimate", "low", "high")
    assert analysis.draft_outcome(run).select(figures).row(0) == analysis.draft_advice(run).select(figures).row(0)


@pytest.mark.parametrize(
    ("factions", "players", "games"), [(8, 2, 300), (8, 2, 3000), (8, 2, 40_000), (14, 2, 20_000), (9, 3, 10_000)]
)
def test_intervals_cover_the_real_matchups_from_runs_of_any_size(factions, players, games):
    found = []
    for seed in range(6):
        world, lineups = World(factions, seed), random_lineups(factions, players, 40, seed)
        judge = judge_of(world.run(games, seed=seed, players=players), players)
        found.append(judge.estimates(lineups, 0).with_columns(truth=world.chances(lineups)[:, 0]))
    assert_covers(pl.concat(found), pl.concat(found)["truth"].to_numpy(), most=0.995)


def test_the_misfit_is_learnt_from_a_long_run():
    exact, rough = (judge_of(World(8, 0, residual).run(150_000), 2).residuals.misfit for residual in (0, 0.5))
    assert exact < 0.003  # Its standard error over 210 matchups is about 0.001, and it is taken one of those high.
    # On the log odds a residual of 0.5 has the variance 0.25, and p(1 - p) is about 0.18 in this world.
    assert rough == pytest.approx(0.25 * 0.18, rel=0.4)


def test_a_race_measures_the_best_line_to_two_points():
    found = []
    for seed in range(10):
        world = World(8, seed)
        draft = race(Draft.solved(judge_of(world.run(2000, seed=seed), 2)), player_in(world, seed), 100_000)
        assert not len(open_lines(draft))
        best = world.chances(decks_of(solve(world, 2, range(8))[0][:1]))[0, 0]
        found.append(
            draft.advice().head(1).with_columns(truth=world.chances(decks_of(draft.levels[0][:1]))[0, 0], best=best)
        )
    found = pl.concat(found)
    assert ((found["high"] - found["low"]) / 2 <= PRECISION).all()
    assert_covers(found, found["truth"].to_numpy())
    assert (found["truth"] - found["best"]).abs().mean() < PRECISION


@pytest.mark.parametrize("budget", [0, 7, 2000])
def test_a_race_keeps_its_budget(budget):
    world = World(8, 0)
    draft = race(Draft.solved(judge_of(world.run(1000), 2)), player_in(world), budget)
    assert sum(played.games for played in draft.judge.fresh.values()) == budget
    assert len(open_lines(draft))


def test_the_model_predicts_games_that_it_has_not_seen():
    names = [f"F{number:02}" for number in range(14)]
    run = smash_run(20_000, players=3, factions=names, strength={"F03": 1.0, "F07": -0.6})
    assert model_gain(run)["low"][0] > 0
    bins = calibration(run)
    assert ((bins["estimate"] - bins["predicted"]).abs() < 3.5 * bins["se"]).all()
    assert analysis.draft_advice(run)["pick"][0] == "F03"


@pytest.mark.parametrize(
    ("pool", "picks", "words"),
    [
        ("ABC", "", "need 4"),
        ("", "AA", "twice"),
        ("ABCD", "E", "not in the pool"),
        ("", "ABCD", "over"),
        ("", "Q", "no faction"),
    ],
)
def test_an_impossible_draft_is_refused(pool, picks, words):
    with pytest.raises(InputError, match=words):
        check_draft(FACTIONS, 2, list(pool), list(picks))
