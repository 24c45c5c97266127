"""What each seat knows afterwards."""

import pytest

from simcore.smash_up.kernels.codes import Choice, Phase
from simcore.smash_up.mechanics.verbs import Do
from tests.simcore.smash_up.table import END, Table, seat

BASE_DECK = 4


def test_hands_and_decks_start_unknown_and_draws_stay_private():
    t = Table(seat("Mystic Studies, King Rex"), seat("Zapbot")).do("play Mystic Studies")
    assert (t.known(1, 0), t.known(0, 1), t.seen(0, 0), t.seen(1, 0), t.seen(0, BASE_DECK)) == ("", "", {}, {}, {})


@pytest.mark.parametrize(
    ("player", "moves"),
    [
        (seat("Beam Up, Upgrade", a="King Rex"), ["play Beam Up"]),
        (seat("Grave Robbing, Upgrade", discard="King Rex"), ["play Grave Robbing"]),
        (seat("Portal, Upgrade", "King Rex, Howl, Howl, Summon, Summon"), ["play Portal", "take King Rex"]),
    ],
)
def test_a_card_that_goes_to_a_hand_face_up_is_public(player, moves):
    t = Table(player, seat(), seat()).do(*moves)
    assert t.known(1, 0) == t.known(2, 0) == "King Rex"


def test_scry_shows_the_card_and_hides_the_order():
    t = Table(seat("Neophyte, Scry", "King Rex")).do("play Neophyte on A", "play Scry", "take Portal")
    assert (t.known(1, 0), t.seen(0, 0), t.seen(1, 0)) == ("Portal", {}, {})


def test_playing_a_copy_uses_up_the_knowledge_of_one_whichever_it_was():
    t = Table(seat("Crop Circles, Scout", a="Scout, Scout")).do("play Crop Circles", "choose A")
    assert t.known(1, 0) == "Scout, Scout" and t.do("play Scout on A").known(1, 0) == "Scout"


def test_probe_shows_a_hand_to_its_player_only_and_not_what_is_drawn_later():
    t = Table(seat("Probe"), seat("King Rex, Howl, Howl"), seat(), draw=2).do("play Probe", "choose seat 1")
    assert (t.known(0, 1), t.known(2, 1)) == ("Howl, Howl", "")
    assert t.do(END, "play Howl", END).known(0, 1) == "Howl" and t.held(1) == 3


def test_a_revealed_card_is_followed_into_the_hand():
    t = Table(seat("Hoverbot", "Howl"), draw=2).do("play Hoverbot on A")
    assert t.seen(0, 0) == t.seen(1, 0) == {1: "Howl"}
    assert (t.do(END).known(1, 0), t.seen(1, 0)) == ("Howl", {})


def test_walker_shows_the_top_card_to_its_player_only():
    t = Table(seat("Walker", "Howl"), draw=2).do("play Walker on A", "decline")
    assert (t.seen(0, 0), t.seen(1, 0)) == ({1: "Howl"}, {})
    assert t.do(END).known(1, 0) == ""


def test_only_portals_player_knows_the_order_that_they_chose():
    t = Table(seat("Portal", "King Rex, Archmage, Neophyte, Howl, Scry")).do(
        "play Portal", "take King Rex", "take Archmage", "take Neophyte", "put Scry"
    )
    assert (t.seen(0, 0), t.seen(1, 0)) == ({1: "Scry", 2: "Howl"}, {})


def test_mass_enchantment_shows_the_top_cards_to_everybody():
    t = Table(seat("Mass Enchantment"), seat(deck="King Rex"), seat(deck="Zapbot")).do("play Mass Enchantment")
    assert all((t.seen(n, 1), t.seen(n, 2)) == ({1: "King Rex"}, {1: "Zapbot"}) for n in range(3))


def test_everybody_knows_a_card_put_under_a_deck():
    t = Table(seat("Disintegrator"), seat(a="Zapbot")).do("play Disintegrator")
    assert t.seen(0, 1) == t.seen(1, 1) == {40: "Zapbot"}


def test_winds_of_change_hides_a_known_hand():
    t = Table(seat("Supreme Overlord, Winds of Change", a="Archmage")).do("play Overlord on A", "return Archmage")
    assert t.known(1, 0) == "Archmage" and t.do("play Winds of Change").known(1, 0) == "" and t.seen(0, 0) == {}


def test_a_hand_can_be_worked_out_when_its_deck_runs_out():
    t = Table(seat("Enchantress, King Rex", rest="discard")).do("play Enchantress on A")
    assert t.known(1, 0) == "King Rex" and t.held() == 2


def test_only_the_schools_winner_knows_the_next_bases():
    t = Table(seat(a="King Rex (20)"), bases="School of Wizardry", base_deck="Tar Pits, Tortuga, Ninja Dojo")
    t.do(END, "put Tortuga", "put Ninja Dojo")
    assert (t.seen(0, BASE_DECK), t.seen(1, BASE_DECK)) == ({1: "Ninja Dojo", 2: "Tar Pits"}, {})


def test_nobody_tracks_a_card_that_is_shuffled_into_a_deck():
    t = Table(seat("Lend a Hand", discard="King Rex")).do("play Lend a Hand", "shuffle King Rex")
    assert t.seen(0, 0) == t.seen(1, 0) == {}


def test_the_observation_has_the_documented_columns():
    t = Table(seat("Hoverbot, King Rex", "Howl", "Zapbot, Zapbot", vp=3), seat("Scout", vp=5, b="Invader + Upgrade"))
    row, names = t.do("play Hoverbot on A").engine.observe(t.states, 1)[0], t.engine.names
    assert len(row) == 2431 and row[:8].tolist() == [1, 2, 0, 1, Phase.PLAY, -1, 0, 1]
    assert row[8:32].reshape(4, 6).tolist() == [[3, 1, 36, 1, 1, 4], [5, 1, 37, 0, 0, 1], [0] * 6, [0] * 6]
    assert row[32:74].reshape(6, 7)[1].tolist() == [names.index("Rhodes Plaza Mall"), 24, 0, 0, 5, 0, 0]
    slots = {names[card]: [slot, *rest] for slot, (card, *rest) in enumerate(row[74:440].reshape(61, 6).tolist())}
    assert slots["Invader"][1:] == [1, 1, 5, 0, -1] and slots["Upgrade"][-1] == slots["Invader"][0]
    piles = row[440:1370].reshape(5, 62, 3)
    found = {
        (owner, names[t.state["printed"][owner, index]]): piles[owner, index].tolist()
        for owner, index in zip(*piles.any(axis=2).nonzero(), strict=True)
    }
    assert found == {(0, "Howl"): [0, 0, 1], (0, "Zapbot"): [0, 2, 0], (1, "Scout"): [1, 0, 0]}


def test_an_option_has_the_documented_features():
    t = Table(seat("Augmentation", a="King Rex"), seat(c="Invader + Upgrade")).do("play Augmentation")
    option = t.engine.describe_options(t.state).index("boost seat 1's Invader at The Great Library")
    assert dict(zip(t.engine.ops.feature_names, t.engine.features(t.states)[0, option], strict=True)) == {
        "kind": Choice.CARD, "verb": Do.BOOST, "card": t.engine.names.index("Invader"), "power": 5,
        "seat": 1, "in_play": 1, "base": 2, "amount": 4, "discarded": 0, "attached": 1,
    }  # fmt: skip
