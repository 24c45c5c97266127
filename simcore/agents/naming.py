"""Agents as users name them, and strategy files. Loads no numba.

An agent is `random`, `heuristic`, `search:N`, a built-in strategy or the path of a strategy file, followed by any
number of restrictions such as `:never=support` or `:never=Zapbot@6-7`.
"""

import errno
import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from simcore.errors import InputError, Problems, read_each
from simcore.game import GAMES, Agent, Definition, Document, Restriction, Rules, definition
from simcore.inputs.names import candidates, match
from simcore.inputs.userfiles import locate, parse_toml, read_toml
from simcore.kernels.layout import LAST_STAGE
from simcore.saving import expanded, numbered

MAX_AGENTS = 64
MAX_SIMULATIONS = 1_000_000
MAX_WEIGHT = 1e6

_NEVER = re.compile(r"\s*:\s*never\s*=", re.IGNORECASE)
_SEARCH = re.compile(r"search\s*(?::(.*)|[\s=_-]*(\d*))", re.IGNORECASE | re.DOTALL)
_ROUNDS = re.compile(r"(?P<topic>.*)@\s*(?P<first>\d{0,9})\s*(?:(?P<dash>[-–])\s*(?P<last>\d{0,9}))?", re.DOTALL)


def strategies(game: str) -> dict[str, Traversable]:
    """A game's built-in strategy files, by name."""
    folder = files("simcore") / game.replace("-", "_") / "strategies"
    found = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {file.name.removesuffix(".toml"): file for file in found if file.name.endswith(".toml")}


def parse_agents(text: str | Sequence[str], game: Definition, rules: Rules) -> tuple[Agent, ...]:
    """The agents of a comma-separated text, or of a list. Different agents get different names."""
    specs = [spec.strip() for spec in (text.split(",") if isinstance(text, str) else text)]
    if not specs or not all(specs):
        raise InputError(f"An agent is missing in '{','.join(specs)}'. Write, for example, heuristic,random.")
    if len(specs) > MAX_AGENTS:
        raise InputError(f"{len(specs)} agents are more than the limit of {MAX_AGENTS}.")
    agents = [parse_agent(spec, game, rules) for spec in specs]
    meanings: dict[str, set[tuple[str, str]]] = {}  # Files in different folders may share a name.
    for agent, spec in zip(agents, specs, strict=True):
        meanings.setdefault(agent.name, set()).add((repr(agent), _file_of(spec)))
    return tuple(
        replace(a, name=spec) if len(meanings[a.name]) > 1 else a for a, spec in zip(agents, specs, strict=True)
    )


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
    return restrict(agent, (_restriction(never, game, rules, f"Agent '{spec}'") for never in nevers))


def restrict(agent: Agent, restrictions: Iterable[Restriction]) -> Agent:
    """An agent with more restrictions, named as `parse_agent` would read it."""
    added = tuple(restrictions)
    name = agent.name + "".join(f":never={_written(restriction)}" for restriction in added)
    return replace(agent, name=name, restrictions=agent.restrictions + added)


def strategy_by_game(document: Document, rules: Mapping[str, Rules]) -> dict[str, Agent]:
    """What a strategy file means in each of some games that it fits. Raises InputError if it fits none."""
    named = [value for key, value in document.data.items() if candidates(key, ["game"]) and isinstance(value, str)]
    meant = candidates(named[0], rules) if named else []
    agents, errors = {}, []
    for name in meant or rules:
        try:
            agents[name] = _from_document(document, Path(document.place).name, definition(name), rules[name])
        except InputError as error:
            errors.append(str(error))
    if not agents:
        raise InputError("\n".join(dict.fromkeys([error for error in errors if "Did you mean" in error] or errors)))
    return agents


def strategy_text(agent: Agent, game: Definition, about: str) -> str:
    """An agent as a strategy file, with the meaning of each weight beside it."""
    kind = f"search:{agent.simulations}" if agent.kind == "search" else agent.kind
    lines = [f"about = {_quoted(about)}", f'game = "{game.name}"', f'agent = "{kind}"']
    if agent.restrictions:
        lines.append(f"never = [{', '.join(_quoted(_written(restriction)) for restriction in agent.restrictions)}]")
    lines += ["", "[weights]"]
    lines += [f"{name} = {float(value)!r}  # {game.weights[name].meaning}" for name, value in agent.weights.items()]
    return "\n".join(lines) + "\n"


def new_strategy_path(path: Path | None, game: str) -> Path:
    """Where a new strategy file can be written, checked before the work that fills it. Nothing is overwritten."""
    if path is None:
        path = next(name for name in numbered(Path(f"tuned-{game}.toml")) if not os.path.lexists(name))
    path = expanded(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "it exists")
        TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"{path}: cannot write a new file here: {error.strerror}. Choose another --out.") from None
    return path


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # TOML reads a JSON string.


