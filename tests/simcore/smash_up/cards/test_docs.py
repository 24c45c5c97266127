"""docs/factions.md: its examples load, and it covers the vocabulary and states the limits."""

import re
import tomllib
from pathlib import Path

import pytest

from simcore.inputs import userfiles
from simcore.smash_up.cards import changes, schema, vocabulary
from simcore.smash_up.kernels import codes
from simcore.smash_up.mechanics.keys import COMPARISONS
from simcore.smash_up.mechanics.words import MEASURES
from tests.simcore.smash_up.cards.inventor import accepts
from tests.simcore.smash_up.cards.scene import GAME

PAGE = (Path(__file__).parents[4] / "docs" / "factions.md").read_text("utf-8")
OPENING = [{"do": do} for do in ("choose", "choose_faction", "reveal")]


def test_the_whole_file_loads():
    (text,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    assert GAME.factions(GAME.rules([], [userfiles.parse_toml(text, "docs")]))[-1] == "Ferrymen"


@pytest.mark.parametrize("example", re.findall(r"`(\{ .*? \})`", PAGE))
def test_each_example_is_valid_on_a_minion(example):
    part, card = tomllib.loads(f"part = {example}")["part"], {"name": "X", "type": "minion", "power": 2}
    if "when" in part:
        card["ability"] = {**part, "steps": {"do": "draw"}}
    elif "effect" in part:
        card["ongoing"] = part
    else:
        if "do" in part:
            step = part
        elif "place" in part:
            step = {"do": "choose_base", "at": part}
        elif part.keys() & {*MEASURES, "stat"}:
            step = {"do": "draw", "if" if part.keys() & set(COMPARISONS) else "amount": part}
        else:
            step = {"do": "choose", "cards": part}
        card["ability"] = {"when": "moved", "steps": [*OPENING, step]}
    assert accepts(card)


def test_every_key_and_word_is_explained():
    terms = set(re.findall(r'"enum": \[(.*?)\]', schema.json_schema(), re.DOTALL))
    terms = set(re.findall(r"\w+", " ".join(terms)))
    for table in (schema.Faction, schema.Card, schema.Base, schema.Selector, schema.Condition, schema.Where):
        terms |= {name.rstrip("_") for name in table.model_fields}
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", PAGE)).replace("game.", "")))
    assert len(terms) > 120 and terms <= quoted


@pytest.mark.parametrize(
    "limits",
    [
        (userfiles.MAX_BYTES, vocabulary.MAX_TABLES, vocabulary.MAX_NAME),
        (changes.MAX_NUMBER,),
        (changes.MAX_FACTION_SIZE, vocabulary.MAX_CARDS, vocabulary.MAX_BASES),
        (codes.MAX_ABILITIES, vocabulary.MAX_ONGOING, vocabulary.MAX_CARD_TAGS),
        (vocabulary.MAX_STEPS, vocabulary.MAX_CONDITIONS, vocabulary.MAX_BRANCHES, vocabulary.MAX_DEPTH),
        (codes.MAX_FACTIONS, codes.MAX_TAGS),
        (codes.MAX_PRINTED - 1, codes.MAX_BASE_KINDS, codes.MAX_PILE),
        (codes.MAX_ROWS,),
        (codes.MAX_TICKS,),
        (codes.MAX_FRAMES, codes.MAX_TRIGGERS),
        (codes.MAX_LASTING, codes.MAX_GRANTS),
    ],
)
def test_the_stated_limits_are_the_real_ones(limits):
    assert "| " + "; ".join(f"{limit:,}" for limit in limits) + " " in PAGE
