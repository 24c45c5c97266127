"""How sharp a typical row of an estimate frame is, and how many games would sharpen it."""

import polars as pl

from analysis.statistics.confidence import Z
from analysis.statistics.estimates import games_needed

HALF_WIDTH = (pl.col("high") - pl.col("low")) / 2


def typical_half_width(frame: pl.DataFrame) -> float:
    return frame.select(HALF_WIDTH.median()).item()


def typical_sampling_error(frame: pl.DataFrame) -> float:
    """Half the 95% interval that a typical row would have from chance alone."""
    return Z * frame.select(pl.col("se").median()).item()


def narrowable_half_width(frame: pl.DataFrame) -> float | None:
    """A typical half-width without the part that is due to capped games, which stays. None if there is no row."""
    return frame.select(pl.min_horizontal(HALF_WIDTH, Z * pl.col("se")).median()).item()


def games_for_shares(frame: pl.DataFrame, played: int, wanted: float) -> int:
    """How many games give a typical row of a frame of shares to ±`wanted`, where `played` games gave the frame."""
    # A wide interval on a share is squeezed by 0 and 1, which its own count of games allows for.
    unsqueezed = frame.select(0.8 / pl.col("games").median().sqrt()).item()
    return games_needed(played, max(narrowable_half_width(frame) or 0, unsqueezed), wanted)
