import pytest

from tests.simcore.smash_up.table import END, LADDER, Table, seat


def test_pack_alpha_boosts_your_minions_here_before_its_base_scores():
    t = Table(seat(a="King Rex (8)"), seat(a="Pack Alpha, Howler", b="Zapbot"), bases="Jungle Oasis")
    assert t.do(END).vp == [0, 2]


def test_pack_alpha_boosts_nobody_elsewhere_and_its_boost_lasts_for_the_turn():
    t = Table(seat(a="Pack Alpha (10), First Mate", b="Howler"), bases="Jungle Oasis").do(END)
    assert (t.power("First Mate"), t.power("Howler")) == (3, 2)
    assert t.do("use First Mate", "to B").power("First Mate") == 2


@pytest.mark.parametrize("card", ["Pack Alpha", "Loup-Garou"])
def test_they_do_nothing_before_another_base_scores(card):
    t = Table(seat(a="First Mate (12)", b=f"{card} (5)"), bases="Jungle Oasis").do(END)
    assert (t.power("First Mate"), t.power(card)) == (12, 5)


def test_loup_garou_gains_2_before_its_base_scores():
    assert Table(seat(a="King Rex (8)"), seat(a="Loup-Garou, Howler"), bases="Jungle Oasis").do(END).vp == [2, 2]


def test_teenage_wolf_gains_1_for_the_turn():
    t = Table(seat(a="Teenage Wolf")).do("use Teenage Wolf").offers(END)
    assert t.power("Teenage Wolf") == 4 and t.do(END).power("Teenage Wolf") == 3


def test_howler_gains_2_for_the_turn():
    t = Table(seat("Howler")).do("play Howler on A")
    assert t.power("Howler") == 4 and t.do(END).power("Howler") == 2


def test_chew_toy_destroys_a_weaker_minion_beside_yours():
    t = Table(seat("Chew Toy", a="Loup-Garou, Howler"), seat(a=LADDER, b="Scout")).do("play Chew Toy")
    t.offers("Loup-Garou", "Howler").do("Loup-Garou").offers("Howler", "Collector", "Invader")
    assert t.do("Invader").discard(1) == "Invader"


def test_frenzy_boosts_your_minions_of_power_4_or_more_for_the_turn():
    t = Table(seat("Frenzy", a="Loup-Garou, Teenage Wolf", b="Pack Alpha"), seat(a="King Rex")).do("play Frenzy")
    assert (t.totals("A"), t.power("Pack Alpha")) == ([8, 7], 6)
    assert t.do(END).totals("A") == [7, 7]


def test_full_moon_boosts_your_minions_here():
    t = Table(seat("Full Moon", a="Howler, Zapbot", b="Warbot"), seat(a="Invader")).do("play Full Moon", "A", END)
    assert (t.totals("A"), t.power("Warbot")) == ([6, 3], 4)


def test_leader_of_the_pack_gives_an_extra_action_if_its_minion_is_the_strongest_here():
    t = Table(seat("Leader of the Pack, Frenzy, Chew Toy", a="Warbot"), seat(a="Invader", b="King Rex"))
    t.do("play Leader", "Warbot", "use Leader", "play Frenzy").offers(END)


def test_moontouched_draws_a_card_if_its_minion_is_the_strongest_here():
    t = Table(seat(a="Warbot + Moontouched"), seat(a="Laseratops", b="King Rex")).do("use Moontouched")
    assert t.held() == 1 and not t.can("use Moontouched")


@pytest.mark.parametrize("card", ["Leader of the Pack", "Moontouched"])
def test_they_do_nothing_beside_a_stronger_minion(card):
    Table(seat(a=f"Warbot + {card}"), seat(a="Nukebot")).offers(END)
    Table(seat(a=f"Warbot + {card}, Nukebot")).offers(END)


def test_let_the_dog_out_destroys_minions_up_to_your_minions_power():
    t = Table(seat("Let the Dog Out", a="Pack Alpha"), seat(a=LADDER, b="Scout")).do("play Dog")
    t.offers("Pack Alpha", "Collector", "Invader", "Laseratops", "Overlord", "decline").do("Invader")
    assert t.offers("Collector", "stop").do("Collector").discard(1) == "Collector, Invader"


def test_let_the_dog_out_picks_all_its_minions_before_any_dies():
    t = Table(seat("Let the Dog Out", a="King Rex"), seat(a="War Raptor, War Raptor")).do("play Dog")
    assert t.do("War Raptor").settled and t.discard(1) == "War Raptor"


def test_marking_territory_sets_the_breakpoint_to_0_for_your_turn():
    t = Table(seat(), seat(a="Marking Territory, Warbot"), seat(a="Invader"), seat(a="Invader"), bases="Tar Pits")
    assert (t.do(END).breakpoint("A"), t.breakpoint("B")) == (0, 25)
    assert t.do(END).vp == [0, 4, 3, 3]


def test_marking_territory_does_nothing_in_a_rivals_turn():
    t = Table(seat(a="Marking Territory, Warbot"), seat(a="Invader"), bases="Tar Pits")
    assert t.do(END).breakpoint("A") == 16


def test_marking_territory_outlasts_its_card_for_the_turn():
    t = Table(seat(), seat("Disenchant", a="Marking Territory, Howler"), bases="Tar Pits")
    assert t.do(END, "play Disenchant").breakpoint("A") == 0


def test_unstoppable_stops_only_destruction():
    def after(card):
        return Table(seat(card), seat(a="Howler + Unstoppable")).do(f"play {card}")

    assert after("Big Gulp").at("A")[1] == "Howler + Unstoppable"
    assert after("Beam Up").hand(1) == "Howler"
