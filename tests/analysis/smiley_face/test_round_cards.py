"""What a round card is worth: against a plain rescoring, games worked out by hand, and games played directly."""

from collections import defaultdict
from dataclasses import replace
from statistics import mean

import polars as pl
import pytest

import analysis
from analysis.runs import scan
from analysis.smiley_face import experiments, figures
from analysis.studies.lab import Lab
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.store import memory_run
from simcore.smiley_face.experiments.handing import play_handed_cards
from tests.analysis.smiley_face.test_figures import plan_of, run_of, two_games


def share(scores, seat):
    return (scores[seat] == max(scores)) / scores.count(max(scores))


def plain_rescoring(tables):
    """By player count and round: each game's mean gain from being handed the card, and each taker's."""
    values, effects = defaultdict(list), defaultdict(list)
    players = dict(tables["games"]["game_id", "players"].iter_rows())
    for (game,), rounds in tables["rounds"].group_by("game_id"):
        cards, scores = {}, [0] * players[game]
        for row in rounds.to_dicts():
            card, token = row["winner"], row["supporter"]
            if row["swapped"]:
                card, token = token, card
            cards[row["round"]] = card, row["points"]
            if card is not None:
                scores[card] += row["points"]
            if token is not None:
                scores[token] += row["token"]
        for number, (taker, points) in cards.items():
            without = [score - points if seat == taker else score for seat, score in enumerate(scores)]
            gains = []
            for seat in range(players[game]):
                handed = [*without[:seat], without[seat] + points, *without[seat + 1 :]]
                gains.append(share(handed, seat) - share(without, seat))
            values[players[game], number].append(mean(gains))
            if taker is not None:
                effects[players[game], number].append(gains[taker])
    return values, effects


def estimates(frame):
    return {(row["players"], row["round"]): row["estimate"] for row in frame.to_dicts()}


def test_two_games_by_hand():
    # Without round 3's card the scores are 1 2 2 0 and 3 0 0 0. In the first, its 3 points win for any seat, which
    # gains 1, 1/2, 1/2 and 1. In the second, seat 0 has won already, and each of the others gains a tie.
    # Without round 1's they are 0 2 2 3, where two seats gain a tie, and 3 3 0 0, where two break one.
    run = two_games()
    values = analysis.round_card_values(run)
    assert values["round", "points", "games"].rows() == [(1, 1, 2), (2, 2, 2), (3, 3, 2)]
    assert values["estimate"].gather([0, 2]).to_list() == pytest.approx([1 / 4, (3 / 4 + 3 / 8) / 2])
    assert figures.late_card_premium(run)["estimate"].item() == pytest.approx(9 / 16 - 1 / 4)


@pytest.mark.parametrize("sets", [(), ("game.round_points=0,5,1", "game.tokens=0,3,5", "swap_rewards.copies=6")])
def test_values_and_effects_are_those_of_a_plain_rescoring_in_batches_of_any_size(sets, monkeypatch):
    monkeypatch.setattr(scan, "BATCH_GAMES", 70)
    plan = plan_of(*sets, players="4,7")
    tables = play(plan, 200, pool=Pool(1))
    assert tables["rounds"]["swapped"].any() and tables["rounds"]["winner"].has_nulls()
    assert (tables["seats"]["win"] == 0.5).any()
    run = memory_run(plan, tables)
    found = analysis.round_card_values(run), analysis.round_card_effects(run)
    for frame, plain in zip(found, plain_rescoring(tables), strict=True):
        assert estimates(frame) == pytest.approx({key: mean(gains) for key, gains in plain.items()})
    assert set(found[0]["games"]) == {100}


@pytest.mark.parametrize("agents", ["random", "random,random:never=mischief"])
def test_forks_agree_exactly_with_rescoring_when_no_player_looks_at_the_scores(agents):
    plan, lab = plan_of(agents=agents, players=5), Lab(31 * 40 + 30, Pool(1))
    forked = experiments.handing_round_cards(plan, lab, lab.budget)["handed-cards"]
    rescored = analysis.round_card_values(run_of(plan, 40)).filter(pl.col("round") < 7)
    assert estimates(forked) == pytest.approx(estimates(rescored))
    assert lab.played == 31 * 40  # Each game, and five play-outs after each of six rounds.


def test_forks_are_the_same_in_any_batches_and_on_any_number_of_workers(monkeypatch):
    plan = plan_of("game.round_points=1,2,3", players="4,5")
    whole = experiments.handing_round_cards(plan, Lab(400, Pool(2)), 400)["handed-cards"]
    monkeypatch.setattr(experiments, "FORK_BATCH", 70)
    batched = experiments.handing_round_cards(plan, Lab(400, Pool(1)), 400)["handed-cards"]
    assert estimates(batched) == pytest.approx(estimates(whole)) and set(batched["games"]) == {20}


def test_rivals_who_see_a_lead_take_part_of_it_back():
    plan = plan_of(players=6)
    forks = play_handed_cards(replace(plan, seed=1), range(150), Pool(1)).filter(round=3)["win"]
    rescored = analysis.round_card_values(run_of(plan, 1000)).filter(round=3)
    assert 0 < forks.mean() - 1 / 6 < rescored["low"].item() - 3 * forks.std() / len(forks) ** 0.5


def test_a_card_that_outweighs_all_the_rest_wins_for_whoever_is_handed_it():
    plan = plan_of("game.round_points=100,0,1", "game.tokens=0,1,2")
    forked = experiments.handing_round_cards(plan, Lab(200, Pool(1)), 200)["handed-cards"]
    assert forked["estimate"].to_list() == pytest.approx([3 / 4, 0])


def test_there_are_no_forks_with_one_round_or_no_budget():
    assert not experiments.handing_round_cards(plan_of("game.round_points=[1]"), Lab(99), 99)
    assert not experiments.handing_round_cards(plan_of(), Lab(9), 9)
