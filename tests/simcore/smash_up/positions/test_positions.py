import copy
import random
import tomllib
from contextlib import suppress
from functools import reduce
from importlib.resources import files

import pytest

from simcore import InputError, make_plans
from simcore.game import Agent
from simcore.inputs.userfiles import parse_toml
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.smash_up.positions.saving import standings
from simcore.stepping.moments import PositionFile, reach, write_down
from tests.simcore.smash_up.audit import audit

GAME = definition("smash-up")
EXAMPLES = [files("simcore.smash_up") / "examples" / f"{name}.toml" for name in ("hermits", "puppeteers")]
RANDOM = Agent("random", "random")
POSITION = tomllib.loads("""
round = 3
plays = ["minion", "action"]

[[player]]
factions = ["Robots", "Wizards"]
hand = ["Zapbot", "Warbot", "Summon"]
deck = ["Nukebot", "Hoverbot"]
knows_deck = { 0 = 1, bases = [2] }

[[player]]
factions = ["Dinosaurs", "Tricksters"]
vp = 4
hand = 3
shown = ["King Rex"]
effects = [{ do = "ban", card = "Mark of Sleep", until = "their_next_turn" }]

[[base]]
name = "Tar Pits"
effects = [{ do = "breakpoint", amount = -2 }]
cards = [{ name = "Gnome", player = 1, counters = 2, attached = ["Upgrade"] }, { name = "Neophyte", boost = 1 }]

[[base]]
name = "Tortuga"
cards = [{ name = "Archmage", player = 0, plays = [] }]
""")


@pytest.fixture(scope="module")
def engine():
    return GAME.engine(GAME.rules())


def edited(path, value, position=POSITION):
    position = holder = copy.deepcopy(position)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return position


def options(engine, position):
    return engine.describe_options(engine.load_position(position)[0])


def test_counters_boosts_attachments_and_effects_all_count(engine):
    pits = standings(engine, engine.load_position(POSITION))[0]
    assert pits["power"] == [2 + 1, 3 + 2 + 2]
    assert pits["breakpoint"] == 16 - 2


def test_only_the_plays_that_are_left_are_offered(engine):
    small = [{"type": "minion", "max_power": 2, "bases": ["Tortuga"]}]
    assert options(engine, edited(["plays"], small)) == ["play Zapbot on Tortuga", "end the play phase"]


def test_two_plays_of_one_kind_add_up(engine):
    states = engine.load_position(edited(["plays"], ["minion", "minion"]))
    assert engine.save_position(states[0])["plays"] == [{"type": "minion", "count": 2}]


def test_an_ongoing_extra_is_there_unless_the_file_says_that_it_is_spent(engine):
    spent = edited(["plays"], ["minion"])
    assert "play Summon" not in options(engine, spent)
    assert "play Summon" in options(engine, edited(["base", 1, "cards"], ["Archmage"], spent))


def test_a_ban_in_force_forbids_the_play(engine):
    banned = edited(["player", 0, "effects"], [{"do": "ban", "card": "Mark of Sleep"}])
    assert "play Summon" in options(engine, POSITION)
    assert "play Summon" not in options(engine, banned)


def test_what_a_seat_knows_survives_a_reshuffle_and_the_rest_does_not(engine):
    seconds, hands = set(), set()
    for seed in range(12):
        states = engine.load_position(POSITION)
        engine.reshuffle(states, seed)
        own, other = engine.save_position(states[0])["player"]
        assert own["deck"][0] == "Nukebot"
        assert "King Rex" in other["hand"] and len(other["hand"]) == 3
        seconds.add(own["deck"][1])
        hands.add(tuple(other["hand"]))
    assert len(seconds) > 1 and len(hands) > 1


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["curent"], 1, "no key 'curent'. Did you mean 'current'"),
        (["current"], 2, "current: write a whole number from 0 to 1, not 2"),
        (["player", 0, "hand"], ["Zapbott"], "Seat 0, hand: .*Did you mean 'Zapbot'"),
        (["player", 0, "hand"], ["Nukebot"], "Seat 0, deck: the position has more than the 1 of Nukebot"),
        (["player", 0, "hand"], 60, "more cards than the deck has"),
        (["player", 1, "hand"], ["Gnome"], "Seat 1, hand: the cards that are shown or known do not fit"),
        (["player", 1, "factions"], ["Robots", "robots"], "two different factions"),
        (["player"], [], "2 to 4 ..player.. tables"),
        (["base", 1, "name"], "Tar Pits", "more than the 1 of Tar Pits"),
        (["base", 1, "cards"], ["Summon"], "Tortuga, entry 1 of cards, name: Summon cannot lie there"),
        (["base", 1, "cards"], ["Tooth and Claw... and Guns"], "belongs in a minion's `attached`"),
        (["base", 0, "cards", 0, "attached"], ["Gremlin"], "only actions can be attached"),
        (["base", 0, "effects"], [{"do": "boost", "amount": 1}], "no choice 'boost'"),
        (["phase"], "score", "plays can be left only"),
        (["unfinished"], "the effect of Zapbot", "in the middle of the effect of Zapbot"),
    ],
)
def test_a_bad_position_is_refused_with_its_place(engine, path, value, message):
    with pytest.raises(InputError, match=message):
        engine.load_position(edited(path, value))


