"""The loop that runs a game from one decision to the next."""

from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY, Outcome, Seating
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import MAX_TICKS, SPACES, Choice, Phase, Stage
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.abilities import text_of
from simcore.smash_up.kernels.rules.acting import forget_chosen
from simcore.smash_up.kernels.rules.basics import cap, first_in_turn, has, needs, no_kernel
from simcore.smash_up.kernels.rules.dealing import set_up, take_mulligan
from simcore.smash_up.kernels.rules.events import spend, unspent
from simcore.smash_up.kernels.rules.frames import answer, is_answering
from simcore.smash_up.kernels.rules.layers import refresh, refresh_rules
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.plays import take_play
from simcore.smash_up.kernels.rules.repeats import remember
from simcore.smash_up.kernels.rules.scoring import take_scoring
from simcore.smash_up.kernels.rules.settling import settle
from simcore.smash_up.kernels.rules.steps import begin_step, end_step, guard_and_act, next_actor, pick, take_step_option
from simcore.smash_up.kernels.rules.table import free_slots
from simcore.smash_up.kernels.rules.turn import run_phases
from simcore.smash_up.kernels.rules.values import holds, is_conditional
from simcore.smash_up.kernels.rules.windows import (
    next_compulsory,
    next_optional,
    open_window,
    pass_on,
    take_special,
    take_trigger,
)
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Attaches, Limit

TIDY_SLOTS = 20  # Slots are freed only once they are in use this far up, which saves doing it after every action.


@kernel
def _next_user(s: State, cx: Context, f: Frame) -> None:
    """Start the ability for the next player who gets it."""
    ability = cx.abilities[f.ability]
    f.user = f.you = first_in_turn(s, f.users)
    f.users ^= 1 << f.user
    f.done = 0
    forget_chosen(f)
    for space in range(SPACES):
        f.revealed[space] = 0
    if is_conditional(ability):
        refresh(s, cx)
        if not holds(s, cx, f, ability):
            return
    # A card played where abilities are cancelled has none, even on arrival.
    if f.played and s.having[Effect.CANCEL] & s.live:
        refresh(s, cx)
        if not has(s.active, f.slot):
            return
    if ability.limit != Limit.NONE and ability.when == When.PLAY:  # Other abilities are spent as they are taken.
        if not unspent(s, f, ability):
            return
        spend(s, f, ability)
    f.step, f.unpaid = ability.first_step, False
    if f.copying and text_of(s, cx, f.slot).attaches != Attaches.NOTHING:
        f.step = cx.steps[f.step].target


@kernel
def _run_step(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Take a step as far as it goes without a decision, for one of the players who do it."""
    if step.reads_power:
        refresh(s, cx)
    else:
        refresh_rules(s, cx)
    if f.stage == Stage.STEP:
        begin_step(s, cx, f, step)
    if f.stage == Stage.ACTOR:
        next_actor(s, cx, f, step)
    if f.stage == Stage.PICK:
        pick(s, cx, f, step)
    if f.stage == Stage.GUARD and not s.n_options:
        guard_and_act(s, cx, f, step)


@kernel
def _run_frame(s: State, cx: Context, f: Frame) -> None:
    depth, last = s.depth, cx.abilities[f.ability].last_step
    if not is_answering(f):
        if f.step >= last and f.users:
            _next_user(s, cx, f)
        if f.step < last:
            _run_step(s, cx, f, cx.steps[f.step])
            if s.n_options or s.depth != depth:
                return
            if needs(s, Need.SETTLING):
                settle(s, cx)
                if s.depth != depth:
                    return
            if f.stage == Stage.ACTOR and not f.actors:
                end_step(f, cx.steps[f.step])
        if f.step < last or f.users:
            return
        open_window(s, cx, f)
    if f.stage == Stage.COMPULSORY:
        next_compulsory(s, cx, f)
    if f.stage == Stage.OPTIONAL:
        refresh(s, cx)
        next_optional(s, cx, f)


@kernel
def _pass(s: State, cx: Context) -> None:
    """Answer no more, keep the opening hand, or end the Play phase."""
    if s.depth:
        pass_on(s, s.frames[s.depth - 1])
    elif s.phase == Phase.MULLIGAN:
        take_mulligan(s, cx, False)
    else:
        s.phase = Phase.SCORE


@kernel
def _take(s: State, cx: Context, option: int) -> None:
    kind, space, index, base, extra = unpack(option)
    s.n_options = 0
    if kind == Choice.PLAY:
        take_play(s, cx, index, base, extra)
    elif kind == Choice.TRIGGER:
        take_trigger(s, cx, extra)
    elif kind == Choice.USE:
        take_special(s, cx, space, index, extra)
    elif kind == Choice.SCORE:
        take_scoring(s, cx, base)
    elif kind == Choice.MULLIGAN:
        take_mulligan(s, cx, True)
    elif s.depth and not is_answering(s.frames[s.depth - 1]):
        take_step_option(s, cx, s.frames[s.depth - 1], kind, space, index, base, extra)
    elif kind == Choice.STOP:
        _pass(s, cx)
    else:
        no_kernel(s)


@rare
def _settle_between_abilities(s: State, cx: Context) -> None:
    first = s.n_triggers
    settle(s, cx)
    answer(s, cx, first)


@kernel
def resume(s: State, cx: Context) -> None:
    while s.n_options < 2 and s.outcome == Outcome.PLAYING:
        s.ticks += 1
        if s.ticks > MAX_TICKS:
            cap(s)
        if s.n_options and s.outcome == Outcome.PLAYING:
            _take(s, cx, s.options[0])
        if s.depth and s.outcome == Outcome.PLAYING:
            _run_frame(s, cx, s.frames[s.depth - 1])
        if not s.depth and needs(s, Need.SETTLING):
            _settle_between_abilities(s, cx)
        if not s.depth:
            if s.taken >> TIDY_SLOTS and s.taken != s.live and not s.n_triggers:
                free_slots(s)
            run_phases(s, cx)
    if s.outcome != Outcome.PLAYING:
        s.n_options = 0
        if s.failed:
            raise NotImplementedError("A row of the table of mechanics has no kernel.")
        if s.outcome == Outcome.CAPPED:
            emit(s, cx, Log.CAPPED, NOBODY, NOBODY, NOBODY, NOBODY, NOBODY, 0)


@kernel
def deal(s: State, cx: Context, seating: Seating) -> None:
    set_up(s, cx, seating)
    resume(s, cx)


@kernel
def apply(s: State, cx: Context, option: int) -> None:
    remember(s, cx, option)
    s.decisions += 1
    s.turn_decisions += 1
    if s.turn_decisions > cx.max_turn_decisions:
        cap(s)
    s.options[0], s.n_options = s.options[option], 1
    resume(s, cx)
