"""From `game_id` to player count, decks, seating and seed, and from a run to its chunks. Loads no numba.

Player counts take turns. Within one count, each matchup is played once with each deck going first, and the agents
move on by one seat for the next matchup. A change here changes what a seed gives: raise both behaviour versions.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simcore.jit.records import new_array
from simcore.kernels.layout import Seating
from simcore.registry import definition
from simcore.runs.plan import Plan, allows_overlap

Ints = NDArray[np.int64]

MOST_LISTED = 200_000  # With more matchups than this, counting seat orders, they are sampled.
_SMALLEST_CHUNK, _LARGEST_CHUNK = 1 << 8, 1 << 14
_LARGEST_LEARNED_CHUNK = 1 << 12
_LARGEST_LOGGED_CHUNK = 1 << 9  # Events take far more memory than results.
_LONGEST_LIST = 31  # Cards in one faction.
_DEAL, _MATCHUP, _OPENER, _BLANK = range(4)  # Labels that keep the uses of a run's seed apart.


class _Field(NamedTuple):
    """The factions to seat. Here they are numbered with the `pool` free ones first and the `focus` ones after."""

    players: int
    pool: int
    focus: int
    overlap: bool


def seatings(plan: Plan, start: int, stop: int) -> NDArray[Any]:
    """A `Seating` for each game from `start` up to `stop`."""
    deals, turns = _deals(plan, np.arange(start, stop))
    result: NDArray[Any] = new_array(Seating, len(deals))
    result["seed"] = _hashed(plan.seed, _DEAL, deals)
    factions = definition(plan.game).loaded_factions(plan.rules)
    for slot, players in enumerate(plan.players):
        (rows,) = np.nonzero(deals % len(plan.players) == slot)
        index = deals[rows] // len(plan.players)
        seats = np.arange(players)
        result["players"][rows] = players
        rotation = index
        if factions:
            decks, rotation = _matchups(plan, factions, players, index // players)
            first = (seats - _turns_of_decks(plan, players, index)[:, None]) % players
            result["factions"][rows, :players] = np.take_along_axis(decks, first[:, :, None], axis=1)
        places = (seats - (turns[rows] if plan.paired else rotation)[:, None]) % players
        result["policy"][rows, :players] = np.minimum(places, len(plan.agents) - 1)
    if "blanking" in plan.rules:
        result["blanked"][:, : max(plan.players)] = _blanked(plan, deals)
    return result


def _turns_of_decks(plan: Plan, players: int, index: Ints) -> Ints:
    """How many seats each game's decks have moved on."""
    if plan.in_order:
        return np.zeros_like(index)
    return index + _hashed(plan.seed, _OPENER, players) % players


def _blanked(plan: Plan, deals: Ints) -> Ints:
    """[game, seat, faction]: a set of places in a deck list. The rules' `blanking` is each one's chance."""
    lists = np.arange(2 * max(plan.players))
    blanked = np.zeros((len(deals), len(lists)), np.int64)
    for place in range(_LONGEST_LIST):
        draws = _hashed(plan.seed, _BLANK, place, deals[:, None], lists).view(np.uint64)
        blanked |= (draws < int(plan.rules["blanking"] * 2**64)).astype(np.int64) << place
    return blanked.reshape(len(deals), max(plan.players), 2)


def cycle_length(plan: Plan) -> int:
    """How many consecutive games hold one deal for each player count."""
    return sum(plan.players) if plan.paired else len(plan.players)


def covers_matchups(plan: Plan, games: int) -> bool:
    """Whether so many games are sure to hold every matchup of a plan, rather than a sample of them."""
    factions = definition(plan.game).factions(plan.rules)
    if plan.decks or not factions:
        return True
    field = _Field(max(plan.players), len(factions) - len(plan.focus), len(plan.focus), allows_overlap(plan.rules))
    turns = field.players if field.focus or field.overlap else 1  # Otherwise `_count` has each rotation already.
    deals = games // cycle_length(plan)
    return _count(field) <= MOST_LISTED and deals >= _count(field) * turns


def _slowed(plan: Plan, games: int) -> int:
    """Fewer games, by as much as a plan's agents search."""
    return max(1, games >> max(agent.simulations for agent in plan.agents).bit_length())


def largest_chunk(plan: Plan) -> int:
    """The size that chunks grow to. Slower agents get smaller ones, or workers would wait long for the last."""
    looks_ahead = any(agent.kind == "learned" for agent in plan.agents)
    return min(_slowed(plan, _LARGEST_CHUNK), _LARGEST_LEARNED_CHUNK if looks_ahead else _LARGEST_CHUNK)


