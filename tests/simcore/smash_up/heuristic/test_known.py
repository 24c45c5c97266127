"""A word that the heuristic was never taught changes nothing in its sketch of a card."""

import pytest

from simcore.smash_up.heuristic.guesses import CARD, TYPICAL_COUNT, modifier_guess
from simcore.smash_up.heuristic.sketches import sketch_ability, sketch_base, sketch_card, sketch_step

MINION = {"name": "X", "type": "minion", "power": 3}
BASE = {"name": "A", "breakpoint": 20, "vp": [3, 2, 1]}
DRAW = {"do": "draw", "amount": 2}

UNKNOWN_STEPS = {
    "a verb": {"do": "unheard_of", "amount": 3},
    "a verb that is spelt like an effect": {"do": "protect"},
    "a verb that begins like another": {"do": "choose_unheard_of"},
    "a verb with steps of its own": {"do": "unheard_of", "steps": [DRAW]},
    "a reference": {"do": "destroy", "cards": "unheard_of"},
    "a zone": {"do": "take", "cards": {"zone": "unheard_of"}},
    "a type of card": {"do": "extra", "cards": {"type": "unheard_of"}},
}
UNKNOWN_PLAYERS = {
    "who does it": DRAW | {"who": "unheard_of"},
    "whose cards": {"do": "destroy", "cards": {"whose": "unheard_of"}},
}
NO_GUESS = UNKNOWN_STEPS | UNKNOWN_PLAYERS


def having(entry, when, *steps, **keys):
    return entry | {"ability": [{"when": when, "steps": list(steps), **keys}]}


@pytest.mark.parametrize("name", NO_GUESS)
def test_a_step_adds_nothing_to_a_card_a_branch_or_a_base(name):
    step = NO_GUESS[name]
    for when in ("play", "talent", "turn_end"):
        assert sketch_card(having(MINION, when, step)) == sketch_card(MINION)
    either = [{"do": "either", "options": [steps]} for steps in ([step, DRAW], [DRAW])]
    assert sketch_card(having(MINION, "play", either[0])) == sketch_card(having(MINION, "play", either[1]))
    assert sketch_base(having(BASE, "after_scoring", step, who="winners")) == sketch_base(BASE)
    assert sketch_ability({"steps": [step, DRAW]})["worth"] == 2 * CARD


@pytest.mark.parametrize("name", UNKNOWN_STEPS)
def test_a_step_and_its_ability_are_marked_for_the_kernels(name):
    step = UNKNOWN_STEPS[name]
    assert not any(sketch_step(step).values())
    assert sketch_ability({"steps": [{"do": "either", "options": [[DRAW], [step]]}]})["partly_known"]


@pytest.mark.parametrize("name", UNKNOWN_PLAYERS)
def test_a_step_for_unknown_players_is_still_weighed_on_a_real_table(name):
    assert sketch_step(UNKNOWN_PLAYERS[name])["known"]


@pytest.mark.parametrize(
    "keys",
    [
        {"when": "unheard_of"},
        {"when": "unheard_of", "from": "hand"},
        {"when": "unheard_of", "from": "discard"},
        {"when": "your_turn", "from": "unheard_of"},
        {"when": "play", "who": "unheard_of"},
    ],
    ids=str,
)
def test_an_ability_adds_nothing(keys):
    assert sketch_card(MINION | {"ability": [{"steps": [DRAW], **keys}]}) == sketch_card(MINION)


@pytest.mark.parametrize(
    "modifier",
    [{"effect": "unheard_of"}, {"effect": "move"}, {"effect": "draw"}, {"effect": "power", "cards": "unheard_of"}],
    ids=str,
)
def test_an_ongoing_effect_adds_nothing(modifier):
    assert sketch_card(MINION | {"ongoing": [modifier]}) == sketch_card(MINION)
    assert modifier_guess(modifier) == 0


def test_a_stat_counts_as_a_typical_amount():
    assert sketch_step({"do": "draw", "amount": {"stat": "unheard_of"}})["guess"] == TYPICAL_COUNT * CARD


def test_a_key_of_a_selector_changes_no_guess():
    assert sketch_step({"do": "destroy", "cards": {"unheard_of": True}}) == sketch_step({"do": "destroy"})
