"""The examples in the table's rows, each on a card."""

import tomllib

from simcore.smash_up.cards.vocabulary import KINDS
from simcore.smash_up.mechanics.checks import Fact
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.rows import written
from simcore.smash_up.mechanics.words import STATS

OPENING = [{"do": do} for do in ("choose", "choose_faction", "reveal")]  # So that a step has all to refer to.
EXAMPLES = {
    **{(kind.head, word): row.example for kind in KINDS for word, row in kind.rows.items()},
    **{("stat", word): row.example for word, row in written(STATS).items()},
}


def card_with(head, word):
    """A card with a row's example."""
    part = tomllib.loads(f"part = {{ {EXAMPLES[head, word]} }}")["part"]
    card = {"name": "X", "type": "minion", "power": 2, "copies": 1}
    if head == "effect" and Fact.HOST in EFFECTS[word].needs:
        card = {"name": "X", "type": "action", "attach": "minion", "copies": 1}
    if head == "effect":
        return card | {"ongoing": [{head: word, **part}]}
    if head == "when":
        return card | {"ability": [{head: word, "steps": [{"do": "draw"}], **part}]}
    step = {head: word, **part} if head == "do" else {"do": "draw", "amount": part}
    when = "after_scoring" if head == "stat" and Fact.SCORING in STATS[word].needs else "moved"
    return card | {"ability": [{"when": when, "steps": [*OPENING, step]}]}
