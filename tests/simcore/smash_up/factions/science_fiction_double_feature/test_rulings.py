"""The set's new rules, and then its rulings."""

import pytest

from simcore.kernels.layout import Outcome
from tests.simcore.smash_up.table import END, Table, seat

OASIS = {"bases": "Jungle Oasis"}


def test_a_talent_comes_back_each_turn_and_uses_no_play():
    t = Table(seat("Time Raider, Howl", discard="Jumper, Jumper, Jumper")).do(
        "play Time Raider on A", "use Time Raider"
    )
    t.offers("play Howl", END).do(END).offers(END).do(END).offers("play Howl", "use Time Raider", END)


def test_a_talent_on_an_action_is_its_controllers():
    t = Table(seat(a="King Rex + 1:Monkey on Your Back")).offers(END).do(END, "use Monkey")
    assert t.deck(1)[-1] == "Monkey on Your Back"


def test_a_card_that_comes_back_has_its_talent_again():
    t = Table(seat("Do Over!", discard="Jumper", a="Time Raider")).do("use Time Raider", "play Do Over!")
    assert t.do("play Time Raider on A").can("use Time Raider")


def test_a_taken_minion_is_not_played_and_its_actions_keep_their_controller():
    t = Table(seat("The Base Is Not Enough", a="King Rex (12)"), seat(a="Invader + Flying Monkey"), **OASIS)
    t.do(END, "use Enough", "1> use Flying Monkey", "1> move to B")
    assert (t.vp, t.at("B")) == ([2, 0], ["", "Invader"])


def test_protection_stops_a_change_of_control():
    t = Table(seat("The Base Is Not Enough", a="King Rex (13)"), seat(a="Baboom + Shielding"), bases="Tar Pits")
    assert t.do(END, "use Enough").vp == [4, 3]


def test_being_copied_does_not_affect_a_card():
    t = Table(seat("Copycat"), seat(a="Invader + Tooth and Claw... and Guns")).do("play Copycat on B")
    assert (t.vp, t.discard(1)) == ([1, 0], "")


def test_copied_abilities_end_when_the_copy_leaves_play():
    t = Table(seat("Copycat, Do Over!"), seat(a="Invader, Archmage")).do("play Copycat on B", "copy Archmage")
    t.do("play Do Over!", "play Copycat on B", "copy Invader")
    assert t.offers(END).vp == [1, 0]


def test_changes_apply_to_a_starting_power_and_stop_at_0():
    assert Table(seat(a="Mimic + 1:Poison"), seat(a="King Rex")).power("Mimic") == 3
    assert Table(seat(a="Mimic + 1:Poison"), seat(a="Shinobi")).power("Mimic") == 0


def test_revealing_stops_when_the_deck_runs_out():
    t = Table(seat("Discards Are Forever"), seat(deck="Howl, Upgrade", rest="discard")).do("play Discards")
    assert t.deck(1) == []


def test_revealing_remakes_a_deck_that_starts_empty():
    t = Table(seat("Discards Are Forever"), seat(rest="discard")).do("play Discards")
    assert 20 <= len(t.deck(1)) < 40


def test_victory_comes_before_an_extra_turn():
    assert Table(seat(vp=15), seat(a="King Rex (22)"), bases="Portal Room").do(END).winner == 0


def test_tied_winners_take_extra_turns_clockwise_from_the_current_player():
    t = Table(seat(a="King Rex (11)"), seat(a="Nukebot (11)"), seat(), bases="Portal Room", position={"current": 1})
    assert [t.do(END).current for _ in range(4)] == [1, 0, 2, 0]


def test_an_extra_turn_is_a_whole_turn():
    t = Table(seat("Jumper, Jumper", a="King Rex (22)", b="Stasis Field"), bases="Portal Room", draw=2)
    t.do("play Jumper on C", END)
    assert (t.current, t.at("B")[0]) == (0, "") and t.do("play Jumper on C", END).held() == 4


