import pytest

from tests.simcore.smash_up.table import END, LADDER, Table, seat


def test_cyberback_takes_actions_from_the_discard_pile_for_a_play():
    t = Table(seat(discard="Cyberevolution, Shielding, Going Bananas, Hideout, Gnome", a="Cyberback, Baboom"))
    t.offers("play Cyberevolution", "play Shielding", "use Baboom", END).do("play Cyberevolution")
    assert t.offers("use Baboom", END).at("A")[0] == "Baboom, Cyberback + Cyberevolution"
    t.do("use Baboom").offers(END)


def test_cyberback_accepts_a_general_extra():
    t = Table(seat("Time Loop", discard="Cyberevolution, Juiced Up", a="Cyberback")).do("play Time Loop")
    assert t.do("play Cyberevolution", "play Juiced Up").power("Cyberback") == 12


def test_cyberback_serves_only_its_controller():
    Table(seat(discard="Upgrade"), seat(a="Cyberback")).offers(END)


@pytest.mark.parametrize(("answer", "hand"), [("use Clyde", "Shielding"), ("pass", "")])
def test_clyde_may_save_your_destroyed_action_on_anybodys_minion_here(answer, hand):
    t = Table(seat("Disenchant", a="Clyde 2.0"), seat(a="King Rex + 0:Shielding")).do("play Disenchant", answer)
    assert t.settled and t.hand() == hand


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ({"a": "Clyde 2.0", "b": "Baboom + Juiced Up"}, ""),
        ({"a": "Clyde 2.0, Hideout"}, ""),
        ({"a": "Clyde 2.0"}, "King Rex + Upgrade"),
    ],
)
def test_clyde_saves_no_other_action(mine, theirs):
    t = Table(seat("Disenchant", **mine), seat(a=theirs)).do("play Disenchant")
    assert t.settled and not t.hand()


def test_clyde_saves_each_action_on_itself_when_it_leaves():
    t = Table(seat("Beam Up", a="Clyde 2.0 + Juiced Up + Shielding")).do("play Beam Up")
    assert t.do("use Clyde for Juiced Up", "use Clyde").hand() == "Clyde 2.0, Juiced Up, Shielding"


def test_clyde_sends_a_borrowed_action_to_its_owner():
    t = Table(seat("Disenchant", a="Clyde 2.0 + Upgrade {owner = 1}")).do("play Disenchant", "use Clyde")
    assert (t.hand(), t.hand(1)) == ("", "Upgrade")


def test_baboom_gives_an_extra_action_for_itself_once_a_turn():
    t = Table(seat("Baboom, Howl, Howl, Upgrade, Juiced Up, Wildlife Preserve", a="King Rex"))
    t.do("play Howl", "play Baboom on B", "use Baboom").offers("play Upgrade", "play Juiced Up", END)
    assert t.do("play Upgrade").offers(END).at("B")[0] == "Baboom + Upgrade"


def test_furious_george_counts_everybodys_actions_on_it():
    t = Table(seat(a="Furious George + Flying Monkey + 1:Upgrade, Baboom + Shielding"))
    assert t.power("Furious George") == 6


def test_cyberevolution_gives_any_minion_3_power():
    assert Table(seat("Cyberevolution"), seat(a="King Rex")).do("play Cyberevolution").power("King Rex") == 10


def test_flying_monkey_may_move_even_another_players_minion():
    t = Table(seat(), seat(a="King Rex (12) + 0:Flying Monkey"), bases="Jungle Oasis").do(END)
    t.offers("use Flying Monkey", "pass").do("use Flying Monkey").offers("move to B", "move to C").do("move to C")
    assert (t.vp, t.at("C")[1], t.discard()) == ([0, 2], "King Rex", "Flying Monkey")


def test_flying_monkey_waits_for_its_own_base():
    t = Table(seat(a="King Rex (12)", b="Baboom + Flying Monkey"), bases="Jungle Oasis").do(END)
    assert t.settled and t.at("B")[0] == "Baboom + Flying Monkey"


