"""The numbers printed on the set, written out apart from the faction files."""

from simcore.smash_up.cards.sets import factions_of

# For each card: its copies, and its power if it is a minion.
CARDS = {
    "Bear Cavalry": {
        "General Ivan": (1, 6), "Polar Commando": (2, 4), "Bear Cavalry": (3, 3), "Cub Scout": (4, 3),
        "Bear Hug": (1, None), "Bear Necessities": (1, None), "Bear Rides You": (1, None), "Commission": (2, None),
        "High Ground": (1, None), "Superiority": (1, None), "You're Pretty Much Borscht": (1, None),
        "You're Screwed": (2, None),
    },
    "Ghosts": {
        "Spectre": (1, 5), "Haunting": (2, 3), "Spirit": (3, 3), "Ghost": (4, 2), "Across the Divide": (1, None),
        "Door to the Beyond": (1, None), "Ghostly Arrival": (2, None), "Incorporeal": (2, None),
        "Make Contact": (1, None), "Séance": (1, None), "Shady Deal": (1, None), "The Dead Rise": (1, None),
    },
    "Killer Plants": {
        "Venus Man Trap": (1, 5), "Weed Eater": (2, 5), "Water Lily": (3, 3), "Sprout": (4, 2), "Blossom": (1, None),
        "Budding": (1, None), "Choking Vines": (1, None), "Deep Roots": (1, None), "Entangled": (1, None),
        "Insta-Grow": (2, None), "Overgrowth": (1, None), "Sleep Spores": (2, None),
    },
    "Steampunks": {
        "Steam Queen": (1, 5), "Mechanic": (2, 4), "Steam Man": (3, 3), "Captain Ahab": (4, 2),
        "Aggromotive": (1, None), "Change of Venue": (1, None), "Difference Engine": (1, None),
        "Escape Hatch": (1, None), "Ornate Dome": (1, None), "Rotary Slug Thrower": (1, None),
        "Scrap Diving": (2, None), "Zeppelin": (2, None),
    },
}  # fmt: skip

# For each base: its breakpoint and its VP.
BASES = {
    "Bear Cavalry": {"Field of Honor": (18, [3, 2, 1]), "Tsar's Palace": (22, [5, 3, 2])},
    "Ghosts": {"Haunted House": (18, [4, 3, 2]), "The Dread Gazebo": (20, [4, 2, 1])},
    "Killer Plants": {"Secret Grove": (21, [3, 2, 1]), "The Greenhouse": (24, [4, 2, 1])},
    "Steampunks": {"Inventor's Salon": (22, [4, 2, 1]), "Workshop": (20, [4, 2, 1])},
}
FACTIONS = [faction.data for faction in factions_of("Awesome Level 9000")]


def test_the_cards_have_their_printed_numbers():
    assert {f["name"]: {c["name"]: (c["copies"], c.get("power")) for c in f["card"]} for f in FACTIONS} == CARDS


def test_the_bases_have_their_printed_numbers():
    assert {f["name"]: {b["name"]: (b["breakpoint"], b["vp"]) for b in f["base"]} for f in FACTIONS} == BASES
