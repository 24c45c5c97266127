"""Smash Up's part in a study: each card against a blank, and the best draft played afresh."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from analysis.headline import FAIR, seat_advantage
from analysis.scan import Batch, summed
from analysis.smash_up import GAME
from analysis.smash_up.cards import CARD, CARD_MATTERS, card_values
from analysis.smash_up.claims import drafted_rates
from analysis.smash_up.draft import can_draft, drafted_decks
from analysis.smash_up.flow import game_flow
from analysis.smash_up.lineups import is_open_field, player_counts
from analysis.smash_up.strength import counters, faction_strengths, pair_strengths, synergies
from analysis.stats import COLUMNS, flagged, means, paired_difference, rescaled, shares, sums
from simcore.game import Change, definition

if TYPE_CHECKING:
    from analysis.study import Lab
    from simcore.plan import Plan
    from simcore.store import Run

MANY_COMEBACKS = 0.25  # The share of games that the finding on comebacks is marked against.
_DRAFT_SHARE = 0.08  # Of the experiments' budget.
_FEWEST_GAMES = 30  # For each card. With fewer, its interval could not be trusted.


def key(kind: str, players: int, *names: object) -> str:
    """What ties a finding to its row in `measures`."""
    return "/".join(map(str, (kind, players, *names)))


def measures(run: Run) -> pl.DataFrame:
    comebacks = rescaled(game_flow(run).filter(measure="comeback"), MANY_COMEBACKS)
    found = [
        ("comebacks", [], f"games won from behind, over {MANY_COMEBACKS:.0%}", comebacks),
        ("seat", ["seat"], "seat {} against a fair share", seat_advantage(run, GAME)),
        *(
            (f"card {stage}", ["faction", "card"], "{}: {} drawn " + stage, card_values(run).filter(stage=stage))
            for stage in ("early", "late")
        ),
    ]
    for players in player_counts(run):
        found.append(("pair", ["pair"], "{} against fair", rescaled(pair_strengths(run, players), FAIR)))
        if can_draft(run, players):
            first = rescaled(drafted_rates(run, players)[0].filter(seat=0), FAIR)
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
                ("faction", ["faction"], "{} against fair", rescaled(faction_strengths(run, players), FAIR)),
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
    tables = {}
    if lab.main is not None and is_open_field(lab.main) and (counts := player_counts(lab.main)):
        games = max(1, int(lab.left * _DRAFT_SHARE) // len(counts))
        tables["drafted"] = pl.concat(_play_draft(plan, drafted_decks(lab.main, n), games, lab) for n in counts)
    in_play = {name for deck in plan.decks or [plan.focus] for name in deck}
    cards = {
        faction["name"]: [card["name"] for card in faction["card"] if _has_real_copy(card)]
        for faction in plan.rules["factions"]
        if faction["name"] in (in_play or definition(GAME).factions(plan.rules))
    }
    games = lab.left // sum(len(names) + 1 for names in cards.values())
    if games >= _FEWEST_GAMES * len(plan.players):
        worth = pl.concat(blank_values(plan, faction, names, games, lab) for faction, names in cards.items() if names)
        tables["blanks"] = flagged(worth, matters=CARD_MATTERS, within=["players"])
    return tables


def _has_real_copy(card: dict) -> bool:
    return not card.get("banned") and card["copies"] > card.get("blanks", 0)


def _play_draft(plan: Plan, decks: tuple[tuple[str, str], ...], games: int, lab: Lab) -> pl.DataFrame:
    """Each seat's win rate with these decks in this order. A plan plays every order, so the others go unused."""

    def queries(batch: Batch) -> dict[str, pl.LazyFrame]:
        wanted = pl.col("seat").replace_strict(dict(enumerate(a for a, _ in decks)))
        seats = batch.table("seats").filter((pl.col("faction_a") == wanted).all().over("game_id"))
        return {"wins": sums(seats, "win", ["players", "seat"], batch.lone_unit)}

    with lab.run(replace(plan, decks=decks, players=(len(decks),)), games) as run:
        return shares(summed(run, GAME, queries)["wins"])


def blank_values(plan: Plan, faction: str, cards: list[str], games: int, lab: Lab) -> pl.DataFrame:
    """What one copy of each card is worth to its player against a blank, which cannot be played, on the same deals."""
    plan = plan if plan.decks or plan.focus else replace(plan, focus=(faction,))
    printed = next(entry["card"] for entry in plan.rules["factions"] if entry["name"] == faction)
    holds = (pl.col("faction_a") == faction) | (pl.col("faction_b") == faction)
    parts = []
    with lab.run(plan, games) as whole:
        for card in (card for card in printed if card["name"] in cards):
            blanks = card.get("blanks", 0) + 1
            rules = definition(GAME).amend(plan.rules, [Change(f"{faction}/{card['name']}", "blanks", blanks, "study")])
            with lab.run(replace(plan, rules=rules), games) as blanked:
                totals = _loss(whole, blanked, holds)
            parts.append(means(totals.with_columns(faction=pl.lit(faction), card=pl.lit(card["name"]))))
    return pl.concat(parts).select(*CARD, *COLUMNS)


def _loss(whole: Run, blanked: Run, holds: pl.Expr) -> pl.DataFrame:
    def queries(batch: Batch) -> dict[str, pl.LazyFrame]:
        without = Batch(blanked, GAME, batch.ids).raw("seats")
        return {"loss": paired_difference(batch.table("seats").filter(holds), without, "win", ["players"], batch.unit)}

    return summed(whole, GAME, queries)["loss"]
