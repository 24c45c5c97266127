"""What the round is worth to the deciding seat.

A seat's standing, its odds of winning the game, grows exponentially with its points, and faster as fewer are left.
"""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, grown, highest, lane, load, most, pick, spread, store, total, where
from simcore.jit.records import Floats
from simcore.smiley_face.kernels.codes import Card
from simcore.smiley_face.kernels.heuristic.codes import W
from simcore.smiley_face.kernels.heuristic.lanes import at_most, only
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.rounds import token_points
from simcore.smiley_face.kernels.rules.seats import others, supporter_of
from simcore.smiley_face.kernels.view.reshuffling import list_unseen_tokens

SHARPEST = 0.2  # The least doubt, in points or in score: a lead of one then makes the odds 150 to 1.
_TINY = 1e-30


@inlined
def own_points(s: State) -> int:
    """The deciding seat's round cards and tokens."""
    return s.score[s.seat] + token_points(s, s.token_set[s.seat])


@kernel
def _peeked_tokens(s: State, m: Mind) -> Lanes:
    """How far the rivals' tokens that the deciding seat has seen are above average."""
    surplus = spread(0.0)
    for seat in members(others(s)):
        seen = s.token_set[seat] & s.tokens_seen[s.seat]
        surplus += only(seat, token_points(s, seen) - m.mean_token * count(seen))
    return surplus


@inlined
def _change_in_chance(rivals: Lanes, own: Lanes, theirs: Lanes) -> Lanes:
    """What it is worth if the deciding seat's standing grows by `own`, and the sum of the rivals' by `theirs`.

    Its own standing is 1. The worth is the change in its chance, 1 / (1 + rivals), times 1 + rivals.
    """
    return (rivals * own - theirs) / (rivals + own + theirs + 1.0)


@inlined
def weigh_stakes(s: State, cx: Context, m: Mind, w: Floats) -> None:
    me = s.seat
    points = cx.settings.points[s.round_no]
    doubt = w[W.HORIZON] + w[W.HORIZON_PER_POINT] * m.to_come[s.round_no]
    per_point = 1 / max(SHARPEST, doubt)
    lead = load(s.score) + load(s.tokens_held) * m.mean_token - own_points(s)
    if s.tokens_seen[me] != s.token_set[me]:
        lead += _peeked_tokens(s, m)
    standing = where(others(s), grown(lead * per_point), 0.0)
    rivals = spread(total(standing))
    # By what share each reward makes a standing grow.
    card = grown(points * per_point) - 1.0
    token = grown(m.mean_token * per_point) - 1.0
    supporters = where(s.table.supported, pick(standing, s.table.supporter) * token, 0.0)
    worth = _change_in_chance(rivals, where(1 << me, card, 0.0), standing * card + supporters)
    would_swap = s.hand[me, Card.SWAP_REWARDS] != 0 and points > m.mean_token
    own_reward, winners_reward = (card, token) if would_swap else (token, card)
    backed = _change_in_chance(rivals, own_reward, standing * winners_reward) - worth
    # From the worst end to the best is worth as many points as the larger reward.
    larger = most(card, token)
    best_end = rivals * larger / (rivals + larger + 1.0)
    span = highest(best_end - at_most(worth, 0.0))
    scale = max(points, m.mean_token) / max(span, _TINY)
    stakes = m.stakes
    stakes.per_point = per_point
    stakes.scale = scale
    store(stakes.standing, standing)
    store(stakes.worth, worth * where(1 << me, scale, scale * w[W.RIVALRY]))
    store(stakes.backed, backed * (scale * w[W.TOKEN]))


@kernel
def swapping_rewards(s: State, cx: Context, m: Mind) -> float:
    """The gain from playing `swap_rewards`, averaged over the tokens that could be drawn."""
    stakes = m.stakes
    winner = s.other
    supporter = supporter_of(s, winner)
    standing = load(stakes.standing)
    card = grown(cx.settings.points[s.round_no] * stakes.per_point)
    n_unseen = list_unseen_tokens(s, cx, s.seat)
    gain = 0.0
    for place in range(n_unseen):
        token = grown(cx.unseen_tokens[place] * stakes.per_point)
        kept = where(1 << winner, card, where(1 << supporter, token, 1.0))
        swapped = where(1 << winner, token, where(1 << supporter, card, 1.0))
        before = total(standing * kept) / lane(kept, s.seat)
        after = total(standing * swapped) / lane(swapped, s.seat)
        gain += (before - after) / ((1 + before) * (1 + after))
    return gain / n_unseen * (1 + total(standing)) * stakes.scale
