"""`evenhand cards`, and `new faction --from`."""

import re
from pathlib import Path

import pytest

from simcore import make_plans
from tests.reports.commands.running import printed_by


def headings(*name):
    return re.findall(r"(?m)^(\S.*) \((?:minion|action|base)\b", printed_by("cards", *name))


def test_without_a_name_it_lists_the_sets():
    listed = printed_by("cards")
    assert "Core Set\n  Aliens, Dinosaurs, " in listed
    assert "Monster Smash\n  Giant Ants, Mad Scientists, Vampires, Werewolves\n" in listed


def test_a_card_is_told_with_its_faction_and_set():
    assert printed_by("cards", "king rex").startswith("Dinosaurs (Core Set)\n\nKing Rex (minion, power 7, 1 copy)\n")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Ghost", "Ghost"),
        ("bear cavalry/bear cavalry", "Bear Cavalry"),
        ("Innsmouth/Innsmouth", "Innsmouth"),
        ("uberserum", "Überserum"),
        ("really", "...Really?"),
        ("Monkey See, Monkey Do", "Monkey See, Monkey Do"),
    ],
)
def test_a_card_or_base_comes_alone(written, name):
    assert headings(written) == [name]


def test_a_faction_comes_whole_even_if_a_card_has_its_name():
    assert {"Bear Cavalry", "General Ivan", "Field of Honor"} < set(headings("bear", "cavalry"))


def test_a_set_comes_with_its_four_factions():
    assert len(re.findall(r"(?m) \(Obligatory Cthulhu Set\)$", printed_by("cards", "cthulhu"))) == 4


def test_an_unknown_name_gets_a_suggestion():
    assert "Did you mean 'Spectre'?" in printed_by("cards", "Specter", status=2)


@pytest.mark.parametrize(
    ("original", "file", "name"),
    [("Kitty Cats", "kitty-cats.toml", "Kitty Cats"), ("Aliens", "aliens.toml", "My Aliens")],
)
def test_a_copy_works_as_it_stands(original, file, name):
    printed_by("new", "faction", "--from", original.lower())
    (copied,) = make_plans(faction_files=[Path(file)])
    (built_in,) = make_plans(expansions=original)
    (wanted,) = [one for one in built_in.rules["factions"] if one["name"] == original]
    assert copied.rules["factions"][-1] == {"name": name, "card": wanted["card"], "base": wanted["base"]}


def test_only_a_faction_can_be_copied():
    assert "goes only with `new faction`" in printed_by("new", "rules", "--from", "Ghosts", status=2)
