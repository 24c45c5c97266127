"""Figures as text, the same on the page, in charts and in the terminal."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from analysis.statistics.estimates import Estimate

# A share reads "52.1%". Points are a difference of shares, and read "+2.1". A change is a signed number,
# and so is a fine one, with more digits.
Unit = Literal["share", "points", "number", "change", "fine"]


def scale(unit: Unit) -> int:
    return 100 if unit in ("share", "points") else 1


def number(value: float | None, unit: Unit = "number") -> str:
    if value is None or math.isnan(value):
        return ""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return format(value * scale(unit), _FORMATS[unit]) + ("%" if unit == "share" else "")


_FORMATS = {"share": "z.1f", "points": "+z.1f", "number": "z,.2f", "change": "+z,.2f", "fine": "+z,.3f"}


def _estimate(row: Estimate | Mapping[str, Any]) -> Estimate:
    return row if isinstance(row, Estimate) else Estimate.of(row)


def interval(row: Estimate | Mapping[str, Any], unit: Unit) -> str:
    """Such as "51.0% to 53.2%"."""
    found = _estimate(row)
    return f"{number(found.low, unit)} to {number(found.high, unit)}"


def figure(row: Estimate | Mapping[str, Any], unit: Unit) -> str:
    """Such as "52.1% (51.0% to 53.2%)" or "+2.1 points (+1.0 to +3.2)"."""
    return f"{number(_estimate(row).estimate, unit)}{' points' if unit == 'points' else ''} ({interval(row, unit)})"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listing(words: Iterable[object], most: int = 8) -> str:
    """Such as "a, b and c"."""
    texts = [str(word) for word in words]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def printable(text: str) -> str:
    """Text without the control characters that would steer a terminal or break an SVG file."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)
