"""Smash Up's analyses, on runs whose truth is planted."""

from itertools import combinations, permutations
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.special import expit

import analysis
from analysis.runs import scan
from analysis.runs.headline import agent_rates
from analysis.smash_up import claims, flow
from analysis.smash_up.equilibrium import solve_mix
from analysis.smash_up.lineups import field_of
from analysis.statistics.estimates import with_estimates
from analysis.statistics.ranking import in_tiers
from analysis.statistics.verdicts import Result
from simcore.errors import InputError
from simcore.runs.store import memory_run
from tests.analysis.checks import assert_covers
from tests.analysis.synthetic import FACTIONS, smash_run

STRENGTH = dict(zip(FACTIONS, [0.45, 0.3, 0.1, 0, 0, -0.15, -0.3, -0.4], strict=True))  # They sum to 0.


def flags(frame, *keys):
    return set(frame.filter(pl.col("flag") != 0).select(*keys, "flag").rows())


@pytest.fixture(scope="module")
def even():
    return smash_run(120_000, seed=1)


@pytest.fixture(scope="module")
def planted():
    effects = {"synergy": {("C", "D"): 0.4}, "counter": {("G", "A"): 0.35}, "card": {("E", "x", "late"): 0.4}}
    return smash_run(120_000, seed=2, strength=STRENGTH, first_seat=0.2, **effects)


@pytest.mark.parametrize("players", [2, 4])
def test_intervals_cover_the_truth_over_many_seeds(players):
    options = {"players": players, "strength": STRENGTH, "first_seat": 0.3, "agents": {"good": 0.5, "poor": 0}}
    runs = [smash_run(3000, seed=seed, **options) for seed in range(15)]

    def pooled(analyse):
        return pl.concat(analyse(run) for run in runs)

    pairs, factions = pooled(analysis.pair_strengths), pooled(analysis.faction_strengths)
    worth = [STRENGTH[a] + STRENGTH[b] for a, b in pairs.select("faction_a", "faction_b").rows()]
    assert len(pairs) == 15 * 28
    assert_covers(pairs, expit(np.array(worth) - np.log(players - 1)))
    # A faction's partners are the other seven, whose mean strength is minus a seventh of its own.
    worth = [STRENGTH[name] * 6 / 7 for name in factions["faction"]]
    assert_covers(factions, expit(np.array(worth) - np.log(players - 1)))
    assert_covers(pooled(analysis.synergies), 0)
    assert_covers(pooled(analysis.card_values), 0)
    if players == 2:
        assert_covers(pooled(analysis.counters), 0)
    else:
        assert pooled(analysis.counters).is_empty()


def test_identical_factions_raise_no_flag(even):
    for analyse in ("faction_strengths", "pair_strengths", "synergies", "counters", "card_values", "base_favourites"):
        frame = getattr(analysis, analyse)(even)
        assert len(frame) >= 8
        assert not flags(frame), analyse
    assert set(analysis.pair_strengths(even)["tier"]) == {1}
    assert analysis.cycles(even).is_empty()


def test_planted_effects_are_found_and_nothing_else(planted):
    # The fit credits C and D with part of their synergy, so their other pairs truly fall a little short of it.
    lesser = {("+".join(sorted((one, other))), -1) for one in "CD" for other in "ABEFGH"}
    assert flags(analysis.synergies(planted), "pair") - lesser == {("C+D", 1)}
    assert flags(analysis.card_values(planted), "faction", "card", "stage") == {("E", "x", "late", 1)}
    assert flags(analysis.counters(planted), "faction", "against") == {("G", "A", 1)}
    factions = analysis.faction_strengths(planted)
    assert factions.select("faction", "tier").row(0) == ("A", 1)
    assert factions["faction"][-1] == "H"


def test_a_card_is_worth_what_was_planted():
    run = smash_run(40_000, card={("A", "x", "early"): 0.5}, decks=(("A", "B"), ("C", "D")))
    copies, chances = np.arange(3), np.array([29 * 28, 2 * 11 * 29, 11 * 10]) / (40 * 39)
    slope = np.polyfit(copies, expit(0.5 * copies), 1, w=np.sqrt(chances))[0]
    row = analysis.card_values(run).filter(faction="A", card="x", stage="early").row(0, named=True)
    assert abs(row["estimate"] - slope) < 3 * row["se"] < 0.02


def test_a_card_that_is_good_early_is_not_therefore_bad_later():
    run = smash_run(40_000, card={("A", "x", "early"): 1.0}, decks=(("A", "B"), ("C", "D")))
    later = analysis.card_values(run).filter(pl.col("stage") != "early", faction="A", card="x")
    assert len(later) == 2
    assert (later["estimate"].abs() < 3 * later["se"]).all()


