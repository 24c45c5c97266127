"""The triggers, limits and ongoing effects that the core set does not use. The results follow from docs/factions.md."""

import pytest

from tests.simcore.smash_up.cards.scene import END, Scene

GAIN = 'steps = [{ do = "gain_vp" }]'


def minion(ability, steps=GAIN):
    return f"power = 2\nability = [{{ {ability}, {steps} }}]"


def standing(effect):
    return f"power = 2\nongoing = [{{ {effect} }}]"


def base_that(steps):
    """Base A, with a step that the current player can use at will."""
    return f'ability = [{{ when = "your_turn", steps = [{steps}] }}]'


def test_a_talent_works_once_in_each_of_its_controllers_turns():
    s = Scene(minion('when = "talent"')).do("play X on A", "use X")
    assert not s.meant("use X")
    assert not s.do(END).meant("use X")
    assert s.do(END, "use X").vp == [2, 0]


@pytest.mark.parametrize(("limit", "uses"), [("turn", 2), ("name_per_turn", 1)])
def test_a_limit_is_for_each_copy_or_for_the_name(limit, uses):
    s = Scene(minion(f'when = "talent", limit = "{limit}"'), hand="", a="X", b="X").do("use X at A")
    assert 1 + len(s.meant("use X")) == uses


def test_a_limit_holds_for_a_trigger_too():
    s = Scene(
        minion('when = "moved", limit = "turn"'),
        base=base_that('{ do = "move", cards = { max_power = 1 } }'),
        a="X One",
    )
    assert s.do("use A", "to B", "use A", "to C").vp == [1, 0]


def test_a_talent_whose_cost_cannot_be_paid_is_not_offered():
    card = minion('when = "talent"', 'steps = [{ do = "discard", cost = true }, { do = "gain_vp" }]')
    assert not Scene(card, hand="", a="X").meant("use X")
    assert Scene(card, hand="Dud", a="X").do("use X").vp == [1, 0]


def test_a_talent_passes_with_control():
    s = Scene(minion('when = "talent"'), base=base_that('{ do = "take_control" }'), hand="", a="1:X")
    assert not s.meant("use X")
    assert s.do("use A", "use X").vp == [1, 0]


@pytest.mark.parametrize(
    ("condition", "holds", "fails"),
    [
        ('count = { zone = "hand" }, equals = 0', {"hand": ""}, {"hand": "Dud"}),
        ('count = { at = "here", other = true }, equals = 0', {"b": "One"}, {"a": "X 1:One"}),
        ('count = { type = "action", whose = "you", at = "here" }, at_least = 1', {"a": "X Flag"}, {"a": "X 1:Flag"}),
        ('count = { at = "elsewhere" }, at_least = 1, at_most = 1', {"b": "One"}, {"b": "One", "c": "One"}),
        ('count = { zone = "hand" }, at_most = { count = { zone = "hand", whose = "others" } }', {"theirs": "One"}, {}),
        ('stat = "breakpoint", at_most = 20', {"base": "breakpoint = 20"}, {}),
    ],
)
def test_conditions_govern_abilities_and_ongoing_effects(condition, holds, fails):
    card = minion(f'when = "talent", if = [{{ {condition} }}]')
    card += f'\nongoing = [{{ effect = "power", cards = "this", amount = 5, if = [{{ {condition} }}] }}]'
    for table, expected in ((holds, True), (fails, False)):
        s = Scene(card, **{"a": "X", "hand": "Dud", **table})
        assert (bool(s.meant("use X")), s.power("A")[0]) == (expected, 2 + 5 * expected)


def test_power_follows_the_hand_as_it_changes():
    s = Scene(
        standing('effect = "power", cards = "this", amount = { count = { zone = "hand" } }'), hand="Dud One", a="X"
    )
    assert s.power("A") == [4, 0]
    assert s.do("play Dud").power("A") == [3, 0]


