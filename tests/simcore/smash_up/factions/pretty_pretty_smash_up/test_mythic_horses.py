import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_starlyte_has_1_power_for_each_other_minion_of_yours_here():
    t = Table(seat(a="Starlyte, Seastar, Zapbot, Sharing Power", b="Rainbow"), seat(a="King Rex"))
    assert t.power("Starlyte") == 7


def test_rainbow_draws_once_after_you_played_another_minion_here():
    t = Table(seat("King Rex", "Howl", a="Rainbow")).do("play King Rex on A", "use Rainbow")
    assert t.hand() == "Howl" and not t.can("use Rainbow")


@pytest.mark.parametrize(
    "plays",
    [
        ["play Rainbow on C"],
        ["play Shinobi on B"],
        ["play Shinobi on B", "play Way of Deception", "move Shinobi to C"],
    ],
)
def test_rainbow_does_not_count_itself_another_base_or_a_move(plays):
    present = "" if "Rainbow" in plays[0] else "Rainbow"
    t = Table(seat("Rainbow, Shinobi, Way of Deception", c=present)).do(*plays)
    held = t.held()
    assert (t.do("use Rainbow") if t.can("use Rainbow") else t).held() == held


def test_rainbow_counts_a_minion_played_before_it():
    t = Table(seat("Summon, Archmage, Rainbow", "Scry")).do("play Summon", "play Archmage on A", "play Rainbow on A")
    assert t.do("use Rainbow").hand() == "Scry"


def test_rainbow_counts_a_minion_that_has_since_left():
    t = Table(seat("Shinobi, Seeing Stars", "Poison", a="Rainbow")).do("play Shinobi on A", "play Stars")
    assert t.do("use Rainbow").hand() == "Poison"


def test_rainbow_looks_at_the_base_where_it_now_is():
    t = Table(seat("Shinobi, Way of Deception", "Poison", b="Rainbow")).do("play Shinobi on A")
    assert t.do("play Way of Deception", "move Rainbow to A", "use Rainbow").hand() == "Poison"


def test_rainbow_played_on_another_base_this_turn_still_draws_after_a_move():
    t = Table(seat("Seastar, Rainbow, Adventure Power", "Howl", a="Pinkie"))
    t.do("play Seastar on A", "play Rainbow on B", "play Adventure Power", "Rainbow", "stop", "move to A")
    assert t.do("use Rainbow").hand() == "Howl"


def test_seastar_gives_an_extra_minion_for_any_base_beside_a_minion_of_yours():
    t = Table(seat("Seastar, King Rex, Pinkie", a="Pinkie")).do("play Seastar on A", "play King Rex on B")
    assert t.offers(END).hand() == "Pinkie"


def test_seastar_gives_nothing_beside_only_others_minions():
    Table(seat("Seastar, King Rex", b="Pinkie"), seat(a="Zapbot")).do("play Seastar on A").offers(END)


def test_a_lone_seastar_does_not_use_up_the_turns_extra():
    t = Table(seat("Summon, Seastar, Seastar, Pinkie")).do("play Summon", "play Seastar on A", "play Seastar on A")
    assert t.can("play Pinkie")


def test_seastar_works_again_in_the_next_turn():
    t = Table(seat("Seastar, Seastar, Starlyte", a="Pinkie")).do("play Seastar on A", END, END, "play Seastar on A")
    assert t.can("play Starlyte")


@pytest.mark.parametrize(("others", "power"), [("", 2), (", Seastar", 3), (", Seastar, Zapbot", 3)])
def test_pinkie_has_1_more_power_beside_a_minion_of_yours(others, power):
    assert Table(seat(a=f"Pinkie{others}", b="Rainbow"), seat(a="King Rex")).power("Pinkie") == power


def test_adventure_power_gathers_any_of_your_minions_at_one_base():
    t = Table(seat("Adventure Power", a="Zapbot", b="Pinkie, Seastar", c="Starlyte"), seat(b="King Rex"))
    t.do("play Adventure Power").offers("Zapbot", "Pinkie", "Seastar", "Starlyte", "decline")
    assert t.do("Pinkie", "Starlyte", "stop", "move to A").at("A")[0] == "Pinkie, Starlyte, Zapbot"


def test_encouragement_power_gives_your_minion_1_power_for_each_other_of_yours_here():
    t = Table(seat("Encouragement Power", a="Seastar, Zapbot, Warbot", b="Nukebot"), seat(a="King Rex"))
    t.do("play Encouragement Power").offers("Seastar", "Zapbot", "Warbot", "Nukebot").do("Seastar")
    assert t.power("Seastar") == 5


def test_encouragement_power_counts_its_own_controllers_minions_on_a_borrowed_host():
    t = Table(seat("Cat's Paw", a="Whiskers (6)"), seat(a="Seastar + Encouragement Power, Zapbot, Warbot"))
    assert t.do("play Paw", "Seastar").power("Seastar") == 5


