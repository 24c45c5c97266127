"""The heuristic's picture of a round, from what the deciding seat knows: who is likely to win it.

Each seat is expected to end on some score, and its odds grow exponentially with that, faster as fewer cards are left
to play. Where several options are judged at once, each lane stands for one of them.
"""

import math

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import Lanes, equal, grown, highest, if_below, lane, load, most, spread, store, total, where
from simcore.jit.records import Floats
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import LAST_RANK, MAX_PLAYERS, SUITS
from simcore.smiley_face.kernels.heuristic.codes import W
from simcore.smiley_face.kernels.heuristic.lanes import VALUE_LANES, at_most, only, printed_values, when
from simcore.smiley_face.kernels.heuristic.layout import Mind, Outlook
from simcore.smiley_face.kernels.heuristic.reading import held, live_cards, rivals_in
from simcore.smiley_face.kernels.heuristic.stakes import SHARPEST
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.areas import area_scores
from simcore.smiley_face.kernels.rules.options import supportable
from simcore.smiley_face.kernels.rules.pieces import suit_of, value_of
from simcore.smiley_face.kernels.rules.seats import all_seats, is_in, others

_ABSENT = -1e6  # The hope of a seat that is not in the game.
_HOPEFUL_CARDS = 3.0  # How many of a rival's unknown cards count towards `reach_any`.


@inlined
def as_ranked(view: Outlook, suit: int, first: int, last: int) -> Lanes:
    """Each seat's expected final score in a suit, under these ranks."""
    extra = when(suit == first, load(view.extra[suit]))
    return when(suit != last, load(view.plain[suit]) + extra)


@kernel
def _add_known_cards(s: State, cx: Context, view: Outlook) -> Lanes:
    """Count on rivals who are in to play the cards that they are known to hold. Return how many those are."""
    known = spread(0.0)
    for seat in members(rivals_in(s)):
        for card in members(s.watched[seat]):
            copies = s.known[s.seat, seat, card]
            known += only(seat, copies)
            if live_cards(s) >> card & 1:
                view.plain[suit_of(card), seat] += copies * value_of(card)
                view.extra[suit_of(card), seat] += copies * cx.settings.first_suit_bonus
    return known


@inlined
def _expect_suits(s: State, cx: Context, view: Outlook, w: Floats) -> Lanes:
    """Fill `plain`, `extra` and `ahead`. Return how many unknown cards each rival who is in holds."""
    me = s.seat
    live = live_cards(s) & VALUE_LANES
    to_play = live if is_in(s, me) else 0
    for suit in range(SUITS):
        copies = held(s, suit, to_play)
        values = load(s.table.total[suit]) + only(me, total(copies * printed_values()))
        cards = load(s.table.counted[suit]) + only(me, total(copies))
        store(view.plain[suit], values)
        store(view.extra[suit], cards * cx.settings.first_suit_bonus)
    unknown = where(rivals_in(s), load(s.hand_size), 0.0)
    watched = 0
    for seat in range(MAX_PLAYERS):
        watched |= s.watched[seat]
    if watched:
        unknown -= _add_known_cards(s, cx, view)
    momentum = unknown * w[W.MOMENTUM] + 1.0
    reach = unknown * w[W.REACH]
    for suit in range(SUITS):
        store(view.plain[suit], load(view.plain[suit]) * momentum + reach)
        store(view.extra[suit], load(view.extra[suit]) + unknown * w[W.REACH_FIRST])
        store(view.ahead[suit], as_ranked(view, suit, s.ranks[0], s.ranks[LAST_RANK]))
    return unknown


@inlined
def _power(view: Outlook, scores: Lanes, hope: Lanes | float, bar: float) -> Lanes:
    """The logarithm of the odds."""
    trailing = if_below(scores, bar, view.behind, 0.0)
    return (scores + hope - trailing) * view.per_point


@inlined
def best_after(view: Outlook, suit: int, change: Lanes) -> Lanes:
    """Each seat's expected final score if one suit changed."""
    other_suits = most(most(load(view.ahead[suit ^ 1]), load(view.ahead[suit ^ 2])), load(view.ahead[suit ^ 3]))
    return most(load(view.ahead[suit]) + change, other_suits)