def test_a_planted_cycle_is_found_and_mixed_in_equilibrium():
    strong = dict.fromkeys([("A", "B"), ("C", "D"), ("E", "F")], 1.5)
    run = smash_run(60_000, synergy=strong, counter=dict.fromkeys([("A", "C"), ("C", "E"), ("E", "A")], 0.8))
    assert ("A+B", "C+D", "E+F") in analysis.cycles(run).select("pair", "beats", "which_beats").rows()
    mix = analysis.equilibrium(run).head(3)
    assert set(mix["pair"]) == {"A+B", "C+D", "E+F"}
    assert mix["estimate"].to_list() == pytest.approx([1 / 3] * 3, abs=0.12)


def test_an_uneven_rock_paper_scissors_is_solved():
    # Each option is played in proportion to the stake between the other two.
    edges = np.array([[0, 0.1, -0.2], [-0.1, 0, 0.3], [0.2, -0.3, 0]])
    assert solve_mix(0.5 + edges) == pytest.approx([3 / 6, 2 / 6, 1 / 6])


def test_a_mix_of_many_rows_is_not_beaten_by_any():
    edges = np.triu(np.random.default_rng(0).uniform(-0.4, 0.4, (120, 120)), 1)
    chances = 0.5 + edges - edges.T
    mix = solve_mix(chances)
    assert mix.sum() == pytest.approx(1)
    assert (mix @ chances).min() > 0.5 - 1e-6


def test_tiers_break_only_where_all_above_beat_all_below():
    def tiers(se):
        frame = with_estimates(pl.DataFrame({"games": [100] * 4}), [0.0, 1.0, 0.9, -1.0], se)
        return in_tiers(frame).select("estimate", "tier", "surely_beats").rows()

    assert tiers([0.1] * 4) == [(1, 1, 2), (0.9, 1, 2), (0, 2, 1), (-1, 3, 0)]
    assert tiers([0.1, 0.1, 0.4, 0.1]) == [(1, 1, 2), (0.9, 1, 1), (0, 1, 1), (-1, 2, 0)]


def test_verdicts_follow_the_truth(even, planted):
    tiny, mild = smash_run(200), smash_run(400_000, strength={"A": 0.14})
    yes, no, maybe = Result.SUPPORTED, Result.REFUTED, Result.UNDECIDED
    # In the mild run, A is 3 points up, and so are its pairs.
    assert [claims.faction_balance(run, 2) for run in (even, mild, planted, tiny)] == [no, yes, no, maybe]
    assert [claims.pair_synergy(run, 2) for run in (mild, planted, tiny)] == [no, yes, maybe]
    assert claims.first_player(even, 2)[0] == Result.REFUTED


@pytest.mark.parametrize(("times", "result"), [(2, Result.SUPPORTED), (1, Result.REFUTED)])
def test_the_verdict_on_aliens_follows_their_undoing(times, result):
    run = smash_run(4000, factions=["Aliens", "B", "C", "D"])
    more = pl.when(faction_a="Aliens").then(times).otherwise(1) * pl.col("undid_a")
    tables = {name: run.scan("smash-up", name).collect() for name in ("games", "seats")}
    run = memory_run(run.plan("smash-up"), tables | {"seats": tables["seats"].with_columns(undid_a=more)})
    assert claims.aliens_undoing(run, 2)[0] == result


def test_plain_figures_agree_with_a_plain_count():
    run = smash_run(900, players=3, capped=0.1, seed=3)
    seats = run.scan("smash-up", "seats").collect().drop_nulls("win")
    games = [part.sort("win").to_dicts() for part in seats.partition_by("game_id")]
    assert analysis.game_counts(run, "smash-up").row(0) == (3, 900, 900 - len(games))
    found = dict(analysis.game_flow(run).select("measure", "estimate").rows())
    assert found["margin"] == pytest.approx(np.mean([15 - max(a["score"], b["score"]) for a, b, _ in games]))
    behind = [won["half_score"] < max(a["half_score"], b["half_score"]) for a, b, won in games]
    assert found["comeback"] == pytest.approx(np.mean(behind))
    own = [row[f"vp_cards_{side}"] for row in seats.to_dicts() for side in "ab" if row[f"faction_{side}"] == "D"]
    assert flow.vp_sources(run).filter(faction="D", source="own cards")["estimate"][0] == pytest.approx(np.mean(own))
    met = [[f"{row['faction_a']}+{row['faction_b']}" for row in game] for game in games]
    decided = [decks[-1] == "A+B" for decks in met if {"A+B", "C+D"} <= set(decks) and decks[-1] in ("A+B", "C+D")]
    cell = analysis.matchups(run).filter(pair="A+B", opponent="C+D").select("estimate", "games").row(0)
    assert cell == pytest.approx((np.mean(decided), len(decided)))


