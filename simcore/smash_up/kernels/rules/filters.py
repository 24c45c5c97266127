"""The cards that fit a selector, leaving aside its computed limits."""

from simcore.jit.bits import lowest, members
from simcore.jit.compiler import kernel, rare
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_FACTION, NO_NAME, NO_SEAT, NO_SLOT, NO_TAG, PLAY, SPACES
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Printed, Selector
from simcore.smash_up.kernels.rules.basics import every_base, has, no_kernel
from simcore.smash_up.kernels.rules.lasting import is_modified
from simcore.smash_up.kernels.rules.meanings import (
    bases_meant,
    cards_at,
    cards_of,
    power_of,
    printed_of,
    referred,
    seats_meant,
)
from simcore.smash_up.kernels.rules.table import attachments
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.words import (
    AttachedTo,
    Attaches,
    Having,
    Holding,
    Name,
    Per,
    Place,
    Played,
    Rank,
    Ref,
    Type,
    Who,
    Zone,
)


@kernel
def name_of(s: State, cx: Context, space: int, index: int) -> int:
    return cx.cards[printed_of(s, space, index)].name


@kernel
def name_meant(s: State, cx: Context, f: Frame, selector: Selector) -> int:
    """The name with which a selector compares a card's, or NO_NAME if the card that has it is missing."""
    if selector.name == Name.SAME or selector.name == Name.DIFFERENT:
        return selector.own_name
    if selector.name == Name.IT:
        return name_of(s, cx, f.it_space, f.it)
    if selector.name == Name.EACH:
        return name_of(s, cx, f.each_space, f.each)
    if selector.name != Name.CHOSEN:
        return no_kernel(s)
    for space in range(SPACES):
        if f.chosen[space]:
            return name_of(s, cx, space, lowest(f.chosen[space]))
    return NO_NAME


@kernel
def _carries(s: State, slot: int, having: int) -> bool:
    if having == Having.ANYTHING:
        return True
    if having == Having.COUNTERS:
        return s.counters[slot] != 0
    if having == Having.ACTION:
        return attachments(s, 1 << slot) != 0
    no_kernel(s)
    return False


@kernel
def _was_played(s: State, f: Frame, slot: int, played: int) -> bool:
    if played == Played.EVER:
        return True
    if played == Played.THIS_TURN:
        return has(s.fresh, slot)
    if played == Played.EARLIER:
        return not has(s.fresh, slot)
    if played == Played.HERE:
        return has(s.fresh, slot) and s.played_by[slot] == f.you and s.played_on[slot] == s.base_of[f.slot]
    no_kernel(s)
    return False


@kernel
def _can_attach(card: Printed, attaches: int) -> bool:
    if attaches == Attaches.WHATEVER:
        return True
    if attaches == Attaches.ANYTHING:
        return card.attaches != Attaches.NOTHING
    return card.attaches == attaches


@kernel
def _is_attached(s: State, f: Frame, selector: Selector, slot: int) -> bool:
    if selector.host_ref != Ref.NONE:
        return has(referred(s, f, selector.host_ref, PLAY, False), s.host[slot])
    if selector.attached_to == AttachedTo.ANYTHING:
        return True
    if selector.attached_to == AttachedTo.BASE:
        return s.host[slot] == NO_SLOT and s.base_of[slot] != NO_BASE
    if selector.attached_to == AttachedTo.NOTHING:
        return s.base_of[slot] == NO_BASE
    if selector.attached_to == AttachedTo.MINION:
        return s.host[slot] != NO_SLOT
    no_kernel(s)
    return False


@kernel
def _with_tag(s: State, cx: Context, space: int, cards: int, tag: int) -> int:
    may_have_gained = space == PLAY and is_modified(s, Effect.TAG)
    for index in members(cards):
        tags = cx.cards[printed_of(s, space, index)].tags
        if may_have_gained:
            tags |= s.gained_tags[index]
        lacks = not has(tags, tag)  # Without a branch, as below.
        cards ^= lacks << index
    return cards


@rare
def _fits(s: State, cx: Context, f: Frame, selector: Selector, space: int, index: int) -> bool:
    card = cx.cards[printed_of(s, space, index)]
    if not _can_attach(card, selector.attaches):
        return False
    if selector.chosen_faction and (f.chosen_faction == NO_FACTION or card.faction != f.chosen_faction):
        return False
    if selector.boosting and not card.boosts:
        return False
    if space != PLAY:
        return True
    if not has(seats_meant(s, f, selector.owner), s.slot_owner[index]):
        return False
    placed = _is_attached(s, f, selector, index) and _was_played(s, f, index, selector.played)
    return placed and _carries(s, index, selector.having)


@kernel
def with_power(s: State, cx: Context, space: int, cards: int, least: int, most: int) -> int:
    for index in members(cards):
        power = power_of(s, cx, space, index)
        outside = (power < least) | (power > most)  # Without a branch, which would be hard to predict.
        cards ^= outside << index
    return cards


