import pytest

from simcore.kernels.layout import Outcome
from tests.simcore.smash_up.factions.obligatory_cthulhu_set.madness import (
    CHOSEN,
    LOCALS,
    SERVITOR,
    left,
    locals_,
    mad,
    running_low,
)
from tests.simcore.smash_up.table import END, TOOTH, Table, seat


def ending(*seats):
    """The end of a turn, for seats given as their VP and their number of Madness cards."""
    return Table(*(seat(discard=mad(cards), vp=vp, factions="Elder Things") for vp, cards in seats)).do(END)


def test_the_madness_deck_has_30_cards_and_is_drawn_in_public():
    t = Table(seat("The Seal Is Broken, Howl"))
    assert (left(t), left(t.do("play The Seal Is Broken")), t.known(1, 0)) == (30, 29, "Madness")


@pytest.mark.parametrize(("held", "outcome"), [(21, Outcome.PLAYING), (22, Outcome.CAPPED)])
def test_a_player_has_room_for_62_cards_and_no_more(held, outcome):
    t = Table(seat("The Seal Is Broken", more={"supply": held})).do("play The Seal Is Broken")
    assert t.state["outcome"] == outcome


def test_madness_counts_toward_the_hand_limit_and_is_shuffled_into_a_new_deck():
    t = Table(seat(mad(11), factions="Innsmouth")).do(END)
    assert (t.hand(), t.discard()) == (mad(10), "Madness")
    t = Table(seat("Mystic Studies", discard=mad(1), rest="discard", factions="Innsmouth")).do("play Mystic Studies")
    assert "Madness" in [*t.deck(), *t.hand().split(", ")]


def test_the_end_counts_madness_in_the_hand_the_deck_and_the_discard_pile():
    t = Table(seat(mad(1), mad(2), mad(2), vp=15, factions="Innsmouth"), seat(vp=12)).do(END)
    assert (t.vp, t.winner) == ([13, 12], 0)


def test_the_best_total_wins_though_another_player_ended_the_game():
    t = ending((15, 8), (12, 1))
    assert (t.vp, t.winner) == ([11, 12], 1)


def test_a_tie_on_vp_and_madness_is_a_shared_win():
    assert ending((15, 6), (14, 2), (14, 2)).state["win"][:3].tolist() == [0, 0.5, 0.5]


def test_a_talent_is_used_once_in_each_of_your_play_phases_from_the_first_and_takes_no_play():
    t = Table(seat(mad(3, "Librarian"), "Howl, Howl")).do("play Librarian on A", "use Librarian", "play Howl")
    t.offers(END).do(END).offers(END).do(END, "use Librarian")
    assert t.hand() == mad(1, "Howl")


def test_a_talent_on_an_action_belongs_to_its_controller():
    t = Table(seat(a="Gate to Beyond {owner = 1}")).do("use Gate to Beyond")
    assert t.hand() == "Madness" and not t.do(END).can("use Gate to Beyond")


def test_the_last_madness_cards_go_clockwise_from_the_current_player():
    t = running_low(3, seat(), seat("Insanity"), seat(), position={"current": 1}).do("play Insanity")
    assert (t.hand(2), t.hand(0), left(t)) == (mad(2), mad(1), 0)


def test_revealing_until_stops_when_the_deck_runs_out():
    t = Table(seat("Cthulhu Fhtagn", "King Rex, Howl", rest="discard")).do("play Cthulhu Fhtagn")
    assert (t.hand(), t.deck()) == ("Howl", ["King Rex"])


def test_revealing_until_remakes_a_deck_that_is_empty_at_the_start():
    t = Table(seat("Cthulhu Fhtagn", rest="discard")).do("play Cthulhu Fhtagn")
    while not t.settled:
        t.take(0)
    assert (t.held(), t.discard()) == (2, "Cthulhu Fhtagn")


def test_1_a_tie_at_the_end_goes_to_the_player_with_fewer_madness():
    t = ending((15, 4), (14, 3), (12, 0))
    assert (t.vp, t.winner) == ([13, 13, 12], 1)


