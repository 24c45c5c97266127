"""A game's winning margin, as expressions over its rows of `seats`."""

import polars as pl


def winning_score(score: pl.Expr | str = "score") -> pl.Expr:
    return _by_place(score).get(0)


def winning_margin(score: pl.Expr | str = "score") -> pl.Expr:
    """The winner's score less the best other one.

    It is 0 where a tie was broken or the win is shared, and can be negative where players have different targets.
    """
    return _by_place(score).get(0) - _by_place(score).get(1)


def _by_place(score: pl.Expr | str) -> pl.Expr:
    """The winners' scores and then the others, each from the highest."""
    scores = pl.col(score) if isinstance(score, str) else score
    return scores.sort_by(pl.col("win") > 0, scores, descending=True)
