"""Reading a card's words within a frame: which players, bases and cards they mean, and what a value comes to."""

from simcore.jit.bits import count, lowest, members
from simcore.jit.compiler import inlined, kernel
from simcore.smash_up.kernels.codes import (
    BASES,
    IS_MINION,
    MAX_AMOUNT,
    NO_BASE,
    NO_FACTION,
    NO_SEAT,
    NO_SLOT,
    NO_TAG,
    PLAY,
    SPACES,
    AttachedTo,
    Effect,
    Having,
    Holding,
    Name,
    Per,
    Place,
    Rank,
    Ref,
    Stat,
    Type,
    Who,
    Zone,
)
from simcore.smash_up.kernels.layout import Context, Frame, State
from simcore.smash_up.kernels.printed import Guarded, Selector, Where
from simcore.smash_up.kernels.rules.table import every_base, every_seat, first_in_turn


@kernel
def aim(f: Frame, s: State, slot: int) -> None:
    """Make a frame speak for a card in play, with no event and nothing chosen."""
    f.slot, f.owner, f.index, f.printed = slot, s.slot_owner[slot], s.slot_index[slot], s.slot_printed[slot]
    f.user = f.you = s.current if s.controller[slot] == NO_SEAT else s.controller[slot]
    f.it_space, f.it, f.event_actor, f.event_base = PLAY, NO_SLOT, NO_SEAT, NO_BASE
    f.chosen_base, f.chosen_seat, f.chosen_faction, f.viewer = NO_BASE, NO_SEAT, s.named[slot], NO_SEAT


@kernel
def printed_of(s: State, space: int, index: int) -> int:
    return s.slot_printed[index] if space == PLAY else s.printed[space, index]


@kernel
def power_of(s: State, cx: Context, space: int, index: int) -> int:
    return s.power[index] if space == PLAY else cx.cards[s.printed[space, index]].power


@kernel
def present(s: State, base: int) -> int:
    """The seats with a minion at a base."""
    seats = 0
    for seat in range(s.players):
        seats |= (s.at[base] & s.minions & s.controlled[seat] != 0) << seat
    return seats


@kernel
def _rarer_seats(s: State, f: Frame, who: int) -> int:
    if who == Who.CHOSEN:
        return 1 << f.chosen_seat
    if who == Who.CURRENT:
        return 1 << s.current
    if who == Who.ACTOR:
        return 1 << f.event_actor
    if who == Who.ITS_OWNER or who == Who.ITS_CONTROLLER:
        if f.it_space != PLAY:
            return 1 << f.it_space
        return 1 << (s.slot_owner[f.it] if who == Who.ITS_OWNER else s.controller[f.it])
    if who == Who.HOST_CONTROLLER:
        return 1 << s.controller[s.host[f.slot]]
    if who == Who.WINNERS:
        return s.winners
    if who == Who.FIRST_WINNER:
        return 1 << first_in_turn(s, s.winners) if s.winners else 0
    if who == Who.RUNNERS_UP:
        return s.runners_up
    if who == Who.LOSERS:
        return ~s.winners
    return present(s, s.base_of[f.slot])


@inlined
def seats_meant(s: State, f: Frame, who: int) -> int:
    if who == Who.YOU:
        return 1 << f.you
    if who == Who.EVERYONE:
        return every_seat(s)
    return every_seat(s) & (~(1 << f.you) if who == Who.OTHERS else _rarer_seats(s, f, who))


@kernel
def places_meant(s: State, f: Frame, place: int) -> int:
    if place == Place.ANY:
        return every_base(s)
    if place == Place.HERE:
        return every_base(s) & (1 << s.base_of[f.slot])
    if place == Place.ELSEWHERE:
        return every_base(s) & ~(1 << s.base_of[f.slot])
    return every_base(s) & (1 << (f.chosen_base if place == Place.CHOSEN else f.event_base))


@kernel
def bases_holding(s: State, you: int, bases: int, holding: int) -> int:
    if holding == Holding.ANYTHING:
        return bases
    wanted = s.minions & s.controlled[you]
    if holding == Holding.YOUR_ACTION:
        wanted = s.actions & ~s.hosted & s.controlled[you]
    elif holding == Holding.OTHERS_MINION:
        wanted = s.minions & ~s.controlled[you]
    for base in members(bases):
        if (s.at[base] & wanted == 0) != (holding == Holding.NO_MINION_OF_YOURS):
            bases ^= 1 << base
    return bases


@inlined
def bases_meant(s: State, f: Frame, where: Where) -> int:
    bases = places_meant(s, f, where.place)
    return bases if where.holding == Holding.ANYTHING else bases_holding(s, f.you, bases, where.holding)


@kernel
def cards_at(s: State, bases: int) -> int:
    slots = 0
    for base in members(bases):
        slots |= s.at[base]
    return slots


@kernel
def cards_of(s: State, seats: int) -> int:
    slots = 0
    for seat in members(seats):
        slots |= s.controlled[seat]
    return slots


