import pytest

from tests.simcore.smash_up.factions.obligatory_cthulhu_set.madness import (
    LOCALS,
    locals_,
    mad,
    running_low,
)
from tests.simcore.smash_up.table import END, Table, seat


def test_the_locals_takes_its_copies_from_the_top_three_cards():
    t = Table(seat(LOCALS, "The Locals, King Rex, The Locals, The Locals")).do("play The Locals on A")
    assert (t.hand(), t.known(1, 0), t.deck()[0], t.deck()[-1]) == (locals_(2), locals_(2), LOCALS, "King Rex")


def test_the_locals_puts_the_rest_under_the_deck_in_any_order():
    t = Table(seat(LOCALS, "Howl, King Rex, Upgrade")).do("play The Locals on A")
    t.offers("put Howl", "put King Rex", "put Upgrade").do("put Upgrade", "put Howl")
    assert (t.hand(), t.deck()[-3:]) == ("", ["Upgrade", "Howl", "King Rex"])


def test_in_plain_sight_protects_only_your_small_minions_here():
    t = Table(seat("Crop Circles", a="Collector"), seat(a="In Plain Sight, The Locals, Armor Stego"))
    assert t.do("play Crop Circles", "choose A").at("A") == ["", "In Plain Sight, The Locals"]
    t = Table(seat("Beam Up"), seat(a="In Plain Sight", b=LOCALS))
    assert t.do("play Beam Up").hand(1) == LOCALS


def test_in_plain_sight_stops_other_players_minions_but_not_your_own_cards():
    t = Table(seat("Ninja Master"), seat("Beam Up", a="In Plain Sight, The Locals"))
    assert t.do("play Ninja Master on A", "destroy The Locals").discard(1) == ""
    assert t.do(END, "play Beam Up", "return The Locals").hand(1) == LOCALS


def test_in_plain_sight_destroys_other_players_actions_on_those_minions():
    t = Table(seat("In Plain Sight", a="The Locals + 1:Poison + Upgrade, King Rex + 1:Assassination"))
    t.do("play In Plain Sight", "attach to A")
    assert t.at("A")[0] == "In Plain Sight, King Rex + 1:Assassination, The Locals + Upgrade"


@pytest.mark.parametrize(("choice", "cards", "madness"), [("draw", 7, 2), ("decline", 3, 0)])
def test_mysteries_of_the_deep_draws_three_and_may_draw_two_more_with_two_madness(choice, cards, madness):
    t = Table(seat("Mysteries of the Deep", b="Zapbot, Zapbot, Zapbot")).do("play Mysteries of the Deep")
    assert t.held() == 3
    assert t.do(choice).settled and (t.held(), t.hand().count("Madness")) == (cards, madness)


def test_mysteries_of_the_deep_needs_three_of_your_minions_with_one_name_on_one_base():
    t = Table(seat("Mysteries of the Deep", a="The Locals, The Locals, Zapbot", b=LOCALS), seat(a=locals_(3)))
    assert t.do("play Mysteries of the Deep").settled and t.held() == 0


def test_mysteries_of_the_deep_draws_the_two_cards_however_little_madness_is_left():
    t = running_low(1, seat("Mysteries of the Deep", locals_(5), a=locals_(3))).do("play Mysteries of the Deep", "draw")
    assert t.hand() == mad(1, *[LOCALS] * 5)


def test_new_acolytes_shuffles_every_players_discarded_minions_into_their_decks():
    t = Table(seat("New Acolytes", discard="The Locals, King Rex, Howl"), seat(discard="Invader, Probe"))
    t.do("play New Acolytes")
    assert t.settled and (t.discard(), t.discard(1), t.deck(1).count("Invader")) == ("Howl, New Acolytes", "Probe", 2)


@pytest.mark.parametrize("choices", [["decline"], ["yes", "stop"], ["yes", "yes", "stop"], ["yes"] * 3])
def test_recruitment_gives_an_extra_minion_for_each_of_up_to_three_madness(choices):
    t = Table(seat("Recruitment, King Rex, War Raptor, War Raptor, War Raptor, War Raptor"))
    drawn = choices.count("yes")
    assert t.do("play Recruitment", *choices).hand().count("Madness") == drawn
    t.do("play King Rex on A", *["play War Raptor on B"] * drawn).offers(END)


def test_return_to_the_sea_returns_any_of_your_minions_there_with_one_name():
    mine = seat("Return to the Sea", a="The Locals, The Locals, The Locals, King Rex", b="War Raptor")
    t = Table(mine, seat(a=LOCALS), bases="Jungle Oasis").do(END, "use Return to the Sea")
    t.offers("return 0:The Locals at A", "return King Rex", "decline").take(0)
    t.offers("return 0:The Locals at A", "stop").take(0)
    assert (t.do("stop").hand(), t.discard(), t.vp) == (locals_(2), "King Rex, Return to the Sea, The Locals", [2, 0])


def test_return_to_the_sea_returns_a_single_minion_to_its_owner():
    mine = seat("Return to the Sea", a="King Rex (12) {owner = 1}")
    t = Table(mine, bases="Jungle Oasis").do(END, "use Return to the Sea", "return King Rex")
    assert t.hand(1) == "King Rex"


def test_sacred_circle_gives_an_extra_minion_here_with_the_name_of_anybodys_minion_here():
    hand = "King Rex, Laseratops, War Raptor, War Raptor, Armor Stego"
    t = Table(seat(hand, a="Sacred Circle, Armor Stego"), seat(a="War Raptor", b="Laseratops"))
    t.do("play King Rex on C", "use Sacred Circle").offers("play War Raptor on A", "play Armor Stego on A", END)
    t.do("play War Raptor").offers(END)


def test_spreading_the_word_gives_two_extra_minions_with_the_name_of_any_minion_in_play():
    hand = "Spreading the Word, King Rex, Laseratops, War Raptor, War Raptor, War Raptor"
    t = Table(seat(hand), seat(a="War Raptor")).do("play King Rex on C", "play Spreading the Word")
    t.offers("choose War Raptor", "choose King Rex").do("choose War Raptor").offers("play War Raptor", END)
    t.do("play War Raptor on B", "play War Raptor on C").offers(END)


def test_spreading_the_word_gives_nothing_with_no_minion_in_play():
    Table(seat("Spreading the Word, King Rex, Laseratops")).do("play Spreading the Word", "play King Rex on A").offers(
        END
    )


def test_the_deep_ones_gives_your_small_minions_1_power_for_the_turn():
    t = Table(seat("The Deep Ones, Zapbot", a="The Locals, Hoverbot", b="Nukebot (2)"), seat(a="Collector"))
    t.do("play The Deep Ones", "play Zapbot on C")
    assert (t.totals("A"), t.power("Nukebot"), t.power("Zapbot")) == ([6, 2], 3, 2)
    assert t.do(END).power(LOCALS) == 2
