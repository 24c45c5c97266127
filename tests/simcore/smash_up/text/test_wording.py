import os
import tomllib

import pytest

from simcore.smash_up.cards.rulebook import built_in
from simcore.smash_up.cards.tables import Tables
from simcore.smash_up.mechanics.keys import Form
from simcore.smash_up.text.wording import entry_text, heading
from tests.simcore.smash_up.cards.inventor import HEADS, KEYS, Inventor, accepts
from tests.simcore.smash_up.mechanics.examples import EXAMPLES, card_with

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
        (
            "Ninja Dojo",
            "After this base scores, each winner may do this and counts as the destroyer: Destroy a minion.",
        ),
        (
            "Take the Shinies",
            "When played: Each other player does this, but you count as the cause: "
            "[Discard 2 cards from your hand, at random.]",
        ),
    ],
)
def test_cards_read_as_their_rules(name, text):
    assert entry_text(CORE[name]) == text


def test_headings():
    assert heading(CORE["Microbot Alpha"]) == "Microbot Alpha (minion, power 1, 1 copy, tag Microbot)"
    assert heading({**CORE["Tar Pits"], "banned": True}) == "Tar Pits (base, breakpoint 16, VP 4-3-2, banned)"


def minion(**ability):
    return {"name": "X", "type": "minion", "power": 2, "ability": [ability]}


def test_a_trigger_for_discards_says_that_they_are_from_a_hand():
    card = minion(when="discarded", of={"whose": "others"}, steps=[{"do": "draw"}])
    assert entry_text(card) == "After a card is discarded from another player's hand: Draw 1 card."


def test_the_destroyer_is_whoever_has_the_ability_and_not_whoever_does_the_step():
    on_step = minion(when="play", steps=[{"do": "destroy", "who": "others"}])
    on_ability = minion(when="play", who="others", steps=[{"do": "destroy"}])
    assert "Each other player does this, but you count as the destroyer:" in entry_text(on_step)
    assert "each other player does this and counts as the destroyer:" in entry_text(on_ability)


def steps(text):
    return tomllib.loads(f"steps = [{text}]")["steps"]


LOOK = '{ do = "look", amount = 2 },'
PAY = '{ do = "discard", cost = true }'


@pytest.mark.parametrize(
    ("written", "ending"),
    [
        ('{ do = "choose" }, { do = "move", cards = "chosen" }', "Move the chosen minion to another base."),
        (
            '{ do = "choose", pick = 2 }, { do = "move", cards = "chosen" }',
            "minions to another base, all to the same one.",
        ),
        ('{ do = "move", pick = 2 }', "Move 2 minions to another base, picking a base for each."),
        (
            '{ do = "choose" }, { do = "either", options = [[{ do = "choose", pick = 2 }], [{ do = "draw" }]] },'
            '{ do = "destroy", cards = "chosen" }',
            "Destroy the chosen minions.",
        ),
        (LOOK + '{ do = "take", cards = "revealed" }', "Put a card among the cards looked at into your hand."),
        (LOOK + '{ do = "take", who = "others", cards = "revealed" }', "into its owner's hand.]"),
        (
            '{ do = "reveal", zone = "base_deck" }, { do = "deck_bottom", cards = "revealed" }',
            "Put the revealed base on the bottom of the base deck.",
        ),
        (
            f'{{ do = "repeat", steps = [{PAY}] }}, {{ do = "draw", amount = {{ stat = "done" }} }}',
            "stop repeating.] Draw (the number of rounds completed) cards.",
        ),
        ('{ do = "discard" }, { do = "draw", amount = { stat = "done" } }', "cards just discarded) cards."),
        (
            '{ do = "draw", if = [{ count = { at = "here" }, at_least = 1 }] }',
            "If there is a minion here, draw 1 card.",
        ),
        ('{ do = "draw", if = [{ count = { whose = "you" }, equals = 0 }] }', "If you control no minion, draw 1 card."),
        ('{ do = "gain_vp", amount = -1 }', "Lose 1 VP."),
        ('{ do = "destroy", cards = { min_power = 4, max_power = 4 } }', "a minion of power exactly 4."),
        ('{ do = "destroy", pick = "all", one_per_player = true }', "Destroy one minion, for each player."),
        ('{ do = "return_supply" }', "Send a Madness card from your hand back to the Madness deck."),
        ('{ do = "take", cards = { zone = "deck" } }', "(search that deck, then shuffle it)."),
        ('{ do = "play", cards = { zone = "play" } }', "is returned to its owner's hand first)."),
        ('{ do = "either", may = true, options = [[{ do = "draw" }]] }', "You may do this: [Draw 1 card.]"),
    ],
)
def test_a_step_says_what_it_does_in_the_light_of_those_before_it(written, ending):
    card = minion(when="play", steps=steps(written))
    assert accepts(card)
    assert entry_text(card).endswith(ending)


