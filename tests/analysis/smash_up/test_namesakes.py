"""Bases with one name, in a run that stored only the name."""

from types import SimpleNamespace

import polars as pl

from analysis.smash_up.namesakes import base_tally
from simcore.inputs.userfiles import parse_toml
from simcore.registry import definition

MAMMOTHS = """
name = "Mammoths"
card = [{ name = "Calf", type = "minion", copies = 20, power = 3 }]
base = [{ name = "Tar Pits", breakpoint = 40, vp = [9, 8, 7] }]
"""
RULES = definition("smash-up").rules((), [parse_toml(MAMMOTHS, "mammoths.toml")])
# A chunk, a base, how often it scored, and the factions that were there.
SCORINGS = [
    (0, "Tar Pits", 1, ["Aliens", "Ninjas", "Robots", "Mammoths"]),
    (0, "Tortuga", 2, ["Aliens", "Ninjas", "Robots", "Mammoths"]),
    (0, "Tar Pits", 4, ["Aliens", "Pirates", "Zombies", "Mammoths"]),
    (1, "Tar Pits", 8, ["Aliens", "Ninjas", "Robots", "Zombies"]),
    (2, "Tar Pits", 16, ["Aliens", "Ninjas", "Robots", "Mammoths"]),
]


class Stored:
    def plan(self, game):
        return SimpleNamespace(rules=RULES)

    def scan(self, game, table):
        rows = pl.LazyFrame(SCORINGS, ["chunk", "base", "scored", "faction"], orient="row").with_columns(players=2)
        return rows.drop("faction") if table == "bases" else rows.explode("faction")


def test_rows_are_told_apart_by_their_order_or_else_marked():
    assert dict(base_tally(Stored(), "bases", ["players", "base"])["base", "scored"].rows()) == {
        "Dinosaurs/Tar Pits": 1 + 8,
        "Mammoths/Tar Pits": 4,
        "Tar Pits (pooled)": 16,
        "Tortuga": 2,
    }


def test_each_factions_rows_go_with_their_base():
    rows = base_tally(Stored(), "base_factions", ["players", "base", "faction"])
    assert dict(rows.filter(faction="Zombies")["base", "scored"].rows()) == {
        "Dinosaurs/Tar Pits": 8,
        "Mammoths/Tar Pits": 4,
    }
    assert dict(rows.filter(faction="Mammoths")["base", "scored"].rows()) == {
        "Dinosaurs/Tar Pits": 1,
        "Mammoths/Tar Pits": 4,
        "Tar Pits (pooled)": 16,
        "Tortuga": 2,
    }
