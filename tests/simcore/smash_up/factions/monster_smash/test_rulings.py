"""The set's new rules, and then its rulings."""

from tests.simcore.smash_up.table import END, TOOTH, Table, seat

SHOW = "The Show Must Go On"


def test_counters_stay_through_a_move_a_turn_and_a_loss_of_power():
    t = Table(seat("Invasion"), seat(a="Worker*5 + 0:Poison")).do("play Invasion", "to B", END)
    assert (t.at("B")[1], t.power("Worker"), t.vp) == ("Worker*5 + 0:Poison", 1, [0, 0])


def test_counters_stay_through_a_change_of_control():
    t = Table(seat("Cat's Paw"), seat(a="Worker*2")).do("play Paw")
    assert t.at("A") == ["Worker*2", ""]


def test_counters_vanish_when_their_card_leaves_play():
    assert Table(seat("Beam Up", a="Igor*3")).do("play Beam Up", "play Igor on A").power("Igor") == 2


def test_counters_on_another_action_are_no_power():
    assert Table(seat(a="Full Moon*3, Howler + Unstoppable*2")).totals("A") == [3, 0]


def test_a_counter_transferred_to_a_protected_minion_is_lost():
    t = Table(seat(a="Soldier*2"), seat(a=f"{SHOW}, Worker*1")).do("use Soldier")
    assert (t.power("Soldier"), t.power("Worker")) == (2, 1)


def test_protection_stops_a_counter_from_being_removed_or_transferred():
    t = Table(seat(a=f"Soldier*2 + {TOOTH}, Worker")).do("use Soldier")
    assert t.at("A")[0] == "Soldier*2, Worker"
    t = Table(seat("Igor, King Rex", a=f"The Monster*1 + {TOOTH}")).do("play Igor on B", "use The Monster")
    assert t.offers(END).at("A")[0] == "The Monster*1"


def test_a_talent_works_from_its_first_turn_once_in_each_of_yours_and_uses_no_play():
    t = Table(seat("Teenage Wolf, Frenzy")).do("play Teenage Wolf on A", "use Teenage Wolf").offers("play Frenzy", END)
    assert t.do(END).offers(END).do(END).can("use Teenage Wolf")


def test_a_talent_is_fresh_when_its_card_comes_back():
    t = Table(seat("Beam Up", a="Teenage Wolf")).do("use Teenage Wolf", "play Beam Up", "play Teenage Wolf on A")
    assert t.can("use Teenage Wolf")


def test_a_talent_on_an_action_belongs_to_the_actions_controller():
    t = Table(seat(a="Warbot + 1:Moontouched")).offers(END).do(END, "use Moontouched")
    assert (t.held(0), t.held(1)) == (0, 1)


def test_a_sentence_that_is_no_cost_does_not_hold_up_the_next():
    t = Table(seat("Dinner Date", a=f"King Rex + {TOOTH}"), seat(a="Zapbot")).do("play Dinner Date")
    assert t.at("A") == ["King Rex", ""]


def test_the_destroyer_is_the_controller_of_the_card_that_destroys():
    t = Table(seat("Zapbot", a="Warbot"), seat(a="Leprechaun"), bases="Crypt").do("play Zapbot on A", "1> use A")
    assert t.at("A") == ["Warbot", "Leprechaun*1"]


def test_the_destroyer_is_the_player_who_is_told_to_destroy():
    t = Table(seat("Bear Hug", a="Warbot"), seat(a="Zapbot, Nukebot"), bases="Crypt").do("play Bear Hug", "1> use A")
    assert t.at("A") == ["Warbot", "Nukebot*1"]


def test_a_base_is_not_another_players_card():
    t = Table(seat(), seat(b=f"{SHOW}, Worker*1"), bases="Mushroom Kingdom", position={"phase": "start"})
    assert t.do("use A").at("A")[1] == "Worker*1"


def test_a_worker_in_a_hand_or_pile_has_power_0():
    assert Table(seat("Zapbot, Worker")).do("play Zapbot on A", "play Worker on A").power("Worker") == 2
    assert Table(seat("Crack of Dusk", discard="Worker")).do("play Crack", "play Worker on A").power("Worker") == 3


def test_a_worker_without_counters_earns_a_place():
    assert Table(seat(a="Worker"), seat(a="King Rex (16)"), bases="Tar Pits").do(END).vp == [3, 4]


def test_leprechaun_judges_a_minion_after_its_ability_and_before_its_alive():
    def lost(hand, *phrases):
        return Table(seat(hand), seat(a="Leprechaun")).do(*phrases).discard()

    assert lost("Howler", "play Howler on A") == "Howler"
    assert lost("King Rex", "play King Rex on A") == ""
    assert lost("IT'S ALIVE!, The Monster", "play ALIVE!", "play The Monster on A") == "IT'S ALIVE!, The Monster"


def test_loup_garou_does_not_make_its_base_ready():
    assert Table(seat(a="Loup-Garou"), seat(a="King Rex (15)"), bases="The Mothership").do(END).vp == [0, 0]


