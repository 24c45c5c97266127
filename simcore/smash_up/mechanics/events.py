"""The verbs of the `events` table."""

from dataclasses import dataclass

from simcore.jit.records import codes
from simcore.smash_up.mechanics.rows import Row, by_word


@dataclass(frozen=True, eq=False, kw_only=True)
class Happening(Row):
    undoes: bool = False  # Done to a rival's card in play, it counts towards the `undid` columns.


class _Happenings:
    NEW_BASE = Happening(0)
    TURN = Happening(1)
    DRAW = Happening(2)
    RESHUFFLE = Happening(3)
    MULLIGAN = Happening(4)
    PLAY = Happening(5)
    USE = Happening(6)
    ATTACH = Happening(7)
    DESTROY = Happening(8, undoes=True)
    RETURN = Happening(9, undoes=True)
    DECK_TOP = Happening(10, undoes=True)
    DECK_BOTTOM = Happening(11, undoes=True)
    SHUFFLE_IN = Happening(12, undoes=True)
    MOVE = Happening(13, undoes=True)
    BOOST = Happening(14)
    COUNTERS = Happening(15)
    TAKE_CONTROL = Happening(16)
    CANCEL = Happening(17)
    TAKE = Happening(18)
    DISCARD = Happening(19)
    EXTRA = Happening(20)
    REVEAL = Happening(21)
    LOOK = Happening(22)
    NAME = Happening(23)
    PROTECT = Happening(24)
    IGNORE = Happening(25)
    BREAKPOINT = Happening(26)
    SET_BREAKPOINT = Happening(27)
    BAN = Happening(28)
    GAIN_VP = Happening(29)
    SCORE = Happening(30)
    FIRST = Happening(31)
    SECOND = Happening(32)
    THIRD = Happening(33)
    UNPLACED = Happening(34)
    REPLACE_BASE = Happening(35)
    UNAFFECTED = Happening(36)
    END = Happening(37)
    CAPPED = Happening(38)


HAPPENINGS = by_word(_Happenings, Happening)
Log = codes(_Happenings)
UNLOGGED = -1  # In place of one of them.
UNDOES = tuple(row.undoes for row in sorted(HAPPENINGS.values()))  # By code.
