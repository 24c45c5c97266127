import json

import pytest
import tomli_w

from analysis.agents.advice import advise
from reports.exports.advice import advice_json
from simcore import InputError
from simcore.game import Agent, Change
from simcore.registry import definition
from simcore.stepping.moments import fingerprint, reach, read_position

AGENTS = [Agent("heuristic")]
# Tar Pits breaks at 16 and pays 4, 3, 2. With Warbot there, seat 0 leads 9 to 7 and reaches 15 against 14.
SURE_WIN = {
    "round": 5,
    "player": [
        {"factions": ["Robots", "Wizards"], "vp": 11, "hand": ["Warbot"]},
        {"factions": ["Dinosaurs", "Zombies"], "vp": 11, "hand": ["Laseratops", "Howl"]},
    ],
    "base": [{"name": "Tar Pits", "cards": ["Nukebot", "King Rex"]}, {"name": "Tortuga"}, {"name": "Ninja Dojo"}],
}
# The last round, for 3 points. Seat 0 alone is still in. Its 5 beats the 4, and passing leaves it no points.
LAST_CARD = {
    "round": 7,
    "seat": [
        {"hand": ["Happiness 5"]},
        {"area": ["Happiness 4"], "out": True, "hand": 0},
        {"out": True, "hand": 0, "points": 2},
        {"out": True, "hand": 0},
    ],
}


@pytest.fixture
def moment(tmp_path):
    def load(position, changes=(), **more):
        (tmp_path / "moment.toml").write_text(tomli_w.dumps(more | position))
        file = read_position(tmp_path / "moment.toml")
        game = definition(file.game)
        return reach(game.engine(game.rules(changes)), file)

    return load


def test_a_sure_win_comes_first_and_is_surely_better(moment):
    best, *rest = advise(moment(SURE_WIN), AGENTS, 60, 1).options.to_dicts()
    assert (best["option"], best["estimate"], best["gap"]) == ("play Warbot on Tar Pits", 1, 0)
    assert len(rest) == 3 and all(row["gap_high"] < 0 for row in rest)


def test_smiley_face_advice_follows_the_rules(moment):
    chances = dict(advise(moment(LAST_CARD), AGENTS, 30, 1).options["option", "estimate"].rows())
    assert (chances["play Happiness 5"], chances["pass"]) == (1, 0)


def test_advice_is_the_same_whatever_the_seat_cannot_see(moment):
    own, other = SURE_WIN["player"]
    hidden = SURE_WIN | {"player": [own | {"deck": ["Summon"]}, other | {"hand": ["Walker", "Upgrade"]}]}
    shown = SURE_WIN | {"player": [own, other | {"shown": other["hand"]}]}
    plain, unseen, seen = (advise(moment(one), AGENTS, 60, 1).options for one in (SURE_WIN, hidden, shown))
    assert plain.equals(unseen)
    assert not plain.equals(seen)


def test_choices_answer_a_rules_question(moment):
    reached = moment(SURE_WIN, choices=["warbot tar pits"])
    answer = json.loads(advice_json(reached, advise(reached, AGENTS, 10, 1)))
    assert (answer["outcome"], answer["scores"], answer["winners"]) == ("finished", [15, 14], [0])
    assert answer["happened"][-1] == "Seat 0 wins. [VP 15 - 14]"


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (["play Warbot"], "line 1, choice 1: .* could mean any of these"),
        (["play Zapbot"], "is not open to seat 0, whose options are:\n  play Warbot on Tar Pits"),
        (["warbot tar pits", "end"], "choice 2: the game is over"),
        ([3], "options in quotes"),
    ],
)
def test_a_bad_choice_is_refused_with_the_options(moment, choices, message):
    with pytest.raises(InputError, match=message):
        moment(SURE_WIN, choices=choices)


def test_a_hand_left_to_chance_and_other_rules_are_pointed_out(moment):
    own, other = SURE_WIN["player"]
    saved = fingerprint(definition("smash-up").rules())
    assert not moment(SURE_WIN, saved_rules=saved).notes
    assert "leaves to chance" in moment(SURE_WIN | {"player": [own | {"hand": 3}, other]}).notes[0]
    assert "other rules" in moment(SURE_WIN, [Change("Zapbot", "power", 1, "")], saved_rules=saved).notes[0]
