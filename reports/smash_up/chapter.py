"""What goes into Smash Up's chapter, and in what order."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.headline import pair_rates
from analysis.smash_up import GAME
from analysis.smash_up.cards import card_values
from analysis.smash_up.lineups import MOST_LINEUPS, is_open_field, lineups, player_counts
from analysis.smash_up.matchups import matchups
from reports.about import precision_note
from reports.common import add_seats
from reports.parts import Chapter
from reports.smash_up import decks, drafting, play
from reports.smash_up.scope import Scope
from reports.smash_up.verdicts import add_verdicts

if TYPE_CHECKING:
    from simcore.store import Run


def fill(run: Run, chapter: Chapter) -> None:
    whole = is_open_field(run)
    if not whole:
        chapter.notes.append("The decks were fixed, so this run cannot judge single factions, synergy or the draft.")
    for players in player_counts(run):
        scope = Scope(run, players, chapter)
        _add_limits(scope)
        parts = [decks.add_pairs, decks.add_matchups]
        if whole:
            parts = [decks.add_factions, decks.add_pairs, decks.add_synergy, decks.add_counters, decks.add_matchups]
            parts.append(drafting.add_draft)
        for add in (*parts, play.add_cards, play.add_bases, play.add_habits, play.add_flow, add_verdicts):
            add(scope)
    add_seats(run, GAME, chapter)
    if others := [count for count in (2, 3, 4) if count not in player_counts(run)]:
        chapter.about += f" For other player counts, simulate with `--players {','.join(map(str, others))}`."


def _add_limits(scope: Scope) -> None:
    run, data = scope.run, lineups(scope.run, scope.players)
    questions = {
        "a pair's win rate": (scope.mine(pair_rates(run)), 0.02),
        "a card's value": (scope.mine(card_values(run)), 0.01),
        "a single matchup": (matchups(run, scope.players), 0.02),
    }
    notes = (precision_note(run, GAME, frame, what, wanted) for what, (frame, wanted) in questions.items())
    if text := " ".join(filter(None, notes)):
        scope.chapter.notes.append(f"{scope.players} players: {text}")
    if len(data.wins) >= MOST_LINEUPS:
        scope.chapter.notes.append(
            f"{scope.players} players: with so many different line-ups, adjusted rates, matchups and the draft use "
            f"the first {data.games.sum():,.0f} games."
        )


def gains(events: pl.DataFrame) -> pl.DataFrame:
    return events.filter(verb="gain_vp").select("step", "amount", seat="actor")
