"""The kinds of agent that every game has. Loads no numba."""

import re
from collections.abc import Iterable

from simcore.errors import InputError
from simcore.game import Agent
from simcore.inputs.names import match
from simcore.networks.files import shipped

MAX_SIMULATIONS = 1_000_000
NETWORKED = ("learned", "instinct")
PLAIN = ("random", "heuristic", *NETWORKED)
WEIGHTED = ("heuristic", "search")  # The kinds that a strategy file can give weights.
SEARCH = re.compile(r"(heuristic[\s_-]*)?search\s*(?::(.*)|[\s=_-]*(\d*))", re.IGNORECASE | re.DOTALL)


def basic_agent(word: str, game: str, others: Iterable[str], place: str) -> Agent:
    """One of `PLAIN`, `search:N` or `heuristic-search:N`, or else the heuristic under one of the other names."""
    if not (search := SEARCH.fullmatch(word)):
        name = match(word, [*PLAIN, "search:200", "heuristic-search:200", *others], "agent", place)
        if SEARCH.fullmatch(name):
            return basic_agent(name, game, (), place)
        return Agent(name, name if name in PLAIN else "heuristic", network=shipped(game) if name in NETWORKED else None)
    count = _simulations((search[2] or search[3] or "").strip().lower(), word, place)
    if search[1]:
        return Agent(f"heuristic-search:{count}", "search", count)
    return Agent(f"search:{count}", "search", count, network=shipped(game))


def _simulations(written: str, word: str, place: str) -> int:
    try:
        count = float(re.sub(r"k$", "e3", written))
    except ValueError:
        count = 0.0
    if not (1 <= count <= MAX_SIMULATIONS and count.is_integer()):
        error = InputError(
            f"The agent '{word}' needs a whole number of simulations from 1 to {MAX_SIMULATIONS:,}, as in search:200."
        )
        raise error.within(place) if place else error
    return int(count)
