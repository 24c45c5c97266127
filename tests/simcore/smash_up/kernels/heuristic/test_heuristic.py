"""The heuristic takes a win that one play secures, and makes the plays that any practised player would."""

import pytest

from simcore.game import Agent
from simcore.kernels.layout import Outcome
from simcore.smash_up.kernels.heuristic.codes import POINTS_PER_VP
from tests.simcore.smash_up.games import HEURISTIC
from tests.simcore.smash_up.table import END, Table, seat

# In each position, passing would not win this turn.
# Tar Pits breaks at 16 and pays 4, 3 and 2. Jungle Oasis breaks at 12 and pays 2 to the winner alone.
WINS = {
    "a minion that breaks a base": (
        seat("King Rex, Zapbot", vp=11, a="Warbot"),
        seat(a="Supreme Overlord"),
        "Tar Pits",
    ),
    "a second place": (seat("Zapbot", vp=12), seat(vp=5, a="King Rex, Nukebot, Zapbot"), "Tar Pits"),
    "an Invader": (seat("Invader, King Rex", vp=14), seat(vp=14, a="Warbot"), "Tar Pits"),
    "the base that does not give the rival more": (
        seat("King Rex", vp=13, b="Nukebot"),
        seat(vp=13, a="King Rex, Warbot"),
        "Tar Pits, Jungle Oasis",
    ),
    "a boost on the right minion": (
        seat("Augmentation", vp=13, a="Laseratops", b="King Rex"),
        seat(vp=13, a="Nukebot"),
        "Jungle Oasis",
    ),
    "a boost on a rival's minion": (
        seat("Augmentation", vp=12, a="Zapbot + Tooth and Claw... and Guns"),
        seat(a="King Rex, Nukebot"),
        "Tar Pits",
    ),
    "freeing a base's ability": (
        seat("Disenchant", vp=9, a="Nukebot, Warbot, Warbot, Leprechaun, Brownie, Gnome"),
        seat(a="Jammed Signal", b="King Rex + Upgrade"),
        "Rhodes Plaza Mall",
    ),
    "Rampage": (seat("Rampage", vp=11, a="King Rex, Zapbot", b="Nukebot"), seat(a="Zapbot"), "Tar Pits"),
    "a move": (seat("Way of Deception", vp=13, a="Ninja Master", b="King Rex, Shinobi"), seat(vp=13), "Jungle Oasis"),
    "a rival's minion moved in": (seat("Shanghai", vp=13, a="King Rex"), seat(b="Nukebot, Zapbot"), "Jungle Oasis"),
    "two moves by Dinghy": (
        seat("Dinghy", vp=13, a="Buccaneer", b="Buccaneer, First Mate", c="Laseratops"),
        seat(vp=13),
        "Jungle Oasis",
    ),
    "Full Sail": (
        seat("Full Sail", vp=13, b="Saucy Wench, Saucy Wench", c="Saucy Wench, Armor Stego"),
        seat(vp=13),
        "Jungle Oasis",
    ),
    "a destruction that takes the lead": (
        seat("Seeing Stars", vp=13, a="King Rex", b="Shinobi"),
        seat(vp=13, a="Nukebot, Hoverbot", b="Zapbot"),
        "Jungle Oasis",
    ),
    "its own minion destroyed in the Cave": (
        seat("Seeing Stars", vp=14, a="Shinobi"),
        seat(vp=14, b="Hoverbot"),
        "Cave of Shinies",
    ),
    "its own minion assassinated in the Cave": (
        seat("Assassination", vp=14, a="Shinobi"),
        seat(vp=14, b="King Rex"),
        "Cave of Shinies",
    ),
    "a minion from the discard pile": (
        seat("They Keep Coming", discard="King Rex, Walker", vp=13, a="Zombie Lord"),
        seat(vp=13),
        "Jungle Oasis",
    ),
    "a VP from the discard pile that breaks a tie": (
        seat("They Keep Coming", discard="Invader, Zombie Lord, Walker, Walker, Collector", vp=15),
        seat(vp=15, a="Zapbot", b="Zapbot"),
        "Tar Pits",
    ),
    "Tenacious Z": (seat(discard="Tenacious Z", vp=13, a="King Rex, Armor Stego"), seat(vp=13), "Jungle Oasis"),
    "Ninja Acolyte, swapped for an Invader": (
        seat("Invader", vp=14, a="Ninja Acolyte"),
        seat(vp=14, a="Overrun", b="Walker"),
        "Tar Pits",
    ),
    "a new base": (seat("Terraforming", vp=13, a="King Rex, Supreme Overlord"), seat(vp=13), "Cave of Shinies"),
    "the move that a base's bonus makes enough": (
        seat("Shanghai", vp=12, a="Pirate King, Saucy Wench"),
        seat(vp=13, a="Walker, Walker", b="Walker"),
        "The Central Brain, Temple of Goju",
    ),
    "Jammed Signal against the Mall": (
        seat("Jammed Signal", vp=15, a="King Rex"),
        seat(vp=14, a="King Rex, Nukebot, Warbot, Zapbot"),
        "Rhodes Plaza Mall",
    ),
}
# These come in the rival's turn, before a base scores.
SPECIALS = {
    "Shinobi": (seat("Shinobi", vp=13, a="Ninja Master"), seat(vp=13, a="King Rex"), "Jungle Oasis"),
    "Pirate King": (seat(vp=12, b="Pirate King"), seat(a="King Rex, Nukebot, Warbot"), "Tar Pits"),
    "Hidden Ninja": (
        seat("Hidden Ninja, Ninja Master, King Rex", vp=13),
        seat(vp=13, a="King Rex (8), Warbot"),
        "Jungle Oasis",
    ),
    "Hidden Ninja and an Invader": (
        seat("Hidden Ninja, Invader, Supreme Overlord", vp=14),
        seat(a="King Rex, Warbot, Warbot"),
        "Jungle Oasis",
    ),
    "Full Sail": (
        seat("Full Sail", vp=13, b="King Rex", c="Laseratops, Buccaneer"),
        seat(vp=13, a="King Rex, Nukebot"),
        "Jungle Oasis",
    ),
}


