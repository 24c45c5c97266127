"""Strategy files: finding the built-in ones, reading one and writing one. Loads no numba."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from simcore.agents.kinds import WEIGHTED, basic_agent
from simcore.agents.restrictions import checked_restriction, parse_restriction, restriction_text
from simcore.errors import InputError, Problems, likeliest, read_each
from simcore.game import Agent, Definition, Document, Restriction, Rules
from simcore.inputs.names import candidates, match
from simcore.inputs.userfiles import locate
from simcore.registry import GAMES, definition, package_name
from simcore.saving import new_path, numbered

MAX_WEIGHT = 1e6


def strategies(game: str) -> dict[str, Traversable]:
    """A game's built-in strategy files, by name."""
    folder = files("simcore") / package_name(game) / "strategies"
    found = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {file.name.removesuffix(".toml"): file for file in found if file.name.endswith(".toml")}


def strategy_by_game(document: Document, rules: Mapping[str, Rules]) -> dict[str, Agent]:
    """What a strategy file means in each of some games that it fits. Raises InputError if it fits none."""
    named = [value for key, value in document.data.items() if candidates(key, ["game"]) and isinstance(value, str)]
    meant = candidates(named[0], rules) if named else []
    agents, errors = {}, []
    for name in meant or rules:
        try:
            agents[name] = read_strategy(document, Path(document.place).name, definition(name), rules[name])
        except InputError as error:
            errors.append(error)
    if not agents:
        raise likeliest(errors)
    return agents


def strategy_text(agent: Agent, game: Definition, about: str) -> str:
    """An agent as a strategy file, with the meaning of each weight beside it."""
    kind = f"search:{agent.simulations}" if agent.kind == "search" else agent.kind
    lines = [f"about = {_quoted(about)}", f'game = "{game.name}"', f'agent = "{kind}"']
    if agent.restrictions:
        lines.append(
            f"never = [{', '.join(_quoted(restriction_text(restriction)) for restriction in agent.restrictions)}]"
        )
    lines += ["", "[weights]"]
    lines += [f"{name} = {float(value)!r}  # {game.weights[name].meaning}" for name, value in agent.weights.items()]
    return "\n".join(lines) + "\n"


def new_strategy_path(path: Path | None, game: str) -> Path:
    """A `new_path`, by default the first free one of its kind in this folder."""
    if path is None:
        path = next(name for name in numbered(Path(f"tuned-{game}.toml")) if not os.path.lexists(name))
    return new_path(path)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # TOML reads a JSON string.


def _table(
    table: Any, keys: Iterable[str], what: str, document: Document, problems: Problems, *path: str | int
) -> dict[str, Any]:
    """A table's known keys, spelt as we spell them."""
    if not isinstance(table, Mapping):
        raise InputError(f"{locate(document, *path)}: '{path[0]}' must be a table, with a line for each {what}.")
    found: dict[str, Any] = {}
    for key, value in table.items():
        with problems.noted():
            name = match(key, keys, what, locate(document, *path, key))
            if name in found:
                raise InputError(f"{locate(document, *path, key)}: '{name}' is given twice. Remove one.")
            found[name] = value
    return found


def read_strategy(document: Document, name: str, game: Definition, rules: Rules) -> Agent:
    if not document.data:
        raise InputError(f"{document.place}: the file is empty. A strategy file has [weights], or never = [...].")
    with Problems() as problems:
        data = _table(document.data, ("about", "game", "agent", "weights", "never"), "key", document, problems)
        for key in ("about", "game", "agent"):
            if not isinstance(data.get(key, ""), str):
                raise InputError(f"{locate(document, key)}: '{key}' must be a text in quotes.")
        if (meant := match(data.get("game", game.name), GAMES, "game", locate(document, "game"))) != game.name:
            raise InputError(f"{locate(document, 'game')}: this strategy plays {meant}, not {game.name}.")
        with problems.noted():
            agent = basic_agent(data.get("agent", "heuristic"), game.name, (), locate(document, "agent"))
        with problems.noted():
            restrictions = _nevers(data.get("never", []), document, game, rules)
        weights = _weights(data.get("weights", {}), document, game, problems)
    if weights and agent.kind not in WEIGHTED:
        place = locate(document, "weights")
        raise InputError(f'{place}: the {agent.kind} agent takes no weights. Use agent = "heuristic".')
    if agent.kind == "search":  # In a file, it searches with the file's weights.
        agent = replace(agent, network=None)
    return replace(agent, name=name, weights=weights, restrictions=restrictions)


def _weights(table: Any, document: Document, game: Definition, problems: Problems) -> dict[str, float]:
    def number(name: str) -> float:
        value = given[name]
        try:
            weight = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            weight = math.nan
        if not abs(weight) <= MAX_WEIGHT:
            raise InputError(
                f"{locate(document, 'weights', name)}: '{name}' must be a number from -{MAX_WEIGHT:,.0f} to "
                f"{MAX_WEIGHT:,.0f}, such as 0.5, not {value!r}."
            )
        return weight

    if isinstance(table, Mapping) and candidates("never", table):
        raise InputError(f"{locate(document, 'weights', 'never')}: move the 'never' line above [weights].")
    given = _table(table, game.weights, f"{game.title} weight", document, problems, "weights")
    return dict(zip(given, read_each(number, given), strict=True))


def _nevers(entries: Any, document: Document, game: Definition, rules: Rules) -> tuple[Restriction, ...]:
    def read(index: int) -> Restriction:
        entry = listed[index]
        if isinstance(entry, str):
            return parse_restriction(entry, game, rules, locate(document, "never", entry))
        place = locate(document, "never", index)
        keys = ("topic", "first_round", "last_round")
        with Problems() as problems:
            table = _table(entry, keys, "key", document, problems, "never", index) if isinstance(entry, Mapping) else {}
        if not isinstance(table.get("topic"), str):
            raise InputError(f'{place}: name a card or move, as in never = ["NAME"], or topic = "NAME" in [[never]].')
        return checked_restriction(
            table["topic"], table.get("first_round", 1), table.get("last_round"), game, rules, place
        )

    listed = entries if isinstance(entries, list) else [entries]
    return tuple(read_each(read, range(len(listed))))
