from tests.simcore.smash_up.table import END, Table, seat

SHOW = "The Show Must Go On"
FOREVER = "Who Wants to Live Forever?"


def test_killer_queen_shares_a_counter_with_a_minion_played_here_this_turn():
    t = Table(seat("Worker", a="Killer Queen, Zapbot")).do("play Worker on A", "use Killer Queen")
    assert t.offers(END).at("A")[0] == "Killer Queen*1, Worker*3, Zapbot"


def test_killer_queen_picks_one_of_several():
    t = Table(seat("Worker", a="Killer Queen, Zapbot {played = true}")).do("play Worker on A", "use Killer Queen")
    assert t.offers("Worker", "Zapbot").do("Zapbot").at("A")[0] == "Killer Queen*1, Worker*2, Zapbot*1"


def test_killer_queen_does_not_count_herself_or_another_base():
    t = Table(seat("Killer Queen", b="Zapbot {played = true}")).do("play Killer Queen on A")
    assert not t.can("use Killer Queen") and t.power("Killer Queen") == 4


def test_killer_queen_does_not_count_a_minion_that_was_moved_to_her():
    t = Table(seat("Worker, Headlong", a="Killer Queen")).do("play Worker on B", "play Headlong", "Worker", "to A")
    assert not t.can("use Killer Queen") and t.at("A")[0] == "Killer Queen, Worker*4"


def test_killer_queen_gets_her_counter_even_if_the_other_minion_is_protected():
    t = Table(seat("Tooth and Claw... and Guns", a="Killer Queen, King Rex {played = true}"))
    assert t.do("play Tooth", "King Rex", "use Killer Queen").at("A")[0] == "Killer Queen*1, King Rex"


def test_drone_soldier_and_worker_arrive_with_counters():
    for card, counters, power in ("Drone", 1, 4), ("Soldier", 2, 3), ("Worker", 2, 2):
        t = Table(seat(card)).do(f"play {card} on A")
        assert (t.at("A")[0], t.power(card)) == (f"{card}*{counters}", power)


def test_drone_may_spend_a_counter_to_save_your_minion_on_any_base():
    def attacked():
        return Table(seat("Seeing Stars"), seat(a="Drone*2", b="Worker*1")).do("play Seeing Stars")

    t = attacked().do("1> use Drone")
    assert (t.at("A")[1], t.at("B")[1]) == ("Drone*1", "Worker*1")
    t = attacked().do("1> pass")
    assert (t.at("A")[1], t.discard(1)) == ("Drone*2", "Worker")


def test_drone_needs_a_counter_and_saves_no_rival():
    assert Table(seat("Big Gulp"), seat(a="Drone (9)", b="Worker")).do("play Big Gulp").discard(1) == "Worker"
    assert Table(seat("Seeing Stars", a="Drone*1"), seat(a="Zapbot")).do("play Seeing Stars").discard(1) == "Zapbot"


def test_only_one_of_two_drones_pays_for_a_rescue():
    t = Table(seat("Seeing Stars"), seat(a="Drone*1, Worker", b="Drone*2")).do("play Seeing Stars")
    t.offers("use Drone at A", "use Drone at B", "pass").do("1> use Drone at B")
    assert t.settled and (t.discard(1), t.powers("Drone")) == ("", [4, 4])


def test_soldier_transfers_one_counter_to_any_other_minion():
    t = Table(seat(a="Soldier*2, Worker"), seat(b="Zapbot")).do("use Soldier").offers("Worker", "Zapbot").do("Zapbot")
    assert (t.offers(END).power("Soldier"), t.power("Zapbot")) == (2, 3)


def test_soldier_has_nothing_to_give_without_a_counter():
    Table(seat(a="Soldier, Worker")).offers(END)


def test_a_kind_of_magic_rearranges_your_counters_among_your_minions():
    t = Table(seat("A Kind of Magic", a="Worker*2, Zapbot*1", b="Warbot"), seat(a="Invader*1")).do("play Magic")
    t.do("yes").offers("Worker", "Zapbot").do("Zapbot", "yes", "stop")
    t.offers("Worker", "Zapbot", "Warbot").do("Warbot", "Warbot")
    assert (t.at("A"), t.at("B")[0]) == (["Worker*1, Zapbot", "Invader*1"], "Warbot*2")


