"""Figures as text, the same on the page, in charts and in the terminal."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from analysis.statistics.estimates import Estimate

# A share reads "52.1%". A difference of shares is in percentage points, and reads "+2.1". A change is a signed number,
# and so is a fine one, with more digits.
Unit = Literal["share", "pp", "number", "change", "fine"]
_FORMATS = {"share": "z.1f", "pp": "+z.1f", "number": "z,.2f", "change": "+z,.2f", "fine": "+z,.3f"}
PP_MEANS = "Here pp means percentage points."  # For any page or screen that uses the short form.


def scale(unit: Unit) -> int:
    return 100 if unit in ("share", "pp") else 1


def number(value: float | None, unit: Unit = "number") -> str:
    if value is None or math.isnan(value):
        return ""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return format(value * scale(unit), _FORMATS[unit]) + ("%" if unit == "share" else "")


def _estimate(row: Estimate | Mapping[str, Any]) -> Estimate:
    return row if isinstance(row, Estimate) else Estimate.of(row)


def interval(row: Estimate | Mapping[str, Any], unit: Unit) -> str:
    """Such as "51.0% to 53.2%"."""
    found = _estimate(row)
    return f"{number(found.low, unit)} to {number(found.high, unit)}"


def with_unit(value: float, unit: Unit) -> str:
    """Such as "52.1%" or "+2.1 pp"."""
    return f"{number(value, unit)} pp" if unit == "pp" else number(value, unit)


def with_interval(value: float, low: float, high: float, unit: Unit) -> str:
    """Such as "+2.1 (+1.0 to +3.2)", for a column whose heading gives the unit."""
    return f"{number(value, unit)} ({number(low, unit)} to {number(high, unit)})"


def figure(row: Estimate | Mapping[str, Any], unit: Unit) -> str:
    """Such as "52.1% (51.0% to 53.2%)" or "+2.1 pp (+1.0 to +3.2)"."""
    return f"{with_unit(_estimate(row).estimate, unit)} ({interval(row, unit)})"


def in_pp(difference: float) -> str:
    """A threshold or a precision, such as "2 pp"."""
    return f"{100 * difference:g} pp"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in a sentence as they are."""
    return text[:1].upper() + text[1:]


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listing(words: Iterable[object], most: int = 8) -> str:
    """Such as "a, b and c"."""
    texts = [str(word) for word in words]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1} more"]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} and {texts[-1]}"


def printable(text: str) -> str:
    """Text without the control characters that would steer a terminal or break an SVG file."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)


def spoken(text: str, words: Mapping[str, str]) -> str:
    """Text with each stored name in the players' words, which are quoted unless they are all of it."""
    if text in words:
        return words[text]
    return re.sub(r"\w+", lambda name: f"“{words[name[0]]}”" if name[0] in words else name[0], text)
