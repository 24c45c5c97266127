import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_apricot_destroys_a_small_minion_here_that_is_not_yours():
    t = Table(seat(a="Apricot, Zapbot"), seat(a="Collector, Invader, Microbot Guard", b="Zapbot")).do("use Apricot")
    t.offers("destroy Collector", "destroy Guard").do("destroy Collector").offers(END)
    assert t.discard(1) == "Collector"


def test_eliza_allows_each_other_player_one_extra_in_each_turn():
    t = Table(seat("Zapbot, Zapbot, Zapbot, Microbot Guard, Warbot, Zapbot"), seat(c="Eliza"))
    t.do("play Zapbot on A", "play Zapbot on A").offers(END).do(END, END)
    t.do("play Zapbot on A", "play Zapbot on A").offers(END)


def test_eliza_does_not_limit_her_own_player():
    t = Table(seat("Zapbot, Zapbot, Zapbot", c="Eliza")).do(*["play Zapbot on A"] * 3)
    assert t.totals("A") == [6, 0]


def test_eliza_counts_specials_for_each_player_apart():
    ninjas = seat("Shinobi, Hidden Ninja, Ninja Master")
    t = Table(seat(a="King Rex (16)", b="Eliza"), ninjas, seat("Shinobi"), bases="Tar Pits", base_deck="Ninja Dojo")
    t.do(END, "1> use Shinobi", "2> use Shinobi")
    assert t.settled and t.vp == [4, 3, 3]


def test_eliza_stops_the_minion_that_a_special_would_play():
    t = Table(seat(a="King Rex (16)", b="Eliza"), seat("Hidden Ninja, Shinobi"), bases="Tar Pits")
    assert (t.do(END, "1> use Hidden Ninja").vp, t.hand(1)) == ([4, 0], "Shinobi")


def test_eliza_stops_a_second_extra_that_is_played_at_once():
    t = Table(seat("Hoverbot", "Hoverbot, Warbot"), seat(c="Eliza")).do("play Hoverbot on A", "play Hoverbot on A")
    assert t.settled and t.deck()[0] == "Warbot"


def test_griselda_takes_one_heirloom_from_your_discard_pile():
    t = Table(seat(discard="Heirloom, Heirloom, Skillet, Eliza", a="Griselda")).do("use Griselda")
    assert t.settled and (t.hand(), t.discard()) == ("Heirloom", "Eliza, Heirloom, Skillet")


def test_marie_degraw_takes_a_revealed_minion():
    t = Table(seat(deck="King Rex, Eliza", a="Marie DeGraw")).do("use Marie")
    assert (t.hand(), t.known(1, 0), t.deck()[0]) == ("King Rex", "King Rex", "Eliza")


def test_marie_degraw_puts_an_action_under_the_deck():
    t = Table(seat(deck="Howl, Eliza", a="Marie DeGraw")).do("use Marie")
    assert (t.hand(), t.deck()[0], t.deck()[-1]) == ("", "Eliza", "Howl")


def test_sleeping_beauty_is_shuffled_into_her_owners_deck_when_destroyed():
    top = ["Eliza", "Apricot", "Skillet", "Griselda"]
    t = Table(seat("Ninja Master"), seat(deck=top, a="Sleeping Beauty")).do("play Master on A", "destroy Beauty")
    assert t.discard(1) == "" and "Sleeping Beauty" in t.deck(1)
    assert [card for card in t.deck(1) if card != "Sleeping Beauty"][:4] != top


def test_a_borrowed_sleeping_beauty_goes_to_her_owners_deck():
    t = Table(seat("Cat's Paw", b="Whiskers (6)"), seat(a="Sleeping Beauty"))
    t.do("play Paw", "use Whiskers", "destroy Beauty")
    assert t.discard(1) == "" and "Sleeping Beauty" in t.deck(1)


def test_sleeping_beauty_is_returned_and_discarded_from_a_hand_as_usual():
    t = Table(seat("Supreme Overlord, Probe"), seat(a="Sleeping Beauty")).do("play Overlord on B", "return Beauty")
    assert t.hand(1) == "Sleeping Beauty"
    assert t.do("play Probe").discard(1) == "Sleeping Beauty"


