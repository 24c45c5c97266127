"""Putting a position's cards and bases on the table."""

from __future__ import annotations

from typing import Any

from simcore.errors import InputError
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_FACTION, NO_SLOT
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Type, Until
from simcore.smash_up.positions import effects
from simcore.smash_up.positions.dealer import Dealer, steps_of
from simcore.smash_up.positions.ids import Ids
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.plays import Plays
from simcore.smash_up.positions.reading import Given, bits, members

CARD_KEYS = (
    *("name", "id", "player", "owner", "counters", "boost", "named", "attached", "used", "plays", "effects"),
    *("played", "copying", "noted", "held"),
)


class Placer:
    """It starts from a state in which every card is still to be given a place."""

    def __init__(self, engine: Dealer, state: Any) -> None:
        self.engine, self.s = engine, state
        self.unplaced = [list(range(count)) for count in state.n_cards]
        self.names, self.last_seat = Names(engine, state), int(state.players) - 1
        self.effects = effects.Effects(engine, state, self.names)
        self.plays = Plays(engine, state, self.names)
        self.ids = Ids()

    def lend(self, owner: int, place: str) -> int:
        """A card from the supply."""
        s = self.s
        if not s.lendable.any():
            raise InputError(f"{place}: no card in this game draws from the supply.")
        spare = members(s.lendable[owner] & ~s.lent[owner])
        if not spare or not s.supply:
            raise InputError(f"{place}: the position has more cards from the supply than there are, or than fit.")
        s.lent[owner] |= 1 << spare[0]
        s.supply -= 1
        return spare[0]

    def claim(self, owner: int, name: str, place: str) -> int:
        """A copy of a card that has no place yet."""
        copies = self.names.copies(owner, name, place)
        if copies[0] in members(self.s.lendable[owner]):
            return self.lend(owner, place)
        for index in copies:
            if index in self.unplaced[owner]:
                self.unplaced[owner].remove(index)
                return index
        name = self.names.of(owner, copies[0])
        raise InputError(f"{place}: the position has more than the {len(copies)} of {name} that there are.")

    def enter(self, given: Given, owner: int, controller: int, base: int, host: int = NO_SLOT) -> int:
        s, index = self.s, self.claim(owner, given.text("name"), given.place)
        slot = int(s.taken).bit_length()
        if slot >= codes.SLOTS:
            raise InputError(f"The position has more than {codes.SLOTS} cards and bases on the table.")
        card, bit = self.engine.context.cards[s.printed[owner, index]], 1 << slot
        s.slot_printed[slot] = s.printed[owner, index]
        s.slot_owner[slot], s.slot_index[slot] = owner, index
        s.base_of[slot], s.host[slot] = base, host
        s.controller[slot] = controller
        s.named[slot] = NO_FACTION
        s.taken = s.live = s.active = s.live | bit
        s.controlled[controller] |= bit
        self.ids.define(given, slot)
        if "copying" in given:
            cards = [printed for seat in range(s.players) for printed in self.names.printed[seat]]
            s.copied[slot] = min(self.names.find(given.text("copying"), cards, "card", f"{given.place}, copying"))
        s.noted[slot] = given.number("noted", -codes.MAX_AMOUNT, codes.MAX_AMOUNT, 0)
        text = self._text(slot)
        s.answering[members(text.triggers)] |= bit
        s.having[members(text.effects)] |= bit
        s.marked[members(text.marks)] |= bit
        if owner != BASES:
            s.at[base] |= bit
        if card.type == Type.MINION:
            s.minions |= bit
            s.minion_slots |= bit
        if card.type == Type.ACTION:
            s.actions |= bit
        if host != NO_SLOT:
            s.hosted |= bit
        return slot

    def _text(self, slot: int) -> Any:
        return self.engine.context.cards[self.s.copied[slot] or self.s.slot_printed[slot]]

    def _read_played(self, given: Given, slot: int) -> None:
        """`played = true` stands for: this turn, by its controller, where it is."""
        s = self.s
        if not isinstance(given.table.get("played"), dict) and not given.switch("played"):
            return
        how = given.inner("played", ("player", "base")) if given.table["played"] is not True else None
        home = s.base_of[slot] if s.minions >> slot & 1 else NO_BASE
        s.fresh |= 1 << slot
        s.played_by[slot] = how.number("player", 0, self.last_seat) if how else s.controller[slot]
        s.played_on[slot] = home
        if how:
            s.played_on[slot] = how.number("base", 1, int(s.n_bases)) - 1 if "base" in how else NO_BASE

    def _read_held(self, given: Given, slot: int) -> None:
        """Control by an attached action. If that is yet to take effect, it will as the game resumes."""
        s = self.s
        actions = [action for action in members(s.having[Effect.CONTROL]) if s.host[action] == slot]
        is_held = "held" in given or any(s.controller[action] == s.controller[slot] for action in actions)
        if not is_held:
            return
        if not actions:
            raise given.error("held", "no action that is attached to this minion controls it.")
        held = given.inner("held", ("by", "back_to"))
        s.captor[slot] = held.number("by", 0, self.last_seat, int(s.controller[slot]))
        s.released_to[slot] = held.number("back_to", 0, self.last_seat, int(s.slot_owner[slot]))
        s.captives |= 1 << slot
        s.captors |= bits(actions)

    def read_uses(self, given: Given, slot: int) -> None:
        """What a card or base has already done this turn."""
        s, card = self.s, self._text(slot)
        count = int(card.last_ability - card.first_ability)
        if isinstance(given.table.get("used"), bool):
            used = list(range(count)) if given.switch("used") else []
        else:
            used = [number - 1 for number in given.numbers("used", 1, count)]
        s.spent[used] |= 1 << slot
        if "plays" in given:
            if Effect.EXTRA not in members(card.effects):
                raise given.error("plays", "this card gives no ongoing extra. List other plays at the top of the file.")
            s.granted |= 1 << slot
            self.plays.read(given, self.ids, slot)

    def _check_place(self, given: Given, slot: int) -> None:
        s, cx = self.s, self.engine.context
        name, hosted = self.engine.tables.labels[s.slot_printed[slot]], s.host[slot] != NO_SLOT
        if s.minions >> slot & 1:
            if hosted:
                raise given.error("name", f"{name} is a minion, and only actions can be attached.")
            return
        verbs = steps_of(self.engine, s.slot_printed[slot])["do"]
        on_base = Do.ATTACH_TO_BASE in verbs
        on_minion = Do.ATTACH in verbs or (on_base and Do.REATTACH in cx.steps["do"])
        if not (on_minion if hosted else on_base):
            homes = {"a base's `cards`": on_base, "a minion's `attached`": on_minion, "a hand or a pile": True}
            home = next(home for home, fits in homes.items() if fits)
            raise given.error("name", f"{name} cannot lie there. It belongs in {home}.")
        for key in ("boost", "attached", "held"):
            if given.table.get(key):
                raise given.error(key, f"{name} is an action, and only minions have that.")

    def _check_copy(self, given: Given, slot: int) -> None:
        s = self.s
        ends = sum(one.effect == Effect.COPY and slot in members(one.slots) for one in s.lasting[: s.n_lasting])
        if ends > ("copying" in given):
            raise given.error("effects", "a card can have one `copy` effect, and only with the key `copying`.")

    def _only_owner(self, given: Given) -> int | None:
        """The seat whose card it must be, if the position does not say."""
        if "player" in given:
            return None
        if "owner" in given:
            return given.number("owner", 0, self.last_seat)
        printed = self.names.find(given.text("name"), self.names.everything, "card in this game called", given.place)
        owners = [seat for seat in range(self.last_seat + 1) if printed & set(self.names.printed[seat])]
        return owners[0] if len(owners) == 1 else None

    def place(self, given: Given, base: int, host: int = NO_SLOT) -> None:
        s, player = self.s, given.number("player", 0, self.last_seat, self._only_owner(given))
        slot = self.enter(given, given.number("owner", 0, self.last_seat, player), player, base, host)
        self._check_place(given, slot)
        s.counters[slot] = given.number("counters", 0, codes.MAX_AMOUNT, 0)
        if s.counters[slot]:
            s.countered |= 1 << slot
        if "named" in given:
            s.named[slot] = self.engine.factions.index(given.word("named", self.engine.factions))
        if boost := given.number("boost", -codes.MAX_AMOUNT, codes.MAX_AMOUNT, 0):
            self.effects.add(Effect.POWER, slot, boost, Until.END_OF_TURN, int(s.current))
        verbs = effects.ON_MINIONS if s.minions >> slot & 1 else effects.ON_ACTIONS
        self.effects.read(given, verbs, self.ids, slot=slot)
        self._check_copy(given, slot)
        self._read_played(given, slot)
        self.read_uses(given, slot)
        for action in given.tables("attached", CARD_KEYS, "name"):
            self.place(action, base, slot)
        self._read_held(given, slot)