def winner_of_this_turn(t, agent=HEURISTIC):
    turn = t.state["turn"]
    while t.state["n_options"] and t.state["turn"] == turn:
        t.take(t.engine.choose(t.states, agent, 0))
    return t.winner if t.state["turn"] == turn else None


@pytest.mark.parametrize("name", WINS)
def test_the_heuristic_wins_in_its_own_turn(name):
    *seats, bases = WINS[name]
    assert Table(*seats, bases=bases).do(END).winner != 0
    assert winner_of_this_turn(Table(*seats, bases=bases, pausing=False)) == 0


@pytest.mark.parametrize("name", SPECIALS)
def test_the_heuristic_wins_by_a_special_in_another_turn(name):
    *seats, bases = SPECIALS[name]
    position = {"current": 1, "phase": "score"}
    assert Table(*seats, bases=bases, position=position).do("0> pass").winner != 0
    assert winner_of_this_turn(Table(*seats, bases=bases, position=position, pausing=False)) == 0


def test_the_heuristic_leaves_a_loop_that_gains_nothing():
    """Each arrival is destroyed, and gives an extra that may come from the discards."""
    mine = seat("", discard="Tenacious Z, Tenacious Z", a="They're Coming to Get You")
    t = Table(mine, seat("", a="Leprechaun"), bases="The Homeworld", pausing=False)
    assert winner_of_this_turn(t) is None
    assert t.state["outcome"] == Outcome.PLAYING


def test_the_heuristic_leaves_a_loop_that_it_prizes_like_a_win():
    """Zapbot dies on arrival, and its extra brings it back. These weights put that extra above any win."""
    mine = seat("Walker", vp=13, discard="Zapbot", a="They're Coming to Get You, Zombie Lord, Nukebot, Warbot")
    t = Table(mine, seat("", a="Leprechaun"), bases="Tortuga", pausing=False)
    assert winner_of_this_turn(t, Agent("eager", weights={"extra_anywhere": 20})) is None
    assert t.state["outcome"] == Outcome.PLAYING


@pytest.mark.parametrize(
    ("hand", "mine"),
    [
        ("Walker, Howl", "King Rex"),  # With Walker alive, Howl would bring the base from 14 to 16.
        ("Microbot Fixer", "Warbot, Microbot Guard, Microbot Guard, Microbot Archive, Zapbot"),  # From 14 to 19.
    ],
)
def test_the_heuristic_does_not_count_on_a_minion_that_dies_on_arrival(hand, mine):
    """Tar Pits breaks at 16, and would win the game. A card thrown away there is not even worth its 4 VP."""
    t = Table(seat(hand, vp=11, a=mine), seat(a="Leprechaun"), bases="Tar Pits", pausing=False)
    ratings = dict(zip(t.engine.describe_options(t.state), t.engine.rate(t.states, HEURISTIC, 0)[0], strict=False))
    assert ratings[f"play {hand.split(',')[0]} on Tar Pits"] < 4 * POINTS_PER_VP


def test_the_heuristic_keeps_a_special_that_would_change_no_place():
    """It wins Jungle Oasis by 12 to 2 already."""
    mine, position = seat("Shinobi", a="King Rex, Ninja Master"), {"phase": "score"}
    t = Table(mine, seat(a="Zapbot"), bases="Jungle Oasis", position=position, pausing=False)
    (choice,) = t.engine.choose(t.states, HEURISTIC, 0)
    assert t.engine.describe_options(t.state) == ["use Shinobi", "pass"]
    assert choice == 1


def chosen(t):
    return t.engine.describe_options(t.state)[t.engine.choose(t.states, HEURISTIC, 0)[0]]


