"""Copycat and Cellular Bonding with the cards of other factions."""

import pytest

from tests.simcore.smash_up.table import END, TOOTH, Table, seat


@pytest.mark.parametrize(
    ("model", "power"),
    [("King Rex", 2), ("Weed Eater", 0), ("Worker", 4), ("Haunting", 5), ("Polar Commando", 4), ("Microbot Fixer", 2)],
)
def test_copycat_applies_a_copied_ability_to_its_own_power(model, power):
    assert Table(seat("Copycat"), seat(b=model)).do("play Copycat on A").power("Copycat") == power


def test_copycat_loses_an_ongoing_ability_when_the_turn_ends():
    t = Table(seat("Copycat"), seat(b="Polar Commando")).do("play Copycat on A", END)
    assert t.power("Copycat") == 2


def test_what_a_copied_talent_did_outlasts_the_copy():
    t = Table(seat("Copycat"), seat(a="Glymmer")).do("play Copycat on B", "use Copycat", "option 2:", END)
    assert t.power("Copycat") == 3 and not t.do(END).can("use Copycat")


def test_a_name_in_a_copied_ability_is_the_originals():
    Table(seat("Copycat"), seat(a="Collector")).do("play Copycat on A").offers("return Copycat", "decline")
    t = Table(seat("Copycat", "The Locals, Copycat, Mimic"), seat(a="The Locals")).do("play Copycat on A")
    assert t.hand() == "The Locals"
    t = Table(seat("Copycat", "G.E.L.F., Copycat, Mimic", rest="discard"), seat(a="G.E.L.F."))
    t.do("play Copycat on A", "use Copycat").offers("choose Copycat", "choose Mimic")


def test_copies_share_a_limit_on_the_originals_name():
    t = Table(seat("Copycat, Copycat, Mimic", a="Mimic"), seat(b="Seastar"))
    t.do("play Copycat on A", "play Copycat on A").offers(END)


def test_a_copied_ability_answers_the_copys_destruction():
    t = Table(seat("Copycat, Seeing Stars"), seat(a="Nukebot")).do("play Copycat on A", "play Seeing Stars")
    assert t.discard(1) == "Nukebot"


@pytest.mark.parametrize("model", ["Jumper", "Scout"])
def test_a_copied_ability_brings_the_copy_back_from_a_scored_base(model):
    t = Table(seat("Copycat", a="King Rex (10)"), seat(b=model), bases="Jungle Oasis")
    assert t.do("play Copycat on A", END, "use Copycat").hand() == "Copycat"


def test_a_copycat_copies_what_another_has_copied():
    t = Table(seat("Copycat, Bacta the Future"), seat("Copycat", a="Invader"))
    assert t.do("play Copycat on A", "play Bacta", "Invader", "1> play Copycat on B").vp == [1, 1]


def test_a_taken_copycat_keeps_its_copied_abilities():
    t = Table(seat("Copycat", a="King Rex (12)"), seat("The Base Is Not Enough", b="First Mate"), bases="Jungle Oasis")
    t.do("play Copycat on A", END, "1> use Enough", "1> use Copycat", "1> move to C")
    assert t.at("C") == ["Copycat", ""]


@pytest.mark.parametrize(
    ("model", "power"),
    [("Juiced Up", 9), ("Daisy Chain", 5), ("Dunwich Horror", 12), ("Heirloom", 7), ("Encouragement Power", 8)],
)
def test_cellular_bonding_reads_a_copied_bonus_from_its_own_place(model, power):
    t = Table(seat("Cellular Bonding", a="Mimic"), seat(a="King Rex", b=f"Laseratops + {model}"))
    assert t.do("play Cellular", "King Rex").power("King Rex") == power


def test_cellular_bonding_takes_control_without_make_contacts_condition():
    t = Table(seat("Cellular Bonding, Mimic"), seat("Disenchant", a="Gnome", b="Ghost + Make Contact"))
    assert t.do("play Cellular", "Gnome").at("A") == ["Gnome + Cellular Bonding", ""]
    assert t.do(END, "play Disenchant", "Cellular").at("A") == ["", "Gnome"]


def test_cellular_bonding_keeps_a_copied_talent_as_it_is_transferred():
    t = Table(seat("Cellular Bonding", a="Mimic, Copycat"), seat(b="Puck + Leaf Armor"))
    t.do("play Cellular", "Mimic", "use Cellular", "Copycat")
    assert (t.power("Mimic"), t.power("Copycat")) == (3, 3) and not t.can("use Cellular")


def test_cellular_bonding_is_spent_as_tooth_and_claw():
    t = Table(seat("Cellular Bonding", a="Copycat"), seat("Augmentation", b=f"King Rex + {TOOTH}"))
    t.do("play Cellular", "Copycat", END, "play Augmentation", "Copycat")
    assert (t.power("Copycat"), t.discard()) == (2, "Cellular Bonding")


def test_cellular_bonding_copies_nothing_if_its_minion_is_protected():
    t = Table(seat("Cellular Bonding"), seat(a="King Rex + Shielding + Upgrade")).do("play Cellular")
    assert t.settled and t.discard() == "Cellular Bonding"


@pytest.mark.parametrize("model", ["Shielding", "Incorporeal", ("Smoke Bomb")])
def test_a_copied_protection_works_against_the_bondings_rivals(model):
    t = Table(seat("Cellular Bonding"), seat(a="King Rex + Upgrade", b=f"Laseratops + {model}"))
    assert t.do("play Cellular", "King Rex", f"copy {model}").discard(1) == "Upgrade"
