"""Agents as users name them. Loads no numba.

An agent is one of those in `kinds.py`, a built-in strategy, or the path of a strategy file or a network file, followed
by any number of restrictions such as `:never=support` or `:never=Zapbot@6-7`.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simcore.agents.kinds import PLAIN, SEARCH, basic_agent
from simcore.agents.restrictions import parse_restriction, restrict
from simcore.agents.strategies import read_strategy, strategies
from simcore.errors import InputError
from simcore.game import Agent, Definition, Rules
from simcore.inputs.names import candidates
from simcore.inputs.userfiles import parse_toml, read_toml
from simcore.networks.files import SUFFIX, read_network
from simcore.registry import GAMES
from simcore.saving import expanded

MAX_AGENTS = 64

_NEVER = re.compile(r"\s*:\s*never\s*=", re.IGNORECASE)


def parse_agents(text: str | Sequence[str], game: Definition, rules: Rules) -> tuple[Agent, ...]:
    """The agents of a comma-separated text, or of a list. Different agents get different names."""
    specs = [spec.strip() for spec in (split_agents(text, game, rules) if isinstance(text, str) else text)]
    if not specs or not all(specs):
        raise InputError(f"An agent is missing in '{','.join(specs)}'. Write, for example, learned,random.")
    if len(specs) > MAX_AGENTS:
        raise InputError(f"{len(specs)} agents are more than the limit of {MAX_AGENTS}.")
    agents = [parse_agent(spec, game, rules) for spec in specs]
    meanings: dict[str, set[tuple[str, str]]] = {}  # Files in different folders may share a name.
    for agent, spec in zip(agents, specs, strict=True):
        meanings.setdefault(agent.name, set()).add((repr(agent), _file_of(spec)))
    return tuple(
        replace(a, name=spec) if len(meanings[a.name]) > 1 else a for a, spec in zip(agents, specs, strict=True)
    )


def split_agents(text: str, game: Definition, rules: Rules) -> list[str]:
    """A text split at its commas, but for one in the name of a forbidden card."""
    specs: list[str] = []
    for piece in text.split(","):
        if specs and _ends_in_card(specs[-1], piece, game, rules):
            specs[-1] += f",{piece}"
        else:
            specs.append(piece)
    return specs


def _ends_in_card(spec: str, rest: str, game: Definition, rules: Rules) -> bool:
    """Whether an agent's last restriction and what follows the next comma are one name."""
    _, *nevers = _NEVER.split(spec)
    ending = _NEVER.split(rest)[0].partition("@")[0]
    if not nevers or not ending.strip():
        return False
    name = f"{nevers[-1]},{ending}"
    return bool(candidates(name, game.topics(rules)) or game.how_to_load(name, rules))


def check_names(agents: Sequence[Agent]) -> None:
    """Refuse different agents under one name, which the tables could not tell apart."""
    first: dict[str, Agent] = {}
    for agent in agents:
        if first.setdefault(agent.name, agent) != agent:
            raise InputError(f"Two different agents are both called '{agent.name}'. Give each a name of its own.")


def parse_agent(spec: str, game: Definition, rules: Rules) -> Agent:
    """One agent, with its restrictions."""
    base, *nevers = _NEVER.split(spec.strip())
    agent = _base_agent(base, game, rules)
    return restrict(agent, (parse_restriction(never, game, rules, f"Agent '{spec}'") for never in nevers))


def _is_path(word: str) -> bool:
    return word.lower().endswith((".toml", SUFFIX)) or "/" in word or os.sep in word


def _file_of(spec: str) -> str:
    """The file that an agent is read from, or nothing."""
    word = _NEVER.split(spec)[0]
    return os.path.realpath(expanded(word)) if _is_path(word) else ""


def _base_agent(word: str, game: Definition, rules: Rules) -> Agent:
    if word.lower().endswith(SUFFIX):
        return Agent(Path(word).name, "learned", network=read_network(word, game.name))
    if _is_path(word):
        return read_strategy(read_toml(word), Path(word).name, game, rules)
    built_in = strategies(game.name)
    if not SEARCH.fullmatch(word) and not candidates(word, [*PLAIN, *built_in]):
        for other in GAMES:
            if found := candidates(word, strategies(other)):
                raise InputError(f"The agent '{found[0]}' plays {other}, not {game.name}.")
        if ":" in word:
            raise InputError(f"There is no agent '{word}'. Write search:200, or learned:never=NAME to forbid a play.")
        if os.path.isfile(word):  # noqa: PTH113 - Unlike pathlib's, it takes any text without raising.
            return read_strategy(read_toml(word), word, game, rules)
    agent = basic_agent(word, game.name, built_in, "")
    if agent.name not in built_in:
        return agent
    document = parse_toml(built_in[agent.name].read_text("utf-8"), f"Strategy {agent.name}")
    return read_strategy(document, agent.name, game, rules)
