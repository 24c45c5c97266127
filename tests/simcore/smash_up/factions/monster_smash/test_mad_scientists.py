from tests.simcore.smash_up.table import END, LADDER, TOOTH, Table, seat


def test_herr_doktor_gives_a_counter_to_another_of_your_minions():
    t = Table(seat(a="Herr Doktor, Igor", b="Zapbot"), seat(a="Invader")).do("use Herr Doktor")
    assert t.offers("Igor", "Zapbot").do("Zapbot").offers(END).at("B")[0] == "Zapbot*1"


def test_the_monster_trades_a_counter_for_an_extra_minion():
    t = Table(seat("Igor, Nukebot, Warbot", a="The Monster*2")).do("play Igor on B", "use The Monster")
    assert t.do("play Nukebot on C").offers(END).at("A")[0] == "The Monster*1"


def test_the_monster_gives_nothing_without_a_counter():
    Table(seat("Igor, Warbot", a="The Monster")).do("play Igor on B").offers(END)


def test_lab_assistant_gives_a_counter_to_another_of_your_minions():
    t = Table(seat("Lab Assistant", a="Igor", b="Zapbot"), seat(a="Invader")).do("play Lab Assistant on A")
    assert t.offers("Igor", "Zapbot").do("Zapbot").at("B")[0] == "Zapbot*1"
    assert Table(seat("Lab Assistant")).do("play Lab Assistant on A").power("Lab Assistant") == 3


def test_igor_leaves_a_counter_when_it_is_destroyed():
    t = Table(seat("Seeing Stars"), seat(a="Igor, Warbot", b="Nukebot")).do("play Seeing Stars")
    assert t.offers("Warbot", "Nukebot").do("1> Nukebot").at("B")[1] == "Nukebot*1"


def test_igor_leaves_one_counter_when_it_is_destroyed_on_tar_pits():
    t = Table(seat("Seeing Stars"), seat(a="Igor", b="Nukebot"), bases="Tar Pits").do("play Seeing Stars").resolve()
    assert t.at("B")[1] == "Nukebot*1"


def test_igor_leaves_nothing_when_it_is_returned_moved_or_discarded_from_a_hand():
    assert Table(seat("Beam Up"), seat(a="Igor, Warbot")).do("play Beam Up", "Igor").power("Warbot") == 4
    assert Table(seat("Invasion"), seat(a="Igor, Warbot")).do("play Invasion", "Igor to B").power("Warbot") == 4
    t = Table(seat("Take the Shinies"), seat("Igor", a="Warbot")).do("play Shinies")
    assert (t.discard(1), t.power("Warbot")) == ("Igor", 4)


def test_igor_leaves_nothing_when_a_scored_base_sends_it_to_the_deck():
    t = Table(seat(a="Igor (18)", b="Warbot"), bases="Temple of Goju").do(END)
    assert (t.deck()[-1], t.power("Warbot")) == ("Igor", 4)


def test_angry_mob_trades_cards_from_the_hand_for_counters_on_one_minion():
    t = Table(seat("Angry Mob, Jolt, Zapbot, Nukebot", a="Igor", b="Warbot"), seat(a="Invader")).do("play Angry Mob")
    t.offers("Igor", "Warbot").do("Igor", "Zapbot", "Jolt", "stop")
    assert (t.at("A")[0], t.hand(), t.deck()[-2:]) == ("Igor*2", "Nukebot", ["Zapbot", "Jolt"])


def test_blitzed_destroys_a_minion_no_stronger_than_the_counters_removed():
    t = Table(seat("Blitzed", a="Herr Doktor*2, Warbot*2"), seat(b=LADDER)).do("play Blitzed")
    t.do("yes", "Doktor", "yes", "Warbot", "yes", "Warbot", "stop").offers("destroy Collector", "destroy Invader")
    assert (t.do("destroy Invader").discard(1), t.at("A")[0]) == ("Invader", "Herr Doktor*1, Warbot")


