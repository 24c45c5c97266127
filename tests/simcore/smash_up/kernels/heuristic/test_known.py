"""The heuristic gives a neutral worth to what it was never taught. These tests write unused codes into its rows."""

import pytest

from simcore.smash_up.heuristic.sketches import sketch_ability, sketch_step
from simcore.smash_up.kernels.codes import BASE_BIT, EXTRA_BIT, INDEX_BIT, MAX_CHOICES, SPACE_BIT
from simcore.smash_up.kernels.heuristic.known import MANY_DECISIONS
from tests.simcore.smash_up.cards.scene import END, Scene, action
from tests.simcore.smash_up.games import HEURISTIC

UNUSED = 60  # As a verb, an effect, a trigger, a duration or a type of card.
UNHEARD_OF = {"do": "unheard_of"}


def ratings(scene):
    words = scene.engine.describe_options(scene.states[0])
    return dict(zip(words, scene.engine.rate(scene.states, HEURISTIC, 0)[0], strict=True))


def row_of(scene, name):
    return scene.engine.names.index(name)


def first_ability(scene):
    return scene.engine.context["cards"]["first_ability"][row_of(scene, "X")]


def first_step(scene):
    return scene.engine.context["abilities"]["first_step"][first_ability(scene)]


def write(table, row, fields):
    for field, value in fields.items():
        table[field][row] = value


def forget_first_step(scene):
    """The rules still do X's first step, but the heuristic is briefed as for a verb that it does not know."""
    mind, ability = scene.engine.mind, first_ability(scene)
    write(mind["steps"], first_step(scene), sketch_step(UNHEARD_OF))
    later = scene.engine.tables.sources["abilities"][ability]["steps"][1:]
    write(mind["abilities"], ability, sketch_ability({"steps": [UNHEARD_OF, *later]}))


@pytest.mark.parametrize(
    "step",
    [
        '{ do = "destroy" }',
        '{ do = "take", cards = { zone = "discard" } }',
        '{ do = "discard", cards = { whose = "others" } }',
        '{ do = "gain_vp" }',
    ],
)
def test_a_card_with_an_unknown_verb_is_rated_as_one_that_does_nothing(step):
    scene = Scene(action(step), hand="X Dud", theirs="One", discard="Five", a="1:Five")
    scene.engine.mind["cards"]["worth"][row_of(scene, "X")] = 0  # It is as cheap to use as the Dud.
    assert ratings(scene)["play X"] > ratings(scene)["play Dud"]
    forget_first_step(scene)
    scene.engine.context["steps"]["do"][first_step(scene)] = UNUSED
    assert ratings(scene)["play X"] == ratings(scene)["play Dud"]


@pytest.mark.parametrize("step", ['{ do = "destroy" }', '{ do = "discard" }', '{ do = "choose_base" }'])
def test_every_pick_of_an_unknown_verb_is_worth_nothing(step):
    scene = Scene(action(step + ', { do = "draw" }'), hand="X One Five", a="One 1:Five").do("play X")
    assert any(ratings(scene).values())
    forget_first_step(scene)
    assert not any(ratings(scene).values())


def test_a_step_that_leads_back_is_weighed_once():
    scene = Scene(action('{ do = "gain_vp" }'))
    once = ratings(scene)
    scene.engine.context["steps"]["target"][first_step(scene)] = first_step(scene)
    assert ratings(scene) == once


def test_an_unknown_effect_is_worth_nothing():
    scene = Scene('power = 3\nongoing = { effect = "protect", cards = "this" }', hand="X Three")
    assert ratings(scene)["play X on A"] > ratings(scene)["play Three on A"]
    x, mind = row_of(scene, "X"), scene.engine.mind
    modifier = mind["cards"]["first_modifier"][x]
    scene.engine.context["modifiers"]["effect"][modifier] = UNUSED
    mind["modifier_guesses"][modifier] = mind["cards"]["presence"][x] = 0
    assert ratings(scene)["play X on A"] == pytest.approx(ratings(scene)["play Three on A"])


def beside_a_watcher(when, rival="X"):
    """A minion can be played, and base A can destroy one. X gains a VP for its player whenever that happens."""
    card = f"""power = 2
        ability = [{{ when = "{when}", steps = {{ do = "gain_vp" }} }}]"""
    base = 'ability = { when = "your_turn", steps = { do = "destroy", cards = { at = "here" } } }'
    return Scene(card, base=base, hand="Three", a="1:One", b=f"1:{rival}")


