"""Frames as JSON data."""

from typing import Any

import polars as pl


def json_rows(frame: pl.DataFrame) -> list[dict[str, Any]]:
    """A frame's rows, with null for an unbounded figure, which JSON cannot hold."""
    floats = pl.col(pl.Float64)
    return frame.with_columns(pl.when(floats.is_finite()).then(floats)).to_dicts()
