"""The kinds of agent that every game has: `random`, `heuristic` and `search:N`. Loads no numba."""

import re
from collections.abc import Iterable

from simcore.errors import InputError
from simcore.game import Agent
from simcore.inputs.names import match

MAX_SIMULATIONS = 1_000_000
SEARCH = re.compile(r"search\s*(?::(.*)|[\s=_-]*(\d*))", re.IGNORECASE | re.DOTALL)


def basic_agent(word: str, others: Iterable[str], place: str) -> Agent:
    """`random`, `heuristic`, `search:N`, or else the heuristic under one of the other names."""
    if not (search := SEARCH.fullmatch(word)):
        name = match(word, ["random", "heuristic", "search:200", *others], "agent", place)
        return basic_agent(name, (), place) if name.startswith("search:") else Agent(name, _kind(name))
    written = (search[1] or search[2] or "").strip().lower()
    try:
        count = float(re.sub(r"k$", "e3", written))
    except ValueError:
        count = 0.0
    if not (1 <= count <= MAX_SIMULATIONS and count.is_integer()):
        error = InputError(
            f"The agent '{word}' needs a whole number of simulations from 1 to {MAX_SIMULATIONS:,}, as in search:200."
        )
        raise error.within(place) if place else error
    return Agent(f"search:{count:.0f}", "search", int(count))


def _kind(name: str) -> str:
    return "random" if name == "random" else "heuristic"
