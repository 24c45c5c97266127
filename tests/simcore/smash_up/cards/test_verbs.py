"""The verbs, and ways of picking, that the core set does not use. The results follow from docs/factions.md."""

import pytest

from tests.simcore.smash_up.cards.scene import END, Scene, action


def played(steps, **table):
    return Scene(action(steps), **table).do("play X")


def test_counters_add_power_and_outlast_the_turn():
    s = played('{ do = "add_counters", amount = 2 }', a="One").do(END)
    assert (s.at("A"), s.power("A")) == ("One*2", [3, 0])


def test_removing_counters_stops_at_none():
    s = played('{ do = "add_counters", amount = -5 }', a="Three*2")
    assert (s.at("A"), s.power("A")) == ("Three", [3, 0])


def test_counters_are_lost_when_the_minion_leaves_play():
    s = played('{ do = "return" }', a="One*3").do("play One on A")
    assert s.power("A") == [1, 0]


@pytest.mark.parametrize(("amount", "left", "given"), [(2, "Two*1", "One*2"), (9, "Two", "One*3")])
def test_moving_counters_moves_no_more_than_there_are(amount, left, given):
    steps = f'{{ do = "choose" }}, {{ do = "move_counters", amount = {amount}, cards = {{ having = "counters" }} }}'
    s = played(steps, a="Two*3", b="One").do("One")
    assert (s.at("A"), s.at("B")) == (left, given)


def test_a_reattached_action_keeps_its_controller_and_works_on_its_new_host():
    s = played('{ do = "choose" }, { do = "reattach" }', a="1:Two+Hat", b="One").do("One")
    assert (s.at("A"), s.at("B"), s.power("A"), s.power("B")) == ("1:Two", "One+1:Hat", [0, 2], [2, 0])


def test_an_action_on_a_base_can_be_moved():
    s = played('{ do = "move", cards = { type = "action" } }', a="Flag One+Hat").do("Flag to B")
    assert (s.at("A"), s.at("B")) == ("One+Hat", "Flag")


def test_an_attached_action_returns_to_its_owner():
    s = played('{ do = "return", cards = { attached_to = "minion" } }', a="One+1:Hat Flag")
    assert (s.at("A"), s.hand(1)) == ("Flag One", "Hat")


def test_an_attached_action_can_be_played_again():
    s = played('{ do = "play", cards = { zone = "play", type = "action" } }', a="One+Hat", b="Two").do("Two")
    assert (s.at("A"), s.at("B"), s.hand()) == ("One", "Two+Hat", "")


def test_control_is_for_good_and_the_card_still_goes_to_its_owner():
    s = played('{ do = "take_control" }', hand="X", theirs="X", a="1:Three").do(END)
    assert s.power("A") == [3, 0]
    s = played('{ do = "take_control" }, { do = "destroy", cards = { whose = "you" } }', a="1:Three")
    assert (s.at("A"), s.discard(1)) == ("", "Three")


def lasts(until):
    """Whether a boost is still there in this turn, the other player's next, and one's own next two."""
    s = played(f'{{ do = "boost", until = "{until}" }}', a="One")
    return [s.power("A")[0] - 1] + [s.do(END).power("A")[0] - 1 for _ in range(3)]


def test_durations():
    assert lasts("end_of_turn") == lasts("end_of_your_turn") == [1, 0, 0, 0]
    assert lasts("your_next_turn") == [1, 1, 0, 0]
    assert lasts("forever") == [1, 1, 1, 1]


def test_borrowed_control_goes_back():
    s = played('{ do = "take_control", until = "end_of_turn" }', a="1:Three")
    assert s.power("A") == [3, 0]
    assert s.do(END).power("A") == [0, 3]


def test_control_for_good_is_not_undone_when_an_earlier_loan_ends():
    s = played('{ do = "take_control", until = "end_of_turn" }, { do = "take_control" }', a="1:Three")
    assert s.do(END).power("A") == [3, 0]


