"""An agent as compiled code sees it. Loads no numba."""

import numpy as np

from simcore.jit.records import Floats, Ints, Record, field
from simcore.kernels.layout import MAX_OPTIONS, MAX_SEATS

MAX_WEIGHTS = 96
MAX_TOPICS = 2048


class AdviserLink(Record):
    """The addresses of an `Adviser`'s kernels, and of one thread's mind for it."""

    rate: int = field(np.int64)
    evaluate: int = field(np.int64)
    guess: int = field(np.int64)
    reconsider: int = field(np.int64)  # Zero for an agent that goes by the ratings alone.
    mind: int = field(np.int64)


class SearchLink(Record):
    """The addresses of search, and of one thread's working space for it."""

    think: int = field(np.int64)
    workspace: int = field(np.int64)


class Policy(Record):
    """One agent on one thread: what it is made of, its settings, and what it last thought."""

    adviser: AdviserLink = field(AdviserLink)  # Zeros for `random`.
    search: SearchLink = field(SearchLink)  # Zeros unless it searches.
    simulations: int = field(np.int64)  # For each decision, if it searches.
    restricted: int = field(np.int64)  # Whether `forbidden` holds anything.
    weights: Floats = field(np.float64, MAX_WEIGHTS)  # In the order of the game's `Definition.weights`.
    forbidden: Ints = field(np.int64, MAX_TOPICS)  # For each topic, the set of rounds in which it is not to be chosen.
    ratings: Floats = field(np.float64, MAX_OPTIONS)  # What `rate` thinks of each option. Higher is better.
    chances: Floats = field(np.float64, MAX_SEATS)  # What `evaluate` thinks of each seat's chance to win.
