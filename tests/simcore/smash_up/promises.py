"""What must hold at any moment with any cards, and takes more than one state to check.

Each check takes many states at once, and returns the numbers of those that break a promise, by the promise's name.
"""

import numpy as np

from simcore.smash_up.kernels.codes import MAX_BASES, MAX_PLAYERS
from tests.simcore.moments import joined, picked
from tests.simcore.smash_up.audit import audit, rearrange
from tests.simcore.smash_up.games import HEURISTIC, RANDOM


def copied(states):
    return picked(states, np.arange(len(states)))


def sample(states, count, rng):
    return picked(states, rng.permutation(len(states))[:count])


def _differences(first, second):
    unequal = {name: (first[name] != second[name]).reshape(len(first[name]), -1).any(axis=1) for name in first}
    return {name: np.flatnonzero(rows).tolist() for name, rows in unequal.items() if rows.any()}


def _computed(engine, states, stale=False):
    states = copied(states)
    states["stale"] |= stale
    engine.observe(states, 0)  # This brings powers up to date.
    found = {field: states[field] for field in ("active", "frozen", "ignoring", "opted_out", "breakpoints")}
    is_minion = states["minions"][:, None] >> np.arange(64) & 1
    is_base = np.arange(MAX_BASES) < states["n_bases"][:, None]
    return found | {"power": states["power"] * is_minion, "totals": states["totals"] * is_base[:, :, None]}


def out_of_date(engine, states):
    """What the engine skips, thanks to the cards' marks, would have changed nothing. Nor does the heuristic's work."""
    rated, recomputed = copied(states), _computed(engine, states, stale=True)
    assert np.isfinite(engine.rate(rated, HEURISTIC, 1)).all()
    return _differences(_computed(engine, rated), recomputed) | _differences(_computed(engine, states), recomputed)


def _shown(engine, states):
    return {
        "observation": engine.observe(copied(states), states["seat"]),
        "keys": engine.keys(copied(states)),
        "features": engine.features(copied(states)),
        "ratings": engine.rate(copied(states), HEURISTIC, 1).round(6),
    }


def _imagined(engine, states):
    """What every seat would see a few decisions after a reshuffle."""
    states = copied(states)
    engine.reshuffle(states, 3)
    for _ in range(6):
        engine.apply(states, 0)
    seats = [np.minimum(seat, states["players"] - 1) for seat in range(MAX_PLAYERS)]
    return np.hstack([engine.observe(states, seat) for seat in seats])


def rearranged(engine, states, rng):
    states = copied(states)
    for number in range(len(states)):
        rearrange(engine, states[number : number + 1], rng)
    return states


def reshuffled(engine, states, rng):
    states = copied(states)
    engine.reshuffle(states, rng.integers(2**62, size=len(states)))
    return states


def told_apart(engine, states, twins):
    """The twins differ only in what the deciding seat cannot know."""
    views = [_shown(engine, some) | {"reshuffle": _imagined(engine, some)} for some in (states, twins)]
    return _differences(*views)


def _on_offer(states):
    offered = np.arange(states["options"].shape[1]) < states["n_options"][:, None]
    return {"options": states["options"] * offered, "score": states["score"], "hand": states["hand"]}


def watched_games(engine, seatings, rng):
    """Yield the games still going at each step of random play, asserting that to observe them changes nothing."""
    alone, watched = engine.deal(seatings), engine.deal(seatings)
    while len(alone):
        yield copied(alone)
        watched["stale"] = True
        engine.observe(watched, 0)
        options = engine.choose(copied(alone), RANDOM, rng.integers(2**62, size=len(alone)))
        engine.apply(alone, options)
        engine.apply(watched, options)
        assert _differences(_on_offer(alone), _on_offer(watched)) == {}
        alone, watched = (picked(states, alone["n_options"] > 0) for states in (alone, watched))


def assert_promises_are_kept(engine, seatings, rng):
    """In random games. The checks in plain Python are slow, so they take a sample."""
    states = joined(watched_games(engine, seatings, rng))
    assert out_of_date(engine, states) == {}
    delicate = picked(states, (states["depth"] > 0) | states["bundled"].any(axis=1))
    many, few = sample(delicate, 1500, rng), sample(delicate, 100, rng)
    assert told_apart(engine, many, reshuffled(engine, many, rng)) == {}
    twins = rearranged(engine, few, rng)
    assert told_apart(engine, few, twins) == {}
    for state, twin in zip(few, twins, strict=True):
        assert engine.describe_options(state) == engine.describe_options(twin)
    for state in joined([sample(states, 100, rng), few, reshuffled(engine, few, rng)]):
        audit(engine, state)
