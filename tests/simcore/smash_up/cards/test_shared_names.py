"""Cards and bases of different factions that have one name are told apart."""

import tomllib

import polars as pl
import pytest

from analysis.workbench.balance import dials
from analysis.workbench.differences import differences
from simcore.agents.naming import parse_agent
from simcore.errors import InputError
from simcore.game import Change, Document
from simcore.inputs.options import Request
from simcore.inputs.userfiles import parse_toml
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan
from simcore.smash_up.positions.saving import standings
from simcore.stepping.moments import PositionFile, reach, write_down

GAME = definition("smash-up")
DECKS = "Dinosaurs+Mammoths,Aliens+Zombies"


def mammoths(card="War Raptor", base="Tar Pits"):
    return f"""
        name = "Mammoths"
        card = [{{ name = "{card}", type = "minion", copies = 20, power = 3 }}]
        base = [{{ name = "{base}", breakpoint = 10, vp = [9, 8, 7] }}]
    """


def rules_with(*changes, **names):
    return GAME.rules(changes, [parse_toml(mammoths(**names), "mammoths.toml")])


def played(tmp_path, agent="random", **names):
    (tmp_path / "mammoths.toml").write_text(mammoths(**names))
    plan = single_plan("smash-up", decks=DECKS, seed=1, agents=agent, faction_files=[tmp_path / "mammoths.toml"])
    return GAME.engine(plan.rules).play(seatings(plan, 0, 60), plan.agents, logged=60)


def test_a_taken_name_changes_only_the_labels(tmp_path):
    shared, apart = played(tmp_path, card="King Rex"), played(tmp_path, card="Calf", base="Tundra")
    labels = {"Calf": "Mammoths/King Rex", "King Rex": "Dinosaurs/King Rex"}
    labels |= {"Tundra": "Mammoths/Tar Pits", "Tar Pits": "Dinosaurs/Tar Pits"}
    assert {"Tundra", "Tar Pits"} <= set(apart["bases"]["base"])
    for name, table in apart.items():
        labelled = pl.col(*{"base", "source", "target", "place"} & set(table.columns) or ["^none$"])
        expected = table.with_columns(labelled.replace(labels), pl.col("^card$").replace("Calf", "King Rex"))
        assert shared[name].equals(expected), name


@pytest.mark.parametrize(
    ("card", "topic", "unplayed"),
    [
        ("War Raptor", "Mammoths/War Raptor", {("Mammoths", "War Raptor")}),
        ("War Raptor", "dinosaurs/war raptor", {("Dinosaurs", "War Raptor")}),
        ("War Raptor", "War Raptor", {("Mammoths", "War Raptor"), ("Dinosaurs", "War Raptor")}),
        ("Calf", "Dinosaurs/War Raptor", {("Dinosaurs", "War Raptor")}),
        ("special", "Mammoths/special", {("Mammoths", "special")}),
        ("special", "special", set()),
    ],
)
def test_an_agent_is_forbidden_the_cards_that_it_names(tmp_path, card, topic, unplayed):
    cards = played(tmp_path, f"random:never={topic}", card=card)["cards"]
    assert set(cards.filter(pl.col("faction").is_in(["Dinosaurs", "Mammoths"]), plays=0)["faction", "card"].rows()) == (
        unplayed
    )
    assert parse_agent(f"random:never={topic}", GAME, rules_with(card=card)).name.lower().endswith(topic.lower())


def moment(*choices):
    position = {
        "player": [{"factions": "Dinosaurs+Mammoths", "hand": ["Mammoths/War Raptor"]}, {"factions": "Aliens+Zombies"}],
        "base": [{"name": "Dinosaurs/Tar Pits", "cards": ["Dinosaurs/War Raptor"]}, {"name": "Mammoths/Tar Pits"}],
    }
    file = PositionFile(Document({}, "", "p.toml"), GAME.name, position, list(choices), None)
    return reach(GAME.engine(rules_with()), file)


@pytest.mark.parametrize(
    "choice",
    ["play Mammoths/War Raptor on Mammoths/Tar Pits", "play War Raptor on Tar Pits (#2)", "raptor on mammoths tar"],
)
def test_a_choice_picks_between_namesakes(choice):
    assert moment(choice).made == [(0, "play Mammoths/War Raptor on Mammoths/Tar Pits")]


def test_an_ability_that_counts_a_name_counts_namesakes():
    after = moment("play Mammoths/War Raptor on Dinosaurs/Tar Pits")
    # The Dinosaurs' raptor has 2 power, and 1 more for each card of its name there. The other has a plain 3.
    assert standings(after.engine, after.states)[0]["power"][0] == 2 + 2 + 3


def test_a_choice_that_could_mean_either_is_refused_with_both():
    with pytest.raises(InputError, match=r"(?s)could mean.*on Dinosaurs/Tar Pits.*on Mammoths/Tar Pits"):
        moment("play War Raptor on Tar Pits")


def test_a_saved_position_keeps_namesakes_apart():
    now = moment()
    saved = write_down(now.engine, [now.states], [])
    assert [base["name"] for base in saved["base"]] == ["Dinosaurs/Tar Pits", "Mammoths/Tar Pits"]
    assert saved["player"][0]["hand"] == ["Mammoths/War Raptor"]


def test_a_change_needs_the_faction_and_is_listed_with_it():
    with pytest.raises(InputError, match="Dinosaurs/Tar Pits or Mammoths/Tar Pits"):
        rules_with(Change("Tar Pits", "breakpoint", 12, "test"))
    changed = rules_with(Change("Mammoths/Tar Pits", "breakpoint", 12, "test"))
    assert list(differences(rules_with(), changed)) == [("Mammoths Tar Pits breakpoint", 10, 12)]


def test_a_full_name_means_its_own_card():
    before = rules_with(card="Robots/Zapbot")
    after = GAME.amend(before, [Change("Robots/Zapbot", "power", 1, "test")])
    assert list(differences(before, after)) == [("Robots Zapbot power", 2, 1)]


def test_a_lock_with_a_faction_leaves_the_namesake_free():
    free = dials.dials(GAME.name, rules_with(), locks=["Mammoths/War Raptor"])
    assert [dial.faction for dial in free if dial.card == "War Raptor"] == ["Dinosaurs"]


def test_a_patch_keeps_an_earlier_change_to_a_namesake():
    earlier = Change("Zapbot", "power", 1, "test")
    rules = rules_with(earlier, card="ZAPBOT")
    (dial,) = dials.dials(GAME.name, rules, focus="Mammoths")
    text = dials.rules_text(GAME.name, rules, {dial: 4}, [Request(earlier, None)], [])
    assert tomllib.loads(text) == {"Zapbot": {"power": 1}, "Mammoths/ZAPBOT": {"power": 4}}
