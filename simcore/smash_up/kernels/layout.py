"""The records that hold one game's state, and one thread's rules and working space.

"A set" is an int64 of bits: of slots, of one owner's cards, of seats or of the bases' places on the table.
"""

import numpy as np

from simcore.jit.records import Ints, Record, Records, field
from simcore.kernels.layout import MAX_OPTIONS, BaseContext, BaseState
from simcore.smash_up.kernels.codes import (
    MARKS,
    MAX_ABILITIES,
    MAX_BASES,
    MAX_BUNDLES,
    MAX_FACTIONS,
    MAX_FRAMES,
    MAX_GRANTS,
    MAX_LASTING,
    MAX_PLAYERS,
    MAX_PRINTED,
    MAX_REMEMBERED,
    MAX_ROWS,
    MAX_TRIGGERS,
    PLAY,
    SPACES,
)
from simcore.smash_up.kernels.printed import Ability, Condition, Faction, Modifier, Printed, Selector, Step, Value
from simcore.smash_up.kernels.tallies import STAGE_ENDS
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.triggers import TRIGGERS


class Terms(Record):
    """What the words of a step mean for one of the players who do it. They are fixed when the step begins."""

    slots: int = field(np.int64)  # The cards in play that fitted its selector.
    amount: int = field(np.int16)
    most: int = field(np.int16)  # How many cards to pick.
    min_power: int = field(np.int16)  # The selector's computed limits.
    max_power: int = field(np.int16)
    budget: int = field(np.int16)
    spaces: int = field(np.int8)  # Those in which it picks.
    places: int = field(np.int8)  # The bases at which it picks,
    seats: int = field(np.int8)  # and whose cards. For a step that picks none, the players that it is done to.
    bases: int = field(np.int8)  # Those that it may send cards to, choose among or change.


class Frame(Record):
    """One ability being resolved, and afterwards all that it triggered. Selectors and values are read within one."""

    chosen: Ints = field(np.int64, SPACES)  # What the last `choose` step picked, in each space.
    revealed: Ints = field(np.int64, SPACES)
    picked: Ints = field(np.int64, SPACES)  # What this step is about to act on.
    excluded: int = field(np.int64)  # Slots that this step has already dealt with,
    lifted: Ints = field(np.int64, PLAY)  # and the cards that it has taken from each owner's piles.
    terms: Records[Terms] = field(Terms, MAX_PLAYERS)  # For each seat that does this step.
    shielded: int = field(np.int64)  # Slots for which a protection was spent against this ability.
    affected: int = field(np.int64)
    unrescued: int = field(np.int64)  # Slots for which this step has waited for something to happen instead.
    barred: int = field(np.int64)  # The minions to which the way that its card was played forbids attaching it.
    witnesses: int = field(np.int64)  # The slots in play when it began.
    ability: int = field(np.int16)
    step: int = field(np.int16)
    printed: int = field(np.int16)
    done: int = field(np.int16)  # How many cards the last step acted on,
    doing: int = field(np.int16)  # and this one so far.
    picks: int = field(np.int16)  # How many this step has picked, of at most `most`.
    most: int = field(np.int16)
    owed: int = field(np.int16)  # What `doing` must reach for this go to have paid a cost.
    picked_name: int = field(np.int16)  # That of the last card that this step played.
    loop: int = field(np.int16)  # The REPEAT step that it is within, or 0,
    rounds: int = field(np.int16)  # and the rounds that are complete, of at most `most_rounds`.
    most_rounds: int = field(np.int16)
    stage: int = field(np.int8)
    slot: int = field(np.int8)  # Its card's slot, or NO_SLOT.
    owner: int = field(np.int8)  # Its card, as an owner and an index.
    index: int = field(np.int8)
    holder: int = field(np.int8)  # Whose card it is, which is what protection asks.
    user: int = field(np.int8)  # Whose ability it is.
    users: int = field(np.int8)  # The seats that have yet to use it.
    you: int = field(np.int8)  # Who does this step.
    actors: int = field(np.int8)  # The seats that have yet to do it.
    called: int = field(np.int8)  # All that were to do it,
    acted: int = field(np.int8)  # and those that have done something.
    doers: int = field(np.int8)  # The same two, once a step that names its players is over.
    abstainers: int = field(np.int8)
    each_space: int = field(np.int8)  # The card for which a condition or an amount is being read.
    each: int = field(np.int8)
    stranded: int = field(np.int8)  # This step must play a card, and only those that forbid it themselves are left.
    copying: int = field(np.int8)  # It is another card's ability when played, less the attaching.
    unpaid: int = field(np.int8)  # A cost has ended it.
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
    viewer: int = field(np.int8)  # The seat that may count hidden cards in it, but not sort them. In play, NO_SEAT.


