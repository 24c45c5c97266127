"""Reading a position that is given by card names. docs/reference/positions.md gives the format."""

from collections import Counter
from typing import Any

import numpy as np

from simcore.errors import InputError, read_each
from simcore.inputs.names import fold
from simcore.jit.records import new_array
from simcore.smiley_face.cards import CARD_NAMES, SUIT_NAMES, Piece
from simcore.smiley_face.kernels import codes
from simcore.smiley_face.kernels.codes import Card
from simcore.smiley_face.kernels.layout import State
from simcore.smiley_face.positions import pending
from simcore.smiley_face.positions.areas import supporters_of
from simcore.smiley_face.positions.values import (
    UNKNOWN,
    read_cards,
    read_list,
    read_piece,
    read_ranks,
    read_seat_number,
    read_table,
    read_with_unknowns,
)
from simcore.smiley_face.settings import MAX_POINTS, card_copies, switch, whole_number

_KEYS = ("game", "choices", "round", "ranks", "leader", "turn", "fives_void", "discards", "pending", "seat")
_SEAT_KEYS = ("hand", "area", "out", "supporter", "points", "tokens", "shown", "knows", "knows_tokens")


class _Loader:
    def __init__(self, settings: dict[str, Any], players: int, seed: int) -> None:
        self.settings = settings
        self.players = players
        self.random = np.random.default_rng(seed % 2**64)
        self.states = new_array(State, 1)
        self.state = self.states[0]
        self.state.players = players
        self.hands: list[Counter[int]] = [Counter() for _ in range(players)]  # The named cards.
        self.sizes = [0] * players  # With the unknown ones.
        self.played: Counter[int] = Counter()
        self.boosted: list[Piece] = []
        self.tokens: list[Any] = []  # Those that are held, seat by seat: each a value or UNKNOWN.
        self.held: list[range] = []  # Each seat's places in `tokens`.

    def read_round(self, given: dict[str, Any]) -> None:
        state = self.state
        state.round_no = whole_number(given.get("round", 1), 1, len(self.settings["round_points"]), "round")
        state.leader = read_seat_number(given.get("leader", 0), self.players, "leader")
        state.seat = read_seat_number(given.get("turn", int(state.leader)), self.players, "turn")
        state.table.fives_void = switch(given.get("fives_void", False), "fives_void")
        state.ranks[:] = read_ranks(given.get("ranks", SUIT_NAMES))
        self.played.update(read_cards(given.get("discards", []), "discards"))

    def put(self, piece: Piece) -> None:
        self.played[piece.card] += 1
        if piece.boosts:
            self.boosted.append(piece)
        elif self.played[piece.card] <= codes.MAX_EMOTION_COPIES:  # More are refused once all cards are counted.
            self.state.table.area[piece.card, piece.seat] += 1

    def read_seat_cards(self, seat: int, given: dict[str, Any]) -> None:
        place = f"seat {seat}"
        names = read_list(given.get("area", []), f"{place}: area")
        area = read_each(lambda name: read_piece(name, seat, f"{place}, area"), names)
        for piece in area:
            self.put(piece)
        full = self.settings["hand_sizes"][self.players - codes.MIN_PLAYERS]
        usual = max(0, full - len(area))
        hand = read_with_unknowns(given.get("hand", usual), codes.MAX_DECK, f"{place}: hand")
        named = [name for name in hand if name != UNKNOWN]
        self.hands[seat] = Counter(read_cards(named, f"{place}, hand"))
        self.sizes[seat] = len(hand)

    def read_seat(self, seat: int, given: dict[str, Any]) -> None:
        state = self.state
        place = f"seat {seat}"
        self.read_seat_cards(seat, given)
        if not switch(given.get("out", False), f"{place}: out"):
            state.active |= 1 << seat
        state.score[seat] = whole_number(given.get("points", 0), 0, MAX_POINTS * codes.MAX_ROUNDS, f"{place}: points")
        if "supporter" in given:
            state.table.supported |= 1 << seat
            state.table.supporter[seat] = read_seat_number(given["supporter"], self.players, f"{place}: supporter")
        tokens = read_with_unknowns(given.get("tokens", 0), codes.MAX_TOKENS, f"{place}: tokens")
        self.held.append(range(len(self.tokens), len(self.tokens) + len(tokens)))
        for token in tokens:
            self.tokens.append(token if token == UNKNOWN else whole_number(token, 0, MAX_POINTS, f"{place}: a token"))

    def read_knowledge(self, seats: list[dict[str, Any]]) -> list[list[Counter[int]]]:
        """The cards by viewer and holder. One that is known to be in a hand takes the place of an unknown one there."""
        numbers = [str(seat) for seat in range(self.players)]
        shown = [read_cards(given.get("shown", []), f"seat {holder}, shown") for holder, given in enumerate(seats)]
        known = [[Counter(cards) for cards in shown] for _ in seats]
        for viewer, given in enumerate(seats):
            place = f"seat {viewer}, knows"
            rivals = [number for number in numbers if number != str(viewer)]
            for number, names in read_table(given.get("knows", {}), rivals, place).items():
                known[viewer][int(number)] |= Counter(read_cards(names, place))
        for holder in range(self.players):
            for viewer in range(self.players):
                self.hands[holder] |= known[viewer][holder]
            if self.hands[holder].total() > self.sizes[holder]:
                raise InputError(f"seat {holder}: the cards that are shown or known do not fit in its hand.")
        return known

    def discard_spent_cards(self) -> None:
        """The cards behind the boosts, the void 5s and a move under way cannot be drawn again this round."""
        spent: Counter[int] = Counter()
        spent[Card.BOOST] = sum(piece.boosts for piece in self.boosted)
        if self.state.table.fives_void:
            spent[Card.VOID_FIVES] = 1
        if (card := pending.card_behind(int(self.state.phase))) is not None:
            spent[card] += 1
        self.played |= spent

    def shuffle_the_rest(self) -> list[int]:
        """The cards that the position names nowhere, in a random order."""
        left = Counter(dict(enumerate(card_copies(self.settings))))
        for card, copies in sum(self.hands, self.played).items():
            if copies > left[card]:
                raise InputError(f"The position has {copies} of {CARD_NAMES[card]}, and the game has {left[card]}.")
            left[card] -= copies
        return self.random.permutation(np.array(list(left.elements()), int)).tolist()

    def deal(self, known: list[list[Counter[int]]]) -> None:
        state = self.state
        deck = self.shuffle_the_rest()
        for seat, hand in enumerate(self.hands):
            unknown = self.sizes[seat] - hand.total()
            if unknown > len(deck):
                raise InputError(
                    f"seat {seat}: too few cards are left to fill its hand. Shorten a hand or the discards."
                )
            for card in [*hand.elements(), *deck[:unknown]]:
                state.hand[seat, card] += 1
            deck = deck[unknown:]
        state.deck[: len(deck)] = deck
        state.n_deck = len(deck)
        state.streams[:] = self.random.integers(2**63, size=codes.STREAMS)
        for card, copies in self.played.items():
            state.played[card] = copies
        state.table.boosted[: len(self.boosted)] = sorted(piece.code for piece in self.boosted)
        state.table.n_boosted = len(self.boosted)
        for viewer, holder in np.ndindex(self.players, self.players):
            for card, copies in known[viewer][holder].items():
                state.known[viewer, holder, card] = copies

    def deal_tokens(self) -> None:
        state = self.state
        if len(self.tokens) >= state.round_no:
            raise InputError(f"Before round {state.round_no} the seats can hold at most {state.round_no - 1} tokens.")
        left = Counter(self.settings["tokens"])
        left.subtract(token for token in self.tokens if token != UNKNOWN)
        if lacking := list(-left):
            raise InputError(f"The seats hold more tokens worth {lacking[0]} than the game has.")
        pile = self.random.permutation(list(left.elements())).tolist()
        drawn = [pile.pop() if token == UNKNOWN else token for token in self.tokens]
        state.tokens[: len(drawn) + len(pile)] = drawn + pile
        state.n_tokens = len(drawn)
        for seat, held in enumerate(self.held):
            state.tokens_held[seat] = len(held)
            state.token_set[seat] = state.tokens_seen[seat] = sum(1 << token for token in held)

    def read_seen_tokens(self, viewer: int, given: dict[str, Any]) -> None:
        place = f"seat {viewer}, knows_tokens"
        numbers = map(str, range(self.players))
        for holder, count in read_table(given.get("knows_tokens", {}), numbers, place).items():
            held = self.held[int(holder)]
            seen = whole_number(count, 0, len(held), f"{place}: the count for seat {holder}")
            for token in held[:seen]:
                self.state.tokens_seen[viewer] |= 1 << token

    def put_supporters_out(self) -> None:
        supporters = supporters_of(self.state)
        for seat, supporter in supporters.items():
            if supporter == seat or list(supporters.values()).count(supporter) > 1:
                raise InputError(f"seat {seat}: its supporter must be another seat, which supports nobody else.")
            if supporters.get(supporter) == seat and not self.settings["mutual_support"]:
                raise InputError(f"seat {seat}: these rules do not let two seats support each other.")
            self.state.active &= ~(1 << supporter)


