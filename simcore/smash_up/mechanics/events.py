"""The verbs of the `events` table, each with its line in a replay.

A line can name the event's columns, and the phrases that `text/narration.py` makes of them. `card` is the target with
its owner and base, where it has them. `cards` lists the targets of a run of like events.
"""

from dataclasses import dataclass

from simcore.jit.records import codes
from simcore.smash_up.mechanics.rows import Row, by_word


@dataclass(frozen=True, eq=False, kw_only=True)
class Happening(Row):
    undoes: bool = False  # Done to a rival's card in play, it counts towards the `undid` columns.
    listed: bool = False  # A run of them is told in one line.
    heading: bool = False  # Its line is not indented.
    own_move: bool = False  # It is indented as a player's move, although it has a source.


class _Happenings:
    NEW_BASE = Happening(0, "{cards} {come} on the table.", listed=True)
    TURN = Happening(1, "Turn {amount}: {actor}. {board}", heading=True)
    DRAW = Happening(2, "{actor} draws {cards}.", listed=True)
    RESHUFFLE = Happening(3, "{actor} shuffles {amount} discards into a new deck.")
    MULLIGAN = Happening(4, "{actor} shows a hand with no minion, discards it and draws again.")
    PLAY = Happening(5, "{actor} plays {played}{on}.")
    USE = Happening(6, "{actor} uses {source}.", own_move=True)
    ATTACH = Happening(7, "{actor} attaches {source} to {host}.")
    DESTROY = Happening(8, "{card} is destroyed.", undoes=True)
    RETURN = Happening(9, "{card} returns to its owner's hand.", undoes=True)
    DECK_TOP = Happening(10, "{card} goes on top of its owner's deck.", undoes=True)
    DECK_BOTTOM = Happening(11, "{card} goes under its owner's deck.", undoes=True)
    SHUFFLE_IN = Happening(12, "{card} is shuffled into its owner's deck.", undoes=True)
    MOVE = Happening(13, "{other}'s {target} moves to {place}.", undoes=True)
    BOOST = Happening(14, "{card} gets {amount:+} power for a time.")
    COUNTERS = Happening(15, "{card} gets {amount:+} in power counters.")
    TAKE_CONTROL = Happening(16, "{actor} takes control of {card}.")
    CANCEL = Happening(17, "{card} loses its abilities for a time.")
    TAKE = Happening(18, "{other} takes {cards} into their hand.", listed=True)
    DISCARD = Happening(19, "{other} discards {cards}.", listed=True)
    EXTRA = Happening(20, "{actor} gains {extras}.")
    REVEAL = Happening(21, "{actor} reveals {whose}{cards}.", listed=True)
    LOOK = Happening(22, "{actor} looks at {whose}{cards}.", listed=True)
    NAME = Happening(23, "{actor} names {target}.")
    PROTECT = Happening(24, "{card} is saved.")
    IGNORE = Happening(25, "{actor} ignores {place}.")
    BREAKPOINT = Happening(26, "the breakpoint of {place} changes by {amount:+}.")
    SET_BREAKPOINT = Happening(27, "the breakpoint of {place} becomes {amount}.")
    BAN = Happening(28, "{other} cannot play certain cards for a time.")
    GAIN_VP = Happening(29, "{actor} {gains} VP. {board}")
    SCORE = Happening(30, "{place} scores.")
    FIRST = Happening(31, "{actor} is first, with {amount} power.")
    SECOND = Happening(32, "{actor} is second, with {amount} power.")
    THIRD = Happening(33, "{actor} is third, with {amount} power.")
    UNPLACED = Happening(34, "{actor} is fourth, with {amount} power.")
    REPLACE_BASE = Happening(35, "{target} takes the place of {place}.")
    UNAFFECTED = Happening(36, "{card} is not affected.")
    END = Happening(37, "{actor} wins. {board}", heading=True)
    CAPPED = Happening(38, "the game is stopped at a cap, with no winner. {board}", heading=True)
    DRAW_SUPPLY = Happening(39, "{actor} draws {cards} from the shared deck.", listed=True)
    RETURN_SUPPLY = Happening(40, "{other} sends {cards} back to the shared deck.", listed=True)
    GIVE = Happening(41, "{actor} gives {target} to {other}.")
    PENALTY = Happening(42, "{actor} {gains} VP for {target} cards. {board}")
    COPY = Happening(43, "{source} copies the abilities of {card}.")
    REVERT = Happening(44, "{card} has its own abilities again.")
    RELEASE = Happening(45, "{card} goes back to {actor}.")
    SET_POWER = Happening(46, "{card} has a starting power of {amount} for a time.")
    SHIELD = Happening(47, "{card} is protected for a time.")
    SHUFFLE = Happening(48, "{actor} shuffles their deck.")
    NOTE = Happening(49, "{source} notes the number {amount}.")
    EXTRA_TURN = Happening(50, "{actor} gains an extra turn.")
    NEXT_BASE = Happening(51, "{target} will be the next base.")


HAPPENINGS = by_word(_Happenings, Happening)
Log = codes(_Happenings)
UNLOGGED = -1  # In place of one of them.
UNDOES = tuple(row.undoes for row in sorted(HAPPENINGS.values()))  # By code.
