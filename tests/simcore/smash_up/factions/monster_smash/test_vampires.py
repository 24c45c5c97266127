from tests.simcore.smash_up.table import END, LADDER, Table, seat


def test_the_count_grows_when_a_rivals_minion_dies_anywhere_by_any_hand():
    t = Table(seat("Cannon", b="First Mate"), seat(a="The Count"), seat(c="Zapbot"))
    assert t.do("play Cannon", "First Mate", "Zapbot").resolve().at("A")[1] == "The Count*2"


def test_the_count_goes_by_the_controller_and_ignores_actions():
    def power(own, rival):
        return Table(seat("Big Gulp", a=own), seat(b=rival)).do("play Big Gulp").power("The Count")

    assert power("The Count, Zapbot {owner = 1}", "") == 5
    assert power("The Count", "Zapbot {owner = 0}") == 6
    assert Table(seat("Disenchant", a="The Count"), seat(a="Full Moon")).do("play Disenchant").power("The Count") == 5


def test_nightstalker_destroys_a_small_minion_here_and_grows():
    t = Table(seat("Nightstalker", a="Igor"), seat(a=LADDER, b="Scout (2)")).do("play Nightstalker on A")
    assert t.offers("destroy Igor", "destroy Collector").do("Collector").power("Nightstalker") == 5
    assert Table(seat("Nightstalker")).do("play Nightstalker on A").power("Nightstalker") == 4


def test_nightstalker_grows_when_tar_pits_takes_its_victim():
    t = Table(seat("Nightstalker"), seat(a="Zapbot"), bases="Tar Pits").do("play Nightstalker on A")
    assert (t.deck(1)[-1], t.power("Nightstalker")) == ("Zapbot", 5)


def test_heavy_drinker_may_destroy_one_of_your_minions_to_grow():
    def played():
        return Table(seat("Heavy Drinker", b="Zapbot, Warbot"), seat(a="Invader")).do("play Heavy Drinker on A")

    t = played().do("yes").offers("destroy Drinker", "destroy Zapbot", "destroy Warbot").do("Zapbot")
    assert (t.power("Heavy Drinker"), t.discard()) == (4, "Zapbot")
    assert played().do("yes", "Warbot").power("Heavy Drinker") == played().do("decline").power("Heavy Drinker") == 3


def test_fledgling_vampire_grows_if_one_rival_has_more_power_here():
    def power(*rivals):
        return Table(seat("Fledgling Vampire"), *rivals).do("play Fledgling on A").power("Fledgling Vampire")

    assert power(seat(a="Invader")) == power(seat(a="Zapbot"), seat(a="Zapbot, Zapbot")) == 3
    assert power(seat(a="Zapbot", b="King Rex")) == power(seat(a="Zapbot"), seat(a="Zapbot")) == 2


def test_big_gulp_destroys_a_minion_of_power_4_or_less():
    t = Table(seat("Big Gulp", b="Zapbot"), seat(a=LADDER)).do("play Big Gulp")
    assert t.offers("Zapbot", "Collector", "Invader", "Laseratops").do("Laseratops").discard(1) == "Laseratops"


def test_buffet_gives_a_winners_minions_a_counter_each():
    for rival in ("Invader (6)", "Invader (7)"):
        t = Table(seat(a=rival, b="Scout"), seat("Buffet", a="Warbot (7)", b="Zapbot"), bases="Jungle Oasis")
        assert t.do(END, "1> use Buffet").at("B") == ["Scout", "Zapbot*1"]


def test_buffet_is_not_for_a_loser():
    t = Table(seat("Buffet", a="Warbot", b="Zapbot"), seat(a="King Rex (8)"), bases="Jungle Oasis").do(END)
    assert t.settled and (t.hand(), t.power("Zapbot")) == ("Buffet", 2)


def test_crack_of_dusk_must_play_a_small_minion_from_the_discard_pile():
    t = Table(seat("Crack of Dusk, Warbot", discard="Fledgling Vampire, Heavy Drinker"), seat(discard="Collector"))
    t.do("play Crack of Dusk").offers("play Fledgling").do("play Fledgling on B")
    assert t.at("B")[0] == "Fledgling Vampire*1" and t.can("play Warbot")


def test_crack_of_dusk_adds_its_counter_after_the_play():
    t = Table(seat("Crack of Dusk", discard="Fledgling Vampire"), seat(a="Invader"))
    assert t.do("play Crack of Dusk", "play Fledgling on A").power("Fledgling Vampire") == 4


def test_cull_the_weak_trades_minions_from_the_hand_for_counters():
    t = Table(seat("Cull the Weak, Buffet, Zapbot, Nukebot, Hoverbot", a="Warbot, The Count"), seat(a="Invader"))
    t.do("play Cull").offers("Warbot", "The Count").do("Warbot").offers("Zapbot", "Nukebot", "Hoverbot", "decline")
    assert (t.do("Zapbot", "Nukebot", "stop").power("Warbot"), t.hand()) == (6, "Buffet, Hoverbot")


def test_dinner_date_gives_a_counter_and_destroys_a_small_minion_on_that_base():
    t = Table(seat("Dinner Date", a="Warbot, Zapbot"), seat(a=LADDER, b="Scout (2)")).do("play Dinner Date")
    t.offers("Warbot", "Zapbot").do("Warbot").offers("destroy Zapbot", "destroy Collector").do("Collector")
    assert (t.power("Warbot"), t.discard(1)) == (5, "Collector")


def test_dinner_date_needs_a_minion_of_yours():
    assert Table(seat("Dinner Date"), seat(a="Zapbot")).do("play Dinner Date").at("A")[1] == "Zapbot"


def test_mad_monster_party_gives_a_counter_to_your_minions_that_have_none():
    t = Table(seat("Mad Monster Party", a="Zapbot*2, Warbot", b="Nukebot"), seat(a="Invader")).do("play Party")
    assert (t.at("A"), t.at("B")[0]) == (["Warbot*1, Zapbot*2", "Invader"], "Nukebot*1")


def test_opportunist_feeds_its_host_on_the_deaths_of_minions_that_are_not_yours():
    def played():
        return Table(seat("Cannon", b="First Mate"), seat(a="Nukebot + 2:Opportunist", c="Zapbot"), seat(c="Igor"))

    assert played().do("play Cannon", "First Mate", "Zapbot").resolve().power("Nukebot") == 7
    assert played().do("play Cannon", "Igor", "stop").resolve().power("Nukebot") == 5


def test_summon_wolves_gains_a_counter_in_each_of_your_turns():
    t = Table(seat("Summon Wolves", a="Zapbot", b="Warbot"), seat(a="Invader")).do("play Summon Wolves", "A", END)
    assert t.totals("A") == [2, 3]
    assert (t.do(END, END, END).totals("A"), t.totals("B"), t.power("Zapbot")) == ([4, 3], [4, 0], 2)


def test_summon_wolves_counts_for_the_breakpoint_and_for_places():
    assert Table(seat(a="Summon Wolves*5, Zapbot"), seat(a="Nukebot"), bases="Jungle Oasis").do(END).vp == [2, 0]
