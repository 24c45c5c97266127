"""What each card is worth against a blank, from games in which random copies are blanked."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.runs.opening import taking_folders
from analysis.runs.progress import one_bar
from analysis.smash_up.cards import CARD, CARD_MATTERS
from analysis.smash_up.extra_tables import BLANKS, extra_table
from analysis.smash_up.lineups import Floats, Ints
from analysis.statistics.capped import swamped
from analysis.statistics.confidence import Z
from analysis.statistics.estimates import COLUMNS, flagged, with_estimates
from analysis.statistics.ranking import in_tiers
from simcore.registry import definition
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.schedule import seatings
from simcore.smash_up.contents import deck_copies

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.store import Run

SHARE = 0.2  # These games, as a share of those that they go with.
_MOST_CHANCE = 0.1  # Of each copy being blanked.
_FEWEST_SEATS, _FEWEST_BLANKED = 100, 10  # Below these, errors are too far from normal.
_BATCH = 50_000
_SEED = 8  # Set apart from the seeds of a run and of a study's parts.
_SCHEMA = {"players": pl.Int32, "faction": pl.String, "card": pl.String, "games": pl.Int64}

# From [game, seat, 2], with factions numbered in alphabetical order, to each seat's chance to win with whole decks.
Baseline = Callable[[Ints], Floats]


def blank_chance(plan: Plan, games: int) -> float:
    """The chance with which to blank each copy.

    A card counts for more in a deck that lacks others: the strongest by about an eighth, with a tenth of all copies
    blanked. That excess grows with the chance, and the error falls with its square root. The cube root keeps the excess
    to about half a standard error, however many games there are.
    """
    share = 1.0 if plan.decks or plan.focus else 2 * max(plan.players) / len(definition(plan.game).factions(plan.rules))
    seats = games * share / len(plan.players)  # With any one faction.
    return min(_MOST_CHANCE, max(seats, 1) ** (-1 / 3))


class Regression:
    """Least squares of a seat's win on how many copies of each of one faction's cards it lost to blanks."""

    def __init__(self, copies: Mapping[str, int], chance: float) -> None:
        self._chance = chance
        self.cards = list(copies)
        self._copies = np.repeat(np.eye(len(copies)), list(copies.values()), axis=0)  # [place, card]
        self._products = np.zeros((len(copies) + 2,) * 2)  # Of 1, each card's term, and the seat's surprise.
        self._weighted = np.zeros((3, len(copies)))  # The squared terms, times the surprise to the powers 0 to 2.
        self._pulls = np.zeros((2, len(copies)))  # How far the capped games could lower and raise each term's product.
        self._blanked = np.zeros(len(copies))
        self._capped = 0

    def add(self, blanked: Ints, wins: Floats, expected: Floats) -> None:
        """Add seats, each with its set of blanked places. A capped game's win is NaN, and goes in as `expected`."""
        lost = ((blanked[:, None] >> np.arange(len(self._copies))) & 1) @ self._copies
        terms = lost - self._chance * self._copies.sum(axis=0)
        capped = np.isnan(wins)
        surprise = np.where(capped, 0, wins - expected)
        rows = np.column_stack([np.ones(len(wins)), terms, surprise])
        self._products += rows.T @ rows
        self._weighted += np.vander(surprise, 3, increasing=True).T @ terms**2
        cases = [terms[capped] * (win - expected[capped, None]) for win in (0, 1)]
        self._pulls += [-np.minimum(*cases).sum(axis=0), np.maximum(*cases).sum(axis=0)]
        self._capped += capped.sum()
        self._blanked += (lost > 0).sum(axis=0)

    def values(self) -> pl.DataFrame:
        """An estimate frame of what a copy of each `card` adds. Those that were blanked too seldom are left out."""
        design = self._products[:-1, :-1]
        moments = self._products[:-1, -1]
        squares = self._products[-1, -1]
        seats = design[0, 0]
        inverse = np.linalg.pinv(design)
        coefficients = inverse @ moments
        mean = moments[0] / seats
        usual = (squares - coefficients @ moments) / max(seats - len(design), 1)
        # Results vary more or less when a card is blanked, so each takes its own variance if that is the larger.
        weights, firsts, seconds = self._weighted
        own = (seconds - 2 * mean * firsts) / weights + mean**2
        leverage = np.diag(inverse)[1:]
        value = -coefficients[1:]
        se = np.sqrt(leverage * np.maximum(own, max(usual, 1 / seats)))
        down, up = self._pulls * leverage
        keys = pl.DataFrame({"card": self.cards, "games": round(seats)}, {"card": pl.String, "games": pl.Int64})
        frame = with_estimates(keys, value, se, (value - Z * se - up, value + Z * se + down))
        if seats < _FEWEST_SEATS or swamped(self._capped, round(seats)):
            return frame.clear()
        return frame.filter(self._blanked >= _FEWEST_BLANKED)


