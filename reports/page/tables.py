"""A table as a CSV file, and as data for the page's script."""

import math
from pathlib import Path
from typing import Any

import polars as pl

from reports.page.parts import Chapter, Table
from reports.wording.words import capitalised
from simcore.saving import write_over

MOST_ROWS = 2000  # On the page. The CSV file has them all.
_UNBOUNDED = 1e300  # JSON has no infinity.
_HEADINGS = {"low": "95% interval", "flag": "stands out", "main_estimate": "in the main run"}


def write_csv(frame: pl.DataFrame, path: Path) -> None:
    """Write a table that a spreadsheet opens as UTF-8, and in which it takes no text for a formula."""
    safe = frame.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}"))
    write_over(path, safe.write_csv().encode("utf-8-sig"))


def filter_keys(row: dict[str, Any], chapter: Chapter) -> dict[str, Any]:
    """What the page's filters ask of a row: its player count, and the sets of the factions and pairs that it names."""
    names = (value for value in row.values() if isinstance(value, str))
    sets = {one for name in names for one in chapter.sets.get(name, ())}
    return {"_players": row.get("players"), "_sets": sorted(sets)}


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return None if math.isnan(value) else max(-_UNBOUNDED, min(value, _UNBOUNDED))
    return value


def plain_rows(frame: pl.DataFrame) -> list[dict[str, Any]]:
    """A frame's rows, with only values that JSON has."""
    return [{name: _plain(value) for name, value in row.items()} for row in frame.iter_rows(named=True)]


def _column(name: str, kind: pl.DataType, table: Table) -> dict[str, str]:
    """`kind` is one that `scripts/table.js` knows."""
    is_estimate = name in ("estimate", "low", "main_estimate")
    unit = table.unit if is_estimate else table.units.get(name, "number")
    heading = table.heading if name == "estimate" else _HEADINGS.get(name, name.replace("_", " "))
    if unit == "pp" and name != "low":
        heading += " (pp)"
    shown_as = "text"
    if name in ("low", "flag"):
        shown_as = "interval" if name == "low" else "flag"
    elif kind.is_numeric():
        shown_as = "count" if kind.is_integer() else "figure"
    return {"key": name, "heading": capitalised(heading), "kind": shown_as, "unit": unit}


def table_data(table: Table, chapter: Chapter) -> dict[str, Any]:
    in_words = pl.col(pl.String).str.replace_many(dict(chapter.words)) if chapter.words else pl.all()
    shown = table.frame.drop("se", strict=False).head(MOST_ROWS).with_columns(in_words)
    return {
        "columns": [_column(name, kind, table) for name, kind in shown.schema.items() if name != "high"],
        "rows": [row | filter_keys(row, chapter) for row in plain_rows(shown)],
    }
