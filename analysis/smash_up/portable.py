"""A judge as plain numbers, which the page's script evaluates in `reports/page/scripts/smash_up/judge.js`."""

from itertools import permutations
from typing import Any

import numpy as np

from analysis.smash_up.against import shuffles
from analysis.smash_up.lineups import Ints
from analysis.smash_up.prediction import Judge
from analysis.statistics.capped import SWAMPING
from analysis.statistics.confidence import Z

# With more line-ups of three or four players, each has hardly been played, and the page does without their games.
MOST_LINEUPS = 30_000


def _rounded(values: Any, digits: int = 6) -> Any:
    return (np.round(values, digits) + 0.0).tolist()


def _met(judge: Judge) -> Ints:
    """Every seat order of the matchups that the run has played."""
    field = judge.model.field
    none = np.empty((0, field.players, 2), np.int64)
    if field.held is None:
        return none
    orders = list(permutations(range(field.players)))
    matchups = np.unique(np.sort(field.pair_codes(field.held.decks)), axis=0)
    if field.players > 2 and len(matchups) * len(orders) > MOST_LINEUPS:
        return none
    return field.pair_decks(matchups[:, orders].reshape(-1, field.players))


def _played(judge: Judge) -> dict[str, Any]:
    """Flat lists. A residual is left out for the last seat, since they sum to 0."""
    decks = _met(judge)
    residuals, weights = judge.residuals.shrunk(decks)
    return {
        "decks": decks.ravel().tolist(),
        "residuals": _rounded(residuals[:, :-1].ravel(), 5),
        "weights": _rounded(weights.ravel(), 4),
        "games": judge.residuals.games(decks).round().astype(int).tolist(),
    }


def _raced(judge: Judge) -> list[dict[str, Any]]:
    """What is believed of the line-ups that have fresh games."""
    found = []
    for lineup, played in judge.fresh.items():
        chances, sizes, _ = judge.beliefs(np.reshape(lineup, (1, -1, 2)))
        belief = {"chances": chances[0].tolist(), "size": sizes[0, 0], "capped": played.capped / max(played.games, 1)}
        found.append({"decks": [int(faction) for faction in lineup], "games": played.games} | belief)
    return found


def portable(judge: Judge) -> dict[str, Any]:
    model = judge.model
    field, terms, coefficients = model.field, model.terms, model.coefficients
    root = np.linalg.cholesky(model.covariance)  # Unlike the covariance, it bears rounding.
    return {
        "factions": field.factions,
        "players": field.players,
        "seats": _rounded(coefficients[terms.seat] + coefficients[terms.agent][field.agent_orders]),
        "strengths": _rounded(judge.deck_strengths),
        "edges": _rounded(terms.edges(coefficients)),
        "couple": terms.couple.tolist(),
        "starts": {name: int(getattr(terms, name).start) for name in ("seat", "faction", "pair", "counter")},
        "root": [_rounded(row[: place + 1], 4) for place, row in enumerate(root)],
        "misfit": judge.residuals.misfit,
        "capped": _rounded(judge.capped),
        "swamping": SWAMPING,
        "z": Z,
        "played": _played(judge),
        "raced": _raced(judge),
        "shuffles": shuffles(len(field.factions)).tolist(),
    }
