"""Between a network's vectors and a mind's rows: gradients one way, and new weights the other."""

import math

from simcore.jit.cache import Sources
from simcore.jit.compiler import entry
from simcore.jit.records import Ints
from simcore.jit.vectors import WIDTH, load, plus, store, times, total, whole
from simcore.kernels.learning.layout import Makeup, Notebook, Vectors
from simcore.kernels.network.layout import ONE
from simcore.kernels.ops import LEARNING_PACKAGE, NETWORK_PACKAGE

MEMORY = 0.99  # Of the mean squared gradient, from one step that touches a vector to the next.
TINY = 1e-4  # Gradients much smaller than this move nothing.


def _merge(book: Notebook, into: Notebook, n_rows: int) -> None:
    """Move one notebook's gradient to another."""
    for row in range(n_rows):
        if book.touched[row]:
            store(into.gradient[row], plus(load(into.gradient[row]), load(book.gradient[row])))
            store(book.gradient[row], load(book.zeros))
            book.touched[row], into.touched[row] = False, True


def _gather(book: Notebook, makeup: Makeup, vectors: Vectors) -> None:
    """Move a notebook's gradient to the vectors that its rows are made of."""
    for row in range(len(makeup.starts) - 1):
        if book.touched[row]:
            gradient = load(book.gradient[row])
            store(book.gradient[row], load(book.zeros))
            book.touched[row] = False
            for term in range(makeup.starts[row], makeup.starts[row + 1]):
                vector = makeup.vectors[term]
                share = times(gradient, makeup.weights[term])
                store(vectors.gradient[vector], plus(load(vectors.gradient[vector]), share))
                vectors.touched[vector] = True


def _step(vectors: Vectors, rate: float, busy: float) -> None:
    """RMSprop, with one mean square for each vector. Those that no game has touched cost nothing.

    Vectors whose gradients are usually above `busy` move less. They are in most sums, and all move the same way.
    """
    for vector in range(len(vectors.values)):
        if vectors.touched[vector]:
            gradient = load(vectors.gradient[vector])
            square = total(times(gradient, gradient)) / WIDTH
            vectors.squares[vector] = MEMORY * vectors.squares[vector] + square
            vectors.masses[vector] = MEMORY * vectors.masses[vector] + 1.0
            usual = math.sqrt(vectors.squares[vector] / vectors.masses[vector]) + TINY
            stride = rate * vectors.paces[vector] * math.sqrt(min(busy / usual, 1.0))
            store(vectors.values[vector], plus(load(vectors.values[vector]), times(gradient, stride / usual)))
            store(vectors.gradient[vector], times(gradient, 0.0))
            vectors.touched[vector] = False


def _expand(vectors: Vectors, makeup: Makeup, rows: Ints) -> None:
    for row in range(len(makeup.starts) - 1):
        sums = times(load(vectors.values[0]), 0.0)
        for term in range(makeup.starts[row], makeup.starts[row + 1]):
            sums = plus(sums, times(load(vectors.values[makeup.vectors[term]]), makeup.weights[term]))
        store(rows[row], whole(times(sums, ONE)))


_SOURCES = Sources("updating", (NETWORK_PACKAGE, LEARNING_PACKAGE))
merge = entry(_merge, _SOURCES)
gather = entry(_gather, _SOURCES)
step = entry(_step, _SOURCES)
expand = entry(_expand, _SOURCES)
