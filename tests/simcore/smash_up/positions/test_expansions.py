"""Positions with what the expansions add."""

import random
import tomllib
from contextlib import suppress

import numpy as np
import pytest
import tomli_w

from simcore import InputError
from simcore.smash_up.kernels.codes import MAX_PLAYERS
from simcore.smash_up.positions.saving import standings
from simcore.stepping.moments import _unordered
from tests.simcore.moments import SECRETIVE, joined, picked
from tests.simcore.smash_up.audit import audit
from tests.simcore.smash_up.games import RANDOM, expanded_engine, mixed_seatings
from tests.simcore.smash_up.positions.test_positions import _paths, edited
from tests.simcore.smash_up.promises import copied, sample, watched_games

POSITION = tomllib.loads("""
round = 3
turn = 6
due = 1
next_base = "Tar Pits"
plays = [{ type = "minion", name = "Copycat", regular = 0 }, { type = "action", onto = "cat" }]

[[player]]
factions = ["Shapeshifters", "Ghosts"]
hand = ["Copycat", "Mimic", "Madness", "Shell Game"]
extras_played = 2

[[player]]
factions = ["Dinosaurs", "Elder Things"]
hand = ["Howl"]
deck = ["Upgrade", "Rampage"]
bundles = [{ deck = [1, 2], hand = ["Howl"], seen_by = { 0 = [1, 2, 3] } }]
supply = 3
extra_turns = 1

[[base]]
name = "Tortuga"
minions_played = [1, 0]
minions_destroyed = [0, 2]
[[base.cards]]
name = "Copycat"
id = "cat"
copying = "War Raptor"
noted = 4
played = { player = 0, base = 1 }
effects = [{ do = "copy" }]
[[base.cards]]
name = "King Rex"
effects = [{ do = "set_power", amount = 1, until = "this_leaves_play", source = "cat" }]

[[base]]
name = "Jungle Oasis"
cards = [{ name = "Laseratops", player = 0, owner = 1, attached = ["Make Contact"], held = { by = 0, back_to = 1 } }]
""")
COPYCAT, REX, HELD = ("base", 0, "cards", 0), ("base", 0, "cards", 1), ("base", 1, "cards", 0)
BUNDLE = ("player", 1, "bundles", 0)


@pytest.fixture(scope="module")
def engine():
    return expanded_engine()


def test_the_observation_has_the_documented_columns_for_expansions(engine):
    states = engine.load_position(POSITION)
    row, number = engine.observe(states, 0)[0], engine.names.index
    assert row[1370:1373].tolist() == [30 - 1 - 3, 1, number("Tar Pits")]
    assert row[1373:1389].reshape(4, 4).tolist() == [[15, 1, 0, 2], [15, 3, 1, 0], [0] * 4, [0] * 4]
    assert row[1389:1443].reshape(6, 9).tolist() == [[0, 1, 0, 0, 0, 0, 2, 0, 0], *[[0] * 9] * 5]
    slots = dict(zip(row[74:440:6].tolist(), row[1443:1687].reshape(61, 4).tolist(), strict=True))
    assert slots[number("Copycat")] == [0, number("War Raptor"), 4, 1]
    assert slots[number("Laseratops")] == [1, 0, 0, 0]
    glimpsed = row[1687:].reshape(4, 62, 3)
    places = zip(*glimpsed.any(axis=2).nonzero(), strict=True)
    found = {(owner, states["printed"][0, owner, index]): glimpsed[owner, index].tolist() for owner, index in places}
    assert found == {(1, number(card)): [1, 0, 2] for card in ("Howl", "Upgrade", "Rampage")}
    assert row[440:1370].reshape(5, 62, 3)[0, 40].tolist() == [1, 0, 0]  # Madness, after the seat's own 40 cards.


def test_a_play_may_be_for_one_name_or_one_minion(engine):
    states = engine.load_position(POSITION)
    options = engine.describe_options(states[0])
    assert options == ["play Copycat on Tortuga", "play Copycat on Jungle Oasis", "play Shell Game", options[-1]]
    engine.apply(states, 2)
    copycat = engine.save_position(states[0])["base"][0]["cards"][0]
    assert [action["name"] for action in copycat["attached"]] == ["Shell Game"]


