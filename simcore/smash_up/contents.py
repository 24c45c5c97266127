"""What analysis may ask about a set of rules: which cards and bases are in play, never what they do."""

from typing import NamedTuple

from simcore.game import Rules
from simcore.smash_up.cards.labels import labels
from simcore.smash_up.cards.rulebook import BLANK, FACTION_SIZE, base_list, bases_always, deck_list, pool_of
from simcore.smash_up.kernels.tallies import STAGE_ENDS, STAGES


class Base(NamedTuple):
    name: str
    faction: str
    core: bool  # Whether it is in the games that lack its faction too.
    label: str  # What tables call it.


def deck_copies(rules: Rules, faction: int) -> dict[str, int]:
    """How many copies of each card a faction puts in a deck, in the order of their places, without the blanks."""
    return {card["name"]: card["copies"] for card in deck_list(rules["factions"][faction]) if card["name"] != BLANK}


def faction_sizes(rules: Rules) -> dict[str, int]:
    """How many cards each faction puts in a deck, with the blanks."""
    return {faction["name"]: faction.get("size", FACTION_SIZE) for faction in rules["factions"]}


def bases(rules: Rules) -> list[Base]:
    """The bases that can be played, in the engine's order."""
    called = labels(rules)
    joining = pool_of(rules) if rules["settings"]["added_bases"] else []
    return [
        Base(base["name"], faction["name"], bases_always(rules, faction), called[faction["name"], base["name"]])
        for faction in rules["factions"]
        if bases_always(rules, faction) or faction["name"] in joining
        for base in base_list(faction)
    ]


def every_label(rules: Rules) -> set[str]:
    """What tables call the cards and bases, banned ones included."""
    return set(labels(rules).values())


def draw_stages() -> dict[str, range]:
    """The places in the opening shuffle that each `stage` of the `draws` table covers."""
    return {stage: range(start, end) for stage, start, end in zip(STAGES, (0, *STAGE_ENDS), STAGE_ENDS, strict=False)}
