"""The experiments, on rules where the answer is known."""

import polars as pl
import pytest

from analysis.smiley_face import experiments, study
from analysis.studies.lab import Lab
from simcore.runs.pool import Pool, Progress
from simcore.smiley_face.experiments.forks import PLAY_A_FIVE, SUPPORT_NOW, play_forks
from simcore.smiley_face.settings import ASSUMED
from tests.analysis.smiley_face.test_figures import plan_of


def only_the_last_round_counts():
    return plan_of(
        "game.round_points=0,9", "game.tokens=0,0", "game.emotion_copies=10,0,0,0,1", f"game.mischief_copies={[0] * 13}"
    )


def test_a_five_is_held_through_a_worthless_round_and_played_in_the_one_that_counts():
    plan, lab = only_the_last_round_counts(), Lab(5000, Pool(1))
    advice = experiments.rule_of_thumb(experiments.holding_a_five(plan, lab, 5000)["hold-five-stages"])
    advice = {(rank, stage): action for rank, stage, action in advice["rank", "stage", "advice"].iter_rows()}
    assert advice["last", "last but one"] == "hold" and advice["first", "last round"] == "play"
    assert 4500 < lab.played <= 5000


def test_a_repeat_tests_holding_a_five_within_its_games():
    lab = Lab(9000, Pool(1))
    found = study.repeat(only_the_last_round_counts(), lab, 9000)
    assert found.filter(key="hold-five/first/last round")["high"][0] < 0
    assert lab.played > 8500


def test_forks_show_progress_and_each_batch_has_its_own_games(monkeypatch):
    monkeypatch.setattr(experiments, "FORK_BATCH", 200)
    heard, progress = [], Progress()
    progress.advance = heard.append
    forks = experiments._forked(plan_of(players=4), SUPPORT_NOW, Lab(400, Pool(1, progress=progress)), 400)
    assert heard == [200, 200]
    first, second = (part.drop("game_id") for _, part in forks.group_by(pl.col("game_id") < 200))
    assert not first.equals(second)


def test_support_is_worth_most_where_only_tokens_score():
    plan = plan_of("game.round_points=[0]", "game.tokens=[1]", "swap_rewards.banned=true", "cancel_round.banned=true")
    found = experiments.supporting_now(plan, Lab(2000, Pool(1)), 2000)["support-now"]
    assert found["flag"].to_list() == [1, 1]


@pytest.mark.parametrize("question", [PLAY_A_FIVE, SUPPORT_NOW])
def test_forks_repeat_on_any_number_of_workers_and_count_every_play_out(question):
    plan = plan_of(players="4,8")
    (forks, spent), (again, _) = (play_forks(plan, question, 400, Pool(workers)) for workers in (1, 2))
    assert forks.equals(again) and set(forks["players"]) == {4, 8}
    assert 2 * len(forks) + forks.n_unique(["players", "game_id"]) <= spent <= 400
    assert not forks.select("players", "game_id", "round").is_duplicated().any()


def test_an_agent_among_its_like_wins_exactly_a_fair_share():
    plan = plan_of(players="4,5")
    found = experiments._odd_one_out(plan, Lab(90, Pool(1)), plan.agents[0], plan.agents[0], 90)
    assert pl.concat(found.values())["estimate"].to_list() == pytest.approx([0] * 4)


def test_every_assumed_setting_is_varied_within_what_is_documented():
    plan = plan_of()
    usual, others = plan.rules["settings"], [other.rules["settings"] for other in study.variants(plan).values()]
    assert {name for other in others for name in usual if other[name] != usual[name]} == set(ASSUMED)
    assert {tuple(other["round_points"]) for other in others} >= {(1, 1, 1, 2, 2, 3, 3), (1, 2, 3, 4, 5, 6, 7)}
    assert {(sum(o["emotion_copies"]), sum(o["mischief_copies"]), len(o["tokens"])) for o in others} == {(13, 18, 7)}