def test_sleeping_beauty_is_discarded_from_a_deck_as_usual():
    t = Table(seat("Walker", "Sleeping Beauty")).do("play Walker on A", "discard")
    assert t.discard() == "Sleeping Beauty"


def test_sleeping_beauty_never_reaches_the_discard_pile():
    t = Table(seat("...Really?", a="Sleeping Beauty")).do("play ...Really?")
    assert t.settled and "Sleeping Beauty" in t.deck()


def test_snow_white_moves_anybodys_minion_here():
    t = Table(seat(a="Snow White", b="Eliza"), seat(a="Zapbot", c="King Rex")).do("use Snow White")
    t.offers("move Eliza to A", "move King Rex to A").do("move King Rex").offers(END)
    assert t.at("A")[1] == "King Rex, Zapbot"


def test_direct_to_dvd_sequel_shuffles_a_minion_in_before_it_draws():
    placed = "Apricot, Griselda, Marie DeGraw"
    t = Table(seat("Direct to DVD Sequel", discard="Eliza, Skillet", rest="discard", a=placed)).do("play Sequel")
    assert t.can("Eliza") and t.can("King Rex") and not t.can("Skillet") and not t.can("decline")
    assert (t.do("Eliza").hand(), t.deck()) == ("Eliza", [])


def test_direct_to_dvd_sequel_draws_without_a_minion():
    t = Table(seat("Direct to DVD Sequel", "Eliza", "Skillet")).do("play Sequel")
    assert (t.hand(), t.discard()) == ("Eliza", "Direct to DVD Sequel, Skillet")


def test_fairy_godmother_can_draw():
    t = Table(seat("Fairy Godmother", "Howl", a="Eliza")).do("play Godmother").offers("option 1:", "option 2:")
    assert (t.do("option 1:").hand(), t.power("Eliza")) == ("Howl", 5)


def test_fairy_godmother_can_boost_any_minion_for_this_turn():
    t = Table(seat("Fairy Godmother", a="Eliza"), seat(b="King Rex")).do("play Godmother", "option 2:")
    assert (t.offers("Eliza", "King Rex").do("King Rex").power("King Rex"), t.held()) == (9, 0)
    assert t.do(END).power("King Rex") == 7


@pytest.mark.parametrize(("power", "vp"), [(10, [3, 5]), (9, [4, 5]), (8, [4, 3])])
def test_happily_ever_after_pays_1_vp_for_first_place_even_if_tied(power, vp):
    t = Table(seat(a="King Rex (9)"), seat(a=f"Eliza ({power}), Happily Ever After"), bases="Tar Pits")
    assert t.do(END).vp == vp


def test_happily_ever_after_pays_nothing_for_another_base():
    t = Table(seat("Happily Ever After", a="King Rex (16)", b="Eliza"), bases="Tar Pits")
    assert t.do("play Happily", "attach to B", END).vp == [4, 0]


def test_heirlooms_give_1_4_and_9_power():
    t = Table(seat("Heirloom, Heirloom, Heirloom"), seat(a="Zapbot"))
    assert [t.do("play Heirloom", END, END).power("Zapbot") for _ in range(3)] == [3, 6, 11]


def test_heirlooms_count_only_heirlooms_on_their_own_host():
    t = Table(seat(a="Eliza + Heirloom + Upgrade, Apricot + Heirloom"))
    assert (t.power("Eliza"), t.power("Apricot")) == (8, 6)


def test_an_heirloom_can_be_transferred():
    t = Table(seat("Tinx"), seat(b="Eliza + Heirloom + Heirloom")).do("play Tinx on A", "Heirloom")
    assert (t.power("Tinx"), t.power("Eliza")) == (3, 6)


def test_an_heirloom_is_discarded_when_its_host_is_destroyed():
    t = Table(seat("Ninja Master"), seat(a="Eliza + Heirloom")).do("play Master on A", "destroy Eliza")
    assert t.discard(1) == "Eliza, Heirloom"


def test_an_heirloom_survives_your_own_cards():
    assert Table(seat("Disenchant", a="Eliza + Heirloom")).do("play Disenchant").power("Eliza") == 6