def test_1_madness_does_not_break_a_tie_that_keeps_the_game_going():
    t = ending((15, 4), (15, 0))
    assert (t.vp, t.winner, t.settled) == ([15, 15], None, True)


def test_2_madness_played_to_draw_two_still_counts():
    t = Table(seat(mad(2), "Howl, Howl", vp=15, factions="Innsmouth")).do("play Madness", "option 1:").offers(END)
    assert (t.hand(), t.discard(), t.do(END).vp) == (mad(1, "Howl", "Howl"), "Madness", [14, 0])


def test_2_sending_madness_back_takes_the_action_and_draws_nothing():
    t = Table(seat(mad(2), vp=15, factions="Innsmouth")).do("play Madness", "option 2:").offers(END)
    assert (t.hand(), t.discard(), left(t), t.do(END).vp) == ("Madness", "", 29, [15, 0])


@pytest.mark.parametrize(
    "choices", [["use Professor"], ["use Librarian"], ["play Madness Unleashed", "discard Madness", "stop", "decline"]]
)
def test_2_discarded_madness_is_still_yours(choices):
    assert Table(seat(mad(2, "Madness Unleashed"), vp=15, a="Professor, Librarian")).do(*choices, END).vp == [14, 0]


def test_3_four_cards_work_for_free_with_no_madness_left():
    hand = "Whispers in Darkness, Corruption, The Seal Is Broken, Professor, Librarian"
    t = running_low(0, seat(hand, a="Gate to Beyond"), seat(a="King Rex"))
    t.do("play Whispers in Darkness", "play Corruption", "play The Seal Is Broken")
    t.do("play Professor on B", "use Gate to Beyond", "play Librarian on A")
    assert (t.hand(), t.vp, t.discard(1)) == ("", [1, 0], "King Rex")


def test_3_recruitment_gives_only_as_many_extras_as_there_was_madness():
    running_low(0, seat("Recruitment, King Rex, Armor Stego")).do("play Recruitment", "play King Rex on A").offers(END)
    t = running_low(1, seat("Recruitment, King Rex, Armor Stego, Armor Stego")).do("play Recruitment", "yes")
    t.do("play King Rex on A", "play Armor Stego on A").offers(END)


def test_3_chosen_and_things_best_not_known_give_nothing_with_no_madness_left():
    t = running_low(0, seat("Things Best Not Known", a=CHOSEN), seat("Shinobi", a="King Rex (9)"), bases="Jungle Oasis")
    t.do(END).offers("use Things Best Not Known", "pass").do("use Things Best Not Known", "choose Cthulhu's Chosen")
    assert (t.seat, t.power(CHOSEN)) == (1, 3)


def test_3_a_player_who_cannot_draw_madness_counts_as_not_drawing():
    t = running_low(1, seat("Shoggoth", a="King Rex"), seat(a="Invader"), seat(a="Gnome")).do("play Shoggoth", "1> yes")
    assert t.at("A") == ["King Rex, Shoggoth", "Invader", ""]
    assert running_low(0, seat("Mi-go")).do("play Mi-go on A", "yes").held() == 1


@pytest.mark.parametrize(("option", "pile", "cards"), [("option 1:", 1, 29), ("option 2:", 0, 30)])
def test_4_madness_played_from_another_deck_becomes_yours(option, pile, cards):
    t = Table(seat("Mass Enchantment"), seat(deck=mad(1), factions="Innsmouth")).do("play Mass Enchantment", option)
    assert (t.discard(), t.discard(1), left(t)) == (mad(pile, "Mass Enchantment"), "", cards)
    assert "Madness" not in t.deck(1)


def test_5_elder_thing_with_one_other_minion_goes_under_and_destroys_nothing():
    t = Table(seat("Elder Thing", a="Byakhee")).do("play Elder Thing on A")
    assert t.settled and (t.at("A")[0], t.deck()[-1]) == ("Byakhee", "Elder Thing")


