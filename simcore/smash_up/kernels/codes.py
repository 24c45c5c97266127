"""Smash Up's capacities and codes. Most codes are the words of a faction file, in capitals."""

from simcore.jit.records import codes

MAX_PLAYERS = 4
MAX_BASES = 6  # On the table.
MAX_PILE = 62  # Cards of one owner, or bases in one game: a set of them fits in an int64.
MAX_ABILITIES = 4  # On one card.
MAX_TAGS = 62
MAX_FACTIONS = 62
MAX_PRINTED = 2000
MAX_BASE_KINDS = 256
MAX_ROWS = 8000  # In each of the tables of abilities, steps, selectors, values, conditions and modifiers.

# A game that needs more of any of these ends as capped.
MAX_FRAMES = 24
MAX_TRIGGERS = 48
MAX_GRANTS = 16
MAX_LASTING = 24
MAX_TICKS = 20_000  # Interpreter steps in one turn, which stops loops that have no decision in them.

MAX_SCORE = 1_000_000
MAX_AMOUNT = 999  # Every computed amount and power is held within this, so that no sum can overflow its field.

# A card is found by a space and an index in it. The spaces from 0 are the seats' own cards.
BASES = MAX_PLAYERS  # The space of the base cards.
PLAY = BASES + 1  # The space of the slots: each is one stay of a card or base on the table.
SPACES = PLAY + 1
SLOTS = 61  # No game uses the slot after these.
NO_SLOT = 62
NO_BASE = 7
NO_SEAT = 7
NO_FACTION = MAX_FACTIONS
NO_TAG = MAX_TAGS
NO_LIMIT = 9999

VERB_TOPICS = ("mulligan", "minion", "action", "special")  # What an agent can be forbidden, besides cards.


@codes
class Type:
    MINION, ACTION, ANY, BASE, BLANK = range(5)


@codes
class Zone:
    PLAY, HAND, DECK, DISCARD, BASE_DECK = range(5)
    WHEREVER = 5  # Only with a reference.


@codes
class Ref:
    NONE, THIS, IT, HOST, CHOSEN, REVEALED = range(6)


@codes
class Who:
    YOU, OTHERS, EVERYONE, CHOSEN, CURRENT, ACTOR, ITS_OWNER, ITS_CONTROLLER, HOST_CONTROLLER = range(9)
    WINNERS, FIRST_WINNER, RUNNERS_UP, LOSERS, PRESENT = range(9, 14)


@codes
class Place:
    ANY, HERE, ELSEWHERE, CHOSEN, EVENT = range(5)


@codes
class Holding:
    ANYTHING, YOUR_MINION, NO_MINION_OF_YOURS, YOUR_ACTION, OTHERS_MINION = range(5)


@codes
class Name:
    ANY, SAME, DIFFERENT, CHOSEN = range(4)


@codes
class AttachedTo:
    ANYTHING, BASE, MINION = range(3)
    THIS, IT, HOST, CHOSEN = range(3, 7)  # In the order of `Ref`.


@codes
class Having:
    ANYTHING, COUNTERS, ACTION = range(3)


@codes
class Rank:
    NONE, HIGHEST, LOWEST = range(3)


@codes
class Per:
    ALL, BASE, PLAYER = range(3)


@codes
class Same:
    NOTHING, NAME, BASE = range(3)


@codes
class Stat:
    NUMBER, COUNT, POWER, COUNTERS, VP, YOUR_TURN, MINIONS_PLAYED, ACTIONS_PLAYED, DONE, BREAKPOINT = range(10)


@codes
class When:
    PLAY, YOUR_TURN, TALENT, TURN_START, TURN_END = range(5)
    BEFORE_SCORING, ON_SCORING, AFTER_SCORING, BASE_REPLACED = range(5, 9)
    PLAYED, DESTROYED, MOVED, RETURNED, DISCARDED, AFFECTED, WOULD_BE_DESTROYED = range(9, 16)


@codes
class Effect:
    """Ongoing effects. They continue the numbers of `When`: both are traits by which cards in play are indexed."""

    POWER, PLAYER_POWER, BREAKPOINT, SET_BREAKPOINT, PROTECT, BAN, EXTRA = range(16, 23)
    PLAY_FROM_DISCARD, TAG, IGNORE_BASE, CANCEL = range(23, 27)


