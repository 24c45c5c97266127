"""Setting up, the turn, scoring, reshuffles, the settings and the caps."""

import inspect
import re
from collections import Counter
from importlib import import_module

import numpy as np
import polars as pl
import pytest

from simcore.game import Change
from simcore.kernels.layout import Outcome
from tests.simcore.smash_up.games import GAME, RANDOM, engine_with, seatings
from tests.simcore.smash_up.printed import BASES, FACTION_OF, FACTIONS
from tests.simcore.smash_up.table import COMING, END, Table, seat

NO_MINION = "Howl, Howl, Rampage, Tech Center, Upgrade"
SETUP = {"phase": "setup"}


def test_the_printed_numbers_are_right():
    factions = GAME.rules()["factions"]
    cards = {f["name"]: {card["name"]: (card["copies"], card.get("power")) for card in f["card"]} for f in factions}
    assert cards == FACTIONS and len(FACTION_OF) == 94
    assert {base["name"]: (f["name"], base["breakpoint"], base["vp"]) for f in factions for base in f["base"]} == BASES
    assert all((card["type"] == "minion") == ("power" in card) for f in factions for card in f["card"])


def test_every_card_and_base_has_a_position_test():
    untested = []
    for faction in GAME.rules()["factions"]:
        for kind, module in (("card", faction["name"].lower()), ("base", "bases")):
            tests = vars(import_module(f"tests.simcore.smash_up.factions.core.test_{module}"))
            for name in (entry["name"] for entry in faction[kind]):
                start = "_".join(["test", *re.findall(r"\w+", name.lower().replace("'", "")), ""])
                if not any(name in inspect.getsource(test) for key, test in tests.items() if key.startswith(start)):
                    untested.append(name)
    assert untested == []


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_deal_gives_forty_cards_five_in_hand_and_one_more_base_than_players(players):
    engine = engine_with(mulligan="never")
    deals = [engine.save_position(state) for state in engine.deal(seatings(5, players))]
    for deal in deals:
        assert (deal["current"], len(deal["base"])) == (0, players + 1)
        assert sorted([*deal["base_deck"], *(base["name"] for base in deal["base"])]) == sorted(BASES)
        for player in deal["player"]:
            copies = {name: count for faction in player["factions"] for name, (count, _) in FACTIONS[faction].items()}
            assert (len(player["hand"]), len(player["deck"])) == (5, 35)
            assert Counter(player["hand"] + player["deck"]) == copies
    assert len({tuple(deal["base_deck"]) for deal in deals}) == 5


def test_the_size_of_the_opening_hand_and_of_the_table_are_settings():
    engine = engine_with(mulligan="never", opening_hand=7, extra_bases=2)
    deal = engine.save_position(engine.deal(seatings(1, 2))[0])
    assert [len(player["hand"]) for player in deal["player"]] == [7, 7] and len(deal["base"]) == 4


@pytest.mark.parametrize("joins", [True, False])
def test_an_added_factions_base_joins_only_its_own_games_unless_a_setting_leaves_it_out(joins):
    rules = GAME.rules([Change("game", "added_bases", joins, "test")])
    card = {"name": "Grunt", "type": "minion", "copies": 20, "power": 3}
    rules["factions"].append(
        {"name": "Grunts", "card": [card], "base": [{"name": "Camp", "breakpoint": 9, "vp": [3, 2, 1]}]}
    )
    engine, seated = GAME.engine(rules), seatings(2, 2)
    seated["factions"][0, 1, 1] = 8
    deals = [engine.save_position(state) for state in engine.deal(seated)]
    assert [len(deal["base"]) + len(deal["base_deck"]) for deal in deals] == [16 + joins, 16]


def test_a_hand_with_no_minion_may_be_redrawn_once_and_stays_discarded():
    second = "Augmentation, Augmentation, Natural Selection, Tech Center, Wildlife Preserve"
    t = Table(seat(NO_MINION), seat("Howl, Zapbot"), seat(NO_MINION, second), position=SETUP)
    t.offers("redraw", "keep").do("keep", "2> redraw")
    assert t.settled and t.current == 0
    assert [t.hand(0), t.hand(1), t.hand(2), t.discard(2)] == [NO_MINION, "Howl, Zapbot", second, NO_MINION]


