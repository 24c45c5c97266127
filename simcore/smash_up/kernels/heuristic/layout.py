"""The heuristic's weights, and the record that holds all that it knows and works out. Loads no numba."""

import numpy as np

from simcore.jit.records import Floats, Ints, Record, Records, code_names, codes, field
from simcore.kernels.layout import MAX_OPTIONS
from simcore.kernels.policy import MAX_WEIGHTS
from simcore.smash_up.kernels.codes import MAX_BASES, MAX_PLAYERS, MAX_PRINTED, MAX_ROWS
from simcore.smash_up.kernels.layout import Frame, State
from simcore.smash_up.kernels.printed import Printed


@codes
class W:
    """The heuristic's weights, which weights.toml explains."""

    POWER, MINION, PRESENCE, FOCUS, DOUBT, DOUBT_PER_ROOM, LATE = range(7)
    SHUT_OUT, EDGE, EDGE_IN_REACH, REACH, DELAY, SCORE_NOW, MATCH_POINT = range(7, 14)
    BRINK, NEXT_BRINK, BASE_ABILITY, AMBUSH, LURKING, FEED, COMBO = range(14, 21)
    OVERTAKE, GATHER, VP, LATE_VP, RIVALS, LEADER, CARD = range(21, 28)
    GLUT, CARD_POWER, CARD_ABILITY, NEED_MINION, DRAW, DRAW_FIRST, PICKED_CARD = range(28, 35)
    DECK, USUAL, GRAVE, GRAVE_MINION, DIG_COST, REPLAY, MULLIGAN = range(35, 42)
    MINION_COST, HOLD_POWER, HOLD_MINION, HOLD_SPECIAL, ACTION_COST, HOLD_ACTION, HOLD_SWING = range(42, 49)
    HASTE, EXTRA_POWER, EXTRA_ABILITY, EXTRA_ACTION, EXTRA_ANYWHERE, EXTRA_HERE, EXTRA_SPARE = range(49, 56)
    NESTED, REVEALED, NARROW_FIRST, SPECIAL_FIRST, ONGOING, STAYING, BURIAL = range(56, 63)
    TOLL, DELAYED, PROTECT, BLOCK, BAN, SHARPNESS, BOARD = range(63, 70)
    HAND, TO_MOVE = range(70, 72)


WEIGHTS = len(code_names(W))


class CardSketch(Printed):
    """A printed card, with what is read from its steps. Worths are rough values on any table, in VP."""

    worth: float = field(np.float32)  # Of playing it.
    presence: float = field(np.float32)  # Of having it in play,
    watching: float = field(np.float32)  # the part of that which is due to triggered abilities,
    parting: float = field(np.float32)  # of those which answer a scoring,
    toll: float = field(np.float32)  # and of those which answer a play at its base.
    afterlife: float = field(np.float32)  # Of having it in the discard pile.
    local: int = field(np.int8)  # Whether the worth of playing it, beyond its power, depends on the table.
    enables: int = field(np.int8)  # Whether it brings cards or plays, and so is best played early in a turn.
    swing: int = field(np.int8)  # A generous guess at the power that its abilities can add to a base at once,
    swings_afar: int = field(np.int8)  # whether that may be another base than a minion's own,
    gains_vp: int = field(np.int8)  # and whether they can give VP,
    removes: int = field(np.int8)  # or take power away.
    gathers: int = field(np.int8)  # Whether it can move several minions, one after another.
    ambush: int = field(np.int8)  # The power that it can bring to a base that is about to score.
    sure_follow_up: int = field(np.int8)  # Whether `follow_up` comes without conditions.
    host_power: int = field(np.int8)  # What it adds to the minion that it is attached to.
    digs: int = field(np.int8)  # Whether it fetches cards from the discard pile.
    feeds: int = field(np.int8)  # Whether it keeps bringing minions to its own base.
    surge: int = field(np.int8)  # Power that it can add to any one base at once,
    surge_each: int = field(np.int8)  # more for each of its player's minions there,
    pulls: int = field(np.int8)  # and how many of theirs it can move there.
    revival: int = field(np.int8)  # The power that it can bring from the discard pile in its player's turn.
    follow_up: int = field(np.int8)  # The most power of an extra minion that it gives, or -1.
    spreads: int = field(np.int8)  # Whether that minion must go where its player has none.
    per_minion: float = field(np.float32)  # A base's VP for each minion there.
    per_power: float = field(np.float32)  # A base's VP for each power of its winner.
    perks: Floats = field(np.float32, 3)  # The worth of a base's other abilities, for each place.


class AbilitySketch(Record):
    worth: float = field(np.float32)  # A rough value to the player who uses it, in VP.
    vp: int = field(np.int16)  # The VP that it is sure to give.
    partly_known: int = field(np.int8)  # It has a step that the heuristic does not understand.


