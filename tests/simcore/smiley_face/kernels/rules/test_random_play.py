"""Seeded play with every state audited, under the usual rules and under any that the limits allow."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.smiley_face.cards import MISCHIEF_NAMES
from simcore.smiley_face.settings import LIMITS, SWITCHES
from tests.simcore.smiley_face.audit import area_scores, audit
from tests.simcore.smiley_face.table import GAME, HEURISTIC, RANDOM, engine_with, moments, seatings


@pytest.mark.parametrize("players", GAME.player_counts)
def test_every_state_passes_the_audit(players):
    for states in moments(engine_with(), 4, players):
        audit(engine_with(), states[0])


def test_the_audit_notices_a_lost_card_and_an_illegal_option():
    for field, change in (("n_deck", -1), ("options", 1)):
        states = engine_with().deal(seatings(1, 4))
        states[field] += change
        with pytest.raises(AssertionError):
            audit(engine_with(), states[0])


def allowed(name):
    most, least, lengths = LIMITS[name]
    number = st.sampled_from([least, most]) | st.integers(least, most)
    return st.lists(number, min_size=lengths[0], max_size=lengths[-1]) if lengths else number


ANY_RULES = st.fixed_dictionaries({name: allowed(name) for name in LIMITS} | dict.fromkeys(SWITCHES, st.booleans()))


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(ANY_RULES, st.integers(4, 8))
def test_any_rules_within_the_limits_play_soundly(rules, players):
    rules["tokens"] += [1] * (len(rules["round_points"]) - len(rules["tokens"]))
    rules["emotion_copies"][0] += not any(rules["emotion_copies"])
    engine = engine_with(**rules)
    for index, states in enumerate(moments(engine, 1, players)):
        if index % 5 == 0:
            audit(engine, states[0])
            assert not states["n_options"][0] or np.isfinite(engine.rate(states, HEURISTIC, 0)).all()
    for agent in (RANDOM, HEURISTIC):
        assert engine.play(seatings(20, players), [agent])["seats"]["win"].sum() == pytest.approx(20)


def test_the_largest_rules_play_soundly():
    most = {name: [most] * lengths[-1] if lengths else most for name, (most, _, lengths) in LIMITS.items()}
    engine = engine_with(**most)
    states = engine.deal(seatings(20, 8))
    engine.finish(states, seatings(20, 8), [HEURISTIC])
    for state in states:
        audit(engine, state)


EFFECTS = {
    "peek_tokens": "peek", "peek_hand": "peek", "boost": "boost", "steal_three": "steal", "steal_four": "steal",
    "void_fives": "table", "trade_hand": "take", "swap_played": "swap", "promote_suit": "promote",
    "take_back": "take_back", "oust_supporter": "oust", "cancel_round": "no_winner", "swap_rewards": "gain_points",
}  # fmt: skip


@pytest.mark.parametrize("agent", [RANDOM, HEURISTIC])
def test_every_mischief_kind_takes_effect_in_play(agent):
    events = engine_with().play(seatings(300, 5), [agent], logged=300)["events"]
    plays = events.with_columns(then=pl.col("verb").shift(-1)).filter(verb="play")
    seen = set(plays.select("source", "then").iter_rows())
    assert [kind for kind in MISCHIEF_NAMES if (kind, EFFECTS[kind]) not in seen] == []


def test_the_logged_scores_are_those_of_the_areas():
    engine = engine_with()
    states, compared = engine.deal(seatings(1, 6), logging=True), 0
    while states["n_options"][0]:
        position = engine.save_position(states[0])
        if "pending" not in position:
            told = dict(engine.logged_events().filter(verb="table", round=position["round"])["actor", "amount"].rows())
            assert [told.get(seat, 0) for seat in range(6)] == area_scores(position, engine.rules["settings"])
            compared += 1
        engine.apply(states, engine.choose(states, HEURISTIC, 0))
    assert compared > 50
