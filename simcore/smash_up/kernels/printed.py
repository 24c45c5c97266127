"""The records that hold the rules: cards and bases as printed, and the parts of their abilities."""

import numpy as np

from simcore.jit.records import Ints, Record, field


class Guarded(Record):
    """A row that applies only while its conditions hold. `first_x` and `last_x` are a range, with the last excluded."""

    first_condition: int = field(np.int16)
    last_condition: int = field(np.int16)


class Text(Record):
    """A card's abilities."""

    triggers: int = field(np.int64)  # The set of `When` codes that it answers in play,
    specials: int = field(np.int64)  # and from a hand or a discard pile.
    effects: int = field(np.int64)  # The set of its ongoing `Effect` codes.
    marks: int = field(np.int32)  # A set of `Mark` codes.
    first_ability: int = field(np.int16)
    last_ability: int = field(np.int16)
    on_play: int = field(np.int16)  # Its ability when played. Row 0 has no steps.
    first_modifier: int = field(np.int16)
    last_modifier: int = field(np.int16)
    attaches: int = field(np.int8)  # An `Attaches` code. If it does, that is the first step of `on_play`.


class Printed(Text):
    """A card or base as printed."""

    tags: int = field(np.int64)
    first_play_if: int = field(np.int16)  # Conditions.
    last_play_if: int = field(np.int16)
    power: int = field(np.int16)
    breakpoint: int = field(np.int16)
    vp: Ints = field(np.int16, 3)
    name: int = field(np.int16)  # Cards that are printed with one name have one number, whatever their factions.
    topic: int = field(np.int16)  # What an agent is forbidden it by. Two cards share one only if both are blanks.
    kind: int = field(np.int16)  # For a base, its row in the tallies.
    faction: int = field(np.int8)
    type: int = field(np.int8)
    copies: int = field(np.int8)
    playable: int = field(np.int8)  # By a regular play or a general extra.
    boosts: int = field(np.int8)  # It can raise power.
    revives: int = field(np.int8)  # One of its modifiers lets it be played from the discard pile.
    needs: int = field(np.int16)  # A set of `Need` codes.


class Where(Record):
    """Picks out bases."""

    place: int = field(np.int32)
    holding: int = field(np.int32)


class Selector(Guarded):
    """Picks out cards. Its conditions are read for each of them. Row 0 picks none."""

    at: Where = field(Where)
    min_power: int = field(np.int16)
    max_power: int = field(np.int16)
    min_value: int = field(np.int16)  # A computed limit on power, or 0.
    max_value: int = field(np.int16)
    own_name: int = field(np.int16)  # That of the card on which it is printed, which a copy does not change.
    computed: int = field(np.int8)  # It has a computed limit, or conditions.
    ref: int = field(np.int8)
    zone: int = field(np.int8)
    in_hand: int = field(np.int8)  # The piles that it looks in.
    in_deck: int = field(np.int8)
    in_discards: int = field(np.int8)
    type: int = field(np.int8)
    whose: int = field(np.int8)
    bare: int = field(np.int8)  # It is a reference and nothing more.
    bounded: int = field(np.int8)  # It has a constant limit on power.
    detailed: int = field(np.int8)  # It uses any field below,
    intricate: int = field(np.int8)  # and one that `filters._fits` tests.
    other: int = field(np.int8)
    but: int = field(np.int8)  # A `Ref` to cards that it leaves out.
    owner: int = field(np.int8)
    boosting: int = field(np.int8)
    played: int = field(np.int8)
    attaches: int = field(np.int8)
    name: int = field(np.int8)
    tag: int = field(np.int8)
    chosen_faction: int = field(np.int8)
    attached_to: int = field(np.int8)
    host_ref: int = field(np.int8)  # The same as a `Ref`, if it is one.
    having: int = field(np.int8)
    rank: int = field(np.int8)
    per: int = field(np.int8)
    unless_all_equal: int = field(np.int8)


class Value(Record):
    """stat // per * times + plus. Row 0 is 0."""

    stat: int = field(np.int16)
    cards: int = field(np.int16)  # The selector that it measures, or 0.
    per: int = field(np.int16)
    times: int = field(np.int16)
    plus: int = field(np.int16)
    whose: int = field(np.int8)  # The players and bases over which a stat is added up.
    at: int = field(np.int8)
    highest: int = field(np.int8)  # A set of `Group` codes. Only the group with the highest total counts.


class Condition(Record):
    """Three values, of which the first must lie between the others."""

    value: int = field(np.int16)
    at_least: int = field(np.int16)
    at_most: int = field(np.int16)


