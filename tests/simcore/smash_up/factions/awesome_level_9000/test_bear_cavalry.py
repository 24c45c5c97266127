import pytest

from tests.simcore.smash_up.table import END, TOOTH, Table, seat

BORSCHT = "You're Pretty Much Borscht"


@pytest.mark.parametrize(("victim", "lost"), [("General Ivan", ""), ("Zapbot", ""), ("Invader", "Invader")])
def test_general_ivan_saves_only_his_sides_minions_on_any_base(victim, lost):
    t = Table(seat("Ninja Master", a="Invader"), seat(a="Zapbot", b="General Ivan"))
    t.do(f"play Ninja Master on {'B' if victim == 'General Ivan' else 'A'}", f"destroy {victim}")
    assert (t.discard(0), t.discard(1)) == (lost, "")


def test_general_ivan_stops_your_own_destruction_too():
    assert Table(seat("Seeing Stars", a="General Ivan, Shinobi")).do("play Seeing Stars").discard() == "Seeing Stars"


def test_general_ivan_stops_no_return_and_saves_no_action():
    t = Table(seat("Beam Up, Disenchant"), seat(a="General Ivan + Upgrade")).do("play Disenchant")
    assert t.discard(1) == "Upgrade" and t.do(END, END, "play Beam Up").hand(1) == "General Ivan"


def test_polar_commando_is_stronger_while_you_have_no_other_minion_there():
    t = Table(seat("Cub Scout", a="Polar Commando + Upgrade, High Ground", b="King Rex"), seat(a="Invader"))
    assert t.power("Polar Commando") == 8 and t.do("play Cub Scout on A").power("Polar Commando") == 6


@pytest.mark.parametrize(("company", "lost"), [("", ""), (", Zapbot", "Polar Commando")])
def test_polar_commando_cannot_be_destroyed_while_alone(company, lost):
    t = Table(seat("Ninja Master"), seat(a=f"Polar Commando{company}"))
    assert t.do("play Ninja Master on A", "destroy Polar Commando").discard(1) == lost


def test_bear_cavalry_must_move_another_players_minion_away():
    t = Table(seat("Bear Cavalry", a="Zapbot"), seat(a="Invader, King Rex", b="Scout")).do("play Bear Cavalry on A")
    t.offers("move Invader", "move King Rex").do("move King Rex to C")
    assert t.at("C") == ["", "King Rex"]


def test_bear_cavalry_does_nothing_with_no_rival_here():
    assert Table(seat("Bear Cavalry", a="Zapbot"), seat(b="Scout")).do("play Bear Cavalry on A").settled


@pytest.mark.parametrize(("scout", "lost"), [("Cub Scout", ""), ("Cub Scout + Upgrade", "Invader")])
def test_cub_scout_compares_current_power(scout, lost):
    t = Table(seat("You're Screwed", a="King Rex", b=scout), seat(a="Invader"))
    assert t.do("play You're Screwed", "move Invader to B").discard(1) == lost


def test_cub_scout_reads_power_after_the_move():
    t = Table(seat("Shanghai", b="Cub Scout"), seat(a="Zapbot"), bases="The Central Brain")
    assert t.power("Zapbot") == 3 and t.do("play Shanghai", "move to B").discard(1) == "Zapbot"


def test_cub_scout_strikes_whoever_made_the_move():
    t = Table(seat("Way of Deception", a="Zapbot"), seat(b="Cub Scout"), bases="Tortuga, Field of Honor")
    t.do("play Way of Deception", "move to B")
    assert (t.discard(), t.vp) == ("Way of Deception, Zapbot", [0, 1])


def test_cub_scout_spares_your_minions_played_ones_and_those_that_go_elsewhere():
    t = Table(seat("Bear Rides You", a="Zapbot", b="Cub Scout"), seat("Gremlin, Invasion", a="Collector"))
    t.do("play Bear Rides You", "move Zapbot to B", END, "play Gremlin on B", "play Invasion", "move Collector to C")
    assert (t.at("B"), t.at("C")) == (["Cub Scout, Zapbot", "Gremlin"], ["", "Collector"])


def test_cub_scout_spares_minions_that_arrive_with_it():
    t = Table(seat(BORSCHT, a="King Rex"), seat(a="Cub Scout"), seat(a="Zapbot"))
    assert t.do("play Borscht", "move to B").at("B") == ["", "Cub Scout", "Zapbot"]


def test_bear_hug_makes_each_other_player_destroy_their_weakest():
    t = Table(seat("Bear Hug", a="Zapbot"), seat(a="Invader, King Rex", b="Scout"), seat(b="Gnome (9)", c="Brownie"))
    t.do("play Bear Hug").offers("destroy Invader", "destroy Scout").do("1> destroy Scout")
    assert [t.discard(n) for n in range(3)] == ["Bear Hug", "Scout", "Brownie"]


@pytest.mark.parametrize("weakest", ["Warbot", "Ghost + Incorporeal"])
def test_bear_hug_takes_nothing_if_the_weakest_is_protected(weakest):
    assert Table(seat("Bear Hug"), seat(a=f"{weakest}, Nukebot")).do("play Bear Hug").discard(1) == ""


