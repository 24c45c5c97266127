"""The plays that the current player has left in a position."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from simcore.errors import InputError
from simcore.jit.records import code_names
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import MAX_AMOUNT, NO_BASE, NO_SLOT, NO_TAG
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Holding, Type
from simcore.smash_up.positions.dealer import Dealer
from simcore.smash_up.positions.ids import Ids
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.reading import Given, bits, members

_LIMITS = ("max_power", "tag", "bases", "holding")
_PARTICULARS = ("name", "same_name", "onto", "card")
_KEYS = ("type", "count", "regular", *_LIMITS, *_PARTICULARS, "nth", "here")
_TYPES = ("minion", "action")


class Plays:
    """Reads them into one state, and writes them out of one."""

    def __init__(self, engine: Dealer, state: Any, names: Names) -> None:
        self.engine, self.s, self.names = engine, state, names
        self.tags = list(engine.tables.tags)

    def _table(self) -> list[int]:
        """The printed bases."""
        s = self.s
        return [int(printed) for printed in s["slot_printed"][s["base_slot"][: s["n_bases"]]]]

    def _base(self, name: str, place: str) -> int:
        return self._table().index(min(self.names.find(name, self._table(), "base in play", place)))

    def _base_name(self, base: int) -> str:
        return self.names.written(self._table()[base], self.names.printed[codes.BASES])

    def regular_left(self, kind: int) -> int:
        """How many regular plays of a type there would be, had every card so far used one."""
        s, cx = self.s, self.engine.context
        if kind == Type.MINION:
            return max(0, int(cx["minions_per_turn"] - s["minions_played"][s["current"]]))
        return max(0, int(cx["actions_per_turn"] - s["actions_played"][s["current"]]))

    def grant(self, kind: int, times: int, slot: int = NO_SLOT) -> Any:
        """Allow some extra plays, with no limits on them so far."""
        s = self.s
        if s.n_grants == codes.MAX_GRANTS - 1:
            raise InputError(f"The position has more than {codes.MAX_GRANTS - 1} kinds of play left.")
        s.grants[s.n_grants] = s.grants[-1]  # Which is never used, and so is all zero.
        grant = s.grants[s.n_grants]
        grant.type, grant.left, grant.max_power, grant.tag = kind, times, MAX_AMOUNT, NO_TAG
        grant.bases, grant.holding, grant.slot = (1 << s.n_bases) - 1, Holding.ANYTHING, slot
        s.n_grants += 1
        return grant

    def _read_particulars(self, given: Given, grant: Any, ids: Ids) -> None:
        if "name" in given:
            printed = self.names.find(given.text("name"), self.names.everything, "card", given.place)
            grant["name"] = self.engine.context["cards"]["name"][min(printed)]
        grant.naming = given.switch("same_name")
        if "onto" in given:
            ids.want(given, "onto", partial(_set_host, grant))
        if "card" in given:
            grant.cards = self.names.step_of(given, Do.EXTRA)["banked"]
            grant.here = self._base(given.text("here"), given.place) if "here" in given else NO_BASE
        for key in ("nth", "here"):
            if key in given and "card" not in given:
                raise given.error(key, "it goes only with `card`.")
        grant.particular = bool(grant["name"] or grant.naming or grant.cards or "onto" in given)

    def _read_one(self, given: Given, slot: int, ids: Ids) -> Any:
        kind = getattr(Type, given.word("type", _TYPES).upper())
        grant = self.grant(kind, given.number("count", 0, MAX_AMOUNT, 1), slot)
        grant.max_power = given.number("max_power", -MAX_AMOUNT, MAX_AMOUNT, MAX_AMOUNT)
        grant.holding = given.code("holding", Holding, "anything")
        if "tag" in given:
            grant.tag = self.tags.index(given.word("tag", self.tags))
        if "bases" in given:
            grant.bases = bits(self._base(name, given.place) for name in given.names("bases"))
        self._read_particulars(given, grant, ids)
        grant.regular = given.number("regular", 0, int(grant.left), self._usual_regular(grant))
        return grant

    def _usual_regular(self, grant: Any) -> int:
        is_limited = grant["max_power"] < MAX_AMOUNT or grant["tag"] != NO_TAG or grant["holding"] != Holding.ANYTHING
        is_anywhere = grant["bases"] == (1 << int(self.s["n_bases"])) - 1
        if is_limited or not is_anywhere or grant["particular"] or grant["slot"] != NO_SLOT:
            return 0
        return min(int(grant["left"]), self.regular_left(grant["type"]))

    def read(self, holder: Given, ids: Ids, slot: int = NO_SLOT) -> None:
        s = self.s
        for given in holder.tables("plays", _KEYS, "type"):
            grant = self._read_one(given, slot, ids)
            for earlier in s.grants[: s.n_grants - 1]:  # Equal ones are one, as in a game.
                is_equal = all(earlier[limit] == grant[limit] for limit in ("type", "slot", *_LIMITS))
                if is_equal and not earlier.particular and not grant.particular:
                    earlier.left = min(earlier.left + grant.left, MAX_AMOUNT)
                    earlier.regular = max(earlier.regular, grant.regular)
                    s.n_grants -= 1
                    break

    def _particulars(self, grant: Any, id_of: Callable[[int], str]) -> Data:
        play: Data = {}
        if grant["name"]:
            numbers = self.engine.context["cards"]["name"]
            printed = next(printed for printed in self.names.everything if numbers[printed] == grant["name"])
            play["name"] = self.names.written(printed, self.names.everything)
        if grant["naming"]:
            play["same_name"] = True
        if grant["hosts"]:
            play["onto"] = id_of(members(grant["hosts"] & self.s["live"])[0])
        if grant["cards"]:
            play |= self.names.origin(Do.EXTRA, "banked", int(grant["cards"]))
            if grant["here"] != NO_BASE:
                play["here"] = self._base_name(grant["here"])
        return play

    def _written(self, grant: Any, id_of: Callable[[int], str]) -> Data:
        play: Data = {"type": _TYPES[grant["type"]], "count": int(grant["left"])}
        if grant["regular"] != self._usual_regular(grant):
            play["regular"] = int(grant["regular"])
        if grant["max_power"] < MAX_AMOUNT:
            play["max_power"] = int(grant["max_power"])
        if grant["tag"] != NO_TAG:
            play["tag"] = self.tags[grant["tag"]]
        bases = [base for base in members(grant["bases"]) if base < self.s["n_bases"]]
        if len(bases) < self.s["n_bases"]:
            play["bases"] = [self._base_name(base) for base in bases]
        if grant["holding"] != Holding.ANYTHING:
            play["holding"] = code_names(Holding)[grant["holding"]]
        return play | self._particulars(grant, id_of)

    def left(self, slot: int = NO_SLOT) -> list[Any]:
        """The grants that can still be used: those of one card's ongoing extra, or with NO_SLOT all the others."""
        s = self.s
        grants = [grant for grant in s["grants"][: s["n_grants"]] if grant["left"] and grant["slot"] == slot]
        return [grant for grant in grants if not grant["hosts"] or grant["hosts"] & s["live"]]

    def written(self, id_of: Callable[[int], str], slot: int = NO_SLOT) -> list[Data]:
        return [self._written(grant, id_of) for grant in self.left(slot)]


def _set_host(grant: Any, slot: int) -> None:
    grant.hosts = 1 << slot
