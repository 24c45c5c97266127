"""Playing one game of a plan again, a decision at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from simcore.runs.schedule import seatings

if TYPE_CHECKING:
    from simcore.engine import Engine, States
    from simcore.runs.plan import Plan


def decisions(engine: Engine, plan: Plan, game_id: int) -> Iterator[tuple[States, int | None]]:
    """The game at each decision with the option that is then taken, and at its end with None. Its events are logged."""
    seating = seatings(plan, game_id, game_id + 1)
    states = engine.deal(seating, logging=True)
    while states["n_options"][0]:
        agent = plan.agents[seating["policy"][0][states["seat"][0]]]
        before = states.copy()
        option = int(engine.choose(states, agent, seating["seed"])[0])
        yield before, option
        engine.apply(states, option)
    yield states, None
