"""Smash Up's records: the rules as tables, the state of one game, and results.

"A set" is an int64 of bits: of slots, of one owner's cards, of seats or of the bases' places on the table.
"""

import numpy as np

from simcore.kernels.layout import MAX_OPTIONS, MAX_WEIGHTS, BaseContext, BaseRow, BaseState
from simcore.kernels.records import Floats, Ints, Record, Records, field
from simcore.smash_up.kernels.codes import (
    MAX_ABILITIES,
    MAX_BASE_KINDS,
    MAX_BASES,
    MAX_FACTIONS,
    MAX_FRAMES,
    MAX_GRANTS,
    MAX_LASTING,
    MAX_PLAYERS,
    MAX_PRINTED,
    MAX_ROWS,
    MAX_TRIGGERS,
    PLAY,
    SPACES,
    TRAITS,
)

MAX_COPIES = 5  # The `draws` table counts more copies in one stage as this many.
STAGE_ENDS = (11, 21, 31)  # The places in the opening shuffle at which early, middle and late cards end.


class Printed(Record):
    """A card or base as printed. Fields named `first_x` and `last_x` are a range of rows, with the last excluded."""

    tags: int = field(np.int64)
    traits: int = field(np.int64)  # The set of `When` and `Effect` codes that it has in play.
    specials: int = field(np.int32)  # The set of `When` codes that it answers from a hand or a discard pile.
    first_ability: int = field(np.int16)
    last_ability: int = field(np.int16)
    on_play: int = field(np.int16)  # Its ability when played. Row 0 has no steps.
    first_modifier: int = field(np.int16)
    last_modifier: int = field(np.int16)
    power: int = field(np.int16)
    breakpoint: int = field(np.int16)
    vp: Ints = field(np.int16, 3)
    name: int = field(np.int16)  # Equal for cards with equal names.
    kind: int = field(np.int16)  # For a base, its row in the tallies.
    faction: int = field(np.int8)
    type: int = field(np.int8)
    copies: int = field(np.int8)
    playable: int = field(np.int8)  # By a regular play or a general extra.
    # For agents, read from its steps. Worths are rough values on any table, in VP.
    worth: float = field(np.float32)  # Of playing it.
    presence: float = field(np.float32)  # Of having it in play,
    watching: float = field(np.float32)  # and the part of that which is due to triggered abilities.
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
    surge: int = field(np.int8)  # Power that it can add to any one base at once.
    follow_up: int = field(np.int8)  # The most power of an extra minion that it gives, or -1.
    per_minion: float = field(np.float32)  # A base's VP for each minion there.
    per_power: float = field(np.float32)  # A base's VP for each power of its winner.
    perks: Floats = field(np.float32, 3)  # The worth of a base's other abilities, for each place.


class Where(Record):
    """Picks out bases."""

    place: int = field(np.int32)
    holding: int = field(np.int32)


class Selector(Record):
    """Picks out cards. Row 0 picks none."""

    at: Where = field(Where)
    min_power: int = field(np.int16)
    max_power: int = field(np.int16)
    min_value: int = field(np.int16)  # A computed limit on power, or 0.
    max_value: int = field(np.int16)
    ref: int = field(np.int8)
    zone: int = field(np.int8)
    type: int = field(np.int8)
    whose: int = field(np.int8)
    bare: int = field(np.int8)  # It is a reference and nothing more.
    bounded: int = field(np.int8)  # It has a constant limit on power.
    detailed: int = field(np.int8)  # It uses any field below.
    other: int = field(np.int8)
    name: int = field(np.int8)
    tag: int = field(np.int8)
    chosen_faction: int = field(np.int8)
    attached_to: int = field(np.int8)
    having: int = field(np.int8)
    rank: int = field(np.int8)
    per: int = field(np.int8)
    unless_all_equal: int = field(np.int8)


class Value(Record):
    """stat // per * times + plus. Row 0 is 0."""

    stat: int = field(np.int16)
    cards: int = field(np.int16)
    per: int = field(np.int16)
    times: int = field(np.int16)
    plus: int = field(np.int16)


class Condition(Record):
    """Three values, of which the first must lie between the others."""

    value: int = field(np.int16)
    at_least: int = field(np.int16)
    at_most: int = field(np.int16)


class Guarded(Record):
    """A row that applies only while its conditions hold."""

    first_condition: int = field(np.int16)
    last_condition: int = field(np.int16)


