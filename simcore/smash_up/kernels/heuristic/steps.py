"""What one step is worth, with the best of its picks."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import BASES, MAX_PLAYERS, NO_BASE
from simcore.smash_up.kernels.heuristic.changes import swap_worth, weigh
from simcore.smash_up.kernels.heuristic.codes import NOTHING
from simcore.smash_up.kernels.heuristic.holdings import scarcity
from simcore.smash_up.kernels.heuristic.layout import Mind, W
from simcore.smash_up.kernels.heuristic.picks import cards_worth
from simcore.smash_up.kernels.heuristic.reach import is_playing
from simcore.smash_up.kernels.heuristic.targets import winning_worth
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.grants import open_grants
from simcore.smash_up.kernels.rules.meanings import seats_meant
from simcore.smash_up.kernels.rules.picking import prepare, step_spaces
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.mechanics.verbs import Do, Picks
from simcore.smash_up.mechanics.words import Ref, Type, Zone


@kernel
def _draw_worth(s: State, cx: Context, m: Mind, seat: int, cards: int) -> float:
    room = max(cx.hand_limit - cx.draw - count(s.hand[seat]), 0)
    useful = min(cards, room + 1)
    each = m.w[W.CARD] * scarcity(s, cx, m, seat) + m.w[W.DRAW]
    if seat == m.me and is_playing(s, m) and open_grants(s, Type.MINION):
        minions = count(s.hand[seat] & s.of_type[seat, Type.MINION])
        each += m.w[W.DRAW_FIRST] / (1.0 + minions)
    return m.rivalry[seat] * each * (useful + m.w[W.GLUT] * (cards - useful))


@kernel
def _plain_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> float:
    """Of a step that picks no cards."""
    do, you = step.do, h.you
    amount = amount_of(s, cx, h, step.amount)
    if do == Do.DRAW or do == Do.DRAW_UP_TO:
        cards = amount if do == Do.DRAW else amount - count(s.hand[you])
        return _draw_worth(s, cx, m, you, max(cards, 0))
    if do == Do.GAIN_VP:
        return m.rivalry[you] * (amount * m.w[W.VP] + winning_worth(s, cx, you, amount))
    if do == Do.BREAKPOINT or do == Do.SET_BREAKPOINT:
        for base in members(h.bases):
            m.change.limit[base] += amount if do == Do.BREAKPOINT else amount - s.breakpoints[base]
            m.change.touched |= 1 << base
        return weigh(s, cx, m)
    if do == Do.BAN:
        sides = 0.0
        for seat in members(seats_meant(s, h, step.whom)):
            sides += m.rivalry[seat]
        return -m.w[W.BAN] * sides
    return m.rivalry[you] * m.steps[step.row].guess


@kernel
def _best_swap(s: State, cx: Context, m: Mind, base: int) -> float:
    """Of the bases in the deck, whose names are no secret, this tries the easiest, the richest and the poorest."""
    easiest = richest = poorest = 0
    for index in members(s.in_deck[BASES] or s.discards[BASES]):
        printed = s.printed[BASES, index]
        card = m.cards[printed]
        if not easiest or card.breakpoint < m.cards[easiest].breakpoint:
            easiest = printed
        if not richest or card.vp[0] > m.cards[richest].vp[0]:
            richest = printed
        if not poorest or card.vp[0] < m.cards[poorest].vp[0]:
            poorest = printed
    if not easiest:
        return 0.0
    best = NOTHING
    for printed in (easiest, richest, poorest):
        best = max(best, swap_worth(s, cx, m, base, printed))
    return best


@kernel
def _hidden_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step, rival: int) -> float:
    """Of a step on the cards of a rival's hand or deck, which `me` cannot see."""
    if cx.selectors[step.cards].zone != Zone.HAND or step.plays:
        return m.rivalry[h.you] * m.steps[step.row].guess
    held = count(s.hand[rival])
    lost = held if step.every else min(h.most, held)
    each = m.w[W.CARD] * scarcity(s, cx, m, rival) + m.w[W.DRAW]
    if h.you == m.me:
        each += m.w[W.PICKED_CARD]
    return -m.rivalry[rival] * lost * each


@kernel
def _picking_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> float:
    """Of a step that picks cards, over all its spaces."""
    worth, selector = 0.0, cx.selectors[step.cards]
    face_down = selector.zone != Zone.DISCARD and selector.ref == Ref.NONE
    for space in members(step_spaces(h)):
        is_rival = space < MAX_PLAYERS and space != m.me
        if is_rival and face_down:
            worth += _hidden_worth(s, cx, m, h, step, space)
        elif step.do == Do.REPLACE_BASE and h.chosen_base != NO_BASE:
            worth += _best_swap(s, cx, m, h.chosen_base)
        else:
            worth += cards_worth(s, cx, m, h, step, space)
    if selector.ref == Ref.REVEALED and m.imagined:  # Nobody has seen those cards yet.
        return m.rivalry[h.you] * m.steps[step.row].guess * m.w[W.REVEALED]
    return worth


@kernel
def actor_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> float:
    """What one player's go at a step is worth."""
    if not m.steps[step.row].known:
        return 0.0
    prepare(s, cx, h, step)
    worth = _picking_worth(s, cx, m, h, step) if step.picks == Picks.CARDS else _plain_worth(s, cx, m, h, step)
    unwanted = worth < 0.0 if h.you == m.me else worth >= 0.0
    return 0.0 if step.confirm and unwanted else worth


@kernel
def step_worth(s: State, cx: Context, m: Mind, h: Frame, step: Step) -> float:
    """What a step is worth, for all the players who do it."""
    worth = 0.0
    h.doing = 1
    for seat in members(seats_meant(s, h, step.who) & ~h.ignoring):
        h.you = seat
        worth += actor_worth(s, cx, m, h, step)
    h.you = h.user
    h.done = h.doing
    if step.do == Do.REVEAL or step.do == Do.LOOK:
        m.imagined = True
    return worth
