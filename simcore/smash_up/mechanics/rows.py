"""What the rows of every table have in common.

A row's `english` is a template. `{amount}` stands for that key in English, and `{amount:signed}` for one of its forms,
which `text/phrases.py` lists. Where the wording depends on the keys, a function of them returns the template.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cached_property
from typing import Any, Self, TypeVar

from simcore.jit.records import codes
from simcore.smash_up.mechanics.checks import Check, Data, Fact, Use

R = TypeVar("R", bound="Row")
T = TypeVar("T")
English = str | Callable[[Data], str]


@codes
class Need:
    """Work that is done only in a game that has a card with a need of it."""

    SUPPLY = 0  # Cards are drawn from the supply.
    HISTORY = 1  # What was played and destroyed this turn is noted, and where.
    FRESH_TABLE = 2  # What may be played depends on power.
    EXTRA_BANS = 3  # An extra play may be banned where a regular one is not.
    SETTLING = 4  # Any step may change who controls a minion, or which actions it sheds.
    RESCUES = 5  # Something may happen instead of a destruction, by choice or at a cost.


def flag(default: T) -> T:
    """A column that the kernels read: it is copied to the field of its name, in the record of a step or ability."""
    return field(default=default, metadata={"flag": True})


@dataclass(frozen=True, eq=False)
class Row(int):
    """One word. A row is also its code, which says nothing else about it: a new row takes the next number."""

    code: int
    english: English | None = None  # As `check` reads it back.
    manual: str = ""  # Its line in docs/reference/cards.md. A plain word may leave that to its English.
    _: KW_ONLY
    written: bool = True  # Whether a faction file may use it. The others are the engine's own.
    needs: tuple[Fact, ...] = ()  # What must be known where it stands.
    checks: tuple[Check, ...] = ()  # What else it refuses.
    work: tuple[int, ...] = ()  # The `Need` codes of a game that has it.

    def __new__(cls, code: int, *texts: Any, **columns: Any) -> Self:
        return super().__new__(cls, code)

    def lacks(self) -> list[str]:
        """The columns that it must fill, and has not."""
        return ["english"] if self.english is None else []

    @cached_property
    def flags(self) -> Data:
        return {column.name: getattr(self, column.name) for column in fields(self) if column.metadata.get("flag")}


@dataclass(frozen=True, eq=False, kw_only=True)
class Mechanic(Row):
    """A verb, trigger or ongoing effect: the word that heads a table of a faction file."""

    example: str | None = None  # The rest of such a table, in TOML.
    keys: tuple[str, ...] = ()  # Those that it takes, beyond the ones that every table of its kind does.
    requires: Mapping[str, str] = field(default_factory=dict)  # Keys that must be given, and what to say if not.
    refuses: Mapping[str, str] = field(default_factory=dict)  # Keys that people try here, and what to tell them.
    signed: bool = False  # Its amount may be negative.
    per_card: bool = False  # Its amount may mention `each` of its cards.
    selects: Use | None = None  # Its `cards` take only the keys that are marked for this use.
    card_type: str = "any"  # The type of its `cards` outside play, where a file names none.
    finds: tuple[Fact, ...] = ()  # What the steps after it can refer to.

    def lacks(self) -> list[str]:
        filled = {"english": self.english, "manual": self.manual, "example": self.example is not None}
        return [column for column, text in filled.items() if not text]


def by_word(table: type, kind: type[R]) -> dict[str, R]:
    """The rows of a table, each under its name in lower case."""
    rows = {name.lower(): row for name, row in vars(table).items() if isinstance(row, kind)}
    for word, row in written(rows).items():
        if row.lacks():
            raise TypeError(f"The row '{word}' of {table.__name__} lacks: {', '.join(row.lacks())}.")
    return rows


def written(rows: Mapping[str, R]) -> dict[str, R]:
    """Those that a faction file may use."""
    return {word: row for word, row in rows.items() if row.written}
