import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_field_of_honor_pays_once_for_a_destruction_of_several_minions():
    t = Table(seat("Powderkeg", a="Pirate King"), seat(a="Invader, Scout"), bases="Field of Honor")
    assert t.do("play Powderkeg").resolve().vp == [1, 0]


def test_field_of_honor_pays_for_each_destruction_even_of_your_own_minion():
    t = Table(seat("Seeing Stars, Ninja Master", a="Shinobi"), seat(a="King Rex"), bases="Field of Honor")
    assert t.do("play Seeing Stars", "play Ninja Master on A", "destroy King Rex").vp == [2, 0]


def test_field_of_honor_pays_nothing_for_an_action_another_base_or_scoring():
    t = Table(seat("Disenchant, Ninja Master"), seat(a="King Rex (20) + Upgrade", b="Invader"), bases="Field of Honor")
    assert t.do("play Disenchant", "play Ninja Master on B", "destroy Invader", END).vp == [0, 3]


def test_field_of_honor_pays_each_player_under_bear_hug():
    t = Table(seat("Bear Hug"), seat(a="Invader"), seat(a="Zapbot"), bases="Field of Honor")
    assert t.do("play Bear Hug").resolve().vp == [0, 1, 1]


def test_tsars_palace_takes_only_minions_printed_3_or_more_but_any_that_move():
    t = Table(seat("War Raptor, Invader, Invasion", b="Collector"), bases="Tsar's Palace")
    assert t.can("play Invader on A") and not t.can("play War Raptor on A")
    assert t.do("play Invasion", "move to A").at("A")[0] == "Collector"


def test_tsars_palace_takes_actions():
    assert Table(seat("Zeppelin"), bases="Tsar's Palace").do("play Zeppelin").can("attach to A")


def test_haunted_house_makes_whoever_plays_a_minion_here_discard():
    t = Table(seat("King Rex, Howl, Upgrade"), seat("Invader, Scout"), bases="Haunted House").do("play King Rex on A")
    t.offers("discard Howl", "discard Upgrade").do("discard Howl", END, "play Invader on B")
    assert (t.hand(0), t.hand(1)) == ("Upgrade", "Scout")


def test_haunted_house_follows_the_minions_own_ability():
    assert Table(seat("Enchantress", "Howl"), bases="Haunted House").do("play Enchantress on A").discard() == "Howl"


def test_haunted_house_charges_a_play_out_of_turn():
    t = Table(seat("Howl", a="King Rex (18)"), seat("Shinobi, Poison"), bases="Haunted House").do(END, "1> use Shinobi")
    assert (t.hand(0), t.discard(1)) == ("Howl", "Poison, Shinobi")


def test_the_dread_gazebo_takes_no_action_though_its_minions_do():
    t = Table(seat("Zeppelin"), seat("Upgrade", a="King Rex"), bases="The Dread Gazebo").do("play Zeppelin")
    t.offers("attach to B", "attach to C").do("attach to B", END, "play Upgrade")
    assert t.power("King Rex") == 9


def test_secret_grove_gives_each_player_a_small_extra_minion_here_in_each_turn():
    t = Table(seat("King Rex, Armor Stego, War Raptor, War Raptor"), seat("Invader, Sprout"), bases="Secret Grove")
    t.do("play King Rex on B").offers("play War Raptor on A", END).do("play War Raptor").offers(END)
    t.do(END, "play Invader on B").offers("play Sprout on A", END)
    t.do(END, "play Armor Stego on B").offers("play War Raptor on A", END)


def test_the_greenhouse_lets_the_winner_fetch_any_minion_to_the_replacement():
    t = Table(seat(a="Invader"), seat(a="Zapbot (21)"), bases="The Greenhouse", base_deck="Tar Pits").do(END)
    t.offers("use The Greenhouse", "pass").do("1> use The Greenhouse")
    assert not t.can("play on B") and not t.can("play Howl")
    t.do("1> play King Rex on A")
    assert t.settled and (t.bases[0], t.at("A"), t.vp) == ("Tar Pits", ["", "King Rex"], [2, 4])


def test_the_greenhouse_serves_tied_winners():
    t = Table(seat(a="Zapbot (12)"), seat(a="Zapbot (12)"), bases="The Greenhouse", base_deck="Tar Pits")
    assert t.do(END, "use", "play King Rex", "1> use", "1> play Warbot").at("A") == ["King Rex", "Warbot"]


def test_inventors_salon_lets_the_winner_take_an_action_discarded_earlier():
    winner = seat(discard="Howl, Upgrade, King Rex", a="Mechanic (20), Zeppelin")
    t = Table(seat(discard="Beam Up", a="Invader"), winner, bases="Inventor's Salon").do(END)
    t.offers("use A", "pass").do("1> use A").offers("take Howl", "take Upgrade").do("1> take Howl")
    assert t.settled and (t.hand(0), t.hand(1)) == ("", "Howl")


def test_workshop_gives_an_extra_action_for_each_one_played_onto_it():
    t = Table(seat("Aggromotive, Escape Hatch, Howl, Howl"), bases="Workshop")
    t.do("play Aggromotive", "attach to A", "play Escape Hatch", "attach to A", "play Howl").offers(END)


@pytest.mark.parametrize("play", [["play Upgrade"], ["play Aggromotive", "attach to B"], ["play Rampage"]])
def test_workshop_gives_nothing_for_other_actions(play):
    Table(seat("Upgrade, Aggromotive, Rampage", a="King Rex"), bases="Workshop").do(*play).offers(END)