def test_batches_change_nothing(monkeypatch):
    def figures():
        run = smash_run(1000, players=3, paired=True, agents={"one": 0.3, "other": 0})
        return [agent_rates(run, "smash-up"), analysis.pair_strengths(run), analysis.undoing(run)]

    whole = figures()
    monkeypatch.setattr(scan, "BATCH_GAMES", 250)
    for one, other in zip(whole, figures(), strict=True):
        assert_frame_equal(one, other)


def test_a_paired_deal_counts_once():
    run = smash_run(600, paired=True, decks=(("A", "B"), ("C", "D")))
    tables = {name: run.scan("smash-up", name).collect() for name in ("games", "seats")}
    copied = tables["seats"].with_columns(pl.col("win").first().over(pl.col("game_id") // 2, "seat"))
    row = analysis.pair_rates(memory_run(run.plan("smash-up"), tables | {"seats": copied})).row(0, named=True)
    assert (row["games"], row["se"]) == (600, pytest.approx(0.5 / np.sqrt(300), rel=0.02))


def test_a_mirror_matchup_is_exactly_even():
    run = smash_run(50, overlap=True, decks=(("A", "B"), ("A", "B")))
    assert analysis.pair_rates(run).select("estimate", "games").row(0) == (0.5, 50)


def test_every_pair_is_read_and_other_player_counts_are_refused(even):
    assert set(analysis.pair_rates(even)["pair"]) == {"+".join(pair) for pair in combinations(FACTIONS, 2)}
    with pytest.raises(InputError, match="for 3 players"):
        field_of(even, 3)


def test_a_strong_factions_own_base_is_not_blamed_for_its_strength():
    """A's deck takes 1 VP from its opponent at every base alike, and Home scores only when A plays."""
    rows = []
    for first, second in permutations(combinations("ABCDEFGHIJKL", 2), 2):
        if set(first).isdisjoint(second):
            bases = [*"stuvwxyz", "Home"] if "A" in first + second else [*"stuvwxyz"]
            rows += [(base, faction, 3.0 + ("A" in first) - ("A" in second)) for base in bases for faction in first]
    paid = pl.DataFrame(rows, ["base", "faction", "vp"], orient="row").group_by("base", "faction")
    table = paid.agg(chunk=0, players=2, scored=pl.len(), vp=pl.col("vp").sum(), vp_sq=(pl.col("vp") ** 2).sum())
    run = memory_run(smash_run(1).plan("smash-up"), {"games": pl.DataFrame({"game_id": [0]}), "base_factions": table})
    assert analysis.base_favourites(run)["estimate"].abs().max() < 0.03  # Meeting A costs 1/3 - 1/11 VP at Home.


def test_a_base_favours_whoever_gains_most_there_beyond_their_usual_edge():
    # A is 1 VP better than B everywhere, and 2 better at Home. Rich pays both players more.
    paid = {("Home", "A"): 4, ("Home", "B"): 2, ("Rich", "A"): 6, ("Rich", "B"): 5, ("Poor", "A"): 2, ("Poor", "B"): 1}
    rows = [(0, 2, base, faction, 5000, 5000 * vp, 5000 * (vp**2 + 1)) for (base, faction), vp in paid.items()]
    table = pl.DataFrame(rows, ["chunk", "players", "base", "faction", "scored", "vp", "vp_sq"], orient="row")
    run = memory_run(smash_run(1).plan("smash-up"), {"games": pl.DataFrame({"game_id": [0]}), "base_factions": table})
    found = analysis.base_favourites(run).filter(faction="A")
    assert dict(found.select("base", "estimate").rows()) == {"Home": 0.5, "Poor": -0.25, "Rich": -0.25}


def test_games_of_one_sampled_matchup_are_one_sample():
    """Each matchup has a sure winner, by a toss of its own, so its three games tell no more than one."""
    tosses = np.random.default_rng(1).normal(0, 1e4, 1_000_003)

    def utility(decks):
        codes = decks[..., 0] * 20 + decks[..., 1]
        return tosses[((codes**3).sum(axis=1, keepdims=True) * 401 + codes) % len(tosses)]

    names = [f"F{number:02}" for number in range(20)]
    run = smash_run(30_000, players=3, factions=names, world=SimpleNamespace(utility=utility))
    for rates in (analysis.pair_rates(run), flow.faction_rates(run)):
        one_each = ((2 / 9) / (rates["games"] / 3)).sqrt()
        assert (rates["se"] / one_each).median() == pytest.approx(1, abs=0.1)
