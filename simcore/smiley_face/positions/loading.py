"""Reading a position that is given by card names. docs/reference/positions.md gives the format."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from simcore.errors import InputError, read_each
from simcore.inputs.names import fold, match
from simcore.jit.records import code_names, new_array
from simcore.smiley_face.cards import CARD_NAMES, EMOTION_NAMES, SUIT_NAMES
from simcore.smiley_face.kernels import codes
from simcore.smiley_face.kernels.codes import BOOST_SHIFT, SEAT_SHIFT, Card, Phase
from simcore.smiley_face.kernels.layout import State
from simcore.smiley_face.positions.saving import PENDING_KEYS, pieces_of
from simcore.smiley_face.settings import MAX_POINTS, card_copies, switch, whole_number

UNKNOWN = "?"
_PHASES = {name: code for code, name in code_names(Phase).items()}
_KEYS = ("game", "choices", "round", "ranks", "leader", "turn", "fives_void", "discards", "pending", "seat")
_SEAT_KEYS = ("hand", "area", "out", "supporter", "points", "tokens", "shown", "knows", "knows_tokens")
_GONE_OUT = (Phase.GIFT, Phase.TAKE_BACK, Phase.OUST_SUPPORTER, Phase.SWAP_REWARDS)


def _table(value: Any, keys: Iterable[str], place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{place} must be a table of keys and values.")
    keys = list(keys)
    known = read_each(lambda key: match(str(key), keys, "key", place), value)
    table = dict(zip(known, value.values(), strict=True))
    if len(table) < len(value):
        raise InputError(f"{place} gives a key twice, in different spellings. Remove one.")
    return table


def _list(value: Any, place: str) -> list[Any]:
    if not isinstance(value, list | tuple) or len(value) > codes.MAX_DECK:
        raise InputError(f"{place} must be a list in brackets, of at most {codes.MAX_DECK} entries.")
    return list(value)


def _with_unknowns(value: Any, most: int, place: str) -> tuple[list[Any], list[Any]]:
    """All the entries of a list, or of a count of unknowns, and those that are known."""
    entries = (
        _list(value, place) if isinstance(value, list | tuple) else [UNKNOWN] * whole_number(value, 0, most, place)
    )
    return entries, [entry for entry in entries if entry != UNKNOWN]


def _cards(names: Any, place: str) -> list[int]:
    return read_each(lambda name: CARD_NAMES.index(match(str(name), CARD_NAMES, "card", place)), _list(names, place))


def _piece(text: Any, seat: int, place: str) -> int:
    found = re.fullmatch(r"(.*)\+\s*([0-9]{1,4})", str(text))
    name, boosts = found.groups() if found else (str(text), 0)
    card = EMOTION_NAMES.index(match(name, EMOTION_NAMES, "emotion card", place))
    boosts = whole_number(int(boosts), 0, codes.MAX_MISCHIEF_COPIES, f"{place}: the boosts on {name}")
    return seat << SEAT_SHIFT | boosts << BOOST_SHIFT | card


class _Loader:
    def __init__(self, settings: dict[str, Any], players: int, seed: int) -> None:
        self.settings, self.players, self.random = settings, players, np.random.default_rng(seed % 2**64)
        self.states = new_array(State, 1)
        self.state = self.states[0]
        self.state.players = players
        self.hands: list[Counter[int]] = [Counter() for _ in range(players)]
        self.sizes = [0] * players
        self.played: Counter[int] = Counter()
        self.boosted: list[int] = []
        self.tokens: list[Any] = []
        self.held: list[range] = []

    def seat_number(self, value: Any, what: str) -> int:
        return whole_number(value, 0, self.players - 1, what)

    def read_seat(self, seat: int, given: dict[str, Any]) -> None:
        state, place = self.state, f"seat {seat}"
        pieces = _list(given.get("area", []), f"{place}: area")
        area = read_each(lambda text: _piece(text, seat, f"{place}, area"), pieces)
        for piece in area:
            card = piece % (1 << BOOST_SHIFT)
            self.played[card] += 1
            if piece % (1 << SEAT_SHIFT) > card:
                self.boosted.append(piece)
            elif self.played[card] <= codes.MAX_EMOTION_COPIES:  # More are refused once all cards are counted.
                state.table.area[card, seat] += 1
        full = self.settings["hand_sizes"][self.players - codes.MIN_PLAYERS]
        hand, named = _with_unknowns(given.get("hand", max(0, full - len(area))), codes.MAX_DECK, f"{place}: hand")
        self.hands[seat], self.sizes[seat] = Counter(_cards(named, f"{place}, hand")), len(hand)
        state.active |= (not switch(given.get("out", False), f"{place}: out")) << seat
        state.score[seat] = whole_number(given.get("points", 0), 0, MAX_POINTS * codes.MAX_ROUNDS, f"{place}: points")
        if "supporter" in given:
            state.table.supported |= 1 << seat
            state.table.supporter[seat] = self.seat_number(given["supporter"], f"{place}: supporter")
        tokens, _ = _with_unknowns(given.get("tokens", 0), codes.MAX_TOKENS, f"{place}: tokens")
        self.held.append(range(len(self.tokens), len(self.tokens) + len(tokens)))
        self.tokens += [t if t == UNKNOWN else whole_number(t, 0, MAX_POINTS, f"{place}: a token") for t in tokens]

    def read_knowledge(self, seats: list[dict[str, Any]]) -> None:
        """A card that somebody knows to be in a hand takes the place of an unknown one there."""
        numbers = [str(seat) for seat in range(self.players)]
        shown = [_cards(given.get("shown", []), f"seat {holder}, shown") for holder, given in enumerate(seats)]
        known = [[Counter(cards) for cards in shown] for _ in seats]
        for viewer, given in enumerate(seats):
            rivals = [number for number in numbers if number != str(viewer)]
            for number, names in _table(given.get("knows", {}), rivals, f"seat {viewer}, knows").items():
                known[viewer][int(number)] |= Counter(_cards(names, f"seat {viewer}, knows"))
        for holder in range(self.players):
            for viewer in range(self.players):
                self.hands[holder] |= known[viewer][holder]
            if self.hands[holder].total() > self.sizes[holder]:
                raise InputError(f"seat {holder}: the cards that are shown or known do not fit in its hand.")
        self.deal()
        for viewer, holder in np.ndindex(self.players, self.players):
            for card, copies in known[viewer][holder].items():
                self.state.known[viewer, holder, card] = copies

    def discard_spent_cards(self, phase: int) -> None:
        """The cards behind the boosts, the void 5s and a move under way cannot be drawn again this round."""
        spent = Counter({Card.BOOST: sum(piece % (1 << SEAT_SHIFT) >> BOOST_SHIFT for piece in self.boosted)})
        spent[Card.VOID_FIVES] = int(self.state.table.fives_void)
        card = {Phase.RETURN_CARD: Card.TRADE_HAND, Phase.SWAP_WITH: Card.SWAP_PLAYED}.get(phase, phase)
        spent[card] += codes.EMOTIONS <= card < Card.SWAP_REWARDS
        self.played |= spent

    def deal(self) -> None:
        state, left = self.state, Counter(dict(enumerate(card_copies(self.settings))))
        for card, copies in sum(self.hands, self.played).items():
            if copies > left[card]:
                raise InputError(f"The position has {copies} of {CARD_NAMES[card]}, and the game has {left[card]}.")
            left[card] -= copies
            state.played[card] = self.played[card]
        deck = self.random.permutation(np.array(list(left.elements()), int)).tolist()
        for seat, hand in enumerate(self.hands):
            unknown = self.sizes[seat] - hand.total()
            if unknown > len(deck):
                raise InputError(
                    f"seat {seat}: too few cards are left to fill its hand. Shorten a hand or the discards."
                )
            for card in [*hand.elements(), *deck[:unknown]]:
                state.hand[seat, card] += 1
            deck = deck[unknown:]
        state.deck[: len(deck)], state.n_deck = deck, len(deck)
        state.streams[:] = self.random.integers(2**63, size=codes.STREAMS)
        state.table.boosted[: len(self.boosted)], state.table.n_boosted = sorted(self.boosted), len(self.boosted)

    def deal_tokens(self, seats: list[dict[str, Any]]) -> None:
        state, left = self.state, Counter(self.settings["tokens"])
        if len(self.tokens) >= state.round_no:
            raise InputError(f"Before round {state.round_no} the seats can hold at most {state.round_no - 1} tokens.")
        left.subtract(token for token in self.tokens if token != UNKNOWN)
        if lacking := list(-left):
            raise InputError(f"The seats hold more tokens worth {lacking[0]} than the game has.")
        pile = self.random.permutation(list(left.elements())).tolist()
        values = [pile.pop() if token == UNKNOWN else token for token in self.tokens] + pile
        state.tokens[: len(values)], state.n_tokens = values, len(self.tokens)
        for viewer, given in enumerate(seats):
            state.tokens_held[viewer] = len(self.held[viewer])
            state.token_set[viewer] = state.tokens_seen[viewer] = sum(1 << token for token in self.held[viewer])
            place = f"seat {viewer}, knows_tokens"
            for holder, seen in _table(given.get("knows_tokens", {}), map(str, range(self.players)), place).items():
                held = self.held[int(holder)]
                for token in held[: whole_number(seen, 0, len(held), f"{place}: the count for seat {holder}")]:
                    state.tokens_seen[viewer] |= 1 << token

    def supporters(self) -> dict[int, int]:
        table = self.state.table
        return {seat: int(table.supporter[seat]) for seat in range(self.players) if table.supported >> seat & 1}

    def check_supporters(self) -> None:
        supporters = self.supporters()
        for seat, supporter in supporters.items():
            if supporter == seat or list(supporters.values()).count(supporter) > 1:
                raise InputError(f"seat {seat}: its supporter must be another seat, which supports nobody else.")
            if supporters.get(supporter) == seat and not self.settings["mutual_support"]:
                raise InputError(f"seat {seat}: these rules do not let two seats support each other.")
            self.state.active &= ~(1 << supporter)

    def read_pending(self, given: dict[str, Any]) -> None:
        state, me, phase = self.state, int(self.state.seat), int(self.state.phase)
        needed = ["decision", *PENDING_KEYS.get(phase, [])]
        if sorted(given) != sorted(needed):
            raise InputError(f"pending: the decision '{given['decision']}' takes exactly: {', '.join(needed)}.")
        other = self.seat_number(given.get("seat", 0), "pending: seat")
        if phase in _GONE_OUT:
            state.active &= ~(1 << me)
        elif phase != Phase.TURN and not state.active >> me & 1:
            raise InputError(f"pending: seat {me} is out, so it cannot be in the middle of that move.")
        if phase == Phase.GIFT:
            if self.supporters().get(other) != me:
                raise InputError(f"pending: to get a gift, seat {other} needs `supporter = {me}`.")
            state.other = other
        elif phase == Phase.RETURN_CARD:
            if other == me or not self.sizes[me]:
                raise InputError("pending: a trade needs another seat, and a card in hand to return.")
            state.other = other
            state.owed = whole_number(given["cards"], 1, min(codes.TRADED, self.sizes[me]), "pending: cards")
        elif phase == Phase.SWAP_WITH:
            state.picked = piece = _piece(given["card"], other, "pending")
            if piece not in pieces_of(state, other) or not any(
                pieces_of(state, s) for s in range(other + 1, self.players)
            ):
                raise InputError(f"pending: seat {other} must have that card in its area, and a higher seat another.")
        elif phase == Phase.SWAP_REWARDS:
            state.other = self.winner()
            if state.active or state.other not in self.supporters() or not self.hands[me][Card.SWAP_REWARDS]:
                raise InputError(f"pending: this needs all seats out, a supported winner, and the card with seat {me}.")

    def winner(self) -> int:
        state, scores = self.state, []
        for seat in range(self.players):
            suits = [0] * codes.SUITS
            for piece in pieces_of(state, seat):
                boosts, card = divmod(piece % (1 << SEAT_SHIFT), 1 << BOOST_SHIFT)
                suit, value = card // codes.VALUES, card % codes.VALUES + 1
                if suit != state.ranks[-1] and not (state.table.fives_void and value == codes.VALUES):
                    suits[suit] += value + boosts + self.settings["first_suit_bonus"] * int(suit == state.ranks[0])
            scores.append(max(suits))
        return scores.index(max(scores)) if scores.count(max(scores)) == 1 else -1


def load(position: dict[str, Any], settings: dict[str, Any], seed: int) -> Any:
    """One state, with the counts of cards that the `resume` kernel starts from."""
    given = _table(position, _KEYS, "The position")
    if fold(str(given.get("game", "smiley face"))) not in ("smiley face", "smileyface"):
        raise InputError(f"The position is of the game '{given['game']}', not smiley-face.")
    tables = _list(given.get("seat", []), "seat")
    if not codes.MIN_PLAYERS <= len(tables) <= codes.MAX_PLAYERS:
        raise InputError(f"The position needs a [[seat]] table for each of 4 to 8 players, and has {len(tables)}.")
    seats = read_each(lambda seat: _table(tables[seat], _SEAT_KEYS, f"seat {seat}"), range(len(tables)))
    loader = _Loader(settings, len(seats), int(seed))
    state = loader.state
    state.round_no = whole_number(given.get("round", 1), 1, len(settings["round_points"]), "round")
    state.leader = loader.seat_number(given.get("leader", 0), "leader")
    state.seat = loader.seat_number(given.get("turn", int(state.leader)), "turn")
    state.table.fives_void = switch(given.get("fives_void", False), "fives_void")
    ranks = [match(str(suit), SUIT_NAMES, "suit", "ranks") for suit in _list(given.get("ranks", SUIT_NAMES), "ranks")]
    if sorted(ranks) != sorted(SUIT_NAMES):
        raise InputError(f"ranks must list each suit once, from first to last: {', '.join(SUIT_NAMES)}.")
    state.ranks[:] = [SUIT_NAMES.index(suit) for suit in ranks]
    loader.played.update(_cards(given.get("discards", []), "discards"))
    read_each(lambda seat: loader.read_seat(seat, seats[seat]), range(len(seats)))
    pending = _table(given.get("pending", {"decision": "turn"}), ["decision", "seat", "cards", "card"], "pending")
    state.phase = _PHASES[match(str(pending.get("decision", "")), _PHASES, "decision", "pending")]
    loader.discard_spent_cards(int(state.phase))
    loader.read_knowledge(seats)
    loader.deal_tokens(seats)
    loader.check_supporters()
    loader.read_pending(pending)
    return loader.states
