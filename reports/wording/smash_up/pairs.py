"""What to say of a run's pairs, on the page and in the terminal."""

from analysis.runs.headline import pair_rates
from analysis.smash_up.lineups import lone_deck, unplayed_pairs
from reports.wording.words import count, figure
from simcore.runs.store import Run


def unplayed_note(run: Run, players: int) -> str:
    """Empty if every pair has played."""
    missing = unplayed_pairs(run, players)
    return f"This run is too short to have played {count(missing, 'pair')}." if missing else ""


def lone_deck_rate(run: Run, players: int) -> list[str]:
    """A sentence on the deck that meets all the others, if there is one."""
    rows = pair_rates(run).filter(players=players, pair=lone_deck(run)).to_dicts()
    return [f"{row['pair']} wins {figure(row, 'share')} of its games against the other pairs." for row in rows]


def against_lone_deck(run: Run) -> str:
    """Such as " against Aliens+Ninjas", if the other pairs meet only that one."""
    return f" against {deck}" if (deck := lone_deck(run)) else ""
