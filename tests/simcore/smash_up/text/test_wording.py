import copy

import pytest

from simcore.smash_up.cards.rulebook import built_in, nested_tables
from simcore.smash_up.text.wording import entry_text, heading
from tests.simcore.smash_up.cards.inventor import Inventor, accepts

CORE = {entry["name"]: entry for each in built_in()["factions"] for entry in (*each["card"], *each["base"])}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("King Rex", "No ability."),
        ("Zapbot", "When played: You may play an extra minion of power 2 or less."),
        ("Cannon", "When played: You may destroy up to 2 minions of power 2 or less."),
        ("Armor Stego", "Ongoing: While it is not your turn, this card has +2 power."),
        ("Buccaneer", "When this card would be destroyed, instead: Move this card to another base."),
        ("Upgrade", "Play on a minion. Ongoing: This card's host has +2 power."),
        ("Ninja Dojo", "After this base scores, each winner may do this: Destroy a minion."),
        ("Take the Shinies", "When played: Each other player does this: [Discard 2 cards from your hand, at random.]"),
    ],
)
def test_cards_read_as_their_rules(name, text):
    assert entry_text(CORE[name]) == text


def test_headings():
    assert heading(CORE["Microbot Alpha"]) == "Microbot Alpha (minion, power 1, 1 copy, tag Microbot)"
    assert heading({**CORE["Tar Pits"], "banned": True}) == "Tar Pits (base, breakpoint 16, VP 4-3-2, banned)"


@pytest.mark.parametrize("seed", range(3))
def test_any_other_word_or_number_reads_differently(seed):
    """Otherwise an author could miss a mistake."""
    inventor, compared = Inventor(seed), 0
    faction = inventor.faction("Odd")
    for entry in (*faction["card"], *faction["base"]):
        text = entry_text(entry)
        for table in nested_tables([entry["ability"], entry["ongoing"]]):
            for key, value in copy.copy(table).items():
                if type(value) is int or key in ("who", "whom", "by", "until", "cause", "limit", "rank", "having"):
                    table[key] = abs(value - 1) if type(value) is int else inventor.part(key, "")
                    if table[key] != value and accepts(entry):
                        assert entry_text(entry) != text, (key, value, table)
                        compared += 1
                    table[key] = value
    assert compared > 20
