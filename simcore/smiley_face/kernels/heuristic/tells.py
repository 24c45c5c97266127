"""Search's guess at the rivals' hands. Players spend poor cards first, so what is left is far from a random draw."""

from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, grown, if_below, load, most, spread, store, where, wide
from simcore.kernels.rng import next_bits
from simcore.smiley_face.kernels.codes import CARDS, LAST_RANK, PEEKS, VALUES, Stream
from simcore.smiley_face.kernels.heuristic.codes import SIGNS, SORTS, Sign
from simcore.smiley_face.kernels.heuristic.lanes import at_most, only
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import area_scores, counts_as
from simcore.smiley_face.kernels.rules.pieces import is_emotion, is_mischief, suit_of, value_of
from simcore.smiley_face.kernels.view.reshuffling import deal_unseen, gather_unseen

SWEEPS = 6  # How often each dealt card is offered an exchange.
# Signs run from 0 to 1, also under rules with larger numbers.
HIGH_SCORE = 16.0
HIGH_COUNT = 6.0
_BITS = 24  # One random number gives two of this size.
_MASK = (1 << _BITS) - 1


@inlined
def sort_of(s: State, card: int) -> int:
    """A card's place among the SORTS."""
    if is_mischief(card):
        return SORTS - CARDS + card
    tier = 0 if suit_of(card) == s.ranks[0] else 1
    if suit_of(card) == s.ranks[LAST_RANK]:
        tier = 2
    return tier * VALUES + value_of(card) - 1


@kernel
def note_signs(s: State, cx: Context, m: Mind) -> None:
    last_counts = spread(0.0)
    mischievous = 0
    for seat in range(s.players):
        last = s.table.last_played[seat] - 1
        if is_emotion(last):
            last_counts += only(seat, min(counts_as(s, cx, last), HIGH_COUNT))
        elif is_mischief(last) and not PEEKS >> last & 1:
            mischievous |= 1 << seat
    full = cx.settings.hand_size[s.players]
    spent = most(1.0 - load(s.hand_size) / full, 0.0)
    shown = at_most(area_scores(s, cx) / HIGH_SCORE, 1.0)
    store(m.signs[Sign.ALWAYS], spread(1.0))
    store(m.signs[Sign.OUT], where(s.active, 0.0, 1.0))
    store(m.signs[Sign.KEPT], load(s.kept) / full)
    store(m.signs[Sign.SPENT], where(s.active, spent, 0.0))
    store(m.signs[Sign.SHOWN], where(s.active, shown, 0.0))
    store(m.signs[Sign.LAST_COUNT], where(s.active, last_counts / HIGH_COUNT, 0.0))
    store(m.signs[Sign.LAST_MISCHIEF], where(s.active & mischievous, 1.0, 0.0))


@inlined
def sign_for(s: State, cx: Context, m: Mind, card: int, sign: int) -> Lanes:
    if sign != Sign.BELOW_LAST:
        return load(m.signs[sign])
    amount = counts_as(s, cx, card) if is_emotion(card) else HIGH_COUNT
    return if_below((amount + 0.5) / HIGH_COUNT, load(m.signs[Sign.LAST_COUNT]), 1.0, 0.0)


@inlined
def _offer_exchange(s: State, cx: Context, m: Mind, place: int, size: int) -> None:
    """Exchange a dealt card with a random one of the first `size`, by the Metropolis rule."""
    bits = next_bits(s.streams, Stream.DECK)
    other = ((bits & _MASK) * size) >> _BITS
    luck = (bits >> _BITS & _MASK) / (1 << _BITS)
    card, other_card = s.deck[place], s.deck[other]
    holder, other_holder = cx.holders[place], cx.holders[other]
    before = luck * m.likely[card, holder] * m.likely[other_card, other_holder]
    after = wide(m.likely[card, other_holder]) * wide(m.likely[other_card, holder])
    s.deck[place], s.deck[other] = (other_card, card) if before < after else (card, other_card)


@kernel
def guess(s: State, cx: Context, m: Mind, seat: int, seed: int) -> None:
    """Deal at random, then exchange cards until each deal is as likely as its odds."""
    note_signs(s, cx, m)
    for card in range(CARDS):
        tells = m.tells[sort_of(s, card)]
        power = spread(0.0)
        for sign in range(SIGNS):
            power += sign_for(s, cx, m, card, sign) * tells[sign]
        store(m.likely[card], where(1 << seat, 1.0, grown(power)))
    size = gather_unseen(s, cx, seat, seed)
    for _ in range(SWEEPS):
        for place in range(s.n_deck, size):
            _offer_exchange(s, cx, m, place, size)
    deal_unseen(s, cx, size)
    s.no_refills = 1  # Search stops as the next round starts.
