from tests.simcore.smash_up.table import END, LADDER, TOOTH, Table, seat


def test_king_rex_is_just_big():
    t = Table(seat("King Rex"), seat(a=LADDER)).do("play King Rex on A")
    assert t.settled and t.totals("A") == [7, 14]


def test_laseratops_must_destroy_a_minion_of_power_2_or_less_here():
    t = Table(seat("Laseratops", a="Zapbot"), seat(a=LADDER, b="Collector")).do("play Laseratops on A")
    t.offers("destroy Zapbot", "destroy Collector at A").do("destroy Collector")
    assert t.discard(1) == "Collector"


def test_laseratops_destroys_its_own_side_if_nothing_else_qualifies():
    assert Table(seat("Laseratops", a="Zapbot")).do("play Laseratops on A").discard() == "Zapbot"


def test_armor_stego_is_stronger_in_other_players_turns():
    t = Table(seat(a="Armor Stego"), seat(), seat())
    assert [t.power("Armor Stego"), *(t.do(END).power("Armor Stego") for _ in range(3))] == [3, 5, 5, 3]


def test_war_raptor_counts_every_raptor_on_its_base():
    t = Table(seat("War Raptor", a="War Raptor", b="War Raptor"), seat(a="War Raptor"))
    assert (t.totals("A"), t.totals("B")) == ([4, 4], [3, 0])
    assert t.do("play War Raptor on A").totals("A") == [10, 5]


def test_augmentation_gives_any_one_minion_4_power_for_the_turn():
    t = Table(seat("Augmentation", a="King Rex"), seat(a="Invader")).do("play Augmentation")
    assert t.offers("boost King Rex", "boost Invader").do("boost King Rex").totals("A") == [11, 3]
    assert t.do(END).totals("A") == [7, 3]


def test_howl_strengthens_your_minions_now_in_play_for_the_turn():
    t = Table(seat("Howl, King Rex", a="Zapbot, Warbot", b="Laseratops"), seat(a="Invader"))
    t.do("play Howl", "play King Rex on C")
    assert (t.totals("A"), t.totals("B"), t.totals("C")) == ([8, 3], [5, 0], [7, 0])
    assert t.do(END).totals("A") == [6, 3]


def test_natural_selection_destroys_a_weaker_minion_on_the_same_base():
    t = Table(seat("Natural Selection", a="Warbot, Zapbot"), seat(a=LADDER, b="Scout")).do("play Natural Selection")
    t.offers("choose Warbot", "choose Zapbot").do("choose Warbot")
    t.offers("destroy Zapbot", "destroy Collector", "destroy Invader").do("destroy Invader")
    assert t.discard(1) == "Invader"


def test_rampage_lowers_a_breakpoint_by_the_power_at_that_moment():
    t = Table(seat("Rampage, War Raptor", a="War Raptor"), seat(b="King Rex")).do("play Rampage")
    assert (t.breakpoint("A"), t.breakpoint("B")) == (22, 24)
    assert t.do("play War Raptor on A").breakpoint("A") == 22
    assert t.do(END).breakpoint("A") == 25


def test_rampage_can_make_a_base_score():
    assert Table(seat("Rampage", a="King Rex"), bases="Jungle Oasis").do("play Rampage", END).vp == [2, 0]


def test_survival_of_the_fittest_destroys_the_weakest_on_each_uneven_base():
    t = Table(
        seat("Survival of the Fittest", a="King Rex, Zapbot", b="Hoverbot", c="Laseratops", d="Zapbot"),
        seat(a="Collector, Invader", b="Invader", c="Supreme Overlord"),
        seat(),
    )
    t.do("play Survival of the Fittest").offers("destroy Zapbot at A", "destroy Collector").do("destroy Collector")
    assert t.settled and (t.discard(0), t.discard(1)) == ("Laseratops, Survival of the Fittest", "Collector")


def test_tooth_and_claw_and_guns_is_destroyed_in_place_of_one_effect():
    t = Table(seat("Tooth and Claw... and Guns", a="King Rex"), seat("Ninja Master, Beam Up")).do("play Tooth")
    assert t.at("A") == [f"King Rex + {TOOTH}", ""]
    t.do(END, "play Ninja Master on A", "destroy King Rex")
    assert (t.at("A"), t.discard(0)) == (["King Rex", "Ninja Master"], TOOTH)
    assert t.do("play Beam Up", "return King Rex").hand(0) == "King Rex"


def test_upgrade_gives_2_power_while_attached():
    t = Table(seat("Upgrade", a="King Rex"), seat(a="Invader")).do("play Upgrade")
    assert t.offers("attach to King Rex", "attach to Invader").do("attach to King Rex", END).totals("A") == [9, 3]


def test_wildlife_preserve_shelters_your_minions_here_from_others_actions():
    t = Table(
        seat("Wildlife Preserve", a="King Rex + 1:Poison + Upgrade", b="Zapbot + 1:Assassination"),
        seat("Crop Circles", a="Invader"),
    )
    t.do("play Wildlife Preserve", "attach to A")
    assert (t.power("King Rex"), t.discard(1), t.at("B")[0]) == (9, "Poison", "Zapbot + 1:Assassination")
    t.do(END, "play Crop Circles", "choose A")
    assert t.at("A") == ["King Rex + Upgrade, Wildlife Preserve", ""]
