import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_monkey_lab_gives_each_minion_power_for_its_own_actions():
    t = Table(
        seat(a="King Rex + Upgrade + 1:Flying Monkey, Gnome, Hideout", b="Laseratops + Tooth and Claw... and Guns"),
        seat(a="Baboom + Shielding"),
        bases="Monkey Lab",
    )
    assert [t.power(name) for name in ("King Rex", "Gnome", "Laseratops", "Baboom")] == [11, 3, 4, 4]


def test_primate_park_lets_the_winner_take_back_their_actions_on_minions():
    t = Table(
        seat(a="Gnome + Upgrade + 1:Juiced Up"),
        seat(a="Cyberback (20) + Cyberevolution, Flame Trap", b="Baboom + Shielding"),
        bases="Primate Park",
    ).do(END, "1> use A")
    t.offers("return Juiced Up", "return Cyberevolution", "decline").do("1> return Juiced Up", "1> stop")
    assert t.hand(1) == "Juiced Up"


def test_faceless_city_fetches_a_namesake_once_a_turn():
    t = Table(seat("Zapbot"), bases="Faceless City").do("play Zapbot on A", "use A")
    assert t.hand() == t.known(1, 0) == "Zapbot"
    assert t.do("play Zapbot on A").settled and not t.hand()


def test_faceless_city_is_optional_and_local():
    t = Table(seat("Zapbot, Zapbot, Zapbot"), bases="Faceless City").do("play Zapbot on B", "play Zapbot on A", "pass")
    assert t.do("play Zapbot on A", "use A").hand() == "Zapbot"


def test_faceless_city_serves_each_player_in_one_turn():
    t = Table(seat("Mimic, Bacta the Future"), seat("Scout", b="Invader"), bases="Faceless City")
    t.do("play Mimic on A", "use A", "play Bacta", "Invader", "1> play Scout on A", "1> use A")
    assert (t.hand(0), t.hand(1)) == ("Mimic", "Scout")


def test_the_vats_bars_a_namesake_from_being_played_but_not_moved():
    t = Table(seat("Scout, Invader, Invasion", b="Scout"), seat(a="Scout"), bases="The Vats")
    assert not t.can("play Scout on A") and t.can("play Invader on A") and t.can("play Scout on B")
    assert t.do("play Invasion", "move 0:Scout to A").at("A") == ["Scout", "Scout"]


def test_the_vats_bars_specials_too():
    assert Table(seat("Shinobi", a="King Rex (15)"), seat(a="Shinobi"), bases="The Vats").do(END).settled


def test_the_swingin_pad_lets_the_winner_sort_three_cards():
    t = Table(seat(a="Gnome"), seat(deck="Howl, Upgrade, Rampage", a="King Rex (21)"), bases="ISI's Swingin' Pad")
    t.do(END).offers("use A", "pass").do("1> use A", "1> Howl", "1> stop", "1> put Upgrade")
    assert (t.deck(1)[:2], t.deck(1)[-1], t.seen(0, 1)) == (["Rampage", "Upgrade"], "Howl", {})


def test_the_volcano_plays_each_players_top_minion_before_scoring():
    t = Table(
        seat(deck="Howl", a="King Rex (18)"),
        seat(deck="Invader"),
        seat(deck="Nukebot"),
        bases="Secret Volcano Headquarters",
    ).do(END)
    assert t.settled and (t.vp, t.seen(1, 0)) == ([4, 3, 3], {1: "Howl"})


def test_portal_room_gives_the_winner_the_next_turn():
    t = Table(seat(), seat(), seat(a="King Rex (22)"), bases="Portal Room")
    assert [t.do(END).current for _ in range(4)] == [2, 1, 2, 0]


@pytest.mark.parametrize(
    ("answers", "replacement"), [(["1> use A", "1> Tar Pits"], "Tar Pits"), (["1> pass"], "Tortuga")]
)
def test_the_nexus_lets_the_winner_bring_back_a_base(answers, replacement):
    position = {"base_discard": ["Tar Pits", "Ninja Dojo"]}
    t = Table(seat(a="Gnome"), seat(a="King Rex (19)"), bases="The Nexus", base_deck="Tortuga", position=position)
    assert t.do(END, *answers).bases[0] == replacement
