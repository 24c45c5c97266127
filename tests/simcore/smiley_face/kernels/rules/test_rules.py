"""Each rule of a round and of the game, with the result that the rules give."""

from collections import Counter

import pytest

from tests.simcore.smiley_face.table import OUT, Table, engine_with, seatings


def winning(*areas, **position):
    """The winner and winning score of a round that ends with these areas."""
    table = Table(*({"area": area} for area in areas), **position).all_pass()
    return (*table.events("win_round", "actor"), *table.events("win_round", "amount"))


@pytest.mark.parametrize(("players", "size"), [(4, 7), (5, 7), (6, 7), (7, 6), (8, 5)])
def test_the_deal_fills_each_hand_from_seventy_cards_and_seat_0_leads(players, size):
    state = engine_with().deal(seatings(1, players))[0]
    position = engine_with().save_position(state)
    assert [len(seat["hand"]) for seat in position["seat"]] == [size] * players
    assert (state["n_deck"], position["turn"], position["round"]) == (70 - size * players, 0, 1)


def test_the_box_holds_what_the_rules_list():
    settings = engine_with().rules["settings"]
    assert settings["emotion_copies"] == [4, 3, 3, 2, 1]
    assert settings["mischief_copies"] == [2 if kind in (3, 4, 8, 9, 11) else 1 for kind in range(1, 14)]
    assert (settings["round_points"], settings["tokens"]) == ([1, 1, 2, 2, 2, 3, 3], [0, 0, 1, 1, 1, 2, 2])


def test_the_deal_is_fair():
    games = 4800
    states = engine_with().deal(seatings(games, 4))
    orders = Counter(map(bytes, states["ranks"]))
    assert len(orders) == 24 and all(abs(count - 200) < 4 * 200**0.5 for count in orders.values())
    fives = states["hand"][:, :4, 4:20:5].sum(axis=(0, 2)) / games  # Seven cards hold 7 * 4 / 70 of the 5s.
    assert fives == pytest.approx(0.4, abs=4 * (0.4 / games) ** 0.5)
    assert states["tokens"][:, :7].mean(axis=0) == pytest.approx(1, abs=4 * (4 / 7 / games) ** 0.5)


def test_a_turn_is_a_card_a_pass_or_a_support_and_copies_are_one_option():
    table = Table({"hand": ["Anger 1", "Anger 1", "boost", "swap_rewards"]}, {"supporter": 2})
    assert table.options == ["play Anger 1", "play boost", "pass", "support seat 2", "support seat 3"]


def test_a_card_is_played_into_the_own_area_and_nobody_draws():
    table = Table({"hand": ["Anger 1", "Sadness 2"]}).do("play Sadness 2")
    assert (table.each("area")[0], table.each("hand")[0], table.turn) == (["Sadness 2"], ["Anger 1"], 1)


def test_play_goes_clockwise_and_skips_those_who_are_out():
    table = Table({}, OUT, {"hand": ["Anger 1"]}, OUT, turn=2)
    assert table.do("play Anger 1").turn == 0
    assert table.do("pass").turn == 2


def test_the_last_player_in_takes_turn_after_turn_and_chooses_even_with_no_cards():
    table = Table({"hand": ["Anger 1", "Anger 2"]}, OUT, OUT, OUT).do("play Anger 1", "play Anger 2")
    assert table.options == ["pass", "support seat 1", "support seat 2", "support seat 3"]


def test_a_decision_with_one_option_is_skipped():
    table = Table({}, {"supporter": 2}, {"supporter": 3}, {"supporter": 1})
    assert (table.position["round"], table.states[0]["decisions"]) == (2, 0)


def test_a_supporter_may_give_one_card_and_is_out():
    table = Table({"area": ["Sadness 2", "Sadness 2", "Anger 4"]}).do("support seat 2")
    assert table.options == ["give Sadness 2 to seat 2", "give Anger 4 to seat 2", "give nothing"]
    table.do("give Sadness 2 to seat 2")
    assert table.each("area") == [["Sadness 2", "Anger 4"], [], ["Sadness 2"], []]
    assert (table.each("supporter"), table.each("out")) == ([None, None, 0, None], [True, False, False, False])


def test_a_supported_player_may_hand_on_the_gift():
    table = Table({"area": ["Sadness 5"]}).do("support seat 1", "give Sadness 5 to seat 1")
    table.do("support seat 2", "give Sadness 5 to seat 2").all_pass()
    assert table.events("win_round", "actor") == [2] and table.events("gain_token", "actor") == [1]


def test_two_players_may_support_each_other_and_a_supporter_may_win():
    table = Table({"area": ["Sadness 5"]}).do("support seat 1", "give nothing", "support seat 0").all_pass()
    assert table.each("points") == [1, 0, 0, 0] and table.events("gain_token", "actor") == [1]


def test_a_setting_forbids_mutual_support():
    table = Table(settings={"mutual_support": False}).do("support seat 1")
    assert table.options == ["pass", "support seat 2", "support seat 3"]


