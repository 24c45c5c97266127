"""The measures of what a round's card is worth."""

from __future__ import annotations

from analysis.smiley_face.round_cards import CardWorth
from reports.wording.smiley_face.study import STUDY

VALUE = "What being handed a round's card adds to a seat's chance to win"
RESCORED = "The same by rescoring, with no reaction from rivals"
EFFECT = "What the card added to the chance of the player who took it"


def method(worth: CardWorth) -> str:
    """How the leading figures were measured."""
    if worth.played_on:
        return (
            "The card goes to each seat in turn as its round ends, and the game is played on, so rivals react. No play "
            "follows the last round, so its figure is from scoring the main run's games again."
        )
    return (
        "Every game is scored again with the card given to each seat in turn, void rounds included. That ignores how "
        f"rivals would react, which {STUDY} measures."
    )
