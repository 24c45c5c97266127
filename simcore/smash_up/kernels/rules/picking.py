"""What a step can pick, and offering that as a decision."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_SLOT, PLAY, SPACES, Choice, Do, Ref, Same, Type, Zone
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Step
from simcore.smash_up.kernels.rules.options import merged, offer, offer_plain
from simcore.smash_up.kernels.rules.piles import show_hand, top_up
from simcore.smash_up.kernels.rules.plays import legal_bases
from simcore.smash_up.kernels.rules.select import printed_of
from simcore.smash_up.kernels.rules.standing import find_blocked, unblocked
from simcore.smash_up.kernels.rules.terms import fitting_in_pile, fitting_in_play, fix_terms


@kernel
def step_spaces(f: Frame) -> int:
    return f.terms[f.you].spaces


@kernel
def start_go(f: Frame) -> None:
    """Set a frame's registers for one player's go at a step whose terms are fixed."""
    for space in range(SPACES):
        f.picked[space] = 0
    for owner in range(BASES):
        f.lifted[owner] = 0
    f.picks, f.excluded, f.destination, f.searched = 0, 0, NO_BASE, 0
    f.most, f.bases = f.terms[f.you].most, f.terms[f.you].bases


@kernel
def prepare(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Set a frame up as if a step began now, to see what its `you` could do."""
    fix_terms(s, cx, f, step)
    start_go(f)


@kernel
def open_piles(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Show the player the hand or deck that they are about to pick from. A deck is shuffled afterwards."""
    selector = cx.selectors[step.cards]
    if selector.ref != Ref.NONE or selector.zone == Zone.PLAY or selector.zone == Zone.DISCARD:
        return
    for owner in members(step_spaces(f)):
        if selector.zone != Zone.HAND:
            top_up(s, cx, owner, 1)
            f.searched |= 1 << owner
        if owner != f.you and owner != BASES and not step.random and not step.every:
            show_hand(s, f.you, owner)  # Whoever has searched a deck knows the hand as well.


@kernel
def destinations(s: State, cx: Context, f: Frame, step: Step, space: int, index: int) -> int:
    """The bases that go with a card in an option. For most verbs, the set of NO_BASE."""
    if step.do == Do.MOVE:
        return f.bases & ~(1 << s.base_of[index])
    if step.do != Do.PLAY and step.do != Do.EXTRA:
        return 1 << NO_BASE
    if space == PLAY:
        return legal_bases(s, cx, f.you, s.slot_owner[index], s.slot_index[index], f.bases)
    return legal_bases(s, cx, f.you, space, index, f.bases)


@kernel
def _like_picked(s: State, cx: Context, f: Frame, step: Step, space: int, cards: int) -> int:
    """Those of some cards that can go with the ones picked already."""
    for slot in members(f.picked[PLAY]):
        if step.same == Same.BASE:
            cards &= s.at[s.base_of[slot]]
        elif step.one_per_base:
            cards &= ~s.at[s.base_of[slot]]
    for other in range(SPACES):
        if step.same == Same.NAME and f.picked[other]:
            name = cx.cards[printed_of(s, other, lowest(f.picked[other]))].name
            for index in members(cards):
                cards ^= (cx.cards[printed_of(s, space, index)].name != name) << index
    return cards


@kernel
def candidates(s: State, cx: Context, f: Frame, step: Step, space: int) -> int:
    """The cards of one space that a step could pick next."""
    do = step.do
    cards = fitting_in_play(s, cx, f, step) if space == PLAY else fitting_in_pile(s, cx, f, step, space)
    cards &= ~f.picked[space]
    if space == PLAY:
        cards &= ~f.excluded
        if do == Do.MOVE:
            cards &= ~s.hosted
        elif do == Do.REATTACH:
            cards &= s.hosted
        elif Do.ATTACH <= do <= Do.MOVE_COUNTERS:
            cards &= s.minions
    elif do == Do.EXTRA:
        cards &= s.playable[space]
    elif do == Do.PLAY:
        cards &= s.of_type[space, Type.MINION] | s.of_type[space, Type.ACTION]
    elif do == Do.ARRANGE:
        cards &= s.in_deck[space]
    elif do == Do.REPLACE_BASE and f.chosen_base == NO_BASE:
        return 0
    if do == Do.MOVE or do == Do.PLAY or do == Do.EXTRA:
        for index in members(cards):
            cards ^= (destinations(s, cx, f, step, space, index) == 0) << index
    if f.picks and (step.same != Same.NOTHING or step.one_per_base):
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
    if step.do > Do.REPLACE_BASE or step.do == Do.EXTRA:
        return True
    selector = cx.selectors[step.cards]
    if selector.ref == Ref.NONE and selector.zone != Zone.PLAY and selector.zone != Zone.DISCARD and not step.cost:  # noqa: SIM102
        if selector.zone != Zone.HAND or step_spaces(f) != 1 << f.you:
            return True  # The player cannot tell yet.
    return count_candidates(s, cx, f, step) >= (max(f.most, 1) if step.cost and not step.every else 1)


@kernel
def offer_cards(s: State, cx: Context, f: Frame, step: Step) -> None:
    for space in members(step_spaces(f)):
        cards = candidates(s, cx, f, step, space)
        if step.one_per_base and space == PLAY and cards and f.picks < step.least and not step.singly:
            cards &= s.at[s.base_of[lowest(cards)]]  # Every base gets its turn, so their order is no choice.
        for index in members(merged(s, space, cards)):
            if space == f.you and step.plays:
                s.could_play[space] |= 1 << index
            for base in members(destinations(s, cx, f, step, space, index)):
                offer(s, Choice.CARD, space, index, base, 0)


@kernel
def choices(s: State, cx: Context, f: Frame, step: Step) -> int:
    """The set of bases, seats or factions from which a step picks one."""
    if step.do == Do.CHOOSE_PLAYER:
        return f.terms[f.you].seats
    if step.do == Do.CHOOSE_FACTION:
        factions = 0
        for seat in range(s.players):
            factions |= 1 << s.factions[seat, 0] | 1 << s.factions[seat, 1]
        return factions
    if step.do == Do.ATTACH_TO_BASE and f.slot != NO_SLOT and find_blocked(s, cx, f.you, f.owner, 1 << f.index):
        return unblocked(s, cx, f.index, f.bases)
    return f.bases


@kernel
def offer_choices(s: State, cx: Context, f: Frame, step: Step) -> None:
    for member in members(choices(s, cx, f, step)):
        if step.do == Do.CHOOSE_PLAYER or step.do == Do.CHOOSE_FACTION:
            offer_plain(s, Choice.PLAYER if step.do == Do.CHOOSE_PLAYER else Choice.FACTION, NO_BASE, member)
        else:
            offer_plain(s, Choice.BASE, member, 0)
