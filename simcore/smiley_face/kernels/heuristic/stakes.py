"""What the round is worth to the deciding seat, and each seat's chance to win the game.

A seat's standing, its odds of winning the game, grows exponentially with its points, and faster as fewer are left.
"""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import (
    Lanes,
    grown,
    highest,
    if_below,
    lane,
    load,
    most,
    pick,
    spread,
    store,
    total,
    where,
)
from simcore.jit.records import Floats
from simcore.kernels.layout import Policy
from simcore.smiley_face.kernels.codes import SORTS, Card, W
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import area_scores, sort_of, supporter_of
from simcore.smiley_face.kernels.rules.options import others
from simcore.smiley_face.kernels.rules.rounds import token_points
from simcore.smiley_face.kernels.view.hidden import list_unseen_tokens

SHARPEST = 0.2  # The least doubt, in points: one point then makes the odds 150 to 1.
_TINY = 1e-30

# Of `evaluate`, from a maximum-likelihood fit to the winners of heuristic games, seen from the start of each round.
_ROUND_DOUBT, _VOID, _GAME_DOUBT, _GAME_DOUBT_PER_POINT = 4.0, 0.31, 0.1, 0.19


@inlined
def only(index: int, amount: float) -> Lanes:
    """An amount in one lane, and 0 in the rest."""
    return where(1 << index, amount, 0.0)


@kernel
def _peeked_tokens(s: State, cx: Context) -> Lanes:
    """How far the rivals' tokens that the deciding seat has seen are above average."""
    surplus = spread(0.0)
    for seat in members(others(s)):
        seen = s.token_set[seat] & s.tokens_seen[s.seat]
        surplus += only(seat, token_points(s, seen) - cx.settings.mean_token * count(seen))
    return surplus


@inlined
def weigh_stakes(s: State, cx: Context, w: Floats) -> None:
    stakes, me, points, mean = cx.stakes, s.seat, cx.settings.points[s.round_no], cx.settings.mean_token
    per_point = 1 / max(SHARPEST, w[W.HORIZON] + w[W.HORIZON_PER_POINT] * cx.settings.to_come[s.round_no])
    lead = load(s.score) + load(s.tokens_held) * mean - (s.score[me] + token_points(s, s.token_set[me]))
    if s.tokens_seen[me] != s.token_set[me]:
        lead += _peeked_tokens(s, cx)
    standing = where(others(s), grown(lead * per_point), 0.0)
    # The deciding seat's own standing is 1. Each worth is the change in its chance, 1 / (1 + rivals), times 1 + rivals.
    rivals, card, token = spread(total(standing)), grown(points * per_point) - 1.0, grown(mean * per_point) - 1.0
    theirs = standing * card + where(s.table.supported, pick(standing, s.table.supporter) * token, 0.0)
    own = where(1 << me, card, 0.0)
    worth = (rivals * own - theirs) / (rivals + own + theirs + 1.0)
    own, theirs = token, standing * card
    if s.hand[me, Card.SWAP_REWARDS] and points > mean:
        own, theirs = card, standing * token
    backed = (rivals * own - theirs) / (rivals + own + theirs + 1.0) - worth
    # From the worst end to the best is worth as many points as the larger reward.
    larger = most(card, token)
    span = highest(rivals * larger / (rivals + larger + 1.0) - if_below(worth, 0.0, worth, 0.0))
    scale = max(points, mean) / max(span, _TINY)
    stakes.per_point, stakes.scale = per_point, scale
    store(stakes.standing, standing)
    store(stakes.worth, worth * where(1 << me, scale, scale * w[W.RIVALRY]))
    store(stakes.backed, backed * (scale * w[W.TOKEN]))


@kernel
def swapping_rewards(s: State, cx: Context) -> float:
    """The gain from playing `swap_rewards`, averaged over the tokens that could be drawn."""
    stakes, me, winner = cx.stakes, s.seat, s.other
    supporter, n, gain = supporter_of(s, winner), list_unseen_tokens(s, cx, me), 0.0
    card, standing = grown(cx.settings.points[s.round_no] * stakes.per_point), load(stakes.standing)
    for place in range(n):
        token = grown(cx.unseen_tokens[place] * stakes.per_point)
        kept = where(1 << winner, card, where(1 << supporter, token, 1.0))
        swapped = where(1 << winner, token, where(1 << supporter, card, 1.0))
        before, after = total(standing * kept) / lane(kept, me), total(standing * swapped) / lane(swapped, me)
        gain += (before - after) / ((1 + before) * (1 + after))
    return gain / n * (1 + total(standing)) * stakes.scale


@kernel
def _prospects(s: State, cx: Context, m: Mind) -> Lanes:
    """What each seat's cards and its place after the leader are worth, in points."""
    worth = spread(0.0)
    for seat in range(s.players):
        worth += only(seat, m.keeping[SORTS] * ((seat + s.players - s.leader) % s.players) / s.players)
        for card in members(s.hand_set[seat]):
            worth += only(seat, s.hand[seat, card] * m.keeping[sort_of(s, card)])
    return worth * cx.settings.points[s.round_no]


@kernel
def evaluate(s: State, cx: Context, m: Mind, policy: Policy) -> None:
    """The hands are a guess already, so this reads them all."""
    seats, scores, points = (1 << s.players) - 1, area_scores(s, cx), load(s.score) + _prospects(s, cx, m)
    odds = where(seats, grown((scores - highest(scores)) / (SHARPEST + _ROUND_DOUBT * count(s.active) ** 0.5)), 0.0)
    wins = odds * ((1 - _VOID) / total(odds))
    for seat in range(s.players):
        points += only(seat, token_points(s, s.token_set[seat]))
    for seat in members(s.table.supported):
        points += only(s.table.supporter[seat], cx.settings.mean_token * lane(wins, seat))
    per_point = 1 / (_GAME_DOUBT + _GAME_DOUBT_PER_POINT * cx.settings.to_come[s.round_no])
    standing = where(seats, grown((points - highest(points)) * per_point), 0.0)
    # The chance under each winner of this round, weighed by how likely that winner is.
    card, everybody = grown(cx.settings.points[s.round_no] * per_point) - 1.0, total(standing)
    weights = wins / (standing * card + everybody)
    chances = standing * (weights * card + (total(weights) + _VOID / everybody))
    whole = 0.0
    for seat in range(s.players):
        whole += lane(chances, seat)
    for seat in range(s.players):
        cx.chances[seat] = lane(chances, seat) / whole
