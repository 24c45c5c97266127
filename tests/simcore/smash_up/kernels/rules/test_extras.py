"""Extra plays: which are kept, which are lost, and which is used."""

import pytest

from tests.simcore.smash_up.table import COMING, END, Table, seat


def test_a_general_extra_keeps_until_the_play_phase_ends_and_no_longer():
    t = Table(seat("Zapbot, Howl, War Raptor, War Raptor")).do("play Zapbot on A", "play Howl")
    assert t.can("play War Raptor")
    t.do(END, END, "play War Raptor on A").offers(END)


def test_a_general_extra_waits_for_all_that_its_card_triggered():
    t = Table(seat("Zapbot, War Raptor, Howl"), seat(a="Pay the Piper")).do("play Zapbot on A")
    t.offers("discard War Raptor", "discard Howl").do("discard Howl").offers("play War Raptor", END)


def test_an_extra_outlives_the_card_that_gave_it():
    t = Table(seat("Zapbot, War Raptor"), seat(a="Flame Trap")).do("play Zapbot on A")
    assert t.discard() == "Zapbot" and t.can("play War Raptor")


@pytest.mark.parametrize("current", [0, 1])
def test_an_extra_gained_outside_your_play_phase_is_used_at_once_or_lost(current):
    t = Table(
        seat("Hidden Ninja, Zapbot, Zapbot, Warbot"),
        seat(a="King Rex (16)"),
        bases="Tar Pits",
        position={"current": current},
    )
    t.do(END, "0> use Hidden Ninja", "0> play Zapbot").offers(
        "play Zapbot on A", "play Zapbot on B", "play Zapbot on C", "decline"
    )
    t.do("0> decline", *[END] * (current == 0), "play Warbot on A").offers(END)


def test_the_homeworld_gives_its_extra_at_once_to_a_special():
    t = Table(seat(a="King Rex (23)"), seat("Shinobi, Ninja Acolyte, Ninja Master"), bases="The Homeworld")
    assert (
        t.do(END, "1> use Shinobi").offers("play Acolyte", "decline").do("1> play on B").at("B")[1] == "Ninja Acolyte"
    )


def test_an_extra_from_a_minion_that_a_special_played_in_your_play_phase_keeps():
    t = Table(seat("Zapbot, Warbot", a="Ninja Acolyte")).do("use Ninja Acolyte", "play Zapbot")
    t.do("play Warbot on B", "play Ninja Acolyte on C").offers(END)


def test_an_extra_action_can_be_played_in_another_players_turn():
    t = Table(seat(a="King Rex (16)"), seat("Hidden Ninja, Chronomage, Seeing Stars", b="Neophyte"), bases="Tar Pits")
    t.do(END, "1> use Hidden Ninja").offers("play Seeing Stars", "decline").do(
        "1> play Seeing Stars", "1> destroy Neophyte"
    )
    assert t.discard(1) == "Chronomage, Hidden Ninja, Neophyte, Seeing Stars"


def test_a_special_that_must_be_played_at_the_wrong_time_is_discarded_with_no_effect():
    t = Table(seat("Mass Enchantment, King Rex"), seat(deck="Hidden Ninja")).do("play Mass Enchantment")
    assert t.settled and (t.hand(0), t.discard(1)) == ("King Rex", "Hidden Ninja")


def test_the_narrower_extra_is_used_first():
    t = Table(seat("Summon, Zapbot, Microbot Archive, Warbot")).do(
        "play Summon", "play Zapbot on A", "play Archive on A"
    )
    assert t.can("play Warbot")


@pytest.mark.parametrize(("extra", "left"), [("power 2", "play Warbot on B"), ("Mist", "play Microbot Guard")])
def test_the_player_picks_between_extras_of_which_neither_is_narrower(extra, left):
    t = Table(seat("Zapbot, Microbot Archive, Microbot Guard, Warbot", b="Enshrouding Mist")).do("play Zapbot on A")
    t.do(f"play Archive on B with {extra}")
    assert t.can(left) and t.can("play Warbot") != t.can("play Microbot Guard on C")


def test_outbreak_judges_the_bases_when_its_extra_is_used():
    t = Table(seat("Outbreak, King Rex, Armor Stego", a="Walker")).do("play Outbreak", "play King Rex on B")
    t.offers("play Armor Stego on A", "play Armor Stego on B", "play Armor Stego on C", END)
    t = Table(seat("Outbreak, Armor Stego", a="Walker", discard="Tenacious Z"), minions_per_turn=0).do("play Outbreak")
    t.do("use Tenacious Z", "play on B").offers("play Armor Stego on C", END)


def test_archmages_extra_goes_when_it_leaves_play():
    t = Table(seat("Ninja Master, Summon, Summon", a="Archmage")).do("play Ninja Master on A", "destroy Archmage")
    t.do("play Summon").offers(END)


def test_enshrouding_mists_extra_goes_when_it_leaves_play():
    t = Table(seat("Disenchant, Brownie, Brownie", a="Enshrouding Mist")).do("play Brownie on B", "play Disenchant")
    t.offers(END)


def test_an_archmage_played_again_is_a_new_card_with_a_new_extra():
    t = Table(seat("Beam Up, Mystic Studies, Summon", "Neophyte, Neophyte", a="Archmage")).do(
        "play Beam Up", "play Mystic Studies"
    )
    assert not t.can("play Summon") and t.do("play Archmage on A").can("play Summon")


def test_the_first_minion_of_the_turn_counts_extras():
    t = Table(seat("Microbot Fixer, Warbot", discard="Tenacious Z")).do(
        "use Tenacious Z", "play on A", "play Fixer on A"
    )
    t.offers(END)
    Table(seat(a="Ninja Acolyte", discard="Tenacious Z")).do("use Tenacious Z", "play on A").offers(END)


def test_the_first_minion_of_the_turn_applies_in_another_players_turn():
    t = Table(
        seat("Warbot, Hidden Ninja, Microbot Fixer, Nukebot"), seat("King Rex", a="Nukebot"), bases="Jungle Oasis"
    )
    t.do(
        "play Warbot on B",
        END,
        "play King Rex on A",
        END,
        "0> use Hidden Ninja",
        "0> play Fixer",
        "0> play Nukebot on C",
    )
    assert t.at("C")[0] == "Nukebot"


def test_theyre_coming_serves_every_general_extra_in_a_turn():
    t = Table(seat(discard="Zapbot, Zapbot, Warbot, Tenacious Z", a=COMING)).do("play Zapbot", "play Zapbot")
    t.offers("play Tenacious Z on A", "use Tenacious Z", END).do("play Tenacious Z")
    assert t.at("A")[0] == f"Tenacious Z, {COMING}, Zapbot, Zapbot"


@pytest.mark.parametrize("move", ["use Ninja Acolyte", "play Disguise"])
def test_theyre_coming_does_not_serve_acolyte_or_disguise(move):
    t = Table(seat("Disguise, Shinobi, Tiger Assassin", discard="Ninja Master", a=f"{COMING}, Ninja Acolyte")).do(move)
    assert t.can("play Shinobi") and not t.can("play Ninja Master")


def test_a_ban_beats_every_way_of_playing_a_minion():
    player = seat("They Keep Coming, Zombie Lord, Hoverbot", "Zapbot", "Tenacious Z", a=COMING)
    for moves in (
        [],
        ["use Tenacious Z"],
        ["play They Keep Coming"],
        ["play Zombie Lord on B"],
        ["play Hoverbot on B"],
    ):
        t = Table(player, seat(a="Overrun")).do(*moves)
        assert t.can("play on C") and not t.can("play on A")
