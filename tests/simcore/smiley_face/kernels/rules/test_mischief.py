"""Each mischief kind, with the result that the rules give, and what it lets a player know."""

import numpy as np
import pytest

from tests.simcore.smiley_face.table import OUT, Table

FULL = {"hand": 7}


def test_peek_tokens_shows_one_other_players_tokens():
    table = Table({"hand": ["peek_tokens"], "tokens": [0]}, {"tokens": [2, 1]} | OUT, {"tokens": [1]}, round=5)
    table.do("play peek_tokens")
    assert table.options == ["look at the tokens of seat 1", "look at the tokens of seat 2"]
    assert table.do("look at the tokens of seat 1").each("knows_tokens") == [{"1": 2}, None, None, None]


def test_a_token_drawn_after_a_peek_stays_secret():
    table = Table({"hand": ["peek_tokens"], "area": ["Sadness 1"], "supporter": 1}, {"tokens": [2]}, round=5)
    table.do("play peek_tokens").all_pass()
    assert len(table.each("tokens")[1]) == 2 and table.each("knows_tokens")[0] == {"1": 1}


def test_peek_hand_shows_one_other_hand_until_its_cards_are_played():
    table = Table({"hand": ["peek_hand", "Anger 1"]}, {"hand": ["Anger 2", "Anger 2", "boost"]}, FULL | OUT)
    table.do("play peek_hand")
    assert table.options == ["look at the hand of seat 1", "look at the hand of seat 2"]
    table.do("look at the hand of seat 1", "play Anger 2").all_pass()
    assert table.each("knows") == [{"1": ["Anger 2", "boost"]}, None, None, None]


def test_boosts_add_up_on_one_card_of_the_own_area():
    table = Table(
        {"hand": ["boost", "boost"], "area": ["Sadness 2", "Sadness 2"]}, {"area": ["Sadness 5"]} | OUT, OUT, OUT
    )
    table.do("play boost", "play boost")
    assert table.options == ["boost Sadness 2", "boost Sadness 2+1"]
    assert table.do("boost Sadness 2+1").each("area")[0] == ["Sadness 2", "Sadness 2+2"]
    assert table.do("pass").events("win_round", "amount") == [6]


def test_a_boost_travels_with_its_card():
    table = Table({"area": ["Sadness 3+1"]}, {"hand": ["steal_three"]}).do(
        "support seat 2", "give Sadness 3+1 to seat 2"
    )
    assert table.do("play steal_three").each("area") == [[], ["Sadness 3+1"], [], []]


def test_a_boost_is_ignored_while_its_card_counts_nothing():
    seats = {"area": ["Anger 1+2"], "hand": ["promote_suit"]}, {"area": ["Sadness 1"]}
    assert Table(*seats).all_pass().events("win_round", "actor") == [1]
    assert Table(*seats).do("play promote_suit", "promote Anger").all_pass().events("win_round", "amount") == [4]


@pytest.mark.parametrize(("card", "value"), [("steal_three", 3), ("steal_four", 4)])
def test_a_steal_goes_by_the_printed_value_in_another_area(card, value):
    decoys = [f"Happiness {value - 1}", f"Sadness {value - 1}+1", "Sadness 5"]
    table = Table(
        {"hand": [card], "area": [f"Surprise {value}"]},
        {"area": [*decoys, f"Happiness {value}"]} | OUT,
        {"area": [f"Anger {value}+1"]},
    ).do(f"play {card}")
    assert table.options == [f"steal Happiness {value} from seat 1", f"steal Anger {value}+1 from seat 2"]
    table.do(table.options[0])
    assert table.each("area")[0] == [f"Happiness {value}", f"Surprise {value}"]
    assert sorted(table.each("area")[1]) == sorted(decoys)


def test_void_fives_zeroes_printed_fives_old_and_new_with_their_bonuses_for_one_round():
    table = Table(
        {"hand": ["void_fives"], "area": ["Sadness 4+1"]},
        {"hand": ["Surprise 5"], "area": ["Surprise 4"]},
        {"area": ["Happiness 5+1", "Happiness 3"]},
    )
    table.do("play void_fives", "play Surprise 5").all_pass()
    assert (table.events("win_round", "actor"), table.events("win_round", "amount")) == ([0], [5])
    assert not table.position["fives_void"]