@pytest.mark.parametrize(
    ("when", "step"),
    [("moved", 'do = "move", to = "here"'), ("returned", 'do = "return"'), ("affected", 'do = "add_counters"')],
)
def test_card_events_heed_of_by_and_cause(when, step):
    def gained(filters):
        base = base_that(f"{{ {step}, cards = {{ max_power = 1 }} }}")
        return Scene(minion(f'when = "{when}", {filters}'), base=base, b="1:X One").do("use A").vp[1]

    assert gained('of = { whose = "others" }, by = "others", cause = "base"') == 1
    assert gained('of = { whose = "you" }') == gained('by = "you"') == gained('cause = "action"') == 0


def test_an_action_being_played_is_an_event():
    s = Scene(minion('when = "played", of = { type = "action" }'), hand="Dud One", a="1:X")
    assert s.do("play One on A").vp == [0, 0]
    assert s.do("play Dud").vp == [0, 1]


def test_a_discarded_card_can_answer_from_the_discard_pile():
    card = minion('when = "discarded", of = "this", from = "discard"', 'steps = [{ do = "play", cards = "this" }]')
    s = Scene(card, base=base_that('{ do = "discard" }')).do("use A", "use X", "X on B")
    assert (s.at("B"), s.discard()) == ("X", "")


def test_a_base_hears_of_discards():
    base = 'ability = [{ when = "discarded", who = "its_owner", steps = [{ do = "gain_vp" }] }]'
    card = 'ability = [{ when = "play", steps = [{ do = "discard", who = "others", pick = "all" }] }]'
    assert Scene(card, base=base, theirs="Dud").do("play X").vp == [0, 1]


DESTROY = base_that('{ do = "destroy", cards = { max_power = 1 } }')


def test_a_destroyed_minion_can_be_sent_elsewhere_afterwards():
    card = minion('when = "destroyed"', 'steps = [{ do = "take", cards = { is = "it", zone = "discard" } }]')
    s = Scene(card, base=DESTROY, hand="", a="X 1:One").do("use A")
    assert (s.hand(1), s.discard(1)) == ("One", "")


def test_a_destruction_can_be_replaced():
    card = minion('when = "would_be_destroyed", of = { whose = "you" }', 'steps = [{ do = "deck_top", cards = "it" }]')
    s = Scene(card, base=DESTROY, a="X One").do("use A")
    assert (s.at("A"), s.discard(), s.deck()[0]) == ("X", "", "One")


def test_an_action_can_answer_an_event_from_the_hand():
    s = Scene(
        f'ability = [{{ when = "destroyed", from = "hand", {GAIN} }}]', base=DESTROY, hand="", theirs="X", a="One"
    )
    assert s.do("use A").seat == 1
    assert (s.do("use X").vp, s.discard(1)) == ([0, 1], "X")


def test_the_host_controller_and_the_event_cards_controller():
    card = f'attach = "minion"\nability = [{{ when = "turn_end", who = "host_controller", {GAIN} }}]'
    assert Scene(card, a="1:One").do("play X", END).vp == [0, 1]
    card = minion('when = "destroyed", who = "its_controller"')
    assert Scene(card, base=DESTROY, a="X 1:One").do("use A").vp == [0, 1]


def test_an_action_can_ask_for_a_kind_of_base():
    s = Scene('attach = { holding = "your_minion" }', a="1:One", b="One").do("play X")
    assert s.at("B") == "One X"


def test_power_can_belong_to_a_player_who_has_no_minion():
    card = 'attach = "base"\nongoing = [{ effect = "player_power", amount = 4 }]'
    s = Scene(card, base="breakpoint = 7", hand="", a="X 1:Three")
    assert s.power("A") == [4, 3]
    assert s.do(END).vp == [3, 2]


def test_ongoing_breakpoints_are_set_first_and_then_changed():
    base = 'ongoing = [{ effect = "breakpoint", amount = { count = { at = "here" } } }]'
    s = Scene(standing('effect = "set_breakpoint", amount = 10'), base=base, a="X One")
    assert (s.breakpoint("A"), s.breakpoint("B")) == (12, 30)


