"""Fixing what a step's words refer to when it begins, so that nothing it does can change what it meant."""

from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import NO_SEAT, PLAY
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.basics import every_base, has
from simcore.smash_up.kernels.rules.filters import in_zone, ranked, spaces_meant, with_power
from simcore.smash_up.kernels.rules.meanings import bases_meant, cards_at, cards_of, seats_meant
from simcore.smash_up.kernels.rules.select import limits_of, matching, meeting, select
from simcore.smash_up.kernels.rules.values import amount_of
from simcore.smash_up.mechanics.verbs import Picks
from simcore.smash_up.mechanics.words import Rank, Who


@kernel
def _resolving(s: State) -> int:
    """The actions that are in play but attached to nothing."""
    return s.live & ~(s.minions | s.actions | s.controlled[NO_SEAT])


@kernel
def fix_terms(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Work out what a step means now for the frame's `you`."""
    terms = f.terms[f.you]
    terms.amount = 0 if step.per_card else amount_of(s, cx, f, step.amount)
    terms.most = amount_of(s, cx, f, step.most)
    terms.bases = bases_meant(s, f, step.to)
    if step.picks != Picks.CARDS:
        terms.seats = seats_meant(s, f, step.whom)
        return
    selector = cx.selectors[step.cards]
    terms.spaces = spaces_meant(s, f, selector) & step.spaces
    terms.places = bases_meant(s, f, selector.at)
    terms.seats = seats_meant(s, f, selector.whose)
    terms.min_power, terms.max_power = limits_of(s, cx, f, selector)
    terms.slots = select(s, cx, f, selector) if has(terms.spaces, PLAY) else 0
    if step.reaches:
        terms.slots |= matching(s, cx, f, selector, PLAY, _resolving(s))
    if step.budget:
        terms.budget = amount_of(s, cx, f, step.budget)


@kernel
def fitting_in_play(s: State, cx: Context, f: Frame, step: Step) -> int:
    """The cards that fitted when the step began, and are still at the bases and with the players that it meant."""
    terms = f.terms[f.you]
    slots = terms.slots & (s.live if step.reaches else s.minions | s.actions)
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
    lifted = f.lifted[owner]
    if selector.computed:
        cards = with_power(s, cx, owner, cards, terms.min_power, terms.max_power)
        cards = meeting(s, cx, f, selector, owner, cards)
    if selector.rank != Rank.NONE:
        cards &= ranked(s, cx, selector, owner, cards | lifted)  # Playing the highest makes no other the highest.
    return cards & ~lifted if step.once_each else cards