class Step(Guarded):
    to: Where = field(Where)
    guess: float = field(np.float32)  # For agents: its rough worth to whoever does it.
    cards: int = field(np.int16)
    amount: int = field(np.int16)
    most: int = field(np.int16)  # A value: how many cards to pick.
    least: int = field(np.int16)  # How many of them are compulsory.
    target: int = field(np.int16)  # The next step.
    first_jump: int = field(np.int16)  # EITHER is followed by a JUMP to each branch. Its `target` is past them all.
    branches: int = field(np.int8)
    plays: int = field(np.int8)
    reads_power: int = field(np.int8)
    do: int = field(np.int8)
    harm: int = field(np.int8)
    spaces: int = field(np.int8)  # Those in which its verb works.
    singly: int = field(np.int8)  # It acts on each card as soon as that is picked.
    who: int = field(np.int8)
    whom: int = field(np.int8)  # The players that it is done to.
    zone: int = field(np.int8)
    until: int = field(np.int8)
    every: int = field(np.int8)  # It takes all the cards that fit.
    confirm: int = field(np.int8)  # The player may decline it as a whole.
    cost: int = field(np.int8)
    random: int = field(np.int8)
    same: int = field(np.int8)
    one_per_base: int = field(np.int8)


class Ability(Guarded):
    worth: float = field(np.float32)  # For agents: a rough value to the player who uses it, in VP.
    vp: int = field(np.int16)  # For agents: the VP that it is sure to give.
    first_step: int = field(np.int16)
    last_step: int = field(np.int16)
    of: int = field(np.int16)  # What the event's card must be, or 0.
    when: int = field(np.int8)
    zone: int = field(np.int8)
    by: int = field(np.int8)
    at: int = field(np.int8)
    cause: int = field(np.int8)
    who: int = field(np.int8)
    optional: int = field(np.int8)
    special: int = field(np.int8)
    limit: int = field(np.int8)


class Modifier(Guarded):
    at: Where = field(Where)
    guess: float = field(np.float32)  # For agents: its rough worth to its controller.
    cards: int = field(np.int16)
    amount: int = field(np.int16)
    against: int = field(np.int16)  # A set of `Harm` codes.
    effect: int = field(np.int8)
    who: int = field(np.int8)
    source: int = field(np.int8)
    spent: int = field(np.int8)  # The protection destroys its own card.
    sheds: int = field(np.int8)  # It destroys the attached actions that it would stop.
    tag: int = field(np.int8)


class Faction(Record):
    first_card: int = field(np.int16)
    first_base: int = field(np.int16)  # Its cards end here.
    last_base: int = field(np.int16)
    bases_always: int = field(np.int8)
    bases_if_playing: int = field(np.int8)


class Frame(Record):
    """One ability being resolved, and afterwards all that it triggered. Selectors and values are read within one."""

    chosen: Ints = field(np.int64, SPACES)  # What the last `choose` step picked, in each space.
    revealed: Ints = field(np.int64, SPACES)
    picked: Ints = field(np.int64, SPACES)  # What this step is about to act on.
    excluded: int = field(np.int64)  # Slots that this step has already dealt with.
    shielded: int = field(np.int64)  # Slots for which a protection was spent against this ability.
    affected: int = field(np.int64)
    witnesses: int = field(np.int64)  # The slots in play when it began.
    ability: int = field(np.int16)
    step: int = field(np.int16)
    printed: int = field(np.int16)
    done: int = field(np.int16)  # How many cards the last step acted on,
    doing: int = field(np.int16)  # and this one so far.
    picks: int = field(np.int16)  # How many this step has picked, of at most `most`.
    most: int = field(np.int16)
    stage: int = field(np.int8)
    slot: int = field(np.int8)  # Its card's slot, or NO_SLOT.
    owner: int = field(np.int8)  # Its card, as an owner and an index.
    index: int = field(np.int8)
    user: int = field(np.int8)  # Whose ability it is.
    users: int = field(np.int8)  # The seats that have yet to use it.
    you: int = field(np.int8)  # Who does this step.
    actors: int = field(np.int8)  # The seats that have yet to do it.
    it_space: int = field(np.int8)  # The event's card, its actor and its base.
    it: int = field(np.int8)
    event_actor: int = field(np.int8)
    event_base: int = field(np.int8)
    chosen_base: int = field(np.int8)
    chosen_seat: int = field(np.int8)
    chosen_faction: int = field(np.int8)
    bases: int = field(np.int8)  # The bases still open to this step.
    destination: int = field(np.int8)
    searched: int = field(np.int8)  # The decks that this step looks through.
    ignoring: int = field(np.int8)  # For a base's ability, the seats that ignore it,
    may_ignore: int = field(np.int8)  # and those that have yet to say.
    played: int = field(np.int8)  # Its card has just been played.
    first_trigger: int = field(np.int8)
    asking: int = field(np.int8)  # Whose go it is to use an optional ability, and how many in a row have passed.
    passes: int = field(np.int8)
    viewer: int = field(np.int8)  # In an agent's imagination, the seat whose knowledge limits it. Else NO_SEAT.
    imagined: int = field(np.int8)  # The agent has passed a step that would show it cards.


