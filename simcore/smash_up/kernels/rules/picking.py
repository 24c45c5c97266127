"""What a step can pick, and offering that as a decision."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import kernel
from simcore.smash_up.kernels.codes import BASES, MAX_PLAYERS, NO_BASE, NO_SLOT, PLAY, SPACES, Choice
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Selector, Step
from simcore.smash_up.kernels.rules.bans import find_blocked, legal_bases, unblocked
from simcore.smash_up.kernels.rules.basics import no_kernel
from simcore.smash_up.kernels.rules.meanings import printed_of
from simcore.smash_up.kernels.rules.options import merged, offer, offer_plain
from simcore.smash_up.kernels.rules.piles import show_hand, top_up
from simcore.smash_up.kernels.rules.terms import fitting_in_pile, fitting_in_play, fix_terms
from simcore.smash_up.mechanics.verbs import Do, Fit, Picks
from simcore.smash_up.mechanics.words import Ref, Same, Type, Zone


@kernel
def step_spaces(f: Frame) -> int:
    return f.terms[f.you].spaces


@kernel
def start_go(f: Frame) -> None:
    """Set a frame's registers for one player's go at a step whose terms are fixed."""
    for space in range(SPACES):
        f.picked[space] = 0
    for owner in range(MAX_PLAYERS):
        f.lifted[owner] = 0
    f.picks = f.excluded = f.searched = 0
    f.destination = NO_BASE
    f.most, f.bases = f.terms[f.you].most, f.terms[f.you].bases


@kernel
def prepare(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Set a frame up as if a step began now, to see what its `you` could do."""
    fix_terms(s, cx, f, step)
    start_go(f)


@kernel
def _is_hidden(selector: Selector) -> bool:
    """Whether it means cards of a hand or deck that no earlier step has named."""
    return selector.ref == Ref.NONE and selector.zone != Zone.PLAY and selector.zone != Zone.DISCARD


@kernel
def open_piles(s: State, cx: Context, f: Frame, step: Step) -> None:
    """Show the player the hand or deck that they are about to pick from. A deck is shuffled afterwards."""
    selector = cx.selectors[step.cards]
    if not _is_hidden(selector):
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
    if step.moves:
        return f.bases & ~(1 << s.base_of[index])
    if not step.plays:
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
                if cx.cards[printed_of(s, space, index)].name != name:
                    cards ^= 1 << index
    return cards


@kernel
def _workable(s: State, f: Frame, fits: int, space: int, cards: int) -> int:
    """Those of some cards on which a verb can work."""
    if fits == Fit.ANY:
        return cards
    if fits == Fit.MINIONS:
        return cards & s.minions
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
    cards = _workable(s, f, step.fits, space, cards & ~f.picked[space])
    if step.moves or step.plays:
        for index in members(cards):
            if not destinations(s, cx, f, step, space, index):
                cards ^= 1 << index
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
    if step.picks != Picks.CARDS or step.do == Do.EXTRA:
        return True
    selector = cx.selectors[step.cards]
    own_hand = selector.zone == Zone.HAND and step_spaces(f) == 1 << f.you
    if _is_hidden(selector) and not own_hand and not step.cost:
        return True  # The player cannot tell yet.
    needed = max(f.most, 1) if step.cost and not step.every else 1
    return count_candidates(s, cx, f, step) >= needed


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
    if step.picks == Picks.BASE:
        attaching = step.do == Do.ATTACH_TO_BASE and f.slot != NO_SLOT
        if attaching and find_blocked(s, cx, f.you, f.owner, 1 << f.index):
            return unblocked(cx, f.index, f.bases)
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
