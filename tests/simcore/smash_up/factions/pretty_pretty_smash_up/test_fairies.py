import pytest

from tests.simcore.smash_up.table import END, TOOTH, Table, seat


def test_titania_can_return_another_players_minion_from_any_base():
    t = Table(seat("Titania, Puck", a="Tinx"), seat(a="Zapbot", b="King Rex + Upgrade")).do("play Titania on A")
    t.offers("option 1:", "option 2:").do("option 1:").offers("return Zapbot", "return Rex").do("return Rex")
    assert (t.offers(END).hand(1), t.discard(1)) == ("King Rex", "Upgrade")


def test_titania_can_give_an_extra_minion_instead():
    t = Table(seat("Titania, Glymmer, King Rex"), seat(a="Zapbot")).do("play Titania on A", "option 2:")
    assert t.do("play King Rex on B").offers(END).hand(1) == ""


def test_titania_returns_a_minion_of_yours_that_another_player_controls():
    t = Table(seat("Titania"), seat(b="Puck {owner = 0}")).do("play Titania on A", "option 1:")
    assert (t.hand(0), t.hand(1)) == ("Puck", "")


def test_glymmer_can_weaken_any_other_minion_until_your_next_turn():
    t = Table(seat(a="Glymmer, Puck"), seat(b="King Rex")).do("use Glymmer", "option 1:")
    t.offers("Puck", "King Rex").do("King Rex").offers(END)
    assert (t.power("King Rex"), t.power("Glymmer")) == (3, 4)
    assert t.do(END).power("King Rex") == 3
    assert t.do(END).power("King Rex") == 7


def test_glymmer_can_gain_1_power_until_your_next_turn():
    t = Table(seat(a="Glymmer"), seat(), seat()).do("use Glymmer", "option 2:")
    assert t.do(END, END).power("Glymmer") == 5
    assert t.do(END).power("Glymmer") == 4


def test_glymmers_effect_outlasts_a_change_of_hands():
    t = Table(seat(a="Glymmer"), seat("Cat's Paw")).do("use Glymmer", "option 2:", END, "play Paw")
    assert t.power("Glymmer") == 5
    assert t.do("use Glymmer", "option 2:", END).power("Glymmer") == 5
    assert t.do(END).power("Glymmer") == 4


def test_puck_can_give_an_extra_action():
    t = Table(seat("Puck, Howl, Howl, Upgrade")).do("play Puck on A").offers("option 1:", "option 2:").do("option 1:")
    assert t.do("play Howl", "play Howl").offers(END).hand() == "Upgrade"


def test_puck_can_draw_instead():
    t = Table(seat("Puck, Howl", "Upgrade")).do("play Puck on A", "option 2:", "play Howl")
    assert t.offers(END).hand() == "Upgrade"


def test_tinx_may_take_any_action_from_another_minion():
    t = Table(seat("Tinx", a="Puck + Leaf Armor, Magic Ward"), seat(b="King Rex + Upgrade")).do("play Tinx on A")
    t.offers("Leaf Armor", "Upgrade", "decline").do("Upgrade")
    assert (t.at("A")[0], t.power("Tinx")) == ("Magic Ward, Puck + Leaf Armor, Tinx + 1:Upgrade", 4)
    assert t.at("B") == ["", "King Rex"]


def test_tinx_has_nothing_to_ask_without_an_action_on_a_minion():
    assert Table(seat("Tinx", a="Magic Ward")).do("play Tinx on A").settled


def test_daisy_chain_helps_your_minion_and_harms_anothers():
    t = Table(seat("Daisy Chain, Daisy Chain", a="Puck"), seat(b="King Rex"))
    t.do("play Daisy Chain", "attach to Puck", END, END, "play Daisy Chain", "attach to Rex")
    assert (t.power("Puck"), t.power("King Rex")) == (5, 5)


def test_daisy_chain_follows_changes_of_control():
    t = Table(seat("Cat's Paw"), seat(a="Puck + Daisy Chain")).do("play Paw")
    assert t.power("Puck") == 1
    assert t.do(END).power("Puck") == 5


@pytest.mark.parametrize(("option", "change"), [("option 1:", 1), ("option 2:", -1)])
def test_enchantment_changes_every_minion_here_for_good(option, change):
    t = Table(seat("Enchantment", a="Puck", b="Tinx"), seat("King Rex")).do("play Enchantment", "attach to A")
    t.offers("option 1:", "option 2:").do(option, END, "play King Rex on A", END).offers(END)
    assert (t.totals("A"), t.totals("B")) == ([3 + change, 7 + change], [2, 0])


