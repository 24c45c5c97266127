"""The trainer. What it makes depends on its course and its start alone, and not on the number of threads."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from simcore.engine import Seatings
from simcore.engine.units import unit
from simcore.jit.compiler import needs_compiling
from simcore.jit.records import new
from simcore.jit.vectors import WIDTH
from simcore.kernels.learning import updating
from simcore.kernels.learning.layout import Makeup, Notebook, Vectors
from simcore.kernels.learning.selfplay import build_selfplay
from simcore.kernels.network.layout import BIASES, FIRST_INPUT, LAYER_ROWS, ONE, Single
from simcore.kernels.network.traits import FULL, owner_of
from simcore.kernels.network.trials import Player
from simcore.kernels.worlds import with_worlds
from simcore.networks.files import Weights
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.schedule import seatings
from simcore.runs.training.course import Course

SHARES = 4  # Of a batch. Each has its own gradient, and they are added in order.
_MOST = (np.iinfo(np.int16).max - 1) / ONE
_DEALT_AT_ONCE = 1 << 12
_BUSY = 0.8  # The quantile of the vectors' usual gradients above which they move less.
_SLEEPY = 0.1  # A unit that is awake less often than this has its bias raised, or it would never learn again,
_WAKING = 50  # by so many times the rate and the shortfall.


class _Table:
    """One set of rules, with an engine for each thread, and its rows in terms of the vectors that are trained."""

    def __init__(self, plan: Plan, threads: int) -> None:
        self.engines = [definition(plan.game).engine(plan.rules) for _ in range(threads)]
        self.blueprint = self.engines[0].blueprint
        for engine in self.engines:
            engine.load(())

    def index(self, places: dict[str, int], owners: NDArray[np.intp]) -> None:
        """`owners` numbers the structure whose own each vector is, with 0 for none."""
        terms = self.blueprint.terms(places)
        self.makeup = Makeup(terms.starts, terms.vectors, (terms.weights / FULL).astype(np.float32))
        (self._own_terms,) = np.nonzero(owners[terms.vectors])
        self._own_weights = self.makeup.weights[self._own_terms]
        self._owners = owners[terms.vectors[self._own_terms]]

    def forget(self, forgotten: NDArray[np.bool_]) -> None:
        """Leave out the own vectors of some structures, until the next call."""
        self.makeup.weights[self._own_terms] = np.where(forgotten[self._owners], 0, self._own_weights)


class _Lesson:
    """A plan's deals, a batch at a time."""

    def __init__(self, plan: Plan, seed: int, table: _Table) -> None:
        self.plan, self.table = replace(plan, seed=seed, paired=False), table
        self._block, self._dealt = -1, np.zeros(0)

    def batch(self, number: int, size: int) -> Seatings:
        """Each is spread over a block of deals, since neighbours in a plan are much alike."""
        block, place = divmod(number, _DEALT_AT_ONCE // size)
        if self._block != block:
            dealt = seatings(self.plan, block * _DEALT_AT_ONCE, (block + 1) * _DEALT_AT_ONCE)
            self._block, self._dealt = block, dealt[np.random.default_rng(block).permutation(_DEALT_AT_ONCE)]
        return self._dealt[place * size : (place + 1) * size]


class Trainer:
    """Takes a network through a course, from `start` or from nothing."""

    def __init__(self, course: Course, start: Weights | None, workers: int) -> None:
        self.course, self.start, self.step = course, start, 0
        self.threads = min(workers, SHARES)
        seeds = np.random.default_rng(course.seed).integers(1 << 62, size=len(course.lessons))
        tables: dict[str, _Table] = {}
        self._lessons = []
        for plan, seed in zip(course.lessons, seeds, strict=True):
            rules = json.dumps(plan.rules)
            tables[rules] = tables.get(rules) or _Table(plan, self.threads)
            self._lessons.append(_Lesson(plan, int(seed), tables[rules]))
        known = start.names if start else []
        traits = chain.from_iterable(row for table in tables.values() for row in table.blueprint.rows)
        self.names = list(dict.fromkeys(chain(known, traits)))
        index = {name: number for number, name in enumerate(self.names)}
        structures, owners = np.unique(["", *map(owner_of, self.names)], return_inverse=True)
        self._n_structures = len(structures)
        for table in tables.values():
            table.index(index, owners[1:])
        count = len(self.names)
        values, gradient = np.zeros((2, count, WIDTH), np.float32)
        paces = np.where(np.arange(count) < len(known), course.caution, 1.0)
        self.vectors = Vectors(values, gradient, np.zeros(count, np.int8), paces, np.zeros(count), np.zeros(count))
        if start:
            values[: len(known)] = start.vectors / ONE
        else:
            self._scatter(index)
        engine = self._lessons[0].table.engines[0]
        self._selfplay = unit(build_selfplay, engine.ops, engine.senses())
        # An agent's kind of mind, so that the two units share their kernels' types.
        self._minds = [new(with_worlds(Player, engine.ops)) for _ in range(self.threads)]
        self._books = [new(Notebook) for _ in range(SHARES)]

    def _scatter(self, index: dict[str, int]) -> None:
        """Start the layers, which come first, and the fixed inputs at random.

        What cards are made of starts at zero.
        """
        rng = np.random.default_rng(self.course.seed)
        fixed = [index[name] for name in dict.fromkeys(chain(*self._lessons[0].table.blueprint.fixed))]
        self.vectors.values[fixed] = rng.normal(0, 0.1, (len(fixed), WIDTH))
        self.vectors.values[:LAYER_ROWS] = rng.normal(0, WIDTH**-0.5, (LAYER_ROWS, WIDTH))
        self.vectors.values[Single.VALUE : FIRST_INPUT] *= 2.5

    @property
    def needs_compiling(self) -> bool:
        """Whether its first step will have to wait for that."""
        return needs_compiling(self._selfplay)

    @property
    def games(self) -> int:
        """How many have been played."""
        return self.step * self.course.batch

    def weights(self) -> Weights:
        """The network so far, without the vectors that no game has touched."""
        kept = self.vectors.values.any(axis=1)
        vectors = np.rint(np.clip(self.vectors.values[kept], -_MOST, _MOST) * ONE).astype(np.int16)
        settings = list(self.start.settings) if self.start else []
        for plan in self.course.lessons:
            if plan.rules["settings"] not in settings:
                settings.append(plan.rules["settings"])
        games = self.games + (self.start.games if self.start else 0)
        return Weights(self.course.lessons[0].game, list(compress(self.names, kept)), vectors, games, settings)

    def train(self, until: int, advance: Callable[[int], None]) -> None:
        """Go on up to a step. `advance` hears of each batch of games."""
        with ThreadPoolExecutor(self.threads, "evenhand") as executor:
            while self.step < min(until, self.course.steps):
                self._take_step(executor)
                advance(self.course.batch)

    def _take_step(self, executor: ThreadPoolExecutor) -> None:
        course, progress = self.course, self.step / self.course.steps
        own_step, number = divmod(self.step, len(self._lessons))
        lesson = self._lessons[number]
        rng = np.random.default_rng([course.seed, self.step])
        lesson.table.forget(rng.random(self._n_structures) < course.forgetting)
        updating.expand(self.vectors, lesson.table.makeup, self._minds[0].rows)
        n_rows = len(lesson.table.blueprint.rows)
        for mind in self._minds[1:]:
            mind.rows[:n_rows] = self._minds[0].rows[:n_rows]
        for book in self._books:
            book.daring, book.margin = course.daring.at(progress), course.margin.at(progress)
            book.patience = course.patience
            book.ones[:], book.awake[:], book.looks[:] = 1, 0, 0
        shares = np.array_split(lesson.batch(own_step, course.batch), SHARES)
        list(executor.map(partial(self._play, lesson, shares), range(self.threads)))
        for book in self._books[1:]:
            updating.merge(book, self._books[0], n_rows)
        updating.gather(self._books[0], lesson.table.makeup, self.vectors)
        updating.step(self.vectors, course.rate.at(progress), self._busy())
        self._wake(course.rate.at(progress) * course.caution)
        self.step += 1

    def _busy(self) -> float:
        seen = np.logical_and(self.vectors.touched, self.vectors.masses)
        squares = self.vectors.squares[seen] / self.vectors.masses[seen]
        return float(np.quantile(squares, _BUSY) ** 0.5) if len(squares) else np.inf

    def _wake(self, rate: float) -> None:
        awake = (
            sum(book.awake for book in self._books) / np.maximum(sum(book.looks for book in self._books), 1)[:, None]
        )
        self.vectors.values[LAYER_ROWS : LAYER_ROWS + BIASES] += _WAKING * rate * np.maximum(_SLEEPY - awake, 0)

    def _play(self, lesson: _Lesson, shares: list[Seatings], thread: int) -> None:
        engine, mind = lesson.table.engines[thread], self._minds[thread]
        mind.tables[: len(lesson.table.blueprint.table_starts)] = lesson.table.blueprint.table_starts
        for share in range(thread, SHARES, self.threads):
            self._selfplay(engine.deal(shares[share]), engine.context, mind, self._books[share], shares[share])
