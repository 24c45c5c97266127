"""Finding the options that win the game outright, whatever the hidden cards and tokens are."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, CARDS, EMOTIONS, NOTHING, PASS, SUITS, SUPPORT, Card, Phase
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import card_of, counts_as, list_pieces, score_at, suit_of, supporter_of
from simcore.smiley_face.kernels.rules.options import others, oustable
from simcore.smiley_face.kernels.rules.rounds import token_points
from simcore.smiley_face.kernels.view.hidden import list_unseen_tokens

SURE = 1000.0  # Added to such an option's rating. Half as much where the seat must still pass afterwards.


@kernel
def _is_safe(s: State, cx: Context, takes_card: int, takes_token: int) -> bool:
    """Whether nobody can catch the deciding seat once this round's rewards have gone to these seats."""
    me, points, n = s.seat, cx.settings.points[s.round_no], list_unseen_tokens(s, cx, s.seat)
    own = s.score[me] + token_points(s, s.token_set[me]) + points * (takes_card == me)
    own += cx.unseen_tokens[0] if takes_token == me else 0
    for seat in range(s.players):
        most = s.score[seat] + token_points(s, s.token_set[seat] & s.tokens_seen[me]) + points * (takes_card == seat)
        for best in range(count(s.token_set[seat] & ~s.tokens_seen[me]) + (takes_token == seat)):
            most += cx.unseen_tokens[n - 1 - best]
        if seat != me and most + cx.settings.to_come[s.round_no] >= own:
            return False
    return True


@kernel
def _rival_may_swap(s: State, cx: Context) -> bool:
    card, known, unknown_cards = Card.SWAP_REWARDS, 0, 0
    for seat in range(s.players):
        if seat != s.seat:
            known += s.known[s.seat, seat, card]
            unknown_cards += s.hand_size[seat]
            for other in range(CARDS):  # NumPy's `sum` would make numba import SciPy at every start.
                unknown_cards -= s.known[s.seat, seat, other]
    return known > 0 or (unknown_cards > 0 and cx.settings.copies[card] > s.played[card] + s.hand[s.seat, card])


@kernel
def _wins_by_ending(s: State, cx: Context, ally: int, piece: int, own_change: int) -> bool:
    """Whether the last seat in wins for sure by going out, with a piece given to an ally or added to its own area."""
    top, winner = -1, NOBODY
    amount = 0 if piece == NOTHING else counts_as(s, cx, piece)
    for seat in range(s.players):
        score, change = 0, amount * (own_change if seat == s.seat else int(seat == ally))
        for rank in range(SUITS - 1):
            score = max(score, score_at(s, cx, seat, rank) + change * (s.ranks[rank] == suit_of(card_of(piece))))
        winner = seat if score > top else NOBODY if score == top else winner
        top = max(top, score)
    supporter = s.seat if winner == ally and ally != NOBODY else supporter_of(s, winner)
    if supporter == NOBODY:
        return _is_safe(s, cx, winner, NOBODY)
    plain, swapped = _is_safe(s, cx, winner, supporter), _is_safe(s, cx, supporter, winner)
    if swapped and s.hand[s.seat, Card.SWAP_REWARDS]:
        return True
    return plain and (swapped or not _rival_may_swap(s, cx))


@kernel
def _wins_by_supporting(s: State, cx: Context, ally: int) -> bool:
    n = list_pieces(s, 1 << s.seat, ALL_EMOTIONS, cx.pieces)
    for place in range(n):
        if _wins_by_ending(s, cx, ally, cx.pieces[place], -1):
            return True
    return not (n and cx.settings.support_needs_gift) and _wins_by_ending(s, cx, ally, NOTHING, 0)


@kernel
def _turn_bonus(s: State, cx: Context, choice: int, alone: bool) -> float:
    if choice == Card.CANCEL_ROUND:
        return SURE * _is_safe(s, cx, NOBODY, NOBODY)
    if not alone:
        return 0.0
    if choice < EMOTIONS:
        return SURE / 2 * _wins_by_ending(s, cx, NOBODY, choice, 1)
    if choice == PASS:
        return SURE * _wins_by_ending(s, cx, NOBODY, NOTHING, 0)
    allies = 1 << (choice - SUPPORT) if choice >= SUPPORT else oustable(s, cx) if choice == Card.OUST_SUPPORTER else 0
    for ally in members(allies):
        if _wins_by_supporting(s, cx, ally):
            return 0.75 * SURE
    return 0.0


@kernel
def favour_sure_wins(s: State, cx: Context) -> None:
    me, alone, phase = s.seat, not s.active & others(s), s.phase
    if not alone and not s.hand[me, Card.CANCEL_ROUND]:
        return
    most = s.score[me] + token_points(s, s.token_set[me]) + cx.settings.to_come[s.round_no - 1]
    for seat in range(s.players):
        if seat != me and most - cx.settings.to_come[s.round_no] <= s.score[seat] + cx.settings.to_come[s.round_no]:
            return
    for option in range(s.n_options):
        choice = s.options[option]
        if phase == Phase.TURN:
            cx.ratings[option] += _turn_bonus(s, cx, choice, alone)
        elif alone and phase == Phase.GIFT:
            cx.ratings[option] += SURE * _wins_by_ending(s, cx, s.other, choice, -1)
        elif alone and phase == Phase.OUST_SUPPORTER:
            cx.ratings[option] += SURE * _wins_by_supporting(s, cx, choice)
        elif phase == Phase.SWAP_REWARDS:
            winner, supporter = s.other + 0, supporter_of(s, s.other)
            card, token = (winner, supporter) if choice == NOTHING else (supporter, winner)
            cx.ratings[option] += SURE * _is_safe(s, cx, card, token)
