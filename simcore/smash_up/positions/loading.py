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
from simcore.smash_up.mechanics.effects import Effect
from simcore.smash_up.mechanics.verbs import Do
from simcore.smash_up.mechanics.words import Type, Until
from simcore.smash_up.positions import effects
from simcore.smash_up.positions.dealer import Dealer, steps_of
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.reading import BASE_DECK, UNKNOWN, Given, bits, members
from simcore.smash_up.positions.saving import PHASES

if TYPE_CHECKING:
    from simcore.engine import States

MAX_ROUND = 5000
_KEYS = (
    *("game", "choices", "round", "current", "phase", "plays", "player", "base"),
    *("base_deck", "base_discard", "base_rest", "luck", "unfinished"),
)
_PLAYER_KEYS = (
    *("factions", "vp", "hand", "deck", "discard", "rest", "shown", "knows", "knows_deck"),
    *("minions_played", "actions_played", "used", "effects"),
)
_BASE_KEYS = ("name", "cards", "used", "plays", "effects")
_CARD_KEYS = ("name", "player", "owner", "counters", "boost", "named", "attached", "used", "plays", "effects")
_AS_DEALT = (
    *("players", "factions", "n_cards", "printed", "first_copy", "n_copies", "of_type", "playable", "streams"),
    *("special_cards", "specials", "any_specials", "opening"),
)


class _Loader:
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
        self.unplaced = [list(range(count)) for count in s.n_cards]
        self.names, self.last_seat = Names(engine, s), len(players) - 1
        self.effects = effects.Effects(engine, s, self.names)

    def _split(self, text: str) -> list[str]:
        return [text] if text in self.engine.factions else text.split("+")

    def claim(self, owner: int, name: str, place: str) -> int:
        """A copy of a card that has no place yet."""
        copies = self.names.copies(owner, name, place)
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
        s.answering[members(card.triggers)] |= bit
        s.having[members(card.effects)] |= bit
        s.marked[members(card.marks)] |= bit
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

    def read_uses(self, given: Given, slot: int) -> None:
        """What a card or base has already done this turn."""
        s, card = self.s, self.engine.context.cards[self.s.slot_printed[slot]]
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
            self.effects.read_plays(given, slot)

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
        for key in ("counters", "boost", "attached"):
            if given.table.get(key):
                raise given.error(key, f"{name} is an action, and only minions have that.")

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
        self.effects.read(given, effects.ON_MINIONS if s.minions >> slot & 1 else effects.ON_ACTIONS, slot=slot)
        self.read_uses(given, slot)
        for action in given.tables("attached", _CARD_KEYS, "name"):
            self.place(action, base, slot)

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
        self.effects.read(given, effects.ON_PLAYERS, seat=seat)

    def read_turn(self, given: Given) -> None:
        s = self.s
        s.current = given.number("current", 0, self.last_seat, 0)
        s.phase = PHASES[given.word("phase", PHASES, "play")]
        s.round_no = given.number("round", 1, 1 if s.phase == Phase.MULLIGAN else MAX_ROUND, 1)
        if s.phase != Phase.MULLIGAN:
            turns_over = (int(s.round_no) - 1) * int(s.players) + int(s.current)
            s.turn = turns_over if s.phase == Phase.START else turns_over + 1
        if s.phase == Phase.START and s.current == 0 and s.turn > 0:
            s.round_no -= 1  # Starting the turn will count the new round.
        if "luck" in given:
            luck = given.numbers("luck", -(2**63), 2**63 - 1)
            if len(luck) != len(s.streams):
                raise given.error("luck", "it is not as `replay` wrote it. Remove it.")
            s.streams[:] = luck

    def read_plays(self, given: Given) -> None:
        s, cx = self.s, self.engine.context
        if "plays" in given and s.phase != Phase.PLAY:
            raise given.error("plays", 'plays can be left only with phase = "play".')
        if "plays" in given:
            self.effects.read_plays(given)
        elif s.phase == Phase.PLAY:
            self.effects.grant(Type.MINION, max(0, cx.minions_per_turn - s.minions_played[s.current]))
            self.effects.grant(Type.ACTION, max(0, cx.actions_per_turn - s.actions_played[s.current]))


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
                    loader.effects.read(base, effects.ON_BASES, slot=slots[place])
                    loader.read_uses(base, slots[place])
                read_each(partial(loader.place, base=place), base.tables("cards", _CARD_KEYS, "name"))
        for seat, player in enumerate(players):
            hand = []
            with problems.noted():
                hand = loader.read_known(players, seat)
            with problems.noted():
                loader.fill_piles(seat, player, hand)
        loader.fill_piles(BASES, given, [], "base_")
    for seat, player in enumerate(players):
        loader.read_player(seat, player)
    return loader.states
