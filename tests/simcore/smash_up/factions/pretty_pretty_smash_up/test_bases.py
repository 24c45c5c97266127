import pytest

from tests.simcore.smash_up.table import END, Table, seat

ALLEY = "Cool Cats' Alley"
USE_ALLEY = "use A (#1)"  # The second is the table's own pause.
HOUSE = "The House of Nine Lives"


def test_enchanted_glen_draws_for_whoever_plays_an_action_onto_a_minion_here():
    t = Table(seat("Upgrade", "Howl"), seat(a="Zapbot"), bases="Enchanted Glen").do("play Upgrade")
    assert (t.hand(0), t.hand(1)) == ("Howl", "")


@pytest.mark.parametrize(
    "plays", [["play Upgrade", "attach to Tinx"], ["play Ward", "attach to A"], ["play Howl"], ["use Leaf Armor"]]
)
def test_enchanted_glen_ignores_other_actions_and_transfers(plays):
    t = Table(seat("Upgrade, Magic Ward, Howl", "Titania", a="Puck", b="Tinx + Leaf Armor"), bases="Enchanted Glen")
    assert t.do(*plays).settled and t.deck()[0] == "Titania"


def test_fairy_circle_can_give_an_extra_minion_for_itself_after_your_first_minion_here():
    t = Table(seat("King Rex, Warbot, Nukebot"), bases="Fairy Circle").do("play King Rex on A")
    t.offers("option 1:", "option 2:").do("option 1:").offers("play Warbot on A", "play Nukebot on A", END)
    t.do("play Warbot").offers(END)


def test_fairy_circle_can_give_an_extra_action_even_after_a_minion_elsewhere():
    t = Table(seat("Zapbot, War Raptor, Howl, Howl, Upgrade"), bases="Fairy Circle")
    t.do("play Zapbot on B", "play Raptor on A", "option 2:", "play Howl", "play Howl").offers(END)


def test_fairy_circle_works_for_each_player_in_anybodys_turn():
    t = Table(seat("King Rex", a="Nukebot (19)"), seat("Shinobi, Warbot"), bases="Fairy Circle", base_deck="Ninja Dojo")
    t.do("play King Rex on A", "option 2:", END, "1> use Shinobi", "1> option 1:", "1> play Warbot on A")
    assert t.settled and t.discard(1) == "Shinobi, Warbot"


def test_fairy_circle_rewards_a_first_minion_that_plays_a_second_at_once():
    t = Table(seat("Hoverbot, Howl, Howl, Upgrade", "Warbot"), bases="Fairy Circle")
    t.do("play Hoverbot on A", "play Warbot on A", "option 2:", "play Howl", "play Howl").offers(END)


def test_cool_cats_alley_trades_a_minion_of_yours_here_for_a_card_once_a_turn():
    t = Table(seat(deck="Howl", a="Zapbot, King Rex", b="Nukebot"), seat(a="Invader"), bases=ALLEY).do(USE_ALLEY)
    t.offers("destroy Zapbot", "destroy King Rex").do("destroy Zapbot").offers("play Howl", END)
    assert t.discard() == "Zapbot"
    assert t.do(END, USE_ALLEY).held(1) == 1


def test_cool_cats_alley_pays_nothing_if_the_minion_survives():
    assert Table(seat(a="Warbot"), bases=ALLEY).do(USE_ALLEY).held() == 0
    assert Table(seat(a="Buccaneer"), bases=ALLEY).do(USE_ALLEY, "move to B").held() == 0


@pytest.mark.parametrize(("choice", "at_b", "discard"), [("use B", "Gremlin", ""), ("pass", "", "Gremlin")])
def test_the_house_of_nine_lives_may_take_in_a_minion_in_place_of_its_destruction(choice, at_b, discard):
    t = Table(seat("Seeing Stars"), seat(a="Gremlin"), bases=f"Tortuga, {HOUSE}").do("play Stars")
    t.offers("use B", "pass").do(f"1> {choice}")
    assert (t.at("B")[1], t.discard(1), t.held(1)) == (at_b, discard, len(discard) > 0)


def test_the_house_of_nine_lives_asks_the_owner():
    t = Table(seat("Cat Fight", b="Zapbot {owner = 1}"), bases=HOUSE).do("play Cat Fight", "1> use A")
    assert (t.at("A"), t.held()) == (["Zapbot", ""], 2)


