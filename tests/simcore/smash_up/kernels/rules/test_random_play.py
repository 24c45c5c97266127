"""Seeded play with every state audited, and a check that the audit itself notices damage."""

import numpy as np
import pytest

from tests.simcore.smash_up.audit import audit, rearrange
from tests.simcore.smash_up.games import engine_with, moments, seatings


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
    other, seat = states.copy(), states["seat"][0]
    rearrange(engine, other, np.random.default_rng(0))
    audit(engine, other[0])
    assert (other["hand"][0, :3] == states["hand"][0, :3]).tolist() == [rival == seat for rival in range(3)]
    assert (engine.observe(other, seat) == engine.observe(states, seat)).all()
