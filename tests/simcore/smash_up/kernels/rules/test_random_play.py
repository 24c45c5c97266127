"""Seeded play with every state audited, and a check that the audit itself notices damage."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from tests.simcore.moments import SECRETIVE
from tests.simcore.smash_up.audit import audit, rearrange
from tests.simcore.smash_up.games import (
    RANDOM,
    engine_with,
    expanded_engine,
    mixed_seatings,
    moments,
    seatings,
)
from tests.simcore.smash_up.promises import assert_promises_are_kept, copied, out_of_date, told_apart
from tests.simcore.smash_up.table import Table, seat

CHANGEABLE = ("Shapeshifters", "Kitty Cats", "Time Travelers", "Ghosts", "Giant Ants", "Fairies")


@pytest.mark.parametrize(
    ("players", "overlap", "games"), [(2, False, 16), (3, False, 5), (4, False, 4), (2, True, 5), (4, True, 2)]
)
def test_every_state_of_seeded_games_is_sound(players, overlap, games):
    engine = engine_with(overlap=overlap)
    for seating in seatings(games, players, overlap=overlap):
        for states in moments(engine, np.array([seating])):
            audit(engine, states[0])
        assert states["win"].sum() == 1


@pytest.fixture(scope="module")
def midgame():
    engine = engine_with()
    states = next(one for one in moments(engine, seatings(1, 3)) if one["turn"] > 12 and not one["depth"]).copy()
    states["logging"] = False
    return engine, states


@pytest.mark.parametrize(
    ("field", "damage"),
    [
        ("hand", lambda hands: hands & (hands - 1)),
        ("discards", lambda discards: discards | 0xFF),
        ("known", lambda known: known | 0xFFFF),
        ("seen", lambda seen: seen | 0xFF_FFFF_FFFF),
        ("counters", lambda counters: counters + 1),
        ("options", lambda options: np.roll(options, -1)),
        ("win", lambda shares: shares + 1),
    ],
)
def test_the_audit_notices_damage(midgame, field, damage):
    engine, states = midgame[0], midgame[1].copy()
    audit(engine, states[0])
    states[field], states["stale"] = damage(states[field]), True
    with pytest.raises(AssertionError):
        audit(engine, states[0])


def test_rearranging_changes_hidden_cards_and_nothing_that_the_seat_sees(midgame):
    engine, states = midgame
    other, me = states.copy(), states["seat"][0]
    rearrange(engine, other, np.random.default_rng(0))
    audit(engine, other[0])
    assert (other["hand"][0, :3] == states["hand"][0, :3]).tolist() == [rival == me for rival in range(3)]
    assert (engine.observe(other, me) == engine.observe(states, me)).all()


@pytest.mark.parametrize("among", [(), SECRETIVE, CHANGEABLE], ids=["any", "secretive", "changeable"])
def test_games_with_expansions_are_sound_and_nobody_cheats(among):
    engine = expanded_engine()
    assert_promises_are_kept(engine, mixed_seatings(engine, 9, among=among), np.random.default_rng(0))
    for states in moments(engine, mixed_seatings(engine, 1, among=among)):
        audit(engine, states[0])


def test_the_vp_columns_sum_to_the_score_with_expansions():
    engine = expanded_engine()
    seats = engine.play(mixed_seatings(engine, 600), [RANDOM])["seats"]
    assert seats["vp_penalty"].min() < 0 == seats["vp_penalty"].max()
    assert seats.select(pl.sum_horizontal("^vp_.*$")).to_series().to_list() == seats["score"].to_list()


def told_games():
    engine = expanded_engine()
    seated = mixed_seatings(engine, 2, among=(*SECRETIVE[:3], *CHANGEABLE[:3]))
    return engine.play(seated, [RANDOM], logged=2)["events"].write_csv()


def test_games_with_expansions_go_the_same_way_without_the_compiler():
    program = f"from {__name__} import told_games; print(told_games(), end='')"
    plain = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONUTF8": "1"},
        cwd=Path(__file__).parents[5],
        capture_output=True,
        encoding="utf-8",
    )
    assert plain.stdout.splitlines() == told_games().splitlines(), plain.stderr


@pytest.fixture(scope="module")
def tangle():
    """A moment with a Madness card, a copy, a borrowed minion, a held one and a secret order."""
    copying = 'Copycat {copying = "War Raptor", effects = [{do = "copy"}]}'
    borrowed = 'King Rex {owner = 1, effects = [{do = "take_control"}]}'
    first = seat("Madness", factions="Elder Things", a=[copying, borrowed])
    order = {"bundles": [{"deck": [1, 2], "seen_by": {"0": [1, 2]}}]}
    second = seat("Howl", "Upgrade, Rampage", more=order, b="Ghost + Make Contact")
    t = Table(first, second)
    t.states["logging"] = False
    return t.engine, t.states


@pytest.mark.parametrize(
    ("field", "damage"),
    [
        ("supply", lambda supply: supply + 1),
        ("lent", np.zeros_like),
        ("controlled", lambda slots: np.roll(slots, 1)),
        ("captors", np.zeros_like),
        ("copied", np.zeros_like),
        ("lasting_effects", np.zeros_like),
        ("bundled", np.zeros_like),
        ("glimpsed", lambda cards: ~cards & 0xFF),
    ],
)
def test_the_audit_notices_damage_to_what_expansions_add(tangle, field, damage):
    engine, states = tangle[0], copied(tangle[1])
    states[field] = damage(states[field])
    with pytest.raises(AssertionError):
        audit(engine, states[0])


def test_a_power_that_is_out_of_date_and_a_lost_memory_are_noticed(tangle):
    engine, states = tangle[0], copied(tangle[1])
    engine.observe(states, 0)
    forgetful, wrong = copied(states), copied(states)
    forgetful["glimpsed"], wrong["power"] = 0, 9
    assert "observation" in told_apart(engine, states, forgetful)
    assert out_of_date(engine, states) == {} and "power" in out_of_date(engine, wrong)
