"""The views in which a reader asks questions: factions, pairs, what to take, and the draft."""

from typing import Any

import polars as pl

from analysis.smash_up import GAME
from analysis.smash_up.blanks import blank_values
from analysis.smash_up.cards import card_use
from analysis.smash_up.draft import draft_judge
from analysis.smash_up.habits import faction_habits, marked_habits
from analysis.smash_up.lineups import field_of
from analysis.smash_up.one_faction import by_opponent
from analysis.smash_up.portable import portable
from analysis.smash_up.strength import counters, ranked_factions, ranked_pairs, synergies
from reports.chapters.smash_up.scope import Scope
from reports.page.parts import View
from reports.page.tables import plain_rows
from reports.wording.ranking import Row
from reports.wording.words import figure, listing, number
from simcore.smash_up.text.listing import card_texts, faction_sets

_DATA = "explorer"
_VIEWS = {"factions": "Factions", "pairs": "Pairs", "take": "What to take", "draft": "Draft"}
_MOST_REASONS = 3
_QUESTIONS = {1: "Why it wins", 0: "How it plays", -1: "Why it loses"}  # By flag.


def _habit_words(row: Row) -> str:
    side = "above" if row["flag"] > 0 else "below"
    return f"{number(row['estimate'])} {row['measure']}, {side} the field’s {number(row['field'])}."


def _reasons(habits: pl.DataFrame, cards: pl.DataFrame, is_weak: bool) -> list[str]:
    """The habits that set a faction apart most, and the cards that carry it."""
    telling = habits.head(_MOST_REASONS).sort("flag", descending=not is_weak, maintain_order=True)
    reasons = [_habit_words(row) for row in telling.to_dicts()]
    carrying = cards.filter(flag=1).head(_MOST_REASONS).to_dicts()
    if carrying:
        worth = listing(f"{row['card']} ({number(row['estimate'], 'pp')} pp a copy)" for row in carrying)
        reasons.append(f"Its best cards: {worth}.")
    return reasons


def _card_rows(scope: Scope, faction: str, worth: pl.DataFrame, use: pl.DataFrame) -> list[Row]:
    """Each card and base in English, with the most valuable first."""
    schema = dict.fromkeys(("card", "heading", "text"), pl.String)
    texts = pl.DataFrame(card_texts(scope.run.plan(GAME).rules, faction), schema, orient="row")
    rows = texts.join(worth.select("card", "estimate", "low", "high"), on="card", how="left", maintain_order="left")
    rows = rows.join(use.select("card", played="estimate"), on="card", how="left", maintain_order="left")
    return plain_rows(rows.sort("estimate", descending=True, nulls_last=True, maintain_order=True))


def _factions(scope: Scope) -> list[Row]:
    run, players = scope.run, scope.players
    shared = scope.mine(blank_values(run)), scope.mine(card_use(run)), scope.mine(faction_habits(run))
    meetings, marked = counters(run, players), marked_habits(run, players)
    fair = number(scope.fair, "share")
    pages = []
    for row in plain_rows(ranked_factions(run, players)):
        name = row["faction"]
        worth, use, habits = (frame.filter(faction=name) for frame in shared)
        page = {
            "standing": f"{name} wins {figure(row, 'share')} of its games, where {fair} is fair.",
            "question": _QUESTIONS[row["flag"]],
            "reasons": _reasons(marked.filter(faction=name), worth, row["flag"] < 0),
            "habits": plain_rows(habits),
            "counters": plain_rows(by_opponent(meetings, name)),
            "cards": _card_rows(scope, name, worth, use),
        }
        pages.append(row | page)
    return pages


def _pairs(scope: Scope) -> list[Row]:
    synergy = {row["pair"]: row for row in plain_rows(synergies(scope.run, scope.players))}
    return [row | {"synergy": synergy.get(row["pair"])} for row in plain_rows(ranked_pairs(scope.run, scope.players))]


def add_explorer(scope: Scope) -> None:
    """Add one player count's data, and the views with the first. Its factions must be enough for a table."""
    run, players, chapter = scope.run, scope.players, scope.chapter
    if len(field_of(run, players).factions) < 2 * players:
        return
    if _DATA not in chapter.data:
        chapter.views += [View(name, title, f"smash_up/{name}.js", _DATA) for name, title in _VIEWS.items()]
        chapter.data[_DATA] = {"sets": list(faction_sets(run.plan(GAME).rules).items()), "counts": []}
    judge = scope.name("judge")
    chapter.data[judge] = portable(draft_judge(run, players))
    count: dict[str, Any] = {"players": players, "judge": f"{chapter.name}--{judge}"}
    chapter.data[_DATA]["counts"].append(count | {"factions": _factions(scope), "pairs": _pairs(scope)})
