"""The records and codes through which the shared kernels talk to a game. Loads no numba."""

import numpy as np

from simcore.jit.records import Floats, Ints, Record, Records, codes, field

MAX_SEATS = 8
MAX_OPTIONS = 512  # In one decision.
TICKS = 12  # To a round of `Ops.clock`, so that a turn of two to four players is a whole number of them.
LAST_STAGE = 62  # Later rounds count as this one in a restriction.
LOG_CAPACITY = 1 << 15  # Events in one game. Later ones are dropped.
NOBODY = -1  # In an event: no seat, card or place.


@codes
class Outcome:
    PLAYING, FINISHED, CAPPED = range(3)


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


class Links(Record):
    """The addresses at which other units call the rules' unit, as `linked.py` does."""

    apply: int = field(np.int64)
    reshuffle: int = field(np.int64)
    choice: int = field(np.int64)  # That of `choose`, a name that NumPy has taken.


class BaseContext(Record):
    """The fields with which every game's context begins. A context is one thread's rules and working space."""

    n_events: int = field(np.int64)
    log: Records[Event] = field(Event, LOG_CAPACITY)  # The game in progress.
    links: Links = field(Links)


class Seating(Record):
    """How one game is set up."""

    seed: int = field(np.int64)  # Games with equal seeds see the same shuffles.
    players: int = field(np.int64)
    policy: Ints = field(np.int16, MAX_SEATS)  # Each seat's agent, as an index.
    factions: Ints = field(np.int16, MAX_SEATS, 2)  # Indexes into `Definition.factions`, for a game that has them.
    blanked: Ints = field(np.int64, MAX_SEATS, 2)  # For each of those, the places in its deck list that hold blanks.
