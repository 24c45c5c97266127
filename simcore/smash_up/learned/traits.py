"""What each row of the network's tables is made of: a vector for each word, and one of the card's own.

A card's own vectors go by its structure, so a renamed or renumbered card keeps them, and a new card starts without.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from simcore.jit.records import code_names
from simcore.kernels.network.traits import FULL, Traits, own_trait
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.kernels.learned.tables import Table
from simcore.smash_up.learned.words import Reader, Words, structure

WORD = FULL // 4
PER_NUMBER = FULL // 8
MOST_NUMBER = 12

_NAMES = [name for _, name in sorted(code_names(Table).items())]
_OF_CARDS = tuple(_NAMES[: Table.USED])
_OF_ABILITIES = (_NAMES[Table.USED],)
_OF_STEPS = tuple(_NAMES[Table.ASKING : Table.OWN_FACTION])
_REMEMBERED = 1 << 12  # Entries. Variants of one set of rules share nearly all of them.


class _Entry(NamedTuple):
    """A card, ability or step."""

    card: str  # The structure of its card,
    place: str  # and where it is within that.
    words: Words


def _weights(words: Words) -> Traits:
    weights = Counter[str]()
    for text, number in words:
        weights[text] = WORD
        if number:
            weights[f"{text}, number"] += PER_NUMBER * min(number, MOST_NUMBER)
    return weights


@lru_cache(_REMEMBERED)
def _rows(entry: _Entry, names: tuple[str, ...]) -> list[Traits]:
    """An entry's row in each of some tables. They must not be changed."""
    weights = _weights(entry.words)
    return [
        {own_trait(entry.card, f"{name}{entry.place}"): FULL}
        | {f"{name}: {text}": weight for text, weight in weights.items()}
        for name in names
    ]


def _tables(entries: list[_Entry], names: tuple[str, ...]) -> list[list[Traits]]:
    by_entry = [_rows(entry, names) for entry in entries]
    return [list(table) for table in zip(*by_entry, strict=True)]


def network_tables(tables: Tables) -> list[list[Traits]]:
    """The rows of each `Table`."""
    reader, rows = Reader(tables), tables.rows
    cards = [_Entry(structure(words), "", words) for words in map(reader.card, range(len(rows["cards"])))]
    abilities = [_Entry("rules", f" {n}", reader.ability(n)) for n in range(len(rows["abilities"]))]
    steps = [_Entry("rules", f" {n}", reader.row("steps", n)) for n in range(len(rows["steps"]))]
    for number, (card, _, _) in enumerate(cards):
        for place, ability in enumerate(reader.abilities_of(number)):
            abilities[ability] = _Entry(card, f" {place}", abilities[ability].words)
            for within, step in enumerate(reader.steps_of(ability)):
                steps[step] = _Entry(card, f" {place}.{within}", steps[step].words)

    def faction(name: str, first: int, last: int) -> Traits:
        copies = Counter[str]()
        for number in range(first, last):
            copies[own_trait(cards[number].card, name)] += rows["cards"][number]["copies"]
        return copies

    factions = [
        [faction(name, row["first_card"], row["first_base"]) for row in rows["factions"]]
        for name in _NAMES[Table.OWN_FACTION :]
    ]
    return [*_tables(cards, _OF_CARDS), *_tables(abilities, _OF_ABILITIES), *_tables(steps, _OF_STEPS), *factions]