def test_the_werewolves_boosts_come_before_optional_specials():
    t = Table(seat("Shinobi", a="Loup-Garou"), seat(a="King Rex (8)"), bases="Jungle Oasis").do(END)
    assert t.offers("use Shinobi", "pass").power("Loup-Garou") == 6
    t = Table(seat("Shinobi", a="Pack Alpha"), seat(a="King Rex (9)"), bases="Jungle Oasis")
    assert t.do(END, "use Shinobi").vp == [2, 2]


def test_we_will_rock_you_counts_the_counters_once():
    t = Table(seat("We Will Rock You, A Kind of Magic", a="Worker*2, Warbot"), actions_per_turn=2).do("play Rock")
    assert t.power("Worker") == 4
    t.do("play Magic", "yes", "yes", "Warbot", "Warbot")
    assert (t.power("Worker"), t.power("Warbot")) == (2, 6)


def test_frenzy_fixes_its_minions_once_by_current_power():
    t = Table(seat("Frenzy, Howler", a="Teenage Wolf")).do("play Howler on A", "play Frenzy", "use Teenage Wolf")
    assert (t.power("Howler"), t.power("Teenage Wolf")) == (5, 4)


def test_a_drone_may_save_itself():
    assert Table(seat("Big Gulp"), seat(a="Drone*1")).do("play Big Gulp", "1> use Drone").at("A")[1] == "Drone"


def test_a_minion_that_is_saved_did_not_die():
    for rescuer, phrases in ("Drone*1", ["1> use Drone"]), ("Grave Situation, Herr Doktor", []):
        t = Table(seat("Nightstalker", b="The Count"), seat(a=f"Igor, {rescuer}"), bases="Cave of Shinies")
        t.do("play Nightstalker on A", *phrases)
        assert t.settled and (t.vp, t.discard(1)) == ([0, 0], "")
        assert "*" not in "".join(t.at("A") + t.at("B"))


def test_nothing_saves_a_minion_from_being_cleared():
    t = Table(seat(a="Grave Situation, Worker*12", b="Drone*1"), bases="Jungle Oasis").do(END)
    assert t.settled and (t.discard(), t.power("Drone")) == ("Grave Situation, Worker", 4)


def test_nightstalker_must_destroy_your_own_minion_and_gains_nothing_from_a_protected_one():
    t = Table(seat("Nightstalker", a="Zapbot")).do("play Nightstalker on A")
    assert t.at("A")[0] == "Nightstalker*1"
    t = Table(seat("Nightstalker"), seat(a="Howler + Unstoppable")).do("play Nightstalker on A")
    assert t.at("A") == ["Nightstalker", "Howler + Unstoppable"]


def test_dinner_date_judges_a_lone_minion_with_its_new_counter():
    assert Table(seat("Dinner Date", a="Fledgling Vampire")).do("play Date").at("A")[0] == "Fledgling Vampire*1"
    assert Table(seat("Dinner Date", a="Soldier")).do("play Date").discard() == "Dinner Date, Soldier"


def test_the_count_gains_for_each_rival_minion_and_crypt_gives_one_counter():
    own = seat("Powderkeg", a="Saucy Wench, Nightstalker", b="The Count")
    t = Table(own, seat(a="Zapbot, Collector, Invader"), bases="Crypt").do("play Powderkeg", "Saucy Wench").resolve()
    assert t.do("use A").settled and (t.at("A"), t.at("B")[0]) == (["Nightstalker*1", ""], "The Count*3")


def test_the_count_gains_nothing_from_the_clearing_of_a_base():
    t = Table(seat(b="The Count"), seat(a="King Rex (12)"), bases="Jungle Oasis").do(END)
    assert (t.discard(1), t.power("The Count")) == ("King Rex", 5)


def test_fledgling_vampire_and_castle_blood_each_look_at_the_strongest_rival():
    def played(*rivals):
        return Table(seat("Fledgling Vampire", a="Soldier"), *rivals, bases="Castle Blood").do("play Fledgling on A")

    assert played(seat(a="Nukebot")).do("use A").power("Fledgling Vampire") == 4
    t = played(seat(a="Invader"), seat(a="Invader"))
    assert t.settled and t.power("Fledgling Vampire") == 2


def test_igors_cleared_from_a_base_leave_their_counters_on_other_bases():
    t = Table(seat(a="Igor, Igor, Nukebot (8)", b="Warbot"), bases="Jungle Oasis").do(END).resolve()
    assert t.settled and t.at("B")[0] == "Warbot*2"
    t = Table(seat(a="Igor, Igor, Nukebot (8)"), seat(b="Warbot"), bases="Jungle Oasis").do(END).resolve()
    assert t.settled and t.at("B")[1] == "Warbot"


def test_body_shop_pays_for_igor_before_igor_does():
    t = Table(seat("Body Shop", a="Igor, Warbot")).do("play Body Shop", "Igor")
    assert t.at("A")[0] == "Warbot*3"


