"""Each row is whole: its example loads and reads in English, and its keys are declared."""

import pytest

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.vocabulary import KINDS
from simcore.smash_up.mechanics.events import HAPPENINGS
from simcore.smash_up.mechanics.keys import SELECTOR_KEYS
from simcore.smash_up.mechanics.rows import Mechanic, Row, by_word
from simcore.smash_up.text.narration import _line
from simcore.smash_up.text.wording import entry_lines
from tests.simcore.smash_up.cards.inventor import accepts
from tests.simcore.smash_up.mechanics.examples import EXAMPLES, card_with


@pytest.mark.parametrize(("head", "word"), EXAMPLES)
def test_each_example_loads_and_reads_in_english(head, word):
    card = card_with(head, word)
    assert accepts(card)
    line = entry_lines(card)[-1]
    assert line[0].isupper() and line.endswith((".", "]"))
    assert not set(line) & set("{}|#_")


def test_no_two_examples_read_alike():
    assert len({entry_lines(card_with(*row))[0] for row in EXAMPLES}) == len(EXAMPLES)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.head)
def test_rows_take_only_declared_keys_and_every_key_is_taken(kind):
    assert {key for word in kind.rows for key in kind.keys_of(word)} == set(kind.keys)


def test_every_key_of_a_selector_has_english():
    in_the_noun = {"other", *defaults.selector("this")} - {"whose"}
    assert {name for name, key in SELECTOR_KEYS.items() if key.english is None} == in_the_noun


@pytest.mark.parametrize("verb", HAPPENINGS)
def test_every_event_has_a_line_in_replays(verb):
    event = {"verb": verb, "actor": 0, "other": 1, "source": "Zap", "target": "Rex", "place": "Pit", "amount": 2}
    line = _line(event, ["Rex"], [0, 0])
    assert "Zap" in line and "None" not in line


@pytest.mark.parametrize(
    ("row", "lacking"), [(Row(0), "english"), (Mechanic(0, english="fly"), "manual, example")], ids=["word", "verb"]
)
def test_a_row_without_its_words_fails_at_import(row, lacking):
    with pytest.raises(TypeError, match=f"'fly' of Table lacks: {lacking}"):
        by_word(type("Table", (), {"FLY": row}), Row)
