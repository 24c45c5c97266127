import pytest

from tests.simcore.smash_up.table import END, Table, seat

TWO = "Howl, Howl"
THREE = "Howl, Howl, Upgrade"


def test_spectre_uses_up_a_play_from_the_discard_pile():
    t = Table(seat("King Rex", discard="Spectre, Ghost")).offers("play King Rex", "play Spectre", END)
    assert t.do("play Spectre on B").offers(END).at("B")[0] == "Spectre"


def test_spectre_needs_a_hand_of_at_most_two():
    t = Table(seat(THREE, discard="Spectre"))
    assert not t.can("play Spectre") and t.do("play Howl").can("play Spectre")


def test_spectre_keeps_to_the_limits_of_the_play():
    t = Table(seat("Outbreak, Walker", discard="Spectre"), seat(c="Overrun"))
    t.do("play Walker on A", "decline", "play Outbreak").offers("play Spectre on B", END)


def test_spectre_is_only_for_its_owner():
    Table(seat(), seat(discard="Spectre")).offers(END)


def test_spectre_can_be_commissions_extra():
    t = Table(seat("Commission", discard="Spectre")).do("play Commission", "play Spectre on A")
    assert t.at("A")[0] == "Spectre"


@pytest.mark.parametrize(("hand", "power", "returned"), [(TWO, 6, False), (THREE, 3, True)])
def test_haunting_is_strong_and_safe_while_its_player_holds_at_most_two(hand, power, returned):
    t = Table(seat("Beam Up"), seat(hand, a="Haunting"))
    assert t.power("Haunting") == power
    assert ("Haunting" in t.do("play Beam Up").hand(1)) == returned


def test_haunting_is_safe_from_minions_but_not_from_your_cards():
    t = Table(seat("Ninja Master"), seat("Beam Up", a="Haunting")).do("play Ninja Master on A", "destroy Haunting")
    assert t.do(END, "play Beam Up", "return Haunting").hand(1) == "Haunting"


def test_haunting_ignores_sleep_spores_only_while_the_hand_is_small():
    t = Table(seat(THREE, a="Haunting"), seat(a="Sleep Spores"))
    assert t.power("Haunting") == 2 and t.do("play Upgrade").power("Haunting") == 8


def test_spirit_may_pay_a_minions_current_power_to_destroy_it():
    t = Table(seat(f"Spirit, {THREE}"), seat(b="Invader (2)")).do("play Spirit on A")
    t.offers("choose Spirit", "choose Invader").do("choose Invader").offers("yes", "decline")
    t.do("yes", "discard Upgrade")
    assert t.settled and (t.hand(), t.discard(1)) == ("Howl", "Invader")


def test_spirit_destroys_nothing_if_you_decline():
    t = Table(seat(f"Spirit, {THREE}"), seat(b="Invader")).do("play Spirit on A", "choose Invader", "decline")
    assert (t.hand(), t.discard(1)) == (THREE, "")


def test_spirit_takes_no_part_payment():
    t = Table(seat(f"Spirit, {TWO}"), seat(b="Invader")).do("play Spirit on A", "choose Invader")
    assert t.settled and (t.hand(), t.discard(1)) == (TWO, "")


@pytest.mark.parametrize("hand", ["Spirit", "Spirit, Howl"])
def test_spirit_destroys_a_minion_of_no_power_for_nothing(hand):
    t = Table(seat(hand), seat(b="Invader + Poison")).do("play Spirit on A", "choose Invader", "yes")
    assert (t.discard(0), t.discard(1)) == ("", "Invader, Poison")


def test_ghost_may_discard_one_card():
    t = Table(seat(f"Ghost, {THREE}")).do("play Ghost on A").offers("discard Howl", "discard Upgrade", "decline")
    assert t.do("discard Upgrade").settled and t.hand() == TWO


def test_across_the_divide_takes_any_number_of_minions_of_one_name():
    t = Table(seat("Across the Divide", discard="Ghost, Ghost, Ghost, Spirit, Howl")).do("play Across")
    t.offers("take Ghost", "take Spirit", "decline").do("take Ghost").offers("take Ghost", "stop")
    assert t.do("take Ghost", "stop").hand() == "Ghost, Ghost"


