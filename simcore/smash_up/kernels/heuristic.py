"""The heuristic: a rating for each option of a decision."""

from simcore.kernels.bits import clear_record, copy_record, count, members
from simcore.kernels.compiler import kernel
from simcore.kernels.layout import Outcome, Policy
from simcore.kernels.records import Floats
from simcore.smash_up.kernels.board import WIN, room_at, survey, take_sides, weigh
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_BASE, PLAY, Choice, Do, Phase, Same, Stage, Type, W
from simcore.smash_up.kernels.events import aim_off_table, witness
from simcore.smash_up.kernels.hidden import reshuffle
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.machine import apply
from simcore.smash_up.kernels.options import unpack
from simcore.smash_up.kernels.picking import candidates
from simcore.smash_up.kernels.piles import copies
from simcore.smash_up.kernels.plans import NO_CHOICE, note_refresh, plan_worth, play_worth
from simcore.smash_up.kernels.plays import open_grants
from simcore.smash_up.kernels.select import aim, amount_of, printed_of
from simcore.smash_up.kernels.standing import ready_bases, refresh
from simcore.smash_up.kernels.windows import NO_TRIGGER, aim_at_trigger
from simcore.smash_up.kernels.worth import FREE, actor_worth, grave_worth, note_target, pile_worth, scarcity

POINTS_PER_VP = 15.0
SURE_WIN = 4 * WIN * POINTS_PER_VP
ONE_PLAY = 12  # A base that needs more power than this is taken to be out of one play's reach.


@kernel
def _best_minion(s: State, cx: Context, cards: int, limit: int) -> int:
    """The most power that one play of some of `me`'s minions could bring, with a small one that might follow it."""
    best = 0
    for index in members(cards & s.of_type[cx.me, Type.MINION]):
        card = cx.cards[s.printed[cx.me, index]]
        if card.power <= limit:
            best = max(best, card.power + (card.follow_up >= 0 and count(cards & s.of_type[cx.me, Type.MINION]) > 1))
    return best


@kernel
def _reach(s: State, cx: Context, index: int) -> int:
    """The power that `me` could add to a base in this turn after playing a minion."""
    me, surge = cx.me, 0
    rest, limit = s.hand[me] & ~(1 << index), cx.cards[s.printed[me, index]].follow_up
    for number in members(open_grants(s, Type.MINION)):
        limit = max(limit, s.grants[number].max_power)
    if open_grants(s, Type.ACTION):
        for action in members(rest & s.of_type[me, Type.ACTION]):
            card = cx.cards[s.printed[me, action]]
            surge = max(surge, card.surge)
            if card.follow_up >= 0 and limit < 0:
                surge = max(surge, _best_minion(s, cx, rest, card.follow_up))
    return surge + (_best_minion(s, cx, rest, limit) if limit >= 0 else 0)


@kernel
def _price(s: State, cx: Context, w: Floats, owner: int, index: int) -> float:
    """What `me` gives up by using a card now."""
    card = cx.cards[s.printed[owner, index]]
    if (s.discards[owner] >> index) & 1:
        return grave_worth(s, cx, w, owner, index) * w[W.DIG_COST]
    if not (s.hand[owner] >> index) & 1:
        return 0.0
    if card.type == Type.MINION:
        price = w[W.MINION_COST] + w[W.HOLD_POWER] * card.power + w[W.HOLD_MINION] * card.worth
    else:
        price = w[W.ACTION_COST] + w[W.HOLD_ACTION] * (card.worth + card.presence)
    return price * scarcity(s, cx, w, owner)


@kernel
def _rate_play(s: State, cx: Context, w: Floats, index: int, base: int, grant: int) -> float:
    s.grants[grant].left -= 1
    reach = 0 if base == NO_BASE else _reach(s, cx, index)
    worth = play_worth(s, cx, w, cx.me, index, base, cx.cards[s.printed[cx.me, index]].on_play, reach)
    s.grants[grant].left += 1
    narrow = s.grants[grant].max_power < MAX_AMOUNT or count(s.grants[grant].bases) < s.n_bases
    return worth - _price(s, cx, w, cx.me, index) + w[W.NARROW_FIRST] * (narrow and worth > 0)


