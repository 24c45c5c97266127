"""Reading users' TOML files as people really save them, and finding a key's line for a message."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.game import Document
from simcore.names import fold

MAX_BYTES = 1_000_000
MAX_NESTING = 32

_MARKS = (  # UTF-32 goes first: its little-endian mark begins with UTF-16's.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A string or a comment, which stays as it is, or else something that an editor or a habit puts outside them.
_REPAIRABLE = re.compile(
    r'''(?P<keep>"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#.*)'''
    r"""|[“„](?P<double>[^“”"\n]*)[”“"]|‘(?P<single>[^‘’\n]*)’|(?P<truth>\b(?i:true|false)\b)|(?P<space>[^\S\n])"""
)
_KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_LONG_KEY = re.compile(rf"(?m)(?:^|[{{,\[])[ \t]*(?:{_KEY}[ \t]*\.[ \t]*){{{MAX_NESTING}}}")


def read_toml(path: str | Path) -> Document:
    """A TOML file in any usual encoding and with any line ends, with the spaces around its keys and texts removed."""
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
    text = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).rstrip("\x1a")
    text = _REPAIRABLE.sub(_repaired, re.sub(r"\r*\n|\r", "\n", text))
    try:
        if _LONG_KEY.search(text):  # The parser takes quadratic time over these.
            raise RecursionError
        return Document(_trimmed(tomllib.loads(text), place, 0), text, place)
    except RecursionError:
        raise InputError(f"{place}: tables and lists are nested more than {MAX_NESTING} deep.") from None
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, place) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{place}: a number has too many digits.") from None


def _decode(raw: bytes, place: str) -> str:
    encodings = [encoding for mark, encoding in _MARKS if raw.startswith(mark)][:1]
    if not encodings and b"\0" in raw:
        encodings = ["utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252", "latin-1"]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InputError(f"{place}: this is not a text file. Save it as plain text, in UTF-8.")


def _repaired(found: re.Match[str]) -> str:
    if found.lastgroup == "double":
        return f'"{found["double"]}"'
    if found.lastgroup == "single":
        return f"'{found['single']}'"
    return {"truth": found[0].lower(), "space": " "}.get(found.lastgroup or "", found[0])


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
    return value.strip() if isinstance(value, str) else value


def _syntax_error(message: str, text: str, place: str) -> InputError:
    reason, _, where = message.partition(" (at ")
    lines = text.rstrip("\n").split("\n")
    found = re.search(r"line (\d+)", where)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if reason.startswith("Invalid value"):
        fix = 'Put text in quotes, as in name = "Zapbot", and lists in brackets, as in vp = [4, 2, 1].'
    elif reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        fix = "Give each table and key only once."
    elif reason.startswith(("Expected ']", "Expected '='", "Invalid initial character", "Invalid statement")):
        fix = 'Write [table] or key = value, and quote names with spaces or signs, as in ["Tar Pits"].'
    else:
        fix = "Check the quotes, commas and brackets."
    line = "".join(char if char.isprintable() else "?" for char in lines[number - 1].strip()[:80])
    return InputError(f"{place}, line {number}: not valid TOML ({reason[:1].lower()}{reason[1:]}): {line}\n{fix}")


def locate(document: Document, *keys: str | int) -> str:
    """Where something is written, as "file.toml, line 12", on a best effort.

    Each key or quoted value is looked for from the line of the one before. A number after a key picks that one of its
    `[[key]]` tables, from 0.
    """
    lines = [_words(line) for line in document.text.split("\n")]
    at, previous = None, ""
    for key in keys:
        rest = range(at or 0, len(lines))
        if isinstance(key, int):
            found = [n for n in rest if lines[n][:1] == ["[["] and lines[n][-1] == previous][key : key + 1]
        else:
            previous = fold(key)
            found = [n for n in rest if previous in lines[n]]
        at = found[0] if found else at
    return document.place if at is None else f"{document.place}, line {at + 1}"


def _words(line: str) -> list[str]:
    words = re.findall(rf"^\s*\[\[|#.*|{_KEY}", line)
    return [fold(word.strip("\"'")) for word in words if not word.startswith("#")]