def test_the_later_of_two_set_powers_counts_whatever_other_cards_have(engine):
    five, two = ({"do": "set_power", "amount": amount} for amount in (5, 2))
    position = edited([*REX, "effects"], [two, five], edited([*COPYCAT, "effects"], [five], POSITION))
    minions = standings(engine, engine.load_position(position))[0]["minions"]
    assert {"name": "King Rex", "player": 1, "power": 5} in minions


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["due"], 2, "due: write a whole number from 0 to 1, not 2"),
        (["next_base"], "Tar Pots", "next_base: .*Did you mean 'Tar Pits'"),
        (["plays", 1, "onto"], "dog", "entry 2 of plays, onto: .*'dog'"),
        (["plays", 1, "card"], "Mimic", "entry 2 of plays, card: name the card that did this"),
        (["plays", 0, "regular"], 2, "regular: write a whole number from 0 to 1, not 2"),
        (["plays", 0, "here"], "Tortuga", "here: it goes only with `card`"),
        (["player", 1, "supply"], 23, "Seat 1, supply: the position has more cards from the supply"),
        (["player", 0, "supply"], 0, "Seat 0, supply: write a whole number from 1"),
        (["player", 1, "factions"], ["Dinosaurs", "Robots"], "Seat 1, supply: no card in this game draws"),
        ([*BUNDLE, "deck"], [], "bundles, deck: list at least one place"),
        ([*BUNDLE, "deck"], [1, 1], "bundles, deck: list at least one place, each once"),
        ([*BUNDLE, "hand"], ["Howl", "Howl"], "bundles, hand: the hand has no further Howl"),
        ([*BUNDLE, "seen_by"], {"0": [4]}, "seen_by, 0: write a whole number from 1 to 3, not 4"),
        (["player", 1, "shown"], ["Howl"], "bundles, hand: seat 0 already knows"),
        (["base", 0, "minions_played"], [1], "minions_played: write one number for each seat"),
        ([*COPYCAT, "copying"], "Zapbot", "copying: .*'Zapbot'"),
        ([*COPYCAT, "played"], "yes", "played: write true or false"),
        ([*REX, "id"], "cat", "id: another card has this one"),
        ([*REX, "effects", 0, "until"], "forever", "source: it goes only with"),
        (
            [*REX, "effects"],
            [{"do": "copy"}],
            "effects: a card can have one `copy` effect, and only with the key `copying`",
        ),
        ([*HELD, "attached"], [], "held: no action that is attached to this minion controls it"),
    ],
)
def test_a_bad_value_is_refused_with_its_place(engine, path, value, message):
    with pytest.raises(InputError, match=message):
        engine.load_position(edited(path, value, POSITION))


def test_any_damaged_position_is_refused_or_plays_to_its_end(engine):
    draws, played = random.Random(1), 0
    odd = [-1, 0, 0, 1, 1, 2, 3, 99, 5000, 1.5, True, "", "?", "Madness", "Make Contact", "Tortuga", "cat", [], [1], {}]
    for _ in range(150):
        with suppress(InputError):
            states = engine.load_position(edited(draws.choice(_paths(POSITION)), draws.choice(odd), POSITION))
            audit(engine, states[0])
            engine.finish(states, mixed_seatings(engine, 1), [RANDOM])
            assert states["n_options"][0] == 0
            played += 1
    assert 5 < played < 120


def _differences(first, second, path=""):
    if isinstance(first, dict) and isinstance(second, dict):
        pairs = [(first.get(key), second.get(key), f"{path}.{key}") for key in first | second]
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        pairs = [(one, other, path) for one, other in zip(first, second, strict=True)]
    else:
        return [] if first == second else [(path, first, second)]
    return [found for pair in pairs for found in _differences(*pair)]


def _assert_equal(first, second):
    differences = _differences(first, second)
    assert not differences, differences


def _outline(engine, states):
    """All that is written down or on offer, with nothing that depends on the order of the slots."""
    options = sorted(engine.describe_options(states[0]))
    return _unordered(engine.save_position(states[0])) | {"options": options}


def _take_alike(engine, games, rng):
    """Take the same option in two games. False if all that are on offer need a number to tell them apart."""
    offers = [engine.describe_options(states[0]) for states in games]
    assert sorted(offers[0]) == sorted(offers[1]), offers
    if unnumbered := [option for option in offers[0] if "(#" not in option]:
        choice = rng.choice(unnumbered)
        for states, offered in zip(games, offers, strict=True):
            engine.apply(states, offered.index(choice))
    return bool(unnumbered)


def assert_it_loads_and_plays_on(engine, states, rng):
    """Until a deck is shuffled: a position does not say which copy of a card a search would take out of it."""
    states, luck = copied(states), states["streams"][0].tolist()
    loaded = engine.load_position(tomllib.loads(tomli_w.dumps(engine.save_position(states[0]) | {"luck": luck})))
    audit(engine, loaded[0])
    _assert_equal(_outline(engine, loaded), _outline(engine, states))
    last = copied(loaded), copied(states)
    for _ in range(15):
        if not _take_alike(engine, (loaded, states), rng):
            break
        if states["streams"][0, :MAX_PLAYERS].tolist() != luck[:MAX_PLAYERS]:
            break
        if not states["depth"][0]:
            last = copied(loaded), copied(states)
    outlines = [_outline(engine, one) for one in last]
    for player in (player for outline in outlines for player in outline["player"]):
        player["deck"].sort()  # Minions that go under a deck together do so in the order of their slots.
    _assert_equal(*outlines)


def test_the_example_is_saved_whole(engine):
    assert_it_loads_and_plays_on(engine, engine.load_position(POSITION), np.random.default_rng(0))


@pytest.fixture(scope="module")
def settled(engine):
    changeable = ("Shapeshifters", "Kitty Cats", "Time Travelers", "Ghosts", "Mythic Horses", "Cyborg Apes")
    seatings = joined(mixed_seatings(engine, 12, among=among) for among in (SECRETIVE, changeable))
    games = watched_games(engine, seatings, np.random.default_rng(0))
    return joined(picked(states, states["depth"] == 0) for states in games)


@pytest.mark.parametrize("field", ["lent", "glimpsed", "copied", "n_lasting", "fresh"])
def test_a_saved_moment_loads_and_plays_on_as_the_game_did(engine, settled, field):
    rng = np.random.default_rng(0)
    states = sample(picked(settled, settled[field].reshape(len(settled), -1).any(axis=1)), 5, rng)
    assert len(states)
    for number in range(len(states)):
        assert_it_loads_and_plays_on(engine, states[number : number + 1], rng)