@kernel
def _referred(s: State, f: Frame, ref: int, space: int, following: bool) -> int:
    """The cards of one space that a reference means. `following` finds a card that has left play in its new pile."""
    if ref == Ref.REVEALED:
        return f.revealed[space]
    slots, cards = 0, 0
    if ref == Ref.CHOSEN:
        slots, cards = f.chosen[PLAY], f.chosen[space]
    elif ref == Ref.HOST:
        slots = 1 << s.host[f.slot]
    elif ref == Ref.IT:
        slots, cards = (f.it_space == PLAY) << f.it, (f.it_space == space) << f.it
    else:
        slots, cards = 1 << f.slot, (f.slot == NO_SLOT and f.owner == space) << f.index
    slots &= ~(1 << NO_SLOT)
    if space == PLAY:
        return slots
    if following:
        for slot in members(slots):
            cards |= (s.slot_owner[slot] == space) << s.slot_index[slot]
    return cards


@kernel
def _chosen_name(s: State, cx: Context, f: Frame) -> int:
    for space in range(SPACES):
        if f.chosen[space]:
            return cx.cards[printed_of(s, space, lowest(f.chosen[space]))].name
    return -1


@kernel
def _fits_in_play(s: State, f: Frame, selector: Selector, slot: int) -> bool:
    if selector.having == Having.COUNTERS and s.counters[slot] == 0:
        return False
    if selector.having == Having.ACTION:
        hosts = 0
        for action in members(s.hosted):
            hosts |= 1 << s.host[action]
        if not (hosts >> slot) & 1:
            return False
    to, host = selector.attached_to, s.host[slot]
    if to == AttachedTo.ANYTHING:
        return True
    if to == AttachedTo.BASE or to == AttachedTo.MINION:
        return (host == NO_SLOT) == (to == AttachedTo.BASE)
    return (_referred(s, f, to - AttachedTo.THIS + Ref.THIS, PLAY, False) >> host) & 1 != 0


@kernel
def _fits(s: State, cx: Context, f: Frame, selector: Selector, space: int, index: int) -> bool:
    card = cx.cards[printed_of(s, space, index)]
    if selector.tag != NO_TAG:
        gained = s.gained_tags[index] if space == PLAY and s.having[Effect.TAG] & s.active else 0
        if not ((card.tags | gained) >> selector.tag) & 1:
            return False
    if selector.name != Name.ANY:
        name = _chosen_name(s, cx, f) if selector.name == Name.CHOSEN else cx.cards[f.printed].name
        if (card.name == name) == (selector.name == Name.DIFFERENT):
            return False
    if selector.chosen_faction and (f.chosen_faction == NO_FACTION or card.faction != f.chosen_faction):
        return False
    return space != PLAY or _fits_in_play(s, f, selector, index)