def test_gimme_the_prize_gives_a_counter_to_up_to_three_of_your_minions():
    def played():
        t = Table(seat("Gimme the Prize", a="Worker, Zapbot", b="Warbot, Nukebot"), seat(a="Invader"))
        return t.do("play Gimme")

    t = played().offers("Worker", "Zapbot", "Warbot", "Nukebot", "decline").do("Worker")
    t.offers("Zapbot", "Warbot", "Nukebot", "stop").do("Zapbot", "Warbot").offers(END)
    assert (t.at("A")[0], t.at("B")[0]) == ("Worker*1, Zapbot*1", "Nukebot, Warbot*1")
    assert played().do("Worker", "stop").totals("A") == [3, 3]


def test_headlong_moves_your_minion_and_gives_it_two_counters():
    t = Table(seat("Headlong", a="Worker*1"), seat(a="Zapbot")).do("play Headlong").offers("to B", "to C").do("to C")
    assert t.at("C")[0] == "Worker*3"


def test_headlong_gives_its_counters_to_a_minion_that_cannot_move():
    t = Table(seat("Headlong", a="Worker"), seat(a="Entangled, Sprout")).do("play Headlong")
    assert (t.do("to B") if t.can("to B") else t).at("A")[0] == "Worker*2"


def test_the_show_must_go_on_protects_your_minions_here_that_have_counters():
    def after(*phrases):
        ants = seat(a=f"{SHOW}, Worker*1, Soldier", b="Zapbot*1")
        return Table(seat("Seeing Stars, Ninja Master", a="Ninja Acolyte*1"), ants).do(*phrases)

    assert after("play Seeing Stars", "destroy Worker").discard(1) == ""
    assert after("play Ninja Master on A", "destroy Worker").discard(1) == ""
    assert after("play Seeing Stars", "destroy Soldier").discard(1) == "Soldier"
    assert after("play Seeing Stars", "destroy Zapbot").discard(1) == "Zapbot"
    assert after("play Seeing Stars", "destroy Acolyte").discard(0) == "Ninja Acolyte, Seeing Stars"


def test_the_show_must_go_on_destroys_rivals_actions_on_those_minions():
    t = Table(seat(SHOW, a="Worker*1 + 1:Poison + Upgrade, Soldier + 1:Smoke Bomb")).do("play Show", "A")
    assert (t.at("A")[0], t.discard(1)) == (f"Soldier + 1:Smoke Bomb, {SHOW}, Worker*1 + Upgrade", "Poison")


def test_the_show_must_go_on_destroys_an_action_once_its_minion_gains_a_counter():
    t = Table(seat("Jolt", a=f"{SHOW}, Worker + 1:Poison")).do("play Jolt")
    assert (t.power("Worker"), t.discard(1)) == (1, "Poison")


def test_under_pressure_transfers_any_number_of_counters_before_scoring():
    ants = seat("Under Pressure", a="Warbot", b="Worker*4")
    t = Table(ants, seat(a="King Rex (6), Collector (2)"), bases="Jungle Oasis")
    t.do(END, "use Under Pressure", "yes", "yes", "yes", "yes")
    t.offers("Warbot", "King Rex", "Collector").do("Warbot")
    assert (t.vp, t.at("B")[0], t.discard()) == ([2, 2], "Worker", "Under Pressure, Warbot")


def test_we_are_the_champions_transfers_counters_from_the_scored_base():
    ants = seat("We Are the Champions", a="Worker*3", b="Soldier*1")
    t = Table(ants, seat(a="King Rex (9)", c="Invader"), bases="Jungle Oasis").do(END, "use Champions")
    t.do("yes", "yes", "stop").offers("Soldier", "King Rex", "Invader").do("Soldier")
    assert (t.vp, t.at("B")[0]) == ([0, 2], "Soldier*3")


def test_we_will_rock_you_doubles_your_counters_for_the_turn():
    t = Table(seat("We Will Rock You", a="Worker*2, Zapbot", b="Soldier*3"), seat(a="Invader*1")).do("play Rock")
    assert (t.totals("A"), t.power("Soldier")) == ([6, 4], 7)
    assert (t.do(END).totals("A"), t.power("Soldier")) == ([4, 4], 4)


def test_who_wants_to_live_forever_trades_any_of_your_counters_for_cards():
    t = Table(seat(FOREVER, a="Worker*2, Zapbot", b="Soldier*2"), seat(a="Invader*1")).do("play Forever?")
    t.do("yes").offers("Worker", "Soldier").do("Worker", "yes", "Soldier", "yes", "Soldier", "stop")
    assert (t.held(), t.at("A")[0], t.at("B")[0]) == (3, "Worker*1, Zapbot", "Soldier")
    assert Table(seat(FOREVER, a="Worker*2")).do("play Forever?", "decline").held() == 0
