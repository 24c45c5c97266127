"""The numbers printed on Monster Smash, written out apart from the faction files."""

import pytest

from simcore.smash_up.cards.sets import every_faction

# For each card: its copies, and its power if it is a minion.
FACTIONS = {
    "Giant Ants": {
        "Killer Queen": (1, 4), "Drone": (2, 3), "Soldier": (3, 1), "Worker": (4, 0), "A Kind of Magic": (1, None),
        "Gimme the Prize": (2, None), "Headlong": (1, None), "The Show Must Go On": (1, None),
        "Under Pressure": (1, None), "We Are the Champions": (1, None), "We Will Rock You": (2, None),
        "Who Wants to Live Forever?": (1, None),
    },
    "Mad Scientists": {
        "Herr Doktor": (1, 5), "The Monster": (2, 4), "Lab Assistant": (3, 3), "Igor": (4, 2), "Angry Mob": (1, None),
        "Blitzed": (1, None), "Body Shop": (1, None), "German Engineering": (1, None), "Grave Situation": (1, None),
        "IT'S ALIVE!": (2, None), "Jolt": (1, None), "Überserum": (2, None),
    },
    "Vampires": {
        "The Count": (1, 5), "Nightstalker": (2, 4), "Heavy Drinker": (3, 3), "Fledgling Vampire": (4, 2),
        "Big Gulp": (1, None), "Buffet": (1, None), "Crack of Dusk": (2, None), "Cull the Weak": (1, None),
        "Dinner Date": (2, None), "Mad Monster Party": (1, None), "Opportunist": (1, None), "Summon Wolves": (1, None),
    },
    "Werewolves": {
        "Pack Alpha": (1, 5), "Loup-Garou": (2, 4), "Teenage Wolf": (3, 3), "Howler": (4, 2), "Chew Toy": (2, None),
        "Frenzy": (2, None), "Full Moon": (1, None), "Leader of the Pack": (1, None), "Let the Dog Out": (1, None),
        "Marking Territory": (1, None), "Moontouched": (1, None), "Unstoppable": (1, None),
    },
}  # fmt: skip

# For each base: its breakpoint and its VP.
BASES = {
    "Giant Ants": {"Egg Chamber": (17, [3, 1, 1]), "The Hill": (23, [4, 2, 1])},
    "Mad Scientists": {"Golem Schloß": (22, [4, 3, 2]), "Laboratorium": (25, [5, 3, 3])},
    "Vampires": {"Castle Blood": (18, [3, 1, 1]), "Crypt": (20, [4, 2, 2])},
    "Werewolves": {"Moot Site": (15, [2, 1, 0]), "Standing Stones": (20, [4, 2, 1])},
}


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_faction_has_the_printed_numbers(faction):
    data = every_faction()[faction].data
    assert {card["name"]: (card["copies"], card.get("power")) for card in data["card"]} == FACTIONS[faction]
    assert {base["name"]: (base["breakpoint"], base["vp"]) for base in data["base"]} == BASES[faction]
