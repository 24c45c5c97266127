"""What to say in place of a win rate, when too many games ended at a cap."""

from collections.abc import Sequence

from reports.words import count, listing


def capped_answer(capped: int, games: int, loops: Sequence[Sequence[str]]) -> str:
    """`loops` are as `analysis.capped.find_loops` gives them."""
    lead = f"No win rate can be given: {capped:,} of {count(games, 'game')} ended at a cap, with no winner."
    if not loops:
        return (
            f"{lead} No card was seen to loop. `evenhand check` looks for a faction's loops, "
            "and game.max_turns limits the length of a game."
        )
    named = "; ".join(f"{listing(cards)} {'loops' if len(cards) == 1 else 'loop together'}" for cards in loops[:3])
    return f"{lead} {named}, so that a turn never ends."
