"""Every row has a kernel, and a missing one is an error."""

import ast
from importlib.resources import files

import pytest

from simcore.jit.records import code_names
from simcore.smash_up.kernels.codes import Choice
from simcore.smash_up.mechanics import words
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.triggers import TRIGGERS, When
from simcore.smash_up.mechanics.verbs import VERBS, Fit, Picks, To
from tests.simcore.smash_up.cards.scene import Scene, action

SOURCES = {
    file.name: ast.parse(file.read_text("utf-8"))
    for file in files("simcore.smash_up.kernels.rules").iterdir()
    if file.name.endswith(".py")
}
WORDS = "Stat Who Place Holding Ref Name Having Per Cause Limit Until Source Played Group Went"
UNKNOWN = 120  # A code that no table has.


def named(namespace):
    """The words of a namespace that the rules' kernels name."""
    nodes = (node for tree in SOURCES.values() for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return {node.attr.lower() for node in nodes if isinstance(node.value, ast.Name) and node.value.id == namespace}


def needs_no_kernel(verb):
    """Whether the general kernels do all of it, from its columns."""
    if verb.picks != Picks.CARDS:
        return verb.picks != Picks.NOTHING
    return verb.plays or verb.sends != To.NOWHERE or (verb.lasts is not None and not verb.has_kernel)


def test_every_verb_has_a_kernel():
    assert {word for word, verb in VERBS.items() if not needs_no_kernel(verb)} <= named("Do")


def test_every_trigger_is_raised():
    by_verbs = {code_names(When)[code] for verb in VERBS.values() for code in (verb.raises, verb.instead)}
    assert set(TRIGGERS) - {"play"} <= named("When") | by_verbs


def test_every_effect_has_a_kernel():
    assert set(EFFECTS) <= named("Effect")


@pytest.mark.parametrize("name", WORDS.split())
def test_every_other_word_has_a_kernel(name):
    assert set(code_names(getattr(words, name)).values()) <= named(name)


@pytest.mark.parametrize(("name", "namespace"), [("Choice", Choice), ("Fit", Fit), ("Picks", Picks), ("To", To)])
def test_every_kind_of_option_and_flag_has_a_kernel(name, namespace):
    assert set(code_names(namespace).values()) <= named(name)


@pytest.mark.parametrize(
    ("step", "table", "field"),
    [
        ('{ do = "draw" }', "steps", "do"),
        ('{ do = "add_counters" }', "steps", "do"),
        ('{ do = "draw" }', "steps", "picks"),
        ('{ do = "draw" }', "steps", "who"),
        ('{ do = "destroy" }', "steps", "fits"),
        ('{ do = "destroy" }', "steps", "sends"),
        ('{ do = "destroy", cards = { having = "counters" } }', "selectors", "having"),
        ('{ do = "draw", amount = { stat = "vp" } }', "values", "stat"),
    ],
)
def test_a_code_with_no_kernel_is_an_error(step, table, field):
    scene = Scene(action(step), a="One*1")
    scene.engine.context[table][field] = UNKNOWN
    with pytest.raises(NotImplementedError, match="no kernel"):
        scene.do("play X")


def test_only_the_mover_takes_cards_between_zones():
    primitives = {"enter", "vacate", "lift_from_hand", "lift_from_deck", "put_in_deck"}
    callers = {
        name
        for name, tree in SOURCES.items()
        if any(isinstance(node, ast.Name) and node.id in primitives for node in ast.walk(tree))
    }
    assert callers == {"moving.py"}
