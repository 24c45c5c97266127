"""How far to trust a draft."""

from __future__ import annotations

from analysis.smash_up.draft import Draft
from analysis.smash_up.draft_evidence import even_misfit, fresh_games
from analysis.smash_up.race import PRECISION, open_lines
from reports.wording.words import count, in_pp


def method(draft: Draft) -> str:
    """Where a draft's figures come from, and how far they were tested."""
    said = [
        "Each chance joins a fitted model with the games of that matchup. The intervals allow for an even matchup to "
        f"miss the model by about {100 * even_misfit(draft):.1f} percentage points (pp)."
    ]
    if not draft.exact:
        said.append(
            "There are too many drafts to judge each, so every faction was tried at each pick that was "
            "reached, and only the most promising were followed up."
        )
    if games := fresh_games(draft):
        said.append(f"{count(games, 'fresh game')} raced {count(len(draft.judge.fresh), 'line')}.")
    if left := len(open_lines(draft)):
        said.append(f"Not yet known to ±{in_pp(PRECISION)}: {count(left, 'line')} that may be the best.")
    return " ".join(said)
