"""The heuristic's picture of a round, from what the deciding seat knows: who is likely to win it.

Each seat is expected to end on some score, and its odds grow exponentially with that, faster as fewer cards are left
to play. Where several options are judged at once, each lane stands for one of them.
"""

import math

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.jit.lanes import (
    Lanes,
    equal,
    grown,
    highest,
    if_below,
    lane,
    load,
    most,
    spread,
    store,
    total,
    where,
)
from simcore.jit.records import Floats
from simcore.kernels.layout import NOBODY
from simcore.smiley_face.kernels.codes import ALL_EMOTIONS, EMOTIONS, EVERYBODY, ONES, SUITS, VALUES, W
from simcore.smiley_face.kernels.heuristic.stakes import SHARPEST, only
from simcore.smiley_face.kernels.layout import Context, Outlook, State
from simcore.smiley_face.kernels.rules.areas import area_scores, suit_of, value_of
from simcore.smiley_face.kernels.rules.options import others, supportable

_ABSENT = -1e6  # The hope of a seat that is not in the game.
_HIGH_VALUES = 0b11000


@inlined
def live_cards(s: State) -> int:
    """The emotion cards that are not void."""
    return ALL_EMOTIONS & ~(s.table.fives_void * ONES << (VALUES - 1))


@inlined
def _values() -> Lanes:
    """1 to 5, then zeros."""
    return only(0, 1.0) + only(1, 2.0) + only(2, 3.0) + only(3, 4.0) + only(4, 5.0)


@inlined
def counts(s: State, cx: Context, suit: int) -> Lanes:
    """What each value of a suit adds to its score."""
    live = (live_cards(s) & (1 << VALUES) - 1) * (suit != s.ranks[SUITS - 1])
    return where(live, _values() + cx.settings.first_suit_bonus * (suit == s.ranks[0]), 0.0)


@inlined
def top_count(s: State, cx: Context, cards: int, suit: int) -> float:
    """The most that one of a set of cards adds to a suit's score."""
    return highest(where(cards >> suit * VALUES, counts(s, cx, suit), 0.0))


@inlined
def as_ranked(s: State, cx: Context, suit: int, first: int, last: int) -> Lanes:
    """Each seat's expected final score in a suit, under these ranks."""
    view = cx.outlook
    return (load(view.plain[suit]) + load(view.extra[suit]) * int(suit == first)) * int(suit != last)


@kernel
def _add_known_cards(s: State, cx: Context, rivals: int) -> Lanes:
    """Count on rivals to play the cards that they are known to hold. Return how many those are."""
    view, known = cx.outlook, spread(0.0)
    for seat in members(rivals):
        for card in members(s.watched[seat]):
            copies = s.known[s.seat, seat, card]
            known += only(seat, copies)
            if live_cards(s) >> card & 1:
                view.plain[suit_of(card), seat] += copies * value_of(card)
                view.extra[suit_of(card), seat] += copies * cx.settings.first_suit_bonus
    return known


@inlined
def _expect_suits(s: State, cx: Context, w: Floats, rivals: int) -> Lanes:
    """Fill `plain`, `extra` and `ahead`. Return how many unknown cards each rival who is in holds."""
    view, me, bonus = cx.outlook, s.seat, cx.settings.first_suit_bonus
    playable = (live_cards(s) & (1 << VALUES) - 1) * (s.active >> me & 1)
    for suit in range(SUITS):
        copies = where(playable, load(s.hand[me, suit * VALUES :]), 0.0)
        store(view.plain[suit], load(s.table.total[suit]) + only(me, total(copies * _values())))
        store(view.extra[suit], (load(s.table.counted[suit]) + only(me, total(copies))) * bonus)
    unknown, watched = where(rivals, load(s.hand_size), 0.0), 0
    for seat in range(len(s.watched)):
        watched |= s.watched[seat]
    if watched:
        unknown -= _add_known_cards(s, cx, rivals)
    momentum, reach = unknown * w[W.MOMENTUM] + 1.0, unknown * w[W.REACH]
    for suit in range(SUITS):
        store(view.plain[suit], load(view.plain[suit]) * momentum + reach)
        store(view.extra[suit], load(view.extra[suit]) + unknown * w[W.REACH_FIRST])
        store(view.ahead[suit], as_ranked(s, cx, suit, s.ranks[0], s.ranks[SUITS - 1]))
    return unknown


@inlined
def _power(view: Outlook, scores: Lanes, hope: Lanes | float, bar: float) -> Lanes:
    return (scores + hope - if_below(scores, bar, view.behind, 0.0)) * view.per_point


@inlined
def best_after(view: Outlook, suit: int, change: Lanes) -> Lanes:
    """Each seat's expected final score if one suit changed."""
    rest = most(most(load(view.ahead[suit ^ 1]), load(view.ahead[suit ^ 2])), load(view.ahead[suit ^ 3]))
    return most(load(view.ahead[suit]) + change, rest)


