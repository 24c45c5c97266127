import pytest

from tests.simcore.smash_up.table import END, Table, seat

START = {"phase": "start"}
TOP = ["Howl", "Upgrade", "Rampage"]


def test_venus_man_trap_fetches_a_small_minion_here_and_shuffles():
    t = Table(seat("King Rex", TOP, b="Venus Man Trap")).do("use Venus Man Trap")
    t.offers("play Sprout on B", "play War Raptor on B").do("play Sprout").offers("play King Rex", END)
    assert t.at("B")[0] == "Sprout, Venus Man Trap" and t.deck()[:3] != TOP


def test_weed_eater_is_weaker_in_the_turn_that_it_is_played():
    t = Table(seat("Weed Eater", b="Weed Eater")).do("play Weed Eater on A")
    assert t.powers("Weed Eater") == [3, 5] and t.do(END).powers("Weed Eater") == [5, 5]


def test_water_lilies_draw_one_card_in_all_as_your_turn_starts():
    t = Table(seat(a="Water Lily", b="Water Lily")).do(END)
    assert (t.held(0), t.held(1)) == (0, 0)
    assert t.do(END).resolve().held() == 1 and t.do(END, END).resolve().held() == 2


def test_sprout_dies_as_your_turn_starts_and_may_fetch_a_minion_here():
    t = Table(seat("Sprout", TOP)).do("play Sprout on B", END)
    assert t.at("B")[0] == "Sprout"
    t.do(END).offers("play", "decline").do("play")
    t.offers("Sprout on B", "Water Lily on B", "War Raptor on B", "Armor Stego on B")
    t.do("play Armor Stego")
    assert (t.at("B")[0], t.discard()) == ("Armor Stego", "Sprout") and t.deck()[:3] != TOP


def test_sprout_dies_but_shuffles_nothing_if_you_decline():
    t = Table(seat(deck=TOP, a="Sprout"), position=START).do("decline")
    assert (t.discard(), t.deck()[:3]) == ("Sprout", TOP)


def test_sprout_saved_by_escape_hatch_still_fetches():
    t = Table(seat(b="Sprout, Escape Hatch"), position=START).do("play", "play Steam Man on B")
    assert (t.at("B")[0], t.hand()) == ("Escape Hatch, Steam Man", "Sprout")


def test_blossom_gives_three_minions_of_one_name():
    t = Table(seat("Blossom, King Rex, Weed Eater, Sprout, Sprout, Sprout, Sprout")).do("play King Rex on A")
    t.do("play Blossom").offers("play Weed Eater", "play Sprout", END).do("play Sprout on A")
    t.offers("play Sprout", END).do("play Sprout on B", "play Sprout on C").offers(END)


def test_blossom_leaves_the_regular_play_free_for_another_name():
    t = Table(seat("Blossom, King Rex, Sprout, Sprout, Sprout")).do("play Blossom", "play King Rex on A regular")
    assert t.do("play Sprout on B", "play Sprout on B", "play Sprout on B").hand() == ""


def test_budding_fetches_a_namesake_of_any_minion_in_play():
    t = Table(seat("Budding", TOP, a="Sprout"), seat(b="Armor Stego")).do("play Budding")
    t.offers("choose Sprout", "choose Armor Stego").do("choose Armor Stego")
    assert t.hand() == t.known(1, 0) == "Armor Stego" and t.deck()[:3] != TOP


def test_budding_shuffles_even_if_it_finds_nothing():
    t = Table(seat("Budding", TOP), seat(b="Invader")).do("play Budding")
    assert t.hand() == "" and t.deck()[:3] != TOP


def test_choking_vines_destroys_its_minion_as_your_turn_starts():
    t = Table(seat("Choking Vines"), seat(a="King Rex")).do("play Choking Vines", END)
    assert t.discard(1) == "" and (t.do(END).discard(0), t.discard(1)) == ("Choking Vines", "King Rex")


def test_choking_vines_stays_on_a_survivor():
    assert Table(seat(), seat(a="Warbot + 0:Choking Vines"), position=START).at("A")[1] == "Warbot + 0:Choking Vines"


