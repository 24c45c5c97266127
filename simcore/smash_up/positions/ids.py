"""The `id` of a card or base on the table, by which an effect or an extra play can mean it."""

from collections.abc import Callable

from simcore.inputs.names import match
from simcore.smash_up.positions.reading import Given


class Ids:
    def __init__(self) -> None:
        self._slots: dict[str, int] = {}
        self._wanted: list[tuple[Given, str, Callable[[int], object]]] = []

    def define(self, given: Given, slot: int) -> None:
        if "id" in given and self._slots.setdefault(given.text("id"), slot) != slot:
            raise given.error("id", "another card has this one. Choose another.")

    def want(self, given: Given, key: str, take: Callable[[int], object]) -> None:
        """Ask for the slot that a key means. It may stand later in the file."""
        self._wanted.append((given, key, take))

    def resolve(self) -> None:
        for given, key, take in self._wanted:
            place = f"{given.place}, {key}"
            take(self._slots[match(given.text(key), self._slots, "card with the id", place)])
