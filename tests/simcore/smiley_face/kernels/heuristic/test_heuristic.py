"""The heuristic does what a sensible player would, and each strategy what its name says."""

import polars as pl
import pytest

from simcore.agents.naming import parse_agent
from simcore.jit.records import code_names
from simcore.smiley_face.kernels.codes import KINDS
from simcore.smiley_face.kernels.heuristic.codes import W
from tests.simcore.smiley_face.table import GAME, HEURISTIC, OUT, RANDOM, Table, engine_with, seatings


def test_the_weights_are_in_the_order_that_the_kernels_read():
    assert list(GAME.weights)[: W.KEEP] == list(code_names(W).values())[:-1] and len(GAME.weights) == W.KEEP + KINDS


def test_it_wins_most_games_against_four_random_players():
    seated = seatings(500, 5)
    seated["policy"][range(500), [game % 5 for game in range(500)]] = 1
    assert engine_with().play(seated, [RANDOM, HEURISTIC])["seats"].filter(agent="heuristic")["win"].mean() > 0.7


def last_in(mine, rival, third=None, **position):
    return Table(mine, rival | OUT, (third or {}) | OUT, OUT, round=position.pop("round", 3), **position)


@pytest.mark.parametrize(
    ("card", "area", "rival"),
    [
        ("Sadness 2", ["Sadness 3"], ["Surprise 4"]),
        ("boost", ["Sadness 4"], ["Surprise 4"]),
        ("steal_three", ["Sadness 1"], ["Sadness 3", "Sadness 2"]),
        ("steal_four", [], ["Sadness 4", "Sadness 2"]),
        ("void_fives", ["Sadness 1"], ["Surprise 5"]),
        ("swap_played", ["Sadness 1"], ["Surprise 5"]),
        ("promote_suit", ["Anger 4"], ["Happiness 5"]),
    ],
)
def test_it_plays_the_card_that_wins_the_round(card, area, rival):
    table = last_in({"hand": [card], "area": area}, {"area": rival, "supporter": 2})
    table.play_out()
    assert table.events("win_round", "actor") == [0]


def test_it_keeps_a_good_card_that_it_does_not_need_and_sheds_a_poor_one():
    table = last_in({"hand": ["Anger 5", "Sadness 1"], "area": ["Sadness 4"]}, {})
    table.play_out()
    assert table.events("play", "source") == ["Sadness 1"]


def test_it_supports_the_player_whom_its_gift_makes_the_winner():
    table = last_in({"area": ["Sadness 3"]}, {"area": ["Surprise 5"], "supporter": 3}, {"area": ["Sadness 4"]})
    assert table.play_out() == ["support seat 2", "give Sadness 3 to seat 2"]


def test_it_ousts_the_winners_supporter():
    table = last_in({"hand": ["oust_supporter"]}, {"area": ["Surprise 5"], "supporter": 3})
    table.play_out()
    assert table.events("gain_token", "actor") == [0]


def test_it_cancels_a_round_that_the_leader_would_win_but_not_its_own():
    assert (
        last_in({"hand": ["cancel_round"]}, {"area": ["Surprise 5"], "supporter": 3, "points": 2}).choice()
        == "play cancel_round"
    )
    assert last_in({"hand": ["cancel_round"], "area": ["Surprise 5"]}, {}).choice() != "play cancel_round"


def test_it_takes_back_a_good_card_from_a_lost_round():
    table = last_in({"hand": ["take_back"], "area": ["Anger 5"]}, {"area": ["Surprise 5"], "supporter": 3})
    table.play_out()
    assert table.events("take_back", "target") == ["Anger 5"]


def test_it_keeps_the_better_cards_of_a_trade():
    table = Table({"hand": ["trade_hand", "Surprise 1", "Surprise 1"]}, {"hand": ["Happiness 5", "Happiness 4"]})
    table.do("play trade_hand")
    assert table.do(table.choice()).do(table.choice()).each("hand")[0] == ["Happiness 4", "Happiness 5"]