@pytest.mark.parametrize(
    "play", [["play Beam Up"], ["play Invasion", "move to B"], ["play Collector on A", "return Sprout"]]
)
def test_deep_roots_stops_other_players_moving_and_returning(play):
    t = Table(seat("Beam Up, Invasion, Collector"), seat(a="Deep Roots, Sprout"))
    assert t.do(*play).at("A")[1] == "Deep Roots, Sprout"


@pytest.mark.parametrize("action", ["Seeing Stars", "Disintegrator"])
def test_deep_roots_stops_nothing_else(action):
    assert Table(seat(action), seat(a="Deep Roots, Sprout")).do(f"play {action}").at("A")[1] == "Deep Roots"


def test_deep_roots_lets_you_and_bases_move_your_minions():
    assert Table(seat("Beam Up", a="Deep Roots, Sprout")).do("play Beam Up").hand() == "Sprout"
    t = Table(seat(), seat(b="Deep Roots, Sprout"), bases="Mushroom Kingdom", position=START)
    assert t.do("use A").at("A") == ["", "Sprout"]


@pytest.mark.parametrize(("victim", "returned"), [("Zapbot", False), ("Weed Eater", False), ("Warbot", True)])
def test_entangled_holds_every_minion_on_each_base_where_you_have_one(victim, returned):
    t = Table(seat("Beam Up", a="Warbot", b="Zapbot"), seat(a="Entangled", b="Weed Eater"))
    assert t.do("play Beam Up", f"return {victim}").held(0) + t.held(1) == returned


@pytest.mark.parametrize(("move", "rival"), [("move Weed Eater to C", ""), ("move Zapbot to A", "Zapbot")])
def test_entangled_stops_your_own_moves_away_but_no_arrival(move, rival):
    t = Table(seat("Invasion", a="Entangled, Weed Eater"), seat(b="Zapbot"))
    assert t.do("play Invasion", move).at("A") == ["Entangled, Weed Eater", rival]


def test_entangled_is_destroyed_as_your_turn_starts():
    t = Table(seat("Entangled")).do("play Entangled", "attach to A", END)
    assert t.discard() == "" and t.do(END).discard() == "Entangled"


def test_entangled_stops_bases_too():
    t = Table(seat(), seat(b="Entangled, Sprout"), bases="Mushroom Kingdom", position=START)
    assert t.do("use A").at("A") == ["", ""]


def test_insta_grow_gives_an_extra_minion():
    t = Table(seat("Insta-Grow, King Rex, Weed Eater, Sprout, Howl")).do("play Insta-Grow")
    t.do("play King Rex on A", "play Weed Eater on B").offers(END)


def test_overgrowth_makes_its_base_score_in_your_next_turn():
    t = Table(seat("Overgrowth", a="King Rex"), bases="Tar Pits").do("play Overgrowth", "attach to A")
    assert t.breakpoint("A") == 16 and t.do(END).breakpoint("A") == 16
    assert t.do(END).breakpoint("A") == 0 and t.do(END).vp == [4, 0]


def test_overgrowth_scores_an_empty_base_and_spares_its_replacement():
    t = Table(seat(a="Overgrowth"), bases="Tar Pits", base_deck="Jungle Oasis", position=START).do(END)
    assert (t.vp, t.bases[0], t.breakpoint("A")) == ([0, 0], "Jungle Oasis", 12)


def test_sleep_spores_weaken_all_other_players_minions_here():
    t = Table(seat(a="Sleep Spores, Sleep Spores, Sprout"), seat(a="Invader", b="Scout"), seat(a="Microbot Guard"))
    assert (t.totals("A"), t.power("Scout")) == ([2, 1, 0], 3)


def test_an_entangled_ninja_acolyte_cannot_pay_for_its_special():
    assert Table(seat("King Rex", a="Ninja Acolyte"), seat(b="Entangled")).can("use Ninja Acolyte")
    assert not Table(seat("King Rex", a="Ninja Acolyte"), seat(a="Sprout", b="Entangled")).can("use Ninja Acolyte")
