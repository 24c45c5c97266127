"""The general parts that no built-in card uses, or uses in only one way."""

import pytest

from simcore.errors import InputError
from simcore.game import Change
from simcore.smash_up.cards.reading import read_faction
from tests.simcore.smash_up.cards.scene import END, GAME, Scene, action, lab

OWN = 'cards = { whose = "you" }'


def leaving(keys=""):
    return f'power = 6\nability = [{{ when = "left_base", of = "this", {keys} steps = [{{ do = "gain_vp" }}] }}]'


def base_that(step):
    return f'ability = [{{ when = "your_turn", limit = "turn", steps = [{step}] }}]'


ROUTES = {"destroy": "discard", "return": "hand", "deck_top": "deck", "shuffle_in": "deck", "move": "base"}


@pytest.mark.parametrize("verb", ROUTES)
@pytest.mark.parametrize("to", [None, "discard", "hand", "deck", "base"])
def test_leaving_a_base_is_seen_by_its_route(verb, to):
    step = f'{{ do = "{verb}" }}'
    scene = Scene(leaving(f'to = ["{to}"],' if to else ""), base=base_that(step), hand="", a="X").do("use A")
    if verb == "move":
        scene.do("to B")
    assert scene.vp == [int(to in (None, ROUTES[verb])), 0]


def test_a_card_that_is_cleared_from_a_scored_base_has_left_it():
    scene = Scene(leaving('to = ["discard"],'), base="breakpoint = 6\nvp = [0, 0, 0]", hand="", a="X").do(END)
    assert scene.vp == [1, 0]


def test_an_action_leaves_with_its_host():
    card = 'attach = "minion"\nability = [{ when = "left_base", of = "this", steps = [{ do = "gain_vp" }] }]'
    assert Scene(card, base=base_that('{ do = "return" }'), hand="", a="One+X").do("use A").vp == [1, 0]


def test_a_discard_from_the_hand_leaves_no_base():
    assert Scene(leaving(), base=base_that('{ do = "discard" }')).do("use A").vp == [0, 0]


@pytest.mark.parametrize(("host", "drawn"), [("Five", 1), ("Four*3", 0)])
def test_printed_power_leaves_counters_aside(host, drawn):
    steps = '{ do = "draw", if = [{ printed_power = "host", at_least = 5 }] }'
    card = f'attach = "minion"\nability = [{{ when = "talent", steps = [{steps}] }}]'
    assert Scene(card, hand="", a=f"{host}+X").do("use X").held() == drawn


WEAKEN = '{ do = "boost", amount = -2, cards = { whose = "others" }, until = "this_leaves_play" }'


def test_an_effect_lasts_while_its_card_stays_in_play():
    destroy = base_that(f'{{ do = "destroy", {OWN} }}')
    scene = Scene(f"power = 1\n{action(WEAKEN)}", base=destroy, b="1:Five").do("play X on A", END, END)
    assert scene.power("B") == [0, 3]
    assert scene.do("use A").power("B") == [0, 5]


def test_it_does_not_begin_once_its_card_has_left():
    steps = f'{{ do = "destroy", cards = "this" }}, {WEAKEN}'
    assert Scene(f"power = 1\n{action(steps)}", b="1:Five").do("play X on A").power("B") == [0, 5]


def test_control_can_last_while_a_card_stays():
    take = '{ do = "take_control", cards = { whose = "others" }, until = "this_leaves_play" }'
    back = base_that('{ do = "return", cards = { at = "here" } }')
    scene = Scene(f"power = 1\n{action(take)}", base=back, b="1:Five").do("play X on A", END, END)
    assert scene.power("B") == [5, 0]
    assert scene.do("use A").power("B") == [0, 5]


def ends(targets, scores):
    """Each seat's share of the win after a turn, with Aliens against Robots."""
    changes = [Change(name, "target_vp", target, "test") for name, target in targets.items()]
    decks = (["Aliens", "Ninjas"], ["Robots", "Zombies"])
    position = {
        "phase": "score",
        "player": [{"factions": deck, "vp": vp, "hand": 5} for deck, vp in zip(decks, scores, strict=True)],
        "base": [{"name": "Tar Pits"}],
    }
    return GAME.engine(GAME.rules(changes)).load_position(position)["win"][0, :2].tolist()


