"""What answers an event, and in what order."""

import pytest

from tests.simcore.smash_up.table import END, TOOTH, Table, seat


@pytest.mark.parametrize("base", ["Tar Pits", "Cave of Shinies"])
def test_clearing_a_scored_base_is_not_destruction(base):
    t = Table(seat("Howl", a="Nukebot (20), Microbot Archive"), seat("Gnome", a="Gremlin, Buccaneer"), bases=base).do(
        END
    )
    assert (t.vp, t.hand(0), t.hand(1)) == ([4, 3 if base == "Tar Pits" else 2], "Howl", "Gnome")
    assert (t.discard(0), t.discard(1)) == ("Microbot Archive, Nukebot", "Buccaneer, Gremlin")


@pytest.mark.parametrize("action", ["Beam Up", "Disintegrator"])
def test_other_ways_of_leaving_are_not_destruction(action):
    t = Table(seat(f"{action}, Scout"), seat(a="Gremlin"), bases="Cave of Shinies").do(f"play {action}")
    assert (t.vp, t.hand(0), t.held(1)) == ([0, 0], "Scout", action == "Beam Up")


@pytest.mark.parametrize(
    ("minion", "moves"), [("Warbot", []), ("Buccaneer", ["1> move to B"]), (f"King Rex + {TOOTH}", [])]
)
def test_a_minion_that_survives_was_not_destroyed(minion, moves):
    t = Table(seat("Ninja Master"), seat(a=minion), bases="Cave of Shinies").do(
        "play Master on A", "destroy 1:", *moves
    )
    assert t.settled and t.vp == [0, 0]


def test_a_destroyed_action_is_no_minion_to_the_cave_or_the_pits():
    for base in ("Cave of Shinies", "Tar Pits"):
        t = Table(seat("Disenchant"), seat(a="Flame Trap"), bases=base).do("play Disenchant")
        assert (t.vp, t.discard(1)) == ([0, 0], "Flame Trap")


def test_a_minion_sent_under_the_deck_by_tar_pits_still_counts_as_destroyed():
    t = Table(seat("Seeing Stars, Shinobi"), seat(deck="Gnome", a="Gremlin"), bases="Tar Pits").do("play Seeing Stars")
    t.offers("resolve A for Gremlin", "resolve 1:Gremlin at A").do("resolve A for Gremlin")
    assert (t.hand(0), t.hand(1), t.deck(1)[-1]) == ("", "Gnome", "Gremlin")


def test_destruction_runs_on_through_nukebots_gremlins_and_buccaneers():
    t = Table(
        seat("Sacrifice", a="Nukebot, Zapbot"), seat(a="Nukebot"), seat(a="Gremlin, Buccaneer"), bases="Cave of Shinies"
    )
    t.do("play Sacrifice", "choose Nukebot", "resolve 0:Nukebot at A", "2> move to B").resolve()
    assert (t.at("A"), t.at("B"), t.vp) == (["", "", ""], ["", "", "Buccaneer"], [2, 1, 1])
    assert (t.held(0), t.held(2)) == (4, 1)


def test_a_group_is_picked_first_and_destroyed_together():
    t = Table(seat("Cannon"), seat(a="Microbot Fixer, Microbot Alpha")).do("play Cannon", "destroy Fixer")
    assert t.settled and t.at("A")[1] == "Microbot Alpha"  # It had 3 power when the picks were made.


def test_survival_of_the_fittest_judges_every_base_before_it_destroys():
    t = Table(
        seat("Survival of the Fittest", a="King Rex", b="Armor Stego"), seat(a="Microbot Fixer", b="Microbot Alpha")
    )
    assert t.do("play Survival").discard(1) == "Microbot Fixer"


@pytest.mark.parametrize(
    ("group", "drawn"),
    [("Microbot Archive, Microbot Guard, Microbot Guard, Zapbot", 3), ("Microbot Archive, Microbot Alpha, Zapbot", 3)],
)
def test_an_archive_in_a_destroyed_group_draws_for_each_microbot_in_it(group, drawn):
    assert Table(seat("Powderkeg", a="Pirate King"), seat(a=group)).do("play Powderkeg").resolve().held(1) == drawn


@pytest.mark.parametrize(
    ("card", "moves"),
    [
        ("Ninja Master", ["play Ninja Master on A", "destroy Brownie"]),
        ("Beam Up", ["play Beam Up"]),
        ("Poison", ["play Poison"]),
        ("Augmentation", ["play Augmentation"]),
        ("Assassination", ["play Assassination", END]),
    ],
)
def test_brownie_answers_each_kind_of_played_card_once(card, moves):
    assert Table(seat(f"{card}, ?, ?, ?, ?, ?"), seat(a="Brownie")).do(*moves).held(0) == 3


def test_each_brownie_answers_for_itself():
    t = Table(seat("Crop Circles, ?, ?, ?, ?, ?"), seat(a="Brownie, Brownie")).do("play Crop Circles", "choose A")
    assert t.resolve().held(0) == 1


