"""The network's records, its fixed rows and the scales of its integers."""

import numpy as np

from simcore.jit.records import Ints, Record, Records, codes, field
from simcore.jit.vectors import GAIN, WIDTH
from simcore.kernels.layout import MAX_OPTIONS, MAX_SEATS

ONE = 1 << 13  # In a weight, an amount or an activation. Each is less than 4.
SUM_ONE = ONE // GAIN  # In a sum of their products.

LAYER_ROWS = 6 * WIDTH
BIASES = 5
MAX_ROWS = 1 << 16
MAX_TABLES = 16
MAX_PLACES = MAX_SEATS
NOWHERE = MAX_PLACES

# What one decision may need. A mind has room for a game's worth, which training reads back.
MOST_PARTS = 1 + MAX_PLACES + MAX_OPTIONS
MOST_INPUTS = 32 * MOST_PARTS
MAX_PARTS = 1 << 14
MAX_INPUTS = 1 << 18


@codes
class Layer:
    """The first row of each dense layer."""

    POOL, JUDGE, SHARE, AT, FROM, REFINE = range(0, LAYER_ROWS, WIDTH)


@codes
class Single:
    """The rows that stand alone: biases, and what turns activations into a number."""

    VIEW_BIAS, PLACE_BIAS, OPTION_BIAS, JUDGE_BIAS, REFINE_BIAS = range(LAYER_ROWS, LAYER_ROWS + BIASES)
    VALUE, INNER_RATING, OUTER_RATING = range(LAYER_ROWS + BIASES, LAYER_ROWS + BIASES + 3)


FIRST_INPUT = Single.OUTER_RATING + 1


class Part(Record):
    first: int = field(np.int32)  # Its inputs end where those of the next part begin.
    rating: int = field(np.int32)  # An option's, on the scale of a sum.
    at: int = field(np.int8)  # The place that an option is about, or NOWHERE,
    origin: int = field(np.int8)  # and a second one, from which it takes something.


class Mind(Record):
    """One thread's copy of a network under one set of rules, and the decisions that it has been told of."""

    # The vectors come first, so that each lies on whole lines of the processor's cache.
    rows: Ints = field(np.int16, MAX_ROWS, WIDTH)
    inner: Ints = field(np.int16, MAX_PARTS, WIDTH)  # Each part's activations.
    outer: Ints = field(np.int16, MAX_PARTS, WIDTH)
    shared: Ints = field(np.int16, WIDTH)  # Working space: what the view adds to every option,
    from_places: Ints = field(np.int16, 2, MAX_PLACES + 1, WIDTH)  # and each place, as `at` and as `origin`.
    pooled: Ints = field(np.int16, WIDTH)
    tables: Ints = field(np.int64, MAX_TABLES)  # The first row of each of the game's tables, such as its cards.
    n_parts: int = field(np.int64)
    n_inputs: int = field(np.int64)
    parts: Records[Part] = field(Part, MAX_PARTS)
    input_rows: Ints = field(np.uint16, MAX_INPUTS)
    amounts: Ints = field(np.int16, MAX_INPUTS)
