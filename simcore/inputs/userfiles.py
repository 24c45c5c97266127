"""Reading users' TOML files as people really save them, and finding a key's line for a message."""

import re
import tomllib
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.game import Document
from simcore.inputs.names import fold

MAX_BYTES = 1_000_000
MAX_NESTING = 32

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_DASHES = "−‐‑‒–—﹣－"
_DOUBLE_QUOTES = "“”„‟"
_SINGLE_QUOTES = "‘’‚‛"
_VALUE_ENDS = r"(?=[^\S\n]*(?:[,.=#\]}\n]|\Z))"
# A string or a comment, which stays as it is, or else something that an editor or a habit puts outside them.
_REPAIRABLE = re.compile(
    "|".join(
        [
            rf"""(?P<keep>"{{3}}[\s\S]*?"{{3,5}}|'{{3}}[\s\S]*?'{{3,5}}|\#.*"""
            rf"""|(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'){_VALUE_ENDS})""",
            rf"""["{_DOUBLE_QUOTES}](?P<double>[^"“”\n]*?)["{_DOUBLE_QUOTES}]{_VALUE_ENDS}""",
            rf"""['{_SINGLE_QUOTES}](?P<single>(?:[^'‘’\n]|’\b)*?)['{_SINGLE_QUOTES}]{_VALUE_ENDS}""",
            rf"""(?P<unclosed>["'{_DOUBLE_QUOTES}{_SINGLE_QUOTES}].*)""",
            r"(?P<truth>\b(?i:true|false)\b)",
            r"(?P<space>[^\S\n ])",
            rf"(?P<dash>[{_DASHES}])",
        ]
    )
)
_FENCED = re.compile(r"(?s)\A(\s*)```\w* *(\n.*)```\s*\Z")  # As copied from Markdown. Its lines keep their numbers.
_CURLY_QUOTE = re.compile(rf"(?!\b’\b)[{_DOUBLE_QUOTES}{_SINGLE_QUOTES}]")  # Not an apostrophe.
_QUOTED_NEGATIVE = re.compile(rf"\A[{_DASHES}](?=[0-9.]+\Z)")
_KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_WORD = re.compile(rf"^\s*\[\[|#.*|{_KEY}")
_LONG_KEY = re.compile(rf"(?m)(?:^|[{{,\[])[ \t]*(?:{_KEY}[ \t]*\.[ \t]*){{{MAX_NESTING}}}")


def read_toml(path: str | Path) -> Document:
    """A TOML file in one of `_ENCODINGS` and with any line ends, with the spaces around its keys and texts removed."""
    place = str(path)
    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{place}: cannot read this file: {getattr(error, 'strerror', None) or error}.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{place}: the file is larger than the limit of {MAX_BYTES:,} bytes.")
    return parse_toml(_decode(raw, place), place)


def parse_toml(text: str, place: str) -> Document:
    """As `read_toml`, for text that is already in memory."""
    text = _plain(text)
    try:
        return Document(_trimmed(_parsed(text), place, 0), text, place)
    except RecursionError:
        raise InputError(f"{place}: tables and lists are nested more than {MAX_NESTING} deep.") from None
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, place) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{place}: a number has too many digits.") from None


@lru_cache(1)  # `check` reads a file twice: to tell its kind, and then as that kind.
def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).rstrip("\x1a")
    text = _FENCED.sub(r"\1\2", re.sub(r"\r*\n|\r", "\n", text))
    return _REPAIRABLE.sub(_repaired, text)


@lru_cache(1)
def _parsed(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):  # The parser takes quadratic time over these.
        raise RecursionError
    return tomllib.loads(text)


