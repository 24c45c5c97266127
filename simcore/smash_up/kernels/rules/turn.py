"""The phases of a turn."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY, TICKS, Outcome
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import MAX_ABILITIES, NO_BASE, NO_SEAT, NO_SLOT, PLAY, Choice, Mark, Phase
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import cap, has, next_seat
from simcore.smash_up.kernels.rules.dealing import offer_mulligan
from simcore.smash_up.kernels.rules.events import announce_moment
from simcore.smash_up.kernels.rules.frames import push
from simcore.smash_up.kernels.rules.grants import grant_regular, offer_plays
from simcore.smash_up.kernels.rules.guard import settle
from simcore.smash_up.kernels.rules.lasting import expire
from simcore.smash_up.kernels.rules.layers import refresh, refresh_rules
from simcore.smash_up.kernels.rules.moving import draw
from simcore.smash_up.kernels.rules.options import offer_plain
from simcore.smash_up.kernels.rules.scoring import clear_base, pay_places, ready_bases, sole_leader
from simcore.smash_up.kernels.rules.windows import offer_talents
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Type


@kernel
def clock(s: State) -> int:
    """By turns: at the end of a round, the last seat would stop short of the replies that the first seat sees."""
    return max(s.turn, 1) * TICKS // s.players


@kernel
def _start_turn(s: State, cx: Context) -> None:
    if s.turn >= cx.max_turns:
        cap(s)
        return
    if s.turn > 0 and s.current == 0:
        s.round_no += 1
    s.turn += 1
    s.turn_decisions = s.ticks = s.granted = 0
    s.stale |= s.marked[Mark.TURN_BOUND] & s.live != 0
    for number in range(MAX_ABILITIES):
        s.spent[number] = 0
    for seat in range(s.players):
        s.minions_played[seat] = s.actions_played[seat] = 0
        for owner in range(PLAY):
            s.spent_names[seat, owner] = 0
    emit(s, cx, Log.TURN, s.current, NOBODY, NOBODY, NOBODY, NOBODY, s.turn)
    expire(s, When.TURN_START)
    settle(s, cx)
    announce_moment(s, cx, When.TURN_START, NO_BASE)


@kernel
def _next_turn(s: State, cx: Context) -> None:
    expire(s, When.TURN_END)
    winner = sole_leader(s, cx)
    if winner == NO_SEAT:
        s.current = next_seat(s, s.current)
        s.phase = Phase.START
    else:
        s.outcome = Outcome.FINISHED
        s.win[winner] = 1.0
        emit(s, cx, Log.END, winner, NOBODY, NOBODY, NOBODY, NOBODY, s.score[winner])


@kernel
def _offer_play_phase(s: State, cx: Context) -> None:
    refresh_rules(s, cx)
    offer_plays(s, cx)
    talented = (s.answering[When.YOUR_TURN] | s.answering[When.TALENT]) & s.live
    if talented or has(s.specials[s.current], When.YOUR_TURN):
        refresh(s, cx)
        offer_talents(s, cx)
    offer_plain(s, Choice.STOP, NO_BASE, 0)


@kernel
def _begins(s: State, phase: int, following: int) -> bool:
    """Whether a part of the turn is due, with nothing left to resolve or decide. If so, note what follows it."""
    if s.phase != phase or s.depth or s.n_options or s.outcome != Outcome.PLAYING:
        return False
    s.phase, s.seat = following, s.current
    return True


@kernel
def run_phases(s: State, cx: Context) -> None:
    """Go on with the turn as far as the next Play phase. In a line, since a jump for each part is hard to predict."""
    if _begins(s, Phase.RANK, Phase.AFTER_SCORING):
        refresh(s, cx)
        pay_places(s, cx)
    if _begins(s, Phase.AFTER_SCORING, Phase.CLEAR_BASE):
        announce_moment(s, cx, When.AFTER_SCORING, s.scoring)
    if _begins(s, Phase.CLEAR_BASE, Phase.SCORE):
        clear_base(s, cx)
    if _begins(s, Phase.SCORE, Phase.DRAW):
        refresh(s, cx)
        for base in members(ready_bases(s, cx)):
            offer_plain(s, Choice.SCORE, base, 0)
            s.phase = Phase.SCORE
    if _begins(s, Phase.DRAW, Phase.END):
        draw(s, cx, s.current, cx.draw, NOBODY)
        if count(s.hand[s.current]) > cx.hand_limit:
            discarding = push(s, cx, cx.hand_limit_ability, NO_SLOT, 0)
            discarding.users = 1 << s.current
    if _begins(s, Phase.END, Phase.NEXT_TURN):
        announce_moment(s, cx, When.TURN_END, NO_BASE)
    if _begins(s, Phase.NEXT_TURN, Phase.NEXT_TURN):
        _next_turn(s, cx)
    if _begins(s, Phase.MULLIGAN, Phase.MULLIGAN):
        offer_mulligan(s, cx)
    if _begins(s, Phase.START, Phase.OPEN_PLAY):
        _start_turn(s, cx)
    if _begins(s, Phase.OPEN_PLAY, Phase.PLAY):
        s.n_grants = 0
        grant_regular(s, Type.MINION, cx.minions_per_turn)
        grant_regular(s, Type.ACTION, cx.actions_per_turn)
    if _begins(s, Phase.PLAY, Phase.PLAY):
        _offer_play_phase(s, cx)