@kernel
def _rate_use(s: State, cx: Context, w: Floats, space: int, index: int, extra: int) -> float:
    card = cx.cards[printed_of(s, space, index)]
    row, h = card.first_ability + (extra & 3), cx.plan
    if space != PLAY and card.type == Type.ACTION:
        return play_worth(s, cx, w, space, index, NO_BASE, row, 0) - _price(s, cx, w, space, index)
    clear_record(h)
    if space == PLAY:
        aim(h, s, index)
    else:
        aim_off_table(h, s, space, index)
    if extra >> 2 != NO_TRIGGER:
        witness(h, s.triggers[extra >> 2])
    h.user, h.you, h.viewer, h.ability = cx.me, cx.me, cx.me, row
    ability = cx.abilities[row]
    worth = plan_worth(s, cx, w, h, ability.first_step, FREE)
    # It takes none of the turn's plays, and one of those might end its chance.
    return worth + w[W.SPECIAL_FIRST] if worth > 0 and ability.first_condition < ability.last_condition else worth


@kernel
def _rate_trigger(s: State, cx: Context, w: Floats, number: int) -> float:
    h, trigger = cx.plan, s.triggers[number]
    clear_record(h)
    aim_at_trigger(h, s, trigger)
    h.viewer, h.ability = cx.me, trigger.ability
    return plan_worth(s, cx, w, h, cx.abilities[trigger.ability].first_step, FREE)


@kernel
def _rate_card(s: State, cx: Context, w: Floats, h: Frame, space: int, index: int, base: int) -> float:
    step = cx.steps[h.step]
    if step.plays and space != PLAY:
        ability = cx.cards[s.printed[space, index]].on_play
        return play_worth(s, cx, w, space, index, base, ability, 0) - _price(s, cx, w, space, index)
    if space != PLAY:
        together = count(candidates(s, cx, h, step, space) & copies(s, space, index)) if step.same == Same.NAME else 1
        return pile_worth(s, cx, w, step.do, space, index) * together
    # The gain over the cards that are picked already, since they go together.
    amount, worth = amount_of(s, cx, h, step.amount), 0.0
    for slot in members(h.picked[PLAY]):
        worth -= note_target(s, cx, w, h, step, slot, base, amount)
    worth -= weigh(s, cx, w)
    for slot in members(h.picked[PLAY] | 1 << index):
        worth += note_target(s, cx, w, h, step, slot, base, amount)
    return worth + weigh(s, cx, w)


@kernel
def _rate_following(s: State, cx: Context, w: Floats, h: Frame) -> float:
    """What it is worth not to ignore a base."""
    step, worth = cx.steps[h.step], 0.0
    if h.stage == Stage.GUARD:
        for slot in members(h.picked[PLAY] & s.controlled[cx.me]):
            worth += note_target(s, cx, w, h, step, slot, h.destination, amount_of(s, cx, h, step.amount))
        return worth + weigh(s, cx, w)
    if step.do != Do.MAY_IGNORE_BASE:
        h.you = cx.me
        return actor_worth(s, cx, w, h, step)
    s.lasting[s.n_lasting - 1].amount = True
    note_refresh(s, cx)
    s.lasting[s.n_lasting - 1].amount, s.stale = False, True
    refresh(s, cx)
    return -weigh(s, cx, w)


