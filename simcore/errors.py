"""The one error that bad input raises, and gathering several problems into one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

MOST_PROBLEMS = 20  # That are told together. Reading stops at the next.
MOST_CHOICES = 20  # That a message lists.

Item = TypeVar("Item")
Result = TypeVar("Result")


class InputError(ValueError):
    """Input that cannot be used. Each argument is a message that names a cause and its place, to be shown as it is."""

    def __init__(self, *messages: str, near_miss: bool = False) -> None:
        super().__init__(*messages)
        self.near_miss = near_miss  # Whether a word was nearly a known one, which shows what the user had in mind.

    def __str__(self) -> str:
        if len(self.args) < 2:
            return super().__str__()
        heading = f"The first {MOST_PROBLEMS}" if len(self.args) > MOST_PROBLEMS else len(self.args)
        return "\n".join([f"{heading} problems:", *self.args[:MOST_PROBLEMS]])

    def within(self, place: str) -> "InputError":
        """The same problems, each after the place that holds them all."""
        return InputError(*(f"{place}: {message}" for message in self.args), near_miss=self.near_miss)


class Problems:
    """In `with Problems() as problems`, each `with problems.noted()` may fail. All are raised together at the end."""

    def __init__(self) -> None:
        self._messages: dict[str, None] = {}
        self._near_miss = False

    def __enter__(self) -> "Problems":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            self._add(error)
        elif error is not None:
            return
        if self._messages:
            raise InputError(*self._messages, near_miss=self._near_miss) from None

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._add(error)
            if len(self._messages) > MOST_PROBLEMS:
                raise

    def _add(self, error: InputError) -> None:
        self._messages |= dict.fromkeys(error.args)
        self._near_miss |= error.near_miss


def read_each(read: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """What `read` makes of each item, or one InputError for all that it refuses."""
    results = []
    with Problems() as problems:
        for item in items:
            with problems.noted():
                results.append(read(item))
    return results


def likeliest(errors: Sequence[InputError]) -> InputError:
    """One error for input that failed under each of several readings: those that nearly fitted, or else all."""
    nearly = [error for error in errors if error.near_miss]
    messages = dict.fromkeys(map(str, nearly or errors))
    return InputError("\n".join(messages), near_miss=bool(nearly))


def unknown_word(message: str, word: str, choices: Iterable[str]) -> InputError:
    """The error for a word that is none of the choices: the message, and then `did_you_mean`."""
    choices = list(choices)
    return InputError(f"{message} {did_you_mean(word, choices)}", near_miss=nearest(word, choices) is not None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that suggests the nearest choice, or lists the choices when none is near."""
    listed = list(_by_folded(choices).values())
    if near := nearest(word, listed):
        return f"Did you mean '{near}'?"
    if len(listed) > MOST_CHOICES:
        listed[MOST_CHOICES:] = ["..."]
    return f"Choose from: {', '.join(listed)}."


def _by_folded(choices: Iterable[str]) -> dict[str, str]:
    return {choice.casefold(): choice for choice in choices}


def nearest(word: str, choices: Iterable[str]) -> str | None:
    by_folded = _by_folded(choices)
    near = get_close_matches(word.casefold(), by_folded, n=1)
    return by_folded[near[0]] if near else None
