"""The effects that a modifier can have: while its card is in play, or, if a step made it, until a set time."""

from dataclasses import dataclass

from simcore.jit.records import codes
from simcore.smash_up.mechanics.rows import Row, by_word
from simcore.smash_up.mechanics.words import Harm

POWER_SUMMED = 50  # The layer at which the minions' powers become final.


@dataclass(frozen=True, eq=False, kw_only=True)
class Influence(Row):
    keys: tuple[str, ...] = ()  # Those that it takes, beyond `if`.
    who: str = "you"  # The defaults of these two keys.
    at: str = "here"
    signed: bool = False  # Its amount may be negative.
    # Its place in the order in which `layers.py` works the table out. Without one, it is looked up where it matters.
    layer: int | None = None
    harm: int | None = None  # The kind of protection that keeps it off a card.
    about_plays: bool = False  # It says what may be played, so its `cards` are those in a hand or a pile.
    about_rules: bool = False  # It decides whose abilities work.


_PLAYS = ("who", "at", "cards")


class _Effects:
    POWER = Influence(0, keys=("cards", "amount"), signed=True, layer=40, harm=Harm.POWER)
    PLAYER_POWER = Influence(1, keys=("who", "at", "amount"), signed=True, layer=60)
    BREAKPOINT = Influence(2, keys=("at", "amount"), signed=True, layer=80)
    SET_BREAKPOINT = Influence(3, keys=("at", "amount"), layer=70)
    PROTECT = Influence(4, keys=("cards", "against", "from", "spent", "sheds"))
    BAN = Influence(5, keys=_PLAYS, who="others", at="any", about_plays=True)
    EXTRA = Influence(6, keys=(*_PLAYS, "amount"), at="any", about_plays=True)
    PLAY_FROM_DISCARD = Influence(7, keys=_PLAYS, at="any", about_plays=True)
    TAG = Influence(8, keys=("cards", "tag"), layer=30)
    IGNORE_BASE = Influence(9, keys=("who", "at"), who="everyone", layer=20, about_rules=True)
    CANCEL = Influence(10, keys=("cards",), layer=10, harm=Harm.CANCEL, about_rules=True)
    # A player may ignore the base of a card. Its amount is 1 if they have chosen to ignore its ongoing effects.
    MAY_IGNORE_BASE = Influence(11, written=False, layer=15)
    # When it ends, its card goes back to the seat that is its amount.
    LOAN = Influence(12, written=False)


EFFECTS = by_word(_Effects, Influence)
Effect = codes(_Effects)

_LAYERS = sorted((row.layer, row.code) for row in EFFECTS.values() if row.layer is not None)
CARD_LAYERS = tuple(code for layer, code in _LAYERS if layer < POWER_SUMMED)
BASE_LAYERS = tuple(code for layer, code in _LAYERS if layer > POWER_SUMMED)
LAYERED = sum(1 << code for _, code in _LAYERS)  # The set of effects that can change power or breakpoints.
