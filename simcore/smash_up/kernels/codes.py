"""Smash Up's capacities, and the codes that are no words of a faction file. Those are in `mechanics/`."""

from simcore.jit.records import code_names, codes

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

MAX_BUNDLES = 10  # In one deck. A further one takes the place of the last.
SHORT_TURN = 16  # Only after so many decisions,
SHALLOW_TURN = 4  # or within more frames than this, is a move checked for going round in circles,
MAX_REMEMBERED = 128  # against the last so many.
MAX_CHOICES = 64  # Kinds of option.

MAX_EXTRA_TURNS = 99  # Owed to one seat.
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
NO_NAME = 0  # Names are numbered from 1.
EVERY_SLOT = (1 << NO_SLOT) - 1

# The bits at which the parts of a packed option begin. Its kind comes first.
SPACE_BIT, INDEX_BIT, BASE_BIT, EXTRA_BIT = 6, 9, 15, 18


@codes
class Topic:
    """What an agent can be forbidden, besides cards."""

    MULLIGAN, MINION, ACTION, SPECIAL = range(4)


VERB_TOPICS = tuple(code_names(Topic).values())


@codes
class Mark:
    """What the engine notes about a card's abilities, to know when it can skip work."""

    VOLATILE = 0  # Its ongoing effects depend on more than the table and whose turn it is.
    HAS_RULES = 1  # It has an ongoing effect that must be up to date before anything is played or picked.
    TURN_BOUND = 2  # Its ongoing effects depend on whose turn it is.
    AURA = 3  # The arrival of a plain minion anywhere can change what they do to power,
    LOCAL_AURA = 4  # or only at its own base.
    SELF_CENTRED = 5  # It answers no event about another card.
    WARDS = 6  # It has a protection that works against ongoing effects,
    WEIGHS = 7  # and that depends on power.


MARKS = len(code_names(Mark))


@codes
class Manner:
    """How a card is played, or where it is then attached. A ban has a set of these."""

    REGULAR, EXTRA, SPECIAL, ONTO_BASE, ONTO_MINION = range(5)


WENT_BIT = 8  # In an event's set of causes, the bit of where a card went is this plus its `Went` code.


@codes
class Phase:
    """What a turn does next, once nothing is resolving."""

    MULLIGAN, START, OPEN_PLAY, PLAY, SCORE, RANK, AFTER_SCORING, CLEAR_BASE, DRAW, END, NEXT_TURN = range(11)
    NEW_BASE = 11  # Only if a card answers the clearing of the old one.


@codes
class Stage:
    """What a frame does next."""

    STEP, ACTOR, CONFIRM, PICK, GUARD, COMPULSORY, OPTIONAL = range(7)


@codes
class Choice:
    """The kinds of option. Their numbers are public, as are those of `Phase`: only append."""

    STOP, YES, PLAY, USE, TRIGGER, CARD, BASE, PLAYER, FACTION, BRANCH = range(10)
    MULLIGAN, SCORE, IGNORE, FOLLOW, SPEND = range(10, 15)


@codes
class Mulligan:
    OPTIONAL, COMPULSORY, NEVER = range(3)
