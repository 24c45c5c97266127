"""The numbers printed on the set, written out apart from the faction files."""

import pytest

from simcore.smash_up.cards.sets import every_faction

# For each card: its copies, and its power if it is a minion.
CARDS = {
    "Cyborg Apes": {
        "Cyberback": (1, 5), "Clyde 2.0": (2, 4), "Baboom": (3, 3), "Furious George": (4, 2),
        "Cyberevolution": (2, None), "Flying Monkey": (1, None), "Going Bananas": (1, None), "Juiced Up": (1, None),
        "Missing Uplink": (1, None), "Monkey on Your Back": (1, None), "Monkey See, Monkey Do": (1, None),
        "Shielding": (2, None),
    },
    "Shapeshifters": {
        "Doppelgänger": (1, 5), "G.E.L.F.": (2, 4), "Mimic": (3, 0), "Copycat": (4, 2), "...Really?": (1, None),
        "Bacta the Future": (1, None), "Cellular Bonding": (1, None), "Genetic Shift": (2, None), "Mitosis": (1, None),
        "Shell Game": (1, None), "Splice as Nice": (1, None), "Transmogrify": (2, None),
    },
    "Super Spies": {
        "Secret Agent": (1, 5), "Mole": (2, 4), "Operative": (3, 3), "Spy": (4, 2), "Discards Are Forever": (1, None),
        "For My Eyes Only": (2, None), "From Q With Love": (1, None), "Live and Let Chum": (1, None),
        "Mindraker": (1, None), "Permit to Kill": (1, None), "The Base Is Not Enough": (1, None),
        "The Spy Who Ditched Me": (2, None),
    },
    "Time Travelers": {
        "Doctor When": (1, 5), "Repeater Perfect": (2, 4), "Time Raider": (3, 3), "Jumper": (4, 2),
        "1.21 Gigawatts": (1, None), "Do Over!": (2, None), "Into the Time Slip": (2, None),
        "It's Astounding": (1, None), "Stasis Field": (1, None), "Time Is Fleeting": (1, None), "Time Walk": (1, None),
        "Wormhole": (1, None),
    },
}  # fmt: skip

# For each base: its breakpoint and its VP.
BASES = {
    "Cyborg Apes": {"Monkey Lab": (23, [4, 2, 1]), "Primate Park": (20, [3, 2, 1])},
    "Shapeshifters": {"Faceless City": (20, [4, 2, 1]), "The Vats": (15, [3, 1, 1])},
    "Super Spies": {"ISI's Swingin' Pad": (21, [4, 2, 1]), "Secret Volcano Headquarters": (18, [4, 3, 2])},
    "Time Travelers": {"Portal Room": (22, [2, 3, 1]), "The Nexus": (19, [3, 3, 2])},
}


@pytest.mark.parametrize("name", CARDS)
def test_a_faction_has_its_printed_numbers(name):
    data = every_faction()[name].data
    assert {card["name"]: (card["copies"], card.get("power")) for card in data["card"]} == CARDS[name]
    assert {base["name"]: (base["breakpoint"], base["vp"]) for base in data["base"]} == BASES[name]
