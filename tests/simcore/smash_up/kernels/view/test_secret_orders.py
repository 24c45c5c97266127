"""What each seat knows of cards that go into a deck in a secret order, and of Madness cards."""

import numpy as np

from tests.simcore.smash_up.cards.scene import GAME, action, lab
from tests.simcore.smash_up.table import END, Table, seat

RECRUITS = "Zapbot, Microbot Alpha, Microbot Guard"


def glimpsed(t, viewer, owner):
    """As the observation has it: each card's copies, and their nearest and deepest places. The hand is place 0."""
    rows = t.engine.observe(t.states.copy(), viewer)[0, 1687:].reshape(4, 62, 3)[owner]
    names = [t.engine.names[printed] for printed in t.state["printed"][owner]]
    return {names[index]: tuple(rows[index].tolist()) for index in np.flatnonzero(rows[:, 0])}


def imagined(t, viewer, owner):
    """The owner's hand and deck in many reshuffles for the viewer."""
    for seed in range(40):
        states = t.states.copy()
        states["seat"], states["n_options"] = viewer, 0
        t.engine.reshuffle(states, seed)
        saved = t.engine.save_position(states[0])["player"][owner]
        yield saved["hand"], saved["deck"]


def tops(t, viewer, owner, cards):
    return {tuple(deck[:cards]) for _, deck in imagined(t, viewer, owner)}


def bundle(deck, seen, hand=()):
    return {"bundles": [{"deck": deck, "hand": list(hand), "seen_by": seen}]}


def recruited(hand="", **settings):
    """Seat 0 has put three minions on its deck, with Microbot Guard on top and Zapbot third."""
    t = Table(seat(f"Recruit by Force{hand}", discard=RECRUITS), seat(), **settings)
    return t.do("play Recruit by Force", "Zapbot", "Microbot Alpha", "Microbot Guard")


def test_a_spy_knows_the_order_and_the_rival_learns_nothing():
    t = Table(seat("Spy", "King Rex, Howl, Upgrade")).do("play Spy on A", "Howl", "stop", "King Rex")
    assert t.seen(0, 0) == {1: "Upgrade", 2: "King Rex", 39: "Howl"}
    assert (t.seen(1, 0), glimpsed(t, 1, 0)) == ({}, {})
    assert tops(t, 0, 0, 2) == {("Upgrade", "King Rex")} and len(tops(t, 1, 0, 2)) > 20


def test_a_rival_cannot_tell_where_a_spy_has_put_a_card_that_it_had_seen():
    for first, second in (("King Rex", "Howl"), ("Howl", "King Rex")):
        t = Table(seat("Spy", "King Rex, Howl, Upgrade"), seat(more={"knows_deck": {"0": 1}}))
        t.do("play Spy on A", first, "stop", second)
        assert (t.seen(1, 0), glimpsed(t, 1, 0)) == ({}, {"King Rex": (1, 1, 39)})
        assert {deck.index("King Rex") + 1 for _, deck in imagined(t, 1, 0)} == {1, 2, 39}


def test_everybody_follows_the_cards_that_an_operative_reveals():
    t = Table(seat("Operative", "King Rex"), seat(deck="Zapbot"), seat(deck="Howl"))
    t.do("play Operative on A", "1:Zapbot", "stop")
    for viewer in range(3):
        assert [t.seen(viewer, owner) for owner in range(3)] == [{1: "King Rex"}, {40: "Zapbot"}, {1: "Howl"}]


def test_the_rival_knows_which_cards_the_locals_put_under_the_deck_but_not_their_order():
    t = Table(seat("The Locals", "King Rex, The Locals, Howl")).do("play The Locals on A", "King Rex")
    assert t.seen(0, 0) == {37: "King Rex", 38: "Howl"}
    assert (t.known(1, 0), glimpsed(t, 1, 0)) == ("The Locals", {"King Rex": (1, 37, 38), "Howl": (1, 37, 38)})
    assert {tuple(deck[-2:]) for _, deck in imagined(t, 1, 0)} == {("King Rex", "Howl"), ("Howl", "King Rex")}


def test_permit_to_kill_keeps_the_order_from_the_owner_and_from_a_third_seat():
    t = Table(seat("Permit to Kill"), seat(deck="Howl, Upgrade"), seat(deck="Zapbot, Warbot"), draw=1)
    t.do("play Permit to Kill", "Howl")
    assert t.seen(0, 1) == {1: "Upgrade", 2: "Howl"}
    assert glimpsed(t, 1, 1) == glimpsed(t, 2, 1) == {"Howl": (1, 1, 2), "Upgrade": (1, 1, 2)}
    t.do(END, END)
    assert (t.known(0, 1), t.seen(0, 1)) == ("Upgrade", {1: "Howl"})
    assert glimpsed(t, 1, 1) == {"Howl": (1, 1, 1)}
    assert (t.known(2, 1), glimpsed(t, 2, 1)) == ("", {"Howl": (1, 0, 1), "Upgrade": (1, 0, 1)})


def test_recruits_are_known_to_be_in_the_hand_once_all_are_drawn():
    t = recruited(draw=3)
    assert glimpsed(t, 1, 0) == dict.fromkeys(RECRUITS.split(", "), (1, 1, 3)) and len(tops(t, 1, 0, 3)) == 6
    assert (t.do(END).known(1, 0), glimpsed(t, 1, 0)) == ("Microbot Alpha, Microbot Guard, Zapbot", {})


