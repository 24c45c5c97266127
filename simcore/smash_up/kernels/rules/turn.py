"""The phases of a turn."""

from simcore.jit.bits import count, members
from simcore.jit.compiler import kernel, rare
from simcore.kernels.layout import NOBODY, TICKS, Outcome
from simcore.kernels.log import emit
from simcore.smash_up.kernels.codes import MAX_ABILITIES, NO_BASE, NO_SEAT, NO_SLOT, PLAY, Choice, Mark, Phase
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import cap, first_in_turn, needs, next_seat
from simcore.smash_up.kernels.rules.dealing import offer_mulligan
from simcore.smash_up.kernels.rules.events import announce_moment
from simcore.smash_up.kernels.rules.frames import push
from simcore.smash_up.kernels.rules.grants import grant_regular
from simcore.smash_up.kernels.rules.lasting import expire
from simcore.smash_up.kernels.rules.layers import refresh, refresh_rules
from simcore.smash_up.kernels.rules.moving import draw
from simcore.smash_up.kernels.rules.offering import offer_plays
from simcore.smash_up.kernels.rules.options import offer_plain
from simcore.smash_up.kernels.rules.scoring import clear_base, pay_places, ready_bases, replace_scored
from simcore.smash_up.kernels.rules.settling import settle
from simcore.smash_up.kernels.rules.windows import offer_talents
from simcore.smash_up.kernels.rules.winning import end_game, sole_leader
from simcore.smash_up.mechanics.events import Log
from simcore.smash_up.mechanics.rows import Need
from simcore.smash_up.mechanics.triggers import When
from simcore.smash_up.mechanics.words import Type


@kernel
def clock(s: State) -> int:
    """By turns: at the end of a round, the last seat would stop short of the replies that the first seat sees."""
    return max(s.turn, 1) * TICKS // s.players


@rare
def _forget_history(s: State) -> None:
    s.fresh = 0
    for base in range(s.n_bases):
        for seat in range(s.players):
            s.played_at[base, seat] = s.destroyed_at[base, seat] = 0


@kernel
def _start_turn(s: State, cx: Context) -> None:
    if s.turn >= cx.max_turns:
        cap(s)
        return
    if s.turn > 0 and s.current == 0 and not s.in_extra_turn:
        s.round_no += 1
    s.turn += 1
    s.turn_decisions = s.n_remembered = s.ticks = s.granted = 0
    s.stale |= s.marked[Mark.TURN_BOUND] & s.live != 0
    for number in range(MAX_ABILITIES):
        s.spent[number] = 0
    for seat in range(s.players):
        s.minions_played[seat] = s.actions_played[seat] = s.extras_played[seat] = 0
        for owner in range(PLAY):
            s.spent_names[seat, owner] = 0
    if needs(s, Need.HISTORY):
        _forget_history(s)
    emit(s, cx, Log.TURN, s.current, NOBODY, NOBODY, NOBODY, NOBODY, s.turn)
    expire(s, cx, When.TURN_START)
    settle(s, cx)
    announce_moment(s, cx, When.TURN_START, NO_BASE)


@kernel
def _pass_turn(s: State) -> None:
    """Extra turns go clockwise from the current player. Then play resumes with whoever was due."""
    due = s.due if s.in_extra_turn else next_seat(s, s.current)
    owed = 0
    for seat in range(s.players):
        if s.extra_turns[seat]:
            owed |= 1 << seat
    s.in_extra_turn = owed != 0
    if owed:
        s.current, s.due = first_in_turn(s, owed), due
        s.extra_turns[s.current] -= 1
    else:
        s.current, s.due = due, 0


@kernel
def _next_turn(s: State, cx: Context) -> None:
    expire(s, cx, When.TURN_END)
    if sole_leader(s, cx) == NO_SEAT:
        _pass_turn(s)
        s.phase = Phase.START
    else:
        end_game(s, cx)


@kernel
def _offer_play_phase(s: State, cx: Context) -> None:
    refresh_rules(s, cx)
    offer_plays(s, cx)
    talented = (s.answering[When.YOUR_TURN] | s.answering[When.TALENT]) & s.live
    specials = (s.hand[s.current] | s.discards[s.current]) & s.timely[s.current]
    if talented or specials:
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
    if _begins(s, Phase.NEW_BASE, Phase.SCORE):
        replace_scored(s, cx)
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
