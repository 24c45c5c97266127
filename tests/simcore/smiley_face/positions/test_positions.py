"""Loading and saving positions, and the errors that bad ones get."""

import contextlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.errors import InputError
from simcore.jit.records import code_names
from simcore.smiley_face.kernels.codes import Phase
from tests.simcore.smiley_face.audit import audit
from tests.simcore.smiley_face.table import HEURISTIC, Table, engine_with, moments


def test_any_moment_can_be_saved_and_loaded():
    engine, decisions = engine_with(mischief_copies=[3] * 11 + [0, 3]), Counter()
    for states in moments(engine, 20, 5):
        kind = states["round_no"][0], states["phase"][0]
        if states["n_options"][0] and decisions[kind] < 2:
            position = engine.save_position(states[0])
            loaded = engine.load_position(position)
            assert engine.save_position(loaded[0]) == position
            assert engine.describe_options(loaded[0]) == engine.describe_options(states[0])
            assert (engine.observe(loaded, loaded["seat"]) == engine.observe(states, states["seat"])).all()
            decisions[kind] += 1
    assert {phase for _, phase in decisions} == set(code_names(Phase))


def test_a_position_leaves_unknown_cards_to_the_seed():
    def hands(seed):
        seats = [{"hand": ["ANGER 5", "?"]}, {"area": ["sadness 2 + 1"]}, {"hand": 3}, {"shown": ["take back"]}]
        return engine_with().save_position(engine_with().load_position({"Seats": seats}, seed)[0])["seat"]

    assert [len(seat["hand"]) for seat in hands(1)] == [2, 6, 3, 7] and hands(1) == hands(1) != hands(2)
    assert "Anger 5" in hands(1)[0]["hand"] and "take_back" in hands(1)[3]["hand"]


@pytest.mark.parametrize(
    ("seat", "position", "message"),
    [
        ({"hand": ["Angre 1"]}, {}, "seat 0, hand: .*Did you mean 'Anger 1'"),
        ({"hnad": []}, {}, "Did you mean 'hand'"),
        ({"hand": ["Anger 5"], "area": ["Anger 5"]}, {}, "2 of Anger 5, and the game has 1"),
        ({"area": ["boost"]}, {}, "no emotion card"),
        ({"area": ["Anger 1+3"]}, {}, "3 of boost, and the game has 2"),
        ({"area": ["Anger 1+2"], "hand": ["boost"]}, {}, "3 of boost, and the game has 2"),
        ({"hand": 71}, {}, "too few cards"),
        ({"supporter": 0}, {}, "must be another seat"),
        ({"tokens": [1]}, {}, "at most 0 tokens"),
        ({"tokens": [2, 2, 2]}, {"round": 7}, "more tokens worth 2"),
        ({"knows": {"1": ["Anger 1"]}}, {}, "do not fit"),
        ({}, {"round": 8}, "from 1 to 7"),
        ({}, {"turn": 4}, "from 0 to 3"),
        ({}, {"players": 9}, "4 to 8 players"),
        ({}, {"ranks": ["Anger"] * 4}, "each suit once"),
        ({}, {"game": "smash-up"}, "not smiley-face"),
        ({}, {"pending": {"decision": "gift", "seat": 1}}, "supporter = 0"),
        ({}, {"pending": {"decision": "swap_rewards"}}, "all seats out"),
    ],
)
def test_a_bad_position_is_refused(seat, position, message):
    with pytest.raises(InputError, match=message):
        Table(seat, **position)


JUNK = st.sampled_from([-1, 10**40, 1.5, "x", True, [], {}, [[]], [0], {"1": 9}])
PIECES = st.sampled_from(["Anger 1", "Sadness 3", "Sadness 3+1", "Surprise 4", "Happiness 2"])
CARDS = st.lists(st.sampled_from(["?", "Anger 1", "Anger 2", "boost", "swap_rewards", "trade_hand"]), max_size=2)
SEAT = st.fixed_dictionaries(
    {},
    optional={"hand": CARDS, "area": st.lists(PIECES, max_size=2), "out": st.booleans(), "tokens": st.integers(0, 1)},
)
PENDING = st.sampled_from(["boost", "peek_tokens", "steal_three", "swap_played", "trade_hand", "oust_supporter"])
PENDINGS = st.fixed_dictionaries({"decision": PENDING}) | st.fixed_dictionaries(
    {"decision": st.sampled_from(["gift", "return_card", "swap_with", "swap_rewards"])},
    optional={"seat": st.integers(0, 3), "cards": st.integers(1, 2), "card": PIECES},
)
KEYS = ["round", "ranks", "turn", "discards", "pending", "seat", "hand", "area", "supporter", "knows", "knows_tokens"]


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(SEAT, min_size=4, max_size=4), st.none() | PENDINGS, st.none() | st.sampled_from(KEYS), JUNK)
def test_any_position_is_refused_or_plays_soundly(seats, pending, key, junk):
    position = {"round": 6, "seat": seats} | ({"pending": pending} if pending else {})
    if key:
        (position if key in KEYS[:6] else seats[0])[key] = junk
    with contextlib.suppress(InputError):
        engine = engine_with()
        states = engine.load_position(position)
        for _ in range(5):
            engine.apply(states, engine.choose(states, HEURISTIC, 0))
        audit(engine, states[0])