@kernel
def narrow(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    """Those of some cards that fit a selector, leaving aside its zone, computed limits and rank."""
    if selector.ref != Ref.NONE:
        cards &= _referred(s, f, selector.ref, space, selector.zone != Zone.WHEREVER)
    if space == PLAY:
        if selector.type != Type.ANY:
            cards &= s.having[IS_MINION] if selector.type == Type.MINION else ~s.having[IS_MINION]
        if selector.whose != Who.EVERYONE:
            cards &= cards_of(s, seats_meant(s, f, selector.whose))
        if selector.at.place != Place.ANY or selector.at.holding != Holding.ANYTHING:
            cards &= cards_at(s, bases_meant(s, f, selector.at))
    else:
        cards &= s.of_type[space, selector.type]
    for index in members(cards if selector.bounded else 0):
        power = power_of(s, cx, space, index)
        cards ^= ((power < selector.min_power) | (power > selector.max_power)) << index
    if selector.detailed:
        if selector.other:
            cards &= ~_referred(s, f, Ref.THIS, space, False)
        for index in members(cards):
            if not _fits(s, cx, f, selector, space, index):
                cards ^= 1 << index
    return cards


@kernel
def spaces_meant(s: State, f: Frame, selector: Selector) -> int:
    if selector.zone == Zone.PLAY:
        return 1 << PLAY
    if selector.zone == Zone.BASE_DECK:
        return 1 << BASES
    if selector.zone != Zone.WHEREVER:
        return seats_meant(s, f, selector.whose)
    if selector.ref == Ref.THIS:
        return 1 << (f.owner if f.slot == NO_SLOT else PLAY)
    if selector.ref == Ref.IT:
        return 1 << f.it_space
    return seats_meant(s, f, selector.whose) | (1 << BASES) | (1 << PLAY)


@kernel
def in_zone(s: State, cx: Context, f: Frame, selector: Selector, space: int) -> int:
    cards = s.minions | s.actions
    if space != PLAY:
        zone = selector.zone
        cards = s.hand[space] if zone == Zone.HAND else s.discards[space] if zone == Zone.DISCARD else s.in_deck[space]
        if zone == Zone.WHEREVER:
            cards |= s.hand[space] | (0 if selector.ref == Ref.REVEALED else s.discards[space])
        if (
            f.viewer != NO_SEAT
            and f.viewer != space
            and (selector.detailed or selector.bounded or selector.type != Type.ANY)
        ):
            cards &= s.discards[space] | s.seen[f.viewer, space]  # An agent may count hidden cards, but not sort them.
    return narrow(s, cx, f, selector, space, cards)


@kernel
def ranked(s: State, cx: Context, selector: Selector, space: int, cards: int) -> int:
    """Those with the highest or lowest power: of all, or of each base or player. Ties all count."""
    sign, kept = (1 if selector.rank == Rank.HIGHEST else -1), 0
    for index in members(cards):
        rivals = cards
        if space == PLAY and selector.per != Per.ALL:
            rivals &= s.at[s.base_of[index]] if selector.per == Per.BASE else s.controlled[s.controller[index]]
        beaten, beats = False, False
        for rival in members(rivals):
            lead = sign * (power_of(s, cx, space, index) - power_of(s, cx, space, rival))
            beaten, beats = beaten or lead < 0, beats or lead > 0
        if not beaten and (beats or not selector.unless_all_equal):
            kept |= 1 << index
    return kept


@kernel
def _measure(s: State, cx: Context, f: Frame, stat: int, selector: Selector) -> int:
    total = 0
    for space in members(spaces_meant(s, f, selector)):
        cards = in_zone(s, cx, f, selector, space)
        if selector.rank != Rank.NONE:
            cards = ranked(s, cx, selector, space, cards)
        if stat == Stat.COUNT:
            total += count(cards)
            continue
        if space == PLAY and selector.zone == Zone.WHEREVER:
            cards |= _referred(s, f, selector.ref, PLAY, False) & s.taken & ~s.live  # As it was when it left.
        elif space != PLAY and f.viewer != NO_SEAT and f.viewer != space:
            cards &= s.discards[space] | s.seen[f.viewer, space]
        for index in members(cards):
            if stat == Stat.POWER:
                total += power_of(s, cx, space, index)
            elif space == PLAY:
                total += s.counters[index]
    return total


@kernel
def _computed(s: State, cx: Context, f: Frame, row: int) -> int:
    value = cx.values[row]
    if value.stat <= Stat.COUNTERS:
        total = _measure(s, cx, f, value.stat, cx.selectors[value.cards])
    elif value.stat == Stat.VP:
        total = s.score[f.you]
    elif value.stat == Stat.YOUR_TURN:
        total = 1 if s.current == f.you else 0
    elif value.stat == Stat.MINIONS_PLAYED:
        total = s.minions_played[f.you]
    elif value.stat == Stat.ACTIONS_PLAYED:
        total = s.actions_played[f.you]
    elif value.stat == Stat.DONE:
        total = f.done
    else:
        total = s.breakpoints[s.base_of[f.slot]]
    if value.per != 1:
        total //= value.per
    return max(-MAX_AMOUNT, min(total * value.times + value.plus, MAX_AMOUNT))


@inlined
def amount_of(s: State, cx: Context, f: Frame, row: int) -> int:
    return cx.values[row].plus if cx.values[row].stat == Stat.NUMBER else _computed(s, cx, f, row)


@inlined
def holds(s: State, cx: Context, f: Frame, guarded: Guarded) -> bool:
    """Whether all the conditions of an ability, step or modifier hold."""
    return guarded.first_condition == guarded.last_condition or _all_hold(s, cx, f, guarded)


@kernel
def _all_hold(s: State, cx: Context, f: Frame, guarded: Guarded) -> bool:
    for row in range(guarded.first_condition, guarded.last_condition):
        condition = cx.conditions[row]
        value = amount_of(s, cx, f, condition.value)
        if not amount_of(s, cx, f, condition.at_least) <= value <= amount_of(s, cx, f, condition.at_most):
            return False
    return True


@inlined
def within_limits(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    """Those of some cards that meet a selector's computed limits."""
    return _limited(s, cx, f, selector, space, cards) if selector.min_value | selector.max_value else cards


@inlined
def limits_of(s: State, cx: Context, f: Frame, selector: Selector) -> tuple[int, int]:
    """The least and the most power that a selector's computed limits allow."""
    least = amount_of(s, cx, f, selector.min_value)
    most = amount_of(s, cx, f, selector.max_value) if selector.max_value else MAX_AMOUNT
    return least, most


@kernel
def _limited(s: State, cx: Context, f: Frame, selector: Selector, space: int, cards: int) -> int:
    least, most = limits_of(s, cx, f, selector)
    return with_power(s, cx, space, cards, least, most)


@kernel
def with_power(s: State, cx: Context, space: int, cards: int, least: int, most: int) -> int:
    for index in members(cards):
        power = power_of(s, cx, space, index)
        cards ^= ((power < least) | (power > most)) << index
    return cards


@kernel
def select(s: State, cx: Context, f: Frame, selector: Selector, space: int) -> int:
    """The cards that a selector means, in one of its `spaces_meant`."""
    if selector.bare and space == PLAY:
        return _referred(s, f, selector.ref, PLAY, False) & (s.minions | s.actions)
    cards = within_limits(s, cx, f, selector, space, in_zone(s, cx, f, selector, space))
    return cards if selector.rank == Rank.NONE else ranked(s, cx, selector, space, cards)
