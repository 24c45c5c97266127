"""What a step's words refer to is fixed when it begins."""

import numpy as np
import pytest

from simcore.game import Document
from simcore.stepping.moments import PositionFile, reach, write_down
from tests.simcore.smash_up.cards.scene import END, Scene, action


def talent(steps):
    return f'power = 5\nability = [{{ when = "talent", steps = [{steps}] }}]'


def move_two(cards):
    return f'{{ do = "move", pick = 2, may = true, cards = {{ {cards} }} }}'


def moves(name, base):
    return [f"move seat 0's {name} at {base} to {other}" for other in "ABC" if other != base]


def test_here_stays_where_the_card_was():
    scene = Scene(talent(move_two('at = "here"')), hand="", a="X One", b="Two")
    assert scene.do("use X", "move X to B").options == [*moves("One", "A"), "stop"]


def test_elsewhere_stays_away_from_where_the_card_was():
    steps = '{ do = "move", who = "everyone", cards = { whose = "you" }, to = "elsewhere" }'
    scene = Scene(talent(steps), hand="", a="X", c="1:Two").do("use X", "move X to B")
    assert scene.at("B") == "1:Two X"


def test_the_next_step_has_a_new_here():
    steps = '{ do = "move", cards = "this" }, { do = "destroy", cards = { at = "here", other = true } }'
    scene = Scene(talent(steps), hand="", a="X One", b="Two").do("use X", "move to B")
    assert (scene.at("A"), scene.at("B")) == ("One", "X")


def test_here_is_the_same_for_each_player():
    steps = '{ do = "move", who = "everyone", cards = { whose = "you", at = "here" } }'
    scene = Scene(talent(steps), hand="", a="X 1:One", b="1:Two").do("use X", "move X to B")
    assert scene.options == ["move seat 1's One at A to B", "move seat 1's One at A to C"]


def test_what_a_base_holds_is_read_once():
    scene = Scene(action(move_two('at = { holding = "your_minion" }')), a="One 1:Two", b="1:Three")
    scene.do("play X", "move One to B")
    assert scene.meant("move Two") and not scene.meant("move Three")


def test_a_limit_on_power_is_worked_out_once():
    scene = Scene(talent(move_two('at = "here", max_power = { count = { at = "here" } }')), hand="", a="X One Three")
    assert scene.do("use X", "move One to B").options == [*moves("Three", "A"), "stop"]


def test_a_limit_on_a_pile_is_worked_out_once():
    steps = '{ do = "play", pick = 2, cards = { max_power = { count = { whose = "you" } } } }'
    scene = Scene(action(steps), hand="X One Two", a="Five").do("play X", "play One on A")
    assert (scene.hand(), scene.options[-1]) == ("Two", END)


def test_moving_the_highest_makes_no_other_the_highest():
    scene = Scene(action(move_two('rank = "highest", per = "base"')), a="Five Four", b="Two")
    assert scene.do("play X", "move Five to B").options == [*moves("Two", "B"), "stop"]


def test_playing_the_highest_makes_no_other_the_highest():
    steps = '{ do = "play", pick = 3, cards = { zone = "discard", type = "minion", rank = "highest" } }'
    scene = Scene(action(steps), discard="Five Five Four").do("play X", "play Five on A", "play Five on B")
    assert scene.discard() == "Four X"


def test_each_player_gets_the_amount_that_the_step_began_with():
    steps = '{ do = "draw", who = "everyone", amount = { count = { zone = "hand", whose = "others" } } }'
    scene = Scene(action(steps), hand="X One", theirs="One Two Three").do("play X")
    assert (scene.held(0), scene.held(1)) == (1 + 3, 3 + 1)


def test_each_player_picks_as_many_as_the_step_began_with():
    steps = '{ do = "discard", who = "everyone", pick = { count = { zone = "hand", whose = "others" } } }'
    scene = Scene(action(steps), hand="X One One", theirs="Two Two").do("play X")
    assert (scene.hand(0), scene.hand(1)) == ("", "")


def test_an_ability_for_each_player_begins_its_steps_anew():
    steps = '{ do = "draw", amount = { count = { zone = "hand", whose = "others" } } }'
    card = f'ability = [{{ when = "play", who = "everyone", steps = [{steps}] }}]'
    scene = Scene(card, hand="X One", theirs="One Two Three").do("play X")
    assert (scene.held(0), scene.held(1)) == (1 + 3, 3 + 4)


