import json
import os
import tomllib
from importlib.resources import files

import pytest

from simcore import InputError, Plan, make_plans
from simcore.game import Restriction
from simcore.inputs.starters import starter
from simcore.registry import GAMES, definition

SMILEY, SMASH = GAMES


def selected(**options):
    notes = []
    return [plan.game for plan in make_plans(note=notes.append, **options)], notes


def zapbot(plan):
    return next(card for faction in plan.rules["factions"] for card in faction["card"] if card["name"] == "Zapbot")


def test_the_defaults():
    smiley, smash = make_plans()
    assert (smiley.players, smash.players, smash.decks, smash.events) == ((4, 5, 6, 7, 8), (2,), None, 1000)
    assert smiley.seed == smash.seed
    assert len({make_plans(game=SMILEY)[0].seed for _ in range(3)}) > 1


@pytest.mark.parametrize(
    ("options", "game", "reason"),
    [
        ({"players": 6}, SMILEY, "--players 6"),
        ({"players": 3}, SMASH, "--players 3"),
        ({"decks": "alien+ninja,robot+zombie"}, SMASH, "--decks"),
        ({"sets": ["zapbot.POWER=1"]}, SMASH, "zapbot.POWER=1"),
        ({"agents": "bluff"}, SMILEY, "--agents bluff"),
    ],
)
def test_an_option_that_fits_one_game_selects_it_and_cannot_contradict_game(options, game, reason):
    games, (note,) = selected(**options)
    assert games == [game]
    assert reason in note
    assert selected(game=game.upper().replace("-", " "), **options) == ([game], [])
    for other in {"both", *GAMES} - {game}:
        with pytest.raises(InputError):
            make_plans(game=other, **options)


def test_an_option_that_fits_both_games_selects_neither():
    assert selected(players=4, agents="random,heuristic") == (list(GAMES), [])


def test_decks_are_matched_and_give_the_player_count():
    (plan,) = make_plans(decks="ninja+ALIEN, zombies+robot, pirate+wizard")
    assert plan.decks == (("Aliens", "Ninjas"), ("Robots", "Zombies"), ("Pirates", "Wizards"))
    assert plan.players == (3,)
    (plan,) = make_plans(decks="ninja+alien")
    assert (plan.decks, plan.focus) == (None, ("Aliens", "Ninjas"))


