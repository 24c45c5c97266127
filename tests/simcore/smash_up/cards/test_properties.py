"""Invented factions, played with bounds checks on. EVENHAND_INVENTED sets how many tables of them there are."""

import os
from functools import cache

import numpy as np
import polars as pl
import pytest
import tomli_w

from simcore.errors import InputError
from simcore.game import Change
from simcore.inputs.userfiles import parse_toml
from simcore.jit.records import new_array
from simcore.kernels.layout import Seating
from simcore.smash_up.cards.changes import numbers
from simcore.smash_up.cards.reading import read_faction
from simcore.smash_up.text.wording import entry_text
from tests.simcore.smash_up.audit import audit
from tests.simcore.smash_up.cards.inventor import Inventor
from tests.simcore.smash_up.cards.scene import END, lab
from tests.simcore.smash_up.games import GAME, HEURISTIC, RANDOM, moments
from tests.simcore.smash_up.promises import assert_promises_are_kept

SEEDS = range(int(os.environ.get("EVENHAND_INVENTED", "3")))
SHORT = [Change("game", "max_turns", 40, ""), Change("game", "max_turn_decisions", 40, "")]


def document(faction):
    return parse_toml(tomli_w.dumps(faction), "invented.toml")


@cache
def invented(seed):
    inventor = Inventor(seed)
    return [inventor.faction(name) for name in "ABC"]


def rules(seed):
    return GAME.rules(SHORT, list(map(document, invented(seed))))


def seatings(seed, games):
    """Two to four players, each with two of the invented factions."""
    rng, seated = np.random.default_rng(seed), new_array(Seating, games)
    seated["seed"], seated["players"] = rng.integers(2**62, size=games), 2 + np.arange(games) % 3
    seated["factions"] = np.array([[8, 9], [8, 10], [9, 10]])[rng.integers(3, size=seated["factions"].shape[:2])]
    return seated


def assert_games_end(found, seed):
    engine = GAME.engine(found)
    for agent in (RANDOM, HEURISTIC):
        tables = engine.play(seatings(seed, 30), [agent])
        seats = tables["seats"].join(tables["games"], on="game_id").filter(outcome="finished")
        assert seats["win"].sum() == pytest.approx(seats["game_id"].n_unique())
        assert (tables["seats"]["score"] - tables["seats"]["vp_penalty"]).min() >= 0
        assert tables["seats"].select(pl.sum_horizontal("^vp_.*$") == pl.col("score")).to_series().all()
        assert tables["games"]["turns"].max() <= 40


@pytest.mark.parametrize("seed", SEEDS)
def test_games_end_even_with_numbers_at_their_limits(seed):
    found, rng = rules(seed), np.random.default_rng(seed)
    assert_games_end(found, seed)
    own = [number for number in numbers(found) if number.owner[1] == "/" and number.setting != "copies"]
    picked = [own[place] for place in rng.permutation(len(own))[:60]]
    extreme = [Change(*number[:2], int(rng.choice([number.least, number.most])), "") for number in picked]
    assert_games_end(GAME.amend(found, extreme), seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_states_are_sound_and_nobody_cheats(seed):
    engine = GAME.engine(rules(seed))
    assert_promises_are_kept(engine, seatings(seed, 9), np.random.default_rng(seed))
    for states in moments(engine, seatings(seed, 1)):
        audit(engine, states[0])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_file_is_refused_with_a_line_for_each_problem_or_else_plays(seed):
    inventor, refused, survivors = Inventor(seed), 0, []
    for _ in range(40):
        damaged = document(inventor.damaged(inventor.choice(invented(seed))))
        try:
            faction = read_faction(damaged)
        except InputError as error:
            first, *others = str(error).split("\n")
            assert not others or first == f"{len(others)} problems:"
            for line in others or [first]:
                assert line.startswith("invented.toml") and line.isprintable() and len(line) < 600
            refused += 1
        else:
            assert all(entry_text(entry) for entry in (*faction["card"], *faction.get("base", ())))
            survivors.append(faction)
    assert refused > 10
    factions = [*survivors, *invented(seed)][:3]
    assert_games_end(
        GAME.rules(SHORT, [document({**each, "name": name}) for each, name in zip(factions, "ABC", strict=True)]), seed
    )


def test_a_ban_is_back_once_its_card_is_no_longer_cancelled_although_nothing_asks_for_power():
    engine = GAME.engine(
        GAME.rules([], [lab('power = 1\nongoing = [{ effect = "ban", cards = { type = "action" } }]')])
    )
    players = [{"factions": "Lab+Robots", "hand": ["One"]}, {"factions": "Aliens+Wizards", "hand": ["Summon", "Scout"]}]
    cancelled = {"name": "X", "effects": [{"do": "cancel", "until": "your_next_turn", "player": 1}]}
    states = engine.load_position({"player": players, "base": [{"name": "A", "cards": [cancelled]}]})
    engine.apply(states, engine.describe_options(states[0]).index(END))
    assert engine.describe_options(states[0]) == ["play Scout on A", END]