def test_1_mimic_follows_the_best_printed_power():
    t = Table(seat("Beam Up", a="Mimic + 1:Upgrade"), seat(b="King Rex, Gnome"))
    assert t.power("Mimic") == 9 and t.do("play Beam Up", "return King Rex").power("Mimic") == 5


def test_1_mimic_has_0_power_out_of_play():
    t = Table(seat("Zapbot, Mimic"), seat(a="King Rex")).do("play Zapbot on A", "play Mimic on A")
    assert t.power("Mimic") == 7
    t = Table(seat("...Really?", discard="Mimic", a="Zapbot"), seat(a="King Rex")).do("play ...Really?")
    assert t.do("play Mimic on A").power("Mimic") == 7


def test_2_copycat_is_no_war_raptor():
    t = Table(seat("Copycat"), seat(a="War Raptor")).do("play Copycat on A")
    assert (t.power("Copycat"), t.power("War Raptor")) == (3, 3)


def test_2_copycat_must_pay_for_elder_thing():
    t = Table(seat("Copycat"), seat(a="Elder Thing")).do("play Copycat on A")
    assert (t.at("A")[0], t.deck()[-1]) == ("", "Copycat")
    t = Table(seat("Copycat", b="Mimic, Gnome"), seat(a="Elder Thing")).do("play Copycat on A", "option 1:")
    assert t.at("A")[0] == "Copycat" and t.discard() == "Gnome, Mimic"


def test_2_copycat_copies_shoggoth_where_you_have_no_power():
    t = Table(seat("Copycat"), seat(a="Shoggoth", b="Mi-go")).do("play Copycat on B", "copy Shoggoth", "1> decline")
    assert t.at("B") == ["Copycat", ""]


def test_3_cellular_bonding_outlasts_the_original():
    t = Table(seat("Cellular Bonding", a="Copycat"), seat("Disenchant", b="Gnome + Cyberevolution"))
    assert t.do("play Cellular", "Copycat", END, "play Disenchant", "destroy Cyberevolution").power("Copycat") == 5


def test_3_cellular_bonding_draws_for_you_on_another_players_minion():
    t = Table(seat("Cellular Bonding"), seat(a="Baboom + Missing Uplink")).do("play Cellular", END)
    assert (t.held(0), t.held(1)) == (1, 0)


def test_3_a_copied_on_play_part_happens_on_attaching():
    t = Table(seat("Cellular Bonding"), seat(a="King Rex + Upgrade", b="Shinobi + Poison"))
    t.do("play Cellular", "King Rex", "copy Poison").offers("destroy Upgrade", "decline").do("destroy Upgrade")
    assert t.power("King Rex") == 3


def test_4_transmogrify_goes_on_if_warbot_survives():
    t = Table(seat("Transmogrify", "Nukebot, Warbot", rest="discard", a="Warbot")).do("play Transmogrify")
    assert t.offers("play Warbot").do("play Warbot on A").at("A")[0] == "Warbot, Warbot"


def test_4_transmogrifys_minion_comes_before_doppelgangers():
    t = Table(seat("Transmogrify", "King Rex, Mimic", rest="discard", a="Doppelgänger")).do("play Transmogrify")
    t.offers("play Mimic").do("play Mimic on A").offers("play King Rex").do("play King Rex on A")
    assert t.at("A")[0] == "King Rex, Mimic"


def test_4_bacta_gives_the_extra_if_warbot_survives():
    t = Table(seat("Bacta the Future"), seat("Nukebot", a="Warbot")).do("play Bacta", "1> play Nukebot on A")
    assert t.at("A")[1] == "Nukebot, Warbot"


def test_5_really_reads_power_in_play_and_may_replay_its_victim():
    t = Table(seat("...Really?", discard="Supreme Overlord", a="Invader + 1:Upgrade")).do("play ...Really?")
    assert t.offers("play Supreme Overlord", "play Invader").do("play Invader on B").vp == [1, 0]


