"""Rules, strategy and position files tell their errors together."""

import re

import pytest

from simcore import InputError, make_plans
from simcore.registry import definition
from simcore.stepping.moments import reach, read_position


@pytest.fixture
def problems(tmp_path):
    def refusal(text, read):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        with pytest.raises(InputError) as error:
            read(tmp_path / "mine.toml")
        heading, *found = str(error.value).splitlines()
        assert all("mine.toml" in problem for problem in found)
        return heading, found

    return refusal


def lines(found):
    return sorted(int(re.search(r"line (\d+)", problem)[1]) for problem in found)


def rules(path):
    make_plans(rules_file=path)


def position(path):
    file = read_position(path)
    game = definition(file.game)
    reach(game.engine(game.rules()), file)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Zapbot.power = −1\nZapbo.power = 1\nWarbot.power = 3\nWarbot.powr = 1\ngame.draw = true", [1, 2, 4, 5]),
        ("[game]\ntokens = 500\nfirst_suit_bonus = 1\nmutual_suport = true\nhand_sizes = 1", [2, 4, 5]),
    ],
)
def test_a_rules_file_tells_its_unknown_names_and_bad_values(problems, text, wrong):
    heading, found = problems(text, rules)
    assert (heading, lines(found)) == (f"{len(wrong)} problems:", wrong)


def test_only_the_first_twenty_are_told(problems):
    heading, found = problems("".join(f"Card{number}.power = 1\n" for number in range(800)), rules)
    assert (heading, lines(found)) == ("The first 20 problems:", list(range(1, 21)))


def test_a_strategy_file_tells_its_keys_weights_and_restrictions(problems):
    text = 'abuot = ""\nagent = "rando"\nnever = [\n"Zapbo",\n"Warbot",\n"Howl@0"]\n[weights]\npowr = 1\nminion = "a"'
    _, found = problems(text, lambda path: make_plans(game="smash-up", agents=str(path)))
    assert lines(found) == [1, 2, 4, 6, 8, 9]


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        (
            'player = [{ factions = "Aliens+Robots", hand = ["Zapbo", "Warbot", "Scot"] },'
            '{ factions = "Ninjas+Zombies", deck = ["Wlker"], discard = ["Shinobe"] }]\n'
            'base = [{ name = "Tar Pts", cards = ["Invadr"] }, { name = "Tortuga", cards = ["Nukebo", "Hoverbot"] }]',
            ["Zapbo", "Scot", "Wlker", "Shinobe", "Tar Pts", "Invadr", "Nukebo"],
        ),
        (
            'seat = [{ hand = ["Happiness 9", "bost"] }, { area = ["Hapiness 4"] }, {}, {}]',
            ["Happiness 9", "bost", "Hapiness 4"],
        ),
    ],
)
def test_a_position_tells_every_unknown_card(problems, text, wrong):
    _, found = problems(text, position)
    assert sorted(re.search(r"'(.*?)'", problem)[1] for problem in found) == sorted(wrong)
