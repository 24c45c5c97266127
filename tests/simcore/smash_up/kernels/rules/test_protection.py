"""Each protection against each way of being affected."""

import pytest

from tests.simcore.smash_up.table import END, TOOTH, Table, seat

# How seat 0 gets at a minion of power 3 on A: the kind of card, the harm and the moves.
ATTACKS = {
    "Seeing Stars": ("action", "destroy", ["play Seeing Stars", "destroy 1:"]),
    "Beam Up": ("action", "return", ["play Beam Up", "return 1:"]),
    "Crop Circles": ("action", "return", ["play Crop Circles", "choose A"]),
    "Disintegrator": ("action", "deck", ["play Disintegrator", "under 1:"]),
    "Invasion": ("action", "move", ["play Invasion", "move 1: to C"]),
    "Poison": ("action", "attach", ["play Poison", "attach to 1:"]),
    "Augmentation": ("action", "power", ["play Augmentation", "boost 1:"]),
    "Ninja Master": ("minion", "destroy", ["play Ninja Master on A", "destroy 1:"]),
    "Supreme Overlord": ("minion", "return", ["play Supreme Overlord on C", "return 1:"]),
    "Mushroom Kingdom": ("base", "move", ["use B"]),
    "Ninja Dojo": ("base", "destroy", [END, "use B", "destroy 1:"]),
}
# Seat 1's cards on A, what they stop, and whether that uses up the protection.
PROTECTIONS = {
    "nothing": ("Hoverbot", lambda kind, harm: False, False),
    "Warbot": ("Warbot (3)", lambda kind, harm: harm == "destroy", False),
    "Smoke Bomb": ("Hoverbot + Smoke Bomb", lambda kind, harm: kind == "action", False),
    "Wildlife Preserve": ("Hoverbot, Wildlife Preserve", lambda kind, harm: kind == "action", False),
    "Hideout": ("Hoverbot, Hideout", lambda kind, harm: kind == "action", True),
    TOOTH: (f"Hoverbot + {TOOTH}", lambda kind, harm: True, True),
}


@pytest.mark.parametrize("attack", ATTACKS)
@pytest.mark.parametrize("protection", PROTECTIONS)
def test_a_protection_stops_what_it_names_and_nothing_else(protection, attack):
    (kind, harm, moves), (cards, stops, spent) = ATTACKS[attack], PROTECTIONS[protection]
    attacker = seat(b="King Rex (18)") if kind == "base" else seat(attack, b="Armor Stego")
    bases = f"Factory 436-1337, {attack}" if kind == "base" else ""
    t = Table(attacker, seat(a=cards), bases=bases, position={"phase": "start"}).do(*moves)
    if attack == "Poison" and t.can("decline"):
        t.do("decline")
    untouched = t.totals("A")[1] == (4 if protection == "Warbot" and t.current else 3)
    assert untouched == stops(kind, harm)
    if untouched:
        assert t.discard(1) == (protection if spent else "")
        assert kind != "action" or t.discard(0) == attack


@pytest.mark.parametrize("cards", ["King Rex + Smoke Bomb", "King Rex, Wildlife Preserve", "King Rex, Hideout"])
def test_protection_from_other_players_actions_lets_your_own_through(cards):
    t = Table(seat("Upgrade", a=cards)).do("play Upgrade")
    assert (t.power("King Rex"), t.discard()) == (9, "")


@pytest.mark.parametrize("shelter", ["Wildlife Preserve", "Hideout"])
def test_a_shelter_covers_only_its_own_base_and_its_own_players_minions(shelter):
    t = Table(seat("Cannon"), seat(a=shelter, b="Zapbot"), seat(a="Collector"))
    t.do("play Cannon", "destroy Zapbot", "destroy Collector")
    assert (t.at("A"), t.at("B")) == (["", shelter, ""], ["", "", ""])


@pytest.mark.parametrize(
    ("cards", "left", "lost"),
    [("Wildlife Preserve", "King Rex, Wildlife Preserve", ""), ("Hideout", "King Rex", "Hideout")],
)
def test_a_shelter_stops_flame_trap_which_still_goes(cards, left, lost):
    t = Table(seat("King Rex", a=cards), seat(a="Flame Trap")).do("play King Rex on A")
    assert (t.at("A"), t.discard(0), t.discard(1)) == ([left, ""], lost, "Flame Trap")