@inlined
def _weigh_doubt(s: State, view: Outlook, w: Floats) -> None:
    """Fill the numbers that depend on how much play the rivals have left."""
    rivals = rivals_in(s)
    open_play = min(count(rivals), 2) * 0.5
    view.gift_hope = w[W.GIFT_HOPE] * open_play
    view.behind = w[W.BEHIND] * open_play
    moves_left = total(where(rivals, load(s.hand_size) + 1.0, 0.0))
    doubt = w[W.DOUBT] + w[W.DOUBT_PER_CARD] * math.sqrt(moves_left)
    view.per_point = 1 / max(SHARPEST, doubt if rivals else 0.0)
    even_lead = max(0.0, w[W.TIE]) if rivals else 0.5
    view.tie = lane(grown(even_lead * view.per_point), 0)
    loss_per_rival = min(0.0, w[W.PATIENCE] - 1)
    view.patience = lane(grown(loss_per_rival * count(rivals)), 0)


@inlined
def _pick_favourite(s: State, cx: Context, m: Mind, odds: Lanes) -> None:
    """Fill `favourite` and `clear_worth`."""
    view = m.outlook
    free = supportable(s, cx) if is_in(s, s.seat) else 0
    favourites = free & equal(odds, highest(where(free, odds, 0.0)))
    view.favourite = lowest(favourites) if favourites else NOBODY
    first_favourite = favourites & -favourites  # As a set.
    later = where(first_favourite, load(m.stakes.backed) * view.patience, 0.0)
    store(view.clear_worth, where(1 << s.seat, load(m.stakes.worth), later))


@inlined
def look_ahead(s: State, cx: Context, m: Mind, w: Floats) -> None:
    """Fill the outlook. The stakes come first."""
    view = m.outlook
    unknown = _expect_suits(s, cx, view, w)
    _weigh_doubt(s, view, w)
    gift = where(s.table.supported, 0.0, view.gift_hope)
    hope = where(all_seats(s), gift + at_most(unknown, _HOPEFUL_CARDS) * w[W.REACH_ANY], _ABSENT)
    view.bar = highest(area_scores(s, cx))
    best = best_after(view, 0, spread(0.0))
    power = where(1 << s.seat, _ABSENT, _power(view, best, hope, view.bar))
    view.top_power = highest(power)
    odds = where(others(s), grown(power - view.top_power), 0.0)
    store(view.hope, hope)
    store(view.best, best)
    store(view.odds, odds)
    view.rivals = total(odds)
    view.harm = total(odds * load(m.stakes.worth))
    _pick_favourite(s, cx, m, odds)


@inlined
def odds_of(view: Outlook, scores: Lanes, hope: Lanes | float) -> Lanes:
    return grown(_power(view, scores, hope, view.bar) - view.top_power)


@inlined
def own_odds(s: State, view: Outlook, scores: Lanes) -> Lanes:
    return odds_of(view, scores, view.hope[s.seat])


@inlined
def chance(view: Outlook, odds: Lanes, against: Lanes | float) -> Lanes:
    """The chance of a clear win."""
    return odds / (odds + spread(view.tie) * against)


@inlined
def going_out(s: State, m: Mind, mine: Lanes) -> Lanes:
    """What the round is worth to the deciding seat for some odds of its own, before any token."""
    view = m.outlook
    own_win = chance(view, mine, view.rivals) * m.stakes.worth[s.seat]
    return own_win + view.harm / (mine + view.rivals)


@inlined
def supporting(s: State, m: Mind, mine: Lanes, before: Lanes, after: Lanes, worth: Lanes, backed: Lanes) -> Lanes:
    """The same as the supporter of an ally, whose odds go from `before` to `after` and who has these stakes."""
    view = m.outlook
    rest = most(view.rivals - before, 0.0)
    own_win = chance(view, mine, after + rest) * m.stakes.worth[s.seat]
    allys_win = chance(view, after, mine + rest) * backed
    harm = ((after - before) * worth + view.harm) / (mine + after + rest)
    return own_win + allys_win + harm


@inlined
def playing_on(s: State, m: Mind, scores: Lanes, bar: float) -> float:
    """The worth of these final scores to a seat that may yet support the favourite."""
    view = m.outlook
    power = _power(view, scores, load(view.hope), bar)
    odds = grown(power - highest(power))
    everybody = total(odds)
    harm = where(1 << s.seat, 0.0, load(m.stakes.worth)) * odds / everybody
    return total(chance(view, odds, everybody - odds) * load(view.clear_worth) + harm)