class Trigger(Record):
    """An ability waiting to answer an event. With NO_SLOT, a seat's chance to answer from its hand or discards."""

    used: int = field(np.int64)  # With NO_SLOT, the cards that have answered already.
    ability: int = field(np.int16)
    slot: int = field(np.int8)
    seat: int = field(np.int8)  # Who may use it. NO_SEAT if it is compulsory.
    when: int = field(np.int8)
    causes: int = field(np.int8)  # A set of `Cause` codes.
    it_space: int = field(np.int8)
    it: int = field(np.int8)
    actor: int = field(np.int8)
    at: int = field(np.int8)
    ignoring: int = field(np.int8)
    may_ignore: int = field(np.int8)


class Grant(Record):
    """Plays that the current player may still make: regular ones and general extras."""

    max_power: int = field(np.int16)
    left: int = field(np.int16)
    type: int = field(np.int8)
    tag: int = field(np.int8)
    bases: int = field(np.int8)
    holding: int = field(np.int8)
    slot: int = field(np.int8)  # The card that must stay in play, or NO_SLOT.


class Lasting(Record):
    """What a step did that ends at a set time."""

    slots: int = field(np.int64)  # The cards, or the base.
    amount: int = field(np.int16)  # For a ban, its selector. For control, the earlier controller.
    do: int = field(np.int8)
    until: int = field(np.int8)
    seat: int = field(np.int8)  # Whose turn ends it.
    whom: int = field(np.int8)  # The seats that are banned, or that may ignore a base.