def chunks(plan: Plan, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Split games into chunks. These grow as a run goes on, so that a short run too is spread over the workers."""
    at, smallest, largest = start, _slowed(plan, _SMALLEST_CHUNK), largest_chunk(plan)
    while at < stop:
        grown = 1 << ((at - start) // 16).bit_length()
        size = min(max(grown, smallest), largest, _LARGEST_LOGGED_CHUNK if at < plan.events else largest)
        yield at, min(at + size, stop)
        at += size


def _deals(plan: Plan, game_ids: Ints) -> tuple[Ints, Ints]:
    """Each game's deal, and how often that deal has been played before."""
    if not plan.paired:
        return game_ids, np.zeros_like(game_ids)
    cycle, place = np.divmod(game_ids, sum(plan.players))
    slots = np.repeat(np.arange(len(plan.players)), plan.players)
    turns = np.concatenate([np.arange(players) for players in plan.players])
    return cycle * len(plan.players) + slots[place], turns[place]


def _hashed(seed: int, *labels: ArrayLike) -> Ints:
    """64 random bits for each combination of labels (SplitMix64)."""
    z: NDArray[Any] = np.array([seed % 2**64], np.uint64)
    for label in labels:
        z = z + (np.asarray(label, np.uint64).reshape(np.shape(label) or 1) + 1) * 0x9E3779B97F4A7C15
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB
        z = z ^ (z >> 31)
    return z.view(np.int64)


def _matchups(plan: Plan, factions: list[str], players: int, numbers: Ints) -> tuple[Ints, Ints]:
    """The decks of each numbered matchup in their order round the table, and how far its agents are rotated."""
    if plan.decks:
        decks = np.array([[factions.index(name) for name in sorted(deck)] for deck in plan.decks])
        orders = np.array([(0, *rest) for rest in permutations(range(1, players))])
        shuffled = np.argsort(_hashed(plan.seed, _MATCHUP, np.arange(len(orders))))
        return _in_turn(decks[orders[:1] if plan.in_order else orders[shuffled]], numbers)
    pool = definition(plan.game).factions(plan.rules)
    names = [name for name in pool if name not in plan.focus] + list(plan.focus)
    field = _Field(players, len(names) - len(plan.focus), len(plan.focus), allows_overlap(plan.rules))
    if _count(field) <= MOST_LISTED:
        matchups, rotation = _in_turn(_listed(field, plan.seed), numbers)
    else:
        matchups = _sampled(field, plan.seed, numbers)
        rotation = numbers
    alphabet = sorted(factions)
    ranks = np.sort(np.array([alphabet.index(name) for name in names])[matchups], axis=2)
    return np.array([factions.index(name) for name in alphabet])[ranks], rotation


def _in_turn(table: Ints, numbers: Ints) -> tuple[Ints, Ints]:
    cycle, place = np.divmod(numbers, len(table))
    return table[place], place + cycle


def _free_places(field: _Field) -> list[int]:
    """How many factions each deck takes from the pool."""
    return [2 - field.focus] + [2] * (field.players - 1)


def _count(field: _Field) -> int:
    places = _free_places(field)
    return prod(comb(field.pool - (0 if field.overlap else sum(places[:deck])), n) for deck, n in enumerate(places))


def _shifted(matchups: Ints, by: Any, field: _Field) -> Ints:
    """Replace each pool faction by a later one. A matchup's shifts together hold every faction equally often."""
    return np.where(matchups < field.pool, (matchups + by) % field.pool, matchups)


@lru_cache(maxsize=16)
def _listed(field: _Field, seed: int) -> Ints:
    """Every matchup, in a random order that keeps the shifts of each together, so that any stretch is even."""
    rows = [tuple(range(field.pool, field.pool + field.focus))]
    for places in _free_places(field):
        decks = list(combinations(range(field.pool), places))
        rows = [row + deck for row in rows for deck in decks if field.overlap or set(row).isdisjoint(deck)]
    table = np.array(rows).reshape(len(rows), field.players, 2)
    turns = 1 if field.focus or field.overlap else field.players  # Otherwise the list holds each rotation as well.
    table = table[_codes(table, field, 1) == _codes(table, field, turns)]
    orbits = np.min([_codes(_shifted(table, by, field), field, turns) for by in range(field.pool)], axis=0)
    # Orbits differ in size. Each goes where its first matchup falls, so that all matchups are as likely to open a run.
    shuffled = np.argsort(_hashed(seed, _MATCHUP, _codes(table, field, 1)))
    _, first_places, orbit = np.unique(orbits[shuffled], return_index=True, return_inverse=True)
    return table[shuffled[np.argsort(first_places[orbit], kind="stable")]]


def _codes(matchups: Ints, field: _Field, turns: int) -> Ints:
    """A number for each matchup, which is the same for its first `turns` rotations."""
    base = field.pool + field.focus
    decks = matchups.min(axis=2) * base + matchups.max(axis=2)
    weights = (base * base) ** np.arange(field.players)
    return np.array([decks @ np.roll(weights, turn) for turn in range(turns)], np.int64).min(axis=0)


def _sampled(field: _Field, seed: int, numbers: Ints) -> Ints:
    """A random matchup for each block of numbers, in each of its shifts."""
    block, by = np.divmod(numbers, field.pool)
    blocks, inverse = np.unique(block, return_inverse=True)

    def draw(label: int, count: int) -> Ints:
        keys = _hashed(seed, _MATCHUP, field.players, label, blocks[:, None], np.arange(field.pool))
        return np.argsort(keys, axis=1, kind="stable")[:, :count]

    places = _free_places(field)
    drawn = [draw(deck, count) for deck, count in enumerate(places)] if field.overlap else [draw(0, sum(places))]
    focus = np.broadcast_to(field.pool + np.arange(field.focus), (len(blocks), field.focus))
    matchups = np.hstack([focus, *drawn]).reshape(len(blocks), field.players, 2)
    return _shifted(matchups[inverse], by[:, None, None], field)
