"""From a network's named vectors to the rows of a mind."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, repeat
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from simcore.jit.records import code_names
from simcore.jit.vectors import WIDTH
from simcore.kernels.network.inputs import Inputs
from simcore.kernels.network.layout import Layer, Mind, Single
from simcore.kernels.network.traits import FULL, Traits
from simcore.networks.files import Weights

_LAYERS = [f"{name} {unit}" for _, name in sorted(code_names(Layer).items()) for unit in range(WIDTH)]
_SINGLES = [name for _, name in sorted(code_names(Single).items())]


class Terms(NamedTuple):
    """Rows as sums of numbered vectors."""

    starts: NDArray[np.int64]  # Where each row's terms begin, and then where the last row's end.
    vectors: NDArray[np.int64]
    weights: NDArray[np.int32]


class Blueprint:
    """The traits of every row that a game's network has under one set of rules."""

    def __init__(self, inputs: Inputs, tables: Sequence[list[Traits]]) -> None:
        self.fixed = [{name: FULL} for name in (*_LAYERS, *_SINGLES)] + inputs.rows
        self.rows = [*self.fixed, *chain(*tables)]
        self.table_starts = list(accumulate(map(len, tables), initial=len(self.fixed)))[:-1]
        self._summed = WeakKeyDictionary[Weights, NDArray[np.int16]]()

    def terms(self, index: Mapping[str, int]) -> Terms:
        """A trait that the network lacks has no weight."""
        starts = np.cumsum([0, *map(len, self.rows)])
        vectors = np.fromiter(map(index.get, chain(*self.rows), repeat(-1)), np.int64)
        weights = np.fromiter(chain(*(row.values() for row in self.rows)), np.int32)
        return Terms(starts, np.maximum(vectors, 0), np.where(vectors < 0, 0, weights).astype(np.int32))

    def fill(self, mind: Mind, weights: Weights) -> None:
        """Give a mind its rows."""
        if weights not in self._summed:
            self._summed[weights] = self._sums(weights)
        mind.rows[: len(self.rows)] = self._summed[weights]
        mind.tables[: len(self.table_starts)] = self.table_starts

    def _sums(self, weights: Weights) -> NDArray[np.int16]:
        """In integers alone. Rows with equally many terms are summed together."""
        terms = self.terms(weights.index)
        lengths = np.diff(terms.starts)
        sums = np.zeros((len(lengths), WIDTH), np.int32)
        for length in np.unique(lengths):
            (rows,) = np.nonzero(lengths == length)
            places = terms.starts[rows, None] + np.arange(length)
            sums[rows] = np.einsum("rtw,rt->rw", weights.vectors[terms.vectors[places]], terms.weights[places])
        limits = np.iinfo(np.int16)
        return np.clip(sums // FULL, limits.min, limits.max).astype(np.int16)
