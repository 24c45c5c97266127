"""What a seat knows: writing it down, and redealing the rest."""

from simcore.jit.bits import count
from simcore.jit.compiler import kernel
from simcore.jit.records import Ints
from simcore.kernels.layout import NOBODY
from simcore.kernels.rng import shuffle
from simcore.smiley_face.kernels.codes import CARDS, EMOTIONS, MAX_CHOICES, SUITS, Phase, Stream
from simcore.smiley_face.kernels.layout import OBSERVED_HEADER, OBSERVED_SEAT, Context, State
from simcore.smiley_face.kernels.rules.areas import boosts_of, card_of, seat_of, supporter_of
from simcore.smiley_face.kernels.rules.hands import add_card
from simcore.smiley_face.kernels.rules.rounds import stack, token_points
from simcore.smiley_face.kernels.rules.turns import seed_streams


@kernel
def list_unseen_tokens(s: State, cx: Context, seat: int) -> int:
    """Put the values that a seat has not seen in `unseen_tokens`, sorted. Return how many there are."""
    n, values = 0, cx.unseen_tokens
    for token in range(cx.settings.n_tokens):
        if not s.tokens_seen[seat] >> token & 1:
            place = n
            while place and values[place - 1] > s.tokens[token]:
                values[place] = values[place - 1]
                place -= 1
            values[place] = s.tokens[token]
            n += 1
    return n


@kernel
def _keep_known_cards(s: State, seat: int, holder: int) -> None:
    """Cut another's hand down to what a seat knows of it. The rest then know only what everybody knows."""
    cards = size = 0
    for card in range(CARDS):
        copies = s.known[seat, holder, card]
        s.hand[holder, card] = copies
        cards |= (copies != 0) << card
        size += copies
    if s.watched[holder]:
        for viewer in range(s.players):
            if viewer != seat:
                for card in range(CARDS):
                    s.known[viewer, holder, card] = s.known[holder, holder, card]
    s.hand_set[holder], s.watched[holder], s.hand_size[holder] = cards, cards, size


@kernel
def gather_unseen(s: State, cx: Context, seat: int, seed: int) -> int:
    """Reshuffle the tokens, and all cards that a seat cannot place into the deck. Return how many those are.

    `cx.holders` then says whose each is, with the seat's own number for those that stay in the deck.
    """
    s.recording = 0
    seed_streams(s, seed)
    for place in range(s.n_deck):
        cx.holders[place] = seat
    size = s.n_deck + 0
    for holder in range(s.players):
        if holder != seat:
            whole = s.hand_size[holder] + 0
            _keep_known_cards(s, seat, holder)
            for _ in range(whole - s.hand_size[holder]):
                cx.holders[size] = holder
                size += 1
    size = 0
    for card in range(CARDS):
        unseen = cx.settings.copies[card] - s.played[card]
        for holder in range(s.players):
            unseen -= s.hand[holder, card]
        size = stack(s, size, card, unseen)
    shuffle(s.deck, 0, size, s.streams, Stream.DECK)
    n = list_unseen_tokens(s, cx, seat)
    shuffle(cx.unseen_tokens, 0, n, s.streams, Stream.TOKENS)
    for token in range(cx.settings.n_tokens):
        if not s.tokens_seen[seat] >> token & 1:
            n -= 1
            s.tokens[token] = cx.unseen_tokens[n]
    return size


@kernel
def deal_unseen(s: State, cx: Context, size: int) -> None:
    for place in range(s.n_deck, size):
        add_card(s, cx.holders[place], s.deck[place])
    # The unused ends of these arrays still hold earlier draws and other seats' options.
    for place in range(s.n_deck, len(s.deck)):
        s.deck[place] = 0
    for place in range(s.n_options, MAX_CHOICES):
        s.options[place] = 0


@kernel
def reshuffle(s: State, cx: Context, seat: int, seed: int) -> None:
    deal_unseen(s, cx, gather_unseen(s, cx, seat, seed))


@kernel
def observe(s: State, cx: Context, seat: int, out: Ints) -> None:
    """docs/smiley-face.md lists the entries. Who is being offered `swap_rewards` is left out."""
    out[0], out[1], out[2], out[3] = seat, s.players, s.round_no, s.phase
    out[4] = NOBODY if s.phase == Phase.SWAP_REWARDS else s.seat
    out[5], out[6], out[7], out[8], out[9], out[10] = s.leader, s.table.fives_void, s.n_deck, s.other, s.owed, s.picked
    for rank in range(SUITS):
        out[11 + rank] = s.ranks[rank]
    for card in range(CARDS):
        out[11 + SUITS + card] = s.hand[seat, card]
        out[11 + SUITS + CARDS + card] = s.played[card]
    for holder in range(s.players):
        at, seen = OBSERVED_HEADER + holder * OBSERVED_SEAT, s.token_set[holder] & s.tokens_seen[seat]
        out[at], out[at + 1], out[at + 2] = s.active >> holder & 1, supporter_of(s, holder), s.score[holder]
        out[at + 3], out[at + 4] = s.hand_size[holder], s.tokens_held[holder]
        out[at + 5], out[at + 6] = count(seen), token_points(s, seen)
        for card in range(EMOTIONS):
            out[at + 7 + card] = s.table.area[card, holder]
        for card in range(CARDS):
            out[at + 7 + 2 * EMOTIONS + card] = s.known[seat, holder, card]
    for place in range(s.table.n_boosted):
        piece = s.table.boosted[place]
        at = OBSERVED_HEADER + seat_of(piece) * OBSERVED_SEAT + 7 + card_of(piece)
        out[at] += 1
        out[at + EMOTIONS] += boosts_of(piece)
