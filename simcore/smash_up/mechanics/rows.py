"""What the rows of every table have in common."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar

R = TypeVar("R", bound="Row")


@dataclass(frozen=True, eq=False)
class Row(int):
    """One word. A row is also its code, which says nothing else about it: a new row takes the next number."""

    code: int
    written: bool = True  # Whether a faction file may use it. The others are the engine's own.

    def __new__(cls, code: int, **columns: Any) -> Self:
        return super().__new__(cls, code)


def by_word(table: type, kind: type[R]) -> dict[str, R]:
    """The rows of a table, each under its name in lower case."""
    return {name.lower(): row for name, row in vars(table).items() if isinstance(row, kind)}


def written(rows: dict[str, R]) -> dict[str, R]:
    """Those that a faction file may use."""
    return {word: row for word, row in rows.items() if row.written}
