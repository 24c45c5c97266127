"""Short words for tables with Madness cards."""

from tests.simcore.smash_up.table import Table, seat

DECK = 30
HALF = DECK // 2
CHOSEN = "Cthulhu's Chosen"
SERVITOR = "Servitor of Cthulhu"
LOCALS = "The Locals"


def mad(count, *others):
    """A pile of some Madness cards and other cards, as a table lists it."""
    return ", ".join(sorted(["Madness"] * count + list(others)))


def locals_(count):
    return ", ".join([LOCALS] * count)


def left(table):
    """How many cards the Madness deck holds."""
    return int(table.state["supply"])


def running_low(cards, first, second=None, *others, **options):
    """A table at which the Madness deck has so many cards. The rest are deep in the first two seats' decks."""
    first[0]["supply"] = HALF
    second = second or seat()
    second[0]["supply"] = DECK - HALF - cards
    table = Table(first, second, *others, **options)
    assert left(table) == cards
    return table