@pytest.mark.parametrize(("mulligan", "discarded"), [("compulsory", NO_MINION), ("never", "")])
def test_the_redraw_is_a_setting(mulligan, discarded):
    t = Table(seat(NO_MINION), seat("Zapbot"), position=SETUP, mulligan=mulligan)
    assert t.settled and (t.discard(0), t.held(0), t.hand(1)) == (discarded, 5, "Zapbot")


@pytest.mark.parametrize("moves", [("play Howl", "play King Rex on A"), ("play King Rex on A", "play Howl")])
def test_a_turn_has_one_minion_and_one_action_in_either_order(moves):
    Table(seat("King Rex, Warbot, Howl, Howl")).do(*moves).offers(END)


def test_the_plays_in_a_turn_are_settings():
    t = Table(seat("King Rex, Warbot, Warbot, Howl"), minions_per_turn=2, actions_per_turn=0)
    t.do("play King Rex on A", "play Warbot on A").offers(END)


def test_turns_pass_clockwise_and_end_with_a_draw_of_two():
    t = Table(seat(), seat(), seat(), draw=GAME.rules()["settings"]["draw"])
    assert [(t.do(END).current, t.held(0), t.held(1)) for _ in range(4)] == [(1, 2, 0), (2, 2, 2), (0, 2, 2), (1, 4, 2)]


@pytest.mark.parametrize(("settings", "kept"), [({}, 10), ({"hand_limit": 11}, 11)])
def test_the_hand_limit_applies_only_after_your_own_draw(settings, kept):
    eleven = "King Rex, Nukebot, Upgrade, Rampage" + ", ?" * 7
    t = Table(seat(eleven), seat(eleven), draw=2, **settings).do(END)
    assert t.held(0) == 13
    t.do(*["discard King Rex", "discard Nukebot", "discard Upgrade"][: 13 - kept])
    assert t.settled and (t.held(0), t.held(1)) == (kept, 11)


def test_a_card_drawn_at_the_end_of_the_turn_may_exceed_the_hand_limit():
    assert Table(seat("?, " * 9 + "?", a="Gremlin + 1:Assassination")).do(END).held() == 11


def test_a_card_may_be_played_when_it_would_do_nothing():
    for name in ("Beam Up", "Upgrade", "Smoke Bomb", "Rampage", "Sacrifice", "Disguise", "Broadside", "Grave Robbing"):
        t = Table(seat(name)).do(f"play {name}")
        assert t.settled and (t.hand(), t.discard()) == ("", name)


def test_power_is_never_below_0_and_out_of_play_is_as_printed():
    t = Table(
        seat("Zapbot, Microbot Guard", a="Microbot Fixer, Microbot Fixer"), seat(b="Collector + 0:Poison, Invader")
    )
    assert t.totals("B") == [0, 3]
    assert t.do("play Zapbot on C", "play Microbot Guard on C").power("Microbot Guard") == 3
    assert Table(seat("Augmentation", a="War Raptor + Poison")).do("play Augmentation").power("War Raptor") == 3


@pytest.mark.parametrize(
    ("powers", "vp"),
    [
        ((10, 10, 5), [4, 4, 2]),
        ((10, 6, 6), [4, 3, 3]),
        ((6, 6, 6), [4, 4, 4]),
        ((3, 4, 5, 6), [0, 2, 3, 4]),
        ((6, 5, 5, 4), [4, 3, 3, 0]),
        ((6, 5, 4, 4), [4, 3, 2, 2]),
        ((5, 5, 5, 4), [4, 4, 4, 0]),
        ((16, 0, None), [4, 3, 0]),
        ((16, 0, 0, None), [4, 3, 3, 0]),
    ],
)
def test_ties_take_the_best_place_and_skip_those_that_they_use_up(powers, vp):
    seats = [seat(a="Flame Trap" if power is None else f"King Rex ({power})") for power in powers]
    assert Table(*seats, bases="Tar Pits").do(END).vp == vp


@pytest.mark.parametrize(("power", "vp"), [(12, 0), (13, 2)])
def test_a_setting_makes_a_base_need_more_than_its_breakpoint(power, vp):
    assert Table(seat(a=f"King Rex ({power})"), bases="Jungle Oasis", score_above_breakpoint=True).do(END).vp == [vp, 0]


