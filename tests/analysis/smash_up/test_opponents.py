"""A deck's best and worst opponents among hundreds."""

import numpy as np
import polars as pl
import pytest

from analysis.runs.scan import add_up
from analysis.smash_up.compare import compare, comparison_plan
from analysis.smash_up.opponents import FINALISTS, Meetings, best_and_worst, unsettled
from analysis.statistics.capped import known_rates
from analysis.statistics.estimates import REACH, SUMS
from simcore.runs.pool import Pool


def meeting(chances, random):
    """A `Meet` that draws its wins, and a list of the games that it was asked for."""
    asked = []

    def meet(wanted):
        opponents, games = list(wanted), np.array(list(wanted.values()))
        asked.append(games.sum())
        wins = random.binomial(games, [chances[name] for name in opponents]).astype(float)
        rows = pl.DataFrame({"opponent": opponents, "n": games, "games": games, "x": wins, "xx": wins, "xw": wins})
        rows = rows.with_columns(w=1.0 * games, ww=1.0 * games)
        return rows.join(pl.DataFrame({"_case": ["finished", "lost", "won"]}), how="cross")

    return meet, asked


def test_luck_in_being_chosen_does_not_flatter_an_opponent():
    """All opponents are alike, so the best and worst are so by luck alone."""
    chances = {f"pair {number}": 0.4 for number in range(325)}
    meet, _ = meeting(chances, np.random.default_rng(1))
    surveys = [meet(dict.fromkeys(chances, 100)) for _ in range(30)]
    finals = [best_and_worst(survey, meet, 20_000) for survey in surveys]
    misses = (pl.col("low") > 0.4) | (pl.col("high") < 0.4)
    assert all(len(known_rates(survey).top_k(1, by="estimate").filter(misses)) for survey in surveys)
    assert sum(len(final.filter(misses)) > 0 for final in finals) <= 5  # Of 30 at 5%, more has a chance of 0.3%.
    for end in pl.concat(finals).partition_by("end"):
        assert end["estimate"].mean() == pytest.approx(0.4, abs=3.5 * (0.24 / end["games"].sum()) ** 0.5)


def test_the_true_extremes_are_found_within_the_budget():
    random = np.random.default_rng(2)
    chances = {f"pair {number}": random.uniform(0.4, 0.6) for number in range(323)} | {"easy": 0.66, "hard": 0.34}
    meet, asked = meeting(chances, random)
    final = best_and_worst(meet(dict.fromkeys(chances, 470)), meet, 200_000)
    assert final["end"].to_list() == ["best"] * FINALISTS + ["worst"] * FINALISTS
    assert (final["opponent"][0], final["opponent"][-1]) == ("easy", "hard")
    assert 199_000 < sum(asked[1:]) <= 200_000


def test_each_opponent_gets_the_games_that_its_rate_needs_and_the_intervals_still_cover():
    chances = {f"pair {number}": (0.5, 0.9)[number % 2] for number in range(400)}
    meet, _ = meeting(chances, np.random.default_rng(3))
    totals = meet(dict.fromkeys(chances, 300))
    while more := unsettled(totals, 0.02, 10**9):
        totals = add_up([totals, meet(more)], SUMS)
    rates = known_rates(totals).with_columns(true=pl.col("opponent").replace_strict(chances))
    assert rates.filter(REACH.gt(0.02)).is_empty()
    assert len(rates.filter(pl.col("true").is_between("low", "high"))) >= 367  # 95%, less three standard deviations.
    for (chance,), own in rates.group_by("true"):
        assert own["games"].mean() == pytest.approx(chance * (1 - chance) * (1.96 / 0.02) ** 2, rel=0.1)


def test_a_deck_plays_its_lopsided_matchups_less_and_keeps_to_its_budget():
    options = {"agents": "random", "seed": 1, "pool": Pool(1)}
    found = compare("Aliens+Zombies", 4, **options)
    by_closeness = found.rates.sort((pl.col("estimate") - 0.5).abs())["games"]
    assert found.reached and found.rates.filter(REACH.gt(0.04)).is_empty()
    assert by_closeness[0] > by_closeness[-1] and by_closeness.sum() == found.games
    cut = compare("Aliens+Zombies", 4, found.games - 100, **options)
    assert not cut.reached and cut.games <= found.games - 100


def test_further_seats_get_varied_legal_decks_and_every_game_a_deal_of_its_own():
    class Watching(Pool):
        def run(self, tasks, encoded):
            for task, tables in super().run(tasks, encoded):
                played.append(tables["seats"])
                yield task, tables

    played = []
    plan = comparison_plan(["Aliens+Ninjas"], players=3, agents="random", seed=1)
    found = known_rates(Meetings(plan, 500, Watching(1)).meet({"Robots+Zombies": 36, "Pirates+Wizards": 36}))
    seats = pl.concat(played).with_columns(deck=pl.col("faction_a") + "+" + pl.col("faction_b"))
    assert seats["game_id"].unique().sort().to_list() == list(range(500, 572))
    first = seats.filter(pl.col("game_id") < 536)
    others = first.filter(~pl.col("deck").is_in(["Aliens+Ninjas", "Robots+Zombies"]))
    assert len(others) == 36
    assert others["deck"].n_unique() > 2
    assert {*others["faction_a"], *others["faction_b"]} <= {"Dinosaurs", "Pirates", "Tricksters", "Wizards"}
    own = first.filter(deck="Aliens+Ninjas")
    assert own["seat"].value_counts()["count"].to_list() == [12, 12, 12]
    assert found.filter(opponent="Robots+Zombies")["estimate"].item() == pytest.approx(own["win"].mean())