def test_6_doppelgangers_minion_goes_to_another_base_after_scoring():
    t = Table(seat(deck="King Rex", rest="discard", a="Doppelgänger (12)"), **OASIS).do(END)
    assert t.offers("play King Rex on B", "play King Rex on C").do("play on C").at("C")[0] == "King Rex"


@pytest.mark.parametrize("name", ["Doppelgänger", "Jumper"])
@pytest.mark.parametrize("action", ["Beam Up", "Disintegrator"])
def test_6_leaving_for_a_hand_or_deck_does_nothing(name, action):
    t = Table(seat(action), seat(a=f"{name} (3)")).do(f"play {action}")
    assert t.settled and t.at("A") == ["", ""] and t.held(1) == (action == "Beam Up")


def test_7_shielding_destroys_another_players_poison():
    t = Table(seat("Shielding", a="Cyberback + 1:Poison")).do("play Shielding")
    assert (t.power("Cyberback"), t.discard(1)) == (5, "Poison")


@pytest.mark.parametrize(
    ("beside", "target", "lost"),
    [("Cyberevolution", "Shielding", "Shielding"), ("Cyberevolution", "Cyberevolution", ""), ("Shielding", "", "")],
)
def test_7_shielding_protects_other_actions_but_not_itself(beside, target, lost):
    t = Table(seat("Disenchant"), seat(a=f"Baboom + Shielding + {beside}")).do("play Disenchant")
    if target:
        t.do(f"destroy {target}")
    elif not t.settled:
        t.take(0)
    assert t.settled and t.discard(1) == lost


def test_7_shielding_does_not_stop_a_minion():
    t = Table(seat("Ninja Master"), seat(a="Baboom + Shielding")).do("play Ninja Master on A", "destroy Baboom")
    assert t.discard(1) == "Baboom, Shielding"


@pytest.mark.parametrize(("base", "answers", "hand"), [("B", ["use Clyde"], "Flying Monkey"), ("C", [], "")])
def test_8_clyde_looks_at_the_base_that_the_minion_flew_to(base, answers, hand):
    t = Table(seat(a="King Rex (12) + Flying Monkey + Upgrade", b="Clyde 2.0"), **OASIS)
    t.do(END, "use Flying Monkey", f"move to {base}", *answers)
    assert t.settled and t.hand() == hand and "King Rex + Upgrade" in t.at(base)[0]


def test_8_clyde_left_behind_does_not_save_flying_monkey():
    t = Table(seat(a="King Rex (8) + Flying Monkey, Clyde 2.0"), **OASIS).do(END, "use Flying Monkey", "move to B")
    assert t.settled and t.discard() == "Clyde 2.0, Flying Monkey"


def test_8_clyde_saves_actions_that_are_cleared_with_it():
    t = Table(seat(a="Clyde 2.0, King Rex + Upgrade"), **OASIS).do(END, "use Clyde")
    assert (t.hand(), t.discard()) == ("Upgrade", "Clyde 2.0, King Rex")


@pytest.mark.parametrize("hand", ["Shinobi", "Hidden Ninja, Ninja Master", "Full Sail", "Wormhole", "Howl"])
def test_9_mindraker_stops_specials_from_the_hand(hand):
    mine = "Mole (12)" if hand == "Howl" else "King Rex (12)"
    t = Table(seat(hand, a=mine), seat(a="Mindraker"), **OASIS).do(END)
    assert t.settled and t.hand() == hand


@pytest.mark.parametrize(
    ("place", "card"),
    [({"b": "Pirate King"}, "Pirate King"), ({"a": "First Mate"}, "First Mate"), ({"a": "Scout"}, "Scout"),
     ({"a": "Baboom + Flying Monkey"}, "Flying Monkey")],
)  # fmt: skip
def test_9_mindraker_leaves_the_specials_of_cards_in_play(place, card):
    Table(seat(**place), seat(a="Mindraker, King Rex (12)"), **OASIS).do(END).offers(f"use {card}", "pass")


