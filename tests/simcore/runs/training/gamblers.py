"""A faction that no network has met, whose best play is known: its Wager gives 1 VP to you, or to your rival."""

import numpy as np

from simcore import make_plans
from simcore.registry import definition
from simcore.runs.schedule import seatings

GAMBLERS = """
name = "Gamblers"

[[card]]
name = "Dealer"
type = "minion"
copies = 10
power = 3

[[card]]
name = "Wager"
type = "action"
copies = 10
[[card.ability]]
when = "play"
steps = [{ do = "either", options = [[{ do = "gain_vp", who = "others" }], [{ do = "gain_vp" }]] }]
"""
FOR_ITSELF = 1
SHORT = ["game.target_vp=10"]


def gamblers_plan(folder, **options):
    path = folder / "gamblers.toml"
    path.write_text(GAMBLERS)
    return make_plans(faction_files=[path], **{"seed": 1, "sets": SHORT, "events": 0} | options)[0]


def wagers(plan, agent, games=30):
    """The branch that an agent would take at each Wager of some random games."""
    engine, rng, taken = definition(plan.game).engine(plan.rules), np.random.default_rng(0), []
    states = engine.deal(seatings(plan, 0, games))
    wager = engine.names.index("Wager")
    for _ in range(60):
        top = states["frames"][np.arange(games), np.maximum(states["depth"] - 1, 0)]
        is_asked = (states["depth"] > 0) & (top["printed"] == wager) & (states["n_options"] == 2)
        taken += list(engine.choose(states, agent, 0)[is_asked])
        engine.apply(states, rng.integers(np.maximum(states["n_options"], 1)))
    return np.array(taken)
