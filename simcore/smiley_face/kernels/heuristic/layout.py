"""The records that hold all that the heuristic knows and works out. Loads no numba."""

import numpy as np

from simcore.jit.records import Floats, Ints, Record, field
from simcore.smiley_face.kernels.codes import CARDS, MAX_CHOICES, MAX_PLAYERS, MAX_ROUNDS, SUITS
from simcore.smiley_face.kernels.heuristic.codes import SIGNS, SORTS


class Stakes(Record):
    """What each end of the round is worth to the deciding seat, in points, against a round with no winner."""

    standing: Floats = field(np.float32, MAX_PLAYERS)  # Each rival's odds to win the game, where its own are 1.
    worth: Floats = field(np.float32, MAX_PLAYERS)  # If that seat wins the round.
    backed: Floats = field(np.float32, MAX_PLAYERS)  # How much more, as its supporter.
    per_point: float = field(np.float64)  # How fast the logarithm of a standing grows with points.
    scale: float = field(np.float64)  # What turns a change in its chance into points.


class Outlook(Record):
    """How the deciding seat expects the round to end, if it plays on itself."""

    plain: Floats = field(np.float32, SUITS, MAX_PLAYERS)  # Final scores, were the suit ranked second.
    extra: Floats = field(np.float32, SUITS, MAX_PLAYERS)  # What ranking first would add.
    ahead: Floats = field(np.float32, SUITS, MAX_PLAYERS)  # Final scores as the suits rank now,
    best: Floats = field(np.float32, MAX_PLAYERS)  # and the best of them.
    hope: Floats = field(np.float32, MAX_PLAYERS)  # What a seat may gain in whichever suit it needs.
    odds: Floats = field(np.float32, MAX_PLAYERS)  # Each rival's odds to top the round. The best are 1.
    clear_worth: Floats = field(np.float32, MAX_PLAYERS)  # Its gain from a clear win, its own or the favourite's.
    rivals: float = field(np.float64)  # The sum of `odds`,
    harm: float = field(np.float64)  # and of each times its `Stakes.worth`.
    bar: float = field(np.float64)  # The top score on the table.
    per_point: float = field(np.float64)  # How fast the logarithm of the odds grows with the score.
    top_power: float = field(np.float64)  # What is taken off that logarithm, to make the best odds 1.
    tie: float = field(np.float64)  # By what factor a seat must beat the others' odds for an even chance.
    behind: float = field(np.float64)  # These two are the weights, scaled down when few rivals are in.
    gift_hope: float = field(np.float64)
    patience: float = field(np.float64)  # The chance that a support on offer now will still be there later.
    favourite: int = field(np.int64)  # The rival with the best odds among those it could support, or NOBODY.


class Mind(Record):
    tells: Floats = field(np.float32, SORTS, SIGNS)  # These two are from `tells.toml`.
    keeping: Floats = field(np.float64, SORTS + 1)
    mean_token: float = field(np.float64)  # These two follow from the settings.
    to_come: Ints = field(np.int64, MAX_ROUNDS + 2)  # The most that one player can gain after each round.
    # Working space for rating options,
    stakes: Stakes = field(Stakes)
    outlook: Outlook = field(Outlook)
    pieces: Ints = field(np.int16, MAX_CHOICES)
    keeps: Floats = field(np.float32, SUITS, MAX_PLAYERS)  # By suit and value.
    card_ratings: Floats = field(np.float32, CARDS)
    seat_ratings: Floats = field(np.float32, MAX_PLAYERS)
    # and for guessing hands.
    signs: Floats = field(np.float32, SIGNS, MAX_PLAYERS)
    likely: Floats = field(np.float32, CARDS, MAX_PLAYERS)  # The odds that a seat holds a card, against the deck's 1.
