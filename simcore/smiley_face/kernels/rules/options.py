"""The options of the pending decision."""

from simcore.jit.bits import members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.records import Ints
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import (
    ALL_EMOTIONS,
    EMOTIONS,
    EVERYBODY,
    NOTHING,
    ONES,
    PASS,
    PHASE_SHIFT,
    SEAT_PHASES,
    SUITS,
    SUPPORT,
    Card,
    Phase,
    Topic,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import (
    boosts_of,
    card_of,
    counts_as,
    list_pieces,
    occupied,
    seat_of,
    suit_of,
)


@inlined
def others(s: State) -> int:
    """The set of all seats but the deciding one."""
    return ((1 << s.players) - 1) ^ (1 << s.seat)


@inlined
def _eligible(s: State, cx: Context) -> int:
    """The seats whose supporter the deciding seat could be."""
    if not cx.settings.mutual_support and s.table.supported >> s.seat & 1:
        return others(s) & ~(1 << s.table.supporter[s.seat])
    return others(s)


@inlined
def supportable(s: State, cx: Context) -> int:
    if cx.settings.support_needs_gift and not occupied(s) >> s.seat & 1:
        return 0
    return _eligible(s, cx) & ~s.table.supported & (EVERYBODY if cx.settings.support_out_players else s.active)


@inlined
def oustable(s: State, cx: Context) -> int:
    return _eligible(s, cx) & s.table.supported


@inlined
def _list_set(s: State, choices: int) -> int:
    n = 0
    for choice in members(choices):
        s.options[n] = choice
        n += 1
    return n


@kernel
def _with_something_hidden(s: State, tokens: bool) -> int:
    seats = 0
    for seat in range(s.players):
        seats |= ((s.token_set[seat] if tokens else s.hand_size[seat]) != 0) << seat
    return seats & others(s)


@kernel
def _all_but_highest(seats: int) -> int:
    lower = 0
    while seats & (seats - 1):
        lower |= seats & -seats
        seats &= seats - 1
    return lower


@kernel
def _list_targets(s: State, cx: Context) -> int:
    phase = s.phase
    if phase == Phase.GIFT or phase == Phase.TAKE_BACK or phase == Phase.BOOST:
        n = list_pieces(s, 1 << s.seat, ALL_EMOTIONS, s.options)
        if phase == Phase.BOOST or (phase == Phase.GIFT and n and cx.settings.support_needs_gift):
            return n
        s.options[n] = NOTHING
        return n + 1
    if phase == Phase.STEAL_THREE or phase == Phase.STEAL_FOUR:
        return list_pieces(s, others(s), ONES << (2 if phase == Phase.STEAL_THREE else 3), s.options)
    if phase == Phase.SWAP_PLAYED:  # The lower seat's card is named first, so that each pair is offered once.
        return list_pieces(s, _all_but_highest(occupied(s)), ALL_EMOTIONS, s.options)
    if phase == Phase.SWAP_WITH:
        return list_pieces(s, (1 << s.players) - (2 << seat_of(s.picked)), ALL_EMOTIONS, s.options)
    if phase == Phase.SWAP_REWARDS:
        s.options[0], s.options[1] = Card.SWAP_REWARDS, NOTHING
        return 2
    if phase == Phase.PROMOTE_SUIT:
        choices = (1 << SUITS) - 1
    elif phase == Phase.RETURN_CARD:
        choices = s.hand_set[s.seat]
    elif phase == Phase.OUST_SUPPORTER:
        choices = oustable(s, cx)
    else:
        choices = _with_something_hidden(s, phase == Phase.PEEK_TOKENS)
    return _list_set(s, choices)


@inlined
def list_options(s: State, cx: Context) -> int:
    """Fill `options`. Return how many there are, which is 0 for a mischief card with no target."""
    if s.phase != Phase.TURN:
        return _list_targets(s, cx)
    return _list_set(s, s.hand_set[s.seat] & ~(1 << Card.SWAP_REWARDS) | 1 << PASS | supportable(s, cx) << SUPPORT)


@kernel
def key(s: State, cx: Context, option: int) -> int:
    return s.phase << PHASE_SHIFT | s.options[option]


@kernel
def topics(s: State, cx: Context, option: int) -> tuple[int, int]:
    choice = s.options[option] + 0
    if choice == NOTHING:
        return NOBODY, NOBODY
    if s.phase == Phase.GIFT:
        return Topic.GIFT, NOBODY
    if s.phase != Phase.TURN and s.phase != Phase.SWAP_REWARDS:
        return NOBODY, NOBODY
    if choice >= PASS:
        return Topic.PASS if choice == PASS else Topic.SUPPORT, NOBODY
    return Topic.EMOTION if choice < EMOTIONS else Topic.MISCHIEF, Topic.FIRST_CARD + choice


FEATURE_NAMES = ("phase", "verb", "card", "seat", "suit", "counts", "boosts")


@kernel
def features(s: State, cx: Context, option: int, out: Ints) -> None:
    phase, choice, card, seat, suit = s.phase, s.options[option] + 0, NOBODY, NOBODY, NOBODY
    if choice == NOTHING:
        pass
    elif phase == Phase.TURN or phase == Phase.RETURN_CARD or phase == Phase.SWAP_REWARDS:
        card, seat = choice if choice < PASS else NOBODY, max(NOBODY, choice - SUPPORT)
    elif phase == Phase.PROMOTE_SUIT:
        suit = choice
    elif SEAT_PHASES >> phase & 1:
        seat = choice
    else:
        card, seat, out[6] = card_of(choice), seat_of(choice), boosts_of(choice)
    if 0 <= card < EMOTIONS:
        suit, out[5] = suit_of(card), counts_as(s, cx, choice)
    out[0], out[1], out[2], out[3], out[4] = phase, topics(s, cx, option)[0], card, seat, suit