class StepSketch(Record):
    guess: float = field(np.float32)  # Its rough worth to whoever does it.
    known: int = field(np.int8)  # The heuristic understands it. Any other step is worth nothing.
    removes: int = field(np.int8)  # It takes the cards that it picks out of play.
    shapes: int = field(np.int8)  # What it chooses shapes the later steps.


class Board(Record):
    """The heuristic's summary of the table, and a change to it that it is weighing."""

    power: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)
    fleeting: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)  # The part of the power that ends with this turn.
    minions: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)
    limit: Ints = field(np.int32, MAX_BASES)  # The total that would score each base in this turn.
    reserve: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)  # Power that could arrive just before the base scores.
    promised: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)  # The cards that keep bringing minions.
    ignoring: Ints = field(np.int32, MAX_BASES)  # The seats that get nothing from the base's ability.
    printed: Ints = field(np.int32, MAX_BASES)  # The base itself.
    later_limit: Ints = field(np.int32, MAX_BASES)
    touched: int = field(np.int64)  # The bases that the change alters.


class Outlook(Record):
    """What the heuristic expects of a base that needs so much more power."""

    scale: float = field(np.float64)  # How surely each power of a lead will hold.
    joins: float = field(np.float64)  # The chance that the next player joins, if they are absent,
    joins_late: float = field(np.float64)  # and that any other does.
    edge: float = field(np.float64)  # The power credited to the next player.
    discount: float = field(np.float64)
    soon: float = field(np.float64)  # The chance that it scores before the game is decided elsewhere.
    life: float = field(np.float64)  # How long the cards there stay, from 0 to 1.


class Contest(Record):
    """Each seat's standing at the base that is being weighed."""

    now: Floats = field(np.float64, MAX_PLAYERS)  # Its power if the base scores in this turn,
    later: Floats = field(np.float64, MAX_PLAYERS)  # or in another,
    lead: Floats = field(np.float64, MAX_PLAYERS)  # and that with the credit for its place in the turn order.
    minions: Floats = field(np.float64, MAX_PLAYERS)
    stays: Floats = field(np.float64, MAX_PLAYERS)  # The chance that it is there when the base scores.


class Mind(Record):
    """One thread's heuristic."""

    # Made before any game, with the same rows as the context's tables.
    cards: Records[CardSketch] = field(CardSketch, MAX_PRINTED)
    abilities: Records[AbilitySketch] = field(AbilitySketch, MAX_ROWS)
    steps: Records[StepSketch] = field(StepSketch, MAX_ROWS)
    modifier_guesses: Floats = field(np.float32, MAX_ROWS)  # The rough worth of each to its controller.

    # Working space.
    w: Floats = field(np.float64, MAX_WEIGHTS)  # The weights of the agent that is thinking.
    digging: Ints = field(np.int64, MAX_PLAYERS)  # How many of each seat's cards fetch from the discard pile.
    imagined: int = field(np.int64)  # Whether the plan being weighed has passed a step that would show cards.
    me: int = field(np.int64)
    rivalry: Floats = field(np.float64, MAX_PLAYERS)  # What a VP for each seat is worth to `me`.
    next_up: int = field(np.int64)  # The seat whose plays come next, after the one that is being weighed.
    patience: float = field(np.float64)  # How much a card is worth holding, from 1 as the game begins.
    lurking: Floats = field(np.float64, MAX_PLAYERS)  # The chance that each rival holds a special for a scoring.
    staying: Floats = field(np.float64, MAX_BASES)  # What the abilities at each base are worth until it scores.
    surges: Ints = field(np.int64, MAX_BASES)  # The power that an action could still add to each base in this turn.
    summons: int = field(np.int64)  # The most power of an extra minion that one could give instead, or -1.
    board: Board = field(Board)
    change: Board = field(Board)
    prizes: Floats = field(np.float64, MAX_BASES, MAX_PLAYERS, 3)
    endings: Floats = field(np.float64, MAX_BASES, MAX_PLAYERS, 3)  # What it adds that a place would win the game.
    deciding: int = field(np.int64)  # The bases at which some place would win the game.
    base_worth: Floats = field(np.float64, MAX_BASES)
    worths: Floats = field(np.float64, 64)  # Of each card that a step could pick.
    contest: Contest = field(Contest)
    outlooks: Records[Outlook] = field(Outlook, 62)  # By the room left at a base. They are kept while the weights stay.
    outlooks_known: int = field(np.int64)
    outlook_weights: Floats = field(np.float64, MAX_WEIGHTS)
    shortlist: Ints = field(np.int16, MAX_OPTIONS)
    trial_ratings: Floats = field(np.float64, MAX_OPTIONS)
    guarded: int = field(np.int64)  # The cards with any protection.
    doomed: int = field(np.int64)  # Whether a step that was weighed takes the imagined card out of play.
    plan: Frame = field(Frame)
    reaction: Frame = field(Frame)
    guess: State = field(State)
    trial: State = field(State)