def test_fairy_ballet_can_draw_two():
    assert Table(seat("Fairy Ballet", "Howl, Upgrade")).do("play Ballet", "option 1:").offers(END).held() == 2


def test_fairy_ballet_can_draw_one_with_an_extra_action():
    t = Table(seat("Fairy Ballet, Upgrade", "Howl")).do("play Ballet", "option 2:", "play Howl")
    assert t.offers(END).hand() == "Upgrade"


def test_ladybug_stops_even_your_own_destruction_but_not_a_return():
    t = Table(seat("Ladybug, Tiger Assassin", a="Puck"), seat("Beam Up")).do("play Ladybug")
    assert t.do("play Assassin on A", "destroy Puck").at("A")[0] == "Puck + Ladybug, Tiger Assassin"
    assert (t.do(END, "play Beam Up", "return Puck").hand(), t.discard()) == ("Puck", "Ladybug")


def test_ladybug_itself_can_be_destroyed():
    assert Table(seat("Disenchant"), seat(a="Puck + Ladybug")).do("play Disenchant").discard(1) == "Ladybug"


@pytest.mark.parametrize("action", ["Ladybug", "Leaf Armor"])
def test_a_talent_transfers_its_action_to_any_other_minion(action):
    t = Table(seat(a=f"Puck + {action}, Tinx"), seat(b="King Rex")).do(f"use {action}")
    t.offers("Tinx", "King Rex").do("King Rex").offers(END)
    assert (t.at("A")[0], t.at("B")[1]) == ("Puck, Tinx", f"King Rex + 0:{action}")


def test_leaf_armor_gives_any_minion_1_power():
    t = Table(seat("Leaf Armor", a="Puck"), seat(b="King Rex")).do("play Leaf Armor", "attach to Rex")
    assert (t.power("Puck"), t.power("King Rex")) == (3, 8)


def test_magic_acorns_can_make_each_other_player_discard_at_random():
    t = Table(seat("Magic Acorns, Howl"), seat("Howl, Upgrade"), seat("Zapbot"), seat()).do("play Acorns", "option 1:")
    assert [t.offers(END).held(n) for n in range(3)] == [1, 1, 0]


def test_magic_acorns_can_draw_one_with_an_extra_action():
    t = Table(seat("Magic Acorns, Upgrade", "Howl"), seat("Zapbot")).do("play Acorns", "option 2:", "play Howl")
    assert (t.offers(END).hand(), t.hand(1)) == ("Upgrade", "Zapbot")


def test_magic_ward_keeps_others_actions_off_its_base():
    t = Table(seat("Magic Ward"), seat("Flame Trap")).do("play Ward", "attach to A", END, "play Flame Trap")
    t.offers("attach to B", "attach to C")


def test_magic_ward_keeps_others_actions_off_all_minions_here():
    t = Table(seat("Upgrade", a="Zapbot", b="Warbot"), seat(a="Magic Ward, Puck", c="Tinx")).do("play Upgrade")
    t.offers("attach to Warbot", "attach to Tinx")


def test_magic_ward_allows_your_actions_old_ones_and_unattached_ones():
    t = Table(seat("Daisy Chain", a="Magic Ward, Puck + 1:Upgrade"), seat("Augmentation"))
    assert t.do("play Daisy Chain", END, "play Augmentation").power("Puck") == 3 + 2 + 2 + 4


def test_magic_ward_does_not_stop_a_transfer():
    t = Table(seat(b="Puck + Leaf Armor"), seat(a="Magic Ward, Tinx")).do("use Leaf Armor")
    assert t.power("Tinx") == 3


def test_playful_tricks_destroys_up_to_two_attached_actions():
    t = Table(seat("Playful Tricks", a="Puck + Daisy Chain"), seat(b="Flame Trap, King Rex + Upgrade"))
    t.do("play Tricks").offers("Daisy Chain", "Flame Trap", "Upgrade", "decline").do("Flame Trap")
    t.offers("Daisy Chain", "Upgrade", "stop").do("Upgrade")
    assert t.settled and t.discard(1) == "Flame Trap, Upgrade"


@pytest.mark.parametrize(("cards", "shield"), [(f"King Rex + {TOOTH}", TOOTH), ("Gnome, Hideout", "Hideout")])
def test_a_protection_that_works_once_is_spent_on_a_transferred_action(cards, shield):
    t = Table(seat(a="Puck + Leaf Armor"), seat(b=cards)).do("use Leaf Armor")
    assert (t.discard(0), t.discard(1)) == ("Leaf Armor", shield)
