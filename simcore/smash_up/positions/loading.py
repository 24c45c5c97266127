"""A moment of a game, given by card names. docs/reference/positions.md gives the format."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from simcore.errors import InputError, Problems, read_each
from simcore.inputs.names import match
from simcore.jit.records import new_array
from simcore.kernels.layout import Seating
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import BASES, NO_BASE, NO_FACTION, NO_SEAT, NO_SLOT, Phase
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.mechanics.words import Type
from simcore.smash_up.positions import effects
from simcore.smash_up.positions.bundles import read_bundles
from simcore.smash_up.positions.dealer import Dealer
from simcore.smash_up.positions.placing import CARD_KEYS, Placer
from simcore.smash_up.positions.reading import BASE_DECK, UNKNOWN, Given, bits, members
from simcore.smash_up.positions.saving import PHASES

if TYPE_CHECKING:
    from simcore.engine import States

MAX_ROUND = 5000
_KEYS = (
    *("game", "choices", "round", "current", "phase", "plays", "player", "base"),
    *("base_deck", "base_discard", "base_rest", "luck", "unfinished", "turn", "due", "next_base"),
)
_PLAYER_KEYS = (
    *("factions", "vp", "hand", "deck", "discard", "rest", "shown", "knows", "knows_deck"),
    *("minions_played", "actions_played", "used", "effects", "extras_played", "extra_turns", "supply", "bundles"),
)
_BASE_KEYS = ("name", "id", "cards", "used", "plays", "effects", "noted", "minions_played", "minions_destroyed")
_AS_DEALT = (
    *("players", "factions", "n_cards", "printed", "first_copy", "n_copies", "of_type", "playable", "streams"),
    *("special_cards", "specials", "any_specials", "opening", "needs", "fussy", "reviving", "handicap"),
    *("supply", "lendable", "firsts", "lasts", "timely"),
)


class _Loader(Placer):
    def __init__(self, engine: Dealer, players: list[Given], seed: int) -> None:
        self.engine, self.random = engine, np.random.default_rng(seed % 2**64)
        seating = new_array(Seating, 1)
        seating["seed"], seating["players"] = seed, len(players)
        for seat, player in enumerate(players):
            given = [name for text in player.names("factions") for name in self._split(text)]
            names = sorted({match(name, engine.factions, "faction", player.place) for name in given})
            if len(names) != 2 or len(given) != 2:
                raise player.error("factions", 'name two different factions, as in ["Aliens", "Ninjas"].')
            seating["factions"][0, seat] = [engine.factions.index(name) for name in names]
        dealt = engine.deal(seating)
        self.states = new_array(State, 1)
        for name in _AS_DEALT:
            self.states[name] = dealt[name]
        self.s = s = self.states[0]
        s.base_of[NO_SLOT], s.host[NO_SLOT], s.controller[NO_SLOT] = NO_BASE, NO_SLOT, NO_SEAT
        s.slot_owner[NO_SLOT], s.named[NO_SLOT] = BASES, NO_FACTION
        s.scoring = NO_BASE
        s.stale = True
        super().__init__(engine, s)

    def _split(self, text: str) -> list[str]:
        return [text] if text in self.engine.factions else text.split("+")

    def read_known(self, players: list[Given], holder: int) -> list[str]:
        """Note what each seat knows of a hand, and return the hand. A known card takes the place of an unknown one."""

        def counted(given: Given, key: str) -> Counter[int]:
            names = (name for name in given.pile(key) if name != UNKNOWN)
            return Counter(read_each(lambda name: self.names.copies(holder, name, f"{given.place}, {key}")[0], names))

        own = players[holder]
        hand, shown = own.pile("hand"), counted(own, "shown")
        everything = named = counted(own, "hand")
        for viewer, given in enumerate(players):
            rivals = [str(seat) for seat in range(len(players)) if seat != viewer]
            known = shown | counted(given.inner("knows", rivals), str(holder))
            everything = everything | known
            for first, count in known.items():
                copies = min(count, int(self.s.n_copies[holder, first]))
                self.s.known[viewer, holder] |= bits(range(first, first + copies))
        if everything.total() > len(hand):
            raise own.error("hand", "the cards that are shown or known do not fit in it. Add them to the hand.")
        added = [self.names.of(holder, index) for index in (everything - named).elements()]
        return [name for name in hand if name != UNKNOWN] + added + [UNKNOWN] * (len(hand) - everything.total())

    def fill_piles(self, owner: int, given: Given, hand: list[str], prefix: str = "") -> None:
        """Place the named cards, deal the unknown ones, and put the rest under the deck or in the discard pile."""
        s = self.s
        named = {"hand": hand} | {prefix + key: given.pile(prefix + key) for key in ("deck", "discard")}

        def claimed(key: str) -> list[int | None]:
            place = f"{given.place}, {key}"
            return read_each(lambda name: None if name == UNKNOWN else self.claim(owner, name, place), named[key])

        piles = read_each(claimed, named)
        if "supply" in given:
            named_already = len(members(s.lent[owner]))
            for _ in range(given.number("supply", named_already, codes.MAX_PILE) - named_already):
                self.unplaced[owner].append(self.lend(owner, f"{given.place}, supply"))
        left = [int(index) for index in self.random.permutation(self.unplaced[owner])]
        if sum(pile.count(None) for pile in piles) > len(left):
            raise InputError(f"{given.place}: the piles and the table hold more cards than the deck has.")
        held, stacked, discarded = ([left.pop() if index is None else index for index in pile] for pile in piles)
        piles_for_rest = {"deck": stacked, "discard": discarded}
        piles_for_rest[given.word(prefix + "rest", piles_for_rest, "deck")].extend(left)
        s.hand[owner], s.in_deck[owner], s.discards[owner] = bits(held), bits(stacked), bits(discarded)
        s.deck[owner, : len(stacked)] = stacked[::-1]
        s.deck_size[owner] = len(stacked)

    def read_player(self, seat: int, given: Given) -> None:
        """All but the piles, which every seat must have by now."""
        s, decks = self.s, {BASE_DECK if owner == BASES else str(owner): owner for owner in self.names.printed}
        s.score[seat] = given.number("vp", 0, codes.MAX_SCORE, 0)
        seen = given.inner("knows_deck", decks)
        for key, owner in decks.items():
            size = int(s.deck_size[owner])
            listed = isinstance(seen.table.get(key), list | tuple)
            places = seen.numbers(key, 1, size) if listed else range(1, seen.number(key, 0, size, 0) + 1)
            s.seen[seat, owner] = bits(s.deck[owner, size - place] for place in places)
        for name in given.names("used"):
            used = self.names.find(name, self.names.everything, "card in this game called", f"{given.place}, used")
            for owner, owned in self.names.printed.items():
                s.spent_names[seat, owner] |= bits(index for index, printed in enumerate(owned) if printed in used)
        s.extras_played[seat] = given.number("extras_played", 0, codes.MAX_AMOUNT, 0)
        s.extra_turns[seat] = given.number("extra_turns", 0, codes.MAX_EXTRA_TURNS, 0)
        read_bundles(s, seat, given, self.names)
        self.effects.read(given, effects.ON_PLAYERS, self.ids, seat=seat)

    def read_history(self, base: int, given: Given) -> None:
        """What each seat has played and lost at a base this turn."""
        for key, counts in (("minions_played", self.s.played_at), ("minions_destroyed", self.s.destroyed_at)):
            numbers = given.numbers(key, 0, codes.MAX_AMOUNT)
            if key in given and len(numbers) != self.s.players:
                raise given.error(key, "write one number for each seat.")
            counts[base, : len(numbers)] = numbers

    def read_turn(self, given: Given) -> None:
        s = self.s
        s.current = given.number("current", 0, self.last_seat, 0)
        s.phase = PHASES[given.word("phase", PHASES, "play")]
        s.round_no = given.number("round", 1, 1 if s.phase == Phase.MULLIGAN else MAX_ROUND, 1)
        if s.phase != Phase.MULLIGAN:
            turns_over = (int(s.round_no) - 1) * int(s.players) + int(s.current)
            s.turn = turns_over if s.phase == Phase.START else turns_over + 1
        if "turn" in given:
            s.turn = given.number("turn", 1, MAX_ROUND) - (s.phase == Phase.START)
        s.in_extra_turn, s.due = "due" in given, given.number("due", 0, self.last_seat, 0)
        if s.phase == Phase.START and s.current == 0 and s.turn > 0 and not s.in_extra_turn:
            s.round_no -= 1  # Starting the turn will count the new round.
        if "next_base" in given:
            s.next_base = 1 << self.names.copies(BASES, given.text("next_base"), f"{given.place}, next_base")[0]
        if "luck" in given:
            luck = given.numbers("luck", -(2**63), 2**63 - 1)
            if len(luck) != len(s.streams):
                raise given.error("luck", "it is not as `replay` wrote it. Remove it.")
            s.streams[:] = luck

    def read_plays(self, given: Given) -> None:
        s = self.s
        if "plays" in given and s.phase != Phase.PLAY:
            raise given.error("plays", 'plays can be left only with phase = "play".')
        if "plays" in given:
            self.plays.read(given, self.ids)
        elif s.phase == Phase.PLAY:
            for kind in (Type.MINION, Type.ACTION):
                grant = self.plays.grant(kind, self.plays.regular_left(kind))
                grant.regular = grant.left


def load(engine: Dealer, position: Data, seed: int) -> States:
    """One state, for the `resume` kernel to run on. Raises InputError."""
    given = Given(position, _KEYS, "The position")
    given.word("game", ["smash-up"], "smash-up")
    if "unfinished" in given:
        raise InputError(
            f"The position was written down in the middle of {given.text('unfinished')}, and cannot be played on. "
            "`evenhand replay --save-position` saves such a moment as an earlier position with choices."
        )
    players = [Given(table, _PLAYER_KEYS, f"Seat {seat}") for seat, table in enumerate(given.entries("player"))]
    bases = [Given(table, _BASE_KEYS, f"Base {place}") for place, table in enumerate(given.entries("base"), 1)]
    for key, found, least, most in (("player", players, 2, codes.MAX_PLAYERS), ("base", bases, 1, codes.MAX_BASES)):
        if not least <= len(found) <= most:
            raise InputError(f"The position needs {least} to {most} [[{key}]] tables, and has {len(found)}.")
    loader = _Loader(engine, players, int(seed))
    s = loader.s
    s.n_bases = len(bases)
    with Problems() as problems:
        with problems.noted():
            loader.read_turn(given)
        slots = {}
        for place, base in enumerate(bases):
            with problems.noted():
                slots[place] = s.base_slot[place] = loader.enter(base, BASES, NO_SEAT, place)
                s.base_since[place], base.place = s.turn, loader.names.of(BASES, s.slot_index[slots[place]])
        for seat, player in enumerate(players):
            with problems.noted():
                s.minions_played[seat] = player.number("minions_played", 0, codes.MAX_AMOUNT, 0)
                s.actions_played[seat] = player.number("actions_played", 0, codes.MAX_AMOUNT, 0)
        with problems.noted():
            loader.read_plays(given)
        for place, base in enumerate(bases):
            with problems.noted():
                if place in slots:
                    loader.effects.read(base, effects.ON_BASES, loader.ids, slot=slots[place])
                    loader.read_history(place, base)
                    loader.read_uses(base, slots[place])
                read_each(partial(loader.place, base=place), base.tables("cards", CARD_KEYS, "name"))
        for seat, player in enumerate(players):
            hand = []
            with problems.noted():
                hand = loader.read_known(players, seat)
            with problems.noted():
                loader.fill_piles(seat, player, hand)
        loader.fill_piles(BASES, given, [], "base_")
    for seat, player in enumerate(players):
        loader.read_player(seat, player)
    loader.ids.resolve()
    return loader.states
