"""When the end of the game may be within this turn. These are guesses, which only choose what is worth a trial."""

from simcore.jit.bits import members
from simcore.jit.compiler import kernel
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import Choice, Phase
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.learned.standings import contest
from simcore.smash_up.kernels.rules.basics import base_name
from simcore.smash_up.kernels.rules.meanings import printed_of
from simcore.smash_up.kernels.rules.options import unpack
from simcore.smash_up.kernels.rules.scoring import ready_bases, scoring_total
from simcore.smash_up.kernels.rules.winning import standing
from simcore.smash_up.mechanics.verbs import Do

ONE_PLAY = 8  # The most power that a play is supposed to bring,
BY_ABILITY = 3  # and what an ability is likely to bring in a winning line.
BY_CARDS = 1  # The VP from a turn's cards,
BY_BASE = 7  # and from a base whose ability gives any.


@kernel
def _bonus(s: State, cx: Context, base: int) -> int:
    card = cx.cards[base_name(s, base)]
    for ability in range(card.first_ability, card.last_ability):
        for step in range(cx.abilities[ability].first_step, cx.abilities[ability].last_step):
            if cx.steps[step].do == Do.GAIN_VP:
                return BY_BASE
    return 0


@kernel
def _top_prize(s: State, cx: Context, base: int) -> int:
    vp = cx.cards[base_name(s, base)].vp
    return max(vp[0], vp[1]) + _bonus(s, cx, base)


@kernel
def _left(s: State, cx: Context, base: int) -> int:
    left = scoring_total(s, cx, base)
    for seat in range(s.players):
        left -= s.totals[base, seat]
    return left


@kernel
def contenders(s: State, cx: Context) -> int:
    """By the bases that are ready, and one more while there is still time to bring power to it."""
    reach = ONE_PLAY if s.phase <= Phase.PLAY else 0
    prizes, nearest = BY_CARDS, 0
    for base in range(s.n_bases):
        left = _left(s, cx, base)
        if left <= 0 or base == s.scoring:
            prizes += _top_prize(s, cx, base)
        elif left <= reach:
            nearest = max(nearest, _top_prize(s, cx, base))
    seats = 0
    for seat in range(s.players):
        if standing(s, seat) + prizes + nearest >= cx.target_vp:
            seats |= 1 << seat
    return seats


@kernel
def _could_reach_target(s: State, cx: Context, bases: int, power: int) -> bool:
    """If the deciding seat brought some power to one of these bases."""
    me = s.seat
    needed = cx.target_vp - standing(s, me) - BY_CARDS
    ready = ready_bases(s, cx)
    for base in members(ready):
        needed -= contest(s, cx, base, me, me, power * (bases >> base & 1)).vp + _bonus(s, cx, base)
    for base in members(bases & ~ready):
        if _left(s, cx, base) <= power and contest(s, cx, base, me, me, power).vp + _bonus(s, cx, base) >= needed:
            return True
    return needed <= 0


@kernel
def _brings(s: State, cx: Context, option: int) -> tuple[int, int]:
    """The bases to one of which an option may bring power, and how much."""
    kind, space, index, base, _ = unpack(s.options[option])
    if base >= s.n_bases:
        return (1 << s.n_bases) - 1, 0 if option == resting(s) else BY_ABILITY
    power = cx.cards[printed_of(s, space, index)].power if kind == Choice.PLAY else 0
    return 1 << base, power if power else BY_ABILITY


@kernel
def may_win(s: State, cx: Context, option: int) -> bool:
    bases, power = _brings(s, cx, option)
    return s.phase <= Phase.PLAY and _could_reach_target(s, cx, bases, power)


@kernel
def may_end(s: State, cx: Context, option: int) -> bool:
    if s.phase > Phase.PLAY:
        return False
    bases, power = _brings(s, cx, option)
    for base in range(s.n_bases):
        if _left(s, cx, base) <= (power + ONE_PLAY // 2 if power and bases >> base & 1 else 0):
            return True
    return False


@kernel
def resting(s: State) -> int:
    """The last option of the Play phase ends it."""
    return s.n_options - 1 if s.phase == Phase.PLAY and not s.depth else NOBODY
