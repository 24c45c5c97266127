"""Smiley Face's records. Loads no numba."""

import numpy as np

from simcore.jit.records import Floats, Ints, Record, Records, field
from simcore.kernels.layout import BaseContext, BaseRow, BaseState
from simcore.smiley_face.kernels.codes import (
    CARDS,
    EMOTIONS,
    GROUPS,
    MAX_CHOICES,
    MAX_DECK,
    MAX_EMOTION_COPIES,
    MAX_HAND,
    MAX_MISCHIEF_COPIES,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TOKENS,
    STREAMS,
    SUITS,
)


class Table(Record):
    """What lies on the table for one round. All of it is public, and all zero when a round starts."""

    area: Ints = field(np.int8, EMOTIONS, MAX_PLAYERS)  # Copies without a boost.
    area_set: Ints = field(np.int32, MAX_PLAYERS)  # The cards of which `area` has any.
    total: Ints = field(np.int16, SUITS, MAX_PLAYERS)  # Values and boosts, without void 5s.
    counted: Ints = field(np.int8, SUITS, MAX_PLAYERS)  # How many cards make up that total.
    boosted: Ints = field(np.int16, MAX_MISCHIEF_COPIES)  # The pieces with a boost, in rising order.
    n_boosted: int = field(np.int8)
    fives_void: int = field(np.int8)
    supported: int = field(np.int16)  # The set of seats that have a supporter.
    supporter: Ints = field(np.int8, MAX_PLAYERS)  # For those seats only.
    last_played: Ints = field(np.int8, MAX_PLAYERS)  # Each seat's latest card plus 1, or 0.


class State(BaseState):
    """One game. Its `score` is the round cards taken, and the tokens too once it is over."""

    phase: int = field(np.int8)
    leader: int = field(np.int8)
    other: int = field(np.int8)  # Who gets the gift or the returned cards, or who has won the round. Otherwise 0.
    owed: int = field(np.int8)  # Cards still to return in a trade.
    picked: int = field(np.int16)  # The first piece of a swap. Otherwise 0.
    active: int = field(np.int16)  # The set of seats that are still in.
    n_deck: int = field(np.int16)
    n_tokens: int = field(np.int8)  # How many have been drawn.
    recording: int = field(np.int8)  # Whether the context's `history` follows this game. A reshuffle ends that.
    no_refills: int = field(np.int8)  # Saves the draws in a copy that will not be played into the next round.
    kept: Ints = field(np.int8, MAX_PLAYERS)  # How many cards each seat brought into this round.
    ranks: Ints = field(np.int8, SUITS)  # The suits, from first to last.
    streams: Ints = field(np.int64, STREAMS)
    hand_set: Ints = field(np.int64, MAX_PLAYERS)  # The cards of which `hand` has any.
    watched: Ints = field(np.int64, MAX_PLAYERS)  # The cards in a hand of which anybody's `known` has any.
    hand_size: Ints = field(np.int16, MAX_PLAYERS)
    hand: Ints = field(np.int8, MAX_PLAYERS, CARDS)  # Copies of each card.
    played: Ints = field(np.int8, CARDS)  # Copies in the areas and the discards together.
    tokens: Ints = field(np.int8, MAX_TOKENS)  # Their values, in the order of drawing.
    tokens_held: Ints = field(np.int8, MAX_PLAYERS)  # How many.
    token_set: Ints = field(np.int16, MAX_PLAYERS)  # The places in `tokens` that a seat holds,
    tokens_seen: Ints = field(np.int16, MAX_PLAYERS)  # and those that it has seen.
    table: Table = field(Table)
    options: Ints = field(np.int16, MAX_CHOICES)
    deck: Ints = field(np.int8, MAX_DECK + MAX_EMOTION_COPIES)  # In no order: each draw picks a place at random.
    # [viewer, holder, card]: copies that the viewer knows to be in that hand. [holder, holder] is what all know.
    known: Ints = field(np.int8, MAX_PLAYERS, MAX_PLAYERS, CARDS)


