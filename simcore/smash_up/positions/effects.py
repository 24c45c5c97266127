"""The part of a position that is not lying on the table: plays left, and effects that end at a set time."""

from __future__ import annotations

from typing import Any

from simcore.errors import InputError
from simcore.jit.records import code_names
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_SLOT, NO_TAG
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.verbs import VERBS, Do
from simcore.smash_up.mechanics.words import Holding, Type, Until
from simcore.smash_up.positions.dealer import Dealer, steps_of
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.reading import Given, bits, members

_PLAY_KEYS = ("type", "count", "max_power", "tag", "bases", "holding")
_TYPES = ("minion", "action")
_EFFECT_KEYS = {
    "boost": ("amount",),
    "cancel": (),
    "take_control": ("back_to",),
    "may_ignore_base": ("ignoring",),
    "breakpoint": ("amount",),
    "set_breakpoint": ("amount",),
    "ban": ("card", "nth"),
}
_COMMON_KEYS = ("do", "until", "player")
_EFFECT_OF = {word: verb.lasts for word, verb in VERBS.items() if verb.lasts is not None}
_MADE_BY = {effect: word for word, effect in _EFFECT_OF.items()}
ON_MINIONS = ("boost", "cancel", "take_control", "may_ignore_base")
ON_ACTIONS = ON_MINIONS[1:]
ON_BASES = ("breakpoint", "set_breakpoint", "may_ignore_base")
ON_PLAYERS = ("ban",)