def test_overlapping_loans_end_with_the_first_controller():
    s = played('{ do = "take_control", until = "your_next_turn" }', theirs="X", a="1:Three", players=3)
    s.do(END, END, "play X", END)  # Seat 2 borrows it from seat 0, whose own loan then ends.
    assert s.do(END, END).power("A") == [0, 3, 0]


def test_cancel_switches_an_ongoing_effect_off_for_a_time():
    s = played('{ do = "cancel", cards = { type = "action" } }', a="One+Hat")
    assert s.power("A") == [1, 0]
    assert s.do(END).power("A") == [2, 0]


@pytest.mark.parametrize(("hand", "held"), [("X", 3), ("X One One", 3), ("X One One Two Two", 4)])
def test_drawing_up_to_a_number(hand, held):
    assert played('{ do = "draw_up_to", amount = 3 }', hand=hand).held() == held


def test_vp_can_be_lost_but_not_below_none():
    assert played('{ do = "gain_vp", amount = -2, who = "everyone" }', vp=5).vp == [3, 0]


def test_a_set_breakpoint_comes_before_changes_and_ends_with_the_turn():
    s = played('{ do = "breakpoint", at = "any", amount = -2 }, { do = "set_breakpoint", at = "any", amount = 9 }')
    assert [s.breakpoint(base) for base in "ABC"] == [7, 7, 7]
    assert s.do(END).breakpoint("A") == 30


def test_a_base_scores_at_its_set_breakpoint():
    s = played('{ do = "choose_base" }, { do = "set_breakpoint", at = "chosen", amount = 4 }', a="Three 1:One")
    assert s.do("A", END).vp == [3, 2]


def test_deck_top_and_shuffle_in_take_cards_from_play():
    assert played('{ do = "deck_top" }', a="1:Four").deck(1)[0] == "Four"
    s = played('{ do = "shuffle_in" }', a="1:Four+0:Hat")
    assert (s.at("A"), s.deck(1).count("Four"), s.discard()) == ("", 3, "Hat X")


def test_a_card_can_be_played_from_a_search_of_the_deck():
    s = played('{ do = "play", cards = { zone = "deck", type = "minion", min_power = 5, max_power = 5 } }')
    assert (s.do("Five on B").at("B"), s.deck().count("Five")) == ("Five", 2)


COSTLY = '{ do = "discard", pick = 2, cost = true }, { do = "gain_vp" }'


def test_a_cost_is_paid_in_full_or_not_at_all():
    paid, short = played(COSTLY, hand="X One Two"), played(COSTLY, hand="X One")
    assert (paid.vp, paid.hand()) == ([1, 0], "")
    assert (short.vp, short.hand()) == ([0, 0], "One")


def test_declining_a_cost_ends_the_ability():
    s = played(COSTLY.replace("cost", "may = true, cost"), hand="X One Two").do("decline")
    assert (s.vp, s.hand()) == ([0, 0], "One Two")


EITHER = '{ do = "either", options = [[{ do = "gain_vp" }], [{ do = "destroy" }]] }, { do = "draw" }'


def test_either_does_one_option_and_then_goes_on():
    first, second = played(EITHER, a="One").do("option 1"), played(EITHER, a="One").do("option 2")
    assert (first.vp, first.at("A"), first.held()) == ([1, 0], "One", 1)
    assert (second.vp, second.at("A"), second.held()) == ([0, 0], "", 1)


def test_either_leaves_out_an_option_with_nothing_to_pick():
    assert played(EITHER).vp == [1, 0]


def test_each_other_player_picks_among_their_own_cards():
    s = played(
        '{ do = "destroy", who = "others", cards = { whose = "you" } }', a="One 1:Two 1:Three 2:Four 2:Five", players=3
    )
    assert (s.seat, len(s.options)) == (1, 2)
    assert s.do("Two").seat == 2
    assert s.do("Five").at("A") == "1:Three 2:Four One"