@pytest.mark.parametrize("when", ["played", "destroyed"])
def test_an_ability_with_an_unknown_trigger_answers_no_known_event(when):
    scene, plain = beside_a_watcher(when), beside_a_watcher(when, rival="Two")
    write(scene.engine.mind["cards"], row_of(scene, "X"), {"presence": 0, "watching": 0})
    assert ratings(scene) != pytest.approx(ratings(plain))
    scene.engine.context["abilities"]["when"][first_ability(scene)] = UNUSED
    assert ratings(scene) == pytest.approx(ratings(plain))


@pytest.mark.parametrize("when", ["played", "destroyed"])
def test_a_card_in_play_answers_with_the_abilities_that_the_rules_say_it_has(when):
    """As if it had copied them: its sketch shows none."""
    scene = beside_a_watcher(when)
    printed = ratings(scene)
    write(scene.engine.mind["cards"], row_of(scene, "X"), {"first_ability": 0, "last_ability": 0, "triggers": 0})
    assert ratings(scene) == printed


def test_an_unknown_duration_is_counted_for_no_later_turn():
    brief, lasting = (
        Scene(action(f'{{ do = "boost", amount = 4, until = "{until}" }}'), a="One 1:Two")
        for until in ("end_of_turn", "your_next_turn")
    )
    assert ratings(lasting)["play X"] > ratings(brief)["play X"]
    lasting.engine.context["steps"]["until"][first_step(lasting)] = UNUSED
    assert ratings(lasting) == ratings(brief)


def test_a_card_of_an_unknown_type_is_an_ordinary_one_whatever_it_does():
    scene = Scene(action('{ do = "discard" }'), hand="X Dud Hat").do("play X")
    assert len(set(ratings(scene).values())) == 2
    for name in ("Dud", "Hat"):
        scene.engine.mind["cards"]["type"][row_of(scene, name)] = UNUSED
    assert len(set(ratings(scene).values())) == 1


@pytest.mark.parametrize("effect", ["ban", "extra"])
def test_an_effect_on_an_unknown_type_of_card_reads_nothing_out_of_bounds(effect):
    scene = Scene(f'power = 3\nongoing = {{ effect = "{effect}", cards = {{ type = "action" }} }}', hand="X Three")
    x, mind, context = row_of(scene, "X"), scene.engine.mind, scene.engine.context
    modifier = mind["cards"]["first_modifier"][x]
    context["selectors"]["type"][context["modifiers"]["cards"][modifier]] = UNUSED
    rated = ratings(scene)
    assert rated["play X on A"] == pytest.approx(rated["play Three on A"])


DECISIONS = {
    "the Play phase": lambda: Scene(hand="One Five"),
    "the Play phase with a win in reach": lambda: Scene(hand="One Three", a="Five Five Five Four Four Four", vp=14),
    "a choice of branch": lambda: Scene(
        action('{ do = "either", options = [[{ do = "draw" }], [{ do = "gain_vp" }]] }')
    ).do("play X"),
}


@pytest.mark.parametrize("name", DECISIONS)
def test_an_unknown_kind_of_option_is_worth_nothing_and_leaves_the_others_as_they_were(name):
    scene = DECISIONS[name]()
    others = list(ratings(scene).values())
    options = scene.states["options"][0]
    options[1:] = options[:-1].copy()
    options[0] = (MAX_CHOICES - 1) | 7 << SPACE_BIT | 63 << INDEX_BIT | 7 << BASE_BIT | 1 << EXTRA_BIT
    scene.states["n_options"] += 1
    assert scene.engine.rate(scene.states, HEURISTIC, 0)[0].tolist() == [0, *others]
    scene.states["turn_decisions"] = MANY_DECISIONS
    assert scene.engine.rate(scene.states, HEURISTIC, 0)[0, 0] < 0


@pytest.mark.parametrize("vp", [0, 14], ids=["early", "when each use seems to win"])
def test_it_stops_using_an_ability_whose_unknown_step_undoes_the_gain(vp):
    """X loses a VP and gains one. At 14 VP the scoring of A then wins, which only a trial shows."""
    card = """power = 2
        ability = [
            { when = "your_turn", steps = [{ do = "gain_vp", amount = -1 }, { do = "gain_vp" }] },
            { when = "before_scoring", steps = { do = "gain_vp" } },
        ]"""
    scene = Scene(card, base="breakpoint = 2\nvp = [0, 0, 0]", hand="", a="X", vp=vp)
    forget_first_step(scene)
    (use,) = scene.meant("use X")
    assert ratings(scene)[use] > 0
    for _ in range(MANY_DECISIONS):
        scene.do("use X")
    pause = scene.engine.context["cards"]["first_ability"][row_of(scene, "C")]
    scene.engine.mind["abilities"]["partly_known"][pause] = True  # Or a trial would find the win by using C.
    rated = ratings(scene)
    assert all(rating < rated[END] for option, rating in rated.items() if option != END)
