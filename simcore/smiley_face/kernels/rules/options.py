"""The options of the pending decision."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.smiley_face.kernels.codes import (
    ALL_EMOTIONS,
    EVERYBODY,
    FOURS,
    NOTHING,
    PASS,
    SUITS,
    SUPPORT,
    THREES,
    Card,
    Phase,
)
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import list_pieces, occupied
from simcore.smiley_face.kernels.rules.pieces import seat_of
from simcore.smiley_face.kernels.rules.seats import is_supported, others, seats_above


@inlined
def _eligible(s: State, cx: Context) -> int:
    """The seats whose supporter the deciding seat could be."""
    if not cx.settings.mutual_support and is_supported(s, s.seat):
        return others(s) & ~(1 << s.table.supporter[s.seat])
    return others(s)


@inlined
def supportable(s: State, cx: Context) -> int:
    if cx.settings.support_needs_gift and not occupied(s) >> s.seat & 1:
        return 0
    within_reach = EVERYBODY if cx.settings.support_out_players else s.active
    return _eligible(s, cx) & within_reach & ~s.table.supported


@inlined
def oustable(s: State, cx: Context) -> int:
    return _eligible(s, cx) & s.table.supported


@inlined
def playable(s: State) -> int:
    """The set of cards that the deciding seat can play on its turn."""
    return s.hand_set[s.seat] & ~(1 << Card.SWAP_REWARDS)


@inlined
def _list_set(s: State, choices: int) -> int:
    n = 0
    for choice in members(choices):
        s.options[n] = choice
        n += 1
    return n


@inlined
def _add_nothing(s: State, n: int) -> int:
    s.options[n] = NOTHING
    return n + 1


@inlined
def _list_own_pieces(s: State) -> int:
    return list_pieces(s, 1 << s.seat, ALL_EMOTIONS, s.options)


@kernel
def _with_tokens(s: State) -> int:
    seats = 0
    for seat in range(s.players):
        if s.token_set[seat]:
            seats |= 1 << seat
    return seats


@kernel
def _with_cards(s: State) -> int:
    seats = 0
    for seat in range(s.players):
        if s.hand_size[seat]:
            seats |= 1 << seat
    return seats


@kernel
def _all_but_highest(seats: int) -> int:
    lower = 0
    while count(seats ^ lower) > 1:
        lower |= 1 << lowest(seats ^ lower)
    return lower


@kernel
def _list_targets(s: State, cx: Context) -> int:
    phase = s.phase
    if phase == Phase.GIFT:
        n = _list_own_pieces(s)
        must_give = n > 0 and cx.settings.support_needs_gift != 0
        return n if must_give else _add_nothing(s, n)
    if phase == Phase.PEEK_TOKENS:
        return _list_set(s, _with_tokens(s) & others(s))
    if phase == Phase.PEEK_HAND or phase == Phase.TRADE_HAND:
        return _list_set(s, _with_cards(s) & others(s))
    if phase == Phase.RETURN_CARD:
        return _list_set(s, s.hand_set[s.seat])
    if phase == Phase.BOOST:
        return _list_own_pieces(s)
    if phase == Phase.STEAL_THREE:
        return list_pieces(s, others(s), THREES, s.options)
    if phase == Phase.STEAL_FOUR:
        return list_pieces(s, others(s), FOURS, s.options)
    if phase == Phase.SWAP_PLAYED:  # The lower seat's card is named first, so that each pair is offered once.
        return list_pieces(s, _all_but_highest(occupied(s)), ALL_EMOTIONS, s.options)
    if phase == Phase.SWAP_WITH:
        return list_pieces(s, seats_above(s, seat_of(s.picked)), ALL_EMOTIONS, s.options)
    if phase == Phase.PROMOTE_SUIT:
        return _list_set(s, (1 << SUITS) - 1)
    if phase == Phase.TAKE_BACK:
        return _add_nothing(s, _list_own_pieces(s))
    if phase == Phase.OUST_SUPPORTER:
        return _list_set(s, oustable(s, cx))
    if phase == Phase.SWAP_REWARDS:
        s.options[0] = Card.SWAP_REWARDS
        return _add_nothing(s, 1)
    raise NotImplementedError("No rule lists the options of this phase.")


@inlined
def list_options(s: State, cx: Context) -> int:
    """Fill `options`. Return how many there are, which is 0 for a mischief card with no target."""
    if s.phase != Phase.TURN:
        return _list_targets(s, cx)
    supports = supportable(s, cx) << SUPPORT
    return _list_set(s, playable(s) | 1 << PASS | supports)