def test_an_heirloom_survives_a_smoke_bomb():
    assert Table(seat("Smoke Bomb", a="Shinobi + 1:Heirloom")).do("play Smoke Bomb").discard(1) == ""


def test_skillet_must_destroy_a_small_minion_and_draws():
    t = Table(seat("Skillet", "Eliza", a="Zapbot"), seat(b="Collector, Invader")).do("play Skillet")
    t.offers("destroy Zapbot", "destroy Collector").do("destroy Collector")
    assert (t.hand(), t.discard(1)) == ("Eliza", "Collector")


def test_skillet_draws_without_a_target():
    assert Table(seat("Skillet", "Eliza")).do("play Skillet").hand() == "Eliza"


def test_some_day_my_prince_will_come_moves_any_minion_off_the_scoring_base():
    t = Table(seat(a="King Rex (11)", b="Zapbot"), seat("Some Day My Prince Will Come", a="Eliza"), bases="Tar Pits")
    t.do(END, "1> use Prince").offers("move Rex to B", "move Rex to C", "move Eliza to B", "move Eliza to C")
    assert (t.do("1> move Rex to C").vp, t.at("C")[0]) == ([0, 4], "King Rex")


def test_tale_as_old_as_time_gathers_all_your_minions():
    t = Table(seat("Tale as Old as Time", a="Eliza", b="Zapbot", c="Warbot"), seat(c="King Rex")).do("play Tale")
    t.offers("A", "B", "C").do("A")
    assert t.settled and (t.at("A")[0], t.at("C")) == ("Eliza, Warbot, Zapbot", ["", "King Rex"])


def test_true_loves_kiss_moves_any_minion():
    t = Table(seat("True Love's Kiss", a="Eliza"), seat(b="King Rex")).do("play Kiss")
    t.offers("move Eliza to B", "move Eliza to C", "move Rex to A", "move Rex to C").do("move Rex to C")
    assert t.at("C")[1] == "King Rex"


@pytest.mark.parametrize(("choice", "saved"), [("Woodland Helpers", True), ("pass", False)])
def test_woodland_helpers_may_put_your_played_action_under_the_deck(choice, saved):
    t = Table(seat("Howl", a="Woodland Helpers", b="Eliza")).do("play Howl", choice)
    assert (t.power("Eliza"), t.discard()) == (6, "" if saved else "Howl")
    assert not saved or t.deck()[-1] == "Howl"


def test_woodland_helpers_ignores_others_actions_and_attached_ones():
    t = Table(seat("Upgrade", a="Woodland Helpers, Eliza"), seat("Disenchant")).do("play Upgrade", END)
    t.do("play Disenchant", "destroy Upgrade")
    assert t.settled and (t.discard(0), t.discard(1)) == ("Upgrade", "Disenchant")


def test_woodland_helpers_saves_a_special():
    t = Table(seat(a="King Rex (16)"), seat("Some Day My Prince Will Come", b="Woodland Helpers"), bases="Tar Pits")
    assert t.do(END, "1> use Prince", "1> move to C", "1> Woodland Helpers").deck(1)[-1].startswith("Some Day")


def test_woodland_helpers_saves_an_action_that_found_no_host():
    t = Table(seat("Upgrade", a="Woodland Helpers")).do("play Upgrade", "Woodland Helpers")
    assert (t.discard(), t.deck()[-1]) == ("", "Upgrade")


def test_woodland_helpers_puts_a_borrowed_action_under_its_owners_deck():
    t = Table(seat("Mass Enchantment", a="Woodland Helpers"), seat(deck="Howl")).do("play Mass Enchantment")
    t.do("Woodland Helpers", "pass")
    assert (t.deck(1)[-1], t.discard(0), t.discard(1)) == ("Howl", "Mass Enchantment", "")


def test_woodland_helpers_leaves_an_action_that_is_not_about_to_be_discarded():
    t = Table(seat("Friendship Power", a="Woodland Helpers")).do("play Friendship Power", "return")
    assert t.settled and t.hand() == "Friendship Power"