def test_the_house_of_nine_lives_does_not_save_its_own_minions_or_actions():
    t = Table(seat("Ninja Master, Disenchant"), seat(a="Zapbot", b="King Rex + Upgrade"), bases=HOUSE)
    assert t.do("play Master on A", "destroy Zapbot", "play Disenchant").discard(1) == "Upgrade, Zapbot"


def test_the_house_of_nine_lives_is_offered_for_each_minion_of_a_group():
    t = Table(seat("Cannon"), seat(b="Zapbot"), seat(c="Collector"), bases=HOUSE)
    t.do("play Cannon", "destroy Zapbot", "destroy Collector", "1> use A", "2> use A")
    assert t.at("A") == ["", "Zapbot", "Collector"]


def test_equaria_lets_whoever_plays_a_minion_here_bring_another():
    t = Table(seat("Zapbot, War Raptor", b="King Rex", c="Warbot"), seat(b="Invader"), bases="Equaria")
    t.do("play Zapbot on A").offers("use A", "pass").do("use A").offers("move Rex to A", "move Warbot to A")
    t.do("move Rex", "play Raptor on A", "pass")
    assert t.at("A")[0] == "King Rex, War Raptor, Zapbot"


def test_equaria_ignores_a_minion_played_elsewhere():
    assert Table(seat("King Rex", b="Warbot"), bases="Equaria").do("play King Rex on C").settled


def test_pony_land_protects_each_player_with_two_minions_here_even_from_themselves():
    t = Table(
        seat("Powderkeg", a="Pirate King, Zapbot"), seat(a="Collector, Invader"), seat(a="Zapbot"), bases="Pony Land"
    )
    t.do("play Powderkeg", "Pirate King")
    assert t.at("A") == ["Pirate King, Zapbot", "Collector, Invader", ""]


def test_pony_land_protects_neither_elsewhere_nor_from_a_return():
    t = Table(seat("Ninja Master, Beam Up"), seat(a="Zapbot, Nukebot", b="King Rex"), bases="Pony Land")
    t.do("play Master on B", "destroy Rex", "play Beam Up", "return Zapbot")
    assert (t.discard(1), t.hand(1)) == ("King Rex", "Zapbot")


@pytest.mark.parametrize(
    ("cards", "hand"), [({"a": "Laseratops (5)"}, ""), ({"a": "King Rex (4)"}, "King Rex"), ({"b": "Eliza"}, "Eliza")]
)
def test_beautiful_castle_protects_minions_here_of_power_5_or_more(cards, hand):
    assert Table(seat("Beam Up"), seat(**cards), bases="Beautiful Castle").do("play Beam Up").hand(1) == hand


def test_beautiful_castle_stops_others_minions_but_not_your_own_cards():
    t = Table(seat("Ninja Master"), seat("Beam Up", a="King Rex"), bases="Beautiful Castle")
    assert t.do("play Master on A", "destroy Rex", END, "play Beam Up", "return Rex").hand(1) == "King Rex"


def test_beautiful_castle_does_not_stop_another_base():
    t = Table(seat(a="King Rex"), seat(), bases="Beautiful Castle, Mushroom Kingdom").do(END, "use B")
    assert t.at("B")[0] == "King Rex"


def test_beautiful_castle_keeps_another_players_attached_bonus_that_lifts_a_minion_to_5():
    t = Table(seat("Upgrade"), seat(a="Invader"), bases="Beautiful Castle").do("play Upgrade")
    assert t.power("Invader") == 5


def test_ice_castle_takes_minions_only_by_a_move():
    t = Table(seat("Collector, Invasion", b="King Rex"), seat("Warbot"), bases="Ice Castle")
    t.offers("play Collector on B", "play Collector on C", "play Invasion", END).do("play Invasion", "move to A")
    assert t.do(END).offers("play Warbot on B", "play Warbot on C", END).at("A")[0] == "King Rex"


def test_ice_castle_stops_a_special_minion():
    t = Table(seat(a="King Rex (15)"), seat("Shinobi"), bases="Ice Castle", base_deck="Ninja Dojo").do(END)
    assert t.settled and t.vp == [3, 0]


def test_ice_castle_takes_actions_and_can_be_jammed():
    t = Table(seat("Jammed Signal, King Rex"), bases="Ice Castle").do("play Jammed Signal", "attach to A")
    assert t.can("play King Rex on A")
