import pytest

from tests.simcore.smash_up.factions.obligatory_cthulhu_set.madness import (
    left,
    mad,
)
from tests.simcore.smash_up.table import END, Table, seat


def test_antarctic_base_takes_one_minion_of_each_player_in_a_turn():
    t = Table(seat("Zapbot, Zapbot, Zapbot"), seat("Invader"), bases="Antarctic Base").do("play Zapbot on A")
    t.offers("play Zapbot on B", "play Zapbot on C", END).do(END, "play Invader on A", END, "play Zapbot on A")
    assert t.at("A") == ["Zapbot, Zapbot", "Invader"]


def test_antarctic_base_counts_only_plays_here():
    t = Table(seat("Zapbot, Zapbot, Invasion"), bases="Antarctic Base")
    t.do("play Zapbot on B", "play Invasion", "move to A", "play Zapbot on A")
    assert t.at("A")[0] == "Zapbot, Zapbot"


def test_antarctic_base_does_not_limit_moves_or_another_players_special():
    t = Table(
        seat("King Rex, Invasion", a="Laseratops (15)", b="Invader"),
        seat("Shinobi, Hidden Ninja"),
        bases="Antarctic Base",
    )
    t.do("play King Rex on A", "play Invasion", "move Invader to A", END, "1> use Shinobi")
    assert t.totals("A") == [25, 3]


def test_plateau_of_leng_gives_an_extra_here_with_the_name_of_the_first_minion_here():
    t = Table(seat("War Raptor, War Raptor, War Raptor, King Rex"), bases="Plateau of Leng").do("play War Raptor on A")
    t.offers("play War Raptor on A", END).do("play War Raptor").offers(END)


def test_plateau_of_leng_does_not_count_a_minion_played_elsewhere():
    t = Table(seat("Zapbot, War Raptor, War Raptor"), bases="Plateau of Leng")
    t.do("play Zapbot on B", "play War Raptor on A").offers("play War Raptor on A", END)


def test_plateau_of_leng_reacts_to_the_first_minion_though_that_plays_a_second_here():
    t = Table(seat("Hoverbot, Hoverbot, King Rex, War Raptor", "War Raptor"), bases="Plateau of Leng")
    t.do("play Hoverbot on A", "play War Raptor on A").offers("play Hoverbot on A", END)


def test_plateau_of_leng_serves_another_player_at_once():
    t = Table(seat("King Rex", a="Laseratops (11)"), seat("Shinobi, Shinobi"), bases="Plateau of Leng")
    t.do("play King Rex on A", END, "1> use Shinobi").offers("play Shinobi on A", "decline")


@pytest.mark.parametrize(("card", "owner"), [("Howl", 0), ("Invader", 1)])
def test_innsmouth_may_put_a_card_of_any_discard_pile_under_its_deck(card, owner):
    t = Table(seat("King Rex", discard="Howl"), seat(discard="Invader"), bases="Innsmouth")
    t.do("play King Rex on A", "use A").offers("put Howl", "put Invader").do(f"put {card}")
    assert t.settled and (t.deck(owner)[-1], t.discard(owner)) == (card, "")


def test_innsmouth_is_optional_and_only_for_minions_played_here():
    t = Table(seat("Zapbot, Zapbot", discard="Howl"), bases="Innsmouth").do("play Zapbot on B")
    assert t.settled and t.do("play Zapbot on A", "pass").discard() == "Howl"


def test_ritual_site_shuffles_the_minions_into_their_owners_decks_and_discards_actions():
    t = Table(seat(a="King Rex (18) + Upgrade"), seat(a="Invader, Hideout", b="Gnome"), bases="Ritual Site").do(END)
    assert (t.vp, t.discard(), t.discard(1), t.at("B")[1]) == ([4, 2], "Upgrade", "Hideout", "Gnome")
    assert "King Rex" in t.deck() and t.deck(1).count("Invader") == 2


def test_mountains_of_madness_gives_madness_for_each_minion_played_here():
    t = Table(seat("Zapbot, Zapbot, Zapbot"), bases="Mountains of Madness")
    assert t.do("play Zapbot on A", "play Zapbot on B", "play Zapbot on A").hand() == mad(2)


def test_rlyeh_lets_the_current_player_destroy_one_of_their_minions_here_for_1_vp():
    t = Table(seat(a="King Rex"), seat(a="Invader, Scout", b="Collector"), bases="R'lyeh").do(END, "use A")
    t.offers("destroy Invader", "destroy Scout").do("destroy Scout")
    assert t.settled and (t.vp, t.discard(1)) == ([0, 1], "Scout")
    assert t.do(END, "pass").settled and t.vp == [0, 1]


def test_rlyeh_gives_nothing_for_a_minion_that_moves_away_instead():
    t = Table(seat(), seat(a="Buccaneer"), bases="R'lyeh").do(END, "use A", "move to B")
    assert t.settled and t.vp == [0, 0]


@pytest.mark.parametrize(("choice", "kept"), [("use A", 1), ("pass", 2)])
def test_asylum_may_send_back_one_madness_from_the_hand(choice, kept):
    t = Table(seat(mad(2, "Professor"), discard=mad(1)), bases="Asylum").do("play Professor on A", choice)
    assert t.settled and (t.hand(), t.discard(), left(t)) == (mad(kept), "Madness", 29 - kept)


def test_miskatonic_university_lets_the_winner_send_back_any_madness_from_the_hand_and_discard_pile():
    winner = seat(mad(2), mad(1), mad(2), a="Professor (22)")
    t = Table(seat(mad(1), a="Zapbot"), winner, bases="Miskatonic University").do(END, "1> use A")
    t.do("1> send back Madness", "1> send back Madness", "1> send discard pile", "1> stop")
    assert t.settled and (t.hand(), t.hand(1), t.discard(1), left(t)) == ("Madness", "", mad(1, "Professor"), 27)
