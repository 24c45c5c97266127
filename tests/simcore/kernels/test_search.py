"""Search on game trees whose best play is known. The heuristic always prefers the first option."""

import threading

import pytest

from simcore.engine.units import Lookahead, Stopped
from simcore.kernels.layout import NOBODY
from tests.simcore.puzzle import DEALS, Puzzle, choice, ending


def test_finds_the_best_odds_against_the_heuristics_advice():
    assert set(Puzzle(choice(ending(3), ending(5), ending(8), ending(4))).choices()) == {2}


def test_sharing_worlds_shows_a_small_edge():
    # The second option wins whenever the first does. On 100 separate throws each, it would trail 1 time in 13.
    assert set(Puzzle(choice(ending(5), ending(6))).choices()) == {1}


def test_follows_the_heuristic_where_nothing_differs():
    assert set(Puzzle(choice(ending(5), ending(5), ending(5))).choices()) == {0}


@pytest.mark.parametrize(("edge", "fading", "lasting"), [(0.002, {1}, {0}), (0.05, {1}, {1})])
def test_a_lasting_prior_outweighs_only_a_slight_edge(monkeypatch, edge, fading, lasting):
    def judged(hope):
        return choice(ending(5), ending(5), round_no=3, hope=hope)

    # The gamble makes the noise about 0.2, and the prior 2.5 * 0.2 * 0.94 / worlds: 0.0006 at 833, and 0.009 at 50.
    tree = choice(judged(0.5), judged(0.5 + edge), ending(3))
    assert set(Puzzle(tree).choices(2000)) == fading
    monkeypatch.setattr(Puzzle, "lookahead", Lookahead(horizon=2, fading_worlds=50))
    assert set(Puzzle(tree).choices(2000)) == lasting


def test_cannot_see_the_die():
    puzzle = Puzzle(choice(ending(2), ending(2, winner=1, otherwise=0)))
    assert (puzzle.states["die"] < 2).any()  # In these deals, a cheat would take the first option.
    assert set(puzzle.choices()) == {1}


def test_plans_a_chain_that_the_heuristic_would_spoil_twice():
    combination = choice(ending(1), choice(ending(1), ending(9)))
    puzzle = Puzzle(choice(ending(5), combination))
    assert set(puzzle.choices(400)) == {1}
    assert set(puzzle.choices(10)) == {0}  # Too few simulations for any longer plan.


def test_does_not_plan_on_a_rivals_help():
    assert set(Puzzle(choice(ending(5), choice(ending(1), ending(9), seat=1))).choices(2000)) == {0}


def test_with_three_players_each_seat_wants_its_own_win():
    tree = choice(ending(7, winner=0, otherwise=2), ending(5, winner=1, otherwise=0), ending(6, 2, 1), seat=2)
    assert set(Puzzle(tree, players=3).choices()) == {2}


@pytest.mark.parametrize("simulations", [1, 200])
def test_takes_a_sure_win_that_the_heuristic_ranks_last(simulations):
    likely = choice(ending(9), ending(9), seat=1)
    assert set(Puzzle(choice(*[likely] * 40, ending(10), gap=1000.0)).choices(simulations)) == {40}


def test_wins_now_in_place_of_counting_on_a_rivals_mistake():
    assert set(Puzzle(choice(choice(ending(10), ending(0), seat=1), ending(10))).choices()) == {1}


def test_a_capped_game_is_no_escape():
    assert set(Puzzle(choice(ending(10, winner=NOBODY), ending(2))).choices()) == {1}


def test_judges_by_the_evaluation_at_the_horizon_and_not_before():
    def later(round_no, hope, tenths):
        return choice(ending(tenths), ending(tenths), round_no=round_no, hope=hope)

    assert set(Puzzle(choice(later(3, 0.2, 9), later(3, 0.7, 1))).choices()) == {1}
    assert set(Puzzle(choice(later(2, 0.7, 1), later(2, 0.2, 9))).choices()) == {1}


@pytest.mark.parametrize(("kind", "expected"), [("random", {1, 2}), ("heuristic", {1}), ("search", {2})])
def test_restrictions_hold_in_their_rounds(kind, expected):
    puzzle = Puzzle(choice(ending(10), ending(2), ending(7), round_no=3))
    assert set(puzzle.choices(never=[("0", 2, 3)], kind=kind)) == expected
    assert 0 in puzzle.choices(never=[("0", 1, 2), ("0", 4)], kind=kind)


def test_plans_only_chains_that_it_is_allowed_to_play():
    puzzle = Puzzle(choice(ending(5), choice(ending(1), ending(1), ending(9))))
    assert set(puzzle.choices(400)) == {1}
    assert set(puzzle.choices(400, never=[("2",)])) == {0}


def test_chooses_freely_when_everything_is_forbidden():
    assert set(Puzzle(choice(ending(2), ending(8))).choices(never=[("0",), ("1",)])) == {1}


def test_keeps_to_its_budget_and_leaves_the_game_alone():
    puzzle = Puzzle(choice(*[ending(5)] * 7))
    before = puzzle.states.tobytes()
    puzzle.choices(19)  # Too few for any longer plan, so each simulation takes one step.
    assert 0.8 * 19 * DEALS < puzzle.context.applied == puzzle.simulations <= 19 * DEALS
    assert puzzle.states.tobytes() == before


def test_stops_in_the_middle_of_a_decision():
    puzzle = Puzzle(choice(ending(5), ending(6)))
    threading.Timer(0.05, puzzle.stop.fill, [1]).start()
    with pytest.raises(Stopped):
        puzzle.choices(10**15)