class Effects:
    """Reads them into one state, and writes them out of one."""

    def __init__(self, engine: Dealer, state: Any, names: Names) -> None:
        self.engine, self.s, self.names = engine, state, names
        self.tags = list(engine.tables.tags)

    def _base_names(self) -> list[str]:
        s = self.s
        return [self.names.of(codes.BASES, s["slot_index"][slot]) for slot in s["base_slot"][: s["n_bases"]]]

    def grant(self, kind: int, times: int, slot: int = NO_SLOT) -> Any:
        """Allow some plays, with no limits on them so far."""
        s = self.s
        if s.n_grants == codes.MAX_GRANTS - 1:
            raise InputError(f"The position has more than {codes.MAX_GRANTS - 1} kinds of play left.")
        grant = s.grants[s.n_grants]
        grant.type, grant.left, grant.max_power, grant.tag = kind, times, MAX_AMOUNT, NO_TAG
        grant.bases, grant.holding, grant.slot = (1 << s.n_bases) - 1, Holding.ANYTHING, slot
        s.n_grants += 1
        return grant

    def read_plays(self, holder: Given, slot: int = NO_SLOT) -> None:
        s, limits = self.s, ["type", "max_power", "tag", "bases", "holding", "slot"]
        for given in holder.tables("plays", _PLAY_KEYS, "type"):
            kind = getattr(Type, given.word("type", _TYPES).upper())
            grant = self.grant(kind, given.number("count", 0, MAX_AMOUNT, 1), slot)
            grant.max_power = given.number("max_power", -MAX_AMOUNT, MAX_AMOUNT, MAX_AMOUNT)
            grant.holding = given.code("holding", Holding, "anything")
            if "tag" in given:
                grant.tag = self.tags.index(given.word("tag", self.tags))
            if "bases" in given:
                table = [int(printed) for printed in s.slot_printed[s.base_slot[: s.n_bases]]]
                found = (self.names.find(name, table, "base in play", given.place) for name in given.names("bases"))
                grant.bases = bits(table.index(min(printed)) for printed in found)
            # The kernels take two grants with equal limits each for the narrower one, and would offer neither.
            for earlier in s.grants[: s.n_grants - 1]:
                if all(earlier[limit] == grant[limit] for limit in limits):
                    earlier.left = min(earlier.left + grant.left, MAX_AMOUNT)
                    s.n_grants -= 1
                    break

    def plays(self, slot: int = NO_SLOT) -> list[Data]:
        s, found = self.s, []
        for grant in s["grants"][: s["n_grants"]]:
            if grant["left"] and grant["slot"] == slot:
                play: Data = {"type": _TYPES[grant["type"]], "count": int(grant["left"])}
                if grant["max_power"] < MAX_AMOUNT:
                    play["max_power"] = int(grant["max_power"])
                if grant["tag"] != NO_TAG:
                    play["tag"] = self.tags[grant["tag"]]
                if len(bases := [b for b in members(grant["bases"]) if b < s["n_bases"]]) < s["n_bases"]:
                    play["bases"] = [self._base_names()[base] for base in bases]
                if grant["holding"] != Holding.ANYTHING:
                    play["holding"] = code_names(Holding)[grant["holding"]]
                found.append(play)
        return found

    def add(self, modifier: int, slot: int, amount: int, until: int, ender: int, seats: int = 0) -> None:
        """Start a lasting modifier on a card or base, or with NO_SLOT on some seats."""
        s, slots = self.s, 0 if slot == NO_SLOT else 1 << slot
        effect = int(self.engine.context["modifiers"]["effect"][modifier])
        row = (effect, amount, until, ender)
        if effect in (Effect.POWER, Effect.CANCEL):  # One may cover many cards, and a position lists it on each.
            for lasting in s.lasting[: s.n_lasting]:
                if (lasting.effect, lasting.amount, lasting.until, lasting.ender) == row and not lasting.slots & slots:
                    lasting.slots |= slots
                    return
        if s.n_lasting == codes.MAX_LASTING:
            raise InputError(f"The position has more than {codes.MAX_LASTING} different effects and boosts.")
        lasting = s.lasting[s.n_lasting]
        lasting.effect, lasting.amount, lasting.until, lasting.ender = row
        lasting.modifier, lasting.slots, lasting.seats = modifier, slots, seats
        lasting.on_seats = slot == NO_SLOT
        s.n_lasting += 1
        s.lasting_effects |= 1 << effect

    def _bans(self, printed: int) -> list[int]:
        """The modifier of each ban that a card can impose."""
        steps = steps_of(self.engine, printed)
        return [int(row) for row in steps["modifier"][steps["do"] == Do.BAN]]

    def _ban(self, given: Given) -> int:
        bans = self._bans(min(self.names.find(given.text("card"), self.names.everything, "card", given.place)))
        if not bans:
            raise given.error("card", "name the card that imposed the ban. This one imposes none.")
        return bans[given.number("nth", 1, len(bans), 1) - 1]

    def read(self, holder: Given, verbs: tuple[str, ...], *, slot: int = NO_SLOT, seat: int = 0) -> None:
        """The `effects` of a card or base in a slot, or else of a seat."""
        last_seat = int(self.s.players) - 1
        every_key = {key for keys in (_COMMON_KEYS, *_EFFECT_KEYS.values()) for key in keys}
        for loose in holder.tables("effects", sorted(every_key)):
            verb = loose.word("do", verbs)
            given = Given(loose.table, (*_COMMON_KEYS, *_EFFECT_KEYS[verb]), loose.place)
            until = given.code("until", Until, "end_of_turn")
            ender = seat if verb == "ban" and until == Until.THEIR_NEXT_TURN else int(self.s.current)
            ender = given.number("player", 0, last_seat, ender)
            modifier, amount, seats = _EFFECT_OF[verb], 0, 0  # Each effect has a bare modifier of its own number.
            if verb == "ban":
                modifier, seats = self._ban(given), 1 << seat
            elif verb == "may_ignore_base":
                amount, seats = given.switch("ignoring"), 1 << ender
            elif verb == "take_control":
                amount = given.number("back_to", 0, last_seat, int(self.s.slot_owner[slot]))
            elif "amount" in _EFFECT_KEYS[verb]:
                amount = given.number("amount", -MAX_AMOUNT, MAX_AMOUNT)
            self.add(modifier, slot, amount, until, ender, seats)

    def _imposer(self, modifier: int) -> Data:
        """The card that imposes a ban, and which of its bans that is."""
        printed = next(printed for printed in self.names.everything if modifier in self._bans(printed))
        card = self.names.written(printed, self.names.everything)
        return {"card": card, "nth": self._bans(printed).index(modifier) + 1}

    def on(self, *, slot: int = NO_SLOT, seat: int = 0) -> list[Data]:
        found = []
        for lasting in self.s["lasting"][: self.s["n_lasting"]]:
            verb, amount = _MADE_BY[int(lasting["effect"])], int(lasting["amount"])
            effect: Data = {"do": verb, "until": code_names(Until)[lasting["until"]], "player": int(lasting["ender"])}
            if slot == NO_SLOT and verb == "ban" and seat in members(lasting["seats"]):
                found.append(effect | self._imposer(int(lasting["modifier"])))
            elif slot in members(lasting["slots"]):
                details = {key: bool(amount) if key == "ignoring" else amount for key in _EFFECT_KEYS[verb]}
                found.append(effect | details)
        return found
