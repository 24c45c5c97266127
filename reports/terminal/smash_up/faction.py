"""A faction's cards in English, and the result of its trial."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from reports.terminal.output import print_warnings, say
from reports.wording.smash_up.trial import trial_warnings
from reports.wording.words import count
from simcore.game import Rules
from simcore.smash_up import checking
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.text.wording import entry_lines, heading

if TYPE_CHECKING:
    from analysis.smash_up.trial import Trial


def print_entries(entries: Iterable[Data]) -> None:
    for entry in entries:
        say()
        say(heading(entry), "bold")
        for line in entry_lines(entry):
            say(f"  {line}")


def print_faction(rules: Rules, faction: Data) -> None:
    cards = sum(card["copies"] for card in faction["card"])
    bases = len(faction.get("base", ()))
    say(f"{faction['name']} is a valid faction, with {count(cards, 'card')} and {count(bases, 'base')}.")
    if "target_vp" in faction:
        say(f"Its player needs {faction['target_vp']} VP to win.")
    print_entries(checking.entries(faction))
    say()
    print_warnings(checking.remarks(rules, faction))


def print_trial(trial: Trial) -> None:
    warnings = trial_warnings(trial)
    print_warnings(warnings)
    result = count(len(warnings), "warning") if warnings else "every ability had an effect, and none looped"
    say(f"Trial of up to {count(trial.games, 'game')} each by the random and heuristic agents: {result}.")
