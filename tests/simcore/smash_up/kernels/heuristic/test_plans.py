"""Trying the combinations of an ability's choices."""

from tests.simcore.smash_up.cards.scene import Scene
from tests.simcore.smash_up.games import HEURISTIC


def rating_of_x(attach):
    """X gives +3 power to each of its player's minions, whichever it is attached to."""
    card = f"""attach = {attach}
        ongoing = {{ effect = "power", cards = {{ whose = "you" }}, amount = 3 }}"""
    scene = Scene(card, a="One Two")
    assert scene.options[0] == "play X"
    return scene.engine.rate(scene.states, HEURISTIC, 0)[0, 0]


def test_a_plan_that_finds_nothing_left_to_choose_stays_in_bounds():
    """The first plan attaches X to One. When the second looks for Two, both minions seem too strong for it."""
    assert rating_of_x("{ max_power = 2 }") == rating_of_x('"minion"')
