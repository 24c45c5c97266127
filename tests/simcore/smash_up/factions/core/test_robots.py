import pytest

from tests.simcore.smash_up.table import END, LADDER, Table, seat


def test_nukebot_takes_the_other_players_minions_on_its_base_with_it():
    t = Table(seat("Ninja Master", b="Shinobi"), seat(a="Nukebot, Zapbot"), seat(a="King Rex"))
    t.do("play Ninja Master on A", "destroy Nukebot")
    assert (t.at("A"), t.at("B")[0]) == (["", "Zapbot", ""], "Shinobi")


def test_warbot_cannot_be_destroyed_but_can_be_returned():
    t = Table(seat("Ninja Master, Beam Up"), seat(a="Warbot")).do("play Ninja Master on A", "destroy Warbot")
    assert t.at("A") == ["Ninja Master", "Warbot"]
    assert t.do("play Beam Up", "return Warbot").hand(1) == "Warbot"


def test_hoverbot_may_play_a_revealed_minion_at_once():
    t = Table(seat("Hoverbot, Zapbot", "King Rex, Howl")).do("play Hoverbot on A")
    t.offers("play King Rex on A", "play King Rex on B", "play King Rex on C", "decline").do("play King Rex on B")
    assert (t.at("B")[0], t.deck()[0]) == ("King Rex", "Howl")
    t.offers(END)


@pytest.mark.parametrize(("top", "answers"), [("King Rex", ["decline"]), ("Howl", [])])
def test_hoverbot_leaves_an_unplayed_card_on_top(top, answers):
    t = Table(seat("Hoverbot", top)).do("play Hoverbot on A", *answers).offers(END)
    assert (t.deck()[0], t.hand()) == (top, "")


def test_zapbot_gives_an_extra_minion_of_power_2_or_less():
    t = Table(seat("Zapbot, Hoverbot, War Raptor, War Raptor")).do("play Zapbot on A")
    t.offers("play War Raptor on A", "play War Raptor on B", "play War Raptor on C", END).do("play on B").offers(END)


def test_microbot_alpha_makes_all_your_minions_microbots_and_counts_them():
    t = Table(seat("Microbot Alpha", a="King Rex", b="Microbot Fixer"), seat(b="Microbot Guard"))
    assert t.power("King Rex") == 7
    t.do("play Microbot Alpha on C")
    assert [t.power(name) for name in ("King Rex", "Microbot Alpha", "Microbot Guard")] == [8, 4, 1]


@pytest.mark.parametrize(
    ("victim", "drawn"), [("1:Microbot Guard", 1), ("1:Microbot Archive", 1), ("1:Zapbot", 0), ("0:Microbot Guard", 0)]
)
def test_microbot_archive_draws_when_one_of_your_microbots_is_destroyed(victim, drawn):
    t = Table(seat("Seeing Stars", b="Microbot Guard"), seat(a="Microbot Archive", b="Microbot Guard, Zapbot"))
    t.do("play Seeing Stars", f"destroy {victim}")
    assert (t.held(0), t.held(1)) == (0, drawn)


def test_microbot_fixer_gives_an_extra_only_as_the_first_minion():
    t = Table(seat("Microbot Fixer, Microbot Fixer, King Rex")).do("play Microbot Fixer on A")
    assert t.can("play King Rex")
    t.do("play Microbot Fixer on B").offers(END)


def test_microbot_fixer_strengthens_your_microbots_everywhere():
    t = Table(seat(a="Microbot Fixer, Microbot Fixer", b="Microbot Guard", c="Zapbot"), seat(b="Microbot Guard"))
    assert (t.totals("A"), t.totals("B"), t.totals("C")) == ([6, 0], [3, 1], [2, 0])


def test_microbot_guard_must_destroy_a_minion_weaker_than_your_number_here():
    t = Table(seat("Microbot Guard", a="Warbot, Hoverbot", b="Zapbot"), seat(a=LADDER)).do("play Microbot Guard on A")
    assert t.offers("destroy Collector", "destroy Microbot Guard").do("destroy Collector").discard(1) == "Collector"


@pytest.mark.parametrize(("base", "lost"), [("A", "Microbot Guard"), ("B", "")])
def test_microbot_guard_destroys_itself_if_only_it_qualifies(base, lost):
    assert Table(seat("Microbot Guard", a="Warbot")).do(f"play Microbot Guard on {base}").discard() == lost


def test_microbot_reclaimer_shuffles_in_any_microbots_and_gives_an_extra_if_first():
    t = Table(
        seat(
            "Microbot Reclaimer, King Rex",
            "Howl, Howl, Rampage",
            "Microbot Guard, Microbot Fixer, Zapbot",
            a="Microbot Alpha",
        )
    )
    t.do("play Microbot Reclaimer on B").offers("shuffle Guard", "shuffle Fixer", "decline").do("shuffle Guard", "stop")
    assert (t.discard(), t.deck().count("Microbot Guard")) == ("Microbot Fixer, Zapbot", 2)
    assert t.deck()[:3] != ["Howl", "Howl", "Rampage"] and t.can("play King Rex")


def test_microbot_reclaimer_shuffles_in_but_gives_no_extra_if_second():
    t = Table(seat("Zapbot, Microbot Reclaimer, King Rex", discard="Microbot Guard"))
    assert t.do("play Zapbot on A", "play Microbot Reclaimer on A", "shuffle Guard").offers(END).discard() == ""


def test_tech_center_draws_for_each_of_your_minions_on_one_base():
    t = Table(seat("Tech Center", a="Zapbot, Warbot", b="Zapbot"), seat(a="Invader"))
    assert t.do("play Tech Center", "choose A").held() == 2
