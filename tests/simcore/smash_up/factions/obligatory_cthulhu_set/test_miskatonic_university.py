import pytest

from tests.simcore.smash_up.factions.obligatory_cthulhu_set.madness import (
    left,
    mad,
)
from tests.simcore.smash_up.table import END, Table, seat


def test_professor_discards_madness_for_an_extra_action_and_an_extra_minion():
    t = Table(seat(mad(2, "Howl", "Howl", "King Rex", "Armor Stego", "Armor Stego"), a="Professor")).do("use Professor")
    t.do("play Howl", "play Howl", "play King Rex on B", "play Armor Stego on C").offers(END)
    assert (t.hand(), t.discard()) == (mad(1, "Armor Stego"), mad(1, "Howl", "Howl"))


def test_librarian_discards_madness_for_a_card():
    t = Table(seat(mad(2), "Howl", a="Librarian")).do("use Librarian")
    assert (t.hand(), t.discard(), t.can("use Librarian")) == (mad(1, "Howl"), "Madness", False)


@pytest.mark.parametrize("minion", ["Professor", "Librarian"])
def test_a_talent_that_discards_madness_needs_one_in_the_hand(minion):
    Table(seat("Howl", discard=mad(1), a=minion)).offers("play Howl", END)


@pytest.mark.parametrize(
    ("choice", "hand", "pile"), [("send back Madness", 1, 2), ("send discard pile", 2, 1), ("decline", 2, 2)]
)
def test_psychologist_may_send_back_one_madness_from_the_hand_or_the_discard_pile(choice, hand, pile):
    t = Table(seat(mad(2, "Psychologist"), discard=mad(2))).do("play Psychologist on A", choice)
    assert t.settled and (t.hand(), t.discard(), left(t)) == (mad(hand), mad(pile), 30 - hand - pile)


@pytest.mark.parametrize(("choice", "hand"), [("yes", "Madness"), ("decline", "")])
def test_researcher_may_draw_one_madness(choice, hand):
    t = Table(seat("Researcher")).do("play Researcher on A", choice)
    assert t.settled and t.hand() == hand


def test_old_man_jenkins_destroys_the_strongest_minion_on_the_scoring_base_even_yours():
    t = Table(seat("Old Man Jenkins!?", a="King Rex"), seat(a="Nukebot", b="Warbot (9)"), bases="Jungle Oasis")
    assert t.do(END, "use Old Man Jenkins!?").vp == [0, 2]


def test_old_man_jenkins_picks_one_among_ties():
    t = Table(seat(a="Professor, Researcher"), seat("Old Man Jenkins!?", a="Supreme Overlord"), bases="Jungle Oasis")
    t.do(END, "1> use Old Man Jenkins!?").offers("destroy Professor", "destroy Supreme Overlord")
    assert t.do("1> destroy Professor").vp == [0, 2]


def test_it_just_might_work_discards_madness_to_give_your_minions_1_power_for_the_turn():
    t = Table(seat(mad(2, "...It Just Might Work"), a="Researcher", b="King Rex"), seat(a="Invader"))
    t.do("play ...It Just Might Work")
    assert (t.hand(), t.totals("A"), t.power("King Rex"), left(t)) == ("Madness", [3, 3], 8, 28)
    assert t.do(END).power("King Rex") == 7


def test_it_just_might_work_does_nothing_without_madness():
    t = Table(seat("...It Just Might Work, Howl", a="Researcher")).do("play ...It Just Might Work")
    assert (t.hand(), t.power("Researcher")) == ("Howl", 2)


def test_field_trip_puts_any_cards_under_the_deck_in_order_and_draws_as_many():
    t = Table(seat(mad(1, "Field Trip", "Howl", "Upgrade"), "King Rex, Professor")).do("play Field Trip")
    t.offers("put Madness", "put Howl", "put Upgrade", "decline").do("put Madness", "put Howl", "stop")
    assert (t.hand(), t.deck()[-2:]) == ("King Rex, Professor, Upgrade", ["Madness", "Howl"])


def test_field_trip_draws_nothing_for_no_cards():
    assert Table(seat("Field Trip, Howl")).do("play Field Trip", "decline").hand() == "Howl"


def test_gate_to_beyond_draws_madness_and_gives_an_extra_minion_here():
    t = Table(seat("Gate to Beyond, King Rex, Armor Stego, Armor Stego")).do("play Gate to Beyond", "attach to B")
    t.do("play King Rex on A", "use Gate to Beyond").offers("play Armor Stego on B", END)
    assert t.do("play Armor Stego").offers(END).hand() == mad(1, "Armor Stego")


@pytest.mark.parametrize(
    ("choices", "hand", "pile"),
    [
        (["send back Madness"] * 2, 1, 3),
        (["send discard pile"] * 2, 3, 1),
        (["send back Madness", "send discard pile"], 2, 2),
        (["send back Madness", "stop"], 2, 3),
        (["decline"], 3, 3),
    ],
)
def test_jinkies_sends_back_up_to_two_madness(choices, hand, pile):
    t = Table(seat(mad(3, "Jinkies!"), discard=mad(3))).do("play Jinkies!", *choices)
    assert t.settled and (t.hand(), t.discard(), left(t)) == (mad(hand), mad(pile, "Jinkies!"), 30 - hand - pile)


def test_thats_so_crazy_gives_madness_1_power_for_the_turn_and_an_action():
    t = Table(seat("That's So Crazy..., Howl", a="Researcher", b="King Rex"), seat(a="Invader")).do("play That's So")
    assert (t.hand(), t.totals("A"), t.power("King Rex")) == (mad(1, "Howl"), [3, 3], 8)
    assert t.do("play Howl").offers(END).do(END).power("King Rex") == 7


@pytest.mark.parametrize("choices", [["decline"], ["yes", "stop"], ["yes"] * 3])
def test_things_best_not_known_gives_any_minion_there_2_power_for_each_of_up_to_three_madness(choices):
    mine = seat("Things Best Not Known", a="King Rex (9)", b="Professor")
    t = Table(mine, seat("Shinobi", a="Invader"), bases="Jungle Oasis").do(END, "use Things Best Not Known")
    t.offers("choose King Rex", "choose Invader").do("choose Invader", *choices)
    drawn = choices.count("yes")
    assert (t.hand(), t.power("Invader")) == (mad(drawn), 3 + 2 * drawn)


def test_those_meddling_kids_destroys_any_of_the_actions_on_one_base():
    rival = seat(a="Hideout, Flame Trap, Gnome + Upgrade", b="Pay the Piper")
    t = Table(seat("Those Meddling Kids", a="Gate to Beyond"), rival).do("play Those Meddling Kids", "destroy Hideout")
    t.offers("destroy Flame Trap", "destroy Gate to Beyond", "stop")
    assert t.do("destroy Flame Trap", "stop").discard(1) == "Flame Trap, Hideout"
