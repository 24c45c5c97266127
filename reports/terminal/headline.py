"""The first findings of a run, in the terminal. Loads neither matplotlib nor scipy."""

from __future__ import annotations

from typing import Protocol

from analysis.runs.headline import agent_rates, judged_counts, seat_advantage
from analysis.runs.opening import taking_folders
from reports.registry import game_module
from reports.terminal.output import say, show_grid
from reports.wording.about import capped_notes, describe, partial_note
from simcore.registry import definition
from simcore.runs.store import Run


class GameHeadline(Protocol):
    """What `reports.terminal.<game>.headline` defines."""

    def print_leading(self, run: Run) -> None:
        """Print the figures that matter most in this game. The run gives win rates at some player count."""


@taking_folders
def print_headline(run: Run) -> None:
    """Print each game's main figures with their 95% intervals."""
    for game in run.unstarted:
        say(partial_note(run, game))
    for game in run.games:
        say()
        say(definition(game).title, "bold underline")
        say(f"{describe(run, game)} {partial_note(run, game)}".strip())
        for note in capped_notes(run, game):
            say(note)
        if not judged_counts(run, game):
            continue
        own: GameHeadline = game_module("terminal", game, "headline")
        own.print_leading(run)
        title = "Seat advantage: percentage points above a fair share (seat 0 plays first)"
        show_grid(title, seat_advantage(run, game), "seat", "pp")
        if (agents := agent_rates(run, game)) is not None:
            show_grid("Win rate of a seat played by each agent", agents, "agent", "share")