@kernel
def with_name(s: State, cx: Context, space: int, cards: int, name: int) -> int:
    for index in members(cards):
        differs = name_of(s, cx, space, index) != name
        cards ^= differs << index
    return cards


@kernel
def _in_detail(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    if selector.other:
        cards &= ~referred(s, f, Ref.THIS, space, False)
    if selector.but != Ref.NONE:
        cards &= ~referred(s, f, selector.but, space, True)
    if selector.tag != NO_TAG:
        cards = _with_tag(s, cx, space, cards, selector.tag)
    if selector.name != Name.ANY:
        namesakes = with_name(s, cx, space, cards, name_meant(s, cx, f, selector))
        cards = cards ^ namesakes if selector.name == Name.DIFFERENT else namesakes
    if selector.intricate:
        for index in members(cards):
            if not _fits(s, cx, f, selector, space, index):
                cards ^= 1 << index
    return cards


@kernel
def narrow(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    """Those of some cards that fit a selector, leaving aside its zone, computed limits and rank."""
    if selector.ref != Ref.NONE:
        cards &= referred(s, f, selector.ref, space, selector.zone != Zone.WHEREVER)
    if space == PLAY:
        if selector.type != Type.ANY:
            cards &= s.minion_slots if selector.type == Type.MINION else ~s.minion_slots
        if selector.whose == Who.YOU:
            cards &= s.controlled[f.you]
        elif selector.whose != Who.EVERYONE:
            cards &= cards_of(s, seats_meant(s, f, selector.whose))
        if selector.at.place == Place.HERE and selector.at.holding == Holding.ANYTHING:
            cards &= s.at[s.base_of[f.slot]] if has(every_base(s), s.base_of[f.slot]) else 0
        elif selector.at.place != Place.ANY or selector.at.holding != Holding.ANYTHING:
            cards &= cards_at(s, bases_meant(s, f, selector.at))
    else:
        cards &= s.of_type[space, selector.type]
    if selector.bounded:
        cards = with_power(s, cx, space, cards, selector.min_power, selector.max_power)
    return _in_detail(s, cx, f, selector, space, cards) if selector.detailed else cards


@kernel
def spaces_meant(s: State, f: Frame, selector: Selector) -> int:
    if selector.zone == Zone.PLAY:
        return 1 << PLAY
    if selector.zone == Zone.BASE_DECK or selector.zone == Zone.BASE_DISCARD:
        return 1 << BASES
    if selector.zone != Zone.WHEREVER:
        return seats_meant(s, f, selector.whose)
    if selector.ref == Ref.THIS:
        return 1 << (f.owner if f.slot == NO_SLOT else PLAY)
    if selector.ref == Ref.IT:
        return 1 << f.it_space
    if selector.ref == Ref.EACH:
        return 1 << f.each_space
    return seats_meant(s, f, selector.whose) | 1 << BASES | 1 << PLAY


@kernel
def sortable(s: State, f: Frame, owner: int) -> int:
    """Those of an owner's cards off the table that the frame's viewer, if it has one, can tell apart."""
    if f.viewer == NO_SEAT or f.viewer == owner:
        return s.of_type[owner, Type.ANY]
    return s.discards[owner] | s.seen[f.viewer, owner]


@kernel
def in_zone(s: State, cx: Context, f: Frame, selector: Selector, space: int) -> int:
    cards = 0
    if space == PLAY:
        cards = s.minions | s.actions
    else:
        if selector.in_hand:
            cards |= s.hand[space]
        if selector.in_deck:
            cards |= s.in_deck[space]
        if selector.in_discards:
            cards |= s.discards[space]
        if selector.detailed or selector.bounded or selector.type != Type.ANY:
            cards &= sortable(s, f, space)
    return narrow(s, cx, f, selector, space, cards)


@kernel
def _rivals(s: State, per: int, slot: int) -> int:
    """The cards in play against which one is ranked."""
    if per == Per.ALL:
        return s.taken | s.live
    if per == Per.BASE:
        return s.at[s.base_of[slot]]
    if per == Per.PLAYER:
        return s.controlled[s.controller[slot]]
    return no_kernel(s)


@rare
def ranked(s: State, cx: Context, selector: Selector, space: int, cards: int) -> int:
    """Those with the highest or lowest power: of all, or of each base or player. Ties all count."""
    sign = 1 if selector.rank == Rank.HIGHEST else -1
    kept = 0
    for index in members(cards):
        rivals = cards & _rivals(s, selector.per, index) if space == PLAY else cards
        beaten, beats = False, False
        for rival in members(rivals):
            lead = sign * (power_of(s, cx, space, index) - power_of(s, cx, space, rival))
            beaten |= lead < 0
            beats |= lead > 0
        if not beaten and (beats or not selector.unless_all_equal):
            kept |= 1 << index
    return kept