def test_trade_hand_takes_two_and_returns_any_two():
    table = Table({"hand": ["trade_hand", "Anger 1"]}, {"hand": ["Sadness 5", "boost"]} | OUT, FULL).do(
        "play trade_hand"
    )
    assert table.options == ["trade with seat 1", "trade with seat 2"]
    table.do("trade with seat 1")
    assert table.options == ["hand Sadness 5 to seat 1", "hand Anger 1 to seat 1", "hand boost to seat 1"]
    table.do("hand Anger 1 to seat 1", "hand boost to seat 1")
    assert table.each("hand")[:2] == [["Sadness 5"], ["Anger 1", "boost"]] and table.turn == 2
    assert table.each("knows") == [{"1": ["Anger 1", "boost"]}, {"0": ["Sadness 5"]}, None, None]


def test_trade_hand_takes_and_returns_one_from_a_hand_of_one():
    table = Table({"hand": ["trade_hand", "Anger 1"]}, {"hand": ["Sadness 5"]})
    table.do("play trade_hand", "hand Anger 1 to seat 1")
    assert table.each("hand")[:2] == [["Sadness 5"], ["Anger 1"]] and table.turn == 1


def test_trade_hand_takes_each_card_equally_often():
    table = Table({"hand": ["trade_hand", "boost"]}, {"hand": ["Anger 1", "Anger 1", "Anger 2", "Anger 3"]})
    states = np.repeat(table.states, 2000)
    states["streams"], states["logging"] = np.random.default_rng(0).integers(2**62, size=(2000, 4)), 0
    table.engine.apply(states, table.options.index("play trade_hand"))
    assert states["hand"][:, 0, 15:18].mean(axis=0) == pytest.approx([1, 0.5, 0.5], abs=4 * 0.6 / 2000**0.5)


def test_an_onlooker_is_no_longer_sure_of_cards_that_a_trade_may_have_moved():
    hand = ["Anger 1", "Anger 1", "Anger 1", "Anger 2"]
    table = Table({"hand": ["trade_hand", "boost"]}, {"hand": hand}, {"knows": {"1": hand}}).do("play trade_hand")
    while table.turn == 0:
        table.do(table.options[0])
    assert table.each("knows")[2] == {"1": ["Anger 1"]}


@pytest.mark.parametrize("seats", [(0, 2), (1, 2)])
def test_swap_played_exchanges_cards_between_any_two_players(seats):
    areas = [["Anger 1"], ["Anger 2", "Anger 5"], ["Anger 3+1"]]
    table = Table({"hand": ["swap_played"], "area": areas[0]}, {"area": areas[1]}, {"area": areas[2]} | OUT)
    first, second = (areas[seat][0] for seat in seats)
    table.do("play swap_played", f"swap {first} of seat {seats[0]}")
    if seats[0] == 0:
        table.do(f"swap it with {second} of seat 2")
    areas[seats[0]][0], areas[seats[1]][0] = second, first
    assert list(map(sorted, table.each("area")[:3])) == list(map(sorted, areas)) and table.turn == 1


@pytest.mark.parametrize(
    ("suit", "ranks"),
    [
        ("Happiness", ["Happiness", "Sadness", "Surprise", "Anger"]),
        ("Surprise", ["Surprise", "Sadness", "Happiness", "Anger"]),
        ("Anger", ["Anger", "Sadness", "Surprise", "Happiness"]),
    ],
)
def test_promote_suit_trades_places_with_the_first_and_the_change_of_ranks_follows(suit, ranks):
    table = Table({"hand": ["promote_suit"]}).do("play promote_suit", f"promote {suit}")
    assert table.position["ranks"] == ranks
    assert table.all_pass().position["ranks"][0] == ranks[-1]


def test_take_back_returns_any_cards_without_their_boosts_for_all_to_see():
    table = Table({"hand": ["take_back"], "area": ["Sadness 1", "Sadness 4+1", "Anger 5"]})
    table.do("play take_back", "take back Anger 5", "take back Sadness 4+1", "take back no more")
    assert (table.each("hand")[0], table.each("area")[0]) == (["Sadness 4", "Anger 5"], ["Sadness 1"])
    assert table.each("out")[0] and table.each("shown")[0] == ["Sadness 4", "Anger 5"]


def test_take_back_takes_a_gift_and_a_hand_above_full_size_draws_nothing():
    table = Table({"area": ["Anger 5", "Anger 4"]}, {"hand": ["take_back", *"??????"], "area": ["Anger 3"]})
    table.do("support seat 1", "give Anger 5 to seat 1", "play take_back", "take back Anger 5", "take back Anger 3")
    assert list(map(len, table.all_pass().each("hand"))) == [7, 8, 7, 7]


