"""The snake draft, solved by backward induction: each player picks what gives them the best chance in the end."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import permutations
from math import hypot, perm
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.smash_up.lineups import Ints, is_open_field, lineups
from analysis.smash_up.model import Model
from analysis.smash_up.prediction import MatchupTable, predictor
from analysis.stats import Estimate
from analysis.study import Lab
from simcore.errors import InputError
from simcore.game import definition
from simcore.names import match

if TYPE_CHECKING:
    from simcore.plan import Plan
    from simcore.runner import Pool
    from simcore.store import Run

_FEWEST_GAMES = 1000  # For a draft. With fewer, half of them could not check the other half.
_MOST_DRAFTS = 100_000  # With more ways to finish the draft, only the strongest factions left are considered.


def snake(players: int) -> list[int]:
    """The seat that makes each pick."""
    return [*range(players), *reversed(range(players))]


def _decks(picks: Ints) -> Ints:
    """[..., pick] to [..., seat, 2]."""
    players = picks.shape[-1] // 2
    return np.sort(np.stack([picks[..., :players], picks[..., : players - 1 : -1]], axis=-1), axis=-1)


def _shortlist(judge: MatchupTable | Model, free: list[int], picks_left: int) -> list[int]:
    if isinstance(judge, Model):
        free = sorted(free, key=lambda faction: -judge.coefficients[judge.terms.faction][faction])
    while perm(len(free), picks_left) > _MOST_DRAFTS:
        free = free[:-1]
    return free


def best_lines(judge: MatchupTable | Model, players: int, pool: Sequence[int], picks: Sequence[int] = ()) -> Ints:
    """[option, pick]: the whole draft after each option for the next pick, with the picker's best option first."""
    order, left = snake(players), 2 * players - len(picks)
    free = _shortlist(judge, [faction for faction in pool if faction not in picks], left)
    drafts = np.array([(*picks, *rest) for rest in permutations(free, left)])
    chances = judge.chances(_decks(drafts))
    # Permutations come in dictionary order, so drafts that differ only in their last open pick are neighbours.
    kept = np.arange(len(drafts))
    for depth in range(left - 1, 0, -1):
        groups = kept.reshape(-1, len(free) - depth)
        kept = groups[np.arange(len(groups)), chances[groups, order[len(picks) + depth]].argmax(axis=1)]
    return drafts[kept[np.argsort(-chances[kept, order[len(picks)]], kind="stable")]]


def check_draft(
    factions: Sequence[str], players: int, pool: Sequence[str] | str = (), picks: Sequence[str] | str = ()
) -> tuple[list[str], list[str]]:
    """The pool and the picks as factions' exact names. An empty pool is all of them. Raises InputError."""
    pool, picks = (
        [*filter(str.strip, names.split(","))] if isinstance(names, str) else names for names in (pool, picks)
    )
    pool = list(dict.fromkeys(match(name, factions, "faction", "--pool") for name in pool)) or list(factions)
    picks = [match(name, factions, "faction", "--picks") for name in picks]
    if len(pool) < 2 * players:
        raise InputError(f"{players} players need {2 * players} factions, and the pool has {len(pool)}.")
    for name in picks:
        if name not in pool or picks.count(name) > 1:
            raise InputError(f"--picks: {name} {'is picked twice' if name in pool else 'is not in the pool'}.")
    if len(picks) >= 2 * players:
        raise InputError(f"--picks: {players} players make {2 * players} picks, so this draft is already over.")
    return pool, picks


def run_for_draft(
    plan: Plan, games: int, pool: Sequence[str] | str, picks: Sequence[str] | str, workers: Pool | None = None
) -> AbstractContextManager[Run]:
    """New games to advise from, played only once the question is known to make sense."""
    check_draft(definition(plan.game).factions(plan.rules), plan.players[0], pool, picks)
    return Lab(games, workers).run(plan, games)


def draft_advice(
    run: Run, players: int | None = None, pool: Sequence[str] | str = (), picks: Sequence[str] | str = ()
) -> pl.DataFrame:
    """Each option for the next pick, best first, with the picker's chance to win if all then pick as in `then`.

    The best of many noisy figures tends to be too high: `draft_outcome` corrects for that.
    """
    data = lineups(run, players)
    if not is_open_field(run):
        raise InputError("Draft advice needs a run of all the pairs, and this one was made with --decks.")
    pool, picks = check_draft(data.factions, data.players, pool, picks)
    judge, seat = predictor(run, data.players), snake(data.players)[len(picks)]
    rows = []
    for line in best_lines(judge, data.players, *([data.factions.index(name) for name in of] for of in (pool, picks))):
        pick, *rest = (data.factions[faction] for faction in line[len(picks) :])
        keys = {"players": data.players, "seat": seat, "pick": pick, "then": rest}
        rows.append(keys | judge.chance(_decks(line), seat)._asdict())
    return pl.DataFrame(rows, schema_overrides={"then": pl.List(pl.String)})


def can_draft(run: Run, players: int) -> bool:
    """Whether a run is fit to judge the best draft."""
    data = lineups(run, players)
    return is_open_field(run) and bool(data.games.sum() >= _FEWEST_GAMES) and len(data.factions) >= 2 * players


def drafted_decks(run: Run, players: int) -> tuple[tuple[str, str], ...]:
    """Each seat's deck after the best draft from the whole pool."""
    names = lineups(run, players).factions
    line = best_lines(predictor(run, players), players, range(len(names)))[0]
    return tuple((names[a], names[b]) for a, b in _decks(line))


def draft_outcome(run: Run, players: int | None = None) -> pl.DataFrame:
    """Each seat's chance to win after the best draft. Each half of the games judges the draft that the other chose."""
    data = lineups(run, players)
    judges = [predictor(run, data.players, half) for half in (0, 1)]
    chosen = [_decks(best_lines(judge, data.players, range(len(data.factions)))[0]) for judge in judges]
    rows = []
    for seat in range(data.players):
        one, other = judges[1].chance(chosen[0], seat), judges[0].chance(chosen[1], seat)
        both = Estimate.normal(
            (one.estimate + other.estimate) / 2, hypot(one.se, other.se) / 2, one.games + other.games
        )
        rows.append({"players": data.players, "seat": seat} | both._asdict())
    return pl.DataFrame(rows).with_columns(pl.col("low", "high").clip(0, 1))
