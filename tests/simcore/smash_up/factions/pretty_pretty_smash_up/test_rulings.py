"""The set's general rules, and then its worked examples."""

import pytest

from tests.simcore.smash_up.table import END, TOOTH, Table, seat


def test_a_talent_works_once_for_each_card_in_each_of_your_turns_and_uses_no_play():
    t = Table(seat("Glymmer, Howl, Tinx", b="Glymmer")).do("use Glymmer", "option 2:")
    t.do("play Glymmer on A", "use Glymmer at A", "option 2:").offers("play Howl", END)
    t.do(END).offers(END).do(END)
    assert t.can("use Glymmer at A") and t.can("use Glymmer at B") and t.powers("Glymmer") == [4, 4]


def test_an_attached_actions_talent_belongs_to_its_own_controller():
    t = Table(seat(a="King Rex + 1:Leaf Armor"), seat(b="Puck")).offers(END)
    assert t.do(END, "use Leaf Armor").power("Puck") == 4


def test_a_borrowed_minion_brings_its_talent():
    t = Table(seat("Cat's Paw", "Muffin"), seat(a="Marie DeGraw")).do("play Paw", "use Marie")
    assert (t.hand(0), t.hand(1)) == ("Muffin", "")


def test_a_borrowed_minion_brings_its_ongoing_ability_and_is_not_played_again():
    t = Table(seat("Cat's Paw", a="King Rex"), seat(a="Starlyte")).do("play Paw")
    assert t.totals("A") == [13, 0]
    assert Table(seat("Cat's Paw"), seat(a="Invader")).do("play Paw").vp == [0, 0]


def test_a_borrowed_minions_attachments_keep_their_controller_and_it_returns_to_its_owner():
    t = Table(seat("Cat's Paw, Supreme Overlord"), seat(a="Zapbot + Upgrade")).do("play Paw")
    assert t.at("A") == ["Zapbot + 1:Upgrade", ""]
    assert t.do("play Overlord on B", "return Zapbot").hand(1) == "Zapbot"


def test_taking_a_minion_affects_it():
    t = Table(seat("Cat's Paw"), seat(a=f"Zapbot + {TOOTH}")).do("play Paw")
    assert t.at("A") == ["", "Zapbot"]
    assert Table(seat("Cat's Paw, Howl, Howl"), seat(a="Brownie")).do("play Paw").held() == 0


def test_a_loan_ends_with_the_player_who_had_the_minion_before():
    t = Table(seat("Cat's Paw"), seat(a="Invader {owner = 2}"), seat()).do("play Paw")
    assert t.do(END).totals("A") == [0, 3, 0]


def test_a_minion_borrowed_twice_in_a_turn_goes_home():
    t = Table(
        seat("Cat's Paw", a="King Rex (14)"), seat(a="First Mate"), seat("Can Has Cheeseburger?"), bases="Tar Pits"
    )
    t.do("play Paw", END, "2> use Cheeseburger?", "2> use First Mate", "2> move to B")
    assert t.totals("B") == [0, 2, 0]


def test_a_transfer_is_not_a_play():
    t = Table(seat("Tinx, Howl"), seat(b="King Rex + Upgrade + Poison")).do("play Tinx on A", "Poison")
    assert t.can("play Howl") and (t.power("Tinx"), t.power("King Rex")) == (0, 9)


def test_an_action_transferred_to_a_protected_host_is_discarded():
    t = Table(seat(a="Puck + Leaf Armor"), seat(b="Shinobi + Smoke Bomb")).do("use Leaf Armor")
    assert (t.at("A")[0], t.discard()) == ("Puck", "Leaf Armor")


@pytest.mark.parametrize(
    ("player", "plays"),
    [
        (seat("Titania, Tinx"), ["play Titania on A", "option 1:"]),
        (seat(a="Glymmer"), ["use Glymmer", "option 1:"]),
        (seat("Magic Acorns"), ["play Acorns", "option 1:"]),
        (seat("Fairy Godmother"), ["play Godmother", "option 2:"]),
    ],
)
def test_an_option_that_does_nothing_can_be_picked(player, plays):
    Table(player).do(*plays).offers(END)


def test_cat_fight_and_whiskers_pay_out_if_the_minion_survives():
    t = Table(seat("Cat Fight", "Tech Center", a="Warbot", b="Whiskers")).do("play Cat Fight", "Warbot")
    assert t.held() == 4 and not t.can("play Tech Center")
    assert t.do("use Whiskers", "destroy Warbot").can("play Tech Center")


def test_whiskers_extra_waits_for_the_destruction():
    t = Table(seat("Howl, Howl", a="Whiskers, Muffin")).do("play Howl", "use Whiskers")
    assert t.offers("destroy Whiskers", "destroy Muffin").do("destroy Muffin").can("play Howl")


def test_a_destroyed_sleeping_beauty_counts_as_destroyed():
    t = Table(seat("Ninja Master"), seat(a="Sleeping Beauty"), bases="Cave of Shinies")
    t.do("play Master on A", "destroy Beauty").resolve()
    assert (t.vp, t.discard(1)) == ([0, 1], "")