def _written(restriction: Restriction) -> str:
    topic, first, last = restriction
    if first == last:
        return f"{topic}@{first}"
    return topic if (first, last) == (1, None) else f"{topic}@{first}-{last or ''}"


def _is_path(word: str) -> bool:
    return word.lower().endswith(".toml") or "/" in word or os.sep in word


def _file_of(spec: str) -> str:
    """The file that an agent is read from, or nothing."""
    word = _NEVER.split(spec)[0]
    return os.path.realpath(expanded(word)) if _is_path(word) else ""


def _base_agent(word: str, game: Definition, rules: Rules) -> Agent:
    if _is_path(word):
        return _from_document(read_toml(word), Path(word).name, game, rules)
    built_in = strategies(game.name)
    if not _SEARCH.fullmatch(word) and not candidates(word, ["random", "heuristic", *built_in]):
        for other in GAMES:
            if found := candidates(word, strategies(other)):
                raise InputError(f"The agent '{found[0]}' plays {other}, not {game.name}.")
        if ":" in word:
            raise InputError(f"There is no agent '{word}'. Write search:200, or heuristic:never=NAME to forbid a play.")
        if os.path.isfile(word):  # noqa: PTH113 - Unlike pathlib's, it takes any text without raising.
            return _from_document(read_toml(word), word, game, rules)
    agent = _rung(word, built_in, "")
    if agent.name not in built_in:
        return agent
    document = parse_toml(built_in[agent.name].read_text("utf-8"), f"Strategy {agent.name}")
    return _from_document(document, agent.name, game, rules)


def _rung(word: str, others: Iterable[str], place: str) -> Agent:
    """`random`, `heuristic`, `search:N`, or else the heuristic under one of the other names."""
    if not (search := _SEARCH.fullmatch(word)):
        name = match(word, ["random", "heuristic", "search:200", *others], "agent", place)
        return _rung(name, (), place) if name.startswith("search:") else Agent(name, _kind(name))
    written = (search[1] or search[2] or "").strip().lower()
    try:
        count = float(re.sub(r"k$", "e3", written))
    except ValueError:
        count = 0.0
    if not (1 <= count <= MAX_SIMULATIONS and count.is_integer()):
        raise InputError(
            f"{place + ': ' if place else ''}The agent '{word}' needs a whole number of simulations from 1 to "
            f"{MAX_SIMULATIONS:,}, as in search:200."
        )
    return Agent(f"search:{count:.0f}", "search", int(count))


def _kind(name: str) -> str:
    return "random" if name == "random" else "heuristic"


def _restriction(text: str, game: Definition, rules: Rules, place: str) -> Restriction:
    found = _ROUNDS.fullmatch(text.strip())
    if not found or candidates(text, game.topics(rules)):
        return _checked(text, 1, None, game, rules, place)
    if not (found["first"] or found["last"]):
        raise InputError(f"{place}: give rounds after '@', as in @6, @1-3 or @6- (from round 6 on).")
    last = found["last"] if found["dash"] else found["first"]
    return _checked(found["topic"], int(found["first"] or 1), int(last) if last else None, game, rules, place)


def _checked(topic: str, first: Any, last: Any, game: Definition, rules: Rules, place: str) -> Restriction:
    for number in (first, first if last is None else last):
        if type(number) is not int or not 1 <= number <= LAST_STAGE:
            raise InputError(f"{place}: a round must be a whole number from 1 to {LAST_STAGE}, not {number!r}.")
    if last is not None and last < first:
        raise InputError(f"{place}: the last round, {last}, is before the first, {first}.")
    return Restriction(match(topic, game.topics(rules), "card or move", place), first, last)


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


def _from_document(document: Document, name: str, game: Definition, rules: Rules) -> Agent:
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
            agent = _rung(data.get("agent", "heuristic"), (), locate(document, "agent"))
        with problems.noted():
            restrictions = _nevers(data.get("never", []), document, game, rules)
        weights = _weights(data.get("weights", {}), document, game, problems)
    if weights and agent.kind == "random":
        raise InputError(f'{locate(document, "weights")}: the random agent has no weights. Use agent = "heuristic".')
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
            return _restriction(entry, game, rules, locate(document, "never", entry))
        place, keys = locate(document, "never", index), ("topic", "first_round", "last_round")
        with Problems() as problems:
            table = _table(entry, keys, "key", document, problems, "never", index) if isinstance(entry, Mapping) else {}
        if not isinstance(table.get("topic"), str):
            raise InputError(f'{place}: name a card or move, as in never = ["NAME"], or topic = "NAME" in [[never]].')
        return _checked(table["topic"], table.get("first_round", 1), table.get("last_round"), game, rules, place)

    listed = entries if isinstance(entries, list) else [entries]
    return tuple(read_each(read, range(len(listed))))
