"""Parts of the card language that meet in ways that no built-in card needs."""

import pytest

from simcore.errors import InputError
from tests.simcore.smash_up.cards import scene
from tests.simcore.smash_up.cards.scene import END, Scene, action


def first(s, times=1):
    for _ in range(times):
        s.engine.apply(s.states, 0)
    return s


@pytest.mark.parametrize("verb", ["deck_top", "deck_bottom"])
def test_revealed_bases_go_back_in_order(verb):
    s = Scene(
        action(
            f'{{do = "look", zone = "base_deck", amount = 2}}, {{do = "{verb}", cards = "revealed", in_order = true}}'
        )
    )
    assert first(s.do("play X")).options == [END]


@pytest.mark.parametrize("guard", ['limit = "turn"', 'if = [{count = {zone = "hand"}, equals = 0}]'])
def test_a_replacement_that_cannot_resolve_saves_nothing(guard):
    base = f'ability = [{{when = "would_be_destroyed", {guard}, steps = [{{do = "return", cards = "it"}}]}}]'
    s = first(Scene(action('{do = "destroy", pick = "all"}'), base=base, a="One Two").do("play X"))
    assert (s.at("A"), s.hand(), s.discard()) == ("", "One", "Two X")


@pytest.mark.parametrize(("placed", "amount"), [("X", -1), ("X*1", -2)])
def test_a_cost_in_counters_needs_them(placed, amount):
    steps = f'{{do = "add_counters", amount = {amount}, cards = "this", cost = true}}, {{do = "gain_vp"}}'
    assert Scene(f'power = 2\nability = [{{when = "talent", steps = [{steps}]}}]', hand="", a=placed).options == [END]


def test_protection_from_control_stops_the_effect():
    base = 'ongoing = [{effect = "protect", cards = {at = "here"}, against = ["control"]}]'
    s = Scene('attach = "minion"\nongoing = [{effect = "control"}]', base=base, a="1:Two").do("play X")
    assert s.power("A") == [0, 2]


@pytest.mark.parametrize("verb", ["destroy", "discard"])
def test_a_card_that_has_left_counts_as_it_was(verb):
    steps = f'{{do = "choose"}}, {{do = "boost", cards = "chosen", amount = 3}}, {{do = "{verb}", cards = "chosen"}}'
    assert Scene(action(steps + ', {do = "gain_vp", amount = {power = "chosen"}}'), a="Two").do("play X").vp == [5, 0]


def test_two_gains_are_two_events():
    base = 'ability = [{when = "gained_vp", limit = "name_per_event", steps = [{do = "draw"}]}]'
    s = Scene(action('{do = "gain_vp", who = "everyone"}'), base=base, deck="One Two Three").do("play X")
    assert first(s).hand() == "One Two"


def test_grouped_from_a_pile_is_refused():
    card = 'power = 1\nability = [{when = "destroyed", from = "discard", grouped = true, steps = [{do = "gain_vp"}]}]'
    with pytest.raises(InputError, match="grouped"):
        Scene(card)


def test_give_supply_refuses_others_cards():
    opening = '{do = "draw_supply", who = "others"}, {do = "choose_player"}'
    with pytest.raises(InputError, match="only their own"):
        Scene(action(opening + ', {do = "give_supply", cards = {whose = "others"}}'))


def test_a_second_player_can_decline_a_cost():
    s = Scene(
        action('{do = "discard", who = "everyone", may = true, cost = true}, {do = "gain_vp"}'),
        hand="X One",
        theirs="Two",
    )
    assert s.do("play X", "yes", "decline").vp == [0, 0]


def test_a_cost_on_all_ends_if_protection_stops_one():
    base = 'ongoing = [{effect = "protect", cards = {max_power = 1}, against = ["destroy"]}]'
    s = Scene(action('{do = "destroy", pick = "all", cost = true}, {do = "gain_vp"}'), base=base, a="One Two").do(
        "play X"
    )
    assert s.vp == [0, 0]


def test_a_base_that_cannot_be_chosen_is_no_offer():
    steps = '{do = "choose_base", at = {holding = "others_minion"}, cost = true}, {do = "gain_vp"}'
    assert Scene(f'power = 1\nability = [{{when = "talent", steps = [{steps}]}}]', hand="", a="X").options == [END]


def test_a_bases_rivals_change_with_the_turn():
    base = 'ongoing = [{effect = "protect", cards = {at = "here"}, from = "others_cards", rivals_of = "you"}]'
    card = 'power = 1\nongoing = [{effect = "power", cards = {at = "here", other = true}, amount = -1}]'
    s = Scene(card, base=base, hand="", a="X 1:Three")
    s.engine.observe(s.states, 0)
    assert s.do(END).power("A") == [1, 3]


@pytest.mark.parametrize(
    "watcher", ["", ', {when = "leaving_base", of = {type = "action"}, steps = [{do = "gain_vp"}]}']
)
def test_a_rescue_holds_after_a_shield_is_spent(watcher):
    card = 'attach = "minion"\nongoing = [{effect = "protect", cards = "host", spent = true}]'
    rescue = '{when = "would_be_destroyed", may = true, steps = [{do = "add_counters", cards = "it"}]}'
    base = f'ability = [{{when = "talent", steps = [{{do = "destroy", pick = "all"}}]}}, {rescue}{watcher}]'
    s = first(Scene(card, base=base, hand="", a="One+X Two").do("use A"))
    assert s.at("A") == "One Two*1"


def test_a_namesake_from_another_faction_is_noticed(monkeypatch):
    monkeypatch.setattr(scene, "_PLAIN", [*scene._PLAIN[:-1], {"name": "War Raptor", "type": "minion", "power": 2}])
    s = Scene(hand="")
    position = s.engine.save_position(s.states[0])
    position["player"][0] = {"factions": ["Dinosaurs", "Lab"], "hand": ["Lab/War Raptor"]}
    position["base"][0]["cards"] = [{"name": "Dinosaurs/War Raptor", "player": 0}]
    s.states = s.engine.load_position(position)
    s.engine.observe(s.states, 0)
    assert s.do("play Raptor on A").power("A") == [6, 0]


def test_a_late_shed_asks_once():
    protect = '{effect = "protect", cards = {at = "here"}, sheds = true, if = [{stat = "vp", at_least = 1}]}'
    leaving = '{when = "leaving_base", may = true, of = {type = "action"}, steps = [{do = "draw"}]}'
    s = Scene(action('{do = "gain_vp"}'), base=f"ongoing=[{protect}]\nability=[{leaving}]", a="One+Hat").do("play X")
    s.engine.apply(s.states, len(s.options) - 1)
    assert s.options == [END]
