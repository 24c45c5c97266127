"""How strong factions and pairs are, which pairs beat the sum of their parts, and which factions counter which."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from scipy import special

from analysis.runs.headline import FAIR, pair_rates
from analysis.runs.opening import taking_folders
from analysis.runs.scan import once
from analysis.smash_up.flow import faction_rates
from analysis.smash_up.lineups import Field, Floats, Ints, Lineups, field_of, lone_deck
from analysis.smash_up.model import Contrasts, Model, fit
from analysis.statistics.confidence import Z
from analysis.statistics.estimates import COLUMNS, MATTERS, flagged, with_estimates
from analysis.statistics.ranking import in_tiers

if TYPE_CHECKING:
    from simcore.runs.store import Run


def ranked_pairs(run: Run, players: int) -> pl.DataFrame:
    """`pair_rates` at one player count, best first, with tiers and flags: the figure for "which pair is best?"."""
    return in_tiers(flagged(pair_rates(run).filter(players=players), FAIR))


def comparable_pairs(run: Run, players: int) -> pl.DataFrame:
    """The same without any `lone_deck`. The others meet only it, so their rates cannot be ranked with its own."""
    return in_tiers(flagged(pair_rates(run).filter(pl.col("pair") != lone_deck(run), players=players), FAIR))


def ranked_factions(run: Run, players: int) -> pl.DataFrame:
    """As `ranked_pairs`, for `faction_rates`."""
    return in_tiers(flagged(faction_rates(run).filter(players=players), FAIR))


@once
def _model(run: Run, players: int) -> Model:
    return fit(field_of(run, players))


def _pairs(run: Run, players: int | None) -> tuple[Field, Model, Ints, Floats]:
    """The pairs that played, and for each the contrast that gives its strength above their average."""
    data = field_of(run, players)
    model = _model(run, data.players)
    pairs = np.flatnonzero(data.pair_games)
    weights = np.zeros((len(pairs), model.terms.size))
    np.put_along_axis(weights, model.terms.deck_columns(data.pair_decks(pairs)), 1, axis=1)
    return data, model, pairs, weights - weights.mean(axis=0)


def _rated(run: Run, frame: pl.DataFrame, **kinds: str) -> pl.DataFrame:
    """The rows that capped games do not swamp. `kinds` says which columns name a "pair" or a "faction"."""
    for column, kind in kinds.items():
        rates = (pair_rates if kind == "pair" else faction_rates)(run)
        known = rates.select(pl.col("players").cast(frame["players"].dtype), pl.col(kind).alias(column))
        frame = frame.join(known, on=["players", column], how="semi", maintain_order="left")
    return frame


def _bounds(found: Contrasts) -> tuple[Floats, Floats]:
    return found.value - Z * found.se - found.down, found.value + Z * found.se + found.up


def _membership(data: Field, pairs: Ints) -> Floats:
    """[pair, faction]: 1 where the pair holds the faction."""
    return np.eye(len(data.factions))[data.pair_decks(pairs)].sum(axis=1)


def _pair_keys(data: Field, pairs: Ints) -> pl.DataFrame:
    a, b = (pl.Series(data.factions).gather(column) for column in data.pair_decks(pairs).T)
    games = data.pair_games[pairs]
    return pl.DataFrame({"players": data.players, "pair": a + "+" + b, "faction_a": a, "faction_b": b, "games": games})


def _chance(strength: Any, players: int) -> Floats:
    """Against average pairs, from an average seat."""
    return special.expit(strength - np.log(players - 1))


def _ranked(keys: pl.DataFrame, model: Model, weights: Floats, players: int) -> pl.DataFrame:
    found = model.contrasts(weights)
    chance = _chance(found.value, players)
    (low, high) = _bounds(found)
    # Flags are decided on the log odds, where errors are nearest to normal.
    sure = flagged(with_estimates(keys, found.value, found.se, (low, high)).filter(found.known), matters=0)["flag"]
    bounds = _chance(low, players), _chance(high, players)
    frame = with_estimates(keys, chance, found.se * chance * (1 - chance), bounds).filter(found.known)
    matters = (pl.col("estimate") - 1 / players).abs() >= MATTERS
    frame = in_tiers(frame.with_columns(flag=pl.when(matters).then(sure).otherwise(0).cast(pl.Int8)))
    return frame.select(pl.exclude(*COLUMNS, "flag"), *COLUMNS, "flag")


@taking_folders
def pair_strengths(run: Run, players: int | None = None) -> pl.DataFrame:
    """Each pair's chance to win against average pairs, adjusted for opponents, seat and agent. Strongest first.

    As in all the Smash Up analyses that take it, `players` defaults to the run's lowest player count. Rows that the
    games do not determine are left out.
    """
    data, model, pairs, weights = _pairs(run, players)
    return _rated(run, _ranked(_pair_keys(data, pairs), model, weights, data.players), pair="pair")


@taking_folders
def faction_strengths(run: Run, players: int | None = None) -> pl.DataFrame:
    """The same for a faction with an average partner."""
    data, model, pairs, weights = _pairs(run, players)
    members = _membership(data, pairs).T
    games = np.sum([block.games_with(block.decks, len(data.factions)) for block in data.blocks()], axis=0)
    keys = pl.DataFrame({"players": data.players, "faction": data.factions, "games": games})
    averages = members @ weights / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return _rated(run, _ranked(keys, model, averages, data.players), faction="faction")


@taking_folders
def synergies(run: Run, players: int | None = None) -> pl.DataFrame:
    """How far each pair's adjusted win rate is above `expected`, the best fit by a sum of two faction strengths."""
    data, model, pairs, weights = _pairs(run, players)
    members = _membership(data, pairs)
    additive = members @ (np.linalg.pinv(members) @ weights)
    extra = model.contrasts(weights - additive)
    base = additive @ model.coefficients
    expected = _chance(base, data.players)
    gain, low, high = (_chance(base + more, data.players) - expected for more in (extra.value, *_bounds(extra)))
    keys = _pair_keys(data, pairs).with_columns(expected=expected)
    slope = np.divide(gain, extra.value, out=expected * (1 - expected), where=np.abs(extra.value) > 1e-9)
    frame = with_estimates(keys, gain, extra.se * slope, (low, high)).filter(extra.known)
    return flagged(_rated(run, frame, pair="pair")).sort("estimate", descending=True, maintain_order=True)


