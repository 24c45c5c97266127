"""The rows of a table of changes: their names and units, and which of them to show."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from analysis.workbench.measures import CARD_EFFECTS, CARD_VALUES, KEYS, MEANS, ROUND_WINNERS, WIN_GROUPS
from analysis.workbench.plans import Sweep
from analysis.workbench.whatif import WhatIf
from reports.wording.whatif import value_text
from reports.wording.words import Unit

GROUPS = {
    "faction": "Each faction's win rate",
    "pair": "Each pair's win rate",
    CARD_VALUES: "What being handed a round's card adds to a seat's chance to win, by rescoring",
    CARD_EFFECTS: "What a round's card added to the chance of the player who took it",
    "games": "How games go",
    "seat": "Each seat's win rate",
    "agent": "Each agent's win rate",
    MEANS: "Averages over finished games",
    ROUND_WINNERS: "How often a round's winner wins the game, which is only a correlation",
}

CARD_GROUPS = (CARD_VALUES, CARD_EFFECTS)

SURENESS = (pl.col("assured") / pl.col("assured_se")).abs().fill_nan(0)
_MOST_OF_A_GROUP = 8
FIRST_OF_ITS_GROUP = pl.int_range(pl.len()).over("group") < _MOST_OF_A_GROUP


def units(group: str) -> tuple[Unit, Unit]:
    """Of a figure, and of a change in it."""
    if group == MEANS:
        return "number", "change"
    if group in CARD_GROUPS:
        return "pp", "pp"
    return "share", "pp"


def figure_name(row: dict[str, Any]) -> str:
    if row["group"] == CARD_VALUES:
        return f"value of {row['measure']}"
    return f"{row['measure']} (win rate)" if row["group"] in WIN_GROUPS else row["measure"]


def moved_rows(changes: pl.DataFrame) -> pl.DataFrame:
    """The flagged rows by group, the largest first."""
    order = pl.col("group").cast(pl.Enum(list(GROUPS)))
    return changes.filter(pl.col("flag") != 0).sort(order, -pl.col("estimate").abs(), maintain_order=True)


def headlines(changes: pl.DataFrame) -> pl.DataFrame:
    """The rows that may be quoted as an answer, which a correlation is not."""
    return changes.filter(pl.col("group") != ROUND_WINNERS)


def liveliest(changes: pl.DataFrame, most: int) -> pl.DataFrame:
    """The rows of the figures that moved most surely at some value, the liveliest first."""
    ranked = changes.group_by(KEYS, maintain_order=True).agg(_sure=SURENESS.max())
    ranked = ranked.sort("_sure", descending=True, maintain_order=True).head(most).drop("_sure")
    return ranked.join(changes, on=KEYS, maintain_order="left_right")


def stacked(sweep: Sweep, results: Sequence[WhatIf]) -> pl.DataFrame:
    """All the changes, with `value` as text, and as a number `at` if every value is one."""
    numeric = all(type(value) is int for value in sweep.values)
    return pl.concat(
        result.changes.with_columns(value=pl.lit(value_text(value)), at=pl.lit(value if numeric else None, pl.Int64))
        for value, result in zip(sweep.values, results, strict=True)
    )
