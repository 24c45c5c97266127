"""Fixing what a step's words refer to when it begins, so that nothing it does can change what it meant."""

from simcore.jit.bits import clear_record, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import BASES, PLAY, Do, Rank, Stage, Who
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.select import (
    amount_of,
    bases_meant,
    cards_at,
    cards_of,
    in_zone,
    limits_of,
    ranked,
    seats_meant,
    select,
    spaces_meant,
    with_power,
)
from simcore.smash_up.kernels.rules.standing import refresh
from simcore.smash_up.kernels.rules.table import every_base


@kernel
def fix_terms(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Work out what a step means now for the frame's `you`."""
    terms = f.terms[f.you]
    terms.amount = amount_of(s, cx, f, step.amount)
    terms.most = amount_of(s, cx, f, step.most)
    terms.bases = bases_meant(s, f, step.to)
    if step.do > Do.REPLACE_BASE:
        terms.seats = seats_meant(s, f, step.whom)
        return
    selector = cx.selectors[step.cards]
    terms.spaces = spaces_meant(s, f, selector) & step.spaces
    terms.places = bases_meant(s, f, selector.at)
    terms.seats = seats_meant(s, f, selector.whose)
    terms.min_power, terms.max_power = limits_of(s, cx, f, selector)
    terms.slots = select(s, cx, f, selector, PLAY) if (terms.spaces >> PLAY) & 1 else 0


@kernel
def fitting_in_play(s: State, cx: Context, f: Frame, step: Step) -> int:
    """The cards that fitted when the step began, and are still at the bases and with the players that it meant."""
    terms = f.terms[f.you]
    slots = terms.slots & (s.minions | s.actions)
    if terms.places != every_base(s):
        slots &= cards_at(s, terms.places)
    if cx.selectors[step.cards].whose != Who.EVERYONE:
        slots &= cards_of(s, terms.seats)
    return slots


@kernel
def fitting_in_pile(s: State, cx: Context, f: Frame, step: Step, owner: int) -> int:
    """The cards of a pile that fit. It is read as it is now, since a list of its cards would outlast a reshuffle."""
    terms, selector = f.terms[f.you], cx.selectors[step.cards]
    cards = in_zone(s, cx, f, selector, owner)
    lifted = 0 if owner == BASES else f.lifted[owner]
    if selector.min_value or selector.max_value:
        cards = with_power(s, cx, owner, cards, terms.min_power, terms.max_power)
    if selector.rank != Rank.NONE:
        cards &= ranked(s, cx, selector, owner, cards | lifted)  # Playing the highest makes no other the highest.
    return cards & ~lifted if step.once_each else cards


@kernel
def _fix_numbers_again(s: State, cx: Context, f: Frame, step: Step) -> None:
    terms, selector = f.terms[f.you], cx.selectors[step.cards]
    slots, spaces, places, seats, bases = terms.slots, terms.spaces, terms.places, terms.seats, terms.bases
    fix_terms(s, cx, f, step)
    terms.spaces, terms.places, terms.seats, terms.bases = spaces, places, seats, bases
    if not (selector.min_value or selector.max_value):
        terms.slots = slots


@kernel
def forget_secrets(s: State, cx: Context, f: Frame, seat: int) -> None:
    """After a reshuffle for a seat, work out afresh the numbers that may have measured cards hidden from it."""
    you, still_to_do = f.you, 0
    if Stage.ACTOR <= f.stage <= Stage.GUARD:
        still_to_do = f.actors if f.stage == Stage.ACTOR else f.actors | 1 << you
    for other in range(s.players):
        if not (still_to_do >> other) & 1:
            clear_record(f.terms[other])
    if you == seat and f.stage != Stage.ACTOR:
        still_to_do &= ~(1 << seat)  # It knows the step that it is doing.
    refresh(s, cx)
    for other in members(still_to_do):
        f.you = other
        _fix_numbers_again(s, cx, f, cx.steps[f.step])
    f.you = you