def _decode(raw: bytes, place: str) -> str:
    from charset_normalizer import from_bytes

    # With an empty sample, the bytes alone decide: a BOM, else valid UTF-8, else Windows-1252. Judged by how its text
    # looks, a short UTF-8 file with "€5" in it passes for Windows-1252.
    found = from_bytes(raw, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise InputError(f"{place}: this is not a text file, or its encoding is unknown. Save it as text, in UTF-8.")
    return str(found)


def _repaired(found: re.Match[str]) -> str:
    if found.lastgroup == "double":
        return f'"{found["double"]}"'
    if found.lastgroup == "single":
        return f"'{found['single']}'"
    return {"truth": found[0].lower(), "space": " ", "dash": "-"}.get(found.lastgroup or "", found[0])


def _trimmed(value: Any, place: str, depth: int) -> Any:
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, list):
        return [_trimmed(item, place, depth + 1) for item in value]
    if isinstance(value, dict):
        table = {}
        for key, item in value.items():
            if key.strip() in table:
                raise InputError(f"{place}: '{key.strip()}' is given twice. Remove one.")
            table[key.strip()] = _trimmed(item, place, depth + 1)
        return table
    return _QUOTED_NEGATIVE.sub("-", value.strip()) if isinstance(value, str) else value


def _syntax_error(message: str, text: str, place: str) -> InputError:
    reason, _, where = message.partition(" (at ")
    lines = text.rstrip("\n").split("\n")
    found = re.search(r"line (\d+)", where)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    column = re.search(r"column (\d+)", where)
    stray = _stray(lines[number - 1], int(column[1]) - 1 if column else 0)
    cause = f"a stray {stray}" if stray else reason[:1].lower() + reason[1:]
    if "quotation" in stray:
        fix = 'Put text between two straight quotes, as in name = "Zapbot" or ["Nature’s Claim"].'
    elif reason.startswith("Invalid value"):
        fix = 'Put text in quotes, as in name = "Zapbot", and lists in brackets, as in vp = [4, 2, 1].'
    elif reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        fix = "Give each table and key only once."
    elif reason.startswith(("Expected ']", "Expected '='", "Invalid initial character", "Invalid statement")):
        fix = 'Write [table] or key = value, and quote names with spaces or signs, as in ["Tar Pits"].'
    else:
        fix = "Check the quotes, commas and brackets."
    line = _printable(lines[number - 1].strip()[:80])
    return InputError(f"{place}, line {number}: not valid TOML ({cause}): {line}\n{fix}")


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


def _stray(line: str, column: int) -> str:
    """The name of a character that is no part of TOML's syntax, if the parser stopped for one."""
    unclosed = "".join(found["unclosed"] or "" for found in _REPAIRABLE.finditer(line))
    suspects = [*line[column : column + 1], *_CURLY_QUOTE.findall(unclosed)]
    for char in suspects:
        if not (char.isascii() and char.isprintable()):
            name = unicodedata.name(char, "control character").lower()
            return f"{_printable(char)}, U+{ord(char):04X} {name}"
    return ""


def commented_out(text: str) -> str:
    """TOML with a # before each key, for a user to remove."""
    return re.sub(r"(?m)^(?=\w)", "# ", text)


def locate(document: Document, *keys: str | int) -> str:
    """Where something is written, as "file.toml, line 12", on a best effort.

    Each key or quoted value is looked for from the line of the one before. A number after a key picks that one of its
    `[[key]]` tables, from 0.
    """
    mentions, headers = _index(document.text)
    at, previous = None, ""
    for key in keys:
        if isinstance(key, int):
            lines = headers.get(previous, [])
            skipped = key
        else:
            previous = fold(key)
            lines = mentions.get(previous, [])
            skipped = 0
        place = bisect_left(lines, at or 0) + skipped
        at = lines[place] if place < len(lines) else at
    return document.place if at is None else f"{document.place}, line {at + 1}"


@lru_cache(2)
def _index(text: str) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """For each word, the lines that have it, and those that start a `[[word]]` table."""
    mentions, headers = defaultdict(list), defaultdict(list)
    for number, line in enumerate(text.split("\n")):
        words = _words(line)
        for word in words:
            mentions[word].append(number)
        if words[:1] == ["[["]:
            headers[words[-1]].append(number)
    return mentions, headers


def _words(line: str) -> list[str]:
    words = _WORD.findall(line)
    return [fold(word.strip("\"'")) for word in words if not word.startswith("#")]