def test_oust_supporter_replaces_another_players_supporter_whose_gift_stays():
    table = Table({"area": ["Sadness 4"]}, {"hand": ["oust_supporter"], "area": ["Sadness 1"], "supporter": 3})
    table.do("support seat 2", "give Sadness 4 to seat 2", "play oust_supporter")
    assert table.options == ["give Sadness 1 to seat 2", "give nothing"]
    table.do("give Sadness 1 to seat 2")
    assert (table.each("supporter"), table.each("out")) == ([None, 3, 1, None], [True, True, False, True])
    assert table.each("area")[2] == ["Sadness 1", "Sadness 4"]
    assert table.all_pass().events("gain_token", "actor") == [1]


def test_cancel_round_ends_it_at_once_with_no_winner_token_or_swap():
    table = Table({"hand": ["cancel_round", "swap_rewards"]}, {"area": ["Sadness 5"], "supporter": 2}, leader=3, turn=0)
    table.do("play cancel_round")
    assert (table.position["round"], table.turn, table.position["ranks"][0]) == (2, 3, "Anger")
    assert (table.each("points"), table.each("tokens")) == ([0] * 4, [[]] * 4)


def offered(holder, stage=6, **settings):
    seats = [{"area": ["Sadness 5"], "supporter": 1}, {}, {}, {}]
    for seat in holder:
        seats[seat] = seats[seat] | {"hand": ["swap_rewards"]}
    return Table(*seats, round=stage, leader=2, **settings).all_pass()


@pytest.mark.parametrize("stage", [6, 7])
@pytest.mark.parametrize("holder", [0, 1, 3])
def test_anybody_may_swap_rewards_before_the_token_is_drawn(holder, stage):
    table = offered([holder], stage)
    assert (table.turn, table.options) == (holder, ["play swap_rewards", "leave the rewards"])
    assert table.each("tokens") == [[]] * 4
    table.do("play swap_rewards")
    assert (table.each("points"), list(map(len, table.each("tokens")))) == ([0, 3, 0, 0], [1, 0, 0, 0])
    assert table.position["leader"] == 0 and table.events("play", "source") == ["swap_rewards"]


def test_declining_to_swap_rewards_keeps_the_card_and_reveals_nothing():
    def told(table):
        return table.engine.logged_events().select("verb", "actor", "other", "source").rows()

    never_asked = told(
        Table({"area": ["Sadness 5"], "supporter": 1}, {}, {}, {"hand": ["Anger 1"]}, round=6, leader=2).all_pass()
    )
    declined = offered([3]).do("leave the rewards")
    assert "swap_rewards" in declined.each("hand")[3] and declined.each("points") == [3, 0, 0, 0]
    assert declined.each("knows") == declined.each("shown") == [None] * 4
    assert told(declined) == never_asked


def test_an_onlooker_cannot_tell_who_is_offered_the_swap():
    def seen_by_seat_0(holder):
        hands = [{"hand": ["swap_rewards" if seat == holder else "Anger 1"]} for seat in (1, 2, 3)]
        table = Table({"area": ["Sadness 5"], "supporter": 1}, *hands).all_pass()
        assert table.turn == holder
        return table.engine.observe(table.states, 0).tolist()

    assert seen_by_seat_0(2) == seen_by_seat_0(3)


def test_several_holders_are_asked_clockwise_from_the_winner_until_one_swaps():
    settings = {"mischief_copies": [1] * 12 + [3]}
    table = offered([3, 0, 2], settings=settings)
    assert table.turn == 0 and table.do("leave the rewards").turn == 2
    assert table.do("play swap_rewards").position["round"] == 7


def test_swap_rewards_needs_a_supported_winner():
    assert Table({"hand": ["swap_rewards"], "area": ["Sadness 5"]}).all_pass().position["round"] == 2


@pytest.mark.parametrize(
    "card", ["peek_tokens", "peek_hand", "boost", "steal_three", "steal_four", "trade_hand", "swap_played"]
)
def test_a_card_with_no_target_is_played_to_no_effect(card):
    table = Table({"hand": [card]}, {"area": ["Sadness 1", "Sadness 2"]}).do(f"play {card}")
    assert (table.turn, table.position["discards"], table.each("out")[0]) == (1, [card], False)
    assert table.events("no_target", "source") == [card]


@pytest.mark.parametrize("card", ["take_back", "oust_supporter"])
def test_two_kinds_put_their_player_out_even_with_no_target(card):
    table = Table({"hand": [card], "supporter": 2}).do(f"play {card}")
    assert (table.turn, table.each("out")[0], table.each("supporter")[0]) == (1, True, 2)


def test_a_card_must_take_its_only_target():
    table = Table({"hand": ["steal_three"]}, {"area": ["Anger 3"]}).do("play steal_three")
    assert table.each("area")[:2] == [["Anger 3"], []]
