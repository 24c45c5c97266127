"""How far real matchups lie from the model, in general and one by one.

A seat's true chance is taken to lie around the model's p with the variance `misfit` * p * (1 - p). A matchup is a set
of decks, and a part of its residual is the same in every seat order.
"""

from typing import NamedTuple

import numpy as np

from analysis.smash_up.lineups import Floats, Ints, Lineups
from analysis.smash_up.model import Model

# Where a run is too small to tell, an even matchup is taken to miss the model by 4.8 pp (one standard deviation).
_USUAL_MISFIT = 4 * 0.048**2
_MISFIT_DOUBT = 0.005
# By player count, the part of a residual's variance that belongs to one seat order. Measured on the core set.
_OWN_SHARES = {2: 0.2, 3: 0.3, 4: 0.9}


class _Sums(NamedTuple):
    """Columns of numbers, added up for each key."""

    keys: Ints  # In order.
    columns: Floats

    @classmethod
    def of(cls, keys: Ints, columns: Floats) -> "_Sums":
        distinct, places = np.unique(keys, return_inverse=True)
        totals = np.zeros((len(distinct), *columns.shape[1:]))
        np.add.at(totals, places, columns)
        return cls(distinct, totals)

    def at(self, keys: Ints) -> Floats:
        """The sums for each key, which are zeros for an unknown one."""
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return self.columns[places] * (self.keys[places] == keys)[:, None]


def _keys(model: Model, decks: Ints) -> tuple[Ints, Ints, Ints]:
    """A number for each line-up and for its matchup, and the seats in the order in which the matchup lists them."""
    codes = model.field.pair_codes(decks)
    digits = len(model.field.factions) ** (2 * np.arange(decks.shape[1]))
    return codes @ digits, np.sort(codes, axis=1) @ digits, np.argsort(codes, axis=1, kind="stable")


def _surprises(model: Model, lineups: Lineups) -> tuple[Floats, Floats, Floats]:
    """[line-up, 1] games, and [line-up, seat] the chance and the wins above it. A shared deal counts once."""
    wins = lineups.wins / model.field.repeats
    chances = model.chances(lineups.decks, lineups.agents)
    games = wins.sum(axis=1, keepdims=True)
    return games, chances, wins - games * chances


def _matchup_totals(model: Model, part: Lineups) -> tuple[Floats, Floats, Floats]:
    """[matchup, deck]: wins above the model's, and `luck` and `overlap`: their variance is luck + misfit * overlap."""
    games, chances, surplus = _surprises(model, part)
    lineups, matchups, order = _keys(model, part.decks)
    variance = chances * (1 - chances)
    spreads = games * variance**0.5
    in_lineup = _Sums.of(lineups, spreads).at(lineups)
    columns = np.dstack([surplus, games * variance, spreads, spreads * in_lineup])
    by_deck = np.take_along_axis(columns, order[..., None], axis=1)
    total, luck, spread, within_orders = np.moveaxis(_Sums.of(matchups, by_deck).columns, 2, 0)
    own = _OWN_SHARES[model.field.players]
    return total, luck, own * within_orders + (1 - own) * spread**2 - luck


def misfit(model: Model) -> float:
    """Estimate it from how far the games of one matchup agree in surprising the model.

    The result is one standard error high, so that intervals err on the wide side where a run says little of it.
    """
    squares = noise = scale = doubt = 0.0
    matchups, players = 0, model.field.players
    for part in model.field.parts():
        total, luck, overlap = _matchup_totals(model, part)
        telling = overlap > 1e-9  # A matchup with one game says nothing of the misfit.
        squares += np.sum(total[telling] ** 2)
        noise += np.sum(luck[telling])
        scale += np.sum(overlap[telling])
        doubt += 2 * np.sum((luck + _USUAL_MISFIT * overlap)[telling] ** 2) * players / (players - 1)
        matchups += len(total)
    # The model was fitted to these same games, and has absorbed a part of every surprise.
    left = 1 - model.resolved(slice(model.terms.faction.start, None)) / (matchups * (players - 1))
    if not scale or left < 0.2:
        return _USUAL_MISFIT + _MISFIT_DOUBT
    measured = (squares / left - noise) / scale
    error = doubt / left / scale**2
    trust = _MISFIT_DOUBT**2 / (_MISFIT_DOUBT**2 + error)
    likeliest = max(_USUAL_MISFIT + trust * (measured - _USUAL_MISFIT), 0)
    return likeliest + _MISFIT_DOUBT * (1 - trust) ** 0.5


class Residuals:
    """What the games of each matchup add to the model."""

    def __init__(self, model: Model) -> None:
        self.model, self.misfit = model, misfit(model)
        self._tables: tuple[_Sums, _Sums] | None = None
        held = model.field.held
        if held is not None:  # Otherwise hardly any matchup has been played more than a few times.
            games, _, surplus = _surprises(model, held)
            lineups, matchups, order = _keys(model, held.decks)
            self._tables = (
                _Sums.of(lineups, np.hstack([games, surplus])),
                _Sums.of(matchups, np.hstack([games, np.take_along_axis(surplus, order, axis=1)])),
            )

    def shrunk(self, decks: Ints) -> tuple[Floats, Floats]:
        """[line-up, seat] the residual, and [line-up, 1] the weight from 0 to 1 that the games have in it."""
        if self._tables is None:
            return np.zeros(decks.shape[:2]), np.zeros((len(decks), 1))
        lineups, matchups, order = _keys(self.model, decks)
        own = self._tables[0].at(lineups)
        every = self._tables[1].at(matchups)
        every[:, 1:] = np.take_along_axis(every[:, 1:], np.argsort(order, axis=1), axis=1)
        others = every - own
        # However many games the other seat orders have, they leave open what is particular to this one.
        evidence = own + others / (1 + 2 * _OWN_SHARES[decks.shape[1]] * self.misfit * others[:, :1])
        games = evidence[:, :1]
        surplus = evidence[:, 1:]
        return surplus / (games + 1 / self.misfit), games / (games + 1 / self.misfit)

    def games(self, decks: Ints) -> Floats:
        """[line-up]: the finished games that count towards its residual, in just that seat order."""
        if self._tables is None:
            return np.zeros(len(decks))
        lineups, _, _ = _keys(self.model, decks)
        return self._tables[0].at(lineups)[:, 0] * self.model.field.repeats