def test_brownie_does_not_answer_what_it_is_protected_from_or_what_was_not_played():
    assert Table(seat("Beam Up, Scout"), seat(a="Brownie, Hideout")).do("play Beam Up").hand() == "Scout"
    t = Table(seat("Scout"), seat(b="Brownie"), bases="Mushroom Kingdom", position={"phase": "start"}).do("use A")
    assert (t.hand(), t.at("A")[1]) == ("Scout", "Brownie")
    t = Table(seat("Sacrifice", a="Nukebot"), seat(a="Brownie")).do("play Sacrifice")
    assert (t.held(), t.discard(1)) == (5, "Brownie")


def test_standing_effects_apply_to_a_minion_before_its_ability():
    t = Table(seat("Saucy Wench"), seat(a="Collector, Microbot Guard"), bases="The Central Brain")
    t.do("play Saucy Wench on A").offers("destroy Microbot Guard", "decline")
    t = Table(seat("Microbot Guard", a="Warbot", b="Microbot Fixer")).do("play Microbot Guard on A")
    assert t.discard() == ""


def test_a_card_that_the_play_removed_does_not_answer_it():
    t = Table(seat("Ninja Master", a="Shinobi"), seat(a="Leprechaun (6)")).do(
        "play Ninja Master on A", "destroy Leprechaun"
    )
    assert t.at("A") == ["Ninja Master, Shinobi", ""]


def test_a_card_that_arrived_during_the_play_does_not_answer_it():
    t = Table(seat("Neophyte, Neophyte", "Terraforming")).do(
        "play Neophyte on A", "option play", "choose A", "bring in The Homeworld"
    )
    t.offers("play Neophyte on A", END)  # Terraforming's extra alone.


def test_a_card_played_at_once_resolves_in_full_before_the_first_cards_triggers():
    t = Table(seat("Hoverbot", "King Rex"), seat(a="Flame Trap")).do("play Hoverbot on A", "play King Rex on A")
    assert (t.at("A"), t.discard(0)) == (["Hoverbot", ""], "King Rex")


def test_leprechaun_spares_a_minion_that_has_moved_on():
    t = Table(seat("Neophyte", "Invasion"), seat(a="Leprechaun")).do(
        "play Neophyte on A", "option play", "move Neophyte to B"
    )
    assert t.at("B")[0] == "Neophyte"


def test_moving_is_not_playing():
    t = Table(
        seat("Invasion, Scout, Collector", b="Invader + Upgrade"),
        seat(a="Leprechaun, Flame Trap, Pay the Piper, Overrun"),
        bases="The Homeworld",
    )
    t.do("play Scout on C", "play Invasion", "move Invader to A").offers(END)
    assert (t.vp, t.hand(), t.at("A")[0]) == ([0, 0], "Collector", "Invader + Upgrade")


@pytest.mark.parametrize(("first", "hand"), [("Flame Trap", ""), ("Pay the Piper", "Gnome")])
def test_the_current_player_orders_compulsory_answers(first, hand):
    t = Table(seat("Gremlin", "Gnome"), seat(a="Flame Trap, Pay the Piper")).do("play Gremlin on A")
    assert t.offers("resolve Flame Trap", "resolve Pay the Piper").do(f"resolve {first}").hand() == hand


def test_compulsory_answers_come_before_optional_ones():
    t = Table(seat(a="Scout (18)"), seat(a="First Mate"), bases="Temple of Goju").do(END)
    assert t.settled and (t.deck(0)[-1], t.deck(1)[-1]) == ("Scout", "First Mate")
    t = Table(seat(a="Scout (20)"), bases="Evans City Cemetery").do(END, "use Scout")
    assert t.held() == 6


@pytest.mark.parametrize(("base", "answer"), [("The Great Library", "yes"), ("The Grey Opal", "move Zapbot to B")])
def test_a_base_that_offers_something_to_each_player_counts_as_compulsory(base, answer):
    t = Table(seat(a="Scout (20)"), seat(a="Zapbot"), bases=base).do(END, *["decline"] * (base == "The Great Library"))
    assert t.do(f"1> {answer}").can("use Scout")


def test_optional_answers_go_clockwise_one_each_until_all_pass_in_a_row():
    hands = seat("Shinobi"), seat("Shinobi, Full Sail", a="Pirate King (16)"), seat("Shinobi", b="Pirate King")
    t = Table(*hands, bases="Tar Pits", position={"current": 1}).do(END)
    t.do(
        "1> pass", "2> use Shinobi", "0> pass", "1> use Shinobi", "2> pass", "0> use Shinobi", "1> pass", "2> use King"
    )
    assert t.vp == [0, 0, 0] and t.do("1> pass").vp == [2, 4, 3]


def test_a_minion_that_arrives_before_scoring_missed_that_event_but_not_the_next():
    t = Table(seat(a="King Rex (16)"), seat("Hidden Ninja, First Mate"), bases="Tar Pits")
    assert t.do(END, "1> use Hidden Ninja", "1> use First Mate", "1> move to B").at("B")[1] == "First Mate"


