"""What to say of games that ended at a cap."""

from collections.abc import Sequence

from analysis.statistics.capped import SWAMPING
from reports.wording.words import count, listing

Loops = Sequence[Sequence[str]] | None  # As `analysis.runs.loops.find_loops` gives them. None if no game could be read.


def capped_answer(capped: int, games: int, loops: Loops) -> str:
    lead = f"No win rate can be given: {capped:,} of {count(games, 'game')} ended at a cap, with no winner."
    return f"{lead} {_cause(loops)}"


def capped_caveat(loops: Loops) -> str:
    """What to say beside win rates, when some games ended at a cap."""
    caveat = (
        "Win rates are those of the finished games, and their intervals cover whatever the capped ones might have "
        f"done. A row with {SWAMPING:.0%} or more of its games capped is left out."
    )
    return f"{caveat} {_cause(loops)}" if loops else caveat


def _cause(loops: Loops) -> str:
    if loops is None:
        return "None of them is stored move by move. `evenhand check` looks for a faction's loops."
    if not loops:
        return (
            "No card was seen to loop. `evenhand check` looks for a faction's loops, "
            "and game.max_turns limits the length of a game."
        )
    named = "; ".join(f"{listing(cards)} {'loops' if len(cards) == 1 else 'loop together'}" for cards in loops[:3])
    return f"{named}, so that a turn never ends."
