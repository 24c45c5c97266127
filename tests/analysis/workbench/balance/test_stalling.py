from itertools import product

import numpy as np
import polars as pl
import pytest

from analysis.smash_up.targets import EvenFaction, Spread
from analysis.workbench.balance.confirmation import confirm, rate_table
from analysis.workbench.balance.search import balance
from analysis.workbench.balance.targets import Counts
from simcore.smash_up.cards.changes import numbers
from tests.analysis.workbench.balance.test_search import PLAN, POWER
from tests.analysis.workbench.balance.world import World

FREE = [POWER[card] for card in ("Warbot", "Hoverbot", "Nukebot")]


class Stalling(World):
    """Once all of some cards are weakened, 9 in 20 of the games that Robots would win are capped."""

    def __init__(self, cards, **slopes):
        super().__init__(PLAN, {"Robots": 0.6}, {(POWER[card].name, "power"): s for card, s in slopes.items()})
        self.cards = [POWER[card] for card in cards]

    def tables(self, rules, seats):
        values = {number[:2]: number.value for number in numbers(rules)}
        if not all(values[dial.name, "power"] < dial.value for dial in self.cards):
            return super().tables(rules, seats)
        robots = (pl.col("faction_a") == "Robots") | (pl.col("faction_b") == "Robots")
        capped = (robots & (pl.col("win") == 1)).any().over("game_id") & (pl.col("game_id").hash() % 20 < 9)
        seats = seats.with_columns(win=pl.when(~capped).then("win"))
        outcome = pl.when(pl.col("win").is_null()).then(pl.lit("capped")).otherwise(pl.lit("finished"))
        return {"seats": seats, "games": seats.gather_every(2).select(outcome=outcome)}


def test_two_real_edits_are_preferred_to_one_that_caps_the_games_that_a_faction_wins():
    # Odds of e^0.6, times 11/20, are even: in finished games, weakening Warbot looks like a perfect cure.
    result = balance(
        EvenFaction(PLAN, "Robots", 0.02), FREE, 100_000, 12, Stalling(["Warbot"], Hoverbot=0.3, Nukebot=0.3)
    )
    assert POWER["Warbot"] not in result.chosen.patch
    assert result.confirmation.figures["verdict"][1].endswith("met") and result.confirmation.capped == (0, 0)
    last = result.singles.row(-1, named=True)
    assert (last["card"], last["new"], last["stalls"]) == ("Warbot", 3, True)
    assert last["low"] < 0 < last["high"]


def test_edits_that_cap_games_only_together_are_not_chosen():
    known = Stalling(["Warbot", "Hoverbot"], Warbot=0.2, Hoverbot=0.2)
    result = balance(EvenFaction(PLAN, "Robots", 0.02), FREE[:2], 40_000, 2, known)
    assert result.confirmation.capped == (0, 0)


def blocks(wins, capped):
    """Counts for 40 like blocks, from each pair's shares of won and capped games."""
    wins, capped = (np.tile(np.broadcast_to(shares, 28) * 1e5, (40, 1)) for shares in (wins, capped))
    return Counts(wins, 1e5 - capped, capped)


@pytest.mark.parametrize("target", [Spread(PLAN, 0.5), EvenFaction(PLAN, "Robots", 0.02)], ids=["spread", "faction"])
def test_a_confirmed_figure_covers_every_way_that_the_capped_games_might_have_gone(target):
    rates, pairs, capped = np.linspace(0.35, 0.55, 28), [0, 3, 13, 14, 22, 27], np.zeros(28)
    capped[pairs] = 0.12
    before, after = blocks(rates, capped), blocks(rates[::-1], capped)
    for condition in target.conditions(rates):
        row, figures = confirm([condition], before, after).row(0, named=True), []
        for ways in product((0, 0.5, 1), repeat=len(pairs)):
            won = np.zeros(28)
            won[pairs] = ways
            figures.append(
                condition.figure(blocks(rates + won * capped, 0).total(), blocks(rates[::-1] + won * capped, 0).total())
            )
        figures = np.sqrt(figures) if condition.squared else np.array(figures)
        assert row["low"] <= figures.min() and figures.max() <= row["high"]
        if "left" not in row["figure"]:  # There, the games with and without the patch may also go different ways.
            assert (row["low"], row["high"]) == pytest.approx((figures.min(), figures.max()), abs=0.001)


def test_a_target_that_only_the_finished_games_meet_is_undecided():
    target, before, after = EvenFaction(PLAN, "Robots", 0.02), blocks(0.6, 0), blocks(0.45, 0.1)
    row = confirm(target.conditions(np.zeros(28))[1:2], before, after).row(0, named=True)
    assert (row["estimate"], row["low"], row["high"]) == pytest.approx((0.5, 0.45, 0.55), abs=0.001)
    assert row["verdict"] == "undecided"
    rate = rate_table(target.names, before, after).filter(rules="after")["estimate", "low", "high"].row(0)
    assert rate == pytest.approx((0.5, 0.45, 0.55), abs=0.001)


def test_without_an_edit_all_of_the_spread_is_left_whatever_the_capped_games_did():
    counts = blocks(np.linspace(0.3, 0.6, 28), 0.1)
    left = confirm(Spread(PLAN, 0.5).conditions(np.zeros(28))[2:], counts, counts, same_games=True)
    assert left["estimate", "low", "high"].row(0) == pytest.approx((1, 1, 1))
