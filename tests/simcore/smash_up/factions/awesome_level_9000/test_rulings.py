import pytest

from tests.simcore.smash_up.table import END, Table, seat

START = {"phase": "start"}


def test_a_talent_is_free_and_works_once_for_each_card_in_each_of_your_turns():
    t = Table(seat("Captain Ahab, Howl", a="Captain Ahab", b="Aggromotive")).do("use Captain Ahab")
    t.do("play Captain Ahab on C", "use Captain Ahab").offers("play Howl", END)
    assert t.at("B")[0] == "Aggromotive, Captain Ahab, Captain Ahab"
    t = Table(seat(a="Venus Man Trap")).do("use Venus", "play War Raptor").offers(END).do(END).offers(END)
    assert t.do(END).can("use Venus")


def test_control_brings_the_talent():
    t = Table(seat("Make Contact"), seat(b="Venus Man Trap")).do("play Make Contact", "use Venus", "play War Raptor")
    assert t.totals("B") == [8, 0]


def test_control_brings_the_ongoing_ability():
    t = Table(seat("Make Contact"), seat(a="Water Lily")).do("play Make Contact", END, END)
    assert (t.held(0), t.held(1)) == (1, 0)


def test_control_plays_nothing_and_leaves_attachments_and_the_owner_as_they_were():
    t = Table(seat("Make Contact"), seat("Beam Up", b="Invader + Upgrade")).do("play Make Contact")
    assert (t.vp, t.at("B")) == ([0, 0], ["Invader + 1:Upgrade + Make Contact", ""])
    assert (t.do(END, "play Beam Up").hand(1), t.discard(0)) == ("Invader", "Make Contact")


def test_aggromotive_counts_for_the_breakpoint_and_the_ranking():
    t = Table(seat(a="Aggromotive, Mechanic"), seat(a="King Rex"), bases="Tar Pits")
    assert t.do(END).vp == [4, 3]


def test_no_ability_can_pick_aggromotives_power():
    assert Table(seat("Seeing Stars"), seat(a="Aggromotive, Zapbot")).do("play Seeing Stars").totals("A") == [0, 0]


@pytest.mark.parametrize("shielded", ["Ghost + Incorporeal", "Haunting", "Zapbot, Superiority"])
def test_protection_from_other_players_cards_never_covers_bases(shielded):
    t = Table(seat(), seat(b=shielded), bases="Mushroom Kingdom", position=START).do("use A")
    assert t.totals("A")[1] > 0


def test_the_destroyer_is_the_controller_of_the_card():
    t = Table(seat(), seat(a="King Rex + 0:Choking Vines"), bases="Field of Honor", position=START)
    assert t.vp == [1, 0]


def test_blossoms_extras_may_wait():
    t = Table(seat("Blossom, Weed Eater, Weed Eater", a="Venus Man Trap")).do("play Blossom")
    assert t.settled and t.do("use Venus", "play War Raptor").can("play Weed Eater")


def test_a_sprout_that_survives_acts_again_in_each_of_your_turns():
    t = Table(seat(a="Sprout, General Ivan"), position=START)
    t.do("play", "play Cub Scout", END, END, "play", "play Cub Scout")
    assert t.at("A")[0] == "Cub Scout, Cub Scout, General Ivan, Sprout"


@pytest.mark.parametrize(("moved", "lost"), [("Zapbot", "Zapbot"), ("Hoverbot", "")])
def test_1_cub_scout_destroys_only_a_weaker_arrival(moved, lost):
    t = Table(seat("Bear Cavalry", b="Cub Scout"), seat(a=moved))
    assert t.do("play Bear Cavalry on A", "move to B").discard(1) == lost


def test_2_a_declined_commission_moves_nothing_and_is_gone():
    t = Table(seat("Commission, King Rex, Cub Scout"), seat(a="Invader")).do("play King Rex on A", "play Commission")
    assert t.do("decline").offers(END).at("A") == ["King Rex", "Invader"]


