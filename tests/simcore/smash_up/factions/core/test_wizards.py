import pytest

from tests.simcore.smash_up.table import END, Table, seat


def test_archmage_gives_an_extra_action_in_each_of_your_turns():
    t = Table(seat("Archmage, Howl, Howl, Tooth and Claw... and Guns, Upgrade, Rampage"), seat("Howl, Howl"))
    t.do("play Howl", "play Archmage on A", "play Howl").offers(END).do(END, "play Howl").offers(END).do(END)
    t.do("play Upgrade", "play Rampage").offers(END)


def test_chronomage_gives_one_extra_action():
    t = Table(seat("Chronomage, Howl, Howl, Upgrade")).do("play Chronomage on A")
    t.do("play Howl", "play Howl").offers(END)


def test_enchantress_draws_a_card():
    assert Table(seat("Enchantress", "Scry")).do("play Enchantress on A").hand() == "Scry"


@pytest.mark.parametrize(
    ("choice", "hand", "top", "power"),
    [("take", "Howl", "Scry", 2), ("play", "", "Scry", 3), ("decline", "", "Howl", 2)],
)
def test_neophyte_may_take_or_play_a_revealed_action(choice, hand, top, power):
    t = Table(seat("Neophyte", "Howl, Scry")).do("play Neophyte on A").offers("take", "play", "decline").do(choice)
    assert (t.hand(), t.deck()[0], t.power("Neophyte")) == (hand, top, power)


def test_neophyte_leaves_a_minion_on_top():
    t = Table(seat("Neophyte", "King Rex")).do("play Neophyte on A")
    assert t.settled and t.deck()[0] == "King Rex"


def test_mass_enchantment_must_play_one_action_from_the_top_of_another_deck():
    t = Table(
        seat("Mass Enchantment", "Scry", a="Neophyte"),
        seat(deck="Howl, Zapbot"),
        seat(deck="Beam Up"),
        seat(deck="Gnome"),
    )
    t.do("play Mass Enchantment").offers("play 1:Howl", "play 2:Beam Up").do("play Howl")
    assert (t.power("Neophyte"), t.discard(0), t.discard(1)) == (3, "Mass Enchantment", "Howl")
    assert [t.deck(n)[0] for n in range(4)] == ["Scry", "Zapbot", "Beam Up", "Gnome"]


def test_mass_enchantment_controls_an_action_that_stays_in_play():
    t = Table(seat("Mass Enchantment"), seat("Gnome", "Flame Trap")).do("play Mass Enchantment", "attach to A")
    assert t.at("A") == ["Flame Trap", ""]
    assert t.do(END, "play Gnome on A").discard(1) == "Flame Trap, Gnome"


def test_mystic_studies_draws_two_cards():
    assert Table(seat("Mystic Studies", "Scry, Portal")).do("play Mystic Studies").hand() == "Portal, Scry"


def test_portal_takes_any_of_the_minions_in_the_top_five_and_orders_the_rest():
    t = Table(seat("Portal", "Scry, Archmage, Howl, King Rex, Neophyte, Chronomage")).do("play Portal")
    t.offers("take Archmage", "take King Rex", "take Neophyte", "decline").do("take Archmage", "take King Rex", "stop")
    t.offers("put Scry", "put Howl", "put Neophyte").do("put Neophyte", "put Howl")
    assert (t.hand(), t.deck()[:4]) == ("Archmage, King Rex", ["Neophyte", "Howl", "Scry", "Chronomage"])


def test_sacrifice_draws_a_minions_present_power_and_destroys_it():
    t = Table(seat("Sacrifice", a="Neophyte + Upgrade, King Rex"), seat(a="Invader")).do("play Sacrifice")
    t.offers("choose Neophyte", "choose King Rex").do("choose Neophyte")
    assert (t.held(), t.discard()) == (4, "Neophyte, Sacrifice, Upgrade")


def test_sacrifice_draws_even_if_the_minion_survives():
    t = Table(seat("Sacrifice", a="Warbot")).do("play Sacrifice")
    assert (t.held(), t.at("A")[0]) == (4, "Warbot")


def test_scry_fetches_any_action_from_the_deck_and_shuffles():
    t = Table(seat("Scry", "King Rex, Archmage, Neophyte", "Portal")).do("play Scry")
    assert not any(t.can(phrase) for phrase in ("take King Rex", "take Portal", "decline"))
    assert t.do("take Time Loop").hand() == "Time Loop" and t.deck()[:3] != ["King Rex", "Archmage", "Neophyte"]


def test_summon_gives_one_extra_minion():
    t = Table(seat("Summon, King Rex, Armor Stego, Armor Stego")).do("play Summon")
    t.do("play King Rex on A", "play Armor Stego on B").offers(END)


def test_time_loop_gives_two_extra_actions():
    Table(seat("Time Loop, Howl, Howl, Upgrade")).do("play Time Loop", "play Howl", "play Howl").offers(END)


def test_winds_of_change_trades_the_hand_for_five_cards_and_an_extra_action():
    t = Table(seat("Winds of Change, Howl, Howl", "Upgrade, Rampage, Augmentation", rest="discard", factions="Wizards"))
    t.do("play Winds of Change")
    assert (t.hand(), t.deck()) == ("Augmentation, Howl, Howl, Rampage, Upgrade", [])
    t.do("play Howl").offers(END)


def test_winds_of_change_shuffles_even_an_empty_hand_in():
    top = "Archmage, Howl, King Rex, Portal, Scry"
    t = Table(seat("Winds of Change", top)).do("play Winds of Change")
    assert t.held() == 5 and t.hand() != top
