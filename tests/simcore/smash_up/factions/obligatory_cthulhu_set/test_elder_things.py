import pytest

from tests.simcore.smash_up.factions.obligatory_cthulhu_set.madness import (
    left,
    mad,
)
from tests.simcore.smash_up.table import END, Table, seat


def test_elder_thing_stays_for_two_of_your_other_minions_on_any_bases():
    t = Table(seat("Elder Thing", a="Byakhee", b="Mi-go", c="Shoggoth"), seat(a="Invader"))
    t.do("play Elder Thing on A", "option 1:").offers("choose Byakhee", "choose Mi-go", "choose Shoggoth")
    t.do("choose Byakhee").offers("choose Mi-go", "choose Shoggoth").do("choose Mi-go")
    assert (t.at("A"), t.discard()) == (["Elder Thing", "Invader"], "Byakhee, Mi-go")


def test_elder_thing_may_go_under_the_deck_instead():
    t = Table(seat("Elder Thing", a="Byakhee, Mi-go")).do("play Elder Thing on A", "option 2:")
    assert (t.at("A")[0], t.deck()[-1]) == ("Byakhee, Mi-go", "Elder Thing")


@pytest.mark.parametrize(("action", "choices"), [("Beam Up", []), ("Invasion", ["move to B"]), ("Poison", [])])
def test_elder_thing_is_not_affected_by_other_players_actions(action, choices):
    t = Table(seat(action), seat(a="Elder Thing")).do(f"play {action}", *choices)
    assert (t.at("A"), t.discard()) == (["", "Elder Thing"], action)


def test_elder_thing_is_not_affected_by_other_players_minions():
    t = Table(seat("Ninja Master"), seat(a="Elder Thing")).do("play Ninja Master on A", "destroy Elder Thing")
    assert t.at("A")[1] == "Elder Thing"


def test_shoggoth_destroys_a_minion_here_of_each_player_who_draws_no_madness():
    rivals = seat(a="Invader, Scout", b="Collector"), seat(a="Zapbot"), seat(a="Gnome, Leprechaun")
    t = Table(seat("Shoggoth", a="Mi-go, Mi-go"), *rivals).do(
        "play Shoggoth on A", "1> decline", "2> yes", "3> decline"
    )
    t.offers("destroy Invader", "destroy Scout").do("destroy Scout")
    t.offers("destroy Gnome", "destroy Leprechaun").do("destroy Gnome")
    assert [t.hand(n) for n in range(4)] == ["", "", "Madness", ""]
    assert t.at("A") == ["Mi-go, Mi-go, Shoggoth", "Invader", "Zapbot", "Leprechaun"]


def test_shoggoth_offers_madness_to_a_player_with_no_minion_here():
    t = Table(seat("Shoggoth", a="King Rex"), seat(b="Invader")).do("play Shoggoth")
    assert t.offers("yes", "decline").do("1> decline").settled and t.at("B")[1] == "Invader"


def test_mi_go_may_draw_a_card_for_each_player_who_draws_no_madness():
    t = Table(seat("Mi-go"), seat(), seat(), seat()).do("play Mi-go on A", "1> decline", "2> yes", "3> decline")
    t.offers("yes", "decline").do("yes", "yes")
    assert t.settled and (t.held(), t.hand(1), t.hand(2)) == (2, "", "Madness")


def test_mi_go_may_draw_fewer_cards():
    t = Table(seat("Mi-go"), seat(), seat()).do("play Mi-go on A", "1> decline", "2> decline", "yes", "stop")
    assert t.settled and t.held() == 1


def test_mi_go_draws_nothing_if_all_draw_madness():
    t = Table(seat("Mi-go")).do("play Mi-go on A", "1> yes")
    assert t.settled and t.held() == 0


def test_byakhee_gives_one_madness_to_each_other_player_with_a_minion_here():
    t = Table(seat("Byakhee"), seat(a="Invader, Scout"), seat(a="Hideout", b="Gnome"), seat(a="Zapbot"))
    t.do("play Byakhee on A")
    assert [t.hand(n) for n in range(4)] == ["", "Madness", "", "Madness"]


def test_begin_the_summoning_puts_a_discarded_minion_on_the_deck_and_gives_an_action():
    t = Table(seat("Begin the Summoning, Howl, Howl", discard="Mi-go, King Rex, Insanity"), seat(discard="Invader"))
    t.do("play Begin the Summoning").offers("put Mi-go", "put King Rex").do("put King Rex")
    assert t.do("play Howl").offers(END).deck()[0] == "King Rex"


def test_begin_the_summoning_gives_its_action_with_no_minion_to_pick():
    assert Table(seat("Begin the Summoning, Howl")).do("play Begin the Summoning").can("play Howl")


def test_dunwich_horror_gives_any_minion_5_power_and_destroys_it_as_the_turn_ends():
    t = Table(seat("Dunwich Horror", a="Mi-go"), seat(b="Invader")).do("play Dunwich Horror", "attach to Invader")
    assert t.power("Invader") == 8
    assert (t.do(END).discard(), t.discard(1)) == ("Dunwich Horror", "Invader")