def test_freedom_power_must_destroy_any_attached_action():
    t = Table(seat("Freedom Power", a="Sharing Power"), seat(b="King Rex + Upgrade")).do("play Freedom Power")
    assert t.offers("destroy Sharing Power", "destroy Upgrade").do("destroy Upgrade").discard(1) == "Upgrade"


def test_friendship_power_must_move_a_minion_of_yours_to_another_and_may_come_back():
    t = Table(seat("Friendship Power", a="Pinkie", b="Seastar"), seat(c="King Rex")).do("play Friendship Power")
    t.offers("move Pinkie to B", "move Seastar to A").do("move Pinkie").offers("return", "decline")
    t.do("return").offers(END)
    assert (t.at("B")[0], t.hand(), t.discard()) == ("Pinkie, Seastar", "Friendship Power", "")


@pytest.mark.parametrize(("choice", "held"), [("return", 1), ("decline", 0)])
def test_friendship_power_may_come_back_without_a_move(choice, held):
    t = Table(seat("Friendship Power", a="Pinkie, Seastar")).do("play Friendship Power", choice)
    assert (t.at("A")[0], t.held()) == ("Pinkie, Seastar", held)


@pytest.mark.parametrize(("minions", "held"), [("Pinkie", 0), ("Pinkie, Seastar", 1), ("Pinkie, Seastar, Zapbot", 1)])
def test_sharing_power_draws_as_your_turn_starts_with_two_minions_here(minions, held):
    t = Table(seat("Sharing Power", a=minions, b="Starlyte"), seat(a="Invader, Collector"))
    assert t.do("play Sharing Power", "attach to A", END).held() == 0
    assert (t.do(END).held(), t.held(1)) == (held, 0)


def test_space_armor_boosts_your_minions_that_are_together_for_this_turn():
    t = Table(seat("Super Future Space Armor Power", a="Zapbot, Warbot", b="Seastar"), seat(b="Invader, Collector"))
    assert (t.do("play Armor Power").totals("A"), t.totals("B")) == ([10, 0], [3, 5])
    assert t.do(END).totals("A") == [6, 0]


def test_space_armor_is_neither_lost_nor_gained_by_a_move():
    t = Table(seat("Super Future Space Armor Power", a="Seastar, Apricot", b="Snow White")).do("play Armor Power")
    t.do("use Snow White", "move Seastar")
    assert (t.power("Apricot"), t.power("Seastar"), t.power("Snow White")) == (7, 5, 5)


def teaching(deck, minions="Seastar, Rainbow, Armor Stego"):
    horses = seat("Teaching Power", deck, a=minions, b="Seastar")
    return Table(seat(a="King Rex (16)"), horses, bases="Tar Pits").do(END, "1> use Teaching Power")


def test_teaching_power_must_play_one_revealed_minion_on_the_scoring_base():
    t = teaching("Howl, King Rex, Pinkie, Starlyte").offers("play King Rex on A", "play Pinkie on A")
    t.do("1> play King Rex").offers("put Howl", "put Pinkie").do("1> put Howl")
    assert (t.vp, t.deck(1)[:3]) == ([3, 4], ["Pinkie", "Howl", "Starlyte"])


def test_teaching_power_only_orders_the_cards_if_none_is_a_minion():
    t = teaching("Howl, Upgrade, King Rex", "Seastar, Rainbow").do("1> put Howl")
    assert (t.vp, t.deck(1)[:3]) == ([4, 3], ["Upgrade", "Howl", "King Rex"])


def test_teaching_power_reveals_nothing_without_a_minion_there():
    t = teaching("King Rex", "")
    assert (t.vp, t.deck(1)[0], t.seen(0, 1)) == ([4, 0], "King Rex", {})


def test_teaching_power_must_play_a_minion_that_is_not_banned():
    horses = seat("Teaching Power", "King Rex, Pinkie", a="Starlyte, Rainbow (12)")
    t = Table(horses, seat(a='Block the Path {named = "Dinosaurs"}'), bases="Tar Pits").do(END, "use Teaching Power")
    assert "Pinkie" in t.discard() and t.deck()[0] == "King Rex"


def test_teaching_power_orders_a_minion_that_cannot_be_played_with_the_rest():
    t = Table(seat("Teaching Power", "Howl, King Rex", a="Starlyte, Rainbow (9)"), bases="Ice Castle")
    assert t.do(END, "use Teaching Power", "put Howl").deck()[:2] == ["King Rex", "Howl"]


def test_teaching_power_leaves_a_played_minion_where_its_ability_sent_it():
    t = Table(seat("Teaching Power", "Elder Thing", a="Rainbow (16)"), bases="Tar Pits").do(END, "use Teaching Power")
    assert t.deck()[-1] == "Elder Thing"


def test_togetherness_power_gives_an_extra_minion_for_a_base_with_one_of_yours():
    t = Table(seat("Togetherness Power, King Rex, Starlyte, Pinkie", a="Pinkie"), seat(c="Zapbot"))
    t.do("play King Rex on B", "play Togetherness Power")
    t.offers("play Starlyte on A", "play Starlyte on B", "play Pinkie on A", "play Pinkie on B", END)
    t.do("play Starlyte on A").offers(END)
