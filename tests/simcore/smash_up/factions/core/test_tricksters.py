import pytest

from tests.simcore.smash_up.table import END, LADDER, Table, seat


@pytest.mark.parametrize(
    ("minion", "base", "dies"),
    [("Warbot", "A", False), ("Grave Digger", "A", True), ("Zombie Lord", "A", False), ("Grave Digger", "B", False)],
)
def test_leprechaun_destroys_weaker_minions_that_others_play_here(minion, base, dies):
    t = Table(seat(minion), seat(a="Leprechaun")).do(f"play {minion} on {base}")
    assert t.discard() == (minion if dies else "")


def test_leprechaun_spares_its_own_side_and_waits_for_the_minions_ability():
    t = Table(seat("Invader", a="Leprechaun"), seat("Invader")).do("play Invader on A", END, "play Invader on A")
    assert (t.vp, t.at("A")) == ([1, 1], ["Invader, Leprechaun", ""])


@pytest.mark.parametrize(("guard", "lost"), [("Leprechaun + 0:Poison", ""), ("Leprechaun", "War Raptor")])
def test_leprechaun_compares_present_powers(guard, lost):
    assert Table(seat("War Raptor"), seat(a=guard)).do("play War Raptor on A").discard() == lost


def test_brownie_costs_two_random_cards_to_another_player_who_affects_it():
    t = Table(seat("Invasion, Scout, Scout, Scout"), seat("Gnome", a="Brownie")).do("play Invasion", "move to B")
    assert (t.hand(0), t.discard(0), t.hand(1), t.at("B")[1]) == ("Scout", "Invasion, Scout, Scout", "Gnome", "Brownie")


def test_brownie_costs_its_own_player_nothing():
    assert Table(seat("Beam Up, Scout, Scout", a="Brownie")).do("play Beam Up").hand() == "Brownie, Scout, Scout"


def test_gnome_may_destroy_a_minion_weaker_than_your_number_here():
    t = Table(seat("Gnome", a="Brownie, Brownie", b="Gremlin"), seat(a="Collector, Invader")).do("play Gnome on A")
    assert t.offers("destroy Collector", "decline").do("destroy Collector").discard(1) == "Collector"


def test_gremlin_draws_and_costs_each_other_player_a_card_when_destroyed():
    t = Table(seat("Seeing Stars, Shinobi"), seat("Gnome", "Brownie", a="Gremlin"), seat("Zapbot, Zapbot"))
    t.do("play Seeing Stars")
    assert [t.hand(n) for n in range(3)] == ["", "Brownie, Gnome", "Zapbot"]


def test_block_the_path_keeps_one_factions_minions_from_being_played_here():
    t = Table(seat("Block the Path, Scout"), seat("Invader, King Rex, Invasion"))
    t.do("play Block the Path", "attach to A", "name Aliens").offers("play Scout on B", "play Scout on C", END).do(END)
    assert not t.can("play Invader on A") and t.can("play King Rex on A")
    assert t.do("play Invader on B", "play Invasion", "move to A").at("A") == ["Block the Path", "Invader"]


def test_disenchant_destroys_an_action_on_a_minion_or_a_base():
    t = Table(seat("Disenchant", a="Hideout"), seat(b="King Rex + Upgrade")).do("play Disenchant")
    t.offers("destroy Hideout", "destroy Upgrade").do("destroy Upgrade")
    assert (t.power("King Rex"), t.discard(1)) == (7, "Upgrade")


def test_enshrouding_mist_gives_an_extra_minion_here_in_each_of_your_turns():
    t = Table(seat("Enshrouding Mist, Brownie, Brownie, Gremlin, Gremlin, Gremlin"), seat("Warbot, Warbot"))
    t.do("play Brownie on B", "play Enshrouding Mist", "attach to A").offers(
        "play Brownie on A", "play Gremlin on A", END
    )
    t.do("play Brownie on A").offers(END).do(END, "play Warbot on A").offers(END).do(END)
    t.do("play Gremlin on A", "play Gremlin on C").offers(END)


def test_flame_trap_destroys_the_next_minion_that_another_player_plays_here():
    t = Table(seat("Flame Trap, Brownie"), seat("Invader, Summon, Scout"))
    t.do(
        "play Flame Trap",
        "attach to A",
        "play Brownie on A",
        END,
        "play Summon",
        "play Scout on B",
        "play Invader on A",
    )
    assert (t.vp, t.at("A"), t.discard(0), t.discard(1)) == ([0, 1], ["Brownie", ""], "Flame Trap", "Invader, Summon")


def test_hideout_is_destroyed_in_place_of_one_action_on_all_your_minions_here():
    t = Table(seat("Hideout", a="Gnome, Gremlin"), seat("Crop Circles", a="Invader"))
    t.do("play Hideout", "attach to A", END, "play Crop Circles", "choose A")
    assert (t.at("A"), t.discard(0), t.hand(1)) == (["Gnome, Gremlin", ""], "Hideout", "Invader")


def test_mark_of_sleep_bars_a_players_actions_for_their_next_turn():
    t = Table(seat("Mark of Sleep"), seat("Howl"), seat("Howl, King Rex")).do("play Mark of Sleep")
    assert t.offers("choose seat 0", "choose seat 1", "choose seat 2").do("choose seat 2", END).can("play Howl")
    assert t.do(END).offers("play King Rex", END).do(END, END, END).can("play Howl") and t.current == 2


def test_pay_the_piper_makes_others_discard_a_card_of_their_choice():
    t = Table(seat("Pay the Piper, Brownie, Gnome"), seat("King Rex, Howl, Upgrade"))
    t.do("play Pay the Piper", "attach to A", "play Brownie on A", END, "play King Rex on A")
    t.offers("discard Howl", "discard Upgrade").do("discard Howl")
    assert (t.hand(0), t.hand(1), t.at("A")[0]) == ("Gnome", "Upgrade", "Brownie, Pay the Piper")


def test_take_the_shinies_costs_each_other_player_two_cards():
    t = Table(seat("Take the Shinies, Gnome"), seat(LADDER), seat("Zapbot")).do("play Take the Shinies")
    assert t.settled and [t.held(n) for n in range(3)] == [1, 2, 0]


def test_take_the_shinies_picks_at_random():
    tables = (Table(seat("Take the Shinies"), seat("Howl, King Rex, Zapbot"), seed=seed) for seed in range(20))
    assert {t.do("play Take the Shinies").hand(1) for t in tables} == {"Howl", "King Rex", "Zapbot"}
