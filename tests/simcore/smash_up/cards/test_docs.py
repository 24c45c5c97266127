"""docs/factions.md and the card language's reference: the examples load, and every key and word is there."""

import re
import tomllib
from pathlib import Path

import pytest

from simcore.inputs import userfiles
from simcore.smash_up.cards import schema
from tests.simcore.smash_up.cards.inventor import accepts
from tests.simcore.smash_up.cards.scene import GAME

DOCS = Path(__file__).parents[4] / "docs"
GUIDE = (DOCS / "factions.md").read_text("utf-8")
REFERENCE = (DOCS / "reference" / "cards.md").read_text("utf-8")
WHOLE_FILE, *PARTS = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)


def test_the_whole_file_loads():
    assert GAME.factions(GAME.rules([], [userfiles.parse_toml(WHOLE_FILE, "docs")]))[-1] == "Ferrymen"


@pytest.mark.parametrize("example", PARTS)
def test_each_other_example_is_valid_on_a_minion(example):
    part = tomllib.loads(example)
    assert accepts({"name": "X", "type": "minion", "power": 2, "ability" if "when" in part else "ongoing": part})


def test_each_line_of_steps_is_valid():
    lines = re.findall(r"`(\{ do = .*?\})`", GUIDE)
    assert lines
    for line in lines:
        ability = tomllib.loads(f'when = "on_scoring"\nat = "here"\nsteps = [{line}]')
        assert accepts({"name": "X", "type": "minion", "power": 2, "ability": ability})


def test_every_key_and_word_is_explained():
    choices = re.findall(r'"enum": \[(.*?)\]', schema.json_schema(), re.DOTALL)
    terms = set(re.findall(r"\w+", " ".join(choices)))
    for table in (schema.Faction, schema.Card, schema.Base, schema.Selector, schema.Condition, schema.Where):
        terms |= {name.rstrip("_") for name in table.model_fields}
    quoted = [WHOLE_FILE, *re.findall(r"`([^`\n]+)`", GUIDE + REFERENCE)]
    assert len(terms) > 120
    assert terms <= set(re.findall(r"\w+", " ".join(quoted)))
