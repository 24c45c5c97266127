import pytest

from simcore.errors import InputError
from simcore.inputs.names import fold, match

CHOICES = ["Zombies", "Ninjas", "Tar Pits", "Fairies", "Witches", "King Rex", "Nature’s Claim", "笑臉"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("ZOMBIE", "Zombies"),
        (" ninja ", "Ninjas"),
        ("tar_pit", "Tar Pits"),
        ("TarPits", "Tar Pits"),
        ("fairy", "Fairies"),
        ("witch", "Witches"),
        ("king-rexes", "King Rex"),
        ("nature's claim", "Nature’s Claim"),
        ("笑臉", "笑臉"),
    ],
)
def test_names_match_as_people_type_them(word, meant):
    assert match(word, CHOICES, "name") == meant


def test_the_closer_match_wins():
    assert match("robot", ["Robots", "Robot"], "faction") == "Robot"


def test_separators_fold_alike():
    assert fold("Max_Power") == fold(" max - power") == "max power"


@pytest.mark.parametrize(
    ("word", "choices", "message"),
    [
        ("Ninjaz", CHOICES, "--decks: There is no faction 'Ninjaz'. Did you mean 'Ninjas'"),
        ("", ["s"], "no faction ''"),
        ("ab", ["A B", "A-B"], "could mean A B or A-B"),
    ],
)
def test_unknown_and_ambiguous_names_are_refused(word, choices, message):
    with pytest.raises(InputError, match=message):
        match(word, choices, "faction", "--decks")
