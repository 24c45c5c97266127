"""A moment of a game, given by card names."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from simcore.errors import InputError
from simcore.kernels.layout import Seating
from simcore.kernels.records import new_array
from simcore.names import match
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_FACTION, NO_SEAT, NO_SLOT, Do, Phase, Type, Until
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.rulebook import Data

if TYPE_CHECKING:
    from simcore.engine import States
    from simcore.smash_up.engine import SmashUpEngine

UNKNOWN = "?"
PHASES = {"setup": Phase.MULLIGAN, "start": Phase.START, "play": Phase.OPEN_PLAY, "score": Phase.SCORE}
_FIXED = ("players", "factions", "n_cards", "printed", "first_copy", "n_copies", "of_type", "playable", "streams")
_FIXED_TOO = ("special_cards", "specials", "any_specials", "digging", "opening")


def _members(cards: Any) -> list[int]:
    return [index for index in range(63) if int(cards) >> index & 1]


class _Loader:
    def __init__(self, engine: SmashUpEngine, position: Data, seed: int) -> None:
        self.engine, self.random = engine, np.random.default_rng(seed % 2**64)
        seating = new_array(Seating, 1)
        seating["seed"], seating["players"] = seed, len(position["player"])
        for seat, player in enumerate(position["player"]):
            names = sorted(match(name, engine.factions, "faction") for name in player["factions"])
            seating["factions"][0, seat] = [engine.factions.index(name) for name in names]
        dealt = engine.deal(seating)
        self.states = new_array(State, 1)
        for name in (*_FIXED, *_FIXED_TOO):
            self.states[name] = dealt[name]
        self.s = s = self.states[0]
        s.base_of[NO_SLOT], s.host[NO_SLOT], s.controller[NO_SLOT] = NO_BASE, NO_SLOT, NO_SEAT
        s.slot_owner[NO_SLOT], s.named[NO_SLOT], s.scoring, s.stale = BASES, NO_FACTION, NO_BASE, True
        self.unplaced = [list(range(count)) for count in s.n_cards]

    def claim(self, owner: int, name: str) -> int:
        """A copy of a card that has no place yet."""
        names = [self.engine.names[printed] for printed in self.s.printed[owner, : self.s.n_cards[owner]]]
        name = match(name, names, "base" if owner == BASES else f"card of seat {owner} called")
        for index in self.unplaced[owner]:
            if names[index] == name:
                self.unplaced[owner].remove(index)
                return index
        raise InputError(f"The position has more than the {names.count(name)} of {name} that there are.")

    def enter(self, owner: int, name: str, controller: int, base: int, host: int = NO_SLOT) -> int:
        s, index, slot = self.s, self.claim(owner, name), int(self.s.taken).bit_length()
        if slot >= codes.SLOTS:
            raise InputError(f"The position has more than {codes.SLOTS} cards and bases on the table.")
        card, bit = self.engine.context.cards[s.printed[owner, index]], 1 << slot
        s.slot_printed[slot], s.slot_owner[slot], s.slot_index[slot] = s.printed[owner, index], owner, index
        s.controller[slot], s.base_of[slot], s.host[slot], s.named[slot] = controller, base, host, NO_FACTION
        s.taken = s.live = s.active = s.live | bit
        s.controlled[controller] |= bit
        s.having[_members(card.traits)] |= bit
        s.at[base] |= bit if owner != BASES else 0
        s.minions |= bit if card.type == Type.MINION else 0
        s.actions |= bit if card.type == Type.ACTION else 0
        s.hosted |= bit if host != NO_SLOT else 0
        return slot

    def place(self, given: Data, base: int, host: int = NO_SLOT) -> None:
        s = self.s
        slot = self.enter(given["owner" if "owner" in given else "player"], given["name"], given["player"], base, host)
        s.counters[slot] = given.get("counters", 0)
        s.countered |= bool(s.counters[slot]) << slot
        if "named" in given:
            s.named[slot] = self.engine.factions.index(match(given["named"], self.engine.factions, "faction"))
        if given.get("boost"):
            lasting = s.lasting[s.n_lasting]
            lasting.do, lasting.slots, lasting.amount, lasting.until = (
                Do.BOOST,
                1 << slot,
                given["boost"],
                Until.END_OF_TURN,
            )
            s.n_lasting += 1
        for action in given.get("attached", ()):
            self.place(action, base, slot)

    def fill_piles(self, owner: int, hand: list[str], deck: list[str], discard: list[str], rest: str) -> None:
        """Place the named cards, deal the unknown ones, and put the rest under the deck or in the discard pile."""
        s = self.s
        piles = [
            [None if name == UNKNOWN else self.claim(owner, name) for name in pile] for pile in (hand, deck, discard)
        ]
        left = [int(index) for index in self.random.permutation(self.unplaced[owner])]
        if sum(pile.count(None) for pile in piles) > len(left):
            raise InputError(f"The position gives seat {owner} more cards than its deck has.")
        held, stacked, discarded = ([left.pop() if index is None else index for index in pile] for pile in piles)
        (stacked if rest == "deck" else discarded).extend(left)
        s.hand[owner], s.in_deck[owner], s.discards[owner] = (
            sum(1 << n for n in pile) for pile in (held, stacked, discarded)
        )
        s.deck[owner, : len(stacked)], s.deck_size[owner] = stacked[::-1], len(stacked)


def load(engine: SmashUpEngine, position: Data, seed: int) -> States:
    loader = _Loader(engine, position, seed)
    s = loader.s
    s.n_bases, s.current = len(position["base"]), position.get("current", 0)
    s.phase = PHASES[match(position.get("phase", "play"), PHASES, "phase")]
    s.round_no = position.get("round", 1)
    s.turn = (s.round_no - 1) * s.players + s.current + (s.phase > Phase.START)
    s.round_no -= s.phase == Phase.START and s.current == 0 and s.turn > 0
    for place, base in enumerate(position["base"]):
        s.base_slot[place], s.base_since[place] = loader.enter(BASES, base["name"], NO_SEAT, place), s.turn
    for place, base in enumerate(position["base"]):
        for card in base.get("cards", ()):
            loader.place(card, place)
    for seat, player in enumerate(position["player"]):
        s.score[seat] = player.get("vp", 0)
        hand, deck, discard = (player.get(pile, []) for pile in ("hand", "deck", "discard"))
        loader.fill_piles(seat, hand, deck, discard, player.get("rest", "deck"))
    loader.fill_piles(
        BASES, [], position.get("base_deck", []), position.get("base_discard", []), position.get("base_rest", "deck")
    )
    return loader.states


def save(engine: SmashUpEngine, s: Any) -> Data:
    def names(owner: int, indexes: Any) -> list[str]:
        return [engine.names[s["printed"][owner, index]] for index in indexes]

    def deck(owner: int) -> list[str]:
        return names(owner, s["deck"][owner, : s["deck_size"][owner]][::-1])

    def cards(base: int, host: int) -> list[Data]:
        return [
            {
                "name": engine.names[s["slot_printed"][slot]],
                "player": int(s["controller"][slot]),
                "owner": int(s["slot_owner"][slot]),
                "counters": int(s["counters"][slot]),
                "attached": cards(base, slot),
            }
            for slot in _members(s["at"][base] & (s["minions"] | s["actions"]))
            if s["host"][slot] == host
        ]

    return {
        "round": int(s["round_no"]),
        "current": int(s["current"]),
        "player": [
            {
                "factions": [engine.factions[number] for number in s["factions"][seat]],
                "vp": int(s["score"][seat]),
                "hand": names(seat, _members(s["hand"][seat])),
                "deck": deck(seat),
                "discard": names(seat, _members(s["discards"][seat])),
            }
            for seat in range(s["players"])
        ],
        "base": [
            {"name": engine.names[s["slot_printed"][s["base_slot"][base]]], "cards": cards(base, NO_SLOT)}
            for base in range(s["n_bases"])
        ],
        "base_deck": deck(BASES),
        "base_discard": names(BASES, _members(s["discards"][BASES])),
    }
