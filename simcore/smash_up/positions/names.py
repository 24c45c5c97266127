"""Finding a game's cards by their names, and naming them."""

from typing import Any

from simcore.errors import InputError
from simcore.inputs.names import candidates, match
from simcore.smash_up.cards.rulebook import BLANK, Data
from simcore.smash_up.kernels.codes import BASES, NO_FACTION
from simcore.smash_up.positions.dealer import Dealer, steps_of
from simcore.smash_up.positions.reading import Given


class Names:
    """The names of one game's cards. Where two factions share a name, it is written "Faction/Card"."""

    def __init__(self, engine: Dealer, state: Any) -> None:
        self.printed = {  # By index. Those that stand for cards of the supply come last.
            owner: [int(printed) for printed in state["printed"][owner] if printed]
            for owner in (*range(state["players"]), BASES)
        }
        self.everything = [printed for owned in self.printed.values() for printed in owned]
        self._engine = engine
        self._copies: dict[tuple[int, str], list[int]] = {}
        factions = engine.context.cards["faction"]
        self._plain = engine.printed_names
        self._full = {one: self._plain[one] for one in self.everything}  # The supply has no faction.
        for one in self._full:
            if factions[one] != NO_FACTION:
                self._full[one] = f"{engine.factions[factions[one]]}/{self._plain[one]}"

    def written(self, printed: int, among: list[int]) -> str:
        name = self._plain[printed]
        shared = any(other != printed and self._plain[other] == name for other in among)
        return self._full[printed] if shared else name

    def of(self, owner: int, index: int) -> str:
        return self.written(self.printed[owner][index], self.printed[owner])

    def find(self, word: str, among: list[int], what: str, place: str) -> set[int]:
        """The printed card that a word means. Only blanks may be those of several factions."""
        plain = {self._plain[printed] for printed in among}
        full = {self._full[printed]: printed for printed in among}
        if "/" in word and not candidates(word, plain) and candidates(word, full):
            return {full[match(word, full, what, place)]}
        name = match(word, sorted(plain), what, place)
        found = {printed for printed in among if self._plain[printed] == name}
        if len(found) > 1 and name != BLANK:
            raise InputError(f"{place}: '{word}' could mean {' or '.join(sorted(self._full[one] for one in found))}.")
        return found

    def copies(self, owner: int, word: str, place: str) -> list[int]:
        """The indexes of all an owner's copies of a card."""
        if (owner, word) not in self._copies:
            what = "base" if owner == BASES else f"card of seat {owner} called"
            found = self.find(word, self.printed[owner], what, place)
            self._copies[owner, word] = [index for index, one in enumerate(self.printed[owner]) if one in found]
        return self._copies[owner, word]

    def step_of(self, given: Given, do: int) -> Any:
        """The step with some verb that a table means by its `card` and `nth`."""
        printed = min(self.find(given.text("card"), self.everything, "card", given.place))
        steps = self._steps(printed, do)
        if not len(steps):
            raise given.error("card", "name the card that did this. This one has no such step.")
        return steps[given.number("nth", 1, len(steps), 1) - 1]

    def origin(self, do: int, field: str, row: int) -> Data:
        """The reverse, for the step that has some row in one of its fields."""
        printed = next(printed for printed in self.everything if row in self._steps(printed, do)[field])
        nth = self._steps(printed, do)[field].tolist().index(row) + 1
        return {"card": self.written(printed, self.everything), "nth": nth}

    def _steps(self, printed: int, do: int) -> Any:
        steps = steps_of(self._engine, printed)
        return steps[steps["do"] == do]
