"""The numbers printed on the set, written out apart from the faction files."""

import pytest

from simcore.smash_up.cards.sets import factions_of

# For each card: its copies, and its power if it is a minion.
FACTIONS = {
    "Fairies": {
        "Titania": (1, 5), "Glymmer": (2, 4), "Puck": (3, 3), "Tinx": (4, 2), "Daisy Chain": (2, None),
        "Enchantment": (1, None), "Fairy Ballet": (1, None), "Ladybug": (1, None), "Leaf Armor": (2, None),
        "Magic Acorns": (1, None), "Magic Ward": (1, None), "Playful Tricks": (1, None),
    },
    "Kitty Cats": {
        "Queen Fluffy": (1, 5), "Whiskers": (2, 4), "Muffin": (3, 3), "Mr. Grumpers": (4, 2),
        "Can Has Cheeseburger?": (1, None), "Cat Fight": (2, None), "Cat's Paw": (1, None), "Grumpiness": (2, None),
        "Hang in There": (1, None), "Hissy Fit": (1, None), "Invisible Bicycle": (1, None), "Nine Lives": (1, None),
    },
    "Mythic Horses": {
        "Starlyte": (1, 5), "Rainbow": (2, 4), "Seastar": (3, 3), "Pinkie": (4, 2), "Adventure Power": (1, None),
        "Encouragement Power": (2, None), "Freedom Power": (1, None), "Friendship Power": (1, None),
        "Sharing Power": (1, None), "Super Future Space Armor Power": (1, None), "Teaching Power": (1, None),
        "Togetherness Power": (2, None),
    },
    "Princesses": {
        "Apricot": (1, 5), "Eliza": (1, 5), "Griselda": (1, 5), "Marie DeGraw": (1, 5), "Sleeping Beauty": (1, 5),
        "Snow White": (1, 5), "Direct to DVD Sequel": (2, None), "Fairy Godmother": (1, None),
        "Happily Ever After": (1, None), "Heirloom": (3, None), "Skillet": (2, None),
        "Some Day My Prince Will Come": (1, None), "Tale as Old as Time": (1, None), "True Love's Kiss": (2, None),
        "Woodland Helpers": (1, None),
    },
}  # fmt: skip

# For each base: its breakpoint and its VP.
BASES = {
    "Fairies": {"Enchanted Glen": (20, [4, 2, 1]), "Fairy Circle": (26, [4, 3, 2])},
    "Kitty Cats": {"Cool Cats' Alley": (18, [3, 2, 1]), "The House of Nine Lives": (20, [4, 2, 1])},
    "Mythic Horses": {"Equaria": (25, [5, 3, 2]), "Pony Land": (18, [3, 2, 1])},
    "Princesses": {"Beautiful Castle": (22, [4, 2, 1]), "Ice Castle": (15, [3, 2, 2])},
}
BOXED = {faction.name: faction.data for faction in factions_of("Pretty Pretty Smash Up")}


def test_the_set_has_these_factions():
    assert set(BOXED) == set(FACTIONS)


@pytest.mark.parametrize("faction", FACTIONS)
def test_cards_have_their_printed_copies_and_power(faction):
    assert {card["name"]: (card["copies"], card.get("power")) for card in BOXED[faction]["card"]} == FACTIONS[faction]


@pytest.mark.parametrize("faction", BASES)
def test_bases_have_their_printed_breakpoints_and_vp(faction):
    assert {base["name"]: (base["breakpoint"], base["vp"]) for base in BOXED[faction]["base"]} == BASES[faction]
