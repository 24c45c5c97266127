"""Smash Up's part in a study: the race between draft lines, and each card against a blank."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from analysis.runs.headline import FAIR, judged_counts, seat_advantage
from analysis.smash_up import GAME
from analysis.smash_up.cards import card_values
from analysis.smash_up.draft import draft_outcome, has_best_draft
from analysis.smash_up.extra_tables import BLANKS, DRAFTS
from analysis.smash_up.extras import draftable_counts, measure_blanks, race_drafts
from analysis.smash_up.flow import game_flow
from analysis.smash_up.lineups import is_open_field
from analysis.smash_up.strength import counters, ranked_factions, ranked_pairs, synergies
from analysis.statistics.estimates import COLUMNS, rescaled

if TYPE_CHECKING:
    from analysis.studies.lab import Lab
    from simcore.runs.plan import Plan
    from simcore.runs.store import Run

MANY_COMEBACKS = 0.25  # The share of games that the finding on comebacks is marked against.
_DRAFT_SHARE = 0.5  # The most of the experiments' budget that the race may take.


def key(kind: str, players: int, *names: object) -> str:
    """What ties a finding to its row in `measures`."""
    return "/".join(map(str, (kind, players, *names)))


def measures(run: Run) -> pl.DataFrame:
    comebacks = rescaled(game_flow(run).filter(measure="comeback"), MANY_COMEBACKS)
    found = [
        ("comebacks", [], f"games won from behind, over {MANY_COMEBACKS:.0%}", comebacks),
        ("seat", ["seat"], "seat {} against a fair share", seat_advantage(run, GAME)),
        ("card early", ["faction", "card"], "{}: {} drawn early", card_values(run).filter(stage="early")),
    ]
    for players in judged_counts(run, GAME):
        found.append(("pair", ["pair"], "{} against fair", rescaled(ranked_pairs(run, players), FAIR)))
        if has_best_draft(run, players):
            first = rescaled(draft_outcome(run, players).filter(seat=0), FAIR)
            found.append(("draft", [], "first player after the best draft, against a fair share", first))
        if is_open_field(run):
            edges = counters(run, players)
            reverse = edges.with_columns(
                faction="against",
                against="faction",
                estimate=-pl.col("estimate"),
                low=-pl.col("high"),
                high=-pl.col("low"),
            )
            found += [
                ("faction", ["faction"], "{} against fair", rescaled(ranked_factions(run, players), FAIR)),
                ("synergy", ["pair"], "synergy of {}", synergies(run, players)),
                ("counter", ["faction", "against"], "{} meeting {}", pl.concat([edges, reverse])),
            ]
    return pl.concat(
        frame.select(
            *COLUMNS[:-1],
            pl.col("games").cast(pl.Int64),
            key=pl.concat_str(pl.lit(kind), "players", *names, separator="/"),
            finding=pl.format(words + ", {} players", *names, "players"),
        )
        for kind, names, words, frame in found
    )


def repeat(plan: Plan, lab: Lab, games: int) -> pl.DataFrame:
    with lab.run(plan, games) as run:
        return measures(run)


def variants(plan: Plan) -> dict[str, Plan]:
    """None: Smash Up's rules are all documented."""
    return {}


def experiments(plan: Plan, lab: Lab) -> dict[str, pl.DataFrame]:
    run, tables = lab.main, {}
    if run is None or not judged_counts(run, GAME):
        return {}
    if counts := draftable_counts(run):
        tables[DRAFTS] = race_drafts(run, lab.pool, int(lab.left * _DRAFT_SHARE) // len(counts))
        lab.spend(int(tables[DRAFTS].filter(seat=0)["games"].sum()))
    games = lab.left
    lab.spend(games)
    return tables | {BLANKS: measure_blanks(run, games, lab.pool)}
