"""Search's guess at the rivals' hands. Players spend poor cards first, so what is left is far from a random draw."""

from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, grown, if_below, load, most, spread, store, where
from simcore.kernels.rng import next_bits
from simcore.smiley_face.kernels.codes import CARDS, EMOTIONS, SIGNS, Card, Sign, Stream
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.heuristic.stakes import only
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import area_scores, counts_as, sort_of
from simcore.smiley_face.kernels.view.hidden import deal_unseen, gather_unseen

SWEEPS = 6  # How often each dealt card is offered an exchange.
HIGH_SCORE, HIGH_COUNT = 16.0, 6.0  # Signs run from 0 to 1, also under rules with larger numbers.


@kernel
def note_signs(s: State, cx: Context) -> None:
    full, counts, mischief = cx.settings.hand_size[s.players], spread(0.0), 0
    for seat in range(s.players):
        last = s.table.last_played[seat] - 1
        counts += only(seat, min(counts_as(s, cx, last), HIGH_COUNT) if 0 <= last < EMOTIONS else 0.0)
        mischief |= (last > Card.PEEK_HAND) << seat
    shown = area_scores(s, cx) / HIGH_SCORE
    store(cx.signs[Sign.ALWAYS], spread(1.0))
    store(cx.signs[Sign.OUT], where(s.active, 0.0, 1.0))
    store(cx.signs[Sign.KEPT], load(s.kept) / full)
    store(cx.signs[Sign.SPENT], where(s.active, most(1.0 - load(s.hand_size) / full, 0.0), 0.0))
    store(cx.signs[Sign.SHOWN], where(s.active, if_below(shown, 1.0, shown, 1.0), 0.0))
    store(cx.signs[Sign.LAST_COUNT], where(s.active, counts / HIGH_COUNT, 0.0))
    store(cx.signs[Sign.LAST_MISCHIEF], where(s.active & mischief, 1.0, 0.0))


@inlined
def sign_for(s: State, cx: Context, card: int, sign: int) -> Lanes:
    if sign != Sign.BELOW_LAST:
        return load(cx.signs[sign])
    count = counts_as(s, cx, card) if card < EMOTIONS else HIGH_COUNT
    return if_below((count + 0.5) / HIGH_COUNT, load(cx.signs[Sign.LAST_COUNT]), 1.0, 0.0)


@kernel
def guess(s: State, cx: Context, m: Mind, seat: int, seed: int) -> None:
    """Deal at random, then exchange cards by the Metropolis rule until each deal is as likely as its odds."""
    note_signs(s, cx)
    for card in range(CARDS):
        power, tells = spread(0.0), m.tells[sort_of(s, card)]
        for sign in range(SIGNS):
            power += sign_for(s, cx, card, sign) * tells[sign]
        store(cx.likely[card], where(1 << seat, 1.0, grown(power)))
    size = gather_unseen(s, cx, seat, seed)
    for _ in range(SWEEPS):
        for place in range(s.n_deck, size):
            bits = next_bits(s.streams, Stream.DECK)
            other, luck = ((bits & 0xFFFFFF) * size) >> 24, (bits >> 24 & 0xFFFFFF) / 0x1000000
            card, holder, other_card, other_holder = s.deck[place], cx.holders[place], s.deck[other], cx.holders[other]
            before = luck * cx.likely[card, holder] * cx.likely[other_card, other_holder]
            exchanged = before < 1.0 * cx.likely[card, other_holder] * cx.likely[other_card, holder]
            s.deck[place], s.deck[other] = (other_card, card) if exchanged else (card, other_card)
    deal_unseen(s, cx, size)
    s.guessed = 1