def test_body_shop_pays_even_if_its_minion_survives():
    assert Table(seat("Body Shop", a="Warbot")).do("play Body Shop").at("A")[0] == "Warbot*4"


def test_body_shop_pays_the_power_that_a_survivor_had_before_its_rescue():
    assert Table(seat("Body Shop", a="Drone*1")).do("play Body Shop", "use Drone").at("A")[0] == "Drone*4"


def test_counters_after_scoring_change_no_places_but_can_make_another_base_ready():
    t = Table(seat(a="King Rex (11)", b="Warbot (11)"), seat(a="Nukebot (11)"), bases="Golem Schloß, Jungle Oasis")
    assert t.do(END).resolve().vp == [6, 4]
    t = Table(seat("Buffet", a="Zapbot (8)", b="Warbot (11)"), seat(a="Nukebot (8)"), bases="Tar Pits, Jungle Oasis")
    assert t.do(END, "use Buffet").vp == [6, 4]


def test_we_are_the_champions_carries_away_a_counter_from_golem_schloss():
    t = Table(seat("We Are the Champions", a="Nukebot (22)", b="Worker"), bases="Golem Schloß")
    assert t.do(END, "use Champions", "yes").at("B")[0] == "Worker*2"


def test_marking_territory_scores_its_base_even_if_the_lead_is_then_lost():
    t = Table(seat(a="Zapbot"), seat("Beam Up", a="Marking Territory, Teenage Wolf"), bases="Tar Pits")
    assert t.do(END, "play Beam Up", "Teenage Wolf", END).vp == [4, 0]


def test_marking_territory_does_nothing_in_a_tie_or_in_the_turn_that_it_is_played():
    t = Table(seat(a="Invader"), seat(a="Marking Territory, Teenage Wolf"), bases="Tar Pits")
    assert t.do(END).breakpoint("A") == 16
    assert Table(seat(), seat(a="Marking Territory"), bases="Tar Pits").do(END).breakpoint("A") == 16
    assert Table(seat("Marking Territory", a="Howler")).do("play Marking", "A", END).vp == [0, 0]


def test_leader_of_the_pack_works_on_a_rivals_minion_that_ties():
    t = Table(seat("Frenzy, Full Moon", a="Warbot"), seat(a="Laseratops + 0:Leader of the Pack"))
    assert t.do("use Leader", "play Frenzy").can("play Full Moon")


def test_standing_stones_doubles_only_a_minions_own_talent_and_for_one_minion():
    Table(seat(a="Warbot + Leader of the Pack"), bases="Standing Stones").do("use Leader").offers(END)
    t = Table(seat(a="Teenage Wolf, The Monster*2"), bases="Standing Stones")
    t.do("use Teenage Wolf", "use A (#1)", "use The Monster").offers(END)


def test_the_monster_pays_each_time_on_standing_stones():
    t = Table(seat("Igor, Warbot, Nukebot", a="The Monster*2"), bases="Standing Stones")
    t.do("play Igor on B", "use The Monster", "use A (#1)", "play Warbot on B", "play Nukebot on B")
    assert t.at("A")[0] == "The Monster"


def test_summon_wolves_needs_a_minion():
    t = Table(seat(a="Summon Wolves*3"), seat(a="King Rex (16)"), bases="Tar Pits")
    assert t.totals("A") == [0, 16] and t.do(END).vp == [0, 4]
    assert Table(seat(a="Summon Wolves*3, Worker")).totals("A") == [3, 0]


def test_the_counters_on_summon_wolves_cannot_be_spent():
    for card in "A Kind of Magic", "Blitzed":
        t = Table(seat(card, a="Summon Wolves*3, The Count")).do(f"play {card}")
        assert t.settled and t.at("A")[0] == "Summon Wolves*3, The Count"


def test_only_the_turns_first_minion_gets_the_bonus_whoever_plays_the_next():
    for base, total in ("Laboratorium", 5), ("Moot Site", 6):
        t = Table(seat("Zapbot, Igor"), seat("Shinobi, Shinobi", a="First Mate (21)"), bases=base)
        t.do("play Zapbot on A", "play Igor on A", END, "1> use Shinobi")
        assert t.totals("A") == [total, 24]


def test_a_minion_that_is_moved_in_neither_gets_the_bonus_nor_uses_it_up():
    for base, power in ("Laboratorium", 5), ("Moot Site", 6):
        t = Table(seat("Invasion, Warbot", b="Zapbot"), bases=base).do("play Invasion", "to A", "play Warbot on A")
        assert (t.power("Zapbot"), t.power("Warbot")) == (2, power)


def test_marking_territory_does_nothing_even_if_it_is_played_as_the_turn_starts():
    own = seat("Mass Enchantment", "Chronomage", a="Sprout")
    t = Table(own, seat(deck="Marking Territory"), bases="Tar Pits", position={"phase": "start"})
    t.do("option", "play Chronomage", "play Mass Enchantment", "A")
    assert (t.at("A")[0], t.breakpoint("A")) == ("Chronomage, Marking Territory", 16)
