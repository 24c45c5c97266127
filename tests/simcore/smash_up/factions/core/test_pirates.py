from tests.simcore.smash_up.table import END, LADDER, Table, seat


def test_pirate_king_may_move_to_a_scoring_base():
    t = Table(seat(a="King Rex (16)"), seat(b="Pirate King"), bases="Tar Pits").do(END)
    t.offers("use Pirate King", "pass").do("1> use Pirate King")
    assert (t.vp, t.at("B"), t.discard(1)) == ([4, 3], ["", ""], "Pirate King")


def test_buccaneer_must_move_each_time_it_would_be_destroyed():
    t = Table(seat("Ninja Master, Natural Selection", b="King Rex"), seat(a="Buccaneer + Upgrade"))
    t.do("play Ninja Master on A", "destroy Buccaneer").offers("move to B", "move to C").do("1> move to B")
    t.do("play Natural Selection", "choose King Rex", "1> move to C")
    assert (t.at("C"), t.discard(1)) == (["", "Buccaneer + Upgrade"], "")


def test_saucy_wench_may_destroy_a_minion_of_power_2_or_less_here():
    t = Table(seat("Saucy Wench", b="First Mate"), seat(a=LADDER)).do("play Saucy Wench on A")
    assert t.offers("destroy Collector", "decline").do("destroy Collector").discard(1) == "Collector"


def test_first_mate_may_move_on_after_its_base_scores():
    t = Table(seat(a="First Mate, King Rex (10)", b="First Mate"), bases="Jungle Oasis").do(END)
    t.offers("use First Mate at A", "pass").do("use First Mate").offers("move to B", "move to C").do("move to C")
    assert (t.vp, t.at("A"), t.at("C"), t.discard()) == ([2, 0], ["", ""], ["First Mate", ""], "King Rex")


def test_broadside_destroys_one_players_small_minions_where_you_have_a_minion():
    t = Table(
        seat("Broadside", a="First Mate", b="Pirate King"),
        seat(a="Collector, Collector, Invader", c="Collector"),
        seat(a="Zapbot"),
    )
    t.do("play Broadside").offers("choose A", "choose B").do("choose A")
    t.offers("choose seat 0", "choose seat 1", "choose seat 2").do("choose seat 1")
    assert (t.at("A"), t.discard(1)) == (["First Mate", "Invader", "Zapbot"], "Collector, Collector")


def test_cannon_destroys_up_to_two_minions_of_power_2_or_less():
    t = Table(seat("Cannon", c="First Mate"), seat(a=LADDER, b="Collector")).do("play Cannon")
    t.offers("destroy Collector", "destroy First Mate", "decline").do("destroy Collector at A")
    t.offers("destroy Collector at B", "destroy First Mate", "stop").do("destroy Collector")
    assert t.settled and t.discard(1) == "Collector, Collector"


def test_dinghy_moves_up_to_two_of_your_minions():
    t = Table(seat("Dinghy", a="Pirate King, Buccaneer, First Mate"), seat(a="Invader")).do("play Dinghy")
    t.offers("move King", "move Buccaneer", "move Mate", "decline").do("move King to B")
    t.offers("move Buccaneer", "move Mate", "stop").do("move Mate to C")
    assert t.settled and [t.at(base)[0] for base in "ABC"] == ["Buccaneer", "Pirate King", "First Mate"]


def test_full_sail_moves_any_number_of_your_minions():
    t = Table(seat("Full Sail", a="Pirate King, Buccaneer, First Mate", b="King Rex"), seat(a="Invader"))
    t.do("play Full Sail", "move Pirate to B", "move Mate to C", "move Rex to A").offers("move Buccaneer", "stop").do(
        "stop"
    )
    assert [t.at(base)[0] for base in "ABC"] == ["Buccaneer, King Rex", "Pirate King", "First Mate"]


def test_full_sail_is_also_a_special_before_scoring():
    t = Table(seat(a="Invader (16)"), seat("Full Sail", b="King Rex (10), Buccaneer (7)"), bases="Tar Pits")
    t.do(END, "1> use Full Sail", "1> move Rex to A", "1> move Buccaneer to A")
    assert (t.vp, t.discard(1)) == ([3, 4], "Buccaneer, Full Sail, King Rex")


def test_powderkeg_destroys_your_minion_and_all_no_stronger_on_its_base():
    t = Table(seat("Powderkeg", a="Saucy Wench, First Mate"), seat(a=LADDER, b="Collector")).do("play Powderkeg")
    t.offers("choose Saucy Wench", "choose First Mate").do("choose Saucy Wench")
    assert (t.at("A"), t.at("B")) == (["", "Laseratops, Supreme Overlord"], ["", "Collector"])


def test_powderkeg_does_nothing_without_a_minion_of_yours():
    assert Table(seat("Powderkeg"), seat(a="Zapbot + 0:Poison")).do("play Powderkeg").discard(1) == ""


def test_sea_dogs_moves_the_others_minions_of_one_faction():
    t = Table(seat("Sea Dogs", a="Scout"), seat(a=LADDER, c="Scout"), seat(a="Scout"))
    t.do("play Sea Dogs", "name Aliens", "choose A").offers("move to B", "move to C", "move to D").do("move to B")
    assert (t.at("A"), t.at("B")) == (
        ["Scout", "Laseratops", ""],
        ["", "Collector, Invader, Supreme Overlord", "Scout"],
    )


def test_shanghai_moves_another_players_minion():
    t = Table(seat("Shanghai", a="First Mate"), seat(a="King Rex")).do("play Shanghai")
    assert t.offers("move King Rex to B", "move King Rex to C").do("move to B").at("B") == ["", "King Rex"]


def test_swashbuckling_strengthens_your_minions_for_the_turn():
    t = Table(seat("Swashbuckling", a="First Mate, Buccaneer", b="King Rex"), seat(a="Invader")).do(
        "play Swashbuckling"
    )
    assert (t.totals("A"), t.totals("B")) == ([8, 3], [8, 0])
    assert t.do(END).totals("A") == [6, 3]
