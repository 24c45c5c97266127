import copy

import pytest

from simcore.errors import InputError
from simcore.game import Change
from simcore.inputs.userfiles import parse_toml
from simcore.runs.plan import make_plans
from simcore.smash_up.cards.changes import numbers
from simcore.smash_up.cards.rulebook import base_list, built_in, deck_list
from simcore.smash_up.cards.tables import Tables
from tests.simcore.smash_up.cards.scene import GAME, action, lab


def rules(*sets, **options):
    return make_plans(game="smash-up", sets=sets, **options)[0].rules


def faction(found, name):
    return next(each for each in found["factions"] if each["name"] == name)


def differences(found):
    pairs = zip(numbers(built_in()), numbers(found), strict=True)
    return {f"{new.owner}.{new.setting}": new.value for old, new in pairs if old != new}


def deck(found, name):
    return {card["name"]: card["copies"] for card in deck_list(faction(found, name))}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("Zapbot.power=1", {"Robots/Zapbot.power": 1}),
        ("robots/ZAPBOT.Max Power=3", {"Robots/Zapbot.max_power": 3}),
        ("Poison.amount=-2", {"Ninjas/Poison.amount": -2}),
        ("Tooth and Claw... and Guns.banned=false", {}),
        ("tar-pits.breakpoint=20", {"Dinosaurs/Tar Pits.breakpoint": 20}),
        ("Tar Pits.vp=4,2,0", {"Dinosaurs/Tar Pits.second": 2, "Dinosaurs/Tar Pits.third": 0}),
    ],
)
def test_a_change_alters_only_what_it_names(change, expected):
    assert differences(rules(change)) == expected


def test_a_rules_file_comes_before_set(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text('[game]\ntarget_vp = 10\nmulligan = "Never"\n[Zapbot]\npower = 1\n["Dinosaurs/Howl"]\namount = 2\n')
    found = rules("Zapbot.power=3", rules_file=file)
    assert differences(found) == {"Robots/Zapbot.power": 3, "Dinosaurs/Howl.amount": 2}
    assert (found["settings"]["target_vp"], found["settings"]["mulligan"]) == (10, "never")


def test_amending_leaves_the_given_rules_alone():
    before = built_in()
    kept = copy.deepcopy(before)
    GAME.amend(before, [Change("Tar Pits", "first", 9, "")])
    assert before == kept


def test_a_faction_keeps_its_size_unless_told():
    with pytest.raises(InputError, match=r"Robots would have 19 cards instead of 20.*Robots\.size=19"):
        rules("Zapbot.copies=3")
    assert sum(deck(rules("Zapbot.copies=3", "Robots.size=19"), "Robots").values()) == 19
    swapped = deck(rules("Zapbot.copies=3", "Warbot.copies=3"), "Robots")
    assert (swapped["Zapbot"], swapped["Warbot"], sum(swapped.values())) == (3, 3, 20)


def test_banned_cards_become_blanks_unless_others_take_their_place():
    banned = deck(rules("Zapbot.banned=true"), "Robots")
    assert "Zapbot" not in banned and banned["Blank"] == 4
    assert "Blank" not in deck(rules("Zapbot.banned=true", "Warbot.copies=6"), "Robots")
    assert "Blank" not in deck(rules("Zapbot.banned=true", "Robots.size=16"), "Robots")
    some = deck(rules("Zapbot.blanks=1"), "Robots")
    assert (some["Zapbot"], some["Blank"]) == (3, 1)


def test_bases_can_be_banned_while_enough_are_left():
    assert [base["name"] for base in base_list(faction(rules("Tar Pits.banned=true"), "Dinosaurs"))] == ["Jungle Oasis"]
    bans = [f"{base['name']}.banned=true" for each in built_in()["factions"] for base in each["base"]]
    rules(*bans[:11])
    with pytest.raises(InputError, match="Only 4 core bases are left, and the table needs 5"):
        rules(*bans[:12])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("Zapbat.power=1", "Did you mean 'Zapbot'?"),
        ("Zapbot.powr=1", "Did you mean 'power'?"),
        ("Howl.power=1", "no field of Dinosaurs/Howl called 'power'"),
        ("Zapbot.power=100", "from 0 to 99, not 100"),
        ("Zapbot.power=1.5", "whole number"),
        ("Zapbot.power=true", "whole number"),
        ("Zapbot.power=nan", "whole number"),
        pytest.param(f"Zapbot.power=0x{'f' * 5000}", "not a number that large", id="too long to print"),
        ("Zapbot.banned=1", "true or false"),
        ("Zapbot.blanks=5", "cannot have more blanks"),
        ("Enchantress.amount=-1", "from 0 to 99"),
        ("Factory 436-1337.per=0", "from 1 to 99"),
        ("Tar Pits.breakpoint=0", "from 1 to 99"),
        ("Tar Pits.vp=4,2", "three numbers"),
        ("Robots.size=32", "from 1 to 31"),
        ("game.extra_bases=3", "from 0 to 2"),
        ("game.mulligan=sometimes", "optional, compulsory, never"),
    ],
)
def test_a_bad_change_is_refused_with_its_place(change, message):
    with pytest.raises(InputError) as error:
        rules(change)
    assert str(error.value).startswith(f'--set "{change}"') and message in str(error.value)


def test_a_repeated_name_needs_its_faction():
    twin = parse_toml(lab("power = 1").text.replace('"X"', '"Zapbot"').replace('"Dud"', '"Lab"'), "lab.toml")
    with pytest.raises(InputError, match="could mean Robots/Zapbot or Lab/Zapbot"):
        GAME.rules([Change("Zapbot", "power", 7, "here")], [twin])
    changes = [Change("Lab/Zapbot", "power", 7, ""), Change("Lab", "copies", 1, ""), Change("Lab", "size", 25, "")]
    found = GAME.rules(changes, [twin])
    assert [number.owner for number in numbers(found) if number[1:3] == ("power", 7)] == [
        "Dinosaurs/King Rex",
        "Lab/Zapbot",
    ]
    assert (deck(found, "Lab")["Lab"], faction(found, "Lab")["size"]) == (1, 25)


def test_repeated_keys_are_numbered_in_the_order_written():
    document = lab(action('{ do = "draw", amount = 1 }, { do = "gain_vp", amount = 2 }'))
    steps = faction(GAME.rules([Change("X", "amount_2", 5, "")], [document]), "Lab")["card"][0]["ability"][0]["steps"]
    assert [step["amount"] for step in steps] == [1, 5]


@pytest.mark.parametrize("end", ["least", "most"])
def test_every_listed_number_can_be_set_to_its_limits(end):
    listed = [number for number in numbers(built_in()) if number.setting != "copies"]
    found = GAME.rules([Change(number.owner, number.setting, getattr(number, end), "") for number in listed])
    assert all(number.value == getattr(number, end) for number in numbers(found) if number.setting != "copies")
    assert Tables(found).rows != Tables(built_in()).rows
