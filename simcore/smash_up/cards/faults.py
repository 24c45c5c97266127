"""What is wrong in a faction file, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simcore.smash_up.cards.vocabulary import MAX_NAME


def shown(value: Any) -> str:
    """A value for a message: short, and with no control characters."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**12:
        return "a number that large"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > MAX_NAME:
        text = text[:MAX_NAME] + "..."
    text = "".join(char if char.isprintable() else "?" for char in text)
    return f"'{text}'" if isinstance(value, str) else text


class Fault(ValueError):
    """Something wrong in a faction, with the keys and list places that lead to it."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path

    def under(self, *path: str | int) -> "Fault":
        return Fault(str(self), *path, *self.path)


class Faults(Fault):
    """Several faults, which read as the first."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(str(faults[0]), *faults[0].path)
        self.faults = faults


def each_fault(fault: Fault) -> list[Fault]:
    return fault.faults if isinstance(fault, Faults) else [fault]


@contextmanager
def noted(faults: list[Fault]) -> Iterator[None]:
    """Add what goes wrong within to a list, and carry on."""
    try:
        yield
    except Fault as fault:
        faults.extend(each_fault(fault))