class Settings(Record):
    """The rules' numbers."""

    rounds: int = field(np.int64)
    n_tokens: int = field(np.int64)
    first_suit_bonus: int = field(np.int64)
    support_out_players: int = field(np.int64)
    support_needs_gift: int = field(np.int64)
    mutual_support: int = field(np.int64)
    hand_size: Ints = field(np.int64, MAX_PLAYERS + 1)  # By player count.
    points: Ints = field(np.int64, MAX_ROUNDS + 2)  # By round, from 1. Zero after the last.
    tokens: Ints = field(np.int64, MAX_TOKENS)
    copies: Ints = field(np.int64, CARDS)


class Round(Record):
    """One row of the `rounds` table. A seat or number that does not apply is NOBODY."""

    leader: int = field(np.int8)
    winner: int = field(np.int8)
    supporter: int = field(np.int8)
    token: int = field(np.int8)
    swapped: int = field(np.int8)
    cancelled: int = field(np.int8)
    supported: int = field(np.int8)
    suit_rank: int = field(np.int8)
    gift: int = field(np.int8)
    gift_decided: int = field(np.int8)
    halfway_leader: int = field(np.int8)
    top_score: int = field(np.int16)


class Results(Record):
    """What one game adds to the `rounds` and `seats` tables."""

    rounds: Records[Round] = field(Round, MAX_ROUNDS)
    opening: Ints = field(np.int16, MAX_PLAYERS)
    supports: Ints = field(np.int8, MAX_PLAYERS)
    supported_in_vain: Ints = field(np.int8, MAX_PLAYERS)


class History(Record):
    """What the statistics need of the game being recorded. No rule and no agent reads it."""

    results: Results = field(Results)
    plays: Ints = field(np.int16, MAX_ROUNDS, GROUPS)
    gifts: Ints = field(np.int16, MAX_PLAYERS)  # The last piece that each seat was given this round, or NOBODY.
    n_draws: Ints = field(np.int16, MAX_ROUNDS)
    shuffled_at: Ints = field(np.int16, MAX_ROUNDS)  # How many of those draws came before a shuffle, if any.


class Context(BaseContext):
    settings: Settings = field(Settings)
    history: History = field(History)
    # The history's draws, by round: who drew, and the card's group. Kept apart, since each deal clears the history.
    drawer: Ints = field(np.int8, MAX_ROUNDS, MAX_PLAYERS * MAX_HAND)
    drawn: Ints = field(np.int8, MAX_ROUNDS, MAX_PLAYERS * MAX_HAND)
    logged_scores: Ints = field(np.int64, MAX_PLAYERS)  # Each area's score as the log last told it.
    # Working space for reshuffling,
    unseen_tokens: Ints = field(np.int64, MAX_TOKENS)
    holders: Ints = field(np.int8, MAX_DECK)  # Who is dealt each place in the deck.
    # and for the tally.
    exposures: Floats = field(np.float64, MAX_PLAYERS)
    gains: Floats = field(np.float64, GROUPS)


class Row(BaseRow):
    results: Results = field(Results)


class Tally(Record):
    """The `cards` table of a chunk, by player count, round and group."""

    drawn: Ints = field(np.int64, MAX_PLAYERS + 1, MAX_ROUNDS, GROUPS)
    played: Ints = field(np.int64, MAX_PLAYERS + 1, MAX_ROUNDS, GROUPS)
    exposure: Floats = field(np.float64, MAX_PLAYERS + 1, MAX_ROUNDS, GROUPS)
    gain: Floats = field(np.float64, MAX_PLAYERS + 1, MAX_ROUNDS, GROUPS)
    gain_sq: Floats = field(np.float64, MAX_PLAYERS + 1, MAX_ROUNDS, GROUPS)
