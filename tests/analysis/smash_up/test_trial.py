from dataclasses import replace

import polars as pl
import pytest

from analysis.smash_up.trial import trial
from reports.wording.smash_up.trial import trial_warnings
from simcore.inputs.starters import starter
from simcore.runs.plan import make_plans
from simcore.smash_up import probes
from tests.simcore.smash_up.cards.scene import lab

NEVER = 'if = { count = { zone = "hand" }, at_least = 99 }'


@pytest.fixture
def tried(tmp_path):
    def run(text, games=40):
        (tmp_path / "f.toml").write_text(text)
        (plan,) = make_plans(faction_files=[tmp_path / "f.toml"], seed=1)
        return trial(replace(plan, focus=(plan.rules["factions"][-1]["name"],)), games)

    return run


@pytest.mark.parametrize("example", ["hermits", "puppeteers"])
def test_the_examples_get_no_warning(tried, example):
    assert trial_warnings(tried(starter("faction", example=example), 300)) == []


def test_only_the_parts_that_cannot_matter_are_silent(tried):
    card = f"""power = 3
    ability = [
        {{ when = "play", steps = {{ do = "draw" }} }},
        {{ when = "turn_end", {NEVER}, steps = {{ do = "draw" }} }},
        {{ when = "turn_start", steps = {{ do = "destroy", cards = {{ min_power = 90 }} }} }},
    ]
    ongoing = [{{ effect = "power", cards = "this" }}, {{ effect = "power", cards = {{ tag = "Nobody" }} }}]"""
    found = tried(lab(card).text)
    assert [part[:3] for part in found.silent] == [("X", "ability", 1), ("X", "ability", 2), ("X", "ongoing", 1)]
    assert (found.stuck, found.capped) == (0, 0)


@pytest.mark.parametrize(
    "ability",
    [
        'when = "your_turn", steps = { do = "move", cards = "this" }',  # Only for a player who insists.
        'when = "play", steps = { do = "play", cards = "this", to = "here" }',  # With no way out.
    ],
)
def test_an_endless_loop_is_found_with_its_card(tried, ability):
    found = tried(lab(f"power = 3\nability = {{ {ability} }}").text, 20)
    assert found.stuck > 10 and found.loops[0] == ("X",)
    assert "Repeating: X" in " ".join(trial_warnings(found))


@pytest.mark.parametrize(
    ("card", "stuck", "held"), [("Zapbot", 1, False), ("Zapbot", 50, True), ("X", 1, True), ("Lab/X", 1, True)]
)
def test_a_rare_loop_of_other_factions_cards_is_not_held_against_it(tried, monkeypatch, card, stuck, held):
    log = pl.DataFrame({"step": range(4), "verb": ["turn", *["play"] * 3], "source": card, "target": card})
    monkeypatch.setattr(probes, "eager_loops", lambda *_: (stuck, [log]))
    found = tried(lab('power = 3\nability = { when = "play", steps = { do = "draw" } }').text, 20)
    assert (found.stuck, found.loops) == ((stuck, [(card,)]) if held else (0, []))