def test_2_a_used_commission_must_move_a_minion():
    t = Table(seat("Commission, King Rex"), seat(a="Invader")).do("play Commission", "play King Rex on A")
    t.offers("move Invader to B", "move Invader to C")


def test_3_bear_hugs_victim_is_the_destroyer():
    t = Table(seat("Bear Hug"), seat(a="Invader"), bases="Field of Honor").do("play Bear Hug")
    assert (t.discard(1), t.vp) == ("Invader", [0, 1])


@pytest.mark.parametrize("target", ["Warbot", "Zapbot"])
def test_4_superiority_stops_beam_up_but_not_disintegrator(target):
    t = Table(seat("Beam Up, Disintegrator"), seat(a="Superiority, Warbot, Zapbot"))
    assert t.do("play Beam Up", f"return {target}").hand(1) == ""
    assert t.do(END, END, "play Disintegrator").at("A")[1] == "Superiority, Warbot" and t.deck(1)[-1] == "Zapbot"


def test_5_haunting_follows_the_hand_at_once():
    t = Table(seat("King Rex, Howl, Howl", a="Haunting"), draw=2)
    assert t.power("Haunting") == 3
    assert t.do("play King Rex on B").power("Haunting") == 6 and t.do(END).power("Haunting") == 3


def test_6_make_contact_holds_its_minion_until_it_is_destroyed():
    t = Table(seat("Make Contact"), seat("Disenchant", a="King Rex"), draw=2)
    assert t.do("play Make Contact").totals("A") == [7, 0] and t.do(END).totals("A") == [7, 0]
    assert t.do("play Disenchant").totals("A") == [0, 7]


def test_7_spectre_takes_the_regular_play_or_ghostly_arrivals_but_not_secret_groves():
    t = Table(seat("Ghostly Arrival, King Rex", discard="Spectre"), bases="Secret Grove")
    assert t.can("play Spectre on A") and not t.do("play King Rex on B").can("play Spectre")
    assert t.do("play Ghostly Arrival", "play Spectre on A").at("A")[0] == "Spectre"


def test_8_a_water_lily_that_sprout_fetches_draws():
    t = Table(seat(a="Sprout"), position=START).do("play")
    assert not t.can("play Weed Eater") and t.do("play Water Lily").held() == 1


def test_8_a_fetched_sprout_waits_for_the_next_turn():
    t = Table(seat(a="Sprout"), position=START).do("play", "play Sprout")
    assert t.settled and t.at("A")[0] == "Sprout"
    assert t.do(END, END, "decline").discard() == "Sprout, Sprout"


def test_9_overgrowths_base_scores_even_once_it_is_destroyed():
    t = Table(seat("Disenchant", a="Overgrowth, Gnome"), bases="Tar Pits", position=START).do("play Disenchant")
    assert t.at("A")[0] == "Gnome" and t.do(END).vp == [4, 0]


def test_10_escape_hatch_denies_field_of_honor():
    t = Table(seat("Ninja Master"), seat(a="Steam Man, Escape Hatch"), bases="Field of Honor")
    t.do("play Ninja Master on A", "destroy Steam Man")
    assert (t.hand(1), t.vp) == ("Steam Man", [0, 0])


def test_11_steam_man_and_aggromotive_need_each_other():
    t = Table(seat(a="Steam Man, Aggromotive, Zeppelin"))
    assert (t.power("Steam Man"), t.totals("A")) == (4, [9, 0])
    assert (t.do("use Zeppelin", "move to B").power("Steam Man"), t.totals("A")) == (3, [0, 0])


def test_12_ornate_dome_bans_only_actions_on_the_base_itself():
    def domed(action):
        return Table(seat(action, a="King Rex"), seat(a="Ornate Dome"), bases="Tar Pits").do(f"play {action}")

    domed("Zeppelin").offers("attach to B", "attach to C")
    assert domed("Poison").power("King Rex") == 3 and domed("Rampage").breakpoint("A") == 9