def test_dunwich_horror_stays_on_a_minion_that_survives():
    assert Table(seat("Dunwich Horror", a="Warbot")).do("play Dunwich Horror", END).power("Warbot") == 9


def test_insanity_gives_each_other_player_two_madness():
    t = Table(seat("Insanity"), seat(), seat()).do("play Insanity")
    assert ([t.hand(n) for n in range(3)], left(t)) == (["", mad(2), mad(2)], 26)


def test_power_of_madness_shows_hands_and_shuffles_their_madness_and_discards_into_the_decks():
    rivals = seat(mad(2, "Invader"), discard="Scout"), seat("Gnome", discard="Gremlin")
    t = Table(seat(mad(1, "Power of Madness"), discard="Mi-go"), *rivals).do("play Power of Madness")
    assert [t.hand(n) for n in range(3)] == ["Madness", "Invader", "Gnome"]
    assert [t.discard(n) for n in range(3)] == ["Mi-go, Power of Madness", "", ""]
    assert (t.deck(1).count("Madness"), t.known(2, 1), t.known(0, 2)) == (2, "Invader", "Gnome")


def test_spreading_horror_discards_at_random_up_to_the_first_card_that_is_not_madness():
    lost = set()
    for seed in range(12):
        t = Table(seat("Spreading Horror, Mi-go"), seat(mad(2, "Scout", "Scout")), seed=seed)
        lost.add(t.do("play Spreading Horror").discard(1))
        assert t.settled and t.hand() == "Mi-go"
    assert lost == {mad(count, "Scout") for count in range(3)}


def test_spreading_horror_treats_each_player_apart_and_stops_at_an_empty_hand():
    t = Table(seat("Spreading Horror"), seat("Scout, Scout"), seat(mad(3)), seat()).do("play Spreading Horror")
    assert t.settled and (t.discard(1), t.discard(2)) == ("Scout", mad(3))


def test_the_price_of_power_counts_the_madness_of_the_other_players_there():
    mine = seat(mad(1, "The Price of Power"), a="Mi-go, Byakhee", b="Shoggoth")
    rivals = seat(mad(2, "Scout"), a="King Rex (10)"), seat(mad(1), a="Zapbot"), seat(mad(3, "Gnome"), b="Gremlin")
    t = Table(mine, *rivals, bases="Jungle Oasis").do(END, "use The Price of Power")
    t.offers("boost Mi-go", "boost Byakhee").do("boost Mi-go")
    assert (t.vp, t.known(2, 1), t.known(0, 3)) == ([2, 0, 0, 0], mad(2, "Scout"), "")


def test_the_price_of_power_gives_2_power_a_card_until_the_turn_ends():
    mine = seat("The Price of Power, Hidden Ninja", a="Mi-go")
    t = Table(mine, seat(mad(2), a="King Rex (12)"), bases="Jungle Oasis").do(END, "use The Price of Power")
    assert t.power("Mi-go") == 7


def test_touch_of_madness_gives_the_others_madness_and_you_a_card_and_an_action():
    t = Table(seat("Touch of Madness, Howl", "Howl"), seat(), seat()).do("play Touch of Madness")
    assert [t.hand(n) for n in range(3)] == ["Howl, Howl", "Madness", "Madness"]
    t.do("play Howl").offers(END)


def test_unfathomable_goals_makes_each_other_holder_of_madness_destroy_one_of_their_minions():
    rivals = seat(mad(2), a="Invader", b="Scout"), seat("Gnome", discard=mad(1), a="Zapbot")
    t = Table(seat(mad(1, "Unfathomable Goals"), a="Mi-go"), *rivals).do("play Unfathomable Goals")
    t.offers("destroy Invader", "destroy Scout").do("1> destroy Scout")
    assert t.settled and (t.at("A"), t.discard(1), t.known(1, 2)) == (["Mi-go", "Invader", "Zapbot"], "Scout", "Gnome")


def test_unfathomable_goals_is_another_players_action_to_a_protection():
    t = Table(seat("Unfathomable Goals"), seat(mad(1), a="King Rex, Wildlife Preserve")).do("play Unfathomable Goals")
    assert t.settled and t.discard(1) == ""


def test_unfathomable_goals_makes_each_player_the_destroyer_of_their_own_minion():
    t = Table(seat("Unfathomable Goals"), seat(mad(1), a="Invader"), bases="Field of Honor")
    assert t.do("play Unfathomable Goals").vp == [0, 1]


def test_unfathomable_goals_is_another_players_card_to_a_brownie():
    t = Table(seat("Unfathomable Goals, Mi-go, Mi-go"), seat(mad(1), a="Brownie")).do("play Unfathomable Goals")
    assert (t.discard(1), t.hand()) == ("Brownie", "")
