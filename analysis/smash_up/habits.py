"""What each faction's decks do, set against the average faction's."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.examples import logged
from analysis.runs.opening import taking_folders
from analysis.runs.scan import once
from analysis.smash_up import GAME
from analysis.smash_up.flow import PENALTY, by_faction, undoing, vp_sources
from analysis.statistics.estimates import COLUMNS, flagged, means, sums

if TYPE_CHECKING:
    from simcore.runs.store import Run

LEAST_PART = 0.05  # A smaller difference from the field, as a part of the field's figure, is never flagged.
_BY = ["players", "faction", "measure"]
_VP = {
    "first places": "VP a game from first places",
    "lower places": "VP a game from lower places",
    "base abilities": "VP a game from bases’ abilities",
    "own cards": "VP a game from its own cards",
    PENALTY: "VP a game from Madness cards",
}
_UNDONE = "rivals’ cards undone a game"
_A_TURN = {"power": "power played a turn", "extras": "extra plays a turn", "draws": "cards drawn a turn"}


def turn_totals(events: pl.LazyFrame, settings: dict[str, int]) -> pl.LazyFrame:
    """For each seat of each game: its `turns`, and from the first turn on its `power` played, `extras` and `draws`.

    A minion counts with the power that its event gives. A play is extra if it is beyond the minions or the actions
    that the rules give in a turn, or is made in another seat's turn.
    """
    verb = pl.col("verb")
    begun = {name: pl.when(verb == "turn").then(column) for name, column in (("turn", "step"), ("current", "actor"))}
    told = events.filter(verb.is_in(["turn", "play", "draw"])).sort("game_id", "step")
    told = told.with_columns(**{name: value.forward_fill().over("game_id") for name, value in begun.items()})
    is_minion = (verb == "play") & pl.col("place").is_not_null()
    is_action = (verb == "play") & pl.col("place").is_null()
    by_turn = told.drop_nulls("turn").group_by("game_id", "turn", "current", seat="actor")
    turns = by_turn.agg(
        power=pl.col("amount").filter(is_minion).sum(),
        minions=is_minion.sum().cast(pl.Int64),
        actions=is_action.sum().cast(pl.Int64),
        draws=(verb == "draw").sum(),
    )
    own_turn = (pl.col("seat") == pl.col("current")).cast(pl.Int64)
    beyond = [(pl.col(kind) - own_turn * settings[f"{kind}_per_turn"]).clip(0) for kind in ("minions", "actions")]
    totals = {"turns": own_turn.sum(), "extras": pl.sum_horizontal(beyond).sum()}
    return turns.group_by("game_id", "seat").agg(pl.col("power", "draws").sum(), **totals)


def _by_turn(run: Run) -> list[pl.DataFrame]:
    """From the stored games alone."""
    plan = run.plan(GAME)
    if not plan.events:
        return []
    stored = logged(run, GAME)
    totals = turn_totals(stored.raw("events"), plan.rules["settings"]).filter(pl.col("turns") > 0)
    rows = by_faction(stored.table("seats").join(totals, on=["game_id", "seat"]).collect().lazy())
    return [
        means(sums(rows.with_columns(measure=pl.lit(name)), pl.col(column) / pl.col("turns"), _BY, stored.unit))
        for column, name in _A_TURN.items()
    ]


@once
def _habits(run: Run) -> pl.DataFrame:
    sources = vp_sources(run).filter(pl.col("source").is_in(list(_VP)))
    parts = [
        sources.with_columns(measure=pl.col("source").replace_strict(_VP)),
        *_by_turn(run),
        undoing(run).with_columns(measure=pl.lit(_UNDONE)),
    ]
    frame = pl.concat((part.select(*_BY, *COLUMNS) for part in parts), how="vertical_relaxed")
    frame = frame.with_columns(field=pl.col("estimate").mean().over("players", "measure"))
    frame = flagged(frame, pl.col("field"), matters=0, within=["players"])
    gap = (pl.col("estimate") - pl.col("field")).abs()
    matters = (gap > 0) & (gap >= LEAST_PART * pl.col("field").abs())
    flag = pl.when(matters).then("flag").otherwise(0).cast(pl.Int8)
    return frame.select(*_BY, "field", *COLUMNS, flag=flag).sort("players", "faction", maintain_order=True)


@taking_folders
def faction_habits(run: Run) -> pl.DataFrame:
    """What the decks that hold each faction do, by `measure`, beside the `field`: the mean over the factions.

    The figures for a turn come from the stored games, and are missing without them.
    """
    return _habits(run)


def marked_habits(run: Run, players: int) -> pl.DataFrame:
    """The flagged habits, with those first that lie furthest out among the factions."""
    habits = _habits(run).filter(players=players)
    oddness = (pl.col("estimate") - pl.col("field")).abs() / pl.col("estimate").std().over("measure")
    return habits.sort(oddness, descending=True, maintain_order=True).filter(pl.col("flag") != 0)
