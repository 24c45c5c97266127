"""What a faction's trial warns of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reports.wording.words import count, listing

if TYPE_CHECKING:
    from analysis.smash_up.trial import Trial


def trial_warnings(trial: Trial) -> list[str]:
    warnings = [f"{part.card}: this never had any effect in the trial. {part.text}" for part in trial.silent]
    if trial.stuck:
        loops = "; ".join(map(listing, trial.loops[:3]))
        repeating = f" Repeating: {loops}." if loops else ""
        warnings.append(
            f"A turn looped without end, or outgrew the engine, in {trial.stuck:,} of {trial.eager_games:,} games "
            f"between players who never pass.{repeating} "
            'A cost, or limit = "name_per_turn", usually ends a loop.'
        )
    if trial.capped:
        warnings.append(
            f"{trial.capped:,} of the heuristic's {count(trial.games, 'game')} hit a cap and had no winner. "
            "The intervals of win rates widen to cover whatever such games might have done."
        )
    return warnings