@pytest.mark.parametrize(
    ("targets", "scores", "wins"),
    [
        ({"Aliens": 25}, (24, 14), [0, 0]),
        ({"Aliens": 25}, (25, 14), [1, 0]),
        ({"Aliens": 25}, (24, 15), [0, 1]),
        ({"Aliens": 25}, (26, 16), [0, 0]),  # Each is 1 past their own.
        ({"Aliens": 10}, (10, 14), [1, 0]),
        ({"Aliens": 10, "Ninjas": 20}, (19, 0), [0, 0]),
    ],
)
def test_a_faction_can_have_its_own_target(targets, scores, wins):
    assert ends(targets, scores) == wins


def test_an_action_can_let_itself_be_played_from_the_discard_pile():
    card = action('{ do = "gain_vp" }') + '\nongoing = [{ effect = "play_from_discard", cards = "this" }]'
    scene = Scene(card, hand="", discard="X Dud")
    assert scene.options == ["play X from the discard pile", END]
    assert scene.do("play X").vp == [1, 0] and scene.options == [END]


@pytest.mark.parametrize(("vp", "playable"), [(2, False), (3, True)])
def test_a_card_can_be_played_only_if_its_condition_holds(vp, playable):
    card = 'play_if = [{ stat = "vp", at_least = 3 }]'
    assert bool(Scene(card, vp=vp).meant("play X")) == playable
    forced = Scene(card, base=base_that('{ do = "draw", amount = 0 }, { do = "play" }'), vp=vp).do("use A")
    assert forced.discard() == "X" * playable


@pytest.mark.parametrize(
    ("attaches", "taken"), [("base", "Flag"), ("minion", "Hat"), ("anything", "Flag Hat"), ("nothing", "Dud")]
)
def test_actions_are_selected_by_what_they_attach_to(attaches, taken):
    step = f'{{ do = "take", pick = "all", cards = {{ attaches = "{attaches}" }} }}'
    assert Scene(action(step), discard="One Hat Flag Dud").do("play X").hand() == taken


@pytest.mark.parametrize(("grouped", "vp"), [("true", 1), ("false", 3)])
def test_an_ability_can_answer_a_group_of_events_once(grouped, vp):
    base = f'ability = [{{ when = "destroyed", grouped = {grouped}, steps = [{{ do = "gain_vp" }}] }}]'
    scene = Scene(action('{ do = "destroy", pick = "all" }'), base=base, a="One One One").do("play X")
    assert scene.vp == [vp, 0]


def test_shuffle_hides_what_was_seen():
    assert Scene(action('{ do = "look" }')).do("play X").states["seen"][0, 0, 0] != 0
    scene = Scene(action('{ do = "look" }, { do = "shuffle" }')).do("play X")
    assert scene.states["seen"][0, 0, 0] == 0


def test_a_step_sets_starting_power_under_counters_and_actions():
    scene = Scene(action('{ do = "set_power", amount = 1 }'), a="Five*2+Hat").do("play X")
    assert scene.power("A") == [4, 0]
    assert scene.do(END).power("A") == [8, 0]


def test_a_step_can_protect():
    protect, attack = '{ do = "protect", cards = { max_power = 1 } }', '{ do = "destroy", pick = "all" }'
    assert Scene(action(f"{protect}, {attack}"), a="One Two").do("play X").at("A") == "One"


@pytest.mark.parametrize(("until", "left"), [("end_of_turn", ""), ("your_next_turn", "One")])
def test_that_protection_ends_on_time(until, left):
    attack = '{ do = "destroy", pick = "all", cards = { whose = "others" } }'
    protect = f'{{ do = "protect", {OWN}, until = "{until}" }}'
    assert Scene(action(f"{attack}, {protect}"), a="One", theirs="X").do("play X", END, "play X").at("A") == left


def test_a_card_that_makes_others_act_is_still_its_players_card_to_a_protection():
    steps = f'{{ do = "destroy", pick = "all", {OWN} }}'
    card = f'ability = [{{ when = "play", who = "everyone", steps = [{steps}] }}]'
    base = 'ongoing = [{ effect = "protect", cards = { at = "here" }, from = "others_cards" }]'
    assert Scene(card, base=base, a="One 1:Two").do("play X").at("A") == "1:Two"


def test_options_that_begin_alike_say_what_they_do_and_can_be_named_without_that():
    either = '{ do = "either", options = [[{ do = "draw", amount = 2 }], [{ do = "draw" }, { do = "gain_vp" }]] }'
    scene = Scene(action(either)).do("play X")
    options = scene.engine.describe_options(scene.states[0])
    assert options == ["option 1: draw [Draw 2 cards]", "option 2: draw [Draw 1 card. Gain 1 VP]"]
    assert GAME.shorter_options(options, scene.engine.rules) == ["option 1: draw", "option 2: draw"]