def test_an_ongoing_ban_by_power_holds_at_its_base():
    s = Scene(
        standing('effect = "ban", at = "here", cards = { type = "minion", max_power = 2 }'), hand="Two Three", a="1:X"
    )
    assert [bool(s.meant(f"play {play}")) for play in ("Two on A", "Two on B", "Three on A")] == [False, True, True]


def test_a_ban_on_actions_at_one_base_stops_only_attaching_there():
    s = Scene(standing('effect = "ban", at = "here", cards = { type = "action" }'), hand="Dud Flag", a="1:X")
    assert s.meant("play Dud")
    assert [bool(s.meant(base)) for base in "ABC" if s.hand() == "Dud" or s.do("play Flag")] == [False, True, True]
    assert not Scene(standing('effect = "ban", cards = { type = "action" }'), hand="Dud", a="1:X").meant("play Dud")


def test_cancelled_minions_have_no_abilities_even_on_arrival():
    base = 'ongoing = [{ effect = "cancel", cards = { at = "here" } }]'
    assert Scene(minion('when = "play"'), base=base).do("play X on A").vp == [0, 0]
    assert Scene(minion('when = "play"'), base=base).do("play X on B").vp == [1, 0]
    assert not Scene(minion('when = "talent"'), base=base).do("play X on A").meant("use X")


HARMS = {
    "return": 'do = "return"',
    "move": 'do = "move", to = "here"',
    "deck": 'do = "deck_top"',
    "power": 'do = "add_counters"',
    "control": 'do = "take_control"',
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_protection_stops_only_what_it_names(harm):
    def untouched(against):
        card = standing(f'effect = "protect", cards = "this", against = {against}')
        return Scene(card, base=base_that(f"{{ {HARMS[harm]} }}"), b="1:X").do("use A").at("B") == "1:X"

    assert untouched([harm])
    assert not untouched([other for other in HARMS if other != harm])


def test_protection_from_other_players_minions_covers_their_ongoing_effects():
    card = """power = 2
    ongoing = [
        { effect = "protect", cards = { max_power = 1 }, from = "others_minions" },
        { effect = "power", cards = { name = "different" }, amount = 1 },
    ]"""
    assert Scene(card, a="X", b="One 1:One", c="1:Three").power("B") == [2, 1]
    assert Scene(card, a="X", c="1:Three").power("C") == [0, 4]


def test_an_attached_action_can_be_protected():
    card = standing('effect = "protect", cards = { type = "action" }')
    s = Scene(card, base=base_that('{ do = "destroy", cards = { type = "action" } }'), a="X+Hat").do("use A")
    assert s.at("A") == "X+Hat"


def test_you_on_a_base_is_whoever_has_the_turn():
    s = Scene(base='ongoing = [{ effect = "power", cards = { whose = "you" } }]', a="One 1:One")
    assert s.power("A") == [2, 1]
    assert s.do(END).power("A") == [1, 2]


def test_the_current_players_cards_change_with_the_turn():
    s = Scene(standing('effect = "power", cards = { whose = "current" }'), a="One 1:One", b="X")
    assert s.power("A") == [2, 1]
    assert s.do(END).power("A") == [1, 2]


def test_a_plain_minion_arriving_can_switch_a_protection_on():
    card = standing('effect = "protect", cards = "this", if = [{ count = {}, at_least = 2 }]')
    s = Scene(card, hand="One", a="X+Hat")
    assert s.power("A") == [3, 0]
    assert s.do("play One on B").power("A") == [2, 0]


def test_a_protector_arriving_stops_an_ongoing_effect_at_once():
    s = Scene(standing('effect = "protect", cards = { whose = "you" }'), a="One+Hat")
    assert s.power("A") == [2, 0]
    assert s.do("play X on B").power("A") == [1, 0]