@pytest.mark.parametrize(("chain", "before", "tinx"), [("0:Daisy Chain", 5, 4), ("Daisy Chain", 9, 0)])
def test_tinx_takes_a_daisy_chain(chain, before, tinx):
    t = Table(seat("Tinx"), seat(b=f"King Rex + {chain}"))
    assert t.power("King Rex") == before
    assert (t.do("play Tinx on A", "Daisy Chain").power("King Rex"), t.power("Tinx")) == (7, tinx)


def test_glymmers_effect_outlasts_glymmer():
    t = Table(seat("Nine Lives", a="Glymmer"), seat(a="Warbot")).do("use Glymmer", "option 1:", "play Nine Lives")
    assert (t.do(END).power("Warbot"), t.discard()) == (0, "Glymmer, Nine Lives")
    assert t.do(END).power("Warbot") == 4


def test_cat_fight_on_a_borrowed_minion():
    t = Table(seat("Muffin, Cat Fight"), seat(b="Hoverbot"))
    t.do("play Muffin on A", "Hoverbot", "play Cat Fight", "Hoverbot")
    assert (t.held(), t.discard(1)) == (3, "Hoverbot")


def test_can_has_cheeseburger_swings_a_base():
    t = Table(seat("Can Has Cheeseburger?", a="King Rex (10)"), seat(a="Hoverbot, Nukebot, Warbot"), bases="Tar Pits")
    t.do(END, "use Cheeseburger?")
    assert (t.vp, t.discard(1)) == ([4, 3], "Hoverbot, Nukebot, Warbot")


def test_cat_fight_on_a_minion_that_hangs_in_there():
    t = Table(seat("Cat Fight", a="Whiskers + Hang in There")).do("play Cat Fight", "move to B")
    assert (t.held(), t.at("B")[0], t.discard()) == (4, "Whiskers", "Cat Fight, Hang in There")


def test_a_second_seastar_gives_no_further_extra():
    t = Table(seat("Seastar, Seastar, King Rex", a="Pinkie")).do("play Seastar on A", "play Seastar on A")
    assert t.offers(END).power("Pinkie") == 3


def test_rainbow_needs_a_minion_played_in_this_turn():
    t = Table(seat("Pinkie", a="Rainbow")).do("play Pinkie on A", END, END)
    assert (t.do("use Rainbow") if t.can("use Rainbow") else t).held() == 0


def test_space_armor_boosts_only_the_minions_that_were_together():
    t = Table(seat("Super Future Space Armor Power, Pinkie", a="Starlyte, Pinkie, Pinkie", b="Pinkie"))
    assert (t.power("Starlyte"), t.powers("Pinkie")) == (7, [2, 3, 3])
    assert (t.do("play Armor Power").power("Starlyte"), t.powers("Pinkie")) == (9, [2, 5, 5])
    assert (t.do("play Pinkie on A").power("Starlyte"), t.powers("Pinkie")) == (10, [2, 3, 5, 5])


def test_an_heirloom_survives_disenchant():
    t = Table(seat("Disenchant"), seat("Heirloom", a="Snow White + Heirloom + Heirloom")).do("play Disenchant")
    assert t.power("Snow White") == 9
    assert t.do(END, "play Heirloom").power("Snow White") == 14


def test_eliza_leaves_only_the_regular_minion_after_one_extra():
    t = Table(
        seat("Time Loop, Summon, Scry, Shinobi, Ninja Master", a="Neophyte (16)"),
        seat(b="Eliza"),
        bases="Tar Pits",
        base_deck="Ninja Dojo",
    )
    t.do("play Time Loop", "play Summon").offers("play Shinobi", "play Ninja Master", END)
    t.do("play Ninja Master on C", "decline").offers(END).do(END)
    assert t.settled and (t.vp, t.hand()) == ([4, 0], "Scry, Shinobi")


def test_beautiful_castle_keeps_hissy_fit_off_a_minion_of_power_5():
    t = Table(seat("Snow White"), seat(a="Hissy Fit"), bases="Beautiful Castle").do("play Snow White on A")
    assert t.power("Snow White") == 5


def test_beautiful_castle_protects_a_minion_that_a_rival_lifts_to_5():
    t = Table(seat("Whiskers"), seat("Enchantment, Supreme Overlord"), bases="Beautiful Castle")
    t.do("play Whiskers on A", END, "play Enchantment", "attach to A", "option 1:")
    assert t.do("play Overlord on B", "return Whiskers").power("Whiskers") == 5


def test_sleeping_beauty_is_shuffled_in_after_scoring_without_her_heirloom():
    t = Table(seat(a="Sleeping Beauty + Heirloom, King Rex"), bases="Jungle Oasis").do(END)
    assert (t.vp, t.discard()) == ([2, 0], "Heirloom, King Rex") and "Sleeping Beauty" in t.deck()


def test_an_extra_with_nothing_to_play_can_be_picked_outside_the_play_phase():
    t = Table(seat("Hidden Ninja, Puck", a="Titania (16)"), bases="Tar Pits")
    assert t.do(END, "use Hidden Ninja", "option 1:").held() == 0
