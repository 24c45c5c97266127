"""Finding a game's cards by their names, and naming them."""

from typing import Any

from simcore.errors import InputError
from simcore.inputs.names import candidates, match
from simcore.smash_up.cards.rulebook import BLANK
from simcore.smash_up.kernels.codes import BASES
from simcore.smash_up.positions.dealer import Dealer


class Names:
    """The names of one game's cards. Where two factions share a name, it is written "Faction/Card"."""

    def __init__(self, engine: Dealer, state: Any) -> None:
        self.printed = {
            owner: [int(printed) for printed in state["printed"][owner, : state["n_cards"][owner]]]
            for owner in (*range(state["players"]), BASES)
        }
        self.everything = [printed for owned in self.printed.values() for printed in owned]
        self._copies: dict[tuple[int, str], list[int]] = {}
        factions = engine.context.cards["faction"]
        self._plain = engine.printed_names
        self._full = {one: f"{engine.factions[factions[one]]}/{self._plain[one]}" for one in self.everything}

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
