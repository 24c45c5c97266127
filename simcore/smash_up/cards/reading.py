"""From a user's faction file to plain, checked data, or to one error that names each line and its fix."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from pydantic import ValidationError

from simcore.errors import MOST_PROBLEMS, InputError
from simcore.game import Document, Rules
from simcore.inputs.names import candidates, fold
from simcore.inputs.userfiles import parse_toml
from simcore.registry import GAMES
from simcore.smash_up.cards import combinations
from simcore.smash_up.cards.changes import check_whole
from simcore.smash_up.cards.faults import Fault, Faults, noted, shown
from simcore.smash_up.cards.parts import faults_in, spelled
from simcore.smash_up.cards.rulebook import Data, nested_tables
from simcore.smash_up.cards.schema import Base, Card, Faction
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.cards.vocabulary import MAX_BASES, MAX_CARDS, MAX_TABLES

_STRING = r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'[^'\n]*\''''
_HEADER = re.compile(rf"(?m){_STRING}|#.*|(?P<header>^ *\[\[?[\w .-]+\])")
_KEY = re.compile(rf"(?P<word>{_STRING}|[\w-]+)(?P<equals> *=)?|#.*|\n")
_ITEMS = {"steps": "step", "options": "option", "if": "condition", "ongoing": "ongoing effect"}


def checked(data: Data) -> Data:
    """A faction in the form that `tables.py` reads. Raises Fault."""
    if any(True for _ in islice(nested_tables(data), MAX_TABLES, None)):
        raise Fault(f"the file has more than {MAX_TABLES:,} tables.")
    try:
        faction: Any = Faction.model_validate(data, context=[])
    except ValidationError as error:
        faults = faults_in(error)
        raise Faults(faults + _combination_faults(data, faults)) from None
    for card in faction["card"]:
        card.setdefault("copies", 1)
    combinations.check(faction)
    return dict(faction)


def _combination_faults(data: Data, misshapen: list[Fault]) -> list[Fault]:
    """Those of the cards and bases that have the right shape, in a faction that has not."""
    faults: list[Fault] = []
    if len(misshapen) > MOST_PROBLEMS:
        return faults
    for key, table, most in (("card", Card, MAX_CARDS), ("base", Base, MAX_BASES)):
        written = _child(data, key) or []
        for number, given in enumerate(written[:most] if isinstance(written, list) else [written]):
            with suppress(ValidationError):
                entry: Any = table.model_validate(given, context=[])
                faults += combinations.entry_faults(entry, key, number)
    return faults


def read_faction(document: Document, loaded: Sequence[str] = ()) -> Data:
    """The faction in a file, which is to join those that are loaded."""
    # Otherwise [[Card]] and [[card.ability]] would be two lists, and the ability would go to the wrong card.
    text = _HEADER.sub(lambda found: found[0].lower() if found["header"] else found[0], document.text)
    if text != document.text:
        document = parse_toml(text, document.place)
    faults: list[Fault] = []
    with noted(faults):
        faction = checked(document.data)
    if isinstance(name := _child(document.data, "name"), str):
        with noted(faults):
            _check_name(name, loaded)
    if faults:
        raise InputError(*_messages(document, faults[: MOST_PROBLEMS + 1]))
    return faction


def _check_name(name: str, loaded: Sequence[str]) -> None:
    if fold(name) in map(fold, loaded):
        raise Fault(f"a faction called {shown(name)[1:-1]} is already loaded. Give this one another name.", "name")
    if candidates(name, ["game", *GAMES]):
        raise Fault("in rules files, this name stands for a game's settings. Choose another.", "name")


def _messages(document: Document, faults: Sequence[Fault]) -> list[str]:
    """Each fault after its place, in the order of their lines."""
    numbered = _numbered(document.text) if any(fault.path for fault in faults) else None
    placed = [(_line(numbered, fault.path), fault) for fault in faults]
    messages = []
    for line, fault in sorted(placed, key=lambda pair: pair[0] or 0):
        where = f"{document.place}, line {line}" if line else document.place
        messages.append(": ".join(filter(None, [where, _trail(document.data, fault.path), str(fault)])))
    return messages


def add_factions(rules: Rules, documents: Sequence[Document]) -> Rules:
    rules = {**rules, "factions": list(rules["factions"])}
    for document in documents:
        rules["factions"].append(read_faction(document, [faction["name"] for faction in rules["factions"]]))
        check_whole(rules, f"{document.place}: ")
    try:
        Tables(rules)
    except InputError as error:
        raise InputError(f"{documents[-1].place}: {error}") from None
    return rules


def _child(data: Any, key: str | int) -> Any:
    """What a key or a list place leads to in a file as it was written, or None."""
    if isinstance(key, int):
        return data[key] if isinstance(data, list) else data
    if not isinstance(data, dict):
        return None
    return data.get(key if key in data else spelled(key, data))


def _trail(data: Any, path: Sequence[str | int]) -> str:
    """A path in words, as "card 'Scout', ability 1, step 2, amount"."""
    parts: list[str] = []
    for place, key in enumerate(path):
        if (data := _child(data, key)) is None:
            break
        before = path[place - 1]
        if isinstance(key, str):
            parts.append(shown(key)[1:-1])
        elif isinstance(before, int):
            parts.append(f"step {key + 1}")
        else:
            name = _child(data, "name") if place == 1 else None
            parts[-1] = f"{_ITEMS.get(before, before)} {shown(name) if isinstance(name, str) and name else key + 1}"
    return ", ".join(parts)


def _numbered(text: str) -> Data | None:
    """A file read again with each key's line written into the key, as in "12@power"."""
    line = 1

    def number(found: re.Match[str]) -> str:
        nonlocal line
        line += found[0].count("\n")
        return f'"{line}@{re.sub(r"[^0-9A-Za-z _-]", "", found["word"])}" =' if found["equals"] else found[0]

    try:
        return tomllib.loads(_KEY.sub(number, text))
    except tomllib.TOMLDecodeError:
        return None


def _line(data: Any, path: Sequence[str | int]) -> int | None:
    """The line that a path leads to, in a numbered file."""
    found = None
    for key in path:
        if isinstance(data, dict) and isinstance(key, str):
            written = {name.rpartition("@")[2]: name for name in data}
            key = written.get(key) or written.get(spelled(key, written) or "", "")
            if not key:
                break
        data = _child(data, key)
        if "@" in str(key):
            found = int(str(key).partition("@")[0])
        else:  # A header or a place in a list goes by the first key under it.
            lines = [name.partition("@")[0] for table in nested_tables(data) for name in table if "@" in name]
            found = min(map(int, lines), default=found)
    return found
