"""The record that holds all that the heuristic knows and works out. Loads no numba."""

import numpy as np

from simcore.jit.records import Floats, Record, field
from simcore.smiley_face.kernels.codes import SIGNS, SORTS


class Mind(Record):
    tells: Floats = field(np.float32, SORTS, SIGNS)  # These two are from `tells.toml`.
    keeping: Floats = field(np.float64, SORTS + 1)
