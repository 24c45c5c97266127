"""The numbers printed on the set, written out apart from the faction files."""

import pytest

from simcore.smash_up.cards.sets import every_faction
from tests.simcore.smash_up.table import vp_paid

# For each card: its copies, and its power if it is a minion.
FACTIONS = {
    "Elder Things": {
        "Elder Thing": (1, 10), "Shoggoth": (2, 6), "Mi-go": (3, 3), "Byakhee": (4, 2),
        "Begin the Summoning": (2, None), "Dunwich Horror": (1, None), "Insanity": (1, None),
        "Power of Madness": (2, None), "Spreading Horror": (1, None), "The Price of Power": (1, None),
        "Touch of Madness": (1, None), "Unfathomable Goals": (1, None),
    },
    "Innsmouth": {
        "The Locals": (10, 2), "In Plain Sight": (1, None), "Mysteries of the Deep": (1, None),
        "New Acolytes": (1, None), "Recruitment": (1, None), "Return to the Sea": (1, None),
        "Sacred Circle": (1, None), "Spreading the Word": (2, None), "The Deep Ones": (2, None),
    },
    "Minions of Cthulhu": {
        "Star-Spawn of Cthulhu": (1, 5), "Cthulhu's Chosen": (3, 3), "Servitor of Cthulhu": (4, 2),
        "Altar to Cthulhu": (1, None), "Complete the Ritual": (1, None), "Corruption": (2, None),
        "Cthulhu Fhtagn": (1, None), "Furthering the Cause": (1, None), "It Begins Again": (1, None),
        "Madness Unleashed": (1, None), "Recruit by Force": (1, None), "The Seal Is Broken": (1, None),
        "Whispers in Darkness": (2, None),
    },
    "Miskatonic University": {
        "Professor": (1, 5), "Librarian": (2, 4), "Psychologist": (3, 3), "Researcher": (4, 2),
        "Old Man Jenkins!?": (1, None), "...It Just Might Work": (1, None), "Field Trip": (2, None),
        "Gate to Beyond": (1, None), "Jinkies!": (2, None), "That's So Crazy...": (1, None),
        "Things Best Not Known": (1, None), "Those Meddling Kids": (1, None),
    },
}  # fmt: skip

# For each base: its faction, its breakpoint and its VP.
BASES = {
    "Antarctic Base": ("Elder Things", 24, [5, 3, 2]),
    "Plateau of Leng": ("Elder Things", 18, [3, 2, 1]),
    "Innsmouth": ("Innsmouth", 23, [5, 3, 2]),
    "Ritual Site": ("Innsmouth", 20, [4, 2, 2]),
    "Mountains of Madness": ("Minions of Cthulhu", 20, [6, 4, 3]),
    "R'lyeh": ("Minions of Cthulhu", 18, [4, 2, 1]),
    "Asylum": ("Miskatonic University", 16, [3, 1, 1]),
    "Miskatonic University": ("Miskatonic University", 24, [3, 3, 2]),
}


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_faction_has_its_printed_cards_and_bases(faction):
    data = every_faction()[faction].data
    assert {card["name"]: (card["copies"], card.get("power")) for card in data["card"]} == FACTIONS[faction]
    assert {base["name"] for base in data["base"]} == {name for name in BASES if BASES[name][0] == faction}


@pytest.mark.parametrize("base", BASES)
def test_a_base_scores_at_its_breakpoint_and_pays_its_three_places(base):
    _, breakpoint, vp = BASES[base]
    assert vp_paid(base, breakpoint - 1) == [0, 0, 0]
    assert vp_paid(base, breakpoint) == vp
