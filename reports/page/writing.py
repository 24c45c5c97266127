"""Writing chapters as one self-contained HTML page, with each chart and table also as a file."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from reports.page import embedding, layout, tables, vega
from reports.page.images import saving
from reports.page.parts import Chapter, Chart, Table
from simcore.errors import InputError
from simcore.saving import write_over

_LINK = re.compile(rb'href="((?:charts|tables)/[a-z0-9-]+\.(?:png|svg|csv))"')


def write_page(folder: Path, title: str, chapters: Sequence[Chapter], processes: int = 1) -> Path:
    """Write `index.html`, `charts/` and `tables/` in a folder, and return the page's path."""
    try:
        return _write(Path(folder), title, chapters, processes)
    except (PermissionError, FileExistsError, NotADirectoryError) as error:
        raise InputError(f"Cannot write the report in {folder}: {error.strerror}.") from error


def _write(folder: Path, title: str, chapters: Sequence[Chapter], processes: int) -> Path:
    for name in ("charts", "tables"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    with saving([chart for chapter in chapters for chart in _charts(chapter, folder)], processes):
        for chapter in chapters:
            _write_tables(chapter, folder)
            _write_summaries(chapter, folder)
        html = page_html(title, chapters).encode()
    page = folder / "index.html"
    earlier = page.read_bytes() if page.exists() else b""
    write_over(page, html)
    for link in set(_LINK.findall(earlier)) - set(_LINK.findall(html)):
        (folder / link.decode()).unlink(missing_ok=True)  # An earlier report's figure would pass for this one's.
    return page


def stem(chapter: Chapter, item: Chart | Table) -> str:
    """The name of an item's files, without their ending."""
    return f"{chapter.name}-{item.name}"


def _charts(chapter: Chapter, folder: Path) -> list[tuple[Chart, Path]]:
    return [(item, folder / "charts" / stem(chapter, item)) for item in chapter.items if isinstance(item, Chart)]


def _write_tables(chapter: Chapter, folder: Path) -> None:
    for item in chapter.items:
        if isinstance(item, Table):
            tables.write_csv(item.frame, folder / "tables" / f"{stem(chapter, item)}.csv")


def _with_commands(text: str) -> Markup:
    """Text as HTML, with what stands between backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _address(chapter: Chapter, view: str, **more: Any) -> str:
    """A link within the page, as `scripts/address.js` reads it."""
    given = {name: value for name, value in more.items() if value is not None}
    return "#" + urlencode({"game": chapter.name, "view": view, **given})


def page_html(title: str, chapters: Sequence[Chapter]) -> str:
    environment = Environment(
        loader=PackageLoader("reports.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"commands": _with_commands, "packed": embedding.packed}
    environment.tests["chart"] = lambda item: isinstance(item, Chart)
    environment.globals |= {"layout": layout, "vega": vega, "tables": tables, "stem": stem, "address": _address}
    return environment.get_template("page.html").render(
        title=title, chapters=chapters, library=Markup(embedding.chart_library()), import_map=embedding.import_map()
    )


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
            tables.write_csv(pl.DataFrame(rows), folder / "tables" / f"{chapter.name}-{name}.csv")
