from tests.simcore.smash_up.table import END, LADDER, Table, seat


def test_ninja_master_may_destroy_any_minion_here():
    t = Table(seat("Ninja Master"), seat(a="King Rex", b="Zapbot")).do("play Ninja Master on A")
    t.offers("destroy King Rex", "destroy Ninja Master", "decline").do("destroy King Rex")
    assert t.discard(1) == "King Rex"


def test_tiger_assassin_may_destroy_a_minion_of_power_3_or_less_here():
    t = Table(seat("Tiger Assassin"), seat(a=LADDER, b="Scout")).do("play Tiger Assassin on A")
    t.offers("destroy Collector", "destroy Invader", "decline").do("destroy Invader")
    assert t.discard(1) == "Invader"


def test_shinobi_may_join_a_scoring_base_once():
    t = Table(seat(a="King Rex, Laseratops, Nukebot"), seat("Shinobi, Shinobi"), bases="Tar Pits")
    t.do(END).offers("use Shinobi", "pass").do("1> use Shinobi")
    assert t.settled and (t.vp, t.hand(1), t.discard(1)) == ([4, 3], "Shinobi", "Shinobi")


def test_shinobi_may_be_used_again_for_the_next_base():
    t = Table(seat(a="King Rex (16)", b="Nukebot (12)"), seat("Shinobi, Shinobi"), bases="Tar Pits, Jungle Oasis")
    assert t.do(END, "score A", "1> use Shinobi", "1> use Shinobi").discard(1) == "Shinobi, Shinobi"


def test_ninja_acolyte_swaps_itself_for_a_minion_and_leaves_the_regular_play():
    t = Table(seat("King Rex", a="Ninja Acolyte", b="Ninja Acolyte")).do("use Ninja Acolyte at A")
    t.offers("play King Rex on A", "play Ninja Acolyte on A").do("play King Rex")
    assert (t.at("A"), t.hand()) == (["King Rex", ""], "Ninja Acolyte")
    t.offers("play Ninja Acolyte", END)


def test_ninja_acolyte_cannot_follow_a_minion():
    t = Table(seat("King Rex", a="Ninja Acolyte"), seat(a="Ninja Acolyte"))
    t.offers("play King Rex", "use 0:Ninja Acolyte", END).do("play King Rex on B").offers(END)
    assert t.do(END).can("use 1:Ninja Acolyte")


def test_assassination_destroys_its_minion_at_the_end_of_the_turn():
    t = Table(seat("Assassination"), seat(a="King Rex")).do("play Assassination")
    assert t.at("A") == ["", "King Rex + 0:Assassination"]
    assert (t.do(END).discard(0), t.discard(1)) == ("Assassination", "King Rex")


def test_assassination_lets_its_minion_score_first():
    assert Table(seat("Assassination"), seat(a="King Rex (12)"), bases="Jungle Oasis").do(
        "play Assassination", END
    ).vp == [0, 2]


def test_disguise_swaps_two_minions_on_one_base():
    t = Table(seat("Disguise, King Rex, Armor Stego, War Raptor", a="Shinobi, Ninja Master", b="Tiger Assassin"))
    t.do("play Disguise").offers("choose Shinobi", "choose Ninja Master", "choose Tiger Assassin").do("choose Shinobi")
    t.offers("choose Ninja Master", "stop").do("choose Ninja Master")
    t.offers("play King Rex on A", "play Armor Stego on A", "play War Raptor on A").do("play King Rex", "play Stego")
    assert (t.at("A")[0], t.hand()) == ("Armor Stego, King Rex", "Ninja Master, Shinobi, War Raptor")
    assert t.can("play Shinobi on B")


def test_disguise_plays_before_it_returns():
    t = Table(seat("Disguise, Gnome", a="Shinobi"), seat(a="Microbot Guard")).do("play Disguise", "destroy Guard")
    assert (t.at("A"), t.hand()) == (["Gnome", ""], "Shinobi")


def test_disguise_returns_its_minion_even_with_none_to_play():
    assert Table(seat("Disguise", a="Shinobi")).do("play Disguise").hand() == "Shinobi"


def test_disguise_returns_both_minions_with_only_one_to_play():
    t = Table(seat("Disguise, King Rex", a="Shinobi, Ninja Master")).do("play Disguise", "choose Shinobi", "Master")
    assert (t.at("A")[0], t.hand()) == ("King Rex", "Ninja Master, Shinobi")


def test_hidden_ninja_plays_a_minion_on_a_scoring_base():
    t = Table(
        seat(a="King Rex (9), Laseratops, Hoverbot"), seat("Hidden Ninja, Ninja Master, King Rex"), bases="Tar Pits"
    )
    t.do(END, "1> use Hidden Ninja").offers("play Ninja Master on A", "play King Rex on A")
    t.do("1> play Ninja Master", "1> destroy King Rex")
    assert (t.vp, t.discard(1)) == ([4, 3], "Hidden Ninja, Ninja Master")


def test_hidden_ninja_is_no_regular_action():
    Table(seat("Hidden Ninja, King Rex")).offers("play King Rex", END)


def test_infiltrate_must_destroy_another_action_on_the_base():
    t = Table(seat("Infiltrate", a="Wildlife Preserve"), seat(a="Flame Trap, King Rex + Upgrade", b="Hideout"))
    t.do("play Infiltrate", "attach to A").offers("destroy Wildlife Preserve", "destroy Flame Trap").do("destroy Trap")
    assert t.at("A") == ["Infiltrate, Wildlife Preserve", "King Rex + Upgrade"]


def test_infiltrate_lets_its_player_ignore_the_base():
    t = Table(seat("Infiltrate, Shinobi", a="King Rex (20)"), bases="Evans City Cemetery")
    t.do("play Infiltrate", "attach to A", END, "pass").offers("follow the base", "ignore the base").do("ignore")
    assert (t.vp, t.hand()) == ([5, 0], "Shinobi")


def test_poison_takes_4_power_and_any_of_the_other_actions():
    t = Table(seat("Poison"), seat(a="King Rex + Upgrade + 0:Assassination", b="Zapbot")).do("play Poison", "to Rex")
    t.offers("destroy Upgrade", "destroy Assassination", "decline").do("destroy Upgrade", "stop")
    assert (t.at("A")[1], t.power("King Rex")) == ("King Rex + 0:Assassination + 0:Poison", 3)


def test_seeing_stars_destroys_a_minion_of_power_3_or_less_anywhere():
    t = Table(seat("Seeing Stars", a="Shinobi"), seat(b=LADDER)).do("play Seeing Stars")
    t.offers("destroy Shinobi", "destroy Collector", "destroy Invader").do("destroy Invader")
    assert t.discard(1) == "Invader"


def test_smoke_bomb_shelters_one_of_your_minions_until_your_next_turn():
    t = Table(seat("Smoke Bomb", a="King Rex + 1:Poison, Shinobi"), seat("Beam Up", a="Invader")).do("play Smoke Bomb")
    t.offers("attach to King Rex", "attach to Shinobi").do("attach to King Rex")
    assert t.discard(1) == "Poison"
    assert t.do(END, "play Beam Up", "return King Rex").at("A")[0] == "King Rex + Smoke Bomb, Shinobi"
    assert (t.do(END).at("A")[0], t.discard(0)) == ("King Rex, Shinobi", "Smoke Bomb")


def test_way_of_deception_moves_one_of_your_minions():
    t = Table(seat("Way of Deception", a="Shinobi"), seat(a="King Rex")).do("play Way of Deception")
    assert t.offers("move Shinobi to B", "move Shinobi to C").do("move to C").at("C") == ["Shinobi", ""]
