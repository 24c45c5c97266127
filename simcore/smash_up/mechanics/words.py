"""The words for cards, players, bases, numbers and times."""

from simcore.jit.records import codes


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
    THIS, IT, HOST, CHOSEN = range(3, 7)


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
class Cause:
    ANYTHING, PLAYED_CARD, ACTION, MINION, BASE = range(5)


@codes
class Limit:
    NONE, TURN, NAME_PER_TURN, NAME_PER_EVENT = range(4)


@codes
class Until:
    END_OF_TURN, END_OF_YOUR_TURN, YOUR_NEXT_TURN, THEIR_NEXT_TURN, FOREVER = range(5)


@codes
class Harm:
    """The ways of being affected that a protection can name."""

    DESTROY, RETURN, MOVE, DECK, ATTACH, POWER, CONTROL, CANCEL = range(8)


@codes
class Source:
    """Whose abilities a protection stops."""

    ANYTHING, OTHERS_CARDS, OTHERS_ACTIONS, OTHERS_MINIONS = range(4)
