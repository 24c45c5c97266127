"""What a step can pick, and offering that as a decision."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel, rare
from simcore.smash_up.kernels.codes import (
    BASES,
    EVERY_SLOT,
    MAX_BASES,
    NO_BASE,
    NO_SLOT,
    PLAY,
    SPACES,
    Choice,
    Manner,
    Phase,
)
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Selector, Step
from simcore.smash_up.kernels.rules.abilities import used_talent
from simcore.smash_up.kernels.rules.bans import (
    can_attach_to,
    legal_bases,
    unbanned,
    unbanned_hosts,
)
from simcore.smash_up.kernels.rules.basics import has, no_kernel
from simcore.smash_up.kernels.rules.filters import name_of, with_name, with_power
from simcore.smash_up.kernels.rules.meanings import power_of, referred
from simcore.smash_up.kernels.rules.options import merged, offer_at_each, offer_plain
from simcore.smash_up.kernels.rules.permits import discard_bases, may_play_discards
from simcore.smash_up.kernels.rules.piles import show_hand, top_up
from simcore.smash_up.kernels.rules.select import amount_for, matching
from simcore.smash_up.kernels.rules.supply import supplied
from simcore.smash_up.kernels.rules.terms import fitting_in_pile, fitting_in_play, fix_terms
from simcore.smash_up.mechanics.verbs import Do, Fit, Picks
from simcore.smash_up.mechanics.words import Ref, Same, Type


@kernel
def step_spaces(f: Frame) -> int:
    return f.terms[f.you].spaces


@kernel
def start_go(f: Frame) -> None:
    """Set a frame's registers for one player's go at a step whose terms are fixed."""
    for space in range(SPACES):
        f.picked[space] = 0
    for owner in range(PLAY):
        f.lifted[owner] = 0
    f.picks = f.excluded = f.searched = f.unrescued = f.stranded = 0
    f.destination = NO_BASE
    f.most, f.bases = f.terms[f.you].most, f.terms[f.you].bases


@kernel
def prepare(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Set a frame up as if a step began now, to see what its `you` could do."""
    fix_terms(s, cx, f, step)
    start_go(f)


@kernel
def can_bank(s: State, f: Frame, step: Step) -> bool:
    """Whether a general extra may be kept for later."""
    return s.phase == Phase.PLAY and f.you == s.current and not step.at_once


@kernel
def _is_hidden(selector: Selector) -> bool:
    """Whether it means cards of a hand or deck that no earlier step has named."""
    return selector.ref == Ref.NONE and (selector.in_hand != 0 or selector.in_deck != 0)


