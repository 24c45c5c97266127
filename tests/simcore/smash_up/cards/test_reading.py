import json
import subprocess
import sys
import tomllib
from importlib.resources import files

import jsonschema
import pytest
import tomli_w

from simcore.errors import InputError
from simcore.inputs.userfiles import parse_toml
from simcore.registry import definition
from simcore.smash_up.cards import schema, vocabulary
from simcore.smash_up.cards.reading import read_faction
from tests.simcore.smash_up.cards.scene import action, lab

GAME = definition("smash-up")
SHIPPED = [
    file for folder in ("factions/core", "examples") for file in files("simcore.smash_up").joinpath(folder).iterdir()
]
SHIPPED.append(files("simcore").joinpath("smash_up/templates/faction.toml"))
REPLACING = '{ do = "choose" }, { do = "reveal" }, { do = "replace_base", cards = %s }'
SMALL = """name = "Ants"
size = 2

[[card]]
name = "Drone"
type = "minion"
power = 1

[[card]]
name = "Swarm"
type = "action"
[[card.ability]]
when = "play"
steps = [
    { do = "draw", amount = 2 },
    { do = "deck_top", may = true, cards = { max_power = 2 } },
]

[[base]]
name = "Hill"
breakpoint = 20
vp = [4, 2, 1]
"""


def read(text):
    return read_faction(parse_toml(text, "ants.toml"))


def refusal(document):
    with pytest.raises(InputError) as error:
        GAME.rules([], [document])
    return str(error.value)


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.name)
def test_shipped_factions_pass_unchanged_and_fit_the_json_schema(file):
    text = file.read_text("utf-8")
    assert json.dumps(read(text)) == json.dumps(tomllib.loads(text))
    jsonschema.validate(tomllib.loads(text), json.loads(schema.SCHEMA_FILE.read_text("utf-8")))


def test_the_json_schema_is_current():
    assert schema.SCHEMA_FILE.read_text("utf-8") == schema.json_schema(), schema.__doc__


@pytest.mark.parametrize(("old", "new"), [("amount", "amont"), ("amount", "pick"), ("= 20", "= 200"), ("draw", "drew")])
def test_the_json_schema_catches_mistakes(old, new):
    validator = jsonschema.Draft202012Validator(json.loads(schema.json_schema()))
    assert validator.is_valid(tomllib.loads(SMALL))
    assert not validator.is_valid(tomllib.loads(SMALL.replace(old, new)))


def test_the_built_in_rules_load_no_pydantic():
    code = "import sys, simcore.registry as g; g.definition('smash-up').rules(); assert 'pydantic' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("max_power", "Max-Power"),
        ("max_power", '"max power"'),
        ('"deck_top"', '" Deck Top "'),
        ('"minion"', '"MINIONS"'),
        ("[[card]]", "[[Card]]"),
        ("[[card.ability]]", "[[Card.Abilities]]"),
        ("[[card.ability]]", "[card.ability]"),
        ("[[base]]", "[base]"),
        ("amount = 2", 'amount = "+2"'),
        ("amount = 2", "amount = 2.0"),
        ("true", '"Yes"'),
    ],
)
def test_ordinary_variations_read_alike(old, new):
    assert old in SMALL and read(SMALL.replace(old, new)) == read(SMALL)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("max_power", "max_powr", "line 16: card 'Swarm', ability 1, step 2, cards, max_powr: there is no key"),
        ("max_power", "max_powr", "Did you mean 'max_power'?"),
        ("[[card]]", "[[cards]]", "line 10: card: 'card' is given twice, in two spellings"),
        (
            '"draw"',
            '"drew"',
            "line 15: card 'Swarm', ability 1, step 1, do: 'drew' is not known here. Did you mean 'draw'?",
        ),
        ("amount = 2", "amount = 100", "line 15: card 'Swarm', ability 1, step 1, amount: this must be a whole number"),
        ("amount = 2", "amount = true", "from -99 to 99, not true."),
        ("amount = 2", "amount = nan", "not nan."),
        ("amount = 2", "amount = 2, Amount = 3", "'amount' is given twice"),
        ("may = true", "max_power = 2", "It belongs in cards"),
        ("power = 1\n", "", "line 5: card 'Drone': a minion needs a power"),
        ("breakpoint = 20\n", "", "line 20: base 'Hill': the key 'breakpoint' is missing"),
        ("[4, 2, 1]", "[4, 2]", "line 22: base 'Hill', vp: this list must have 3 entries"),
        ("size = 2", "size = 2\ncore = true", "line 3: core: there is no key 'core' here. An added faction's bases"),
        ("size = 2", "", "add up to 2 cards instead of 20. Change the copies, or write size = 2"),
        ("size = 2", "size = 32", "from 1 to 31"),
        ('"Ants"', '"ROBOTS"', "line 1: name: a faction called ROBOTS is already loaded"),
        ('"Ants"', '"Game"', "stands for a game's settings"),
        ('"Hill"', '"drone"', "line 20: base 'drone', name: the faction already has this name"),
        ('"Drone"', '"blank"', "stands for a card that cannot be played"),
        ('"Drone"', '""', "a name needs from 1 to 60 characters"),
        ('"Drone"', '"\\u001b[2J"', "control character U+001B"),
        ('"Drone"', "1942", "must be a name in quotes"),
    ],
)
def test_an_error_names_the_place_and_the_fix(old, new, message):
    found = refusal(parse_toml(SMALL.replace(old, new, 1), "ants.toml"))
    assert found.startswith("ants.toml") and message in found and found.isprintable()


