"""Which cards a network has not met. Loads no numba."""

from collections.abc import Set

from simcore.game import Rules
from simcore.smash_up.cards.rulebook import pool_of
from simcore.smash_up.cards.tables import tables_of
from simcore.smash_up.learned.words import Reader, structure
from simcore.smash_up.mechanics.words import Type


def strangers(rules: Rules, structures: Set[str]) -> list[str]:
    """Blanks do not count."""
    tables, pool = tables_of(rules), pool_of(rules)
    reader = Reader(tables)

    def is_new(card: int) -> bool:
        return tables.rows["cards"][card]["type"] != Type.BLANK and structure(reader.card(card)) not in structures

    found = []
    for faction, row in zip(rules["factions"], tables.rows["factions"], strict=True):
        playing = faction["name"] in pool
        cards = range(row["first_card"], row["first_base"]) if playing else ()
        with_bases = row["bases_always"] or (playing and row["bases_if_playing"])
        bases = range(row["first_base"], row["last_base"]) if with_bases else ()
        if any(map(is_new, [*cards, *bases])):
            found.append(faction["name"])
    return found