def test_the_heuristic_counts_the_ability_of_a_minion_that_a_special_brings():
    """At 5 to 11, Tiger Assassin's 4 power is not enough. Destroying a Hoverbot as well takes first place."""
    mine, rival = seat("Hidden Ninja, Tiger Assassin", a="Ninja Master"), seat(a="Nukebot, Hoverbot, Hoverbot")
    t = Table(mine, rival, bases="Jungle Oasis", position={"phase": "score"}, pausing=False)
    assert chosen(t) == "use Hidden Ninja"


def test_the_heuristic_blocks_the_base_at_which_a_rival_would_win():
    """Any minion would finish Jungle Oasis, and bring the rival to 15. Its own lead at Tar Pits is not in danger."""
    mine, rival = seat("Overrun", b="King Rex"), seat(vp=13, a="Nukebot, Warbot, Zapbot")
    t = Table(mine, rival, bases="Jungle Oasis, Tar Pits", pausing=False).do("play Overrun")
    assert chosen(t) == "attach to Jungle Oasis"


@pytest.mark.parametrize("seed", range(6))
def test_the_heuristic_spares_the_minion_whose_bonus_keeps_a_winning_base_ready(seed):
    """The Guard brings Tar Pits to 18 and must destroy a minion of power 2. Without the Fixer, 15 are left."""
    mine = seat("Microbot Guard", vp=11, a="Microbot Fixer, Zapbot, King Rex, Nukebot")
    t = Table(mine, bases="Tar Pits", pausing=False).do("play Microbot Guard on A")
    assert "Fixer" not in t.engine.describe_options(t.state)[t.engine.choose(t.states, HEURISTIC, seed)[0]]


def test_the_heuristic_swaps_the_minion_that_leaves_a_winning_base_ready():
    """Rhodes Plaza Mall lacks 1 power, and pays 6 for six minions. Only Shinobi for a 2 brings it."""
    six = "Ninja Master, Shinobi, Tiger Assassin, Ninja Acolyte, Shinobi, Tiger Assassin"
    t = Table(seat("Disguise, Shinobi", vp=9, a=six), seat(vp=9, a="Zapbot"), bases="Rhodes Plaza Mall", pausing=False)
    assert winner_of_this_turn(t.do("play Disguise")) == 0


def vp_after_this_turn(t):
    winner_of_this_turn(t)
    return t.state["score"][:2].tolist()


def test_the_heuristic_puts_an_extra_where_it_takes_a_base():
    """Its regular minion is spent. Evans City Cemetery lacks 4 power, the rival leads by 2, and it pays 5 and 3."""
    mine = seat("Gremlin, Enshrouding Mist, Brownie", a="King Rex")
    t = Table(mine, seat(a="Nukebot, Warbot"), bases="Evans City Cemetery", pausing=False).do("play Gremlin on B")
    assert vp_after_this_turn(t) == [5, 3]


def test_the_heuristic_moves_two_minions_to_a_base_that_one_would_not_take():
    """Evans City Cemetery lacks 6 power. With both Wenches it takes first place, by 11 to 9."""
    mine = seat("Dinghy", a="Pirate King", b="Saucy Wench", c="Saucy Wench")
    t = Table(mine, seat(a="Warbot, Nukebot"), bases="Evans City Cemetery", pausing=False)
    assert vp_after_this_turn(t) == [5, 3]


def test_the_heuristic_expects_nothing_from_a_jammed_ability():
    """Nukebot would finish either base. The Mall would pay 6 for its minions, but for Jammed Signal."""
    mine = seat("Nukebot", vp=10, a="King Rex, Warbot, Warbot, Zapbot, Zapbot", b="Laseratops")
    t = Table(
        mine, seat(a="Jammed Signal", b="Supreme Overlord"), bases="Rhodes Plaza Mall, Jungle Oasis", pausing=False
    )
    assert vp_after_this_turn(t) == [12, 0]


@pytest.mark.parametrize(("factions", "minion"), [("Ninjas, Wizards", "King Rex"), ("Zombies, Wizards", "Warbot")])
def test_the_heuristic_wins_a_base_by_more_against_a_faction_with_ambushes(factions, minion):
    """Either minion takes Evans City Cemetery: by 11 to 9, or by 14 to 9, which 3 more power would not undo."""
    mine = seat("King Rex, Warbot", a="Nukebot, Zapbot")
    rival = seat(", ".join("?" * 9), a="Archmage, Chronomage, Enchantress", factions=factions)
    t = Table(mine, rival, bases="Evans City Cemetery", pausing=False)
    assert chosen(t) == f"play {minion} on Evans City Cemetery"


def test_the_heuristic_finishes_a_base_with_the_minion_that_will_move_on():
    mine = seat("Zapbot, First Mate", a="Nukebot, Pirate King, Buccaneer, Buccaneer")
    t = Table(mine, bases="Evans City Cemetery", pausing=False)
    assert vp_after_this_turn(t) == [5, 0]
    assert any(card["name"] == "First Mate" for base in t.saved["base"] for card in base["cards"])