def test_the_players_present_are_those_at_the_start():
    scene = Scene(talent(move_two('whose = "present"')), hand="", a="X 1:One", b="1:Two")
    assert scene.do("use X", "move One to C").meant("move Two")


def test_the_host_is_the_one_at_the_start():
    steps = """
        { do = "choose", cards = { max_power = 1 } },
        { do = "reattach", who = "everyone", cards = { whose = "you", attached_to = "host" } }
    """
    card = f'attach = "minion"\nability = [{{ when = "talent", steps = [{steps}] }}]'
    scene = Scene(card, hand="", a="Five+X+1:Hat", b="One").do("use X")
    assert (scene.at("A"), scene.at("B")) == ("Five", "One+1:Hat+X")


def test_a_card_that_an_earlier_player_moved_away_is_no_longer_here():
    steps = '{ do = "move", who = "everyone", cards = { at = "here", other = true } }'
    scene = Scene(talent(steps), hand="", a="X One Two").do("use X", "move One to B")
    assert scene.options == moves("Two", "A")


def test_a_card_that_an_earlier_player_took_is_no_longer_yours():
    steps = '{ do = "take_control", who = "others", cards = { whose = "current" } }'
    assert Scene(action(steps), a="One", players=3).do("play X").at("A") == "1:One"


def test_a_spent_protection_does_not_change_the_amount():
    card = """
        attach = "base"
        ongoing = [{ effect = "protect", cards = { at = "here" }, spent = true }]
        [[ability]]
        when = "talent"
        steps = [{ do = "boost", pick = "all", amount = { count = { type = "action" } } }]
    """
    scene = Scene(card, hand="", a="One X", b="Two").do("use X")
    assert (scene.power("A"), scene.power("B")) == ([1, 0], [3, 0])


@pytest.mark.parametrize(
    "steps",
    [
        '{ do = "choose", cards = { zone = "hand" } }, { do = "play", cards = "chosen" }',
        '{ do = "discard" }, { do = "play", pick = "all", cards = { zone = "discard" } }',
    ],
)
def test_a_step_plays_each_of_its_cards_once(steps):
    scene = Scene(action(steps), hand="X Dud").do("play X")
    assert (scene.discard(), scene.states["actions_played"][0, 0]) == ("Dud X", 2)


def test_a_replayed_action_is_not_among_those_that_were_in_play():
    steps = '{ do = "play", pick = "all", cards = { zone = "play", type = "action" } }'
    scene = Scene(action(steps), a="Flag").do("play X", "attach to B")
    assert (scene.at("B"), scene.options) == ("Flag", [END])


def test_a_position_saved_between_picks_keeps_here():
    scene = Scene(talent(move_two('at = "here"')), hand="", a="X One", b="Two")
    history, taken = [], []
    for phrase in ("use X", "move X to B"):
        history.append(scene.states.copy())
        taken.append(scene.engine.describe_options(scene.states[0]).index(*scene.meant(phrase)))
        scene.do(phrase)
    saved = write_down(scene.engine, [*history, scene.states], taken)
    position = {key: value for key, value in saved.items() if key not in ("choices", "saved_rules")}
    loaded = reach(scene.engine, PositionFile(Document({}, "", ""), "smash-up", position, saved["choices"], None))
    assert scene.engine.describe_options(loaded.states[0]) == [*moves("One", "A"), "stop"]


def test_a_reshuffle_keeps_here():
    scene = Scene(talent(move_two('at = "here"')), hand="", a="X One", b="Two").do("use X", "move X to B")
    scene.engine.reshuffle(scene.states, 1)
    assert scene.do("move One to C").options == [END]


def test_a_reshuffle_forgets_an_amount_that_measured_a_hidden_card():
    steps = '{ do = "look" }, { do = "gain_vp", who = "others", may = true, amount = { power = "revealed" } }'
    gains = []
    for top in ("One", "Five"):
        scene = Scene(action(steps), deck=top, players=3).do("play X")
        worlds = np.repeat(scene.states, 8)
        scene.engine.reshuffle(worlds, np.arange(8))
        for _ in range(2):
            scene.engine.apply(worlds, scene.options.index("yes: gain vp"))
        gains.append(worlds["score"][:, 2].tolist())
    assert gains[0] == gains[1]