def test_5_elder_thing_goes_under_if_one_of_the_two_survives():
    t = Table(seat("Elder Thing", a="Byakhee, Warbot")).do("play Elder Thing on A", "option 1:")
    assert t.settled and (t.deck()[-1], t.discard()) == ("Elder Thing", "Byakhee")


def test_5_bases_and_your_own_cards_affect_elder_thing():
    t = Table(seat(a="King Rex (8)"), seat(a="Elder Thing"), bases="Temple of Goju").do(END)
    assert t.deck(1)[-1] == "Elder Thing"
    t = Table(seat(a="King Rex (18)"), seat(b="Elder Thing"), bases="Ninja Dojo").do(
        END, "use A", "destroy Elder Thing"
    )
    assert t.discard(1) == "Elder Thing"
    assert Table(seat("Beam Up", a="Elder Thing")).do("play Beam Up").hand() == "Elder Thing"


def test_6_shoggoth_needs_6_power_of_your_own():
    t = Table(seat("Shoggoth", a="Mi-go, Byakhee", b="Mi-go, Mi-go"), seat(a="King Rex", c="Nukebot (9)"))
    t.offers("play Shoggoth on B", END)


def test_6_shoggoth_can_be_moved_anywhere():
    assert Table(seat("Invasion", a="Shoggoth")).do("play Invasion", "move to B").at("B")[0] == "Shoggoth"


def test_6_shoggoth_needs_its_6_power_however_it_is_played():
    t = Table(seat("They Keep Coming", discard="Shoggoth", a="Zombie Lord", b="Mi-go, Mi-go"))
    assert t.do("play They Keep Coming", "1> yes").at("B")[0] == "Mi-go, Mi-go, Shoggoth"
    t = Table(seat("They Keep Coming", discard="Shoggoth", a="Zombie Lord")).do("play They Keep Coming")
    assert t.settled and t.discard() == "Shoggoth, They Keep Coming"


def test_6_a_shoggoth_that_must_be_played_and_has_no_legal_base_is_discarded():
    t = Table(seat("Transmogrify", "Shoggoth", rest="discard", a="Elder Thing")).do("play Transmogrify")
    assert t.settled and (t.deck(), t.discard().count("Shoggoth")) == ([], 2)


def test_6_shoggoth_never_destroys_your_own_minions():
    t = Table(seat("Shoggoth", a="King Rex")).do("play Shoggoth", "1> decline")
    assert t.settled and t.at("A")[0] == "King Rex, Shoggoth"


def test_7_chosen_may_draw_once_before_each_base():
    t = Table(seat(a="King Rex (12)", b=CHOSEN), seat("Shinobi", b="Nukebot (13)"), bases="Jungle Oasis, Tar Pits")
    t.do(END, "score A", "use Cthulhu's Chosen", "1> pass", "use Cthulhu's Chosen")
    assert (t.power(CHOSEN), t.hand()) == (7, mad(2))


def test_7_each_chosen_pays_for_itself():
    t = Table(seat(a="King Rex (12)", b=CHOSEN, c=CHOSEN), seat("Shinobi"), bases="Jungle Oasis")
    assert t.do(END, "use Cthulhu's Chosen at B").powers(CHOSEN) == [3, 5]
    t.do("1> pass").offers("use Cthulhu's Chosen at C", "pass").do("use Cthulhu's Chosen")
    assert (t.powers(CHOSEN), t.hand()) == ([5, 5], mad(2))


def test_8_furthering_the_cause_pays_1_vp_for_two_deaths_before_victory_is_checked():
    t = Table(seat("Cannon", vp=14, a="Furthering the Cause"), seat(a="Collector, Zapbot"))
    t.do("play Cannon", "destroy Collector", "destroy Zapbot", END)
    assert (t.vp, t.winner) == ([15, 0], 0)


