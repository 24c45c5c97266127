"""The first screen: which factions and pairs win."""

import polars as pl

from analysis.runs.headline import seat_rates
from analysis.smash_up import GAME
from analysis.smash_up.lineups import is_open_field
from analysis.smash_up.strength import comparable_pairs, ranked_factions
from reports.chapters.smash_up.scope import Scope
from reports.page.parts import Answer
from reports.wording.ranking import leading
from reports.wording.smash_up.pairs import against_lone_deck, lone_deck_rate
from reports.wording.words import number


def _best_and_worst(ranked: pl.DataFrame, key: str, against: str) -> str:
    if len(ranked) < 2 or not ranked["flag"].abs().sum():
        return f"These games show no {key} to be stronger or weaker than is fair{against}."
    best, worst = ranked.row(0, named=True), ranked.row(-1, named=True)
    (is_best, _), (is_worst, _) = (leading(ranked, row, pl.col(key)) for row in (best, worst))
    most, least = (number(row["estimate"], "share") for row in (best, worst))
    return (
        f"The best {key}{against} {is_best} {best[key]}, winning {most} of games, "
        f"and the worst {is_worst} {worst[key]}, at {least}."
    )


def _going_first(scope: Scope) -> list[str]:
    first = scope.mine(seat_rates(scope.run, GAME)).filter(seat=0)
    is_uneven = (pl.col("low") > scope.fair) | (pl.col("high") < scope.fair)
    return [
        f"Whoever goes first wins {number(rate, 'share')}, where {number(scope.fair, 'share')} is fair."
        for rate in first.filter(is_uneven)["estimate"]
    ]


def add_answer(scope: Scope) -> None:
    rankings = {"faction": ranked_factions} if is_open_field(scope.run) else {}
    rankings["pair"] = comparable_pairs
    sentences, against = lone_deck_rate(scope.run, scope.players), against_lone_deck(scope.run)
    sentences += [_best_and_worst(ranked(scope.run, scope.players), key, against) for key, ranked in rankings.items()]
    link = scope.name(f"{next(iter(rankings))}s")
    scope.chapter.answers.append(Answer([*sentences, *_going_first(scope)], link, scope.players))