class Trigger(Record):
    """An ability waiting to answer an event. With NO_SLOT, a seat's chance to answer from its hand or discards."""

    used: int = field(np.int64)  # With NO_SLOT, the cards that have answered already.
    ability: int = field(np.int16)
    causes: int = field(np.int16)  # A set of `Cause` codes.
    slot: int = field(np.int8)
    seat: int = field(np.int8)  # Who may use it. NO_SEAT if it is compulsory.
    when: int = field(np.int8)
    it_space: int = field(np.int8)
    it: int = field(np.int8)
    actor: int = field(np.int8)
    at: int = field(np.int8)
    ignoring: int = field(np.int8)
    may_ignore: int = field(np.int8)


class Grant(Record):
    """Plays that the current player may still make: regular ones and general extras."""

    hosts: int = field(np.int64)  # The minions to which the action must be attached, or 0.
    max_power: int = field(np.int16)
    left: int = field(np.int16)
    regular: int = field(np.int16)  # How many of those are no extras. They are used first.
    name: int = field(np.int16)  # That which the card must have, or NO_NAME.
    cards: int = field(np.int16)  # A selector that it must fit, or 0,
    here: int = field(np.int8)  # and what that means by "here".
    naming: int = field(np.int8)  # The first card played sets `name`.
    particular: int = field(np.int8)  # It has any of `hosts`, `name`, `cards` and `naming`.
    type: int = field(np.int8)
    tag: int = field(np.int8)
    bases: int = field(np.int8)
    holding: int = field(np.int8)
    slot: int = field(np.int8)  # The card that must stay in play, or NO_SLOT.


class Lasting(Record):
    """A modifier that a step made, with what it covers and when it ends."""

    slots: int = field(np.int64)  # The cards, or the base.
    modifier: int = field(np.int16)
    amount: int = field(np.int16)
    effect: int = field(np.int8)  # The modifier's.
    seats: int = field(np.int8)
    on_seats: int = field(np.int8)  # It needs no card to stay in play.
    until: int = field(np.int8)
    ender: int = field(np.int8)  # The seat whose turn ends it,
    source: int = field(np.int8)  # or the card whose leaving does.


class Walk(Record):
    """A place among the modifiers in force that have one effect."""

    scope: Frame = field(Frame)  # In which the modifier's words are read.
    effect: int = field(np.int64)
    row: int = field(np.int64)  # The modifier.
    number: int = field(np.int64)  # Its place in `State.lasting`, or ONGOING,
    slot: int = field(np.int64)  # and then its card.
    next_row: int = field(np.int64)  # That card's modifiers that are still to come.
    last_row: int = field(np.int64)
    slots_left: int = field(np.int64)
    lasting_left: int = field(np.int64)
    actor: int = field(np.int64)  # Who wants to play a card, or NO_SEAT.