def test_door_to_the_beyond_helps_your_minions_here_while_you_hold_at_most_two():
    t = Table(seat(f"Door to the Beyond, King Rex, {TWO}", a="Ghost", b="Spirit"), seat(a="Invader"))
    assert t.do("play Door", "attach to A").totals("A") == [2, 3]
    assert t.do("play King Rex on A").totals("A") == [13, 3] and t.power("Spirit") == 3


def test_ghostly_arrival_gives_a_minion_and_an_action_to_keep():
    t = Table(seat(f"Ghostly Arrival, King Rex, Armor Stego, War Raptor, {TWO}")).do("play Ghostly Arrival")
    t.do("play King Rex on A", "play Howl", "play Armor Stego on B").offers(END)


def test_incorporeal_goes_on_a_minion_of_yours():
    t = Table(seat("Incorporeal", a="Ghost, Spirit"), seat(a="Invader")).do("play Incorporeal")
    t.offers("attach to Ghost", "attach to Spirit")


@pytest.mark.parametrize(
    "play", [["play Poison"], ["play Beam Up"], ["play Disintegrator"], ["play Ninja Master on A", "destroy Ghost"]]
)
def test_incorporeal_stops_other_players_cards(play):
    t = Table(seat("Poison, Beam Up, Disintegrator, Ninja Master"), seat(a="Ghost + Incorporeal"))
    assert t.do(*play).at("A")[1] == "Ghost + Incorporeal"


def test_incorporeal_lets_your_own_cards_work_and_can_be_destroyed():
    t = Table(seat("Howl", a="Ghost + Incorporeal"), seat("Disenchant"))
    assert t.do("play Howl").power("Ghost") == 3 and t.do(END, "play Disenchant").at("A")[0] == "Ghost"


def test_incorporeal_stops_an_action_that_is_already_attached():
    t = Table(seat("Incorporeal", a="King Rex + 1:Poison")).do("play Incorporeal")
    assert t.power("King Rex") == 7


def test_make_contact_must_be_your_only_card():
    t = Table(seat("Make Contact, King Rex"), seat(a="Invader")).offers("play King Rex", END)
    t.do("play King Rex on B", "play Make Contact").offers("attach to King Rex", "attach to Invader")


def test_make_contact_does_not_take_a_protected_minion():
    t = Table(seat("Make Contact"), seat(a="Shinobi + Smoke Bomb")).do("play Make Contact")
    assert (t.totals("A"), t.discard()) == ([0, 3], "Make Contact")


@pytest.mark.parametrize(("hand", "totals"), [("Mass Enchantment, Howl", [0, 3]), ("Mass Enchantment", [3, 0])])
def test_make_contact_from_another_deck_needs_an_empty_hand(hand, totals):
    t = Table(seat(hand), seat(deck="Make Contact", a="Invader"))
    assert t.do("play Mass Enchantment").totals("A") == totals


@pytest.mark.parametrize(("hand", "held"), [("Séance", 5), (f"Séance, {TWO}", 5), (f"Séance, {THREE}", 3)])
def test_seance_refills_a_hand_of_at_most_two(hand, held):
    assert Table(seat(hand)).do("play Séance").held() == held


@pytest.mark.parametrize(("hand", "vp"), [(TWO, 1), (THREE, 0)])
def test_shady_deal_pays_a_hand_of_at_most_two(hand, vp):
    assert Table(seat(f"Shady Deal, {hand}")).do("play Shady Deal").vp == [vp, 0]


def test_the_dead_rise_must_play_a_minion_with_less_power_than_the_discards():
    t = Table(seat(f"The Dead Rise, War Raptor, King Rex, {TWO}", discard="Ghost, Spirit")).do("play The Dead Rise")
    t.do("discard Howl", "discard Howl", "discard War Raptor", "stop").offers("play Ghost", "play War Raptor")
    assert t.do("play War Raptor on B").at("B")[0] == "War Raptor" and t.can("play King Rex")


def test_the_dead_rise_may_discard_nothing():
    t = Table(seat("The Dead Rise, Howl", discard="Ghost")).do("play The Dead Rise", "decline")
    assert t.settled and (t.hand(), t.discard()) == ("Howl", "Ghost, The Dead Rise")