@pytest.mark.parametrize("allowed", [True, False])
def test_a_setting_allows_supporting_a_player_who_is_out(allowed):
    assert ("support seat 1" in Table({}, OUT, settings={"support_out_players": allowed}).options) == allowed


def test_a_setting_makes_support_need_a_gift():
    settings = {"support_needs_gift": True}
    assert Table({"hand": ["Anger 1"]}, {"hand": ["Anger 2"]}, settings=settings).options == ["play Anger 1", "pass"]
    table = Table({"area": ["Anger 1", "Anger 2"]}, settings=settings).do("support seat 1")
    assert table.options == ["give Anger 1 to seat 1", "give Anger 2 to seat 1"]


def test_the_score_is_the_best_single_suit():
    assert winning(["Sadness 4", "Surprise 4", "Surprise 1"], ["Sadness 3", "Sadness 3"]) == (1, 6)


def test_each_card_of_the_first_suit_counts_one_more():
    areas = ["Happiness 1", "Happiness 1", "Happiness 1"], ["Sadness 5"]
    assert winning(*areas) == (0, 6)
    assert winning(*areas, settings={"first_suit_bonus": 0}) == (1, 5)


def test_each_card_of_the_last_suit_counts_nothing():
    assert winning(["Anger 5", "Anger 4"], ["Surprise 1"]) == (1, 1)


@pytest.mark.parametrize("areas", [(["Sadness 3"], ["Happiness 2"]), (["Anger 5"], [])])
def test_nobody_scores_on_a_tie_and_the_leader_leads_again(areas):
    table = Table({"area": areas[0], "supporter": 3}, {"area": areas[1]}, leader=2, turn=0).all_pass()
    assert (table.each("points"), table.each("tokens")) == ([0] * 4, [[]] * 4)
    assert (table.position["round"], table.turn) == (2, 2)


@pytest.mark.parametrize(("stage", "points"), list(enumerate([1, 1, 2, 2, 2, 3, 3], 1)))
def test_a_player_who_is_out_can_win_the_round_card(stage, points):
    assert Table({}, {"area": ["Sadness 1"]} | OUT, round=stage).all_pass().each("points") == [0, points, 0, 0]


def test_only_the_winners_supporter_draws_a_token_and_only_they_see_it():
    table = Table({"area": ["Sadness 2"], "supporter": 2}, {"area": ["Sadness 1"], "supporter": 3}).all_pass()
    assert list(map(len, table.each("tokens"))) == [0, 0, 1, 0]
    assert table.each("knows_tokens") == [None] * 4 and table.states[0]["score"][2] == 0


def test_between_rounds_cards_are_discarded_hands_refilled_and_the_winner_leads():
    table = Table({"hand": ["Anger 5"], "area": ["Sadness 1"]}, {"area": ["Sadness 2"], "supporter": 3}).all_pass()
    assert table.position["discards"] == ["Sadness 1", "Sadness 2"] and "Anger 5" in table.each("hand")[0]
    assert list(map(len, table.each("hand"))) == [7] * 4
    assert (table.each("area"), table.each("supporter"), table.each("out")) == ([[]] * 4, [None] * 4, [False] * 4)
    assert (table.turn, table.position["leader"]) == (1, 1)


def test_the_last_suit_becomes_first_and_the_others_are_shuffled():
    orders = {tuple(Table(seed=seed).all_pass().position["ranks"]) for seed in range(50)}
    assert {order[0] for order in orders} == {"Anger"} and len(orders) == 6


def test_refills_go_clockwise_from_the_next_leader_through_the_discards_and_stop_when_no_card_is_left():
    settings = {"emotion_copies": [4, 0, 0, 0, 0], "mischief_copies": [0] * 13}
    table = Table({}, {}, {"area": ["Sadness 1"] * 3}, settings=settings).all_pass()
    assert list(map(len, table.each("hand"))) == [2, 0, 7, 7]
    assert table.events("shuffle", "amount") == [3] and table.each("hand")[0] == ["Sadness 1"] * 2


def test_after_round_7_round_cards_and_tokens_decide():
    table = Table({"points": 4}, {"points": 2, "tokens": [2, 1]}, {"points": 1, "area": ["Sadness 1"]}, round=7)
    assert table.all_pass().wins == [0, 1, 0, 0]
    assert table.states[0]["score"][:4].tolist() == [4, 5, 4, 0] and table.options == []


def test_tied_players_share_the_win():
    assert Table({"points": 3}, {}, {"area": ["Sadness 1"]}, round=7).all_pass().wins == [0.5, 0, 0.5, 0]


def test_settings_give_the_hands_rounds_and_tokens():
    settings = {"hand_sizes": [2, 7, 7, 6, 5], "round_points": [10, 20], "tokens": [9, 9]}
    table = Table({"area": ["Sadness 1"], "supporter": 1}, settings=settings).all_pass()
    assert list(map(len, table.each("hand"))) == [2] * 4
    assert table.all_pass().states[0]["score"][:4].tolist() == [10, 9, 0, 0] and table.wins == [1, 0, 0, 0]
