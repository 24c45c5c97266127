"""Writing chapters as one self-contained HTML page, with each chart and table also as a file."""

import base64
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from reports.page.parts import Chapter, Chart, Table
from reports.page.style import save
from reports.wording.words import Unit, number
from simcore.errors import InputError
from simcore.saving import write_over

MOST_ROWS = 450  # On the page. The CSV file has them all.
_LINK = re.compile(rb'href="((?:charts|tables)/[a-z0-9-]+\.(?:png|svg|csv))"')
_HEADINGS = {"low": "95% low", "high": "95% high"}
_FLAGS = {1: "▲ above", 0: "", -1: "▼ below"}


def write_csv(frame: pl.DataFrame, path: Path) -> None:
    """Write a table that a spreadsheet opens as UTF-8, and in which it takes no text for a formula."""
    safe = frame.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}"))
    write_over(path, safe.write_csv().encode("utf-8-sig"))


@dataclass(frozen=True)
class _Cell:
    text: str
    order: float | None = None  # What it sorts by, if it is a number.


def _unit(column: str, table: Table) -> Unit:
    if column in ("estimate", "low", "high", "main_estimate"):
        return table.unit
    return table.units.get(column, "number")


def _heading(column: str, table: Table) -> str:
    if column in _HEADINGS:
        return _HEADINGS[column]
    words = column.replace("_", " ")
    return f"{words} (pp)" if _unit(column, table) == "pp" else words


def _cell(value: Any, column: str, table: Table) -> _Cell:
    if value is None or isinstance(value, str):
        return _Cell(value or "")
    if isinstance(value, bool):
        return _Cell("yes" if value else "no")
    if column == "flag":
        return _Cell(_FLAGS[value], value)
    if isinstance(value, int):
        return _Cell(f"{value:,}", value)
    if math.isnan(value):
        return _Cell("")
    order = round(max(-1e300, min(value, 1e300)), 6)  # The page's script reads no infinity.
    return _Cell(number(value, _unit(column, table)), order)


def _table_view(table: Table, folder: Path, stem: str) -> dict[str, Any]:
    write_csv(table.frame, folder / "tables" / f"{stem}.csv")
    shown = table.frame.drop("se", strict=False).head(MOST_ROWS)
    return {
        "headings": [(_heading(name, table), kind.is_numeric()) for name, kind in shown.schema.items()],
        "rows": [[_cell(value, name, table) for name, value in row.items()] for row in shown.iter_rows(named=True)],
        "total": len(table.frame),
    }


def _chart_view(chart: Chart, folder: Path, stem: str) -> dict[str, Any]:
    width, height = save(chart, folder / "charts" / stem).get_size_inches()
    image = base64.b64encode((folder / "charts" / f"{stem}.svg").read_bytes()).decode()
    return {"image": image, "width": round(width * 100), "height": round(height * 100)}


def _with_commands(text: str) -> Markup:
    """Text as HTML, with what stands between backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def write_page(folder: Path, title: str, chapters: Sequence[Chapter]) -> Path:
    """Write `index.html`, `charts/` and `tables/` in a folder, and return the page's path."""
    try:
        return _write(Path(folder), title, chapters)
    except (PermissionError, FileExistsError, NotADirectoryError) as error:
        raise InputError(f"Cannot write the report in {folder}: {error.strerror}.") from error


def _write(folder: Path, title: str, chapters: Sequence[Chapter]) -> Path:
    for name in ("charts", "tables"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    views = {}
    for chapter in chapters:
        for item in (item for section in chapter.sections for item in section.items):
            stem = f"{chapter.name}-{item.name}"
            view = _chart_view(item, folder, stem) if isinstance(item, Chart) else _table_view(item, folder, stem)
            views[id(item)] = view | {"stem": stem}
        _write_summaries(chapter, folder)
    environment = Environment(
        loader=PackageLoader("reports.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["commands"] = _with_commands
    html = environment.get_template("page.html").render(
        title=title, chapters=chapters, view=lambda item: views[id(item)]
    )
    page = folder / "index.html"
    earlier = page.read_bytes() if page.exists() else b""
    write_over(page, html.encode())
    for link in set(_LINK.findall(earlier)) - set(_LINK.findall(html.encode())):
        (folder / link.decode()).unlink(missing_ok=True)  # An earlier report's figure would pass for this one's.
    return page


def _write_summaries(chapter: Chapter, folder: Path) -> None:
    summaries: dict[str, list[dict[str, Any]]] = {
        "findings": [{"finding": one.sentence, "size": one.size, "caveat": one.caveat} for one in chapter.findings],
        "verdicts": [
            {
                "id": one.claim_id,
                "claim": one.claim,
                "verdict": str(one.result),
                "figure": one.figure,
                "rule": one.rule,
                "by_players": one.split,
            }
            for one in chapter.verdicts
        ],
    }
    for name, rows in summaries.items():
        if rows:
            write_csv(pl.DataFrame(rows), folder / "tables" / f"{chapter.name}-{name}.csv")
