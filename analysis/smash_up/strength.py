"""How strong factions and pairs are, which pairs beat the sum of their parts, and which factions counter which."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from scipy import special

from analysis.scan import once
from analysis.smash_up.lineups import Floats, Ints, Lineups, lineups
from analysis.smash_up.model import Model, fit
from analysis.stats import ALPHA, MATTERS, Z, flagged, with_estimates

if TYPE_CHECKING:
    from simcore.store import Run

TIER_GAP = 0.01  # The least difference in win rate that separates two tiers.


@once
def _model(run: Run, players: int) -> Model:
    return fit(lineups(run, players))


def _pairs(run: Run, players: int | None) -> tuple[Lineups, Model, Ints, Floats]:
    """The pairs that played, and for each the contrast that gives its strength above their average."""
    data = lineups(run, players)
    model, pairs = _model(run, data.players), np.unique(data.pairs)
    weights = np.zeros((len(pairs), model.terms.size))
    np.put_along_axis(weights, model.terms.deck_columns(_decks(data, pairs)), 1, axis=1)
    return data, model, pairs, weights - weights.mean(axis=0)


def _decks(data: Lineups, pairs: Ints) -> Ints:
    return np.column_stack(np.divmod(pairs, len(data.factions)))


def _membership(data: Lineups, pairs: Ints) -> Floats:
    """[pair, faction]: 1 where the pair holds the faction."""
    return np.eye(len(data.factions))[_decks(data, pairs)].sum(axis=1)


def _pair_keys(data: Lineups, pairs: Ints) -> pl.DataFrame:
    a, b = (pl.Series(data.factions).gather(column) for column in _decks(data, pairs).T)
    games = data.games_with(data.pairs, len(data.factions) ** 2)[pairs]
    return pl.DataFrame({"players": data.players, "pair": a + "+" + b, "faction_a": a, "faction_b": b, "games": games})


def _chance(strength: Any, players: int) -> Floats:
    """Against average pairs, from an average seat."""
    return special.expit(strength - np.log(players - 1))


def _ranked(keys: pl.DataFrame, model: Model, weights: Floats, players: int) -> pl.DataFrame:
    strength, se, known = model.contrasts(weights)
    keys, weights, strength, se = keys.filter(known), weights[known], strength[known], se[known]
    chance = _chance(strength, players)
    bounds = _chance(strength - Z * se, players), _chance(strength + Z * se, players)
    keys = keys.with_columns(**standings(strength, weights @ model.covariance @ weights.T, chance))
    # Flags are decided on the log odds, where errors are nearest to normal.
    sure = flagged(with_estimates(keys, strength, se), matters=0)["flag"]
    frame = with_estimates(keys, chance, se * chance * (1 - chance), bounds)
    matters = (pl.col("estimate") - 1 / players).abs() >= MATTERS
    return frame.with_columns(flag=(sure * matters).cast(pl.Int8)).sort(
        "estimate", descending=True, maintain_order=True
    )


def standings(strength: Floats, covariance: Floats, chance: Floats) -> dict[str, Ints]:
    """Each one's `tier`, and how many others it `surely_beats`. All in a tier surely beat all in a lower one."""
    order, count = np.argsort(-strength), len(strength)
    variance = np.diag(covariance)
    se = np.sqrt(np.maximum(variance[:, None] + variance - 2 * covariance, 1e-18))
    critical = -special.ndtri(ALPHA / max(count * (count - 1), 2))
    beats = (strength[:, None] - strength > critical * se) & (chance[:, None] - chance >= TIER_GAP)
    ranked, tier = beats[order][:, order], np.empty(count, np.int64)
    tier[order] = np.cumsum([ranked[:place, place:].all() for place in range(count)])
    return {"tier": tier, "surely_beats": beats.sum(axis=1)}


def pair_strengths(run: Run, players: int | None = None) -> pl.DataFrame:
    """Each pair's chance to win against average pairs, adjusted for opponents, seat and agent. Strongest first.

    As in all the Smash Up analyses that take it, `players` defaults to the run's lowest player count. Rows that the
    games do not determine are left out.
    """
    data, model, pairs, weights = _pairs(run, players)
    return _ranked(_pair_keys(data, pairs), model, weights, data.players)


def faction_strengths(run: Run, players: int | None = None) -> pl.DataFrame:
    """The same for a faction with an average partner."""
    data, model, pairs, weights = _pairs(run, players)
    members = _membership(data, pairs).T
    games = data.games_with(data.decks, len(data.factions))
    keys = pl.DataFrame({"players": data.players, "faction": data.factions, "games": games})
    return _ranked(keys, model, members @ weights / np.maximum(members.sum(axis=1, keepdims=True), 1), data.players)


def synergies(run: Run, players: int | None = None) -> pl.DataFrame:
    """How far each pair's adjusted win rate is above `expected`, the best fit by a sum of two faction strengths."""
    data, model, pairs, weights = _pairs(run, players)
    members = _membership(data, pairs)
    additive = members @ (np.linalg.pinv(members) @ weights)
    extra, se, known = model.contrasts(weights - additive)
    base = additive @ model.coefficients
    expected = _chance(base, data.players)
    gain, low, high = (_chance(base + extra + z * se, data.players) - expected for z in (0, -Z, Z))
    keys = _pair_keys(data, pairs).with_columns(expected=expected)
    slope = np.divide(gain, extra, out=expected * (1 - expected), where=np.abs(extra) > 1e-9)
    frame = with_estimates(keys, gain, se * slope, (low, high)).filter(known)
    return flagged(frame).sort("estimate", descending=True, maintain_order=True)


def counters(run: Run, players: int | None = None) -> pl.DataFrame:
    """How much a faction gains from meeting another, beyond what their strengths predict. Each meeting is listed once.

    Empty where the games cannot tell: with four players and eight factions, every faction is always at the table.
    """
    return _counters(run, lineups(run, players).players)


@once
def _counters(run: Run, players: int) -> pl.DataFrame:
    data = lineups(run, players)
    model, count = fit(data, counters=True), len(data.factions)
    first, second = np.triu_indices(count, 1)
    # Doing better against everybody is strength, not a counter, so that part is projected out.
    gaps = np.eye(count)[first] - np.eye(count)[second]
    weights = np.zeros((len(first), model.terms.size))
    weights[:, model.terms.counter] = np.eye(len(first)) - gaps @ gaps.T / count
    edge, se, known = model.contrasts(weights)
    own, rival = np.triu_indices(players, 1)
    met = model.terms.couple[data.decks[:, own, :, None], data.decks[:, rival, None, :]]
    met[data.decks[:, own, :, None] == data.decks[:, rival, None, :]] = len(first)
    names, slope = pl.Series(data.factions), 1 / (2 * players)  # The change in chance for a unit of log odds.
    keys = pl.DataFrame(
        {
            "players": players,
            "faction": names.gather(np.where(edge >= 0, first, second)),
            "against": names.gather(np.where(edge >= 0, second, first)),
            "games": data.games_with(met, len(first) + 1)[:-1],
        }
    )
    frame = with_estimates(keys, np.abs(edge) * slope, se * slope).filter(known)
    return flagged(frame).sort("estimate", descending=True, maintain_order=True)
