"""What each row of the network's tables is made of: a vector for each word, and one of the card's own.

A card's own vectors go by its structure, so a renamed or renumbered card keeps them, and a new card starts without.
"""

from collections import Counter

from simcore.jit.records import code_names
from simcore.kernels.network.traits import FULL, Traits, own_trait
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.kernels.learned.tables import Table
from simcore.smash_up.learned.words import Reader, Words, structure

WORD = FULL // 4
PER_NUMBER = FULL // 8
MOST_NUMBER = 12


def _weights(words: Words) -> Traits:
    weights = Counter[str]()
    for text, number in words:
        weights[text] = WORD
        if number:
            weights[f"{text}, number"] += PER_NUMBER * min(number, MOST_NUMBER)
    return weights


def _table(name: str, entries: list[tuple[str, str, Traits]]) -> list[Traits]:
    """Each entry is a card's structure, a place within that card, and the weights of its words."""
    return [
        {own_trait(card, f"{name}{place}"): FULL} | {f"{name}: {text}": weight for text, weight in weights.items()}
        for card, place, weights in entries
    ]


def network_tables(tables: Tables) -> list[list[Traits]]:
    """The rows of each `Table`."""
    reader, rows = Reader(tables), tables.rows
    words = [reader.card(number) for number in range(len(rows["cards"]))]
    cards = [(structure(each), "", _weights(each)) for each in words]
    abilities = [("rules", f" {n}", _weights(reader.ability(n))) for n in range(len(rows["abilities"]))]
    steps = [("rules", f" {n}", _weights(reader.row("steps", n))) for n in range(len(rows["steps"]))]
    for number, (card, _, _) in enumerate(cards):
        for place, ability in enumerate(reader.abilities_of(number)):
            abilities[ability] = (card, f" {place}", abilities[ability][2])
            for within, step in enumerate(reader.steps_of(ability)):
                steps[step] = (card, f" {place}.{within}", steps[step][2])

    def faction(name: str, first: int, last: int) -> Traits:
        copies = Counter[str]()
        for number in range(first, last):
            copies[own_trait(cards[number][0], name)] += rows["cards"][number]["copies"]
        return copies

    def table(code: int, name: str) -> list[Traits]:
        if code >= Table.OWN_FACTION:
            return [faction(name, row["first_card"], row["first_base"]) for row in rows["factions"]]
        return _table(name, cards if code < Table.USED else abilities if code == Table.USED else steps)

    return [table(code, name) for code, name in sorted(code_names(Table).items())]