class Deed(Record):
    """Who moves some cards, and why."""

    settled: int = field(np.int64)  # The slots for which nothing can happen instead.
    source: int = field(np.int16)  # The card that does it, or NOBODY.
    logs: int = field(np.int16)
    causes: int = field(np.int16)
    raises: int = field(np.int8)
    instead: int = field(np.int8)
    doer: int = field(np.int8)  # Who does it, and controls a card that comes into play.
    user: int = field(np.int8)  # Whom abilities take for its cause.
    place: int = field(np.int8)  # The base at which a card comes into play,
    slot: int = field(np.int8)  # and the slot that it gets.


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
    failed: int = field(np.int8)  # A dispatch has met a code that it has no kernel for.
    stale: int = field(np.int8)  # The fields that `refresh` computes are out of date.
    minions_played: Ints = field(np.int16, MAX_PLAYERS)  # This turn.
    actions_played: Ints = field(np.int16, MAX_PLAYERS)
    extras_played: Ints = field(np.int16, MAX_PLAYERS)
    needs: int = field(np.int16)  # The `Need` codes of this game's cards.
    closed: int = field(np.int8)  # As a set, the base that has been cleared and is yet to be replaced.
    frozen: int = field(np.int8)  # The bases that cannot score. `refresh` computes it.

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
    minion_slots: int = field(np.int64)  # The minions, likewise.
    answering: Ints = field(np.int64, len(TRIGGERS))  # The cards with each trigger,
    having: Ints = field(np.int64, len(EFFECTS))  # each ongoing effect,
    marked: Ints = field(np.int64, MARKS)  # and each mark.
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
    firsts: Ints = field(np.int64, PLAY)  # The first copy of each card,
    lasts: Ints = field(np.int64, PLAY)  # and the last.
    of_type: Ints = field(np.int64, PLAY, 3)
    playable: Ints = field(np.int64, MAX_PLAYERS)
    special_cards: Ints = field(np.int64, MAX_PLAYERS)  # Those with an ability in the hand or the discard pile,
    specials: Ints = field(np.int64, MAX_PLAYERS)  # and the set of `When` codes of those abilities.
    timely: Ints = field(np.int64, MAX_PLAYERS)  # Those cards whose ability is for the Play phase.
    any_specials: int = field(np.int64)

    # For the results alone.
    opening: Ints = field(np.int64, MAX_PLAYERS, len(STAGE_ENDS))
    could_play: Ints = field(np.int64, MAX_PLAYERS)

    # What few games use. All of it is zero in the others.
    handicap: Ints = field(np.int16, MAX_PLAYERS)  # How many more VP than the game's target each seat needs.
    extra_turns: Ints = field(np.int8, MAX_PLAYERS)  # Those that are owed.
    in_extra_turn: int = field(np.int8)
    due: int = field(np.int8)  # Whose turn follows the extra ones.
    next_base: int = field(np.int64)  # As a set, the base that is to be the next replacement.
    supply: int = field(np.int8)  # How many cards the shared supply has left.
    lendable: Ints = field(np.int64, PLAY)  # Each seat's spare indexes, which stand for cards of the supply,
    lent: Ints = field(np.int64, PLAY)  # and those in use.
    fussy: Ints = field(np.int64, PLAY)  # The cards that have conditions on being played,
    reviving: Ints = field(np.int64, PLAY)  # and those that let themselves be played from the discard pile.
    fresh: int = field(np.int64)  # The slots that were played this turn,
    played_by: Ints = field(np.int8, 64)  # by whom,
    played_on: Ints = field(np.int8, 64)  # and on which base.
    played_at: Ints = field(np.int16, MAX_BASES, MAX_PLAYERS)  # How many minions each seat played there this turn,
    destroyed_at: Ints = field(np.int16, MAX_BASES, MAX_PLAYERS)  # and how many of its own were destroyed.
    copied: Ints = field(np.int16, 64)  # The printed card whose abilities a slot has in place of its own, or 0.
    noted: Ints = field(np.int16, 64)  # The number that it remembers.
    tethers: int = field(np.int64)  # The slots whose leaving may end something in `lasting`.
    captors: int = field(np.int64)  # The actions that control their hosts,
    captives: int = field(np.int64)  # and those hosts.
    captor: Ints = field(np.int8, 64)  # For each captive, the seat that holds it,
    released_to: Ints = field(np.int8, 64)  # and the one that it goes back to.
    # A bundle is a set of cards that were put in a deck in a secret order. Everybody knows which places they fill.
    bundles: Ints = field(np.int64, MAX_PLAYERS, MAX_BUNDLES)
    bundled: Ints = field(np.int64, PLAY)  # All of an owner's bundles together.
    glimpsed: Ints = field(np.int64, MAX_PLAYERS, PLAY)  # The cards that each seat knows to be in their bundles.

    n_remembered: int = field(np.int16)
    lasting_effects: int = field(np.int64)  # The set of effects in `lasting`.

    # The lists, of which `copy_state` takes only what is in use. They must come last.
    grants: Records[Grant] = field(Grant, MAX_GRANTS)
    lasting: Records[Lasting] = field(Lasting, MAX_LASTING)
    triggers: Records[Trigger] = field(Trigger, MAX_TRIGGERS)
    options: Ints = field(np.int32, MAX_OPTIONS)  # Packed by `offer`.
    remembered: Ints = field(np.int32, MAX_REMEMBERED)  # A hash of each late move of this turn, with its position.
    frames: Records[Frame] = field(Frame, MAX_FRAMES)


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
    supply_card: int = field(np.int64)  # The printed card of the shared supply, if these rules have one.
    supply_per_vp: int = field(np.int64)  # So many of them cost 1 VP at the end.
    factions: Records[Faction] = field(Faction, MAX_FACTIONS)
    cards: Records[Printed] = field(Printed, MAX_PRINTED)
    abilities: Records[Ability] = field(Ability, MAX_ROWS)
    steps: Records[Step] = field(Step, MAX_ROWS)
    selectors: Records[Selector] = field(Selector, MAX_ROWS)
    values: Records[Value] = field(Value, MAX_ROWS)
    conditions: Records[Condition] = field(Condition, MAX_ROWS)
    modifiers: Records[Modifier] = field(Modifier, MAX_ROWS)

    # Working space. Protection has a walk of its own, since it is asked about within the other.
    walk: Walk = field(Walk)
    protection_walk: Walk = field(Walk)
    deed: Deed = field(Deed)
    trigger_scope: Frame = field(Frame)
    event: Trigger = field(Trigger)
    grant: Grant = field(Grant)
    arrivals: int = field(np.int64)  # The cards of the move that is being announced.
    hosts: int = field(np.int64)  # What `discard_bases` allows an action to be attached to.
    starting: Ints = field(np.int64, 64)  # Each minion's power before counters and changes.
    amounts: Ints = field(np.int64, 64)
    bundle_places: Ints = field(np.int64, MAX_BUNDLES)
    bundle_held: Ints = field(np.int64, MAX_BUNDLES)
    bonus: Ints = field(np.int64, 64)
    blocked: Ints = field(np.int64, MAX_BASES)
    open_bases: Ints = field(np.int64, MAX_GRANTS)
    cheaper: Ints = field(np.int64, MAX_GRANTS)  # For each grant, those that are better spent.
    pool: Ints = field(np.int8, 64)
    scoring_sums: Ints = field(np.int64, 2, MAX_PLAYERS)