def _no_values() -> pl.DataFrame:
    return with_estimates(pl.DataFrame(schema=_SCHEMA), [], [])


class Experiment:
    """A regression for each faction at each player count."""

    def __init__(self, plan: Plan, games: int, baselines: Mapping[int, Baseline]) -> None:
        self._chance = blank_chance(plan, games)
        rules = plan.rules | {"blanking": self._chance}
        self.plan = replace(plan, rules=rules, seed=plan.seed ^ _SEED, events=0, paired=False)
        self._baselines = baselines
        game = definition(plan.game)
        self._alphabetical = np.searchsorted(sorted(game.factions(plan.rules)), game.loaded_factions(plan.rules))
        self._regressions: dict[tuple[int, int], Regression] = {}

    def add(self, seated: NDArray[Any], wins: Floats) -> None:
        """Add games, given their seatings and the `win` column of their `seats`."""
        counts = np.repeat(seated["players"], seated["players"])
        for players in set(seated["players"].tolist()):
            games = seated[seated["players"] == players]
            factions = games["factions"][:, :players]
            blanked = games["blanked"][:, :players]
            won = wins[counts == players].reshape(-1, players)
            expected = np.full(won.shape, 1 / players)
            if players in self._baselines:
                expected = self._baselines[players](np.sort(self._alphabetical[factions], axis=2))
            for number in np.unique(factions).tolist():
                if (players, number) not in self._regressions:
                    self._regressions[players, number] = Regression(deck_copies(self.plan.rules, number), self._chance)
                game, seat, half = np.nonzero(factions == number)
                self._regressions[players, number].add(blanked[game, seat, half], won[game, seat], expected[game, seat])

    def values(self) -> pl.DataFrame:
        parts = [_no_values()]
        for (players, number), regression in sorted(self._regressions.items()):
            name = self.plan.rules["factions"][number]["name"]
            part = regression.values().with_columns(players=pl.lit(players, pl.Int32), faction=pl.lit(name))
            parts.append(part.select(*CARD, *COLUMNS))
        return flagged(pl.concat(parts), matters=CARD_MATTERS, within=["players"])


def play_blanks(plan: Plan, games: int, baselines: Mapping[int, Baseline], pool: Pool | None = None) -> pl.DataFrame:
    """What a copy of each card adds to its player's chance to win. A player count's baseline sharpens it."""
    experiment = Experiment(plan, games, baselines)
    with one_bar(pool, plan, "Playing with blanks", games) as workers:
        for start in range(0, games, _BATCH):
            count = min(_BATCH, games - start)
            wins = play(experiment.plan, count, start=start, pool=workers)["seats"]["win"]
            experiment.add(seatings(experiment.plan, start, start + count), wins.to_numpy())
    return experiment.values()


@taking_folders
def blank_values(run: Run) -> pl.DataFrame:
    """What a copy of each card adds to its player's chance to win, against a blank. Strongest first, in tiers.

    It comes from the extra games that `simulate`, `report` or `study` played for the run, and is empty without them.
    """
    table = extra_table(run, BLANKS)
    if table is None or table.is_empty():
        return in_tiers(flagged(_no_values()))
    return pl.concat(in_tiers(part) for part in table.partition_by("players"))