def test_bases_score_only_in_the_score_phase():
    t = Table(seat("Beam Up, Supreme Overlord", a="King Rex"), bases="Jungle Oasis").do("play Overlord on A", "decline")
    assert t.do("play Beam Up", "return King Rex", END).vp == [0, 0]
    t = Table(seat(a="Armor Stego, King Rex"), bases="Jungle Oasis").do(END)
    assert t.totals("A") == [12, 0] and t.vp == [0, 0] and t.do(END).vp == [2, 0]


def test_a_base_scores_even_if_it_has_been_emptied_meanwhile():
    t = Table(seat(a="Zapbot"), seat("Full Sail", a="King Rex (14)"), bases="Tar Pits")
    assert t.do(END, "1> use Full Sail", "1> move to C").vp == [4, 0] and "Tar Pits" not in t.bases


def test_the_current_player_picks_among_ready_bases_and_readiness_is_checked_afresh():
    player = seat(a="King Rex (16)", b="Pirate King, Laseratops (7)")
    t = Table(player, bases="Tar Pits, Jungle Oasis").do(END).offers("score A", "score B").do("score A", "use King")
    assert (t.vp, t.bases[1]) == ([4, 0], "Jungle Oasis")
    t = Table(seat(a="King Rex (14), First Mate", b="Laseratops (10)"), bases="Tar Pits, Jungle Oasis")
    assert t.do(END, "use First Mate", "move to B", "pass").vp == [6, 0]


def test_a_scored_base_is_discarded_with_its_cards_and_replaced():
    t = Table(
        seat(a="King Rex (16) + 1:Poison + Upgrade, Laseratops"),
        seat(a="Infiltrate"),
        bases="Tar Pits",
        base_deck="Tortuga",
    ).do(END)
    assert (t.bases[0], t.saved["base_discard"], t.at("A")) == ("Tortuga", ["Tar Pits"], ["", ""])
    assert (t.discard(0), t.discard(1)) == ("King Rex, Laseratops, Upgrade", "Infiltrate, Poison")


def test_discarded_bases_are_reshuffled_when_the_base_deck_is_empty():
    t = Table(seat(a="King Rex (16)"), bases="Tar Pits", position={"base_rest": "discard"}).do(END)
    assert (len(t.bases), len(t.saved["base_deck"]), t.saved.get("base_discard", [])) == (3, 13, [])


def tied_at(base, **more):
    """Seats 0 and 2 tie for first place in seat 1's turn."""
    winner = seat("Howl", a="King Rex (13), Zapbot")
    return Table(winner, seat(a="Invader"), winner, bases=base, position={"current": 1}, **more).do(END)


def test_tied_winners_all_get_a_bases_ability_clockwise_from_the_current_player():
    t = tied_at("The Mothership").do("2> use A", "0> use A")
    assert (t.vp, t.hand(0), t.hand(2)) == ([4, 1, 4], "Howl, Zapbot", "Howl, Zapbot")
    assert [tied_at("Evans City Cemetery").held(n) for n in range(3)] == [5, 0, 5]
    assert tied_at("Factory 436-1337").vp == [5, 1, 5]
    assert tied_at("The Grey Opal").offers("move Invader", "decline").do("decline").settled


def test_only_the_first_tied_winner_uses_the_school():
    t = tied_at("School of Wizardry", base_deck="Tar Pits, Ninja Dojo, Jungle Oasis").do(
        "2> put Ninja Dojo", "2> put Tar Pits"
    )
    assert t.settled and t.bases[0] == "Ninja Dojo"


def test_tied_runners_up_all_use_tortuga_and_a_tie_for_first_leaves_none():
    second = seat(a="Zapbot", b="Warbot")
    t = Table(seat(a="King Rex (17)"), second, second, bases="Tortuga", base_deck="Tar Pits")
    assert t.do(END, "1> use Tortuga", "2> use Tortuga").at("A") == ["", "Warbot", "Warbot"]
    assert (
        Table(seat(a="King Rex (11)", b="Warbot"), seat(a="King Rex (11)", b="Warbot"), second, bases="Tortuga")
        .do(END)
        .settled
    )


@pytest.mark.parametrize(
    ("before", "winner"), [((12, 0), None), ((13, 14), 0), ((13, 15), None), ((13, 16), 1), ((15, 16), 0)]
)
def test_the_game_goes_to_a_sole_leader_with_15_vp_at_the_end_of_a_turn(before, winner):
    t = Table(seat(vp=before[0], a="King Rex (12)"), seat(vp=before[1]), bases="Jungle Oasis").do(END)
    assert t.winner == winner and t.settled == (winner is None)


