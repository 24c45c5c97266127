from tests.simcore.smash_up.table import END, LADDER, Table, seat

FIVE = "King Rex, Howl, Upgrade, Mole, Rampage, Laseratops"


def test_secret_agent_makes_another_player_discard_for_an_action():
    t = Table(seat("Howl, Gnome, Gremlin, King Rex"), seat("Howl, Spy", c="Secret Agent")).do("play King Rex on A")
    t.do("play Howl").offers("discard Gnome", "discard Gremlin").do("discard Gnome")
    assert (t.hand(), t.do(END, "play Howl").hand(1)) == ("Gremlin", "Spy")


def test_secret_agent_reacts_to_an_action_that_attaches():
    assert Table(seat("Upgrade, Gnome"), seat(a="Secret Agent")).do("play Upgrade").discard() == "Gnome"


def test_mole_may_play_one_action_before_its_base_scores():
    t = Table(seat(a="King Rex (8)"), seat("Augmentation, Howl, Spy", a="Mole"), bases="Jungle Oasis").do(END)
    t.offers("use Mole", "pass").do("1> use Mole").offers("play Augmentation", "play Howl")
    assert t.do("1> play Augmentation", "1> Mole").vp == [2, 2] and t.settled


def test_mole_waits_for_its_own_base():
    assert Table(seat("Howl", a="King Rex (12)", b="Mole"), bases="Jungle Oasis").do(END).settled


def test_mole_plays_an_action_whose_special_is_for_that_time():
    t = Table(seat("Live and Let Chum", a="Mole (16)"), seat(a="Gnome"), bases="Tar Pits")
    assert t.do(END, "use Mole").vp == [4, 0]


def test_operative_puts_any_of_the_top_cards_under_their_decks():
    t = Table(seat("Operative", "Howl"), seat(deck="Gnome"), seat(deck="Scout")).do("play Operative on A")
    t.offers("Howl", "Gnome", "Scout", "decline").do("Howl", "Scout", "stop")
    assert (t.deck(0)[-1], t.deck(1)[0], t.deck(2)[-1]) == ("Howl", "Gnome", "Scout")
    assert t.seen(2, 1) == {1: "Gnome"}


def test_spy_sorts_the_top_three_cards_in_secret():
    t = Table(seat("Spy", FIVE)).do("play Spy on A").offers("King Rex", "Howl", "Upgrade", "decline")
    t.do("Howl", "stop", "put King Rex")
    assert (t.deck()[:3], t.deck()[-1]) == (["Upgrade", "King Rex", "Mole"], "Howl")
    assert (t.seen(0, 0), t.seen(1, 0)) == ({1: "Upgrade", 2: "King Rex", 39: "Howl"}, {})


def test_discards_are_forever_mills_everybody_down_to_a_minion():
    t = Table(seat("Discards Are Forever", "Howl, Upgrade, Spy, Mole"), seat(deck="Gnome, Hideout")).do("play Discards")
    assert (t.discard(0), t.discard(1)) == ("Discards Are Forever, Howl, Spy, Upgrade", "Gnome")
    assert t.settled and t.deck()[0] == "Mole"


def test_for_my_eyes_only_sorts_the_top_five_cards():
    t = Table(seat("For My Eyes Only", FIVE)).do("play For")
    t.offers("King Rex", "Howl", "Upgrade", "Mole", "Rampage", "decline")
    t.do("Mole", "King Rex", "stop", "put Upgrade", "put Howl")
    assert (t.deck()[:4], t.deck()[-2:]) == (["Rampage", "Howl", "Upgrade", "Laseratops"], ["Mole", "King Rex"])
    assert t.seen(1, 0) == {}


def test_from_q_with_love_draws_three_and_discards_any_two():
    t = Table(seat("From Q With Love, Spy", FIVE)).do("play From").offers("Spy", "King Rex", "Howl", "Upgrade")
    assert t.do("discard Spy", "discard Howl").hand() == "King Rex, Upgrade"


def test_live_and_let_chum_destroys_a_small_minion_on_the_scoring_base():
    t = Table(seat("Live and Let Chum", a="King Rex (12)"), seat(a=LADDER, b="Scout"), bases="Jungle Oasis")
    t.offers(END).do(END, "use Chum").offers("destroy Collector", "destroy Invader").do("destroy Invader")
    assert t.vp == [2, 0]


def test_mindraker_leaves_your_own_specials():
    t = Table(seat("Mindraker, Shinobi"), seat("Shinobi", a="King Rex (16)"), bases="Tar Pits")
    assert t.do("play Mindraker", "attach to A", END, "use Shinobi").vp == [3, 4] and t.settled


def test_mindraker_holds_only_while_its_own_base_scores():
    t = Table(seat(discard="Tenacious Z", a="King Rex (16)"), seat(b="Mindraker"), seat("Shinobi"), bases="Tar Pits")
    assert t.do("use Tenacious Z", "play on B", END, "2> use Shinobi").vp == [4, 0, 3]


def test_permit_to_kill_discards_minions_and_orders_the_rest():
    t = Table(
        seat("Permit to Kill", "Spy"),
        seat(deck="Gnome, Hideout, Gremlin"),
        seat(deck="Howl, Upgrade"),
        seat(deck="Scout, Invader"),
    ).do("play Permit")
    t.do("put Hideout", "put Howl")
    assert (t.discard(1), t.discard(3), t.deck(0)[0]) == ("Gnome", "Invader, Scout", "Spy")
    assert (t.deck(1)[:2], t.deck(2)[:2]) == (["Hideout", "Gremlin"], ["Upgrade", "Howl"])
    assert (t.seen(0, 2), t.seen(2, 2)) == ({1: "Upgrade", 2: "Howl"}, {})


def test_the_base_is_not_enough_takes_a_minion_of_power_4_or_less_there():
    t = Table(seat("The Base Is Not Enough", a="King Rex"), seat(a=LADDER, b="Scout"), bases="Jungle Oasis")
    t.offers(END).do(END, "use Enough").offers("Collector", "Invader", "Laseratops").do("Laseratops")
    assert (t.vp, t.discard()) == ([2, 0], "King Rex, The Base Is Not Enough")


def test_the_spy_who_ditched_me_costs_a_minion_or_shows_the_hand():
    t = Table(seat("The Spy Who Ditched Me, Spy"), seat("Gnome, Gremlin, Hideout"), seat("Howl, Upgrade"))
    t.do("play Ditched").offers("discard Gnome", "discard Gremlin").do("1> discard Gnome")
    assert (t.hand(0), t.hand(1), t.known(0, 1), t.known(1, 2)) == ("Spy", "Gremlin, Hideout", "", "Howl, Upgrade")


def test_a_player_who_discards_their_last_minion_shows_nothing():
    t = Table(seat("The Spy Who Ditched Me"), seat("Gnome, Hideout")).do("play Ditched")
    assert (t.hand(1), t.known(0, 1)) == ("Hideout", "")
