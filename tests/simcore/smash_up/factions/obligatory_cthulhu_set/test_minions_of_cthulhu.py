import pytest

from tests.simcore.smash_up.factions.obligatory_cthulhu_set.madness import (
    CHOSEN,
    SERVITOR,
    left,
    mad,
)
from tests.simcore.smash_up.table import END, Table, seat


def test_star_spawn_gives_one_madness_from_your_hand_to_another_player():
    t = Table(seat(mad(2), a="Star-Spawn of Cthulhu"), seat(), seat()).do("use Star-Spawn")
    t.offers("choose seat 1", "choose seat 2").do("choose seat 2")
    assert [t.hand(n) for n in range(3)] == ["Madness", "", "Madness"] and not t.can("use Star-Spawn")
    assert (t.known(1, 2), left(t)) == ("Madness", 28)


def test_star_spawn_gives_nothing_from_the_discard_pile():
    Table(seat("Howl", discard=mad(1), a="Star-Spawn of Cthulhu")).offers("play Howl", END)


def test_cthulhus_chosen_may_draw_madness_for_2_power_in_anybodys_turn():
    rivals = seat(a=CHOSEN), seat(a="Warbot, Microbot Guard")
    t = Table(seat(a="Laseratops"), *rivals, bases="Jungle Oasis").do(END).offers("use Cthulhu's Chosen", "pass")
    assert (t.do("1> use Cthulhu's Chosen").hand(1), t.vp) == ("Madness", [0, 2, 2])


def test_cthulhus_chosen_keeps_its_power_only_for_the_turn():
    t = Table(seat(a="King Rex (12)", b=CHOSEN), seat("Shinobi"), bases="Jungle Oasis").do(END, "use Cthulhu's Chosen")
    assert (t.power(CHOSEN), t.do("1> pass").power(CHOSEN)) == (5, 3)


def test_servitor_destroys_itself_and_puts_a_discarded_action_on_the_deck():
    t = Table(seat(discard=mad(1, "Corruption", "King Rex"), a=SERVITOR)).do("use Servitor")
    t.offers("put Madness", "put Corruption").do("put Corruption")
    assert (t.deck()[0], t.discard()) == ("Corruption", mad(1, "King Rex", SERVITOR))


def test_servitor_can_fetch_an_action_that_was_attached_to_it():
    assert Table(seat(a="Servitor of Cthulhu + Upgrade")).do("use Servitor").deck()[0] == "Upgrade"


def test_altar_gives_an_extra_action_for_your_first_minion_here_in_a_turn():
    t = Table(seat("Zapbot, Zapbot, Zapbot, Tech Center, The Seal Is Broken, It Begins Again", a="Altar to Cthulhu"))
    t.do("play The Seal Is Broken", "play Zapbot on B")
    assert not t.can("play It Begins Again")
    t.do("play Zapbot on A", "play Zapbot on A", "play It Begins Again", "decline").offers(END)


def test_altar_ignores_other_players_minions():
    t = Table(seat("King Rex, Howl, Howl"), seat("Howl", a="Altar to Cthulhu"))
    t.do("play King Rex on A", "play Howl").offers(END)


def test_complete_the_ritual_needs_a_base_with_a_minion_of_yours():
    t = Table(seat("Complete the Ritual", b="King Rex", c="Laseratops"), seat(a="Invader"))
    t.do("play Complete the Ritual").offers("attach to B", "attach to C")


def test_complete_the_ritual_clears_and_replaces_its_base_when_your_turn_starts():
    mine = seat("Complete the Ritual", a="King Rex + 1:Poison", b="Laseratops")
    t = Table(mine, seat(a="Gremlin, Flame Trap"), base_deck="Tar Pits").do(
        "play Complete the Ritual", "attach to A", END
    )
    assert t.bases[0] == "Factory 436-1337"
    t.do(END)
    assert (t.bases[0], t.saved["base_deck"][0], t.at("A")) == ("Tar Pits", "Factory 436-1337", ["", ""])
    assert set(t.deck()[-2:]) == {"Complete the Ritual", "King Rex"}
    assert set(t.deck(1)[-3:]) == {"Poison", "Gremlin", "Flame Trap"}
    assert (t.vp, t.held(1), t.at("B")[0]) == ([0, 0], 0, "Laseratops")


def test_corruption_draws_madness_and_must_destroy_any_minion():
    t = Table(seat("Corruption", a=CHOSEN), seat(b="King Rex")).do("play Corruption")
    t.offers("destroy Cthulhu's Chosen", "destroy King Rex").do("destroy King Rex")
    assert (t.hand(), t.discard(1)) == ("Madness", "King Rex")


