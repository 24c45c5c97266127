"""The records and codes through which the shared kernels talk to a game. Loads no numba."""

import numpy as np

from simcore.jit.records import Floats, Ints, Record, Records, codes, field

MAX_SEATS = 8
MAX_OPTIONS = 512  # In one decision.
MAX_PLANS = MAX_OPTIONS + 256  # In one search.
MAX_CHAIN = 12  # How many of its own decisions after the first a plan can fix.
MAX_WEIGHTS = 96
MAX_TOPICS = 2048
TICKS = 12  # To a round of `Ops.clock`, so that a turn of two to four players is a whole number of them.
LAST_STAGE = 62  # Later rounds count as this one in a restriction.
LOG_CAPACITY = 1 << 15  # Events in one game. Later ones are dropped.
NOBODY = -1  # In an event: no seat, card or place.


@codes
class Outcome:
    PLAYING, FINISHED, CAPPED = range(3)


@codes
class AgentKind:
    RANDOM, HEURISTIC, SEARCH = range(3)


class BaseState(Record):
    """The fields with which every game's state begins."""

    players: int = field(np.int8)
    outcome: int = field(np.int8)
    seat: int = field(np.int8)  # Who makes the pending decision.
    logging: int = field(np.int8)  # Whether events go to the context's log. Always 0 in an agent's look-ahead.
    round_no: int = field(np.int16)  # From 1. In Smash Up, a round is one turn for each player.
    n_options: int = field(np.int16)  # At least 2 while playing, and 0 afterwards.
    decisions: int = field(np.int32)  # How many have been made.
    score: Ints = field(np.int32, MAX_SEATS)  # Final once the game is over. Until then, only the public part.
    win: Floats = field(np.float64, MAX_SEATS)  # Shares that sum to 1, once the game is finished.


class BaseRow(Record):
    """The fields with which every game's row of results begins, copied from the final state."""

    outcome: int = field(np.int32)
    decisions: int = field(np.int32)
    score: Ints = field(np.int32, MAX_SEATS)
    win: Floats = field(np.float64, MAX_SEATS)


class Event(Record):
    """One thing that happened. The game's `Engine` gives the names behind the codes."""

    amount: int = field(np.int32)
    round_no: int = field(np.int16)
    source: int = field(np.int16)  # The card that did it, or NOBODY.
    target: int = field(np.int16)  # The card, suit or the like that it was done to, or NOBODY.
    place: int = field(np.int16)  # The base or suit where it happened, or NOBODY.
    verb: int = field(np.int16)
    actor: int = field(np.int8)  # The seat that did it, or NOBODY.
    other: int = field(np.int8)  # The seat that it was done to, or NOBODY.


class BaseContext(Record):
    """The fields with which every game's context begins. A context is one thread's rules and working space."""

    n_events: int = field(np.int64)
    log: Records[Event] = field(Event, LOG_CAPACITY)  # The game in progress.
    ratings: Floats = field(np.float64, MAX_OPTIONS)  # What `rate` thinks of each option. Higher is better.
    chances: Floats = field(np.float64, MAX_SEATS)  # What `evaluate` thinks of each seat's chance to win.


class Policy(Record):
    """One agent."""

    kind: int = field(np.int64)
    simulations: int = field(np.int64)  # For each decision, if it searches.
    restricted: int = field(np.int64)  # Whether `forbidden` holds anything.
    weights: Floats = field(np.float64, MAX_WEIGHTS)  # In the order of the game's `Definition.weights`.
    forbidden: Ints = field(np.int64, MAX_TOPICS)  # For each topic, the set of rounds in which it is not to be chosen.


class Plan(Record):
    """One way for a searching seat to play the pending decision and those of its own that follow at once."""

    first: int = field(np.int64)  # The option to take now.
    fixed: int = field(np.int64)  # The set of later steps at which it overrules the heuristic.
    keys: Ints = field(np.int64, MAX_CHAIN)  # What it does at each of those.
    doubt: float = field(np.float64)  # How far the heuristic thinks that it falls short of its own choices.
    branched: int = field(np.int64)  # Whether longer plans have been made from it.
    total: float = field(np.float64)  # The seat's shares of the win, summed over simulations.
    wins: int = field(np.int64)  # Simulations that ended with the seat as the only winner.
    prompt_wins: int = field(np.int64)  # Those of them in which no other seat got to decide anything.
    merit: float = field(np.float64)  # What the race is sorted by.


class Search(Record):
    """One thread's settings and working space for search. `Lookahead` describes the settings."""

    horizon: int = field(np.int64)
    trust: float = field(np.float64)
    simulations_per_plan: int = field(np.int64)
    fading_worlds: float = field(np.float64)
    rival: Policy = field(Policy)  # How the other seats are expected to play.
    simulations: int = field(np.int64)  # How many it has run.
    n_plans: int = field(np.int64)
    plans: Records[Plan] = field(Plan, MAX_PLANS)
    order: Ints = field(np.int64, MAX_PLANS)  # Indexes of the plans still in the race, best first.


class Seating(Record):
    """How one game is set up."""

    seed: int = field(np.int64)  # Games with equal seeds see the same shuffles.
    players: int = field(np.int64)
    policy: Ints = field(np.int16, MAX_SEATS)  # Each seat's agent, as an index.
    factions: Ints = field(np.int16, MAX_SEATS, 2)  # Indexes into `Definition.factions`, for a game that has them.
    blanked: Ints = field(np.int64, MAX_SEATS, 2)  # For each of those, the places in its deck list that hold blanks.