def test_blitzed_must_destroy_your_own_minion_at_its_new_power():
    assert Table(seat("Blitzed", a="Igor*2")).do("play Blitzed", "yes", "yes").discard() == "Blitzed, Igor"


def test_blitzed_destroys_a_minion_of_power_0_for_no_counters():
    assert Table(seat("Blitzed"), seat(a="Worker, Zapbot")).do("play Blitzed").discard(1) == "Worker"


def test_body_shop_shares_out_the_power_that_its_minion_had():
    t = Table(seat("Body Shop", a="Zapbot*1, Warbot", b="Nukebot"), seat(a="Invader")).do("play Body Shop")
    t.offers("Zapbot", "Warbot", "Nukebot").do("Zapbot").offers("Warbot", "Nukebot").do("Warbot", "Nukebot", "Warbot")
    assert (t.offers(END).at("A")[0], t.at("B")[0], t.discard()) == ("Warbot*2", "Nukebot*1", "Body Shop, Zapbot")


def test_german_engineering_gives_a_counter_to_each_minion_that_you_play_here():
    t = Table(seat("Zapbot, Igor", a="German Engineering"), seat("Invader")).do("play Zapbot on A", "play Igor on A")
    assert t.do(END, "play Invader on A").at("A") == ["German Engineering, Igor*1, Zapbot*1", "Invader"]
    assert Table(seat("Igor", a="German Engineering")).do("play Igor on B").power("Igor") == 2


def test_german_engineering_comes_after_the_minions_own_ability():
    t = Table(seat("Fledgling Vampire", a="German Engineering"), seat(a="Invader")).do("play Fledgling on A")
    assert t.power("Fledgling Vampire") == 4


def test_grave_situation_returns_your_minions_here_in_place_of_each_destruction():
    t = Table(seat("Powderkeg", a="Saucy Wench"), seat(a="Grave Situation, Igor, Zapbot", b="Warbot"))
    t.do("play Powderkeg").resolve()
    assert (t.hand(1), t.discard(0), t.power("Warbot")) == ("Igor, Zapbot", "Powderkeg, Saucy Wench", 4)
    assert Table(seat("Big Gulp"), seat(a="Grave Situation", b="Igor")).do("play Big Gulp").discard(1) == "Igor"


def test_grave_situation_returns_a_borrowed_minion_to_its_owner():
    assert Table(seat("Big Gulp", a="Grave Situation, Zapbot {owner = 1}")).do("play Big Gulp").hand(1) == "Zapbot"


def test_its_alive_may_play_a_minion_at_once_with_a_counter():
    t = Table(seat("IT'S ALIVE!, Nukebot, Igor")).do("play ALIVE!")
    t.offers("play Nukebot", "play Igor", "decline").do("play Nukebot on B")
    assert t.at("B")[0] == "Nukebot*1" and t.can("play Igor")


def test_its_alive_cannot_be_kept():
    t = Table(seat("IT'S ALIVE!, Nukebot, Igor")).do("play Igor on A", "play ALIVE!", "decline")
    assert t.offers(END).power("Igor") == 2


def test_its_alive_gives_its_counter_to_no_minion_played_in_between():
    t = Table(seat("IT'S ALIVE!, Hoverbot", "Warbot")).do("play ALIVE!", "play Hoverbot on A", "play Warbot on A")
    assert t.at("A")[0] == "Hoverbot*1, Warbot"


def test_jolt_gives_a_counter_to_each_of_your_minions():
    t = Table(seat("Jolt", a="Igor*1", b=f"King Rex + {TOOTH}, Herr Doktor"), seat(a="Invader")).do("play Jolt")
    assert (t.at("A"), t.at("B")[0]) == (["Igor*2", "Invader"], "Herr Doktor*1, King Rex")


def test_uberserum_stops_destruction_and_adds_a_counter_in_each_of_your_turns():
    t = Table(seat("Überserum"), seat("Seeing Stars", a="Zapbot")).do("play Überserum", END, "play Seeing Stars")
    assert t.power("Zapbot") == 2
    assert t.do(END).at("A")[1] == "Zapbot*1 + 0:Überserum"
