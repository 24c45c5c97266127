import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_doctor_when_may_return_and_replay_another_of_your_minions():
    t = Table(seat("Doctor When, Scout", b="Invader"), seat(a="Gnome")).do("play Doctor When on A")
    t.offers("Invader", "decline").do("Invader").offers("play Invader", "decline").do("play Invader on C")
    assert (t.vp, t.at("C")[0]) == ([1, 0], "Invader")


def test_doctor_when_declined_plays_nothing():
    Table(seat("Doctor When, Invader", b="Invader")).do("play Doctor When on A", "decline").offers(END)


@pytest.mark.parametrize(("card", "answers"), [("Do Over!", []), ("Doctor When", ["Invader"])])
def test_a_borrowed_minion_returns_to_its_owner_and_is_not_replayed(card, answers):
    t = Table(seat(card, b="Invader {owner = 1}"))
    t.do("play Doctor When on A" if answers else "play Do Over!", *answers)
    assert t.settled and t.hand(1) == "Invader"


def test_do_over_replays_nothing_if_the_minion_stays():
    t = Table(seat("Do Over!, Invader", a="Invader"), seat(a="Sprout, Entangled")).do("play Do Over!")
    assert t.settled and (t.at("A")[0], t.vp) == ("Invader", [0, 0])


def test_repeater_perfect_must_put_a_discarded_action_on_top():
    t = Table(seat("Repeater Perfect", discard="Howl, Wormhole, Jumper")).do("play Repeater Perfect on A")
    assert t.offers("Howl", "Wormhole").do("Howl").deck()[0] == "Howl" and t.seen(1, 0) == {1: "Howl"}


def test_time_raider_puts_a_discarded_card_under_the_deck_once_a_turn():
    t = Table(seat(discard="Howl, Jumper", a="Time Raider")).do("use Time Raider").offers("Howl", "Jumper")
    assert t.do("Jumper").offers(END).deck()[-1] == "Jumper"


@pytest.mark.parametrize(("answer", "piles"), [("1> use Jumper", ("Jumper", "")), ("1> pass", ("", "Jumper"))])
def test_jumper_may_go_to_the_hand_and_still_counts_as_destroyed(answer, piles):
    t = Table(seat("Seeing Stars"), seat(a="Jumper"), bases="Cave of Shinies").do("play Seeing Stars", answer)
    assert (t.hand(1), t.discard(1)) == piles and t.vp == [0, 1]


def test_each_jumper_may_come_back_from_a_scored_base():
    t = Table(seat(a="Jumper (10), Jumper"), bases="Jungle Oasis").do(END)
    t.take(0)
    assert (t.do("pass").hand(), t.discard()) == ("Jumper", "Jumper")


@pytest.mark.parametrize(("option", "left"), [("option 1:", "Howl, Wormhole"), ("option 2:", "Jumper, King Rex")])
def test_gigawatts_shuffles_in_all_minions_or_all_actions(option, left):
    t = Table(seat("1.21 Gigawatts", discard="Howl, Wormhole, Jumper, King Rex")).do("play Gigawatts", option)
    assert (t.discard(), len(t.deck())) == (f"1.21 Gigawatts, {left}", 37)


def test_gigawatts_may_name_a_type_that_is_not_there():
    t = Table(seat("1.21 Gigawatts", discard="Jumper")).do("play Gigawatts", "option 2:")
    assert t.discard() == "1.21 Gigawatts, Jumper"


def test_do_over_must_return_one_of_your_minions():
    Table(seat("Do Over!", a="Invader", b="Jumper"), seat(a="Gnome")).do("play Do Over!").offers("Invader", "Jumper")


@pytest.mark.parametrize("card", ["Gnome", "Upgrade", "Flame Trap"])
def test_into_the_time_slip_returns_any_card_in_play(card):
    t = Table(seat("Into the Time Slip", a="Jumper"), seat(b="Gnome + Upgrade, Flame Trap")).do("play Into")
    assert t.offers("Jumper", "Gnome", "Upgrade", "Flame Trap").do(f"return {card}").hand(1) == card


def test_its_astounding_must_play_a_discarded_action():
    t = Table(seat("It's Astounding", discard="Howl, Upgrade, Jumper", a="King Rex")).do("play Astounding")
    assert t.offers("play Howl", "play Upgrade").do("play Upgrade").at("A")[0] == "King Rex + Upgrade"


def test_stasis_field_keeps_a_base_from_scoring_until_your_next_turn():
    t = Table(seat("Stasis Field"), seat(a="King Rex, Nukebot"), bases="Jungle Oasis")
    t.do("play Stasis Field", "attach to A", END, END)
    assert (t.vp, t.discard(), t.do(END).vp) == ([0, 0], "Stasis Field", [0, 2])


def test_time_is_fleeting_picks_the_replacement_from_the_discarded_bases():
    position = {"base_discard": ["Tar Pits", "Ninja Dojo"]}
    t = Table(
        seat(a="King Rex (12)"),
        seat("Time Is Fleeting"),
        bases="Jungle Oasis",
        base_deck="Tortuga",
        position=position,
    )
    t.do(END, "1> use Fleeting").offers("Tar Pits", "Ninja Dojo").do("1> Tar Pits")
    assert (t.bases[0], t.saved["base_deck"][0]) == ("Tar Pits", "Tortuga")
    assert sorted(t.saved["base_discard"]) == ["Jungle Oasis", "Ninja Dojo"]


def test_time_is_fleeting_needs_a_discarded_base():
    t = Table(seat("Time Is Fleeting", a="King Rex (12)"), bases="Jungle Oasis").do(END)
    assert t.settled and t.hand() == "Time Is Fleeting"


def test_time_walk_gives_two_extras_and_two_cards_and_goes_under_the_deck():
    t = Table(seat("Time Walk, Jumper, Jumper, Howl", "Howl, King Rex")).do("play Time Walk")
    assert (t.held(), t.deck()[-1], t.discard()) == (5, "Time Walk", "")
    t.do("play Jumper on A", "play Howl", "play Jumper on A").offers(END)


def test_wormhole_shuffles_in_any_of_your_minions_on_the_scored_base():
    t = Table(seat("Wormhole", a="King Rex, Laseratops", b="Jumper"), seat(a="Gnome"), bases="Jungle Oasis")
    t.offers(END).do(END, "use Wormhole").offers("King Rex", "Laseratops", "decline").do("King Rex", "stop")
    assert (t.vp, t.discard()) == ([2, 0], "Laseratops, Wormhole") and "King Rex" in t.deck()
