"""Changing the rules, and the errors that bad changes get."""

import pytest

from simcore.errors import InputError
from simcore.game import Change
from tests.simcore.smiley_face.table import GAME


def changed(owner, setting, value):
    return GAME.rules([Change(owner, setting, value, "box.toml, line 3")])["settings"]


def test_names_take_any_spelling_and_a_change_leaves_the_rest_alone():
    usual = GAME.rules()
    assert changed("Game", "Round-Points", [1, 2.0]) == usual["settings"] | {"round_points": [1, 2]}
    assert changed("Steal Four", "copies", 3)["mischief_copies"][4] == 3
    assert changed("cancel_round", "banned", True)["mischief_copies"][11] == 0
    assert GAME.amend(usual, [Change("boost", "copies", 0, "")]) != usual == GAME.rules()
    assert GAME.knows("game", "tokens") and GAME.knows("Boost", "copies") and not GAME.knows("Zapbot", "power")


@pytest.mark.parametrize(
    ("owner", "setting", "value", "message"),
    [
        ("game", "round_pionts", [1], "Did you mean 'round_points'"),
        ("bost", "copies", 1, "Did you mean 'boost'"),
        ("boost", "power", 1, "Choose from: copies, banned"),
        ("boost", "copies", 7, "from 0 to 6, not 7"),
        ("game", "emotion_copies", [4, 3], "list of 5 numbers"),
        ("game", "emotion_copies", [0] * 5, "no emotion card"),
        ("game", "round_points", [1] * 8, "8 rounds need at least 8"),
        ("game", "round_points", [], "list of 1 to 12"),
        ("game", "tokens", [-1] * 7, "from 0 to 100, not -1"),
        ("game", "hand_sizes", [7, 7, 7, 6, 0], "from 1 to 15"),
        ("game", "first_suit_bonus", 0.5, "whole number"),
        ("game", "first_suit_bonus", float("nan"), "whole number"),
        ("game", "first_suit_bonus", True, "not true"),
        ("game", "mutual_support", "no", "true or false"),
    ],
)
def test_a_bad_change_names_its_place_and_its_fault(owner, setting, value, message):
    with pytest.raises(InputError, match=f"box.toml, line 3: .*{message}"):
        changed(owner, setting, value)