class Step(Guarded):
    to: Where = field(Where)
    first_who_if: int = field(np.int16)  # Conditions.
    last_who_if: int = field(np.int16)
    row: int = field(np.int16)  # Its own.
    do: int = field(np.int16)
    cards: int = field(np.int16)
    amount: int = field(np.int16)
    most: int = field(np.int16)  # A value: how many cards to pick.
    least: int = field(np.int16)  # How many of them are compulsory.
    target: int = field(np.int16)  # The next step.
    first_jump: int = field(np.int16)  # EITHER is followed by a JUMP to each branch. Its `target` is past them all.
    modifier: int = field(np.int16)  # What it makes last.
    budget: int = field(np.int16)  # A value: the most power that its picks may have together. Or 0.
    banked: int = field(np.int16)  # For an extra that is kept, what a `Grant` cannot hold of its selector. Or 0.
    onto: int = field(np.int8)  # A `Ref` to the minions to which an action that it plays must be attached.
    manner: int = field(np.int8)  # How it plays cards.
    at_once: int = field(np.int8)  # Its extras cannot be kept.
    chooses: int = field(np.int8)  # The cards that it plays become the chosen ones.
    per_card: int = field(np.int8)  # Its amount is read for each card.
    in_order: int = field(np.int8)  # It puts cards in a deck one by one, in an order that only its player sees.
    counting: int = field(np.int8)  # It shows cards until `amount` of them fit `cards`.
    bottom: int = field(np.int8)
    discarding: int = field(np.int8)
    idle: int = field(np.int8)  # Even a branch that would do nothing is offered.
    reaches: int = field(np.int8)  # A reference of its may mean an action that is still resolving.
    narrows: int = field(np.int8)  # Each pick limits the later ones.
    one_per_player: int = field(np.int8)
    branches: int = field(np.int8)
    reads_power: int = field(np.int8)
    singly: int = field(np.int8)  # It acts on each card as soon as that is picked.
    once_each: int = field(np.int8)  # A card that it has played cannot be picked again from the pile that it goes to.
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
    # From its verb's row.
    spaces: int = field(np.int8)  # Those of its `zones`.
    picks: int = field(np.int8)
    fits: int = field(np.int8)
    moves: int = field(np.int8)
    plays: int = field(np.int8)
    ordered: int = field(np.int8)
    affects: int = field(np.int8)  # It has a `harm`.
    harm: int = field(np.int8)
    sends: int = field(np.int8)
    shuffles: int = field(np.int8)
    only_lasts: int = field(np.int8)  # Its modifier is all that it does to the cards that it picks.
    raises: int = field(np.int8)
    instead: int = field(np.int8)
    logs: int = field(np.int16)


class Ability(Guarded):
    first_step: int = field(np.int16)
    last_step: int = field(np.int16)
    of: int = field(np.int16)  # What the event's card must be, or 0.
    goes: int = field(np.int16)  # A set of `Went` codes.
    grouped: int = field(np.int8)  # It answers once for all the events of one ability and one actor.
    rescues: int = field(np.int8)  # It takes the place of an event only by choice, at a cost or within a limit.
    when: int = field(np.int8)
    zone: int = field(np.int8)
    by: int = field(np.int8)
    at: int = field(np.int8)
    cause: int = field(np.int8)
    who: int = field(np.int8)
    optional: int = field(np.int8)
    special: int = field(np.int8)
    limit: int = field(np.int8)
    number: int = field(np.int8)  # Its place among its card's abilities.
    # From its trigger's row.
    by_choice: int = field(np.int8)
    instead: int = field(np.int8)
    outlasts: int = field(np.int8)


class Modifier(Guarded):
    """An ongoing effect, or what a step makes last. The first rows are a bare one for each `Effect`, in order."""

    at: Where = field(Where)
    cards: int = field(np.int16)
    amount: int = field(np.int16)
    against: int = field(np.int32)  # A set of `Harm` codes.
    effect: int = field(np.int8)
    manners: int = field(np.int8)  # The set of `Manner` codes that a ban covers.
    onto: int = field(np.int8)  # As a step's.
    any_time: int = field(np.int8)  # It allows a play from the discards outside the Play phase too.
    per_card: int = field(np.int8)
    for_holder: int = field(np.int8)  # To a protection, "others" are the rivals of its own card's controller.
    who: int = field(np.int8)
    source: int = field(np.int8)
    spent: int = field(np.int8)  # The protection destroys its own card.
    sheds: int = field(np.int8)  # It destroys the attached actions that it would stop.
    tag: int = field(np.int8)
    affects: int = field(np.int8)  # Protection from `harm` keeps it off a card.
    harm: int = field(np.int8)


class Faction(Record):
    first_card: int = field(np.int16)
    first_base: int = field(np.int16)  # Its cards end here.
    last_base: int = field(np.int16)
    target_vp: int = field(np.int16)  # Or 0 for the game's.
    bases_always: int = field(np.int8)
    bases_if_playing: int = field(np.int8)