class State(BaseState):
    turn: int = field(np.int16)  # From 1.
    turn_decisions: int = field(np.int16)
    ticks: int = field(np.int16)
    current: int = field(np.int8)
    phase: int = field(np.int8)
    n_bases: int = field(np.int8)
    scoring: int = field(np.int8)  # The base being scored, or NO_BASE.
    winners: int = field(np.int8)  # Of the last scoring.
    runners_up: int = field(np.int8)
    depth: int = field(np.int8)
    n_triggers: int = field(np.int8)
    n_grants: int = field(np.int8)
    n_lasting: int = field(np.int8)
    stale: int = field(np.int8)  # The fields that `refresh` computes are out of date.
    minions_played: Ints = field(np.int16, MAX_PLAYERS)  # This turn.
    actions_played: Ints = field(np.int16, MAX_PLAYERS)

    # Sets of slots. A slot whose card has left keeps its last details, and is not used again until the stack is empty.
    taken: int = field(np.int64)
    live: int = field(np.int64)  # Minions, bases, and actions that are attached or resolving.
    minions: int = field(np.int64)
    actions: int = field(np.int64)  # Attached ones.
    hosted: int = field(np.int64)  # Those attached to a minion.
    countered: int = field(np.int64)  # Minions with counters.
    granted: int = field(np.int64)  # Cards whose ongoing extra has been given this turn.
    at: Ints = field(np.int64, 8)  # The minions and actions at each base, those that have left included.
    controlled: Ints = field(np.int64, 8)  # By each seat, likewise.
    having: Ints = field(np.int64, TRAITS)  # The cards with each trait.
    spent: Ints = field(np.int64, MAX_ABILITIES)  # The cards whose first, second... ability has had its use this turn.

    # For each slot.
    slot_printed: Ints = field(np.int16, 64)
    counters: Ints = field(np.int16, 64)
    slot_owner: Ints = field(np.int8, 64)
    slot_index: Ints = field(np.int8, 64)
    controller: Ints = field(np.int8, 64)
    base_of: Ints = field(np.int8, 64)  # Or NO_BASE.
    host: Ints = field(np.int8, 64)  # Or NO_SLOT.
    named: Ints = field(np.int8, 64)  # The faction that the card named, or NO_FACTION.
    base_slot: Ints = field(np.int8, 8)
    base_since: Ints = field(np.int16, 8)  # The turn in which each base arrived.

    # Computed by `refresh`.
    active: int = field(np.int64)  # Live slots whose abilities are not cancelled.
    power: Ints = field(np.int16, 64)
    totals: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)
    breakpoints: Ints = field(np.int16, 8)
    ignoring: Ints = field(np.int8, 8)  # The seats that ignore each base,
    opted_out: Ints = field(np.int8, 8)  # and those that have chosen to ignore its ongoing effects.
    gained_tags: Ints = field(np.int64, 64)  # Read only while a card gives tags.

    # For each owner, and for the bases. Copies of a card are neighbours.
    hand: Ints = field(np.int64, PLAY)
    in_deck: Ints = field(np.int64, PLAY)
    discards: Ints = field(np.int64, PLAY)
    deck_size: Ints = field(np.int8, PLAY)
    deck: Ints = field(np.int8, PLAY, 64)  # Bottom first.
    streams: Ints = field(np.int64, 2 * PLAY)  # Each deck's shuffles, then each hand's random picks.
    spent_names: Ints = field(np.int64, MAX_PLAYERS, PLAY)  # Each seat's cards whose name has had its use this turn.
    # What each seat knows. `known` counts cards in a hand in unary, from the first copy up, so it does not tell which
    # copy is there. `seen` holds the cards whose place in a deck is known.
    known: Ints = field(np.int64, MAX_PLAYERS, PLAY)
    seen: Ints = field(np.int64, MAX_PLAYERS, PLAY)

    # Fixed at the deal.
    factions: Ints = field(np.int8, MAX_PLAYERS, 2)
    n_cards: Ints = field(np.int8, PLAY)
    printed: Ints = field(np.int16, PLAY, 64)
    first_copy: Ints = field(np.int8, PLAY, 64)
    n_copies: Ints = field(np.int8, PLAY, 64)
    of_type: Ints = field(np.int64, PLAY, 3)
    playable: Ints = field(np.int64, MAX_PLAYERS)
    special_cards: Ints = field(np.int64, MAX_PLAYERS)  # Those with an ability in the hand or the discard pile,
    specials: Ints = field(np.int32, MAX_PLAYERS)  # and the set of `When` codes of those abilities.
    any_specials: int = field(np.int32)
    digging: Ints = field(np.int8, MAX_PLAYERS)  # How many of its cards fetch from the discard pile.

    # For the results alone.
    opening: Ints = field(np.int64, MAX_PLAYERS, len(STAGE_ENDS))
    could_play: Ints = field(np.int64, MAX_PLAYERS)

    grants: Records[Grant] = field(Grant, MAX_GRANTS)
    lasting: Records[Lasting] = field(Lasting, MAX_LASTING)
    triggers: Records[Trigger] = field(Trigger, MAX_TRIGGERS)
    options: Ints = field(np.int32, MAX_OPTIONS)  # Packed by `offer`.
    frames: Records[Frame] = field(Frame, MAX_FRAMES)


class Board(Record):
    """An agent's summary of the table, and a change to it that the agent is weighing."""

    power: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)
    fleeting: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)  # The part of the power that ends with this turn.
    minions: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)
    limit: Ints = field(np.int32, MAX_BASES)  # The total that would score each base in this turn.
    reserve: Ints = field(np.int32, MAX_BASES, MAX_PLAYERS)  # Power that could arrive just before the base scores.
    printed: Ints = field(np.int32, MAX_BASES)  # The base itself.
    later_limit: Ints = field(np.int32, MAX_BASES)
    touched: int = field(np.int64)  # The bases that the change alters.


class Outlook(Record):
    """What an agent expects of a base that needs so much more power."""

    scale: float = field(np.float64)  # How surely each power of a lead will hold.
    joins: float = field(np.float64)  # The chance that an absent player joins.
    edge: float = field(np.float64)  # The power credited to the next player.
    discount: float = field(np.float64)


