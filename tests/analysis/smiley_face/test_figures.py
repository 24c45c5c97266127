"""The plain figures, against games worked out by hand and against answers known from the rules."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from analysis.smiley_face import claims, figures
from analysis.statistics.estimates import with_estimates
from analysis.statistics.verdicts import Result, above
from simcore.runs.plan import make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.store import memory_run


def plan_of(*sets, agents="heuristic", players=4, seed=0):
    return make_plans(game="smiley-face", players=players, agents=agents, seed=seed, events=0, sets=sets)[0]


def run_of(plan, games):
    return memory_run(plan, play(plan, games, pool=Pool(1)))


def two_games():
    """Rounds worth 1, 2 and 3. Standings after each round:

    game 0: 1 2 0 0, 1 2 2 0, 1 2 2 3.
    game 1: 0 0 0 0, 2 0 0 0, 3 3 0 0 (seat 0 wins round 3, and rewards are swapped).
    """
    rounds = pl.DataFrame(
        {
            "game_id": [0, 0, 0, 1, 1, 1], "round": [1, 2, 3] * 2, "points": [1, 2, 3] * 2,
            "winner": [0, 2, 3, None, 0, 0], "supporter": [1, None, None, None, None, 1],
            "token": [2, None, None, None, None, 1], "swapped": [False] * 5 + [True],
            "cancelled": [False, False, False, True, False, False], "supported": [1, 2, 3, 4, 2, 2],
            "suit_rank": [1, 1, 2, None, 1, 3], "gift": [5, None, None, None, None, 2],
            "gift_decided": [True, False, False, False, False, True], "leader": [0, 0, 2, 0, 0, 0],
            "halfway_leader": [0, None, 1, None, 0, 2],
        }
    )  # fmt: skip
    seats = pl.DataFrame(
        {
            "game_id": [0] * 4 + [1] * 4, "seat": [0, 1, 2, 3] * 2, "score": [1, 2, 2, 3, 3, 3, 0, 0],
            "win": [0.0, 0, 0, 1, 0.5, 0.5, 0, 0], "opening": [1, 2, 9, 9, 9, 1, 1, 1], "supports": [1, 2, 2, 1] * 2,
        }
    )  # fmt: skip
    games = pl.DataFrame(
        {"game_id": [0, 1], "players": 4, "outcome": "finished"}, schema_overrides={"players": pl.Int32}
    )
    tables = {"games": games, "seats": seats.reverse(), "rounds": rounds.reverse()}
    return memory_run(plan_of("game.round_points=1,2,3"), tables)


@pytest.mark.parametrize(
    ("measure", "share"),
    [
        ("no winner", 1 / 6), ("cancelled", 1 / 6), ("tied", 0), ("a gift decides", 2 / 5),
        ("a gift of a 4 or 5 decides", 1 / 5), ("winner has a supporter", 2 / 5), ("supporter earns more", 1),
        ("halfway leader wins", 2 / 5), ("first to play wins", 3 / 5), ("shared win", 1 / 2),
        ("support pays out", 2 / 12), ("points by support", 5 / 14), ("best opening hand", 1 / 2), ("in contention", 1),
    ],
)  # fmt: skip
def test_shares_of_two_games_by_hand(measure, share):
    row = figures.round_shares(two_games(), measure).row(0, named=True)
    assert (row["estimate"], row["games"]) == (pytest.approx(share), 2)


def test_standings_of_two_games_by_hand():
    run = two_games()
    assert figures.comebacks(run)["round", "estimate"].rows() == [(1, 1), (2, 0.5)]
    assert figures.round_card_effects(run)["estimate"].to_list() == [0, 0.25, 0.75]
    settled = figures.settling(run)
    assert settled.filter(measure="same winner")["estimate"].to_list() == [0.25, 0.25]
    assert settled.filter(measure="leads to the end")["estimate"].to_list() == [0, 0, 0.5]
    assert settled.filter(measure="out of reach")["estimate"].to_list() == [0, 0]
    assert figures.support_counts(run)["estimate"].item() == 2
    assert figures.winning_suit_ranks(run)["estimate"].to_list() == pytest.approx([0.6, 0.2, 0.2])
    fitted = -3 * np.polyfit(range(4), [0.25, 0.25, 0, 0.5], 1)[0]
    assert figures.seat_order(run)["estimate"].item() == pytest.approx(fitted)


def test_a_planted_last_round_decides_everything():
    run = run_of(plan_of("game.round_points=0,0,100", "game.tokens=0,0,0", "cancel_round.banned=true"), 200)
    assert figures.round_card_effects(run)["estimate"].to_list() == [0, 0, 0.75]


def test_the_value_of_a_card_is_found_where_it_is_known():
    """One card each in one round, always played: a 5 wins unless its suit is last or another card matches it."""
    sets = "game.round_points=[1]", "game.tokens=[0]", "game.hand_sizes=1,1,1,1,1", "game.emotion_copies=3,0,0,0,1"
    plan = plan_of(*sets, f"game.mischief_copies={[0] * 13}", agents="random:never=support:never=pass:never=gift")
    rng, deck = np.random.default_rng(0), np.array([(suit, value) for suit in range(4) for value in (1, 1, 1, 5)])
    hands = deck[rng.random((200_000, 16)).argsort(axis=1)[:, :4]]
    scores = (hands[..., 1] + (hands[..., 0] == 0)) * (hands[..., 0] != 3)
    best = scores == scores.max(axis=1, keepdims=True)
    wins = np.where(best.sum(axis=1, keepdims=True) == 1, best, 0.25)
    # The gap to a rival with another card of the deal. A quarter of that gap is the rival's loss.
    pairs = (hands[:, 0, 1] == 5) * (wins[:, 0] - wins[:, 1])
    expected = pairs.sum() / (hands[:, 0, 1] == 5).sum() * 3 / 4
    row = figures.hand_card_values(run_of(plan, 5000)).filter(card="emotion 5").row(0, named=True)
    assert abs(row["estimate"] - expected) < 3 * row["se"] < 0.1 * expected


def test_the_intervals_of_blank_cards_cover_their_common_value():
    plan = plan_of("game.round_points=0,0,1", agents="random:never=mischief", players=5)
    found = []
    for seed in range(20):
        cards = figures.hand_card_values(run_of(replace(plan, seed=seed), 600)).filter(
            ~pl.col("card").str.contains("emotion")
        )
        # All mischief kinds are the same blank here, so they differ from their mean by chance alone.
        centre = cards.select(
            (pl.col("estimate") * pl.col("drawn")).sum().over("round") / pl.col("drawn").sum().over("round")
        )
        found += ((cards["low"] <= centre.to_series()) & (centre.to_series() <= cards["high"])).to_list()
    assert len(found) > 700 and 0.93 < np.mean(found) < 0.99


def test_intervals_on_rounds_cover_the_truth_with_plain_and_paired_deals():
    plan = plan_of(agents="random")
    truth = figures.round_shares(run_of(plan, 40_000), "no winner")["estimate"].item()
    for paired in (False, True):
        runs = (run_of(replace(plan, seed=seed, paired=paired), 120) for seed in range(1, 31))
        rows = pl.concat(figures.round_shares(run, "no winner") for run in runs)
        assert ((rows["low"] <= truth) & (truth <= rows["high"])).sum() >= 25  # 28.5 expected, with a deviation of 1.2.


def test_a_claim_about_many_rows_needs_all_and_one_sure_failure_refutes_it():
    def result(*estimates):
        frame = with_estimates(pl.DataFrame({"games": [9] * len(estimates)}), estimates, [1] * len(estimates))
        return claims._every(frame, above, 0)

    assert [result(2, 2), result(9, 1), result(9, -2), result(9, -3), result()] == [
        Result.SUPPORTED, Result.UNDECIDED, Result.UNDECIDED, Result.REFUTED, Result.UNDECIDED,
    ]  # fmt: skip


def test_verdicts_follow_planted_rules():
    def verdicts(*sets):
        return {claim: judged.result for claim, judged in claims.judge(run_of(plan_of(*sets), 400)).items()}

    late, early = (
        verdicts("game.round_points=1,1,1,1,1,1,50"),
        verdicts("game.round_points=9,9,9,9,9,0,0", "game.tokens=0,0,0,0,0,0,0", "swap_rewards.banned=true"),
    )
    assert len(late) == 11 and late["bluffing"] == late["support-rate"] == late["player-count"] == Result.UNDECIDED
    assert (late["late-rounds"], late["too-long"], late["support-pays"]) == ("supported", "refuted", "supported")
    assert (early["late-rounds"], early["too-long"], early["support-pays"]) == ("refuted", "supported", "refuted")


def test_a_claim_is_judged_at_each_player_count():
    run = run_of(plan_of(players="4,5,6"), 3)

    def judged(*estimates):
        keys = pl.DataFrame({"players": [4, 5, 6][: len(estimates)], "games": 9})
        found = claims._throughout(run, with_estimates(keys, estimates, [1] * len(estimates)), above, 0)
        return found.result, list(found.by_players.values())

    assert judged(-2, 2, 2) == ("mixed", ["refuted", "supported", "supported"])
    assert judged(-2, -2, -2) == ("refuted", ["refuted"] * 3)
    assert judged(-2, 0, 0) == ("undecided", ["refuted", "undecided", "undecided"])
    assert judged(2, 2) == ("undecided", ["supported", "supported", "undecided"])