def _seat_tables(given: dict[str, Any]) -> list[dict[str, Any]]:
    tables = read_list(given.get("seat", []), "seat")
    if not codes.MIN_PLAYERS <= len(tables) <= codes.MAX_PLAYERS:
        raise InputError(f"The position needs a [[seat]] table for each of 4 to 8 players, and has {len(tables)}.")
    return read_each(lambda seat: read_table(tables[seat], _SEAT_KEYS, f"seat {seat}"), range(len(tables)))


def load(position: dict[str, Any], settings: dict[str, Any], seed: int) -> Any:
    """One state, with the counts of cards that the `resume` kernel starts from."""
    given = read_table(position, _KEYS, "The position")
    if fold(str(given.get("game", "smiley face"))) not in ("smiley face", "smileyface"):
        raise InputError(f"The position is of the game '{given['game']}', not smiley-face.")
    seats = _seat_tables(given)
    loader = _Loader(settings, len(seats), int(seed))
    loader.read_round(given)
    read_each(lambda seat: loader.read_seat(seat, seats[seat]), range(len(seats)))
    move = read_table(given.get("pending", {"decision": "turn"}), pending.KEYS, "pending")
    loader.state.phase = pending.read_phase(move)
    loader.discard_spent_cards()
    known = loader.read_knowledge(seats)
    loader.deal(known)
    loader.deal_tokens()
    for viewer, seat in enumerate(seats):
        loader.read_seen_tokens(viewer, seat)
    loader.put_supporters_out()
    pending.read_pending(loader.state, move, settings)
    return loader.states