@kernel
def open_piles(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Show the player the hand or deck that they are about to pick from. A deck is shuffled afterwards."""
    selector = cx.selectors[step.cards]
    if not _is_hidden(selector):
        return
    for owner in members(step_spaces(f)):
        if selector.in_deck:
            top_up(s, cx, owner, 1)
            f.searched |= 1 << owner
        if owner != f.you and owner != BASES and not step.random and not step.every:
            show_hand(s, f.you, owner)  # Whoever has searched a deck knows the hand as well.


@kernel
def hosts_meant(s: State, f: Frame, step: Step) -> int:
    """The minions to which a step lets the actions that it plays be attached."""
    return EVERY_SLOT if step.onto == Ref.NONE else referred(s, f, step.onto, PLAY, False)


@kernel
def _bases_for_play(s: State, cx: Context, f: Frame, step: Step, owner: int, index: int) -> int:
    if f.stranded:
        return 1 << NO_BASE if has(s.fussy[owner] & s.of_type[owner, Type.MINION], index) else 0
    bases, hosts = f.bases, hosts_meant(s, f, step)
    if step.do == Do.EXTRA and has(s.discards[owner], index):
        permitted = discard_bases(s, cx, owner, index)
        if not permitted:
            return 0
        bases &= permitted
        hosts &= cx.hosts
    if hosts != EVERY_SLOT and not can_attach_to(s, cx, f.you, owner, index, hosts):
        return 0
    return legal_bases(s, cx, f.you, owner, index, bases, step.manner)


@kernel
def destinations(s: State, cx: Context, f: Frame, step: Step, space: int, index: int) -> int:
    """The bases that go with a card in an option. For most verbs, the set of NO_BASE."""
    if step.moves:
        return f.bases & ~(1 << s.base_of[index])
    if not step.plays:
        return 1 << NO_BASE
    if space == PLAY:
        return _bases_for_play(s, cx, f, step, s.slot_owner[index], s.slot_index[index])
    return _bases_for_play(s, cx, f, step, space, index)


@kernel
def _affordable(s: State, cx: Context, f: Frame, space: int, cards: int) -> int:
    """Those of some cards whose power is within what is left of the step's budget."""
    left = f.terms[f.you].budget
    for other in range(SPACES):
        for index in members(f.picked[other]):
            left -= power_of(s, cx, other, index)
    return with_power(s, cx, space, cards, 0, left)


@rare
def _like_picked(s: State, cx: Context, f: Frame, step: Step, space: int, cards: int) -> int:
    """Those of some cards that can go with the ones picked already."""
    for slot in members(f.picked[PLAY]):
        if step.same == Same.BASE:
            cards &= s.at[s.base_of[slot]]
        elif step.one_per_base:
            cards &= ~s.at[s.base_of[slot]]
        if step.one_per_player:
            cards &= ~s.controlled[s.controller[slot]]
    if step.same == Same.NAME and step.singly and f.picks:
        cards = with_name(s, cx, space, cards, f.picked_name)
    for other in range(SPACES):
        if step.same == Same.NAME and f.picked[other]:
            cards = with_name(s, cx, space, cards, name_of(s, cx, other, lowest(f.picked[other])))
    return _affordable(s, cx, f, space, cards) if step.budget else cards


@rare
def _talented(s: State, cx: Context, slots: int) -> int:
    for slot in members(slots):
        if not used_talent(s, cx, slot):
            slots ^= 1 << slot
    return slots


@rare
def _able_to_pay(s: State, cx: Context, f: Frame, step: Step, slots: int) -> int:
    """Those of some cards that have all the counters that a step would remove."""
    for slot in members(slots):
        amount = amount_for(s, cx, f, step.amount, slot) if step.per_card else f.terms[f.you].amount
        if s.counters[slot] + amount < 0:
            slots ^= 1 << slot
    return slots


@kernel
def _workable(s: State, cx: Context, f: Frame, fits: int, space: int, cards: int) -> int:
    """Those of some cards on which a verb can work."""
    if fits == Fit.ANY:
        return cards
    if fits == Fit.MINIONS:
        return cards & s.minions
    if fits == Fit.HOSTS:
        return cards & ~f.barred & unbanned_hosts(s, cx, f.you, f.owner, f.index)
    if fits == Fit.SUPPLIED:
        return supplied(s, space, cards)
    if fits == Fit.TALENTED:
        return _talented(s, cx, cards)
    if fits == Fit.HOSTED:
        return cards & s.hosted
    if fits == Fit.UNHOSTED:
        return cards & ~s.hosted
    if fits == Fit.UNBLANKED:
        return cards if space == PLAY else cards & (s.of_type[space, Type.MINION] | s.of_type[space, Type.ACTION])
    if fits == Fit.PLAYABLE:
        return cards & s.playable[space]
    if fits == Fit.IN_DECK:
        return cards & s.in_deck[space]
    if fits == Fit.FOR_CHOSEN_BASE:
        return 0 if f.chosen_base == NO_BASE else cards
    return no_kernel(s)


@kernel
def candidates(s: State, cx: Context, f: Frame, step: Step, space: int) -> int:
    """The cards of one space that a step could pick next."""
    cards = fitting_in_play(s, cx, f, step) & ~f.excluded if space == PLAY else fitting_in_pile(s, cx, f, step, space)
    if step.do == Do.EXTRA and not can_bank(s, f, step):
        cards |= matching(s, cx, f, cx.selectors[step.cards], space, may_play_discards(s, space))
    cards = _workable(s, cx, f, step.fits, space, cards & ~f.picked[space])
    if step.cost and step.do == Do.ADD_COUNTERS:
        cards = _able_to_pay(s, cx, f, step, cards)
    if step.moves or step.plays:
        for index in members(cards):
            if not destinations(s, cx, f, step, space, index):
                cards ^= 1 << index
    if step.narrows:
        cards = _like_picked(s, cx, f, step, space, cards)
    return cards


@kernel
def count_candidates(s: State, cx: Context, f: Frame, step: Step) -> int:
    total = 0
    for space in members(step_spaces(f)):
        total += count(candidates(s, cx, f, step, space))
    return total


@kernel
def possible(s: State, cx: Context, f: Frame, step: Step) -> bool:
    """Whether a prepared step has cards to act on: all that it needs, if it is a cost."""
    if step.do == Do.DRAW_SUPPLY:
        return s.supply >= (f.terms[f.you].amount if step.cost else 1)
    if step.cost and (step.picks == Picks.BASE or step.picks == Picks.PLAYER):
        return (f.bases if step.picks == Picks.BASE else f.terms[f.you].seats) != 0
    if step.picks != Picks.CARDS or step.do == Do.EXTRA:
        return True
    selector = cx.selectors[step.cards]
    own_hand = not selector.in_deck and step_spaces(f) == 1 << f.you
    if _is_hidden(selector) and not own_hand and not step.cost:
        return True  # The player cannot tell yet.
    needed = f.most if step.cost and not step.every else 1
    return count_candidates(s, cx, f, step) >= needed


@kernel
def offer_cards(s: State, cx: Context, f: Frame, step: Step) -> None:
    for space in members(step_spaces(f)):
        cards = candidates(s, cx, f, step, space)
        takes_every_group = space == PLAY and cards != 0 and min(step.least, f.most) >= MAX_BASES
        if step.one_per_base and takes_every_group and not step.singly:
            cards &= s.at[s.base_of[lowest(cards)]]  # Every base gets its turn, so their order is no choice.
        if step.one_per_player and takes_every_group:
            cards &= s.controlled[s.controller[lowest(cards)]]
        for index in members(merged(s, space, cards)):
            if space == f.you and step.plays:
                s.could_play[space] |= 1 << index
            offer_at_each(s, Choice.CARD, space, index, destinations(s, cx, f, step, space, index), 0)


@kernel
def choices(s: State, cx: Context, f: Frame, step: Step) -> int:
    """The set of bases, seats or factions from which a step picks one."""
    if step.picks == Picks.BASE:
        if step.do == Do.ATTACH_TO_BASE and f.slot != NO_SLOT:
            return unbanned(s, cx, f.you, f.owner, f.index, f.bases, Manner.ONTO_BASE)
        return f.bases
    if step.picks == Picks.PLAYER:
        return f.terms[f.you].seats
    if step.picks == Picks.FACTION:
        factions = 0
        for seat in range(s.players):
            factions |= 1 << s.factions[seat, 0] | 1 << s.factions[seat, 1]
        return factions
    return no_kernel(s)


@kernel
def offer_choices(s: State, cx: Context, f: Frame, step: Step) -> None:
    for member in members(choices(s, cx, f, step)):
        if step.picks == Picks.BASE:
            offer_plain(s, Choice.BASE, member, 0)
        else:
            offer_plain(s, Choice.PLAYER if step.picks == Picks.PLAYER else Choice.FACTION, NO_BASE, member)