def test_going_bananas_destroys_other_players_actions_at_one_base():
    t = Table(
        seat("Going Bananas", a="Baboom + Juiced Up + 1:Upgrade, Wildlife Preserve", b="Cyberback"),
        seat(a="Gnome + 2:Poison + 0:Cyberevolution, Flame Trap", b="Hideout"),
        seat(),
    ).do("play Going Bananas", "choose A")
    assert (t.discard(0), t.discard(1), t.discard(2)) == ("Going Bananas", "Flame Trap, Upgrade", "Poison")


def test_juiced_up_gives_2_power_for_each_action_there():
    t = Table(seat("Juiced Up"), seat(a="King Rex + Flying Monkey")).do("play Juiced Up")
    assert t.power("King Rex") == 11


def test_missing_uplink_draws_after_the_hand_limit_in_your_turns():
    t = Table(seat(["Missing Uplink"] + ["?"] * 10, a="Baboom"), seat(a="King Rex")).do("play Missing Uplink")
    assert t.at("A")[0] == "Baboom + Missing Uplink"
    assert t.do(END).held() == 11 and t.do(END).held() == 11


def test_monkey_on_your_back_destroys_a_rival_of_power_4_or_less_and_goes_under_the_deck():
    t = Table(seat("Monkey on Your Back", a="Furious George"), seat(a=LADDER, b="Scout")).do("play Monkey")
    t.do("use Monkey").offers("destroy Collector", "destroy Invader", "destroy Laseratops").do("destroy Laseratops")
    assert (t.discard(1), t.deck()[-1], t.at("A")[0]) == ("Laseratops", "Monkey on Your Back", "Furious George")


@pytest.mark.parametrize("theirs", ["", "Warbot"])
def test_monkey_on_your_back_leaves_even_if_nothing_dies(theirs):
    t = Table(seat(a="Furious George + Monkey on Your Back"), seat(a=theirs)).do("use Monkey")
    assert (t.at("A"), t.deck()[-1]) == (["Furious George", theirs], "Monkey on Your Back")


@pytest.mark.parametrize(("answers", "hand"), [(["take Howl", "stop"], "Howl"), (["decline"], "")])
def test_monkey_see_takes_any_actions_of_five_and_shuffles(answers, hand):
    top = ["Baboom", "Howl", "King Rex", "Cyberback", "Shielding", "Upgrade"]
    t = Table(seat(["Monkey See, Monkey Do"], top)).do("play Monkey")
    t.offers("take Howl", "take Shielding", "decline").do(*answers)
    assert t.hand() == t.known(1, 0) == hand and t.seen(0, 0) == {}
    assert t.deck()[:4] != [name for name in top if name != hand][:4]


@pytest.mark.parametrize("action", ["Seeing Stars", "Poison", "Beam Up"])
def test_shielding_stops_other_players_actions(action):
    t = Table(seat(action), seat(a="Baboom + Shielding")).do(f"play {action}")
    assert (t.at("A")[1], t.discard()) == ("Baboom + Shielding", action)


def test_shielding_lets_your_own_actions_through():
    assert Table(seat("Upgrade", a="Baboom + Shielding")).do("play Upgrade").power("Baboom") == 5


def test_shielding_on_another_players_minion_keeps_out_that_players_actions():
    t = Table(seat("Shielding"), seat("Augmentation", a="King Rex + Upgrade")).do("play Shielding")
    assert t.discard(1) == "Upgrade" and t.do(END, "play Augmentation").power("King Rex") == 7


def test_flying_monkey_is_not_destroyed_if_its_minion_cannot_move():
    t = Table(seat(a="Baboom (12) + Flying Monkey, Scout"), seat(a="Sprout, Entangled"), bases="Jungle Oasis")
    assert t.do(END, "use Flying Monkey", "move to B").at("A")[0] == "Baboom + Flying Monkey, Scout"


def test_clyde_saves_an_action_before_the_discard_pile_is_reshuffled():
    t = Table(seat("Transmogrify", rest="discard", a="Clyde 2.0 + Juiced Up")).do("play Transmogrify")
    assert t.do("use Clyde").hand() == "Juiced Up"


@pytest.mark.parametrize("theirs", ["Apricot + Heirloom", "Steam Queen + Upgrade"])
def test_shielding_cannot_destroy_a_protected_action(theirs):
    assert Table(seat("Shielding"), seat(a=theirs)).do("play Shielding").discard(1) == ""
