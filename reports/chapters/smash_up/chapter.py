"""What goes into Smash Up's chapter, and in what order."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from analysis.runs.headline import judged_counts, pair_rates
from analysis.smash_up import GAME
from analysis.smash_up.extra_tables import BLANKS, extra_table
from analysis.smash_up.extras import can_play_on, play_extras
from analysis.smash_up.lineups import is_open_field
from analysis.smash_up.matchups import matchups
from reports.chapters.common import add_seats
from reports.chapters.smash_up import cards, decks, drafting, play
from reports.chapters.smash_up.answer import add_answer
from reports.chapters.smash_up.explorer import add_explorer
from reports.chapters.smash_up.scope import Scope
from reports.chapters.smash_up.verdicts import add_verdicts
from reports.page.parts import Chapter
from reports.wording.about import precision_note
from reports.wording.smash_up.pairs import unplayed_note
from simcore.registry import definition
from simcore.smash_up.text.listing import faction_sets

if TYPE_CHECKING:
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run

TURN, POINTS = "turn", "VP"
_ON_FIXED_DECKS = decks.add_pairs, decks.add_matchups
_ON_ALL_DECKS = (
    decks.add_factions,
    decks.add_pairs,
    decks.add_synergy,
    decks.add_counters,
    decks.add_matchups,
    drafting.add_draft,
    add_explorer,
)
_ON_PLAY = cards.add_strengths, cards.add_timing, play.add_bases, play.add_habits, play.add_flow


def prepare(run: Run, pool: Pool) -> None:
    play_extras(run, pool)


def fill(run: Run, chapter: Chapter) -> None:
    chapter.sets = _sets(run)
    whole = is_open_field(run)
    if not whole:
        chapter.limits.append("The decks were fixed, so this run cannot judge single factions, synergy or the draft.")
    if note := _lack_of_extras(run):
        chapter.limits.append(note)
    on_decks = _ON_ALL_DECKS if whole else _ON_FIXED_DECKS
    for players in judged_counts(run, GAME):
        scope = Scope(run, players, chapter)
        _add_limits(scope)
        for add in (add_answer, *on_decks, *_ON_PLAY, add_verdicts):
            add(scope)
    add_seats(run, GAME, chapter)
    if others := [count for count in (2, 3, 4) if count not in run.plan(GAME).players]:
        chapter.about += f" For other player counts, simulate with `--players {','.join(map(str, others))}`."


def _sets(run: Run) -> dict[str, list[str]]:
    """The sets that each faction and each pair needs."""
    rules = run.plan(GAME).rules
    sets, factions = faction_sets(rules), definition(GAME).factions(rules)
    decks = [(name,) for name in factions] + list(combinations(sorted(factions), 2))
    return {"+".join(deck): [sets[name] for name in deck] for deck in decks}


def _lack_of_extras(run: Run) -> str:
    if (table := extra_table(run, BLANKS)) is not None:
        return "This run is too small to measure cards against a blank." if table.is_empty() else ""
    lead = "No card is called strong or weak here, and no draft line was played afresh, since that takes extra games."
    if can_play_on(run):
        return f"{lead} `evenhand report` plays them."
    return f"{lead} This release plays Smash Up otherwise than the one that made this run, so make a new run for those."


def _add_limits(scope: Scope) -> None:
    run = scope.run
    questions = {
        "a pair's win rate": scope.mine(pair_rates(run)),
        "a single matchup": matchups(run, scope.players),
    }
    notes = (precision_note(run, GAME, frame, what) for what, frame in questions.items())
    if text := " ".join(filter(None, [unplayed_note(run, scope.players), *notes])):
        scope.chapter.limits.append(f"{scope.players} players: {text}")
