"""Reading options as people type them: counts, player counts, decks, `--set` and rules files."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from decimal import Decimal, DecimalException
from pathlib import Path
from typing import Any, NamedTuple

from simcore.errors import InputError
from simcore.game import Change, Document
from simcore.inputs.checking import read_rules_file
from simcore.inputs.names import candidates, fold
from simcore.inputs.userfiles import locate, parse_toml
from simcore.registry import GAMES

MAX_GAMES = 10**10

_COUNT = re.compile(r"([+-]?(?:\d{1,3}(?:[, ]\d{3})+|\d+(?:_\d+)*|(?=\.\d))(?:\.\d+)?(?:e[+-]?\d{1,6})?) ?([kmb]?)")
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


class Request(NamedTuple):
    """A change, with the game that the user addressed it to, if any."""

    change: Change
    game: str | None = None


def parse_count(text: str | float, option: str = "--games", least: int = 1, most: int = MAX_GAMES) -> int:
    """A whole number written as 1e6, 1_000_000, 1,000,000 or 250k."""
    written = " ".join(str(text).lower().split())
    found = _COUNT.fullmatch(written)
    if not found:
        raise InputError(f"{option}: '{text}' is not a number. Write it as 5000, 1e6, 1,000,000 or 250k.")
    if isinstance(text, str) and re.fullmatch(r"\d{1,3}\.\d{3}", written):
        raise InputError(f"{option}: '{text}' could be a fraction or thousands. Write a whole number without the dot.")
    try:
        count = Decimal(re.sub("[, _]", "", found[1])) * _SCALES[found[2]]
    except DecimalException:
        count = Decimal("Infinity")
    if not least <= count <= most or count != count.to_integral_value():
        raise InputError(f"{option} must be a whole number from {least:,} to {most:,}, not {text}.")
    return int(count)


def parse_players(players: str | int | Sequence[int]) -> tuple[int, ...]:
    """Player counts, from "4", "4,6" or "4-8"."""
    text = ",".join(map(str, players)) if isinstance(players, list | tuple | range) else str(players)
    counts: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,3})\s*(?:[-–]\s*(\d{1,3})\s*)?", part)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise InputError(f"--players: '{text}' is not a player count. Write it as 4, 4,6 or 4-8.")
        counts.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return tuple(sorted(counts))


def parse_decks(decks: str | Sequence[str | Sequence[str]]) -> list[tuple[str, str]]:
    """The pairs of names in "Aliens+Ninjas,Robots+Zombies", not yet matched to factions."""
    pairs = []
    for deck in decks.strip(", ").split(",") if isinstance(decks, str) else decks:
        names = [name.strip() for name in (deck.split("+") if isinstance(deck, str) else deck)]
        if len(names) != 2 or not all(names):
            raise InputError(f"'{'+'.join(names)}' is not a deck. Join two factions with +, as in Aliens+Ninjas.")
        pairs.append((names[0], names[1]))
    return pairs


def parse_names(names: Any, place: str) -> list[str]:
    """The names in a comma-separated text, or in a list."""
    items = list(names) if isinstance(names, list | tuple | set | frozenset) else [names]
    if not all(type(item) in (str, int) for item in items):
        raise InputError(f"{place}: give a name or a list of names, not {reprlib.repr(names)}.")
    texts = str(names).split(",") if isinstance(names, str | int) else map(str, items)
    return [text.strip() for text in texts if text.strip()]


def parse_expansions(expansions: Any, place: str) -> list[str]:
    """The words of `--expansions`, not yet matched to sets. There are none for "none"."""
    return [word for word in parse_names(expansions, place) if fold(word) != "none"]


def lists_expansions(change: Change) -> bool:
    """Whether a change is `game.expansions`, which says what to load."""
    return fold(change.owner) == "game" and bool(candidates(change.setting, ["expansions"]))


def parse_value(text: str) -> Any:
    """A value on the command line: TOML if it can be, a list if it has commas, or else text."""
    if not re.search(r"[\r\n#]", text):
        for written in (text, f"[{text}]"):
            try:
                return parse_toml(f"value = {written}", "--set").data["value"]
            except InputError:
                continue
    return [word.strip() for word in text.split(",")] if "," in text else text.strip()


def parse_set(text: str) -> Request:
    """One `--set`: Card.field, Faction/Card.field or game.setting, split at the last dot, then = and a value."""
    name, _, value = text.rpartition("=")
    owner, _, setting = name.rpartition(".")
    if not (owner.strip() and setting.strip() and value.strip()):
        raise InputError(f'--set "{text}": write name.field=value, as in "Zapbot.power=1", or game.setting=value.')
    return _request([owner.strip()], setting.strip(), parse_value(value), f'--set "{text}"')


def read_requests(rules_file: str | Path | None, sets: Sequence[str]) -> list[Request]:
    """The changes of a rules file, and then those of `--set`, each of which replaces an earlier one of its name."""
    requests: dict[tuple[str | None, str, str], Request] = {}
    if rules_file is not None:
        document = read_rules_file(rules_file)
        for request in _table_requests(document, document.data, []):
            if (earlier := requests.setdefault(_name(request), request)) is not request:
                change = request.change
                raise InputError(
                    f"{change.place}: {change.owner}.{change.setting} is already given ({earlier.change.place})."
                )
    for request in map(parse_set, sets):
        requests.pop(_name(request), None)
        requests[_name(request)] = request
    return list(requests.values())


def _name(request: Request) -> tuple[str | None, str, str]:
    return request.game, fold(request.change.owner), fold(request.change.setting)


def _table_requests(document: Document, table: dict[str, Any], path: list[str]) -> Iterator[Request]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _table_requests(document, value, [*path, key])
        else:
            owner, _, setting = key.rpartition(".")
            yield _request([*path, owner] if owner else path, setting, _unquoted(value), locate(document, *path, key))


def _unquoted(value: Any) -> Any:
    """A number or truth value that was written in quotes, or else the value as it is."""
    if isinstance(value, list):
        return [_unquoted(item) for item in value]
    return parse_value(value) if isinstance(value, str) and re.fullmatch(r"(?i)-?\d+|true|false", value) else value


def _request(path: list[str], setting: str, value: Any, place: str) -> Request:
    game = None
    if path and (first := candidates(path[0], ["game", *GAMES])):
        path = path[1:]
        game = first[0] if first[0] in GAMES else None
    owner = "/".join(path) or "game"
    return Request(Change(owner, setting, value, place), game)
