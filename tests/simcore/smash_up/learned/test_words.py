"""What a network can tell about a card, and what it cannot."""

import pytest

from simcore.registry import definition
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.kernels.learned.tables import Table
from simcore.smash_up.learned.traits import network_tables
from simcore.smash_up.learned.words import Reader, structure
from tests.simcore.smash_up.cards.scene import action, lab

DESTROY = '{ do = "destroy", cards = { max_power = 3 } }'


def seen(card, name="X"):
    """A card's structure, and the traits with which it is played."""
    document = lab(card)
    document.data["card"][0]["name"] = name
    tables = Tables(definition("smash-up").rules(factions=[document]))
    number = tables.labels.index(name)
    return structure(Reader(tables).card(number)), network_tables(tables)[Table.PLAYED][number]


def test_names_of_cards_and_tags_are_not_seen():
    def tagged(tag):
        return action(f'{{ do = "destroy", cards = {{ tag = "{tag}" }} }}') + f'\ntags = ["{tag}"]'

    assert seen(tagged("Ogre")) == seen(tagged("Elf"), name="Another")


@pytest.mark.parametrize(
    ("one", "other"),
    [("power = 2", "power = 3"), (action(DESTROY), action(DESTROY.replace("3", "4")))],
)
def test_another_number_is_the_same_structure_with_other_weights(one, other):
    (first, first_traits), (second, second_traits) = seen(one), seen(other)
    assert first == second
    assert first_traits.keys() == second_traits.keys()
    assert first_traits != second_traits


def test_every_difference_in_what_a_card_does_is_a_new_structure():
    steps = [
        DESTROY,
        DESTROY.replace("destroy", "return"),
        DESTROY.replace("max_power", "min_power"),
        DESTROY.replace("3", '3, whose = "others"'),
        DESTROY.replace("{ do", "{ may = true, do"),
        DESTROY.replace("{ do", '{ if = [{ count = { zone = "hand" }, at_most = 2 }], do'),
        DESTROY.replace("{ do", '{ if = [{ count = { zone = "hand" }, at_least = 2 }], do'),
        '{ do = "boost", amount = 2 }',
        '{ do = "boost", amount = -2 }',
        '{ do = "draw" }, { do = "discard" }',
        '{ do = "discard" }, { do = "draw" }',
    ]
    assert len({seen(action(each))[0] for each in steps}) == len(steps)
