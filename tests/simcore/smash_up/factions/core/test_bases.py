import pytest

from tests.simcore.smash_up.printed import BASES
from tests.simcore.smash_up.table import END, Table, seat, vp_paid


@pytest.mark.parametrize("base", BASES)
def test_a_base_scores_at_its_breakpoint_and_pays_its_three_places(base):
    _, breakpoint, vp = BASES[base]
    assert vp_paid(base, breakpoint - 1) == [0, 0, 0]
    assert vp_paid(base, breakpoint) == vp


def test_the_homeworld_gives_a_small_extra_after_each_minion_played_here():
    t = Table(seat("King Rex, Armor Stego, War Raptor, War Raptor, War Raptor"), bases="The Homeworld")
    t.do("play King Rex on A").offers("play War Raptor", END).do("play War Raptor on A", "play War Raptor on B")
    assert t.offers(END).hand() == "Armor Stego, War Raptor"


def test_the_mothership_lets_the_winner_take_back_a_small_minion():
    t = Table(
        seat(a="Zapbot"), seat(a="King Rex (9), Collector, Invader, Laseratops", b="Scout"), bases="The Mothership"
    )
    t.do(END).offers("use A", "pass").do("1> use A").offers("return Collector", "return Invader").do(
        "1> return Invader"
    )
    assert (t.vp, t.hand(0), t.hand(1)) == ([2, 4], "", "Invader")


def test_jungle_oasis_pays_only_the_winner():
    t = Table(seat(a="King Rex"), seat(a="Supreme Overlord"), bases="Jungle Oasis").do(END)
    assert t.settled and t.vp == [2, 0]


def test_tar_pits_sends_a_minion_destroyed_here_under_its_owners_deck():
    t = Table(seat("Cannon"), seat(a="Collector + 0:Poison", b="Zapbot"), bases="Tar Pits")
    t.do("play Cannon", "destroy Collector", "destroy Zapbot")
    assert (t.deck(1)[-1], t.discard(1), t.discard(0)) == ("Collector", "Zapbot", "Cannon, Poison")


def test_ninja_dojo_lets_the_winner_destroy_any_minion():
    t = Table(seat(a="King Rex (15)"), seat(a="Invader", b="Supreme Overlord"), bases="Ninja Dojo").do(END)
    t.offers("use A", "pass").do("use A").offers("destroy King Rex", "destroy Invader", "destroy Overlord")
    assert (t.do("destroy Overlord").vp, t.at("B")) == ([2, 3], ["", ""])


def test_temple_of_goju_sends_each_players_strongest_under_their_deck():
    t = Table(
        seat(a="King Rex, Zapbot", b="Nukebot (9)"),
        seat(a="Invader, Collector (4), Laseratops"),
        bases="Temple of Goju",
    ).do(END)
    assert (t.vp, t.deck(0)[-1], t.discard(0)) == ([3, 2], "King Rex", "Zapbot")
    assert (sorted(t.deck(1)[-2:]), t.discard(1)) == (["Collector", "Laseratops"], "Invader")


def test_the_grey_opal_lets_each_loser_move_a_minion_away():
    t = Table(seat(a="Zapbot, Warbot", b="Hoverbot"), seat(a="King Rex (9)"), seat(a="Invader"), bases="The Grey Opal")
    t.do(END).offers("move Zapbot", "move Warbot", "decline").do("move Warbot to C", "2> move Invader to D")
    assert (t.vp, t.at("C")[0], t.at("D")[2], t.discard(0)) == ([1, 3, 1], "Warbot", "Invader", "Zapbot")


def test_tortuga_lets_the_runner_up_move_a_minion_to_the_replacement():
    t = Table(
        seat(a="King Rex (18)", b="Zapbot"),
        seat(a="Invader", b="Collector", c="Laseratops"),
        bases="Tortuga",
        base_deck="Tar Pits",
    )
    t.do(END).offers("use Tortuga", "pass")
    assert t.bases[0] == "Tar Pits"
    t.do("1> use Tortuga").offers("move Collector to A", "move Laseratops to A").do("1> move Laseratops")
    assert (t.vp, t.at("A")) == ([4, 3], ["", "Laseratops"])


def test_the_central_brain_strengthens_each_minion_here():
    t = Table(seat("Way of Deception", a="Zapbot, Warbot"), seat(a="Invader"), bases="The Central Brain")
    assert t.totals("A") == [8, 4]
    assert t.do("play Way of Deception", "move Zapbot to B").totals("B") == [2, 0]


@pytest.mark.parametrize(("power", "vp"), [(14, 4), (15, 5), (19, 5)])
def test_factory_436_1337_pays_the_winner_for_each_full_5_power(power, vp):
    t = Table(seat(a=f"King Rex ({power - 2}), Zapbot", b="Nukebot"), seat(a="Invader (11)"), bases="Factory 436-1337")
    assert t.do(END).vp == [vp, 2]


def test_cave_of_shinies_pays_the_owner_of_each_minion_destroyed_here():
    t = Table(
        seat("Powderkeg, Saucy Wench", a="First Mate"),
        seat(a="Collector, Collector", b="Collector"),
        bases="Cave of Shinies",
    )
    t.do("play Saucy Wench on B", "destroy Collector", "play Powderkeg", "choose First Mate").resolve()
    assert t.vp == [1, 2]


def test_mushroom_kingdom_lets_each_player_in_turn_pull_in_anothers_minion():
    t = Table(seat(b="King Rex", c="Zapbot", a="Warbot"), seat(b="Invader"), bases="Mushroom Kingdom").do(END)
    t.offers("use A", "pass").do("use A").offers("move King Rex to A", "move Zapbot to A").do("move King Rex")
    assert t.settled and t.do(END, "use A").at("A") == ["King Rex, Warbot", "Invader"]


def test_school_of_wizardry_lets_the_winner_pick_the_next_bases():
    t = Table(
        seat(),
        seat(a="King Rex (20)"),
        bases="School of Wizardry",
        base_deck="Tar Pits, Tortuga, Ninja Dojo, Jungle Oasis",
    )
    t.do(END).offers("put Tar Pits", "put Tortuga", "put Ninja Dojo").do("1> put Ninja Dojo", "1> put Tortuga")
    assert (t.vp, t.bases[0], t.saved["base_deck"][:3]) == (
        [0, 3],
        "Ninja Dojo",
        ["Tortuga", "Tar Pits", "Jungle Oasis"],
    )


def test_the_great_library_lets_each_player_here_draw():
    t = Table(
        seat(a="King Rex (18), Zapbot"),
        seat(b="Invader"),
        seat(a="Zapbot"),
        seat(a="Walker"),
        bases="The Great Library",
    )
    t.do(END, "yes", "2> decline", "3> yes")
    assert [t.held(n) for n in range(4)] == [1, 0, 0, 1]


def test_evans_city_cemetery_gives_the_winner_a_new_hand_of_five():
    t = Table(seat("Howl", a="Zapbot"), seat("Probe, Scout", a="King Rex (18)"), bases="Evans City Cemetery").do(END)
    assert (t.vp, t.hand(0), t.held(1), t.discard(1)) == ([3, 5], "Howl", 5, "King Rex, Probe, Scout")


def test_rhodes_plaza_mall_pays_a_vp_for_each_minion():
    t = Table(
        seat(a="King Rex (20)", b="Shinobi"),
        seat(a="Invader + 0:Poison, Collector, Collector"),
        seat(),
        bases="Rhodes Plaza Mall",
    )
    assert t.do(END).vp == [1, 3, 0]