def test_errors_of_every_kind_are_told_together_in_the_order_of_their_lines():
    text = SMALL.replace("Ants", "Robots").replace("power = 1\n", "").replace("max_power", "max_powr")
    text = text.replace("amount = 2", "amont = 2, may = 7").replace("[4, 2, 1]", "[4, 2]")
    heading, *problems = refusal(parse_toml(text, "ants.toml")).splitlines()
    assert heading == "6 problems:"
    assert [problem.split(":")[0] for problem in problems] == [f"ants.toml, line {n}" for n in (1, 5, 14, 14, 15, 21)]


def test_each_ability_of_a_card_is_checked():
    steps = '{ when = "play", steps = { do = "draw", amount = -1 } }, { when = "talent", steps = { do = "either" } }'
    found = refusal(lab(f"power = 1\nability = [{steps}]"))
    assert "0 or more" in found and "either needs options" in found


def test_only_the_first_twenty_errors_are_told():
    heading, *problems = refusal(lab("\n".join(f"key{number} = 1" for number in range(500)))).splitlines()
    assert heading == "The first 20 problems:"
    assert [f"no key 'key{number}'" in problem for number, problem in enumerate(problems)] == [True] * 20


def ability(keys, steps='{ do = "draw" }'):
    return f"power = 1\nability = [{{ {keys}, steps = [{steps}] }}]"