def test_recruits_that_are_partly_drawn_are_in_the_hand_or_on_top():
    t = recruited(draw=2).do(END)
    deals = {(*sorted(hand), deck[0]) for hand, deck in imagined(t, 1, 0)}
    assert len(deals) == 3 and all(sorted(deal) == sorted(RECRUITS.split(", ")) for deal in deals)


def test_playing_another_card_leaves_the_recruits_in_mind():
    t = recruited(", Warbot", draw=2).do(END, END, "play Warbot on A")
    assert glimpsed(t, 1, 0) == dict.fromkeys(RECRUITS.split(", "), (1, 0, 1))


def test_playing_a_recruit_with_no_other_copy_leaves_the_rest_in_mind():
    t = recruited(draw=2).do(END, END, "play Microbot Alpha on A")
    assert glimpsed(t, 1, 0) == {"Zapbot": (1, 0, 1), "Microbot Guard": (1, 0, 1)}


def test_playing_a_card_does_not_show_whether_it_was_the_recruit_or_a_copy():
    views = []
    for hand, drawn, top in (("Zapbot, Warbot", "Zapbot", "Nukebot"), ("Zapbot, Nukebot", "Nukebot", "Zapbot")):
        t = Table(seat(hand, top, more=bundle([1], {"1": [1, 2]}, [drawn])), seat()).do("play Zapbot on A")
        views.append(t.engine.observe(t.states, 1).tolist())
    assert views[0] == views[1]


def test_revealing_a_card_does_not_show_whether_it_is_the_one_glimpsed_or_a_copy():
    for place in (1, 2):
        t = Table(seat("Hoverbot", "Howl, Howl, Upgrade", more=bundle([1, 2, 3], {"1": [place]})), seat())
        assert (t.do("play Hoverbot on A").seen(1, 0), glimpsed(t, 1, 0)) == ({1: "Howl"}, {})


def test_nor_does_revealing_the_bottom_card():
    engine = GAME.engine(GAME.rules([], [lab(action('{ do = "reveal", bottom = true }'))]))
    for place in (1, 2):
        owner = {"factions": "Lab+Robots", "hand": ["X", "Two"], "deck": ["?"] * 43 + ["One", "One"]}
        players = [owner | bundle([44, 45], {"1": [place]}), {"factions": "Aliens+Ninjas"}]
        states = engine.load_position({"player": players, "base": [{"name": "A"}]})
        assert engine.observe(states, 1)[0, 1687:].any()
        engine.apply(states, engine.describe_options(states[0]).index("play X"))
        assert not engine.observe(states, 1)[0, 1687:].any()


def test_a_revealed_card_is_drawn_and_the_rest_stay_in_mind():
    t = Table(seat("Hoverbot", "Howl, Upgrade, King Rex", more=bundle([1, 2, 3], {"1": [1, 2, 3]})), seat(), draw=1)
    t.do("play Hoverbot on A", END)
    assert (t.known(1, 0), glimpsed(t, 1, 0)) == ("Howl", {"Upgrade": (1, 1, 2), "King Rex": (1, 1, 2)})


def test_portal_does_not_show_where_it_puts_cards_that_were_in_a_secret_order():
    views, cards = [], ["Howl", "Upgrade", "Scry", "Summon", "Sacrifice"]
    for order in (cards, cards[::-1]):
        t = Table(seat("Portal", cards, more=bundle([5, 6], {"1": [1, 2]})), seat(), seed=1)
        t.do("play Portal", *(f"put {card}" for card in order[:4]))
        views.append(glimpsed(t, 1, 0))
    assert views[0] == views[1] and views[0]["Sacrifice"] == (1, 1, 5)


def test_only_its_player_knows_what_a_field_trip_puts_under_the_deck():
    t = Table(seat("Field Trip, King Rex, Howl, Upgrade")).do("play Field Trip", "King Rex", "Howl", "stop")
    assert t.seen(0, 0) == {35: "King Rex", 36: "Howl"}
    assert (t.seen(1, 0), glimpsed(t, 1, 0), t.known(1, 0)) == ({}, {}, "")


def test_a_field_trip_does_not_show_whether_a_known_card_has_gone():
    for gone in ("King Rex", "Howl"):
        t = Table(seat("Field Trip, King Rex, Howl", more={"shown": "King Rex"})).do("play Field Trip", gone, "stop")
        assert (t.known(1, 0), t.seen(1, 0)) == ("", {})


def test_madness_is_drawn_in_public():
    t = Table(seat("Whispers in Darkness, Howl"), seat(), seat()).do("play Whispers in Darkness")
    assert t.known(1, 0) == t.known(2, 0) == "Madness"
    assert all("Madness" in hand and "Madness" not in deck for hand, deck in imagined(t, 1, 0))


def test_madness_that_is_shuffled_into_a_deck_may_be_anywhere():
    t = Table(seat("Howl", "Madness", factions="Elder Things"))
    assert all((hand + deck).count("Madness") == 1 for hand, deck in imagined(t, 1, 0))
    assert len({(hand + deck).index("Madness") for hand, deck in imagined(t, 1, 0)}) > 10


def test_to_reveal_its_hand_costs_a_seat_nothing_that_it_knows_of_its_deck():
    victim = seat("Howl", "Upgrade", more=bundle([1], {"0": [1, 2], "1": [1]}, ["Howl"]))
    t = Table(seat("The Spy Who Ditched Me"), victim).do("play The Spy Who Ditched Me")
    assert (t.known(0, 1), glimpsed(t, 1, 1)) == ("Howl", {"Upgrade": (1, 1, 1)})
