"""The rows and tallies of a chunk of games, as tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.engine import Seatings, Tables
from simcore.engine.tables import name_column, seated
from simcore.smash_up.cards.tables import Tables as RuleTables
from simcore.smash_up.kernels.codes import MAX_PLAYERS
from simcore.smash_up.kernels.tallies import STAGES

_SEAT_COLUMNS = ("half_score", "vp_first", "vp_lower", "vp_bases", "vp_penalty")
_FACTION_COLUMNS = ("vp_cards", "undid")  # One for each of a seat's factions.
_CARD_COLUMNS = ("seats", "could_play", "did_play", "wins_if_played", "plays", "fired", "vp", "undid")
_DRAW_COLUMNS = ("seats", "wins", "wins_sq")
_BASE_COLUMNS = ("scored", "turns", "turns_sq", "vp", "vp_sq")
_BASE_FACTION_COLUMNS = ("scored", "firsts", "vp", "vp_sq")


def seats_table(rows: NDArray[Any], seatings: Seatings, factions: Sequence[str]) -> pl.DataFrame:
    """Smash Up's own columns. A seat's factions are `a` and `b` in alphabetical order."""
    pairs = seated(seatings, seatings["factions"][:, :MAX_PLAYERS])
    alphabetical = np.argsort(np.argsort(np.array(factions, object)))
    order = np.argsort(alphabetical[pairs], axis=1)

    def halves(name: str, values: NDArray[Any]) -> list[tuple[str, NDArray[Any]]]:
        first, second = np.take_along_axis(values, order, axis=1).T
        return [(f"{name}_a", first), (f"{name}_b", second)]

    columns = [name_column(label, values, factions) for label, values in halves("faction", pairs)]
    columns += [pl.Series(name, seated(seatings, rows[name]), pl.Int32) for name in _SEAT_COLUMNS]
    for name in _FACTION_COLUMNS:
        columns += [pl.Series(label, values, pl.Int32) for label, values in halves(name, seated(seatings, rows[name]))]
    return pl.DataFrame(columns)


def tally_tables(tally: Any, chunk: int, rules: RuleTables, factions: Sequence[str]) -> Tables:
    """Each tally's rows that are not empty."""
    names = [card["name"] for card in rules.printed]
    faction_of = np.array([card["faction"] for card in rules.rows["cards"]])

    def card(rows: NDArray[Any]) -> list[pl.Series]:
        return [*faction(faction_of[rows]), name_column("card", rows, names)]

    def faction(rows: NDArray[Any]) -> list[pl.Series]:
        return [name_column("faction", rows, factions)]

    def base(rows: NDArray[Any]) -> list[pl.Series]:
        return [name_column("base", rows, rules.bases)]

    def stage(rows: NDArray[Any]) -> list[pl.Series]:
        return [name_column("stage", rows, STAGES)]

    def copies(rows: NDArray[Any]) -> list[pl.Series]:
        return [pl.Series("copies", rows, pl.Int32)]

    def table(sums: NDArray[Any], columns: tuple[str, ...], *axes: Any) -> pl.DataFrame:
        """The first axis of `sums` is the number of players. `axes` give the key columns of the others."""
        found = np.nonzero(sums[columns[0]])
        players, *places = found
        keys = [key for axis, place in zip(axes, places, strict=True) for key in axis(place)]
        values = [pl.Series(name, sums[name][found]) for name in columns]
        frame = pl.DataFrame([pl.Series("players", players, pl.Int32), *keys, *values])
        return frame.insert_column(0, pl.lit(chunk, pl.Int64).alias("chunk"))

    n_cards, n_bases = len(names), len(rules.bases)
    return {
        "cards": table(tally.cards[:, :n_cards], _CARD_COLUMNS, card),
        "draws": table(tally.draws[:, :n_cards], _DRAW_COLUMNS, card, stage, copies),
        "bases": table(tally.bases[:, :n_bases], _BASE_COLUMNS, base),
        "base_factions": table(tally.base_factions[:, :n_bases, : len(factions)], _BASE_FACTION_COLUMNS, base, faction),
    }
