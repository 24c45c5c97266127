"""What to take against some decks: each deck's chance at a table with them, as a run's judge predicts it.

The page's script does the same sums, in `reports/page/scripts/smash_up/against.js`.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.runs.opening import taking_folders
from analysis.smash_up.draft import draft_judge
from analysis.smash_up.lineups import Ints, is_open_field, player_counts
from analysis.smash_up.prediction import Judge
from analysis.statistics.capped import SWAMPING, widened
from analysis.statistics.estimates import COLUMNS, count_shares
from simcore.errors import InputError
from simcore.inputs.names import match
from simcore.inputs.options import parse_decks, parse_names

if TYPE_CHECKING:
    from simcore.runs.store import Run

SAMPLED_TABLES = 240  # A multiple of the number of seat orders, for every player count.

Deck = tuple[int, int]


def shuffles(factions: int) -> Ints:
    """[table, place]: orders of the factions, from which the seats that nobody named take theirs."""
    return np.random.default_rng(0).permuted(np.tile(np.arange(factions), (SAMPLED_TABLES, 1)), axis=1)


def _tables(named: Sequence[Deck], players: int, shuffled: Ints) -> tuple[Ints, Ints]:
    """Line-ups with the named decks in every seat order, and the seat that the first deck has in each."""
    orders = np.array(list(permutations(range(players))))
    unnamed = players - len(named)
    count = len(shuffled) if unnamed else len(orders)
    free = shuffled[~np.isin(shuffled, named)].reshape(len(shuffled), -1)
    others = np.sort(free[:count, : 2 * unnamed].reshape(count, unnamed, 2))
    decks = np.concatenate([np.broadcast_to(named, (count, len(named), 2)), others], axis=1)
    seated = orders[np.arange(count) % len(orders)]
    return np.take_along_axis(decks, seated[..., None], axis=1), seated.argmin(axis=1)


def _fit_variance(judge: Judge, decks: Ints, seats: Ints, trust: np.ndarray) -> float:
    """How far the model's coefficients leave a seat's mean chance open. `trust` is the model's weight at each table."""
    model = judge.model
    chances = model.chances(decks)
    own = np.eye(decks.shape[1])[seats]
    pulls = trust[:, None] * (chances * own).sum(axis=1, keepdims=True) * (own - chances) / len(decks)
    slopes = model.terms.design(decks).T @ pulls.ravel()
    return float(slopes @ model.covariance @ slopes)


def _prospect(judge: Judge, named: Sequence[Deck], shuffled: Ints) -> tuple[float, float, int]:
    """The first deck's chance, how many games that is as sure as, and how many games had just these decks."""
    players = judge.model.field.players
    decks, seats = _tables(named, players, shuffled)
    chances = judge.chances(decks)[np.arange(len(decks)), seats]
    trust = 1 - judge.residuals.shrunk(decks)[1][:, 0]
    misfit = judge.residuals.misfit * np.mean(trust * chances * (1 - chances))
    variance = _fit_variance(judge, decks, seats, trust)
    games = 0
    if len(named) == players:
        # The model misses all seat orders alike, and each order's own games miss by themselves.
        shared = np.sqrt(trust.mean())
        variance += misfit * (shared + (1 - shared) / len(decks))
        games = int(judge.games_of(decks).sum())
    else:
        # What the model misses about the unnamed decks evens out, at the price of sampling them.
        variance += misfit * (len(named) - 1) / (players - 1) + chances.var() / len(decks)
    chance = float(chances.mean())
    return chance, chance * (1 - chance) / variance, games


def prospects(judge: Judge, decks: Sequence[Deck], rivals: Sequence[Deck]) -> pl.DataFrame:
    """An estimate frame of each deck's chance against the rivals. `games` are those of that very table."""
    field = judge.model.field
    shuffled = shuffles(len(field.factions))
    chances, sizes, games = np.transpose([_prospect(judge, [deck, *rivals], shuffled) for deck in decks])
    keys = pl.DataFrame(
        {
            "players": field.players,
            "pair": ["+".join(field.factions[one] for one in deck) for deck in decks],
            "capped": [max(judge.capped[one] for one in (deck, *rivals)) for deck in decks],
            "played": games.astype(np.int64),
        }
    )
    frame = count_shares(keys, chances * sizes, sizes).with_columns(games="played")
    return widened(frame.filter(pl.col("capped") < SWAMPING), pl.col("capped")).select("players", "pair", *COLUMNS)


def _judge(run: Run, rivals: int, players: int | None) -> Judge:
    if not is_open_field(run):
        raise InputError("This question needs a run of all the pairs, and this one was made with --decks.")
    if players is None:
        players = next((count for count in player_counts(run) if count > rivals), rivals + 1)
    if not 0 < rivals < players:
        raise InputError(f"Name from 1 to {players - 1} decks to play against with {players} players, not {rivals}.")
    return draft_judge(run, players)


def _rivals(decks: Sequence[tuple[str, str]], factions: list[str]) -> list[Deck]:
    names = [match(name, factions, "faction", "+".join(deck)) for deck in decks for name in deck]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{name} is named twice, and a faction can be in only one deck.")
    places = [factions.index(name) for name in names]
    return [(min(deck), max(deck)) for deck in zip(places[::2], places[1::2], strict=True)]


@taking_folders
def decks_against(
    run: Run, decks: Sequence[str] | str, players: int | None = None, own: Sequence[str] | str = ()
) -> pl.DataFrame:
    """Each pair's chance to win at a table with some `decks`, best first. `own` limits the pairs to those factions.

    Seat orders count alike, and further seats hold any other decks. `games` counts those of that very table. Where it
    is 0 the chance is predicted. `players` defaults to the run's lowest count that has a seat left.
    """
    named = parse_decks(decks)
    judge = _judge(run, len(named), players)
    factions, players = judge.model.field.factions, judge.model.field.players
    if len(factions) < 2 * players:
        raise InputError(f"{players} players need {2 * players} factions, and this run has {len(factions)}.")
    rivals = _rivals(named, factions)
    owned = [match(name, factions, "faction", "--own") for name in parse_names(own, "--own")] or factions
    free = sorted({factions.index(name) for name in owned}.difference(*rivals))
    if len(free) < 2:
        raise InputError("--own: a deck takes two factions besides those that it plays against.")
    found = prospects(judge, list(combinations(free, 2)), rivals)
    return found.sort("estimate", descending=True, maintain_order=True)