@inlined
def look_ahead(s: State, cx: Context, w: Floats) -> None:
    view, me, rivals = cx.outlook, s.seat, s.active & others(s)
    unknown, open_play = _expect_suits(s, cx, w, rivals), min(count(rivals), 2) * 0.5
    view.gift_hope, view.behind = w[W.GIFT_HOPE] * open_play, w[W.BEHIND] * open_play
    hope = where(s.table.supported, 0.0, view.gift_hope) + if_below(unknown, 3.0, unknown, 3.0) * w[W.REACH_ANY]
    hope = where(others(s) | 1 << me, hope, _ABSENT)
    unplayed = total(where(rivals, load(s.hand_size) + 1.0, 0.0))
    view.per_point = 1 / max(SHARPEST, (w[W.DOUBT] + w[W.DOUBT_PER_CARD] * math.sqrt(unplayed)) * (rivals != 0))
    view.tie = lane(grown(max(0.0, w[W.TIE] if rivals else 0.5) * view.per_point), 0)
    view.patience = lane(grown(min(0.0, w[W.PATIENCE] - 1) * count(rivals)), 0)
    view.bar = highest(area_scores(s, cx))
    best = best_after(view, 0, spread(0.0))
    power = where(1 << me, _ABSENT, _power(view, best, hope, view.bar))
    view.top_power = highest(power)
    odds = where(others(s), grown(power - view.top_power), 0.0)
    store(view.hope, hope)
    store(view.best, best)
    store(view.odds, odds)
    view.rivals, view.harm = total(odds), total(odds * load(cx.stakes.worth))
    free = supportable(s, cx) if s.active >> me & 1 else 0
    favourites = free & equal(odds, highest(where(free, odds, 0.0)))
    view.favourite = lowest(favourites) if favourites else NOBODY
    later = where(favourites & -favourites, load(cx.stakes.backed) * view.patience, 0.0)
    store(view.clear_worth, where(1 << me, load(cx.stakes.worth), later))


@inlined
def odds_of(view: Outlook, scores: Lanes, hope: Lanes | float) -> Lanes:
    return grown(_power(view, scores, hope, view.bar) - view.top_power)


@inlined
def chance(view: Outlook, odds: Lanes, against: Lanes | float) -> Lanes:
    """The chance of a clear win."""
    return odds / (odds + spread(view.tie) * against)


@inlined
def going_out(s: State, cx: Context, mine: Lanes) -> Lanes:
    """What the round is worth to the deciding seat for some odds of its own, before any token."""
    view = cx.outlook
    return chance(view, mine, view.rivals) * cx.stakes.worth[s.seat] + view.harm / (mine + view.rivals)


@inlined
def supporting(s: State, cx: Context, mine: Lanes, before: Lanes, after: Lanes, worth: Lanes, backed: Lanes) -> Lanes:
    """The same as the supporter of an ally, whose odds go from `before` to `after` and who has these stakes."""
    view = cx.outlook
    rest = most(view.rivals - before, 0.0)
    harm = ((after - before) * worth + view.harm) / (mine + after + rest)
    return chance(view, mine, after + rest) * cx.stakes.worth[s.seat] + chance(view, after, mine + rest) * backed + harm


@inlined
def playing_on(s: State, cx: Context, scores: Lanes, bar: float) -> float:
    """The worth of these final scores to a seat that may yet support the favourite."""
    view = cx.outlook
    power = _power(view, scores, load(view.hope), bar)
    odds = grown(power - highest(power))
    everybody = total(odds)
    harm = where(1 << s.seat, 0.0, load(cx.stakes.worth)) * odds / everybody
    return total(chance(view, odds, everybody - odds) * load(view.clear_worth) + harm)


@inlined
def keep_values(s: State, cx: Context, w: Floats, suit: int) -> Lanes:
    """How much better each value of a suit is to hold than the draw that would replace it, in points."""
    # The last suit ranks first next round. Each other suit comes last one time in three.
    surplus = (
        where(EVERYBODY * (suit == s.ranks[SUITS - 1]), _values() + w[W.LAST_SUIT], _values() * (2 / 3)) - w[W.PAR]
    )
    saved = where(_HIGH_VALUES * (s.round_no < cx.settings.rounds - 1), w[W.SAVE], 0.0)
    return surplus * if_below(surplus, 0.0, w[W.DUMP], w[W.HOLD]) * cx.settings.points[s.round_no + 1] + saved


@inlined
def keep_value(s: State, cx: Context, w: Floats, card: int) -> float:
    if card >= EMOTIONS:
        return cx.settings.points[s.round_no + 1] * w[W.KEEP + card - EMOTIONS]
    return lane(keep_values(s, cx, w, suit_of(card)), value_of(card) - 1)
