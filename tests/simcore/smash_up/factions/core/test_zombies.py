import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_zombie_lord_raises_one_small_minion_on_each_base_where_you_have_none():
    t = Table(
        seat("Zombie Lord, War Raptor", discard="War Raptor, War Raptor, War Raptor, Armor Stego", b="Walker"),
        seat(c="Invader"),
        seat(),
    )
    t.do("play Zombie Lord on A").offers("play Raptor discard on C", "play Raptor discard on D", "decline").do(
        "play on D"
    )
    t.offers("play Raptor on C", "stop").do("play on C").offers(END)
    assert (t.at("C")[0], t.at("D")[0], t.discard()) == ("War Raptor", "War Raptor", "Armor Stego, War Raptor")


def test_grave_digger_may_take_a_minion_from_the_discard_pile():
    t = Table(seat("Grave Digger", discard="King Rex, Howl"), seat(discard="Invader")).do("play Grave Digger on A")
    assert t.offers("take King Rex", "decline").do("take King Rex").hand() == "King Rex"


def test_tenacious_z_rises_once_a_turn_as_an_extra():
    t = Table(seat("King Rex", discard="Tenacious Z, Tenacious Z")).do("use Tenacious Z", "play on B")
    t.offers("play King Rex", END).do(END).offers(END).do(END, "play King Rex on A", "use Tenacious Z", "play on B")
    assert t.at("B")[0] == "Tenacious Z, Tenacious Z"


@pytest.mark.parametrize(("choice", "top", "discarded"), [("discard", "Howl", "King Rex"), ("decline", "King Rex", "")])
def test_walker_discards_the_top_card_or_leaves_it(choice, top, discarded):
    t = Table(seat("Walker", "King Rex, Howl")).do("play Walker on A").offers("discard King Rex", "decline").do(choice)
    assert (t.deck()[0], t.discard()) == (top, discarded)


def test_grave_robbing_takes_any_card_but_itself_from_the_discard_pile():
    t = Table(seat("Grave Robbing", discard="King Rex, Howl")).do("play Grave Robbing")
    assert t.offers("take King Rex", "take Howl").do("take Howl").hand() == "Howl"


def test_lend_a_hand_shuffles_any_discards_but_itself_into_the_deck():
    t = Table(seat("Lend a Hand", "Upgrade, Rampage, Overrun", "King Rex, Outbreak, Zombie Lord")).do(
        "play Lend a Hand"
    )
    t.offers("King Rex", "Outbreak", "Zombie Lord", "decline").do("shuffle King Rex", "shuffle Outbreak", "stop")
    assert t.discard() == "Lend a Hand, Zombie Lord" and {"King Rex", "Outbreak"} <= set(t.deck())
    assert [name for name in t.deck() if name not in ("King Rex", "Outbreak")][:3] != ["Upgrade", "Rampage", "Overrun"]


def test_mall_crawl_discards_any_number_of_one_name_from_the_deck():
    t = Table(seat("Mall Crawl", "Upgrade, Rampage, Overrun")).do("play Mall Crawl", "discard Walker")
    t.offers("discard Walker", "stop").do("discard Walker", "discard Walker", "stop")
    assert t.discard() == "Mall Crawl, Walker, Walker, Walker" and t.deck()[:3] != ["Upgrade", "Rampage", "Overrun"]


def test_not_enough_bullets_takes_any_number_of_one_minion_from_the_discard_pile():
    t = Table(seat("Not Enough Bullets", discard="Walker, Walker, King Rex, Howl")).do("play Not Enough Bullets")
    t.offers("take Walker", "take King Rex", "decline").do("take Walker").offers("take Walker", "stop").do("take")
    assert t.settled and t.hand() == "Walker, Walker"


def test_outbreak_gives_an_extra_minion_for_a_base_where_you_have_none():
    t = Table(seat("Outbreak, King Rex, Armor Stego", a="Walker"), seat(c="Invader"))
    t.do("play King Rex on B", "play Outbreak").offers("play Armor Stego on C", END)


def test_overrun_keeps_others_minions_from_being_played_here_until_your_next_turn():
    t = Table(seat("Overrun, King Rex"), seat("Invader")).do("play Overrun", "attach to A", "play King Rex on A", END)
    t.offers("play Invader on B", "play Invader on C", END).do(END)
    assert t.discard() == "Overrun" and t.do(END).can("play Invader on A")


def test_they_keep_coming_must_play_a_minion_from_the_discard_pile():
    t = Table(seat("They Keep Coming, Armor Stego", discard="King Rex, Walker, Howl")).do("play They Keep Coming")
    t.offers("play King Rex", "play Walker").do("play King Rex on B")
    assert t.at("B")[0] == "King Rex" and t.can("play Armor Stego")


def test_theyre_coming_to_get_you_lets_your_minion_for_this_base_come_from_the_discard_pile():
    t = Table(seat("They're Coming to Get You", discard="King Rex, Armor Stego"), seat(discard="Invader"))
    t.do("play They're Coming", "attach to B").offers("play King Rex on B", "play Armor Stego on B", END)
    t.do("play King Rex").offers(END).do(END).offers(END).do(END).offers("play Armor Stego on B", END)