def test_8_furthering_the_cause_pays_nothing_if_its_base_scored():
    t = Table(seat("Cannon", a="Furthering the Cause"), seat(a="Collector, King Rex (12)"), bases="Jungle Oasis")
    assert t.do("play Cannon", "destroy Collector", END).vp == [0, 2]


def test_9_complete_the_ritual_discards_another_players_elder_thing_and_its_base_comes_next():
    rival = seat(a="Elder Thing, Gremlin", b="Byakhee")
    mine = seat("King Rex", a="Complete the Ritual", b="Laseratops")
    t = Table(mine, rival, bases="Cave of Shinies, Jungle Oasis", base_deck="Tar Pits", position={"phase": "start"})
    assert (t.discard(1), t.deck(1)[-1], t.vp, t.hand(), t.bases[0]) == (
        "Elder Thing",
        "Gremlin",
        [0, 0],
        "King Rex",
        "Tar Pits",
    )
    assert t.do("play King Rex on B", END).bases[1] == "Cave of Shinies"


def test_10_in_plain_sight_reads_printed_power():
    t = Table(seat("Crop Circles"), seat(a="In Plain Sight, The Locals + Upgrade, Armor Stego (1)"))
    assert t.do("play Crop Circles", "choose A").at("A")[1] == "In Plain Sight, The Locals + Upgrade"


def test_10_the_deep_ones_reads_current_power():
    mine = seat("The Deep Ones, The Deep Ones", a="The Locals + Upgrade, The Locals")
    t = Table(mine, position={"plays": [{"type": "action", "count": 2}]})
    assert t.do("play The Deep Ones", "play The Deep Ones").powers(LOCALS) == [3, 4]


def test_11_servitor_gives_vp_for_rlyeh_or_an_action_for_its_talent():
    t = Table(seat(), seat(discard="Howl", a=SERVITOR), bases="R'lyeh").do(END, "use A")
    assert (t.vp, t.discard(1)) == ([0, 1], "Howl, Servitor of Cthulhu")
    t = Table(seat(discard="Howl", a=SERVITOR), bases="R'lyeh").do("use Servitor")
    assert (t.vp, t.discard(), t.deck()[0]) == ([0, 0], SERVITOR, "Howl")


def test_11_a_protected_servitor_survives_and_still_fetches_an_action():
    t = Table(seat(discard="Howl", a=[f"{SERVITOR} + {TOOTH}"])).do("use Servitor", "put Howl")
    assert (t.at("A")[0], t.deck()[0]) == (SERVITOR, "Howl")


def test_11_a_warbot_gives_nothing_for_rlyeh():
    t = Table(seat(), seat(a="Warbot"), bases="R'lyeh").do(END, "use A")
    assert t.settled and (t.vp, t.at("A")[1]) == ([0, 0], "Warbot")


def test_12_madness_drawn_by_madness_unleashed_is_too_late_to_add_but_can_be_played():
    t = Table(seat(mad(2, "Madness Unleashed"), "Madness, Howl")).do("play Madness Unleashed")
    t.do("discard Madness", "discard Madness", "yes", "yes").offers("play Madness", "play Howl", END)
    assert t.do("play Madness", "option 2:", "play Howl").discard() == mad(2, "Howl", "Madness Unleashed")


def test_13_plateau_of_leng_gives_one_extra_for_the_locals_that_was_just_found():
    t = Table(seat(LOCALS, locals_(6)), bases="Plateau of Leng").do("play The Locals on A")
    t.offers("play The Locals on A", END).do("play The Locals").offers(END)
    assert t.hand() == locals_(5)


def test_14_ritual_site_goes_before_optional_abilities():
    t = Table(seat("Return to the Sea", a="The Locals (15)"), seat(a="Scout, First Mate"), bases="Ritual Site").do(END)
    t.offers("use Return to the Sea", "pass").do("use Return to the Sea")
    assert t.settled and (t.hand(1), t.discard(1), t.totals("B")) == ("", "", [0, 0])
    assert t.deck().count(LOCALS) == 10
