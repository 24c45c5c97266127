"""Search's records."""

import numpy as np

from simcore.jit.records import Ints, Record, Records, field
from simcore.kernels.layout import MAX_OPTIONS
from simcore.kernels.policy import Policy
from simcore.kernels.worlds import Worlds

MAX_PLANS = MAX_OPTIONS + 256  # In one search.
NO_PLAN = MAX_PLANS
MAX_CHAIN = 12  # How many of its own decisions after the first a plan can fix.
WORLD_STREAMS = 1 << 20  # Labels from here up derive the worlds' seeds. `choose` uses the options' indexes.


class Plan(Record):
    """One way for a searching seat to play the pending decision and those of its own that follow at once."""

    first: int = field(np.int64)  # The option to take now.
    fixed: int = field(np.int64)  # The set of later steps at which it overrules the adviser.
    keys: Ints = field(np.int64, MAX_CHAIN)  # What it does at each of those.
    doubt: float = field(np.float64)  # How far the adviser thinks that it falls short of its own choices.
    branched: int = field(np.int64)  # Whether longer plans have been made from it.
    total: float = field(np.float64)  # The seat's shares of the win, summed over simulations.
    wins: int = field(np.int64)  # Simulations that ended with the seat as the only winner.
    prompt_wins: int = field(np.int64)  # Those of them in which no other seat got to decide anything.
    merit: float = field(np.float64)  # What the race is sorted by.


class Search(Worlds):
    """One thread's settings and working space for search. `Lookahead` describes the settings."""

    horizon: int = field(np.int64)
    trust: float = field(np.float64)
    simulations_per_plan: int = field(np.int64)
    fading_worlds: float = field(np.float64)
    rival: Policy = field(Policy)  # How the other seats are expected to play: the same adviser, with default weights.
    simulations: int = field(np.int64)  # How many it has run.

    n_plans: int = field(np.int64)
    n_roots: int = field(np.int64)  # The first plans, each a single option.
    most_plans: int = field(np.int64)  # How many the budget bears.
    plans: Records[Plan] = field(Plan, MAX_PLANS)

    racing: int = field(np.int64)  # How many plans are still in the race.
    order: Ints = field(np.int64, MAX_PLANS)  # Their indexes, best first.
    worlds: int = field(np.int64)  # How many each of them has been played in.
    squares: float = field(np.float64)  # The squared deviations of the shares from the mean of their world, summed.
    degrees: int = field(np.int64)  # The degrees of freedom of that sum.
