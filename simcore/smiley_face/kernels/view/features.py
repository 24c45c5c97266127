"""What each option means: its key, the topics by which it can be forbidden, and its features."""

from simcore.jit.compiler import kernel
from simcore.jit.records import Ints, code_names, codes
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import (
    NOTHING,
    PASS,
    PHASE_SHIFT,
    PIECE_PHASES,
    SEAT_PHASES,
    SUPPORT,
    Phase,
    Topic,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import counts_as
from simcore.smiley_face.kernels.rules.pieces import (
    boosts_of,
    card_of,
    is_emotion,
    is_mischief,
    is_support,
    seat_of,
    suit_of,
)


@codes
class Feature:
    """The places are public: keep them, and only append."""

    PHASE, VERB, CARD, SEAT, SUIT, COUNTS, BOOSTS = range(7)


FEATURE_NAMES = tuple(code_names(Feature).values())


@kernel
def key(s: State, cx: Context, option: int) -> int:
    return s.phase << PHASE_SHIFT | s.options[option]


@kernel
def topics(s: State, cx: Context, option: int) -> tuple[int, int]:
    choice = s.options[option]
    if choice == NOTHING:
        return NOBODY, NOBODY
    if s.phase == Phase.GIFT:
        return Topic.GIFT, NOBODY
    if s.phase != Phase.TURN and s.phase != Phase.SWAP_REWARDS:  # A card can be forbidden, but not its targets.
        return NOBODY, NOBODY
    if is_emotion(choice):
        return Topic.EMOTION, Topic.FIRST_CARD + choice
    if is_mischief(choice):
        return Topic.MISCHIEF, Topic.FIRST_CARD + choice
    if choice == PASS:
        return Topic.PASS, NOBODY
    if is_support(choice):
        return Topic.SUPPORT, NOBODY
    raise NotImplementedError("This option of a turn has no topic.")


@kernel
def _describe_card(s: State, cx: Context, card: int, out: Ints) -> None:
    out[Feature.CARD] = card
    if is_emotion(card):
        out[Feature.SUIT] = suit_of(card)
        out[Feature.COUNTS] = counts_as(s, cx, card)


@kernel
def _describe_piece(s: State, cx: Context, piece: int, out: Ints) -> None:
    out[Feature.CARD] = card_of(piece)
    out[Feature.SEAT] = seat_of(piece)
    out[Feature.SUIT] = suit_of(card_of(piece))
    out[Feature.COUNTS] = counts_as(s, cx, piece)
    out[Feature.BOOSTS] = boosts_of(piece)


@kernel
def features(s: State, cx: Context, option: int, out: Ints) -> None:
    phase = s.phase
    choice = s.options[option]
    verb, _ = topics(s, cx, option)
    out[Feature.PHASE] = phase
    out[Feature.VERB] = verb
    out[Feature.CARD] = out[Feature.SEAT] = out[Feature.SUIT] = NOBODY
    if choice == NOTHING or verb == Topic.PASS:
        return
    if verb == Topic.SUPPORT:
        out[Feature.SEAT] = choice - SUPPORT
    elif verb == Topic.EMOTION or verb == Topic.MISCHIEF or phase == Phase.RETURN_CARD:
        _describe_card(s, cx, choice, out)
    elif PIECE_PHASES >> phase & 1:
        _describe_piece(s, cx, choice, out)
    elif SEAT_PHASES >> phase & 1:
        out[Feature.SEAT] = choice
    elif phase == Phase.PROMOTE_SUIT:
        out[Feature.SUIT] = choice
    else:
        raise NotImplementedError("The options of this phase have no features.")