@kernel
def _rate_in_step(s: State, cx: Context, w: Floats, option: int) -> float:
    kind, space, index, base, extra = unpack(option)
    h = cx.plan
    copy_record(h, s.frames[s.depth - 1])
    h.viewer = cx.me
    step = cx.steps[h.step]
    if kind == Choice.FOLLOW:
        return _rate_following(s, cx, w, h)
    if kind == Choice.SPEND:
        return -cx.rivalry[s.controller[index] & 3] * cx.cards[s.slot_printed[index]].presence
    if kind == Choice.YES:
        worth = actor_worth(s, cx, w, h, step)
        return worth + plan_worth(s, cx, w, h, step.target, FREE) if step.cost else worth
    if kind == Choice.BASE and step.do == Do.MOVE:
        worth = 0.0
        for slot in members(h.picked[PLAY] & ~s.at[base]):
            worth += note_target(s, cx, w, h, step, slot, base, 0)
        return worth + weigh(s, cx, w)
    shapes = step.do == Do.CHOOSE or step.do == Do.ATTACH or Do.CHOOSE_BASE <= step.do <= Do.EITHER
    if shapes and kind != Choice.IGNORE and h.stage != Stage.CONFIRM:
        member = (
            NO_CHOICE
            if kind == Choice.STOP
            else index
            if kind == Choice.CARD
            else base
            if kind == Choice.BASE
            else extra
        )
        h.user = h.you
        return plan_worth(s, cx, w, h, h.step, member)
    return _rate_card(s, cx, w, h, space, index, base) if kind == Choice.CARD else 0.0


@kernel
def _rate_all(s: State, cx: Context, w: Floats, ratings: Floats) -> int:
    """Rate every option by its effects, and return the best."""
    take_sides(s, cx, w, s.seat)
    survey(s, cx, w)
    best = 0
    for number in range(s.n_options):
        kind, space, index, base, extra = unpack(s.options[number])
        if kind == Choice.PLAY:
            worth = _rate_play(s, cx, w, index, base, extra)
        elif kind == Choice.USE:
            worth = _rate_use(s, cx, w, space, index, extra)
        elif kind == Choice.TRIGGER:
            worth = _rate_trigger(s, cx, w, extra)
        elif kind == Choice.SCORE:
            worth = cx.base_worth[base]
        elif kind == Choice.MULLIGAN:
            worth = w[W.MULLIGAN]
        elif s.depth and s.frames[s.depth - 1].stage < Stage.COMPULSORY:
            worth = _rate_in_step(s, cx, w, s.options[number])
        else:
            worth = 0.0
        ratings[number] = POINTS_PER_VP * worth
        best = number if ratings[number] > ratings[best] else best
    return best


@kernel
def _win_in_sight(s: State, cx: Context) -> bool:
    """Whether one play might bring `me` to the target."""
    vp = s.score[cx.me] + 1.0
    for base in range(s.n_bases):
        if room_at(s, cx, base) <= ONE_PLAY:
            card = cx.cards[s.slot_printed[s.base_slot[base]]]
            vp += max(card.vp[0], card.vp[1], card.vp[2]) + card.per_power * (cx.board.power[base, cx.me] + ONE_PLAY)
            vp += card.per_minion * (cx.board.minions[base, cx.me] + 2)
    return vp >= cx.target_vp


@kernel
def _wins(t: State, cx: Context, w: Floats, me: int, option: int) -> bool:
    """Whether an option, and the choices that belong to it, win the game in this turn with no further play."""
    turn = t.turn
    apply(t, cx, option)
    while t.outcome == Outcome.PLAYING and t.turn == turn and t.phase < Phase.DRAW:
        if t.depth or t.phase != Phase.PLAY:
            apply(t, cx, _rate_all(t, cx, w, cx.trial_ratings))
            continue
        refresh(t, cx)
        if not ready_bases(t, cx) and t.score[me] < cx.target_vp:
            return False
        apply(t, cx, t.n_options - 1)  # The last option ends the phase.
    for seat in range(t.players):
        if seat != me and t.score[seat] >= t.score[me]:
            return False
    return t.score[me] >= cx.target_vp and t.outcome != Outcome.CAPPED


@kernel
def rate(s: State, cx: Context, policy: Policy, seed: int) -> None:
    w, me = policy.weights, s.seat
    best = _rate_all(s, cx, w, cx.ratings)
    if s.depth or s.phase != Phase.PLAY or not _win_in_sight(s, cx):
        return
    # Near the end, estimates are not enough: each play is tried, on a copy with the hidden cards redealt.
    copy_record(cx.guess, s)
    cx.guess.logging = False
    reshuffle(cx.guess, cx, me, seed)
    for turn in range(s.n_options):
        option = (best + turn) % s.n_options
        copy_record(cx.trial, cx.guess)
        if _wins(cx.trial, cx, w, me, option):
            cx.ratings[option] += SURE_WIN