def test_pirate_king_answers_one_scoring_once_but_may_answer_the_next():
    t = Table(
        seat("Full Sail", a="King Rex (16)", b="Laseratops (12)", c="Pirate King"), bases="Tar Pits, Jungle Oasis"
    )
    t.do(END, "score A", "use Pirate King", "use Full Sail", "move Pirate King to C", "stop")
    assert t.vp == [4, 0] and t.do("use Pirate King").discard() == "Full Sail, King Rex, Laseratops, Pirate King"


def test_a_card_that_comes_back_is_a_new_card():
    t = Table(seat("Augmentation, Supreme Overlord", a="King Rex"), minions_per_turn=2)
    t.do("play Augmentation", "play Supreme Overlord on B", "return King Rex", "play King Rex on A")
    assert t.power("King Rex") == 7


def test_a_special_play_meets_the_bases_traps_and_bans():
    t = Table(seat(a="Leprechaun (16)"), seat("Shinobi"), bases="Tar Pits").do(END, "1> use Shinobi")
    assert (t.vp, t.deck(1)[-1]) == ([4, 0], "Shinobi")
    t = Table(seat(a="King Rex (16), Overrun"), seat("Shinobi"), bases="Tar Pits").do(END)
    assert t.settled and t.hand(1) == "Shinobi"


def test_mark_of_sleep_bars_specials_and_revealed_actions_only_in_that_players_turn():
    sleeper = seat("Full Sail, Neophyte", "Scry", b="Pirate King (12)")
    t = Table(seat("Mark of Sleep", a="King Rex (16)"), sleeper, bases="Tar Pits")
    t.do("play Mark of Sleep", "choose seat 1", END).offers("use Full Sail", "use Pirate King", "pass").do("1> pass")
    t.do("play Neophyte on C").offers("take", "decline")
    t = Table(seat("Mark of Sleep"), seat("Full Sail, King Rex", a="Pirate King"), bases="Jungle Oasis")
    assert t.do("play Mark of Sleep", "choose seat 1", END, "play King Rex on A", END).vp == [0, 2]


def test_mark_of_sleep_on_yourself_waits_for_your_next_turn():
    t = Table(seat("Mark of Sleep, Howl, Howl"), actions_per_turn=2).do(
        "play Mark of Sleep", "choose seat 0", "play Howl"
    )
    t.do(END, END).offers(END)


@pytest.mark.parametrize(("choice", "vp"), [("follow", [1, 1]), ("ignore", [0, 1])])
def test_infiltrate_asks_each_time_and_only_for_its_own_player(choice, vp):
    t = Table(seat("Infiltrate, Ninja Master", a="Shinobi"), seat("Seeing Stars", a="Zapbot"), bases="Cave of Shinies")
    t.do("play Infiltrate", "attach to A", "play Ninja Master on A", "destroy Shinobi", choice, END)
    assert t.do("play Seeing Stars").vp == vp


@pytest.mark.parametrize(("choice", "place"), [("follow", "A"), ("ignore", "B")])
def test_infiltrate_lasts_through_the_other_players_turns_and_then_stays_idle(choice, place):
    t = Table(seat("Infiltrate", b="Shinobi", c="King Rex"), bases="Mushroom Kingdom").do(
        "play Infiltrate", "attach to A", END
    )
    assert "Shinobi" in t.do("use A", "move Shinobi", f"0> {choice}").at(place)[0]
    t.do(END, END, "use A", *["move King Rex"] * (choice == "ignore"))
    assert t.settled and "Infiltrate, King Rex" in t.at("A")[0]


def test_infiltrate_spares_only_its_players_minion_from_the_temple():
    t = Table(seat("Infiltrate", a="King Rex (15)"), seat(a="Invader"), bases="Temple of Goju")
    t.do("play Infiltrate", "attach to A", END, "ignore")
    assert (t.vp, t.discard(0), t.deck(1)[-1]) == ([2, 3], "Infiltrate, King Rex", "Invader")


def test_infiltrate_decides_about_an_ongoing_ability_on_attaching():
    t = Table(seat("Infiltrate", a="Shinobi"), seat(a="Invader"), bases="The Central Brain")
    assert t.do("play Infiltrate", "attach to A", "ignore").totals("A") == [3, 4]
    assert t.do(END).totals("A") == [3, 4] and t.do(END).totals("A") == [4, 4]


@pytest.mark.parametrize("base", ["The Homeworld", "Tar Pits", "Cave of Shinies", "Mushroom Kingdom"])
def test_jammed_signal_silences_a_base_between_scorings(base):
    t = Table(seat("Laseratops, War Raptor", b="King Rex"), seat(a="Jammed Signal, Collector"), bases=base)
    t.do("play Laseratops on A").offers(END).do(END)
    assert t.settled and (t.vp, t.discard(1)) == ([0, 0], "Collector")


def test_jammed_signal_stops_tortuga_although_it_is_discarded_first():
    t = Table(seat(a="King Rex (18), Jammed Signal"), seat(a="Invader", b="Collector"), bases="Tortuga").do(END)
    assert t.settled and t.vp == [4, 3]


def test_cards_that_go_under_a_deck_together_go_in_the_order_of_the_table():
    t = Table(seat(a="Nukebot (9), King Rex (9)"), bases="Temple of Goju").do(END)
    assert t.settled and t.deck()[-2:] == ["Nukebot", "King Rex"]
