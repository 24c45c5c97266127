"""Which step comes next: branches, repeats, and costs that are not paid."""

from simcore.jit.compiler import kernel, rare
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_BASE, Choice, Stage
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.options import ask, offer_plain
from simcore.smash_up.kernels.rules.picking import possible, prepare
from simcore.smash_up.kernels.rules.protection import immune, may_protect
from simcore.smash_up.kernels.rules.values import amount_of, is_conditional
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Ref, Who


@kernel
def _is_unpayable(s: State, cx: Context, f: Frame, step: Step) -> bool:
    """Whether a cost is the card's own, and a protection keeps the card from paying it."""
    if cx.selectors[step.cards].ref != Ref.THIS or not may_protect(s):
        return False
    return has(immune(s, cx, step.harm, cx.cards[f.printed].type, f.holder), f.slot)


@kernel
def can_begin(s: State, cx: Context, f: Frame, row: int, last: int) -> bool:
    """Whether the steps from a row on would get anywhere. It may change the frame's registers for picking."""
    first = row
    while row < last and cx.steps[row].do != Do.JUMP:
        step = cx.steps[row]
        if step.who != Who.YOU or is_conditional(step):
            return True
        prepare(s, cx, f, step)
        if possible(s, cx, f, step) and not (step.cost and step.affects and _is_unpayable(s, cx, f, step)):
            return True
        if step.cost:
            return False
        row = step.target
    return row == first


@kernel
def go_to(f: Frame, row: int) -> None:
    """Leave the step, whoever has yet to do it."""
    f.step, f.stage = row, Stage.STEP
    f.actors = 0


@kernel
def end_loop(cx: Context, f: Frame) -> None:
    go_to(f, cx.steps[f.loop].target)
    f.done, f.loop = f.rounds, 0


@kernel
def leave_unpaid(cx: Context, f: Frame) -> None:
    """A cost that is not paid ends the repeating that it is in, or else the ability."""
    if f.loop:
        end_loop(cx, f)
    else:
        f.unpaid = True
        go_to(f, cx.abilities[f.ability].last_step)


@kernel
def offer_branches(s: State, cx: Context, f: Frame, step: Step) -> None:
    for branch in range(step.branches):
        row = cx.steps[step.first_jump + branch].target
        if step.idle or can_begin(s, cx, f, row, step.target):
            offer_plain(s, Choice.BRANCH, NO_BASE, branch)
    if s.n_options and step.least == 0:
        offer_plain(s, Choice.STOP, NO_BASE, 0)


@rare
def next_round(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Start a REPEAT, or come back to it by the JUMP that ends its steps."""
    if f.loop == step.row:
        f.rounds += 1
    else:
        f.loop, f.rounds = step.row, 0
        f.most_rounds = min(amount_of(s, cx, f, step.most), MAX_AMOUNT)
    if f.rounds >= f.most_rounds or not can_begin(s, cx, f, step.row + 1, step.target):
        end_loop(cx, f)
    elif step.least:
        go_to(f, step.row + 1)
    else:
        f.stage = Stage.CONFIRM
        ask(s, f.you, Choice.STOP, Choice.YES)