def test_10_moles_summon_is_used_at_once_or_lost():
    t = Table(seat("Summon, Archmage", a="Mole (12)"), **OASIS).do(END, "use Mole")
    assert t.offers("play Archmage", "decline").do("play Archmage on B").at("B")[0] == "Archmage"


def test_10_moles_action_may_be_aimed_anywhere():
    t = Table(seat("Seeing Stars", a="Mole (12)"), seat(c="Gnome"), **OASIS).do(END, "use Mole")
    assert t.discard(1) == "Gnome"


def test_10_stasis_field_comes_too_late_through_mole():
    assert Table(seat("Stasis Field", a="Mole (12)"), **OASIS).do(END, "use Mole", "attach to A").vp == [2, 0]


def test_11_an_action_that_destroys_secret_agent_still_costs_a_card():
    t = Table(seat("Seeing Stars, Howl"), seat(a="Secret Agent (3)")).do("play Seeing Stars")
    assert (t.hand(), t.discard(1)) == ("", "Secret Agent")


def test_11_the_discard_follows_the_action():
    t = Table(seat("Mystic Studies", "Howl, Scry"), seat(a="Secret Agent")).do("play Mystic Studies")
    assert t.offers("discard Howl", "discard Scry").do("discard Howl").hand() == "Scry"


def test_11_extra_actions_and_specials_cost_a_card_each():
    t = Table(seat("It's Astounding, Jumper, Jumper, Jumper", discard="Howl"), seat(a="Secret Agent"))
    assert t.do("play Astounding").hand() == "Jumper"
    t = Table(seat("Wormhole, Jumper", a="King Rex"), seat(a="Secret Agent"), **OASIS)
    assert t.do(END, "use Wormhole", "decline").hand() == ""


def test_12_you_decide_for_a_taken_jumper():
    t = Table(seat("The Base Is Not Enough", a="King Rex (8)"), seat(a="Jumper, Nukebot (9)"), bases="Tar Pits")
    t.do(END, "use Enough", "0> use Jumper")
    assert (t.vp, t.hand(0), t.hand(1)) == ([4, 3], "", "Jumper")


def test_12_a_taken_first_mate_goes_back_after_the_turn():
    t = Table(seat("The Base Is Not Enough", a="King Rex (10)"), seat(a="First Mate"), **OASIS)
    assert t.do(END, "use Enough", "0> use First Mate", "move to B").at("B") == ["", "First Mate"]


def test_13_do_over_replays_now_or_never():
    t = Table(seat("Do Over!, Scout", a="Invader + 1:Upgrade")).do("play Scout on A", "play Do Over!", "Invader")
    assert t.do("decline").offers(END).hand() == "Invader" and t.discard(1) == "Upgrade"
    assert Table(seat("Do Over!", a="Invader")).do("play Do Over!", "play Invader on C").vp == [1, 0]


def test_13_time_walk_cannot_draw_itself():
    t = Table(seat("Time Walk", "Howl", rest="discard")).do("play Time Walk")
    assert t.held() == 2 and t.deck()[-1] == "Time Walk"


def test_14_its_astounding_cannot_pick_itself():
    assert Table(seat("It's Astounding")).do("play Astounding").offers(END).discard() == "It's Astounding"


def test_14_an_action_with_only_a_special_does_nothing():
    t = Table(seat("It's Astounding", discard="Wormhole", a="Jumper")).do("play Astounding")
    assert t.settled and (t.at("A")[0], t.discard()) == ("Jumper", "It's Astounding, Wormhole")


def test_15_the_cap_catches_an_endless_jumper():
    t = Table(seat("Jumper"), seat(a="Leprechaun"), bases="The Homeworld", max_turn_decisions=30)
    for _ in range(30):
        if t.state["outcome"] == Outcome.PLAYING:
            t.resolve().do("use Jumper" if t.can("use Jumper") else "play Jumper on A")
    assert t.state["outcome"] == Outcome.CAPPED