def _paths(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for key, item in items for found in [(*path, key), *_paths(item, (*path, key))]]


def test_any_damaged_position_is_refused_or_plays_to_its_end(engine):
    draws, played = random.Random(1), 0
    odd = [-1, 0, 1, 3, 62, 99, 5000, 2**63, 1.5, float("nan"), True, "", "?", "Gnome", "start", [], [[]], {}, [0] * 70]
    # Without the counters, which no core card gives and the audit therefore does not count.
    core = edited(["base", 0, "cards", 0], {"name": "Gnome", "player": 1, "attached": ["Upgrade"]})
    paths = [*_paths(core), ("phase",), ("luck",), ("base_rest",), ("player", 0, "used"), ("base", 0, "used")]
    seating = seatings(make_plans(game="smash-up", seed=1)[0], 0, 1)
    for _ in range(150):
        path = draws.choice(paths)
        old = reduce(lambda holder, key: holder.get(key) if isinstance(key, str) else holder[key], path, core)
        alike = [value for value in odd if type(value) is type(old)]  # These are the likeliest to be let through.
        with suppress(InputError):
            states = engine.load_position(edited(path, draws.choice(draws.choice([alike or odd, odd])), core))
            audit(engine, states[0])
            engine.finish(states, seating, [RANDOM])
            assert states["n_options"][0] == 0
            played += 1
    assert 10 < played < 120


def _outline(engine, state):
    """What a player could check, with nothing that depends on the order of the slots."""
    saved = engine.save_position(state)
    table = [
        sorted((card["name"], card["player"], card["counters"]) for card in base["cards"]) for base in saved["base"]
    ]
    return saved["player"], saved["base_deck"], table, sorted(engine.describe_options(state)), int(state["seat"])


@pytest.mark.parametrize(
    "decks", ["Tricksters+Wizards,Ninjas+Dinosaurs", "Robots+Zombies,Aliens+Pirates,Hermits+Puppeteers"]
)
def test_a_saved_moment_plays_on_as_the_game_did(decks):
    """A file does not tell copies apart, so a later search for one of two could change a shuffle. None does here."""
    (plan,) = make_plans(decks=decks, seed=2, faction_files=EXAMPLES, agents="heuristic")
    engine, seating = GAME.engine(plan.rules), seatings(plan, 0, 1)
    states, history, taken = engine.deal(seating), [], []
    while states["n_options"][0]:
        history.append(states.copy())
        taken.append(int(engine.choose(states, plan.agents[0], seating["seed"])[0]))
        engine.apply(states, taken[-1])
    with_choices = 0
    within_an_ability = next(at for at, moment in enumerate(history) if moment["depth"][0])
    for at in (within_an_ability, *range(0, len(history) - 12, 19)):
        saved = write_down(engine, history[: at + 1], taken)
        choices, rules = saved.pop("choices", []), saved.pop("saved_rules")
        with_choices += bool(choices)
        later = [engine.describe_options(history[n][0])[taken[n]] for n in range(at, at + 12)]
        start = history[at - len(choices)][0]
        saved["luck"] = start["streams"].tolist()
        moment = reach(engine, PositionFile(parse_toml("", "saved"), "smash-up", saved, choices + later, rules))
        assert _outline(engine, moment.states[0]) == _outline(engine, history[at + 12][0])
        assert not moment.notes
    assert with_choices
