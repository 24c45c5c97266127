"""Results on standard output. All goes through here as plain text, so that a name is never read as markup."""

from collections.abc import Iterable, Sequence

import polars as pl
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from reports.wording.words import Unit, number, printable, scale


def say(text: str = "", style: str = "") -> None:
    Console(soft_wrap=True).print(Text(printable(text), style))


def show_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
    """A table under a title, with its first `left` columns aligned left and the rest right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(headings):
        table.add_column(Text(printable(heading)), justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    say()
    say(title, "bold")
    Console().print(table)


def show_grid(title: str, frame: pl.DataFrame, key: str, unit: Unit) -> None:
    """A row for each value of `key` and a column for each player count."""
    counts = frame["players"].unique().sort().to_list()
    cells = {}
    for row in frame.iter_rows(named=True):
        reach = max(row["high"] - row["estimate"], row["estimate"] - row["low"]) * scale(unit)
        cells[row[key], row["players"]] = f"{number(row['estimate'], unit)} ±{max(reach, 0.1):.1f}"
    rows = [[str(name), *(cells.get((name, n), "") for n in counts)] for name in frame[key].unique(maintain_order=True)]
    show_table(f"{title}, ± 95% interval", [key, *(f"{n} players" for n in counts)], rows)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}", "yellow")
