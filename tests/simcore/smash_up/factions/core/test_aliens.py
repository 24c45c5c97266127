from tests.simcore.smash_up.table import END, LADDER, Table, seat


def test_supreme_overlord_may_return_any_minion():
    t = Table(seat("Supreme Overlord", a="Scout"), seat(b="King Rex")).do("play Supreme Overlord on A")
    t.offers("return Scout", "return Supreme Overlord", "return King Rex", "decline").do("return King Rex")
    assert (t.at("B"), t.hand(0), t.hand(1)) == (["", ""], "", "King Rex")


def test_invader_gains_a_vp_each_time_it_is_played():
    t = Table(seat("Invader, Abduction")).do("play Invader on A")
    assert t.vp == [1, 0]
    assert t.do("play Abduction", "play Invader on B").vp == [2, 0]


def test_scout_may_go_to_hand_after_its_own_base_scores():
    t = Table(seat(a="Scout, Scout, King Rex", b="Scout"), bases="Jungle Oasis").do(END)
    t.offers("use Scout at A", "pass").do("use Scout at A", "pass")
    assert (t.vp, t.hand(), t.discard(), t.at("B")) == ([2, 0], "Scout", "King Rex, Scout", ["Scout", ""])


def test_collector_may_return_a_small_minion_here_but_no_collector():
    t = Table(seat("Collector", a="Scout"), seat(a=LADDER, b="Scout")).do("play Collector on A")
    t.offers("return 0:Scout", "return Invader", "decline").do("return Invader")
    assert t.hand(1) == "Invader"


def test_abduction_returns_a_minion_and_gives_an_extra():
    t = Table(seat("Abduction, Scout, Scout, Scout"), seat(a="King Rex")).do("play Abduction")
    t.do("play Scout on A", "play Scout on B").offers(END)
    assert t.hand(1) == "King Rex"


def test_abduction_gives_its_extra_with_nothing_to_return():
    t = Table(seat("Abduction, Scout, Scout")).do("play Abduction", "play Scout on A", "play Scout on B")
    assert t.hand() == ""


def test_beam_up_must_return_a_minion():
    t = Table(seat("Beam Up", a="Scout"), seat(b="King Rex + Upgrade")).do("play Beam Up")
    t.offers("return Scout", "return King Rex").do("return King Rex")
    assert (t.hand(1), t.discard(1), t.discard(0)) == ("King Rex", "Upgrade", "Beam Up")


def test_crop_circles_returns_every_minion_on_one_base():
    t = Table(seat("Crop Circles", a="Scout", b="Invader"), seat(a="Gnome, Gremlin, Flame Trap"))
    t.do("play Crop Circles").offers("choose A", "choose B", "choose C").do("choose A")
    assert (t.hand(0), t.hand(1), t.at("A"), t.at("B")) == (
        "Scout",
        "Gnome, Gremlin",
        ["", "Flame Trap"],
        ["Invader", ""],
    )


def test_disintegrator_puts_a_small_minion_under_its_owners_deck():
    t = Table(seat("Disintegrator"), seat(a=LADDER)).do("play Disintegrator")
    t.offers("under Collector", "under Invader").do("under Invader")
    assert (t.deck(1)[-1], len(t.deck(1)), t.discard(1)) == ("Invader", 37, "")


def test_invasion_moves_any_minion_to_another_base():
    t = Table(seat("Invasion", a="Scout"), seat(b="King Rex")).do("play Invasion")
    t.offers("move Scout to B", "move Scout to C", "move King Rex to A", "move King Rex to C").do("move King Rex to C")
    assert (t.at("B"), t.at("C")) == (["", ""], ["", "King Rex"])


def test_jammed_signal_makes_everybody_ignore_a_base():
    t = Table(seat("Jammed Signal", a="Scout"), seat(a="King Rex"), bases="The Central Brain")
    assert t.totals("A") == [4, 8]
    assert t.do("play Jammed Signal", "attach to A").totals("A") == [3, 7]


def test_jammed_signal_leaves_the_breakpoint_and_vp():
    t = Table(seat(a="Jammed Signal, Invader (20)"), seat(a="Supreme Overlord"), bases="Factory 436-1337")
    assert t.do(END).vp == [2, 2]


def test_probe_makes_another_player_discard_the_minion_picked():
    t = Table(seat("Probe"), seat("King Rex, War Raptor, Howl"), seat("Zapbot")).do("play Probe")
    t.offers("choose seat 1", "choose seat 2").do("choose seat 1")
    t.offers("discard King Rex", "discard War Raptor").do("discard King Rex")
    assert (t.hand(1), t.discard(1), t.hand(2)) == ("Howl, War Raptor", "King Rex", "Zapbot")


def test_probe_takes_nothing_from_a_hand_of_actions():
    t = Table(seat("Probe"), seat("Howl")).do("play Probe")
    assert t.settled and t.hand(1) == "Howl"


def test_terraforming_exchanges_a_base_and_gives_an_extra_minion_there():
    t = Table(seat("Terraforming, Scout, Scout"), seat(a="King Rex + Upgrade, Flame Trap"), bases="Tar Pits")
    before = t.saved["base_deck"]
    t.do("play Scout on B", "play Terraforming", "choose A", "bring in The Central Brain")
    assert (t.bases[0], t.at("A"), t.discard(1)) == ("The Central Brain", ["", "King Rex + Upgrade"], "Flame Trap")
    after = t.saved["base_deck"]
    assert set(after) ^ set(before) == {"Tar Pits", "The Central Brain"} and len(after) == 13
    assert [name for name in after if name in before] != [name for name in before if name in after]
    assert t.offers("play Scout on A", END).do("play Scout on A").totals("A") == [4, 10]
