"""Redealing all that a seat cannot know."""

from simcore.jit.compiler import kernel
from simcore.kernels.rng import shuffle
from simcore.smiley_face.kernels.codes import CARDS, MAX_CHOICES, Stream
from simcore.smiley_face.kernels.layout import Context, State
from simcore.smiley_face.kernels.rules.hands import add_card
from simcore.smiley_face.kernels.rules.rounds import stack
from simcore.smiley_face.kernels.rules.turns import seed_streams


@kernel
def list_unseen_tokens(s: State, cx: Context, seat: int) -> int:
    """Put the values that a seat has not seen in `unseen_tokens`, sorted. Return how many there are."""
    values = cx.unseen_tokens
    n = 0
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
        size += copies
        if copies:
            cards |= 1 << card
    if s.watched[holder]:
        for viewer in range(s.players):
            if viewer != seat:
                for card in range(CARDS):
                    s.known[viewer, holder, card] = s.known[holder, holder, card]
    s.hand_set[holder] = s.watched[holder] = cards
    s.hand_size[holder] = size


@kernel
def _empty_hands(s: State, cx: Context, seat: int) -> None:
    """Take the cards that a seat cannot place out of the others' hands, and note in `holders` who is owed them."""
    for place in range(s.n_deck):
        cx.holders[place] = seat
    size = s.n_deck
    for holder in range(s.players):
        if holder != seat:
            whole = s.hand_size[holder]
            _keep_known_cards(s, seat, holder)
            for _ in range(whole - s.hand_size[holder]):
                cx.holders[size] = holder
                size += 1


@kernel
def _reshuffle_tokens(s: State, cx: Context, seat: int) -> None:
    n = list_unseen_tokens(s, cx, seat)
    shuffle(cx.unseen_tokens, 0, n, s.streams, Stream.TOKENS)
    for token in range(cx.settings.n_tokens):
        if not s.tokens_seen[seat] >> token & 1:
            n -= 1
            s.tokens[token] = cx.unseen_tokens[n]


@kernel
def gather_unseen(s: State, cx: Context, seat: int, seed: int) -> int:
    """Reshuffle the tokens, and all cards that a seat cannot place into the deck. Return how many those are.

    `cx.holders` then says whose each is, with the seat's own number for those that stay in the deck.
    """
    s.recording = 0
    seed_streams(s, seed)
    _empty_hands(s, cx, seat)
    size = 0
    for card in range(CARDS):
        unseen = cx.settings.copies[card] - s.played[card]
        for holder in range(s.players):
            unseen -= s.hand[holder, card]
        size = stack(s, size, card, unseen)
    shuffle(s.deck, 0, size, s.streams, Stream.DECK)
    _reshuffle_tokens(s, cx, seat)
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