def nested(depth):
    return f'{{ do = "either", options = [[{nested(depth - 1)}]] }}' if depth else '{ do = "draw" }'


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (action('{ do = "draw", cards = "this" }'), "do = \"draw\" takes no 'cards'"),
        (action('{ do = "move", same = "name" }'), "takes no 'same'"),
        (action('{ do = "play", same = "name" }'), "takes no 'same'"),
        (action('{ do = "attach_to_base" }'), "is not known here"),
        (action('{ do = "draw", amount = -1 }'), "0 or more"),
        (action('{ do = "destroy", cards = { at = "here" } }'), "at no base then"),
        (action('{ do = "destroy", cards = "chosen" }'), 'Put a step with do = "choose" before it'),
        (action('{ do = "destroy", cards = "it" }'), "no event about a card"),
        (action('{ do = "destroy", cards = { zone = "hand" } }'), 'cards whose zone is "play"'),
        (action('{ do = "destroy", cards = { per = "base" } }'), "needs rank"),
        (action('{ do = "destroy", cards = { max_power = 2, power_below = 2 } }'), "does not go with 'power_below'"),
        (action('{ do = "destroy", pick = "all", random = true }'), "does not go with picking all"),
        (ability('when = "play"', '{ do = "move", cards = "this", pick = 2 }'), "does not go with a single card"),
        (action('{ do = "take", cards = { at = "any" } }'), "not in play"),
        (action('{ do = "boost", cards = { type = "action" } }'), "only on minions"),
        (action('{ do = "boost", until = "their_next_turn" }'), "only a ban"),
        (action('{ do = "extra", cards = { min_power = 3 } }'), "an extra play takes no 'min_power'"),
        (action('{ do = "draw", from = "bottom" }'), "takes no 'from'"),
        (action('{ do = "xyzzy" }'), "See docs/reference/cards.md for the rest."),
        (action('{ do = "play", cards = "this" }'), "already being played"),
        (action(REPLACING % '"revealed"'), "no bases have been revealed"),
        (action(REPLACING % '"chosen"'), "only a base can replace a base"),
        (action(REPLACING % '{ zone = "hand" }'), 'Write cards = "revealed" or { zone = "base_discard" }'),
        (action(REPLACING % '{ zone = "base_discard", type = "minion" }'), "neither a minion nor an action"),
        (ability('when = "destroyed"', '{ do = "boost", cards = "it" }'), "where this verb does not work"),
        (action('{ do = "draw", who = "winners" }'), "no base has just scored"),
        (action('{ do = "draw", amount = { stat = "done" } }'), "no step comes before it"),
        (action('{ do = "draw", amount = { count = {}, power = {} } }'), "exactly one of"),
        (action('{ do = "draw", amount = { count = { max_power = { stat = "vp" } } } }'), "must be a plain number"),
        (action('{ do = "draw", amount = { count = { zone = "hand", type = "minion" } } }'), "hidden"),
        (action('{ do = "draw", if = { stat = "vp" } }'), "needs equals, at_least or at_most"),
        (action('{ do = "either", who = "others", options = [[{ do = "draw" }]] }'), "put 'who' on the ability"),
        (action(nested(vocabulary.MAX_DEPTH + 1)), "nested only 4 deep"),
        (action('{ do = "draw" },' * 21), "from 1 to 20 entries, not 21"),
        (action('{ do = "draw" },' * 3001), "more than 3,000 tables"),
        (ability('when = "would_be_destroyed", from = "hand"'), "takes no 'from'"),
        (ability('when = "talent", from = "hand"'), "takes no 'from'"),
        (ability('when = "played", of = "this"'), 'write when = "play"'),
        (ability('when = "destroyed"', '{ do = "deck_top", cards = "it" }'), 'cards = { is = "it", zone = "discard" }'),
        ("ability = [" + '{ when = "play", steps = { do = "draw" } },' * 2 + "]", "only one ability with"),
        ("power = 1\nability = [" + '{ when = "talent", steps = { do = "draw" } },' * 5 + "]", "0 to 4 entries"),
        ('ability = { when = "talent", steps = { do = "draw" } }', "discarded once it is played"),
        ('ongoing = { effect = "power" }', "discarded once it is played"),
        ('power = 1\nattach = "base"', "only an action can be attached"),
        ('power = 1\nongoing = { effect = "power", at = "here" }', "takes no 'at'"),
        ('attach = "base"\nongoing = { effect = "power", cards = "host" }', "not attached to a minion"),
    ],
    ids=lambda text: text[:70],
)
def test_what_the_interpreter_would_ignore_or_cannot_run_is_refused(card, message):
    assert message in refusal(lab(card))


@pytest.mark.parametrize("cards", ['"revealed"', '{ zone = "base_discard" }'])
def test_the_bases_that_an_error_suggests_can_replace_one(cards):
    steps = (REPLACING % cards).replace('"reveal"', '"reveal", zone = "base_deck"')
    assert "Lab" in GAME.factions(GAME.rules([], [lab(action(steps))]))


def test_choices_nest_to_the_stated_depth():
    assert "Lab" in GAME.factions(GAME.rules([], [lab(action(nested(vocabulary.MAX_DEPTH)))]))


def test_too_many_factions_or_rows_are_refused_before_any_game():
    def copies(faction, count):
        return [parse_toml(tomli_w.dumps({**faction, "name": f"F{n}"}), f"f{n}.toml") for n in range(count)]

    with pytest.raises(InputError, match=r"f54\.toml: These rules have 63 factions"):
        GAME.rules([], copies(tomllib.loads(SMALL), 55))
    long = {"when": "play", "steps": [{"do": "destroy"}] * 20}
    heavy = {"card": [{"name": f"C{n}", "type": "action", "ability": [long]} for n in range(20)]}
    with pytest.raises(InputError, match="more than 8,000 steps"):
        GAME.rules([], copies(heavy, 21))
