import pytest

from tests.simcore.smash_up.table import END, LADDER, TOOTH, Table, seat


def test_queen_fluffy_borrows_a_minion_of_power_3_or_less():
    t = Table(seat(a="Queen Fluffy"), seat(b=LADDER)).do("use Fluffy").offers("Collector", "Invader").do("Invader")
    assert (t.offers(END).totals("B"), t.vp) == ([3, 11], [0, 0])
    assert t.do(END).totals("B") == [0, 14]


def test_whiskers_gives_an_extra_action_and_must_destroy_a_minion_of_yours():
    t = Table(seat("Howl, Howl, Upgrade", a="Whiskers", b="Muffin"), seat(a="Zapbot")).do("use Whiskers")
    t.offers("destroy Whiskers", "destroy Muffin").do("destroy Whiskers", "play Howl", "play Howl")
    assert t.offers(END).discard() == "Howl, Howl, Whiskers"


def test_muffin_must_borrow_a_minion_of_power_3_or_less():
    t = Table(seat("Muffin"), seat(b=LADDER)).do("play Muffin on A")
    assert t.offers("Muffin", "Collector", "Invader").do("Invader").totals("B") == [3, 11]
    assert t.do(END).totals("B") == [0, 14]


def test_muffin_changes_nothing_by_picking_a_minion_of_yours():
    t = Table(seat("Muffin", b="Zapbot {owner = 1}")).do("play Muffin on A", "Zapbot", END)
    assert t.totals("B") == [2, 0]


def test_muffin_does_not_affect_a_minion_of_yours():
    assert Table(seat("Muffin", a=f"War Raptor + {TOOTH}")).do("play Muffin on B", "Raptor").discard() == ""


def test_picking_a_borrowed_minion_again_does_not_keep_it():
    t = Table(seat("Muffin, Cat's Paw"), seat(b="Zapbot")).do("play Paw", "play Muffin on A", "Zapbot", END)
    assert t.totals("B") == [0, 2]


def test_mr_grumpers_must_weaken_a_minion_for_this_turn():
    t = Table(seat("Mr. Grumpers"), seat(b="King Rex")).do("play Grumpers on A")
    assert t.offers("Grumpers", "King Rex").do("King Rex").power("King Rex") == 5
    assert t.do(END).power("King Rex") == 7


def test_mr_grumpers_weakens_himself_when_alone():
    assert Table(seat("Mr. Grumpers")).do("play Grumpers on A").power("Mr. Grumpers") == 0


def test_can_has_cheeseburger_takes_a_small_minion_on_the_scoring_base_in_anybodys_turn():
    t = Table(seat(a=f"{LADDER}, King Rex (8)", b="Scout"), seat("Can Has Cheeseburger?"), bases="Tar Pits").do(END)
    t.offers("use Cheeseburger?", "pass").do("1> use Cheeseburger?").offers("Collector", "Invader").do("1> Invader")
    assert (t.vp, t.discard(1)) == ([4, 3], "Can Has Cheeseburger?")


def test_can_has_cheeseburger_ends_with_the_turn_in_which_it_is_played():
    t = Table(seat(a="King Rex (14), First Mate"), seat("Can Has Cheeseburger?"), bases="Tar Pits")
    t.do(END, "1> use Cheeseburger?", "1> use First Mate", "1> move to B")
    assert (t.current, t.at("B")) == (1, ["First Mate", ""])


def test_cat_fight_draws_the_current_power_of_a_minion_of_yours_and_destroys_it():
    t = Table(seat("Cat Fight", a="Muffin + Upgrade", b="Whiskers"), seat(a="Zapbot")).do("play Cat Fight")
    t.offers("Muffin", "Whiskers").do("Muffin")
    assert (t.held(), t.discard()) == (5, "Cat Fight, Muffin, Upgrade")


def test_cat_fight_draws_nothing_without_a_minion():
    assert Table(seat("Cat Fight"), seat(a="Zapbot")).do("play Cat Fight").held() == 0