def test_a_minion_that_moves_into_a_wildlife_preserve_sheds_other_players_actions():
    t = Table(seat("Way of Deception", a="King Rex + 1:Poison", b="Wildlife Preserve")).do("play Way", "move to B")
    assert (t.power("King Rex"), t.discard(1)) == (7, "Poison")


def test_tooth_and_claw_is_used_up_by_its_own_players_help():
    t = Table(seat("Howl", a=f"King Rex + {TOOTH}, Zapbot")).do("play Howl")
    assert (t.power("King Rex"), t.power("Zapbot"), t.discard()) == (7, 3, f"Howl, {TOOTH}")


def test_tooth_and_claw_ignores_standing_power_changes():
    t = Table(
        seat("War Raptor", a=f"War Raptor + {TOOTH}", b="Microbot Fixer, Microbot Alpha"), bases="The Central Brain"
    )
    assert t.do("play War Raptor on A").totals("A") == [12, 0] and t.discard() == ""


@pytest.mark.parametrize(
    "cards", [f"King Rex + {TOOTH} + 1:Poison + 1:Assassination", "Hideout, King Rex + 1:Poison + 1:Assassination"]
)
def test_actions_already_attached_get_past_tooth_and_claw_and_hideout(cards):
    t = Table(seat(a=cards))
    assert t.power("King Rex") == 3
    assert t.do(END).at("A")[0] == ("Hideout" if "Hideout" in cards else "")


def test_tooth_and_claw_keeps_a_minion_from_the_temple():
    t = Table(seat(a=f"King Rex (16) + {TOOTH}, Zapbot"), bases="Temple of Goju").do(END)
    assert t.discard() == f"King Rex, {TOOTH}, Zapbot"


def test_protection_from_actions_does_not_keep_a_minion_from_the_temple():
    t = Table(seat(a="King Rex (18) + Smoke Bomb, Wildlife Preserve"), bases="Temple of Goju").do(END)
    assert t.deck()[-1] == "King Rex"


def test_tooth_and_claw_stops_ninja_acolytes_return_and_so_its_extra():
    t = Table(seat("King Rex", a=f"Ninja Acolyte + {TOOTH}")).do("use Ninja Acolyte")
    assert t.settled and (t.at("A")[0], t.hand(), t.discard()) == ("Ninja Acolyte", "King Rex", TOOTH)


@pytest.mark.parametrize("cards", [f"Warbot (3) + {TOOTH}", "Hideout, Warbot (3)", "Gnome, Hideout, Wildlife Preserve"])
def test_nothing_is_used_up_for_a_minion_that_is_safe_anyway(cards):
    t = Table(seat(a=cards), seat("Seeing Stars"), position={"current": 1})
    assert t.do("play Seeing Stars").discard(0) == "" and t.totals("A") == [3, 0]


@pytest.mark.parametrize("spent", ["Hideout", TOOTH])
def test_the_current_player_picks_which_of_two_protections_goes(spent):
    t = Table(seat("Beam Up"), seat(a=f"King Rex + {TOOTH}, Hideout")).do("play Beam Up")
    assert t.offers("spend Hideout", "spend Tooth").do(f"spend {spent}").discard(1) == spent and t.power("King Rex")


def test_removing_an_attached_action_does_not_affect_its_minion():
    t = Table(seat("Disenchant, Gnome, Gnome"), seat(a=f"Brownie + Upgrade + {TOOTH}, Wildlife Preserve"))
    assert (t.do("play Disenchant", "destroy Upgrade").discard(1), t.held(0)) == ("Upgrade", 2)


def test_an_ability_that_picks_a_minion_without_changing_it_uses_up_nothing():
    assert Table(seat("Rampage", a=f"King Rex + {TOOTH}")).do("play Rampage").discard() == "Rampage"


def test_assassination_strikes_a_survivor_again_in_every_turn():
    t = Table(seat(a="Buccaneer + 1:Assassination", c="Warbot")).do(END, "move to B", END, "0> move to A")
    assert t.at("A")[0] == "Buccaneer + 1:Assassination"
    assert Table(seat(a="Warbot + 1:Assassination")).do(END, END).at("A")[0] == "Warbot + 1:Assassination"