def test_bear_hug_is_your_card_to_a_brownie():
    t = Table(seat("Bear Hug, Howl, Howl"), seat("Zapbot", a="Brownie")).do("play Bear Hug")
    assert (t.hand(0), t.hand(1)) == ("", "Zapbot")


def test_bear_necessities_must_destroy_any_attached_action():
    t = Table(seat("Bear Necessities", a="High Ground"), seat(b="Flame Trap, King Rex + Upgrade"))
    t.do("play Bear Necessities").offers("destroy High Ground", "destroy Flame Trap", "destroy Upgrade")
    assert t.do("destroy Upgrade").discard(1) == "Upgrade"


def test_bear_rides_you_must_move_a_minion_of_yours():
    t = Table(seat("Bear Rides You", a="Cub Scout"), seat(a="Invader")).do("play Bear Rides You")
    assert t.offers("move Cub Scout to B", "move Cub Scout to C").do("move to C").at("C") == ["Cub Scout", ""]


def test_commission_moves_a_minion_after_the_extra_has_resolved():
    t = Table(seat("Commission, Laseratops, King Rex"), seat(a="Collector, Invader", b="Scout")).do("play Commission")
    t.offers("play Laseratops", "play King Rex", "decline").do("play Laseratops on A")
    assert t.discard(1) == "Collector"
    t.offers("move Invader to B", "move Invader to C").do("move to C")
    assert t.at("C") == ["", "Invader"] and t.can("play King Rex")


def test_commission_moves_a_minion_even_if_the_extra_is_gone():
    t = Table(seat("Commission, King Rex"), seat(a="Flame Trap, Gnome")).do("play Commission", "play King Rex on A")
    assert t.discard() == "King Rex" and t.do("move Gnome to B").at("B") == ["", "Gnome"]


def test_commission_moves_nothing_with_no_minion_to_play():
    t = Table(seat("Commission", a="Cub Scout"), seat(a="Invader")).do("play Commission")
    assert t.settled and t.at("A") == ["Cub Scout", "Invader"]


@pytest.mark.parametrize(("guard", "lost"), [("High Ground", ""), ("High Ground, Zapbot", "King Rex")])
def test_high_ground_destroys_any_rival_that_moves_in_while_you_have_a_minion_here(guard, lost):
    t = Table(seat("You're Screwed", a="Warbot", b=guard), seat(a="King Rex"))
    assert t.do("play You're Screwed", "move to B").discard(1) == lost


def test_high_ground_spares_your_minions_and_played_ones():
    t = Table(seat("Bear Rides You", a="Zapbot", b="High Ground, Warbot"), seat("King Rex"))
    t.do("play Bear Rides You", "move Zapbot to B", END, "play King Rex on B")
    assert t.at("B") == ["High Ground, Warbot, Zapbot", "King Rex"]


@pytest.mark.parametrize(
    "play",
    [["play Seeing Stars"], ["play Beam Up"], ["play Invasion", "move to B"], ["play Collector on A", "return Zapbot"]],
)
def test_superiority_stops_other_players_destroying_moving_and_returning(play):
    t = Table(seat("Seeing Stars, Beam Up, Invasion, Collector"), seat(a="Superiority, Zapbot"))
    assert t.do(*play).at("A")[1] == "Superiority, Zapbot"


def test_superiority_leaves_your_own_cards_and_other_minions_alone():
    t = Table(seat("Crop Circles", a="Superiority, Invader"), seat(a="Zapbot")).do("play Crop Circles", "choose A")
    assert (t.hand(0), t.hand(1)) == ("Invader", "Zapbot")
    assert Table(seat("Beam Up"), seat(a="Superiority", b="Zapbot")).do("play Beam Up").hand(1) == "Zapbot"


def test_superiority_does_not_stop_poison():
    assert Table(seat("Poison"), seat(a="Superiority, King Rex")).do("play Poison").power("King Rex") == 3


def test_borscht_moves_all_other_players_minions_from_a_base_of_yours_to_one_base():
    t = Table(seat(BORSCHT, a="Zapbot", b="Warbot"), seat(a="Invader, Scout", c="Collector"), seat(a="King Rex"))
    t.do("play Borscht").offers("choose A", "choose B").do("choose A").offers("to B", "to C", "to D").do("to D")
    assert (t.at("A"), t.at("D")) == (["Zapbot", "", ""], ["", "Invader, Scout", "King Rex"])


def test_borscht_leaves_a_protected_minion_behind():
    t = Table(seat(BORSCHT, a="Zapbot"), seat(a=f"Invader, King Rex + {TOOTH}")).do("play Borscht", "to B")
    assert (t.at("A")[1], t.at("B")[1]) == ("King Rex", "Invader")


def test_youre_screwed_moves_a_rival_from_a_base_where_you_have_a_minion():
    t = Table(seat("You're Screwed", a="Zapbot", b="High Ground"), seat(a="Invader", b="Scout")).do("play Screwed")
    assert t.offers("move Invader to B", "move Invader to C").do("move to C").at("C") == ["", "Invader"]