def test_cats_paw_borrows_a_minion_of_power_5_or_less():
    t = Table(seat("Cat's Paw"), seat(a="Nukebot, Warbot (6)", b="King Rex (5)")).do("play Paw")
    assert t.offers("Nukebot", "King Rex").do("Nukebot").totals("A") == [5, 6]
    assert t.do(END).totals("A") == [0, 9]


def test_cats_paw_does_not_take_a_protected_minion():
    assert Table(seat("Cat's Paw"), seat(a="Shinobi + Smoke Bomb")).do("play Paw").totals("A") == [0, 3]


def test_grumpiness_takes_2_power_from_any_minion():
    t = Table(seat("Grumpiness", a="Muffin"), seat(b="King Rex")).do("play Grumpiness")
    assert t.offers("Muffin", "King Rex").do("King Rex", END).power("King Rex") == 5


def test_hang_in_there_goes_on_a_minion_of_yours():
    t = Table(seat("Hang in There", a="Muffin", b="Zapbot"), seat(a="King Rex")).do("play Hang")
    t.offers("attach to Muffin", "attach to Zapbot")


def test_hang_in_there_must_move_its_host_in_place_of_a_destruction():
    t = Table(seat("Seeing Stars"), seat("", a="Gremlin + Hang in There")).do("play Stars")
    t.offers("move to B", "move to C").do("1> move to C")
    assert (t.at("C")[1], t.discard(1), t.held(1)) == ("Gremlin", "Hang in There", 0)


def test_hang_in_there_saves_only_its_host():
    t = Table(seat("Seeing Stars"), seat(a="Whiskers + Hang in There, Muffin")).do("play Stars")
    assert (t.at("A")[1], t.discard(1)) == ("Whiskers + Hang in There", "Muffin")


def test_hang_in_there_is_used_by_its_own_controller_on_a_borrowed_host():
    t = Table(seat("Cat's Paw", b="Whiskers (6)"), seat(a="Muffin + Hang in There"))
    assert t.do("play Paw", "use Whiskers", "destroy Muffin", "1> move to C", END).at("C") == ["", "Muffin"]


def test_hang_in_there_stays_on_a_host_that_cannot_be_destroyed():
    t = Table(seat("Cat Fight", a="Warbot + Hang in There")).do("play Cat Fight")
    assert t.at("A")[0] == "Warbot + Hang in There"


def test_hissy_fit_weakens_all_other_players_minions_here():
    t = Table(seat("Hissy Fit", a="Muffin"), seat(a="King Rex, Zapbot", b="Warbot"), seat(a="Invader"))
    t.do("play Hissy Fit", "attach to A", END)
    assert (t.totals("A"), t.totals("B")) == ([3, 7, 2], [0, 4, 0])


def test_invisible_bicycle_moves_any_small_minions_from_one_base_to_one_other():
    t = Table(seat("Invisible Bicycle", a="Mr. Grumpers, Muffin"), seat(a="Zapbot, Collector", b="Microbot Guard"))
    t.do("play Bicycle").offers("Grumpers", "Zapbot", "Collector", "Guard", "decline").do("Grumpers")
    t.offers("Zapbot", "Collector", "stop").do("Zapbot", "stop")
    t.offers("move to B", "move to C").do("move to C")
    assert (t.at("A"), t.at("C")) == (["Muffin", "Collector"], ["Mr. Grumpers", "Zapbot"])


def test_nine_lives_must_destroy_a_minion_of_yours_and_gives_an_extra_minion():
    t = Table(seat("Nine Lives, King Rex, Armor Stego, War Raptor", a="Muffin", b="Mr. Grumpers"), seat(a="Zapbot"))
    t.do("play Nine Lives").offers("destroy Muffin", "destroy Grumpers").do("destroy Muffin")
    assert t.do("play Rex on A", "play Stego on C").offers(END).discard() == "Muffin, Nine Lives"


@pytest.mark.parametrize("minions", ["", "Warbot"])
def test_nine_lives_gives_its_extra_even_if_nothing_dies(minions):
    t = Table(seat("Nine Lives, Nukebot, Warbot", a=minions)).do("play Nine Lives")
    assert t.do("play Nukebot on B", "play Warbot on B").discard() == "Nine Lives"
