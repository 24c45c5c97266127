import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_doppelganger_must_play_any_minion_from_the_deck_when_destroyed():
    t = Table(seat("Ninja Master"), seat(deck="King Rex, Howl, Mimic", rest="discard", a="Doppelgänger"))
    t.do("play Ninja Master on A", "destroy Doppelgänger").offers("play King Rex", "play Mimic")
    assert t.do("1> play King Rex on C").at("C")[1] == "King Rex" and t.settled


def test_doppelganger_does_nothing_when_discarded_from_a_hand():
    t = Table(seat("Probe"), seat("Doppelgänger")).do("play Probe")
    assert t.settled and t.discard(1) == "Doppelgänger"


def test_gelf_swaps_itself_for_another_minion_of_power_4_or_less():
    t = Table(seat("", "G.E.L.F., Invader, Doppelgänger, Mimic", rest="discard", b="G.E.L.F. + Splice as Nice"))
    t.do("use G.E.L.F.").offers("Invader", "Mimic").do("Invader")
    assert (t.at("B")[0], t.vp, sorted(t.deck())) == ("Invader", [1, 0], ["Doppelgänger", *["G.E.L.F."] * 2, "Mimic"])


def test_gelf_goes_into_the_deck_even_with_nothing_to_find():
    t = Table(seat(deck="King Rex", rest="discard", a="G.E.L.F.")).do("use G.E.L.F.")
    assert (t.at("A")[0], sorted(t.deck())) == ("", ["G.E.L.F.", "King Rex"])


def test_mimic_starts_at_the_highest_printed_power_in_play():
    assert Table(seat(a="Mimic, Mimic*2")).powers("Mimic") == [0, 2]
    assert Table(seat(a="Mimic, Mimic*2"), seat(b="Invader (9), Laseratops")).powers("Mimic") == [4, 6]


def test_copycat_has_another_players_minions_abilities_for_the_turn():
    t = Table(seat("Copycat", a="Mimic"), seat(a="King Rex", b="Armor Stego")).do("play Copycat on A")
    t.offers("copy King Rex", "copy Armor Stego").do("copy Armor Stego")
    assert t.power("Copycat") == 2 and t.do(END).power("Copycat") == 2


def test_copycat_alone_does_nothing():
    assert Table(seat("Copycat", a="Invader")).do("play Copycat on A").offers(END).vp == [0, 0]


def test_really_must_play_a_minion_from_the_discard_pile_on_any_base():
    t = Table(seat("...Really?", discard="King Rex, War Raptor", a="Laseratops"), seat(a="Gnome")).do("play ...Really?")
    t.offers("play Laseratops", "play War Raptor").do("play War Raptor on C")
    assert (t.at("C")[0], t.discard()) == ("War Raptor", "...Really?, King Rex, Laseratops")


def test_really_goes_on_if_the_minion_survives():
    t = Table(seat("...Really?", discard="Mimic", a="Warbot")).do("play ...Really?", "play Mimic on A")
    assert t.at("A")[0] == "Mimic, Warbot"


@pytest.mark.parametrize("card", ["...Really?", "Transmogrify"])
def test_with_no_minion_to_destroy_none_is_played(card):
    assert Table(seat(card, discard="Mimic"), seat(a="Gnome")).do(f"play {card}").settled


def test_bacta_gives_the_owner_an_extra_minion_at_once():
    t = Table(seat("Bacta the Future"), seat("Gnome"), seat("Scout", a="King Rex {owner = 1}")).do("play Bacta")
    t.offers("play Gnome", "decline").do("1> play Gnome on B")
    assert t.discard(1) == "King Rex"


def test_bactas_extra_cannot_be_kept_in_your_own_turn():
    t = Table(seat("Bacta the Future, Mimic, Mimic", a="King Rex")).do("play Bacta", "decline")
    t.do("play Mimic on A").offers(END)


def test_cellular_bonding_copies_an_action_on_any_minion():
    t = Table(seat("Cellular Bonding", a="Mimic + Shell Game"), seat(b="Gnome + Upgrade, Flame Trap"))
    t.do("play Cellular Bonding", "Mimic").offers("copy Shell Game", "copy Upgrade").do("copy Upgrade")
    assert (t.power("Mimic"), t.do(END, END).power("Mimic")) == (5, 5)


def test_cellular_bonding_is_discarded_with_nothing_to_copy():
    t = Table(seat("Cellular Bonding", a="Mimic, Hideout")).do("play Cellular Bonding")
    assert (t.at("A")[0], t.discard()) == ("Hideout, Mimic", "Cellular Bonding")


@pytest.mark.parametrize(("answers", "powers"), [(["option 1:"], [8, 3]), (["option 2:", "Copycat"], [7, 5])])
def test_genetic_shift_boosts_all_your_minions_or_one_for_the_turn(answers, powers):
    t = Table(seat("Genetic Shift", a="King Rex", b="Copycat"), seat(a="Gnome")).do("play Genetic Shift", answers[0])
    assert not t.can("Gnome")
    t.do(*answers[1:])
    assert [t.power(name) for name in ("King Rex", "Copycat", "Gnome")] == [*powers, 3]
    assert t.do(END).power("Copycat") == 2


def test_mitosis_must_play_a_namesake_from_your_hand():
    t = Table(seat("Mitosis, Invader, Scout", a="Invader, Mimic"), seat(a="Scout")).do("play Mitosis")
    t.offers("choose Invader", "choose Mimic").do("choose Invader")
    t.offers("play Invader on A", "play Invader on B", "play Invader on C").do("play Invader on C")
    assert t.vp == [1, 0] and t.can("play Scout")


def test_shell_game_stops_only_destruction():
    t = Table(seat("Shell Game, Tiger Assassin"), seat("Beam Up", a="Invader")).do("play Shell Game")
    assert t.do("play Tiger Assassin on A", "destroy Invader").at("A")[1] == "Invader + 0:Shell Game"
    assert t.do(END, "play Beam Up", "return Invader").hand(1) == "Invader"


def test_splice_as_nice_gives_any_minion_2_power():
    assert Table(seat("Splice as Nice"), seat(a="King Rex")).do("play Splice").power("King Rex") == 9


def test_transmogrify_plays_a_minion_of_the_power_that_the_victim_had():
    t = Table(seat("Transmogrify", "King Rex, Laseratops, Mimic, Howl", rest="discard", a="Copycat + Upgrade"))
    t.do("play Transmogrify").offers("play Laseratops", "play Mimic").do("play Mimic on C")
    assert (t.at("A")[0], t.at("C")[0], t.seen(0, 0)) == ("", "Mimic", {})


def test_transmogrify_shuffles_even_with_no_minion_to_destroy():
    t = Table(seat("Transmogrify", "Mimic, Copycat, Howl")).do("play Transmogrify")
    assert t.deck()[:3] != ["Mimic", "Copycat", "Howl"]