@pytest.mark.parametrize(("holder", "choice"), [(0, "leave the rewards"), (1, "play swap_rewards")])
def test_it_swaps_rewards_for_its_own_gain(holder, choice):
    seats = [{"area": ["Sadness 5"], "supporter": 1}, {}]
    seats[holder]["hand"] = ["swap_rewards"]
    assert Table(*seats, round=6).all_pass().choice() == choice


@pytest.mark.parametrize("strong", [1, 2])
def test_it_backs_the_hand_that_it_has_seen_to_be_strong(strong):
    hands = {strong: ["Happiness 5", "Happiness 4", "Happiness 4"], 3 - strong: ["Anger 1"] * 3}
    table = Table({"knows": {str(seat): hand for seat, hand in hands.items()}}, {"hand": 3}, {"hand": 3})
    assert table.choice() == f"support seat {strong}"


def test_it_ends_the_last_round_when_no_tokens_could_catch_it():
    table = Table(
        {"hand": ["cancel_round", "Happiness 5", "Happiness 4"], "points": 5}, {"hand": 7, "tokens": 2}, round=7
    )
    assert table.choice() == "play cancel_round"


def habit(strategy, event):
    """How often an event is the doing of a strategy in seat 0, and of the heuristic there, in the same deals."""
    seated, counts = seatings(60, 5), []
    seated["policy"][:, 0] = 1
    for agent in (parse_agent(strategy, GAME, GAME.rules()), HEURISTIC):
        events = engine_with().play(seated, [HEURISTIC, agent], logged=60)["events"]
        counts.append(len(events.filter(actor=0).filter(event)))
    return counts


PLAYED, MOVED = pl.col("source"), pl.col("verb").is_in(["play", "support", "pass"])
HIGH, POOR = (PLAYED.str.contains(pattern) & (pl.col("verb") == "play") for pattern in (" [45]$", " [12]$"))
FIRST_MOVE = MOVED & (MOVED.cum_sum().over("game_id", "round") == 1)


@pytest.mark.parametrize(
    ("strategy", "event", "least", "most"),
    [
        ("save-for-late", HIGH & (pl.col("round") <= 5), 0, 0.05),
        ("support-early", FIRST_MOVE & (pl.col("verb") == "support"), 2, 1000),
        ("keep-poor-cards", POOR, 0, 0.9),
        ("no-mischief", PLAYED.str.contains("^[a-z]"), 0, 0),
    ],
)
def test_each_strategy_changes_its_own_habit(strategy, event, least, most):
    theirs, usual = habit(strategy, event)
    assert least <= theirs / max(usual, 1) <= most


def played_by(strategy, table):
    """The cards that seat 0 plays while the others only pass."""
    agent = parse_agent(strategy, GAME, GAME.rules())
    while table.position["round"] == 1:
        table.do("pass" if table.turn and "pass" in table.options else table.choice(agent))
    return table.events("play", "source")


def test_a_fighter_leads_with_its_best_suit_and_spends_all_of_it():
    hand = ["Anger 1", "Surprise 1", "Sadness 5", "Sadness 4"]
    assert played_by("fight-every-round", Table({"hand": hand}, {"hand": 7}))[0] == "Sadness 5"
    assert {"Sadness 5", "Sadness 4"} <= set(played_by("fight-every-round", Table({"hand": hand}, {"hand": 7})))


def test_a_dumper_sheds_the_poor_cards_that_a_keeper_keeps():
    def lost_round():
        return Table({"hand": ["Anger 1", "Anger 2"]}, {"area": ["Happiness 5", "Happiness 4"], "hand": 5})

    assert sorted(played_by("dump-poor-cards", lost_round())) == ["Anger 1", "Anger 2"]
    assert played_by("keep-poor-cards", lost_round()) == []


def test_a_bluffer_shows_its_best_card_in_a_round_that_it_cannot_win():
    def lost_round():
        return Table({"hand": ["Sadness 4", "Anger 1"]}, {"area": ["Happiness 5", "Happiness 4"], "hand": 5})

    assert [played_by(agent, lost_round())[0] for agent in ("bluff", "heuristic")] == ["Sadness 4", "Anger 1"]
