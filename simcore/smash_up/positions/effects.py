"""The effects in a position that end at a set time."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from simcore.errors import InputError
from simcore.jit.records import code_names
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_SLOT
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.verbs import VERBS
from simcore.smash_up.mechanics.words import Until
from simcore.smash_up.positions.dealer import Dealer
from simcore.smash_up.positions.ids import Ids
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.reading import Given, members

_ORIGIN = ("card", "nth")  # For an effect whose details are on the card that made it.
_EFFECT_KEYS = {
    "boost": ("amount",),
    "set_power": ("amount",),
    "cancel": (),
    "copy": (),
    "protect": _ORIGIN,
    "take_control": ("back_to",),
    "may_ignore_base": ("ignoring",),
    "breakpoint": ("amount",),
    "set_breakpoint": ("amount",),
    "ban": _ORIGIN,
}
_COMMON_KEYS = ("do", "until", "player", "source")
_EFFECT_OF = {word: verb.lasts for word, verb in VERBS.items() if verb.lasts is not None}
_MADE_BY = {effect: word for word, effect in _EFFECT_OF.items()}
_ON_GROUPS = (Effect.POWER, Effect.SET_POWER, Effect.CANCEL, Effect.PROTECT)  # A position lists one on each card.
ON_ACTIONS = ("cancel", "copy", "protect", "take_control", "may_ignore_base")
ON_MINIONS = ("boost", "set_power", *ON_ACTIONS)
ON_BASES = ("breakpoint", "set_breakpoint", "may_ignore_base")
ON_PLAYERS = ("ban",)


class Effects:
    """Reads them into one state, and writes them out of one."""

    def __init__(self, engine: Dealer, state: Any, names: Names) -> None:
        self.engine, self.s, self.names = engine, state, names

    def _joinable(self, effect: int, slots: int) -> Any:
        """The modifiers in force that could cover another card. Of two that set its power, the later must stay so."""
        in_force = self.s.lasting[: self.s.n_lasting]
        is_set = any(one.effect == effect == Effect.SET_POWER and one.slots & slots for one in in_force)
        return () if is_set else in_force

    def add(self, modifier: int, slot: int, amount: int, until: int, ender: int, seats: int = 0) -> Any:
        """Start a lasting modifier on a card or base, or with NO_SLOT on some seats."""
        s, slots = self.s, 0 if slot == NO_SLOT else 1 << slot
        effect = int(self.engine.context["modifiers"]["effect"][modifier])
        row = (modifier, amount, until, ender)
        if effect in _ON_GROUPS and until != Until.THIS_LEAVES_PLAY:
            for lasting in self._joinable(effect, slots):
                is_alike = (lasting.modifier, lasting.amount, lasting.until, lasting.ender) == row
                if is_alike and not lasting.slots & slots:
                    lasting.slots |= slots
                    return lasting
        if s.n_lasting == codes.MAX_LASTING:
            raise InputError(f"The position has more than {codes.MAX_LASTING} different effects and boosts.")
        lasting = s.lasting[s.n_lasting]
        lasting.modifier, lasting.amount, lasting.until, lasting.ender = row
        lasting.effect, lasting.slots, lasting.seats = effect, slots, seats
        lasting.on_seats = slot == NO_SLOT
        s.n_lasting += 1
        s.lasting_effects |= 1 << effect
        return lasting

    def _tether(self, lasting: Any, slot: int) -> None:
        lasting.source = slot
        self.s.tethers |= 1 << slot

    def _read_one(self, given: Given, verb: str, slot: int, seat: int) -> Any:
        last_seat = int(self.s.players) - 1
        until = given.code("until", Until, "end_of_turn")
        ender = seat if verb == "ban" and until == Until.THEIR_NEXT_TURN else int(self.s.current)
        ender = given.number("player", 0, last_seat, ender)
        modifier, amount, seats = _EFFECT_OF[verb], 0, 0  # Each effect has a bare modifier of its own number.
        if _EFFECT_KEYS[verb] == _ORIGIN:
            modifier = int(self.names.step_of(given, VERBS[verb].code)["modifier"])
            seats = 1 << seat if slot == NO_SLOT else 0
        elif verb == "may_ignore_base":
            amount, seats = given.switch("ignoring"), 1 << ender
        elif verb == "take_control":
            amount = given.number("back_to", 0, last_seat, int(self.s.slot_owner[slot]))
        elif "amount" in _EFFECT_KEYS[verb]:
            amount = given.number("amount", -MAX_AMOUNT, MAX_AMOUNT)
        return self.add(modifier, slot, amount, until, ender, seats)

    def read(self, holder: Given, verbs: tuple[str, ...], ids: Ids, *, slot: int = NO_SLOT, seat: int = 0) -> None:
        """The `effects` of a card or base in a slot, or else of a seat."""
        every_key = {key for keys in (_COMMON_KEYS, *_EFFECT_KEYS.values()) for key in keys}
        for loose in holder.tables("effects", sorted(every_key)):
            verb = loose.word("do", verbs)
            given = Given(loose.table, (*_COMMON_KEYS, *_EFFECT_KEYS[verb]), loose.place)
            lasting = self._read_one(given, verb, slot, seat)
            if lasting.until == Until.THIS_LEAVES_PLAY:
                ids.want(given, "source", partial(self._tether, lasting))
            elif "source" in given:
                raise given.error("source", 'it goes only with until = "this_leaves_play".')

    def _written(self, lasting: Any, id_of: Callable[[int], str]) -> Data:
        verb, amount = _MADE_BY[int(lasting["effect"])], int(lasting["amount"])
        effect: Data = {"do": verb, "until": code_names(Until)[lasting["until"]], "player": int(lasting["ender"])}
        if lasting["until"] == Until.THIS_LEAVES_PLAY:
            effect["source"] = id_of(int(lasting["source"]))
        if _EFFECT_KEYS[verb] == _ORIGIN:
            return effect | self.names.origin(VERBS[verb].code, "modifier", int(lasting["modifier"]))
        return effect | {key: bool(amount) if key == "ignoring" else amount for key in _EFFECT_KEYS[verb]}

    def on(self, id_of: Callable[[int], str], *, slot: int = NO_SLOT, seat: int = 0) -> list[Data]:
        found = []
        for lasting in self.s["lasting"][: self.s["n_lasting"]]:
            on_seat = slot == NO_SLOT and lasting["on_seats"] and seat in members(lasting["seats"])
            if on_seat or slot in members(lasting["slots"]):
                found.append(self._written(lasting, id_of))
        return found
