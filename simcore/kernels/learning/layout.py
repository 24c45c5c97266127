"""The records of training."""

from typing import NamedTuple

import numpy as np

from simcore.jit.records import Floats, Ints, Record, Records, field
from simcore.jit.vectors import WIDTH
from simcore.kernels.layout import MAX_OPTIONS, MAX_SEATS
from simcore.kernels.network.layout import BIASES, LAYER_ROWS, MAX_PARTS, MAX_PLACES, MAX_ROWS


class Decision(Record):
    """One of the game that is being played, or with no options a waiting seat's view. Its parts are in the mind."""

    value: float = field(np.float64)  # The critic's guess at the seat's reward.
    first_part: int = field(np.int32)  # Its view.
    places: int = field(np.int32)
    options: int = field(np.int32)
    taken: int = field(np.int32)
    seat: int = field(np.int32)
    is_whim: int = field(np.int32)  # The option was taken at random, whatever its rating.


class Notebook(Record):
    """What is learnt from one share of a batch of games."""

    gradient: Floats = field(np.float32, MAX_ROWS, WIDTH)  # The way in which each of a mind's rows should move.
    columns: Floats = field(np.float32, LAYER_ROWS, WIDTH)  # The mind's dense layers, each transposed.
    awake: Floats = field(np.float32, BIASES, WIDTH)  # How often each unit has been above 0, by its bias.
    # Working space: the gradients of activations.
    by_unit: Floats = field(np.float32, WIDTH)
    by_places: Floats = field(np.float32, 2, MAX_PLACES + 1, WIDTH)
    zeros: Floats = field(np.float32, WIDTH)
    ones: Floats = field(np.float32, WIDTH)
    looks: Floats = field(np.float32, BIASES)  # How many chances each has had to be `awake`.
    touched: Ints = field(np.int8, MAX_ROWS)  # Whether a row of `gradient` holds anything.

    daring: float = field(np.float64)  # The weight of the entropy of the choices.
    margin: float = field(np.float64)  # How much of the reward goes by the scores, and not by who won.
    patience: float = field(np.float64)  # The lambda of the returns: 0 trusts the critic, and 1 the result alone.

    chances: Floats = field(np.float64, MAX_OPTIONS)
    returns: Floats = field(np.float64, MAX_SEATS)
    n_decisions: int = field(np.int64)
    decisions: Records[Decision] = field(Decision, MAX_PARTS)


class Makeup(NamedTuple):
    """How a mind's rows are made of a network's vectors: a sparse matrix, by rows."""

    starts: Ints  # One more than there are rows.
    vectors: Ints
    weights: Floats


class Vectors(NamedTuple):
    """A network while it is trained."""

    values: Floats  # [vector, WIDTH]
    gradient: Floats  # The same, and zero between steps.
    touched: Ints
    paces: Floats  # How fast each may move, from 0 to 1.
    squares: Floats  # The running mean of each vector's squared gradient,
    masses: Floats  # and the total weight of what has gone into that.
