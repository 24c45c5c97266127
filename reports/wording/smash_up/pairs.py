"""What a small run leaves out."""

from analysis.smash_up.lineups import unplayed_pairs
from reports.wording.words import count
from simcore.runs.store import Run


def unplayed_note(run: Run, players: int) -> str:
    """Empty if every pair has played."""
    missing = unplayed_pairs(run, players)
    return f"This run is too short to have played {count(missing, 'pair')}." if missing else ""
