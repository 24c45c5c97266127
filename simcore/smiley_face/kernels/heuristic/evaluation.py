"""Each seat's chance to win the game, for search. The hands are a guess already, so this reads them all."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, grown, highest, lane, load, spread, total, where
from simcore.kernels.policy import Policy
from simcore.smiley_face.kernels.heuristic.codes import SORTS
from simcore.smiley_face.kernels.heuristic.lanes import only
from simcore.smiley_face.kernels.heuristic.layout import Mind
from simcore.smiley_face.kernels.heuristic.stakes import SHARPEST
from simcore.smiley_face.kernels.heuristic.tells import sort_of
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import area_scores
from simcore.smiley_face.kernels.rules.rounds import token_points
from simcore.smiley_face.kernels.rules.seats import all_seats

# From a maximum-likelihood fit to the winners of heuristic games, seen from the start of each round.
_ROUND_DOUBT = 4.0
_VOID = 0.31  # The chance that nobody wins the round.
_GAME_DOUBT = 0.1
_GAME_DOUBT_PER_POINT = 0.19


@kernel
def _prospects(s: State, cx: Context, m: Mind) -> Lanes:
    """What each seat's cards and its place after the leader are worth, in points."""
    whole_lap = m.keeping[SORTS]
    worth = spread(0.0)
    for seat in range(s.players):
        place = (seat + s.players - s.leader) % s.players
        worth += only(seat, whole_lap * place / s.players)
        for card in members(s.hand_set[seat]):
            worth += only(seat, s.hand[seat, card] * m.keeping[sort_of(s, card)])
    return worth * cx.settings.points[s.round_no]


@inlined
def _round_chances(s: State, cx: Context) -> Lanes:
    scores = area_scores(s, cx)
    doubt = SHARPEST + _ROUND_DOUBT * count(s.active) ** 0.5
    odds = where(all_seats(s), grown((scores - highest(scores)) / doubt), 0.0)
    return odds * ((1 - _VOID) / total(odds))


@kernel
def evaluate(s: State, cx: Context, m: Mind, policy: Policy) -> None:
    points = load(s.score) + _prospects(s, cx, m)
    wins = _round_chances(s, cx)
    for seat in range(s.players):
        points += only(seat, token_points(s, s.token_set[seat]))
    for seat in members(s.table.supported):
        points += only(s.table.supporter[seat], m.mean_token * lane(wins, seat))
    per_point = 1 / (_GAME_DOUBT + _GAME_DOUBT_PER_POINT * m.to_come[s.round_no])
    standing = where(all_seats(s), grown((points - highest(points)) * per_point), 0.0)
    everybody = total(standing)
    # The chance under each winner of this round, weighed by how likely that winner is.
    card = grown(cx.settings.points[s.round_no] * per_point) - 1.0
    weights = wins / (standing * card + everybody)
    chances = standing * (weights * card + (total(weights) + _VOID / everybody))
    whole = 0.0
    for seat in range(s.players):
        whole += lane(chances, seat)
    for seat in range(s.players):
        policy.chances[seat] = lane(chances, seat) / whole