def test_reaching_15_does_not_end_the_turn():
    t = Table(seat("Invader", vp=14), seat(vp=14, a="King Rex (12)"), bases="Jungle Oasis").do("play Invader on B")
    assert t.winner is None and t.do(END).winner == 1


def test_end_of_turn_abilities_come_before_the_check_for_a_winner():
    assert Table(seat(), seat(vp=14, a="King Rex + 0:Assassination"), bases="Cave of Shinies").do(END).winner == 1


def test_the_target_is_a_setting():
    assert Table(seat("Invader", vp=4), target_vp=5).do("play Invader on A", END).winner == 0


def test_a_draw_reshuffles_midway_without_the_action_that_is_resolving():
    t = Table(seat("Mystic Studies", "King Rex", rest="discard")).do("play Mystic Studies")
    assert "King Rex" in t.hand() and (t.held(), len(t.deck()), t.discard()) == (2, 37, "Mystic Studies")


def test_an_empty_deck_is_not_reshuffled_until_a_card_is_needed():
    t = Table(seat("Enchantress", "King Rex", rest="discard")).do("play Enchantress on A")
    assert (t.hand(), t.deck()) == ("King Rex", [])


@pytest.mark.parametrize("card", ["Hoverbot", "Neophyte", "Walker"])
def test_revealing_or_looking_reshuffles_an_empty_deck(card):
    t = Table(seat(card, rest="discard")).do(f"play {card} on A")
    assert (len(t.deck()), t.discard()) == (39, "")


def test_portal_and_mass_enchantment_reshuffle_what_they_must():
    t = Table(seat("Portal", "King Rex, Archmage", rest="discard")).do("play Portal")
    assert t.deck()[:2] == ["King Rex", "Archmage"] and len(t.seen(0, 0)) == 5 and len(t.deck()) == 39
    assert len(Table(seat("Mass Enchantment"), seat(rest="discard")).do("play Mass Enchantment").deck(1)) >= 39


def test_a_search_reshuffles_only_a_deck_that_is_empty_when_it_starts():
    t = Table(seat("Scry", "King Rex", rest="discard")).do("play Scry")
    assert t.settled and (t.hand(), t.deck()) == ("", ["King Rex"])
    assert Table(seat("Scry", rest="discard")).do("play Scry", "take Portal").discard() == "Scry"
    t = Table(seat("Mall Crawl", "Walker", rest="discard")).do("play Mall Crawl", "discard Walker")
    assert t.settled and t.deck() == []


def test_a_draw_stops_when_deck_and_discards_are_both_empty():
    t = Table(seat("Mystic Studies" + ", ?" * 38, "King Rex")).do("play Mystic Studies")
    assert (t.held(), t.discard()) == (39, "Mystic Studies")


@pytest.mark.parametrize(("mine", "theirs"), [(f"{COMING}, Warbot", ""), (COMING, "Leprechaun")])
def test_the_known_loops_end_at_the_cap_on_decisions(mine, theirs):
    t = Table(seat(discard="Microbot Guard", a=mine), seat(a=theirs), bases="The Homeworld", max_turn_decisions=30)
    while t.state["outcome"] == Outcome.PLAYING:
        t.resolve() if t.can("resolve") else t.do("play Microbot Guard on A")
    assert (t.state["outcome"], t.winner, t.state["decisions"]) == (Outcome.CAPPED, None, 31)


def test_a_loop_that_the_player_leaves_is_no_cap():
    t = Table(seat(discard="Microbot Guard", a=f"{COMING}, Warbot"), bases="The Homeworld", max_turn_decisions=10)
    assert t.do(*["play Microbot Guard on A"] * 9, END, END, *["play Microbot Guard on A"] * 9).settled


def test_the_cap_on_turns_is_an_outcome_of_its_own():
    tables = engine_with(max_turns=3).play(seatings(4, 2), [RANDOM], logged=4)
    assert tables["games"].select("outcome", "turns").unique().rows() == [("capped", 3)]
    assert tables["seats"]["win"].is_null().all() and tables["draws"].is_empty()
    assert np.all(tables["events"].group_by("game_id").agg(pl.col("verb").last())["verb"].to_numpy() == "capped")
