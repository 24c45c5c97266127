"""Finding the options that win the game outright, whatever the hidden cards and tokens are."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.kernels.layout import NOBODY
from simcore.kernels.policy import Policy
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, CARDS, LAST_RANK, NOTHING, PASS, SUPPORT, Card, Phase
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.heuristic.reading import counts_or_nothing, is_contested
from simcore.smiley_face.kernels.heuristic.stakes import own_points
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import list_pieces, score_at
from simcore.smiley_face.kernels.rules.options import oustable
from simcore.smiley_face.kernels.rules.pieces import card_of, is_emotion, is_support, suit_of
from simcore.smiley_face.kernels.rules.rounds import token_points
from simcore.smiley_face.kernels.rules.seats import others, supporter_of
from simcore.smiley_face.kernels.view.reshuffling import list_unseen_tokens

# Added to such an option's rating. It is less where the seat must still choose a gift, or pass afterwards.
_SURE = 1000.0
_SURE_BY_SUPPORTING = 750.0
_SURE_AFTER_PASSING = 500.0


@kernel
def _is_safe(s: State, cx: Context, m: Mind, takes_card: int, takes_token: int) -> bool:
    """Whether nobody can catch the deciding seat once this round's rewards have gone to these seats."""
    me = s.seat
    points = cx.settings.points[s.round_no]
    n_unseen = list_unseen_tokens(s, cx, me)
    at_worst = own_points(s)
    if takes_card == me:
        at_worst += points
    if takes_token == me:
        at_worst += cx.unseen_tokens[0]
    for seat in members(others(s)):
        at_best = s.score[seat] + token_points(s, s.token_set[seat] & s.tokens_seen[me])
        secret_tokens = count(s.token_set[seat] & ~s.tokens_seen[me])
        if takes_card == seat:
            at_best += points
        if takes_token == seat:
            secret_tokens += 1
        for place in range(n_unseen - secret_tokens, n_unseen):
            at_best += cx.unseen_tokens[place]
        if at_best + m.to_come[s.round_no] >= at_worst:
            return False
    return True


@kernel
def _rival_may_swap(s: State, cx: Context) -> bool:
    unknown_cards = 0
    for seat in members(others(s)):
        if s.known[s.seat, seat, Card.SWAP_REWARDS]:
            return True
        unknown_cards += s.hand_size[seat]
        for card in range(CARDS):  # NumPy's `sum` would make numba import SciPy at every start.
            unknown_cards -= s.known[s.seat, seat, card]
    placed = s.played[Card.SWAP_REWARDS] + s.hand[s.seat, Card.SWAP_REWARDS]
    return unknown_cards > 0 and cx.settings.copies[Card.SWAP_REWARDS] > placed


@inlined
def _winner_after(s: State, cx: Context, piece: int, giver: int, taker: int) -> int:
    """The round's winner once a piece, or NOTHING, has moved between two areas. The giver may be NOBODY."""
    amount = counts_or_nothing(s, cx, piece)
    top = -1
    winner = NOBODY
    for seat in range(s.players):
        gained = amount if seat == taker else 0
        lost = amount if seat == giver else 0
        score = 0
        for rank in range(LAST_RANK):
            change = gained - lost if s.ranks[rank] == suit_of(card_of(piece)) else 0
            score = max(score, score_at(s, cx, seat, rank) + change)
        if score > top:
            top = score
            winner = seat
        elif score == top:
            winner = NOBODY
    return winner


@kernel
def _wins_by_ending(s: State, cx: Context, m: Mind, ally: int, piece: int) -> bool:
    """Whether the last seat in wins for sure by going out, with a piece given to an ally.

    With NOBODY for an ally, the piece is a card that it first adds to its own area.
    """
    giver = NOBODY if ally == NOBODY else s.seat
    taker = s.seat if ally == NOBODY else ally
    winner = _winner_after(s, cx, piece, giver, taker)
    ally_wins = ally != NOBODY and winner == ally
    supporter = s.seat if ally_wins else supporter_of(s, winner)
    if supporter == NOBODY:
        return _is_safe(s, cx, m, winner, NOBODY)
    safe_as_paid = _is_safe(s, cx, m, winner, supporter)
    safe_if_swapped = _is_safe(s, cx, m, supporter, winner)
    if safe_if_swapped and s.hand[s.seat, Card.SWAP_REWARDS]:
        return True
    return safe_as_paid and (safe_if_swapped or not _rival_may_swap(s, cx))


@kernel
def _wins_by_supporting(s: State, cx: Context, m: Mind, ally: int) -> bool:
    n_gifts = list_pieces(s, 1 << s.seat, ALL_EMOTIONS, m.pieces)
    for place in range(n_gifts):
        if _wins_by_ending(s, cx, m, ally, m.pieces[place]):
            return True
    must_give = n_gifts > 0 and cx.settings.support_needs_gift != 0
    return not must_give and _wins_by_ending(s, cx, m, ally, NOTHING)


@kernel
def _wins_by_ousting(s: State, cx: Context, m: Mind) -> bool:
    for ally in members(oustable(s, cx)):
        if _wins_by_supporting(s, cx, m, ally):
            return True
    return False


@kernel
def _turn_bonus(s: State, cx: Context, m: Mind, choice: int) -> float:
    if choice == Card.CANCEL_ROUND and _is_safe(s, cx, m, NOBODY, NOBODY):
        return _SURE
    if is_contested(s):
        return 0.0
    if is_emotion(choice) and _wins_by_ending(s, cx, m, NOBODY, choice):
        return _SURE_AFTER_PASSING
    if choice == PASS and _wins_by_ending(s, cx, m, NOBODY, NOTHING):
        return _SURE
    if is_support(choice) and _wins_by_supporting(s, cx, m, choice - SUPPORT):
        return _SURE_BY_SUPPORTING
    if choice == Card.OUST_SUPPORTER and _wins_by_ousting(s, cx, m):
        return _SURE_BY_SUPPORTING
    return 0.0


@kernel
def _target_wins(s: State, cx: Context, m: Mind, choice: int) -> bool:
    if is_contested(s):
        return False
    if s.phase == Phase.GIFT:
        return _wins_by_ending(s, cx, m, s.other, choice)
    if s.phase == Phase.OUST_SUPPORTER:
        return _wins_by_supporting(s, cx, m, choice)
    if s.phase == Phase.SWAP_REWARDS:
        winner = s.other
        supporter = supporter_of(s, winner)
        if choice == NOTHING:
            return _is_safe(s, cx, m, winner, supporter)
        return _is_safe(s, cx, m, supporter, winner)
    return False


@inlined
def _may_become_safe(s: State, m: Mind) -> bool:
    """Whether this round's larger reward would put the deciding seat out of reach, were all rivals' tokens worth 0."""
    still_to_come = m.to_come[s.round_no]
    larger_reward = m.to_come[s.round_no - 1] - still_to_come
    at_best = own_points(s) + larger_reward
    for seat in range(s.players):
        if seat != s.seat and at_best <= s.score[seat] + still_to_come:
            return False
    return True


@kernel
def favour_sure_wins(s: State, cx: Context, m: Mind, policy: Policy) -> None:
    can_end_round = not is_contested(s) or s.hand[s.seat, Card.CANCEL_ROUND] != 0
    if not can_end_round or not _may_become_safe(s, m):
        return
    for option in range(s.n_options):
        choice = s.options[option]
        if s.phase == Phase.TURN:
            policy.ratings[option] += _turn_bonus(s, cx, m, choice)
        elif _target_wins(s, cx, m, choice):
            policy.ratings[option] += _SURE