def test_cthulhu_fhtagn_takes_the_next_two_actions_and_puts_the_rest_under_the_deck():
    t = Table(seat("Cthulhu Fhtagn", "King Rex, Madness, Laseratops, Howl, Upgrade")).do("play Cthulhu Fhtagn")
    t.offers("put King Rex", "put Laseratops").do("put Laseratops")
    assert (t.hand(), t.known(1, 0)) == (mad(1, "Howl"), mad(1, "Howl"))
    assert (t.deck()[0], t.deck()[-2:]) == ("Upgrade", ["Laseratops", "King Rex"])


@pytest.mark.parametrize(("victim", "vp"), [("Invader", 1), ("Scout", 0), ("Shinobi", 0)])
def test_furthering_the_cause_pays_for_another_players_minion_destroyed_here(victim, vp):
    t = Table(seat("Seeing Stars", a="Furthering the Cause, Shinobi"), seat(a="Invader", b="Scout"))
    assert t.do("play Seeing Stars", f"destroy {victim}").vp == [0, 0]
    assert t.do(END).vp == t.do(END).vp == [vp, 0]


def test_furthering_the_cause_pays_in_any_turn_whoever_destroyed_the_minion():
    t = Table(seat("Seeing Stars", a="Shinobi"), seat(a="Furthering the Cause"))
    assert t.do("play Seeing Stars", END).vp == [0, 1]


def test_furthering_the_cause_counts_a_death_from_before_it_was_played():
    t = Table(seat("Furthering the Cause, Laseratops"), seat(a="Collector"))
    assert t.do("play Laseratops on A", "play Furthering the Cause", "attach to A", END).vp == [1, 0]


@pytest.mark.parametrize(("first", "vp"), [("Assassination", 1), ("Furthering the Cause", 0)])
def test_furthering_the_cause_counts_a_death_at_the_end_of_the_turn_that_is_resolved_first(first, vp):
    t = Table(seat(a="Furthering the Cause"), seat(a="Invader + 0:Assassination")).do(END, f"resolve {first}")
    assert t.vp == [vp, 0]


def test_it_begins_again_shuffles_any_discarded_actions_into_the_deck():
    t = Table(seat("It Begins Again", discard=mad(1, "Howl", "Upgrade", "King Rex"))).do("play It Begins Again")
    t.offers("shuffle Madness", "shuffle Howl", "shuffle Upgrade", "decline")
    assert t.do("shuffle Howl", "shuffle Upgrade", "stop").discard() == mad(1, "It Begins Again", "King Rex")


def test_madness_unleashed_gives_a_card_and_an_action_for_each_madness_discarded():
    t = Table(seat(mad(3, "Madness Unleashed", "Upgrade"), "Howl, Howl")).do("play Madness Unleashed")
    t.offers("discard Madness", "decline").do("discard Madness", "discard Madness", "stop", "yes", "yes")
    assert (t.hand(), t.discard()) == (mad(1, "Howl", "Howl", "Upgrade"), mad(2, "Madness Unleashed"))
    t.do("play Howl", "play Howl").offers(END)


def test_madness_unleashed_may_forgo_a_card_with_its_action():
    t = Table(seat(mad(2, "Madness Unleashed", "Howl"), "Howl")).do("play Madness Unleashed")
    t.do("discard Madness", "discard Madness", "yes", "stop", "play Howl").offers(END)
    assert t.hand() == "Howl"


def test_madness_unleashed_gives_nothing_without_madness():
    assert Table(seat("Madness Unleashed, Howl")).do("play Madness Unleashed").offers(END).hand() == "Howl"


def test_recruit_by_force_stacks_any_small_discarded_minions_in_any_order():
    t = Table(seat("Recruit by Force", discard="Collector, Invader, Scout, Supreme Overlord, Probe"))
    t.do("play Recruit by Force").offers("put Collector", "put Invader", "put Scout", "decline")
    assert t.do("put Scout", "put Collector", "stop").deck()[:2] == ["Collector", "Scout"]


def test_the_seal_is_broken_gives_madness_and_1_vp():
    t = Table(seat("The Seal Is Broken")).do("play The Seal Is Broken")
    assert (t.hand(), t.vp) == ("Madness", [1, 0])


def test_whispers_in_darkness_gives_madness_and_two_actions():
    t = Table(seat("Whispers in Darkness, Howl, Howl")).do("play Whispers in Darkness", "play Howl", "play Howl")
    assert t.offers(END).hand() == "Madness"
