from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from analysis.smash_up.targets import EvenFaction, Spread
from analysis.smiley_face.targets import Shares, comeback_goal
from analysis.workbench.balance.confirmation import confirm, overall
from analysis.workbench.balance.dials import dials, patched, rules_text, steps
from analysis.workbench.balance.search import Attempt, balance, check
from analysis.workbench.balance.targets import Counts
from simcore import Pool, make_plans
from simcore.inputs.options import read_requests
from tests.analysis.workbench.balance.world import World

(PLAN,) = make_plans(game="smash-up", seed=1)
POWER = {dial.card: dial for dial in dials(PLAN.game, PLAN.rules) if dial.setting == "power"}


def world(strengths, **slopes):
    return World(PLAN, strengths, {(POWER[card].name, "power"): slope for card, slope in slopes.items()})


def test_the_one_edit_that_evens_a_faction_is_preferred_to_two_that_would():
    known = world({"Robots": 0.6}, Warbot=0.6, Hoverbot=0.3, Nukebot=0.3)
    free, shown = [POWER[card] for card in ("Warbot", "Hoverbot", "Nukebot", "Zapbot")], []
    result = balance(EvenFaction(PLAN, "robots", 0.02), free, 200_000, 12, known, shown.append)
    assert result.chosen.patch == {POWER["Warbot"]: 3}
    assert shown[0]["card", "new"].row(0) == ("Warbot", 3)
    for idle in result.singles.filter(card="Zapbot").to_dicts():
        assert idle["low"] < 0 < idle["high"]
    after = result.confirmation.figures.row(1, named=True)
    se = (after["high"] - after["low"]) / 4
    assert after["estimate"] == pytest.approx(0.5, abs=3 * se) and after["verdict"] == "met"

    searched = sorted(span[1:] for span in known.dealt if span[0] == PLAN.seed)
    assert all(stop <= start for (_, stop), (start, _) in pairwise(searched))
    assert result.confirmation.plan.seed != PLAN.seed
    assert sum(stop - start for _, start, stop in known.dealt) == result.games <= 200_000


@pytest.mark.parametrize(("most", "edits", "verdict"), [(12, 2, "met"), (1, 1, "missed")])
def test_the_spread_is_halved_by_the_fewest_edits_or_the_miss_is_told(most, edits, verdict):
    # Mending one of the two factions leaves about two thirds of the spread, and mending both leaves none.
    known = world({"Robots": 0.5, "Tricksters": -0.5}, Warbot=0.5, Gnome=0.5, Scout=0.1)
    result = balance(Spread(PLAN, 0.5), [POWER[card] for card in ("Warbot", "Gnome", "Scout")], 100_000, most, known)
    assert steps(result.chosen.patch) == edits
    assert result.chosen.patch.items() <= {POWER["Warbot"]: 3, POWER["Gnome"]: 4}.items()
    assert overall(result.confirmation.figures) == verdict


def test_a_target_out_of_reach_is_seldom_padded_with_edits_that_do_nothing():
    free, patches = [POWER[card] for card in ("Zapbot", "Warbot", "Nukebot")], []
    for seed in range(3):
        target = EvenFaction(replace(PLAN, seed=seed), "Robots", 0.02)
        result = balance(target, free, 100_000, 12, world({"Robots": 2.0}, Zapbot=0.5))
        assert overall(result.confirmation.figures) == "missed"
        patches.append(result.chosen.patch)
    assert patches.count({POWER["Zapbot"]: 1}) >= 2  # Now and then an idle edit passes for a real one.


def test_a_game_that_meets_its_target_is_left_alone():
    result = balance(
        EvenFaction(PLAN, "Robots", 0.05),
        [POWER["Warbot"]],
        60_000,
        12,
        world({"Aliens": 0.5, "Ninjas": -0.5}, Warbot=0.3),
    )
    assert result.chosen.patch == {}


def test_the_confirmed_spread_is_free_of_chance_and_its_interval_covers_the_truth():
    draws, target, covered = np.random.default_rng(1), Spread(PLAN, 0.5), []
    before, tries = np.linspace(0.4, 0.6, 28), np.full((40, 28), 20.0)
    for _ in range(60):
        counts = [
            Counts(draws.binomial(20, rates, (40, 28)) * 1.0, tries, 0 * tries) for rates in (before, 0.25 + before / 2)
        ]
        left = confirm(target.conditions(before)[2:], *counts).row(0, named=True)
        covered.append((left["low"] <= 0.5 <= left["high"], left["estimate"]))
    assert sum(hit for hit, _ in covered) >= 52  # 95% of 60, less three standard deviations.
    assert np.mean([estimate for _, estimate in covered]) == pytest.approx(0.5, abs=0.03)  # Uncorrected, it is 0.56.


@pytest.mark.parametrize(("tolerance", "games"), [(0.1, 10_000), (0.002, 40_000)])
def test_a_confirmation_stops_early_only_if_its_verdict_is_sure(tolerance, games):
    # Robots are exactly even, which 40,000 games cannot show to within 0.2 pp.
    known, target = world({}), EvenFaction(PLAN, "Robots", tolerance)
    target.conditions = lambda searched: EvenFaction.conditions(target, searched)[:2]
    checked = check(target, Attempt({POWER["Warbot"]: 3}, np.zeros(28), np.zeros(28)), 40_000, known)
    assert checked.games == games == sum(stop - start for _, start, stop in known.dealt) / 2
    assert checked.rates.filter(rules="after")["games"].sum() == 2 * games


def test_a_last_round_that_cannot_matter_is_raised_until_comebacks_happen():
    # Whoever wins round 1 has 2 points, which a last round worth 1 cannot overturn.
    sets = ["game.round_points=2,1", "game.tokens=0,0"]
    (plan,) = make_plans(players=4, agents="random", sets=sets, seed=1)
    free = dials(plan.game, plan.rules, locks=["round 1"])
    result = balance(Shares(plan, [comeback_goal(plan, 0.6, 1)], 0.2), free, 12_000, 12, Pool(1))
    assert list(result.chosen.patch.values()) == [3]
    before, after = result.confirmation.figures["estimate"]
    assert result.confirmation.figures["low"][0] == 0
    assert before < 0.001 and 0.4 < after < 0.8


def test_locks_name_factions_cards_and_single_numbers():
    free = dials(PLAN.game, PLAN.rules, locks=["aliens", "Warbot, Robots/Nukebot", "zapbot.power"])
    assert "Aliens" not in {dial.faction for dial in free}
    assert [dial.setting for dial in free if dial.card in ("Warbot", "Nukebot", "Zapbot")] == ["max_power"]
    assert not any(dial.on_base for dial in free)
    assert any(dial.on_base for dial in dials(PLAN.game, PLAN.rules, bases=True))


@pytest.mark.parametrize(
    "sets",
    [["Zapbot.power=3", "game.draw=3", "Tar Pits.vp=5,3,1"], ["game.round_points=1,2,3", "boost.banned=true"]],
)
def test_the_rules_file_gives_the_patched_rules_with_the_earlier_changes(tmp_path, sets):
    (plan,) = make_plans(sets=sets)
    free = [dial for dial in dials(plan.game, plan.rules) if dial.card in ("Zapbot", "Howl", "round 2")]
    patch = {dial: dial.value + 1 for dial in free}
    text = rules_text(plan.game, plan.rules, patch, read_requests(None, sets), ["a\nb = 1"])
    (tmp_path / "rules.toml").write_text(text, "utf-8")
    assert (
        make_plans(rules_file=tmp_path / "rules.toml")[0].rules == patched(plan.game, plan.rules, patch) != plan.rules
    )