@pytest.mark.parametrize("key", ["one_per_base", "one_per_player"])
def test_fewer_picks_than_groups_can_be_from_any_group(key):
    scene = Scene(action(f'{{ do = "destroy", {key} = true }}'), a="One", b="1:Two").do("play X")
    assert scene.do("destroy Two").discard(1) == "Two"


def test_a_cards_owner_is_told_from_its_controller():
    steps = '{ do = "take_control", cards = { whose = "others" } }, { do = "boost", cards = { owner = "others" } }'
    assert Scene(action(steps), a="One", b="1:Five").do("play X").power("B") == [6, 0]


def test_cards_are_selected_by_whether_they_raise_power():
    step = '{ do = "take", pick = "all", cards = { boosting = true } }'
    assert Scene(action(step), discard="One Hat Flag Dud").do("play X").hand() == "Hat"


def test_the_bottom_of_a_deck_can_be_shown():
    scene = Scene(action('{ do = "look", bottom = true }, { do = "take", cards = "revealed" }'))
    last = scene.deck()[-1]
    assert scene.do("play X").hand() == last


def test_something_can_happen_instead_of_a_return():
    card = 'power = 1\nability = [{ when = "would_be_returned", of = "this", steps = [{ do = "gain_vp" }] }]'
    scene = Scene(card, base=base_that('{ do = "return" }'), hand="", a="X").do("use A")
    assert (scene.at("A"), scene.vp) == ("X", [1, 0])


def test_a_talent_can_be_answered():
    card = 'power = 1\nability = [{ when = "talent", steps = [{ do = "draw" }] }]'
    base = 'ability = [{ when = "talent_used", steps = [{ do = "add_counters", cards = "it" }] }]'
    scene = Scene(card, base=base, hand="", a="X", b="X").do("use X at A", "use X at B")
    assert (scene.at("A"), scene.at("B")) == ("X*1", "X")


def test_gaining_vp_can_be_answered():
    card = 'power = 1\nability = [{ when = "gained_vp", by = "others", steps = [{ do = "draw" }] }]'
    scene = Scene(card, base="breakpoint = 5", hand="", a="1:Five", b="X").do(END)
    assert (scene.vp, scene.held()) == ([0, 3], 1)


def test_a_replaced_base_can_be_discarded_and_brought_back():
    away = '{ do = "choose_base" }, { do = "reveal", zone = "base_deck" }'
    away += ', { do = "replace_base", cards = "revealed", discarding = true }'
    back = '{ do = "replace_base", cards = { zone = "base_discard" } }'
    scenes = [Scene(action(steps)).do("play X", "choose A") for steps in (away, f"{away}, {back}")]
    first = [scene.engine.save_position(scene.states[0])["base"][0]["name"] for scene in scenes]
    assert first[0] != "A" and first[1] == "A"


def test_a_printed_breakpoint_leaves_changes_aside():
    steps = '{ do = "breakpoint", amount = -5 }, { do = "gain_vp", amount = { stat = "printed_breakpoint", per = 10 } }'
    assert Scene(f"power = 1\n{action(steps)}").do("play X on A").vp == [3, 0]


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (action('{ do = "repeat", steps = [{ do = "draw" }] }'), "would never end"),
        (
            action('{ do = "repeat", times = 2, steps = [{ do = "repeat", times = 2, steps = { do = "draw" } }] }'),
            "within",
        ),
        (action('{ do = "draw", amount = { power = "each" } }'), "only within 'where'"),
        (action('{ do = "draw", amount = { count = { where = [{ power = "each", equals = 1 }] } } }'), "no 'where'"),
        (action('{ do = "boost", until = "this_leaves_play" }'), "at no base"),
        (action('{ do = "extra", choose = true }'), "now = true"),
        (action('{ do = "extra", onto = "chosen" }'), "no cards have been chosen"),
        (action('{ do = "draw", who = "doers" }'), "no earlier step has a 'who'"),
        (action('{ do = "destroy", cards = "this" }'), "not attached"),
        ('power = 1\nongoing = [{ effect = "control" }]', "not attached to a minion"),
        ('power = 1\nongoing = [{ effect = "power", amount = { stat = "total_power" } }]', "not known yet"),
        ('play_if = [{ count = { at = "here" }, equals = 0 }]', "at no base"),
    ],
)
def test_a_part_with_nothing_to_mean_is_refused(card, message):
    with pytest.raises(InputError, match=message):
        read_faction(lab(card))