class Context(BaseContext):
    # The settings.
    target_vp: int = field(np.int64)
    opening_hand: int = field(np.int64)
    draw: int = field(np.int64)
    hand_limit: int = field(np.int64)
    extra_bases: int = field(np.int64)
    minions_per_turn: int = field(np.int64)
    actions_per_turn: int = field(np.int64)
    score_above_breakpoint: int = field(np.int64)
    mulligan: int = field(np.int64)
    max_turns: int = field(np.int64)
    max_turn_decisions: int = field(np.int64)

    n_factions: int = field(np.int64)
    n_printed: int = field(np.int64)  # In an event, the names of the factions follow those of the cards.
    hand_limit_ability: int = field(np.int64)
    factions: Records[Faction] = field(Faction, MAX_FACTIONS)
    cards: Records[Printed] = field(Printed, MAX_PRINTED)
    abilities: Records[Ability] = field(Ability, MAX_ROWS)
    steps: Records[Step] = field(Step, MAX_ROWS)
    selectors: Records[Selector] = field(Selector, MAX_ROWS)
    values: Records[Value] = field(Value, MAX_ROWS)
    conditions: Records[Condition] = field(Condition, MAX_ROWS)
    modifiers: Records[Modifier] = field(Modifier, MAX_ROWS)

    # Working space. Each kind of question has a frame of its own, since one may be asked within another.
    modifier_scope: Frame = field(Frame)
    protection_scope: Frame = field(Frame)
    trigger_scope: Frame = field(Frame)
    event: Trigger = field(Trigger)
    bonus: Ints = field(np.int64, 64)
    blocked: Ints = field(np.int64, MAX_BASES)
    open_bases: Ints = field(np.int64, MAX_GRANTS)
    pool: Ints = field(np.int8, 64)
    scoring_sums: Ints = field(np.int64, 2, MAX_PLAYERS)

    # The heuristic's working space.
    me: int = field(np.int64)
    rivalry: Floats = field(np.float64, MAX_PLAYERS)  # What a VP for each seat is worth to `me`.
    board: Board = field(Board)
    change: Board = field(Board)
    prizes: Floats = field(np.float64, MAX_BASES, MAX_PLAYERS, 3)
    base_worth: Floats = field(np.float64, MAX_BASES)
    worths: Floats = field(np.float64, 64)
    seats: Floats = field(np.float64, 5, MAX_PLAYERS)
    outlooks: Records[Outlook] = field(Outlook, 62)  # By the room left at a base. They are kept while the weights stay.
    outlooks_known: int = field(np.int64)
    outlook_weights: Floats = field(np.float64, MAX_WEIGHTS)
    shortlist: Ints = field(np.int16, MAX_OPTIONS)
    trial_ratings: Floats = field(np.float64, MAX_OPTIONS)
    guarded: int = field(np.int64)  # The cards with any protection.
    plan: Frame = field(Frame)
    reaction: Frame = field(Frame)
    guess: State = field(State)
    trial: State = field(State)


class Row(BaseRow):
    turns: int = field(np.int32)
    rounds: int = field(np.int32)
    half_score: Ints = field(np.int32, MAX_PLAYERS)
    vp_first: Ints = field(np.int32, MAX_PLAYERS)
    vp_lower: Ints = field(np.int32, MAX_PLAYERS)
    vp_bases: Ints = field(np.int32, MAX_PLAYERS)
    vp_cards: Ints = field(np.int32, MAX_PLAYERS, 2)  # By the seat's first and second faction.
    undid: Ints = field(np.int32, MAX_PLAYERS, 2)


class CardTally(Record):
    seats: int = field(np.int64)
    could_play: int = field(np.int64)
    did_play: int = field(np.int64)
    wins_if_played: float = field(np.float64)
    plays: int = field(np.int64)
    fired: int = field(np.int64)
    vp: int = field(np.int64)
    undid: int = field(np.int64)
    last_played: Ints = field(np.int64, MAX_PLAYERS)  # The last game, counted from 1, in which each seat played it.


class DrawTally(Record):
    seats: int = field(np.int64)
    wins: float = field(np.float64)
    wins_sq: float = field(np.float64)


class BaseTally(Record):
    scored: int = field(np.int64)
    firsts: int = field(np.int64)
    turns: int = field(np.int64)
    turns_sq: int = field(np.int64)
    vp: int = field(np.int64)
    vp_sq: int = field(np.int64)


class Tally(Record):
    """Sums over a chunk, first by the number of players."""

    games: int = field(np.int64)
    cards: Ints = field(CardTally, MAX_PLAYERS + 1, MAX_PRINTED)
    draws: Ints = field(DrawTally, MAX_PLAYERS + 1, MAX_PRINTED, len(STAGE_ENDS), MAX_COPIES + 1)
    bases: Ints = field(BaseTally, MAX_PLAYERS + 1, MAX_BASE_KINDS)
    base_factions: Ints = field(BaseTally, MAX_PLAYERS + 1, MAX_BASE_KINDS, MAX_FACTIONS)