def test_a_mirror_match_needs_overlap():
    with pytest.raises(InputError, match=r"game\.overlap=true"):
        make_plans(decks="Aliens+Ninjas,Aliens+Ninjas")
    assert len(make_plans(decks="Aliens+Ninjas,Aliens+Ninjas", sets=["game.overlap=true"])[0].decks) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "smash-op"}, "Did you mean 'smash-up'"),
        ({"players": 9}, "(?s)4 to 8 players.*2 to 4 players"),
        ({"players": 6, "decks": "Aliens+Ninjas"}, "2 to 4 players, not 6"),
        ({"players": 3, "decks": "Aliens+Ninjas,Robots+Zombies"}, "names 2 decks"),
        ({"decks": "Aliens+Ninjaz,Robots+Zombies"}, "Did you mean 'Ninjas'"),
        ({"decks": "Aliens+Aliens"}, "two different factions"),
        ({"game": SMASH, "agents": "random,random,random"}, "3 agents do not fit 2 seats"),
        ({"agents": "heuristik"}, "Did you mean 'heuristic'"),
        ({"sets": ["Zapbott.power=1"]}, "Did you mean 'Zapbot'"),
        ({"sets": ["Zapbot.powr=1"]}, "Did you mean 'power'"),
        ({"sets": ["Zapbot.power=1"], "players": 6}, "is for Smash Up"),
        ({"sets": ["Colossi/Pebble.power=1"]}, r"^[^\n]*no faction 'Colossi'.*--faction\.$"),
        ({"sets": ["Robbots/Zapbot.power=1"]}, "Did you mean 'Robots/Zapbot'"),
        ({"sets": ["Madness.copies=20"]}, '--expansions "Obligatory Cthulhu Set"'),
        ({"seed": -1}, "--seed"),
        ({"events": "-1"}, "--events"),
        ({"faction_files": ["absent.toml"]}, r"absent\.toml"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        make_plans(**options)


def test_a_file_under_the_wrong_option_is_told_the_right_one(tmp_path):
    (tmp_path / "bees.toml").write_text(starter("faction"))
    (tmp_path / "house.toml").write_text("[game]\noverlap = true\n[Zapbot]\npower = 1")
    with pytest.raises(InputError, match=r"bees\.toml is a faction file\. Give it with --faction"):
        make_plans(rules_file=tmp_path / "bees.toml")
    with pytest.raises(InputError, match=r"house\.toml is a rules file\. Give it with --rules"):
        make_plans(faction_files=[tmp_path / "house.toml"])


def test_rules_can_come_through_a_pipe():
    out, into = os.pipe()
    os.write(into, b"[game]\ntarget_vp = 20\n")
    os.close(into)
    (plan,) = make_plans(game=SMASH, rules_file=f"/dev/fd/{out}")
    os.close(out)
    assert plan.rules["settings"]["target_vp"] == 20


def test_one_rules_file_can_serve_both_games_and_set_wins(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("[smiley-face]\nround_points = [1, 1, 1, 1, 1, 1, 9]\n[smash-up.Zapbot]\npower = 1\n")
    smiley, smash = make_plans(rules_file=path)
    assert (smiley.rules["settings"]["round_points"][-1], zapbot(smash)["power"]) == (9, 1)
    (smash,) = make_plans(game=SMASH, rules_file=path, sets=["zapbot.power=3"])
    assert zapbot(smash)["power"] == 3


def test_a_bad_value_in_a_rules_file_names_its_line(tmp_path):
    (tmp_path / "rules.toml").write_text('# Mine\n[Zapbot]\npower = "lots"\n')
    with pytest.raises(InputError, match=r"rules\.toml, line 3"):
        make_plans(rules_file=tmp_path / "rules.toml")


@pytest.mark.parametrize("game", GAMES)
def test_a_plan_survives_json(game):
    topic = definition(game).topics(definition(game).rules())[0]
    decks = "Aliens+Ninjas,Robots+Zombies" if game == SMASH else None
    (plan,) = make_plans(game=game, agents=f"search:5,heuristic:never={topic}", decks=decks)
    again = Plan.from_json(json.loads(json.dumps(plan.to_json())))
    assert again == plan
    assert isinstance(again.agents[1].restrictions[0], Restriction)


def test_a_faction_file_selects_smash_up_and_can_be_changed_and_named(tmp_path):
    example = files("simcore.smash_up") / "examples" / "hermits.toml"
    (tmp_path / "mine.toml").write_text(example.read_text("utf-8"), "utf-16", newline="\r\n")
    card = tomllib.loads(example.read_text("utf-8"))["card"][0]["name"]
    options = {"faction_files": [tmp_path / "mine.toml"], "sets": [f"Hermits/{card}.power=7"]}
    assert selected(**options) == ([SMASH], ["Playing only Smash Up, since --faction fits only that game."])
    (plan,) = make_plans(decks="hermit+alien", **options)
    (hermits,) = (faction for faction in plan.rules["factions"] if faction["name"] == "Hermits")
    assert (plan.focus, hermits["card"][0]["power"]) == (("Aliens", "Hermits"), 7)


@pytest.mark.parametrize(
    ("options", "meant"),
    [
        ({"sets": ["cancel_rund.banned=true"]}, "cancel_round"),
        ({"sets": ["Zapbto.power=1"]}, "Zapbot"),
        ({"agents": "heuristic:never=Zapbto"}, "Zapbot"),
    ],
)
def test_a_misspelt_name_of_one_game_gets_only_that_games_suggestion(options, meant):
    with pytest.raises(InputError) as caught:
        make_plans(**options)
    assert str(caught.value).endswith(f"Did you mean '{meant}'?")
    assert "Choose from" not in str(caught.value)
