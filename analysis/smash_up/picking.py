"""Solving a snake draft by backward induction: each player picks what gives them the best chance in the end."""

from collections.abc import Sequence
from math import prod
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from analysis.smash_up.lineups import Floats, Ints

MOST_DRAFTS = 500_000  # Enough for every draft of 28 factions by two players. With more, the draft is searched.
_AT_ONCE = 100_000

Picks = NDArray[np.int8]  # [draft, pick]
Flags = NDArray[np.bool_]


class Chances(Protocol):
    @property
    def deck_strengths(self) -> Floats:
        """[faction, partner]: a rough guide, for guessing how a draft would end."""

    def chances(self, decks: Ints) -> Floats:
        """[line-up, seat]"""


def snake(players: int) -> list[int]:
    """The seat that makes each pick."""
    return [*range(players), *reversed(range(players))]


def decks_of(picks: Ints) -> Ints:
    """[..., pick] to [..., seat, 2]."""
    players = picks.shape[-1] // 2
    return np.sort(np.stack([picks[..., :players], picks[..., : players - 1 : -1]], axis=-1), axis=-1)


def widths(free: int, picks_left: int) -> list[int]:
    """How many options are followed up at each pick: all if that is in reach, and always at the first and last."""
    every = [free - made for made in range(picks_left)]
    kept = list(every)
    while prod(kept) > MOST_DRAFTS:
        widest = max(range(1, picks_left - 1), key=lambda pick: (kept[pick], pick))
        kept[widest] -= 1
    return kept


def is_exact(free: int, picks_left: int) -> bool:
    """Whether every way to finish the draft is judged."""
    return widths(free, picks_left) == [free - made for made in range(picks_left)]


def solve(judge: Chances, players: int, pool: Sequence[int], picks: Sequence[int] = ()) -> list[Ints]:
    """For each pick still to come in the best draft, [option, pick]: the whole draft after each option, best first."""
    order = snake(players)
    offered = np.isin(np.arange(len(judge.deck_strengths)), pool)
    sizes = widths(len(pool) - len(picks), len(order) - len(picks))
    drafts: Picks = np.array([picks], np.int8)
    for width in sizes:
        drafts = _extended(judge, players, offered, drafts, width)
    chances = _judged(judge, drafts)
    # Drafts that differ only in their last open pick are neighbours, so each pick's options are one row of `groups`.
    kept = np.arange(len(drafts))
    levels = []
    for seat, width in zip(reversed(order[len(picks) :]), reversed(sizes), strict=True):
        groups = kept.reshape(-1, width)
        groups = np.take_along_axis(groups, np.argsort(-chances[groups, seat], axis=1, kind="stable"), axis=1)
        kept = groups[:, 0]
        levels.append(groups)
    (best,) = kept
    return [drafts[groups[groups[:, 0] == best][0]].astype(np.int64) for groups in reversed(levels)]


def _judged(judge: Chances, drafts: Picks) -> Floats:
    parts = (drafts[at : at + _AT_ONCE].astype(np.int64) for at in range(0, len(drafts), _AT_ONCE))
    return np.concatenate([judge.chances(decks_of(part)) for part in parts])


def _free(offered: Flags, drafts: Picks) -> Flags:
    """[draft, faction]: whether it can still be picked."""
    free = np.tile(offered, (len(drafts), 1))
    np.put_along_axis(free, drafts, False, axis=1)
    return free


def _extended(judge: Chances, players: int, offered: Flags, drafts: Picks, width: int) -> Picks:
    """Each draft with its `width` most promising next picks. Every free faction is tried, with a greedy ending."""
    rows, factions = np.nonzero(_free(offered, drafts))
    longer = np.column_stack([drafts[rows], factions.astype(np.int8)])
    if len(longer) == width * len(drafts):
        return longer
    seat = snake(players)[drafts.shape[1]]
    promise = _judged(judge, _finished(judge.deck_strengths, players, offered, longer))[:, seat]
    best = np.argsort(-promise.reshape(len(drafts), -1), axis=1, kind="stable")[:, :width]
    options = longer.reshape(len(drafts), -1, longer.shape[1])
    return np.take_along_axis(options, best[..., None], axis=1).reshape(-1, longer.shape[1])


def _finished(strengths: Floats, players: int, offered: Flags, drafts: Picks) -> Picks:
    """Each player takes the faction with the strongest decks on average, and later its best partner."""
    for made in range(drafts.shape[1], 2 * players):
        worth = strengths[:, offered].mean(axis=1) if made < players else strengths[drafts[:, 2 * players - 1 - made]]
        pick = np.where(_free(offered, drafts), worth, -np.inf).argmax(axis=1)
        drafts = np.column_stack([drafts, pick.astype(np.int8)])
    return drafts
