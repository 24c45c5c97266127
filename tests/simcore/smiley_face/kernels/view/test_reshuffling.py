"""Redealing what a seat cannot know."""

import numpy as np
import pytest

from tests.simcore.smiley_face.audit import audit, rearrange
from tests.simcore.smiley_face.table import engine_with, moments


@pytest.mark.parametrize("players", [4, 8])
@pytest.mark.parametrize("redeal", ["reshuffle", "guess"])
def test_a_redeal_is_sound_and_depends_only_on_what_the_seat_knows(players, redeal):
    engine, rng = engine_with(mischief_copies=[4, 6, 2, 1, 1, 1, 6, 1, 1, 6, 1, 0, 2]), np.random.default_rng(0)
    for states in list(moments(engine, 3, players))[::3]:
        if states["n_options"][0]:
            twin, seen = states.copy(), engine.observe(states, states["seat"])
            rearrange(engine, twin, rng)
            audit(engine, twin[0])
            getattr(engine, redeal)(states, 5), getattr(engine, redeal)(twin, 5)
            audit(engine, states[0])
            assert states == twin
            assert (engine.observe(states, states["seat"]) == seen).all()
