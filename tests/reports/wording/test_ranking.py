"""Speaking of the best and the worst."""

import polars as pl

from reports.wording.ranking import too_close


def test_a_best_card_names_those_that_it_cannot_be_told_from():
    cards = pl.DataFrame({"card": list("xxy"), "faction": list("ABA"), "estimate": [9, 8, 1]})
    cards = cards.with_columns(low=pl.col("estimate") - 1, high=pl.col("estimate") + 1)
    said = [too_close(cards, row, pl.format("{} ({})", "card", "faction")) for row in cards.to_dicts()]
    assert said == [" Too close to tell from it: x (B).", " Too close to tell from it: x (A).", ""]