@taking_folders
def counters(run: Run, players: int | None = None) -> pl.DataFrame:
    """How much a faction gains from meeting another, beyond what their strengths predict. Each meeting is listed once.

    Empty where the games cannot tell: with four players and eight factions, every faction is always at the table.
    """
    return _counters(run, field_of(run, players).players)


@once
def _counters(run: Run, players: int) -> pl.DataFrame:
    data = field_of(run, players)
    model = fit(data, counters=True)
    count = len(data.factions)
    first, second = np.triu_indices(count, 1)
    # Doing better against everybody is strength, not a counter, so that part is projected out.
    gaps = np.eye(count)[first] - np.eye(count)[second]
    weights = np.zeros((len(first), model.terms.size))
    weights[:, model.terms.counter] = np.eye(len(first)) - gaps @ gaps.T / count
    edge = model.contrasts(weights)
    forward = edge.value >= 0
    (low, high) = _bounds(edge)
    names, slope = pl.Series(data.factions), 1 / (2 * players)  # The change in chance for a unit of log odds.
    keys = pl.DataFrame(
        {
            "players": players,
            "faction": names.gather(np.where(forward, first, second)),
            "against": names.gather(np.where(forward, second, first)),
            "games": np.sum([_meetings(block, model.terms.couple) for block in data.blocks()], axis=0),
        }
    )
    bounds = np.where(forward, low, -high) * slope, np.where(forward, high, -low) * slope
    frame = with_estimates(keys, np.abs(edge.value) * slope, edge.se * slope, bounds).filter(edge.known)
    return flagged(_rated(run, frame, faction="faction", against="faction")).sort(
        "estimate", descending=True, maintain_order=True
    )


def _meetings(block: Lineups, couple: Ints) -> Ints:
    """For each couple of factions, the games in which they were in different decks."""
    seats, others = np.triu_indices(block.decks.shape[1], 1)
    own = block.decks[:, seats, :, None]
    rival = block.decks[:, others, None, :]
    mirror = couple.max() + 1  # Stands for a faction that meets itself.
    return block.games_with(np.where(own == rival, mirror, couple[own, rival]), mirror + 1)[:-1]
