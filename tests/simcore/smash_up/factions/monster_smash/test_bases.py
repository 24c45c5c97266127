from tests.simcore.smash_up.table import END, Table, seat


def test_egg_chamber_stops_the_destruction_of_minions_here_with_counters():
    def lost(name):
        t = Table(seat("Big Gulp"), seat(a="Zapbot*1, Hoverbot", b="Invader*1"), bases="Egg Chamber")
        return t.do("play Big Gulp", name).discard(1)

    assert [lost(name) for name in ("Zapbot", "Hoverbot", "Invader")] == ["", "Hoverbot", "Invader"]
    assert Table(seat("Beam Up"), seat(a="Zapbot*1"), bases="Egg Chamber").do("play Beam Up").hand(1) == "Zapbot"


def test_the_hill_lets_the_current_player_bring_a_minion_of_their_own():
    def started():
        return Table(seat(b="Invader"), seat(a="Nukebot", b="Zapbot", c="Warbot"), bases="The Hill").do(END)

    assert started().do("use A").offers("Zapbot", "Warbot").do("Warbot").at("A")[1] == "Nukebot, Warbot"
    assert started().do("pass").at("A")[1] == "Nukebot"


def test_golem_schloss_gives_a_counter_to_each_minion_of_each_winner():
    seats = seat(a="King Rex (10)", b="Zapbot"), seat(a="Nukebot (10)", b="Warbot"), seat(a="Zapbot", b="Invader")
    t = Table(*seats, bases="Golem Schloß").do(END).resolve()
    assert (t.vp, t.at("B")) == ([4, 4, 2], ["Zapbot*1", "Warbot*1", "Invader"])


def test_laboratorium_gives_a_counter_to_the_first_minion_played_here_in_each_turn():
    t = Table(seat("Zapbot, Igor, Microbot Alpha"), seat("Invader"), bases="Laboratorium")
    t.do("play Zapbot on B", "play Igor on A", END, "play Invader on A")
    assert t.at("A") == ["Igor*1", "Invader*1"]


def test_laboratorium_comes_after_the_minions_own_ability():
    t = Table(seat("Fledgling Vampire"), seat(a="Invader"), bases="Laboratorium").do("play Fledgling on A")
    assert t.power("Fledgling Vampire") == 4


def test_the_first_minion_played_is_not_the_first_to_finish():
    for base, power in ("Laboratorium", 4), ("Moot Site", 5):
        t = Table(seat("Hoverbot", "Warbot"), bases=base).do("play Hoverbot on A", "play Warbot on A")
        assert (t.power("Hoverbot"), t.power("Warbot")) == (power, 4)


def test_a_first_minion_that_leaves_at_once_uses_up_the_turns_bonus():
    for base in "Laboratorium", "Moot Site":
        t = Table(seat("Supreme Overlord, Summon"), bases=base).do("play Overlord on A", "return Overlord")
        assert t.do("play Summon", "play Overlord on A", "decline").power("Supreme Overlord") == 5


def test_castle_blood_offers_a_counter_to_a_player_who_is_behind_here():
    def played(rival, base="A"):
        return Table(seat("Warbot"), seat(a=rival, b="King Rex"), bases="Castle Blood").do(f"play Warbot on {base}")

    assert played("Nukebot").do("use A").power("Warbot") == 5
    assert played("Nukebot").do("pass").power("Warbot") == 4
    assert played("Warbot").settled and played("Nukebot", "B").settled


def test_castle_blood_serves_a_player_out_of_turn():
    t = Table(seat(a="King Rex (11)"), seat("Shinobi", a="Warbot (7)"), bases="Castle Blood")
    assert t.do(END, "1> use Shinobi", "1> use A").vp == [3, 3]


def test_crypt_offers_the_destroyer_a_counter_for_a_minion_of_theirs_here():
    def destroyed(name):
        t = Table(seat("Big Gulp", a="Nukebot, The Count (9)", b="Warbot"), seat(a="Invader", b="Scout"), bases="Crypt")
        return t.do("play Big Gulp", name).resolve()

    assert destroyed("Invader").do("use A").offers("Nukebot", "The Count").do("Nukebot").power("Nukebot") == 6
    assert destroyed("Invader").do("pass").power("Nukebot") == 5
    assert destroyed("Scout").settled


def test_moot_site_boosts_the_first_minion_played_here_for_the_turn():
    t = Table(seat("Zapbot, Igor"), seat("Invader"), bases="Moot Site").do("play Zapbot on A", "play Igor on A")
    assert (t.power("Zapbot"), t.power("Igor")) == (4, 2)
    assert t.do(END, "play Invader on A").totals("A") == [4, 5]


def test_standing_stones_repeats_a_talent_here_in_each_turn():
    t = Table(seat(a="Teenage Wolf"), seat(a="Teenage Wolf"), bases="Standing Stones")
    assert t.do("use Teenage Wolf", "use A (#1)").offers(END).totals("A") == [5, 3]
    assert t.do(END, "use Teenage Wolf", "use A (#1)").totals("A") == [3, 5]
    Table(seat(b="Teenage Wolf"), bases="Standing Stones").do("use Teenage Wolf").offers(END)