IS_MINION = 27
VOLATILE = 28  # Its ongoing effects depend on more than the table and whose turn it is.
HAS_RULES = 29  # It has an ongoing effect that must be up to date before anything is played or picked.
TURN_BOUND = 30  # They depend on whose turn it is.
AURA = 31  # The arrival of a plain minion anywhere can change what they do to power,
LOCAL_AURA = 32  # or only at its own base.
SELF_CENTRED = 33  # It answers no event about another card.
WARDS = 34  # It has a protection that works against ongoing effects.
TRAITS = 35
# The traits that change power or breakpoints.
POWERS = 1 << Effect.POWER | 1 << Effect.TAG | 1 << Effect.PLAYER_POWER | 1 << Effect.BREAKPOINT
POWERS |= 1 << Effect.SET_BREAKPOINT | 1 << Effect.CANCEL | 1 << Effect.IGNORE_BASE


@codes
class Cause:
    ANYTHING, PLAYED_CARD, ACTION, MINION, BASE = range(5)


@codes
class Limit:
    NONE, TURN, NAME_PER_TURN, NAME_PER_EVENT = range(4)


@codes
class Until:
    END_OF_TURN, END_OF_YOUR_TURN, YOUR_NEXT_TURN, THEIR_NEXT_TURN, FOREVER = range(5)


@codes
class Do:
    # Verbs that pick cards. Those up to PLAY affect a card in play, so protection applies.
    DESTROY, RETURN, DECK_TOP, DECK_BOTTOM, SHUFFLE_IN, MOVE, ATTACH, BOOST, ADD_COUNTERS = range(9)
    MOVE_COUNTERS, REATTACH, TAKE_CONTROL, CANCEL, PLAY = range(9, 14)
    EXTRA, TAKE, DISCARD, CHOOSE, ARRANGE, REPLACE_BASE = range(14, 20)
    # Verbs that pick something else.
    CHOOSE_BASE, ATTACH_TO_BASE, CHOOSE_PLAYER, CHOOSE_FACTION, EITHER = range(20, 25)
    # Verbs that pick nothing.
    DRAW, DRAW_UP_TO, GAIN_VP, REVEAL, LOOK, BREAKPOINT, SET_BREAKPOINT, BAN, MAY_IGNORE_BASE, JUMP = range(25, 35)


@codes
class Harm:
    """The ways of being affected that a protection can name."""

    DESTROY, RETURN, MOVE, DECK, ATTACH, POWER, CONTROL, CANCEL = range(8)


@codes
class Source:
    """Whose abilities a protection stops."""

    ANYTHING, OTHERS_CARDS, OTHERS_ACTIONS, OTHERS_MINIONS = range(4)


@codes
class Phase:
    """What a turn does next, once nothing is resolving."""

    MULLIGAN, START, OPEN_PLAY, PLAY, SCORE, RANK, AFTER_SCORING, CLEAR_BASE, DRAW, END, NEXT_TURN = range(11)


@codes
class Stage:
    """What a frame does next."""

    STEP, ACTOR, CONFIRM, PICK, GUARD, COMPULSORY, OPTIONAL = range(7)


@codes
class Choice:
    """The kinds of option."""

    STOP, YES, PLAY, USE, TRIGGER, CARD, BASE, PLAYER, FACTION, BRANCH = range(10)
    MULLIGAN, SCORE, IGNORE, FOLLOW, SPEND = range(10, 15)


@codes
class Mulligan:
    OPTIONAL, COMPULSORY, NEVER = range(3)


@codes
class Log:
    """The verbs of the `events` table."""

    NEW_BASE, TURN, DRAW, RESHUFFLE, MULLIGAN, PLAY, USE, ATTACH, DESTROY, RETURN = range(10)
    DECK_TOP, DECK_BOTTOM, SHUFFLE_IN, MOVE, BOOST, COUNTERS, TAKE_CONTROL, CANCEL, TAKE, DISCARD = range(10, 20)
    EXTRA, REVEAL, LOOK, NAME, PROTECT, IGNORE, BREAKPOINT, SET_BREAKPOINT, BAN, GAIN_VP = range(20, 30)
    SCORE, FIRST, SECOND, THIRD, UNPLACED, REPLACE_BASE, UNAFFECTED, END, CAPPED = range(30, 39)
