from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import comb
from types import SimpleNamespace

import pytest
from scipy.stats import chisquare

from simcore.game import Agent
from simcore.runs import schedule
from simcore.runs.plan import Plan
from simcore.runs.schedule import chunks, seatings

DECKS = (("F00", "F01"), ("F02", "F03"), ("F04", "F05"))
TWO = (Agent("a"), Agent("b"))


@pytest.fixture(autouse=True)
def only_faction_names(monkeypatch):
    monkeypatch.setattr(
        schedule,
        "definition",
        lambda name: SimpleNamespace(
            factions=lambda rules: rules["names"], loaded_factions=lambda rules: rules["names"]
        ),
    )


def plan(factions=8, players=(2,), overlap=False, **more):
    names = [f"F{index:02}" for index in reversed(range(factions))]  # Not in alphabetical order.
    return Plan("game", 7, {"names": names, "settings": {"overlap": overlap}}, TWO, players, **more)


def matchups(plan, count):
    names = plan.rules["names"]
    return [
        tuple((names[a], names[b]) for a, b in seating["factions"][: seating["players"]])
        for seating in seatings(plan, 0, count)
    ]


def first_agent_seats(plan, count):
    return [list(policy).index(0) for policy in seatings(plan, 0, count)["policy"]]


@pytest.mark.parametrize(("players", "legal"), [(2, 28 * 15), (3, 28 * 15 * 6), (4, 28 * 15 * 6)])
def test_every_matchup_comes_once_in_each_seat_order(players, legal):
    played = matchups(plan(players=(players,)), legal)
    assert len(set(played)) == legal
    assert all(len({name for deck in decks for name in deck}) == 2 * players for decks in played)
    assert all(a < b for decks in played for a, b in decks)


@pytest.mark.parametrize(
    "subject",
    [
        plan(6),
        plan(6, (3,)),
        plan(6, overlap=True),
        plan(players=(3,), decks=DECKS),
        plan(6, focus=("F03",)),
        plan(6, focus=("F03", "F05")),
    ],
)
def test_every_seating_is_as_likely_to_be_a_seeds_first_game(subject):
    legal = set(matchups(subject, 1000))
    firsts = Counter(matchups(replace(subject, seed=seed), 1)[0] for seed in range(1000))
    assert chisquare([firsts[seating] for seating in legal]).pvalue > 0.001


def test_a_sampled_focus_starts_in_any_seat():
    firsts = [matchups(replace(plan(40, (4,), focus=("F03",)), seed=seed), 1)[0] for seed in range(200)]
    assert chisquare([sum("F03" in decks[seat] for decks in firsts) for seat in range(4)]).pvalue > 0.001


def test_decks_can_be_kept_in_order():
    decks = (("F04", "F05"), ("F00", "F01"), ("F02", "F03"))
    assert set(matchups(plan(players=(3,), decks=decks, in_order=True), 30)) == {decks}


def test_agents_meet_every_matchup_from_every_seat():
    assert len(set(zip(matchups(plan(), 840), first_agent_seats(plan(), 840), strict=True))) == 840


def test_a_short_run_is_already_even():
    counts = Counter(name for decks in matchups(plan(), 100) for deck in decks for name in deck)
    assert all(abs(count - 50) <= 4 for count in counts.values())  # At most one unfinished set of shifts.


def test_overlap_allows_mirrors():
    assert len(set(matchups(plan(overlap=True), 2 * 28 * 28))) == 28 * 28


@pytest.mark.parametrize("players", [2, 4])
def test_forty_factions_are_sampled_evenly(players):
    games = 40 * players * 200
    played = matchups(plan(40, (players,)), games)
    assert all(len({name for deck in decks for name in deck}) == 2 * players for decks in played)
    by_seat = Counter((seat, name) for decks in played for seat, deck in enumerate(decks) for name in deck)
    assert set(by_seat.values()) == {2 * games // 40}
    pairs, mean = Counter(decks[0] for decks in played), games / comb(40, 2)
    assert len(pairs) == comb(40, 2)
    assert max(pairs.values()) < mean + 5 * mean**0.5


@pytest.mark.parametrize(("focus", "legal"), [(("F03",), 2 * 7 * 15), (("F03", "F05"), 2 * 15)])
def test_a_focus_meets_every_partner_and_opponent(focus, legal):
    played = matchups(plan(focus=focus), legal)
    assert len(set(played)) == legal
    assert all(sum(set(focus) <= set(deck) for deck in decks) == 1 for decks in played)


def test_a_sampled_focus_is_in_every_game():
    played = matchups(plan(40, (3,), focus=("F03",)), 39 * 3)
    partners = Counter(deck for decks in played for deck in decks if "F03" in deck)
    assert list(partners.values()) == [3] * 39


def test_fixed_decks_take_every_seat_order_with_every_agent_seat():
    fixed = plan(players=(3,), decks=DECKS)
    played = matchups(fixed, 18)
    assert len(set(played)) == 6
    assert len(set(zip(played, first_agent_seats(fixed, 18), strict=True))) == 18


def test_agents_rotate_within_each_player_count_and_the_last_repeats():
    rows = seatings(plan(0, (4, 5, 6, 7, 8)), 0, 5 * 840)
    seats = Counter((row["players"], list(row["policy"]).index(0)) for row in rows)
    assert seats == {(players, seat): 840 // players for players in range(4, 9) for seat in range(players)}
    assert all(row["policy"].sum() == row["players"] - 1 for row in rows)
    assert len(set(rows["seed"])) == len(rows)


def test_paired_games_share_a_deal_while_the_agents_rotate():
    paired = plan(players=(2, 3), paired=True)
    deals = [0, 0, 1, 1, 1, 2, 2, 3, 3, 3]
    assert first_agent_seats(paired, 10) == [0, 1, 0, 1, 2] * 2
    single = seatings(replace(paired, paired=False), 0, 4)
    for column in ("seed", "players", "factions"):
        assert (seatings(paired, 0, 10)[column] == single[column][deals]).all()


@pytest.mark.parametrize("subject", [plan(players=(2, 3, 4)), plan(40, (4,), paired=True), plan(0, (4, 5))])
def test_the_game_id_and_seed_alone_decide(subject):
    whole = seatings(subject, 0, 500)
    assert (seatings(subject, 337, 338) == whole[337]).all()
    assert not set(seatings(replace(subject, seed=8), 0, 500)["seed"]) & set(whole["seed"])


@pytest.mark.parametrize("simulations", [0, 200, 100_000])
def test_chunks_cover_a_run_and_a_shorter_run_shares_them(simulations):
    subject = replace(plan(), agents=(Agent("a", simulations=simulations),))
    long, short = list(chunks(subject, 0, 50_000)), list(chunks(subject, 0, 1001))
    assert (long[0][0], long[-1][1], short[-1][1]) == (0, 50_000, 1001)
    assert all(earlier[1] == later[0] for earlier, later in pairwise(long))
    assert short[:-1] == long[: len(short) - 1]
    assert len(short) >= 4


def test_the_agent_that_looks_ahead_gets_smaller_chunks_but_no_more_in_a_short_run():
    slow, quick = (replace(plan(), agents=(Agent(kind, kind),)) for kind in ("learned", "instinct"))
    assert list(chunks(slow, 0, 10_000)) == list(chunks(quick, 0, 10_000))
    largest = [max(stop - start for start, stop in chunks(each, 0, 10**6)) for each in (slow, quick)]
    assert largest[0] < largest[1]