@pytest.mark.parametrize(
    ("ability", "written", "phrase"),
    [
        ({"when": "would_be_destroyed"}, PAY, "the card is destroyed after all."),
        ({"when": "played", "who": "actor"}, '{ do = "discard" }', "the player who played it does this: Discard"),
        ({"when": "after_scoring", "at": "here"}, '{ do = "draw" }', "After this card's base scores:"),
        ({"when": "your_turn", "limit": "turn"}, '{ do = "extra" }', "an extra minion (at once)."),
    ],
)
def test_a_step_says_what_its_trigger_makes_of_it(ability, written, phrase):
    assert phrase in entry_text(minion(**ability, steps=steps(written)))


SETTINGS = built_in()["settings"]
SHORTCUTS = ("bare", "bounded", "detailed", "intricate", "reads_power", "marks", "needs")  # They only save work.


class Unshared(Tables):
    _share = Tables._add  # Or a shortcut would change which rows are equal, and so their numbers.


def compiled(entry):
    cards, bases = ([], [entry]) if "vp" in entry else ([entry], [])
    tables = Unshared({"settings": SETTINGS, "factions": [{"name": "Odd", "size": 0, "card": cards, "base": bases}]})
    rows = [row for table in sorted(tables.rows) for row in tables.rows[table]]
    return [{field: row[field] for field in row if field not in SHORTCUTS} for row in rows], tables.tags


def parts(table, kind):
    """A table and all those within it, each with its kind."""
    if not isinstance(table, dict):
        return
    yield table, kind
    for name, held in list(table.items()):
        form = KEYS[kind][name].form if name in KEYS[kind] else None
        if form == Form.OPTIONS:
            held = [step for option in held for step in option]
        inner = {Form.CARDS: "selector", Form.STEPS: "do", Form.OPTIONS: "do"}.get(form, "value")
        if form not in (Form.BASES, None):
            for item in held if isinstance(held, list) else [held]:
                yield from parts(item, inner)


def variations(inventor, table, kind):
    """Copies of a table with one key added, changed or removed."""
    names = HEADS[kind].keys_of(table[kind]) if kind in HEADS else KEYS[kind]
    for name in names:
        yield {**table, name: inventor.part(name, kind)}
        if name in table:
            yield {key: held for key, held in table.items() if key != name}
    if kind in HEADS:
        yield {**table, kind: inventor.word(HEADS[kind].rows)}


def compare_variations(inventor, entry, table, kind):
    """Returns how many variations of one table of an entry were valid, and read differently."""
    text, rows, original, compared = entry_text(entry), compiled(entry), dict(table), 0
    for variation in variations(inventor, original, kind):
        table.clear()
        table.update(variation)
        if accepts(entry):
            reads_differently = entry_text(entry) != text
            assert reads_differently or compiled(entry) == rows, (original, variation, text)
            compared += reads_differently
    table.clear()
    table.update(original)
    return compared


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENHAND_INVENTED", "2"))))
def test_a_key_that_changes_the_compiled_rows_changes_the_english(seed):
    inventor, compared = Inventor(seed), 0
    faction = inventor.faction("Odd")
    for entry in (*faction["card"], *faction["base"]):
        for key, kind in (("ability", "when"), ("ongoing", "effect")):
            for top in entry[key]:
                alone = {**entry, "ability": [], "ongoing": [], key: [top]}
                if accepts(alone):
                    compared += sum(compare_variations(inventor, alone, *part) for part in parts(top, kind))
    assert compared > 200


@pytest.mark.parametrize(("head", "word"), [row for row in EXAMPLES if row[0] in HEADS])
def test_every_word_tells_each_of_its_keys(head, word):
    card = card_with(head, word)
    (top,) = card.get("ability") or card["ongoing"]
    table = top["steps"][-1] if head == "do" else top
    assert sum(compare_variations(Inventor(seed), card, table, head) for seed in range(2))
