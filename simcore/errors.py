"""The one error that bad input raises, and gathering several problems into one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

MOST_PROBLEMS = 20  # That are told together. Reading stops at the next.

Item = TypeVar("Item")
Result = TypeVar("Result")


class InputError(ValueError):
    """Input that cannot be used. Each argument is a message that names a cause and its place, to be shown as it is."""

    def __str__(self) -> str:
        if len(self.args) < 2:
            return super().__str__()
        heading = f"The first {MOST_PROBLEMS}" if len(self.args) > MOST_PROBLEMS else len(self.args)
        return "\n".join([f"{heading} problems:", *self.args[:MOST_PROBLEMS]])

    def within(self, place: str) -> "InputError":
        """The same problems, each after the place that holds them all."""
        return InputError(*(f"{place}: {message}" for message in self.args))


class Problems:
    """In `with Problems() as problems`, each `with problems.noted()` may fail. All are raised together at the end."""

    def __init__(self) -> None:
        self._messages: dict[str, None] = {}

    def __enter__(self) -> "Problems":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            self._messages |= dict.fromkeys(error.args)
        elif error is not None:
            return
        if self._messages:
            raise InputError(*self._messages) from None

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._messages |= dict.fromkeys(error.args)
            if len(self._messages) > MOST_PROBLEMS:
                raise


def read_each(read: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """What `read` makes of each item, or one InputError for all that it refuses."""
    results = []
    with Problems() as problems:
        for item in items:
            with problems.noted():
                results.append(read(item))
    return results


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that suggests the nearest choice, or lists the choices when none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[near[0]]}'?"
    listed = list(by_folded.values())
    return f"Choose from: {', '.join(listed[:20])}{', ...' if len(listed) > 20 else ''}."