def test_each_other_player_chooses_between_options():
    card = """[[ability]]
    when = "play"
    who = "others"
    steps = [{ do = "either", options = [[{ do = "discard" }], [{ do = "gain_vp", who = "current" }]] }]"""
    s = Scene(card, theirs="One", players=3).do("play X")
    assert s.seat == 1
    assert s.do("option 1").seat == 2
    assert (s.do("option 2").vp, s.hand(1), s.hand(2)) == ([1, 0, 0], "", "One")


def test_a_ban_by_power_lasts_through_the_next_turn():
    ban = '{ do = "ban", cards = { type = "minion", min_power = 3 }, until = "your_next_turn" }'
    s = played(ban, hand="X Five", theirs="Two Three Dud")
    assert s.meant("play Five")
    assert [bool(s.meant(f"play {name}")) for name in ("Two", "Three", "Dud") if s.seat or s.do(END)] == [
        True,
        False,
        True,
    ]
    assert s.do(END, END).meant("play Three")


def test_a_step_can_use_how_many_the_last_one_did():
    s = played('{ do = "discard", pick = "any" }, { do = "gain_vp", amount = { stat = "done" } }', hand="X One Two Dud")
    assert s.do("One", "Dud", "stop").vp == [2, 0]


def test_a_step_can_use_a_chosen_name():
    s = played(
        '{ do = "choose" }, { do = "destroy", pick = "all", cards = { name = "chosen" } }', a="Two One", b="1:Two"
    )
    assert (s.do("Two at A").at("A"), s.at("B")) == ("One", "")


def test_choosing_a_minion_also_chooses_its_controller():
    s = played('{ do = "choose" }, { do = "gain_vp", who = "chosen" }', a="One 1:Two").do("Two")
    assert s.vp == [0, 1]


def test_a_random_pick_asks_nothing_and_keeps_to_the_selector():
    s = played('{ do = "destroy", random = true, pick = 2, cards = { max_power = 3 } }', a="One Two Three Four")
    assert END in s.options and len(s.at("A").split()) == 2 and "Four" in s.at("A")


@pytest.mark.parametrize(
    ("cards", "a", "b"),
    [
        ('having = "action"', "1:Three*1 One", "1:Two"),
        ('having = "counters"', "Four+Hat One", "1:Two"),
        ("min_power = 4", "One", "1:Two"),
        ('min_power = { count = { type = "any" } }', "1:Three*1 One", "1:Two"),
        ('rank = "highest"', "1:Three*1 One", "1:Two"),
        ('rank = "lowest", per = "player"', "1:Three*1 Four+Hat", ""),
        ('at = { holding = "no_minion_of_yours" }', "1:Three*1 Four+Hat One", ""),
        ('at = { holding = "your_action" }', "1:Three*1 Four+Hat One", "1:Two"),
        ('whose = "you", at = { holding = "others_minion" }', "1:Three*1", "1:Two"),
    ],
)
def test_selectors(cards, a, b):
    s = played(f'{{ do = "destroy", pick = "all", cards = {{ {cards} }} }}', a="One Four+Hat 1:Three*1", b="1:Two")
    assert (s.at("A"), s.at("B")) == (a, b)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('count = { zone = "hand" }', 2),
        ('count = { zone = "hand", whose = "others" }', 1),
        ('count = { zone = "discard", type = "minion" }', 1),
        ('power = { zone = "discard" }', 5),
        ('counters = { whose = "you" }', 3),
        ('stat = "vp"', 4),
        ('stat = "actions_played"', 1),
        ("power = {}, per = 4, times = 3, plus = -1", 2),
    ],
)
def test_values(value, expected):
    table = {"hand": "X One One", "theirs": "Dud", "discard": "Five Dud", "a": "One*3 1:Two*1", "vp": 4}
    assert played(f'{{ do = "gain_vp", amount = {{ {value} }} }}', **table).vp[0] == 4 + expected
