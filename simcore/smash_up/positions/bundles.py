"""The cards of a position that were put in a deck in a secret order, and who had seen them."""

from collections import Counter
from typing import Any

import numpy as np

from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.kernels.codes import MAX_BUNDLES
from simcore.smash_up.positions.names import Names
from simcore.smash_up.positions.reading import Given, bits, members


def _cards(s: Any, owner: int, given: Given, names: Names) -> list[int]:
    size = int(s.deck_size[owner])
    cards = [int(s.deck[owner, size - place]) for place in given.numbers("deck", 1, size)]
    if not cards or len(set(cards)) < len(cards) or bits(cards) & s.bundled[owner]:
        raise given.error("deck", "list at least one place, each once, and none that another bundle has.")
    for name in given.names("hand"):
        free = bits(names.copies(owner, name, given.place)) & int(s.hand[owner] & ~s.bundled[owner]) & ~bits(cards)
        if not free:
            raise given.error("hand", f"the hand has no further {name}.")
        cards.append(members(free)[0])
    return cards


def _counts_twice(s: Any, viewer: int, owner: int) -> bool:
    """Whether a card that a seat knows to be in a hand could only be one of a bundle that it follows."""
    followed = sum(bundle for bundle in s.bundles[owner].tolist() if bundle & s.glimpsed[viewer, owner])
    known, others = (
        Counter(s.printed[owner, members(cards)].tolist())
        for cards in (s.known[viewer, owner], s.hand[owner] & ~followed)
    )
    return viewer != owner and not known <= others


def read_bundles(s: Any, owner: int, player: Given, names: Names) -> None:
    """Once the piles are filled."""
    seats = [str(seat) for seat in range(s.players)]
    for number, given in enumerate(player.tables("bundles", ("deck", "hand", "seen_by"))):
        if number == MAX_BUNDLES:
            raise player.error("bundles", f"there can be at most {MAX_BUNDLES}.")
        cards, seen_by = _cards(s, owner, given, names), given.inner("seen_by", seats)
        s.bundles[owner, number] = bits(cards)
        s.bundled[owner] |= bits(cards)
        for viewer in range(s.players):
            seen = bits(cards[nth - 1] for nth in seen_by.numbers(str(viewer), 1, len(cards)))
            s.glimpsed[viewer, owner] |= seen & ~s.hand[owner] if viewer == owner else seen
            if _counts_twice(s, viewer, owner):
                raise given.error("hand", f"seat {viewer} already knows that such a card is in the hand. Leave it out.")


def written_bundles(s: Any, owner: int, names: Names) -> list[Data]:
    from_top = s["deck"][owner, : s["deck_size"][owner]][::-1].tolist()
    found = []
    for bundle in filter(None, s["bundles"][owner].tolist()):
        places = [place for place, index in enumerate(from_top, 1) if bundle >> index & 1]
        is_followed = np.any(np.delete(s["glimpsed"][:, owner], owner) & bundle)
        held = members(bundle & s["hand"][owner]) if is_followed else []  # Only rivals care which were drawn.
        cards = [from_top[place - 1] for place in places] + held
        seen_by = {
            str(viewer): [nth for nth, index in enumerate(cards, 1) if index in members(s["glimpsed"][viewer, owner])]
            for viewer in range(s["players"])
        }
        hand = [names.of(owner, index) for index in held]
        found.append({"deck": places, "hand": hand, "seen_by": {seat: seen for seat, seen in seen_by.items() if seen}})
    return found
