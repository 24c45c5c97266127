"""What tuning found."""

from pathlib import Path

import polars as pl

from analysis.agents.tuning import Tuning
from reports.terminal.output import say, show_table
from reports.wording.capped import capped_answer
from reports.wording.words import PP_MEANS, count, number, with_interval
from simcore.registry import definition

_MOVES_SHOWN = 10


def print_tuning(result: Tuning, path: Path) -> None:
    game = definition(result.game)
    focus = f", for {result.focus}" if result.focus else ""
    say(f"{game.title}, {result.players} players{focus}, {count(result.games, 'game')}, seed {result.seed}", "bold")

    moves = []
    for name, weight in game.weights.items():
        before, after = result.start.weights.get(name, weight.default), result.agent.weights[name]
        if weight.step:
            moves.append((abs((after - before) / weight.step), (name, f"{before:.4g}", f"{after:.4g}")))
    largest = [row for _, row in sorted(moves, reverse=True)[:_MOVES_SHOWN]]
    show_table("The weights that moved most", ["weight", "before", "after"], largest)

    finished = result.validation.drop_nulls("gain")
    if len(finished):
        _print_validation(finished)
    say()
    if not finished["used_in_tuning"].all():
        say("* An opponent that tuning never met.")
    swamped = result.validation.filter(pl.col("gain").is_null())
    for row in swamped.to_dicts():
        capped = max(row["capped_before"], row["capped_after"])
        say(f"Against {row['opponent']}. {capped_answer(capped, row['games'], result.loops)}")
    if capped := (finished["capped_before"] + finished["capped_after"]).sum():
        say(f"{count(int(capped), 'game')} ended at a cap. The intervals cover whatever those might have done.")
    if result.improved:
        say(f"The tuned weights are stronger than {result.start.name}.")
    else:
        remedy = "tune again once games finish" if len(swamped) else "tune with more --games"
        say(f"The tuned weights are not shown to be stronger. Keep {result.start.name}, or {remedy}.")
    say(f"Weights: {path}")


def _print_validation(validation: pl.DataFrame) -> None:
    rows = [
        (
            row["opponent"] + ("" if row["used_in_tuning"] else " *"),
            number(row["before"], "share"),
            number(row["after"], "share"),
            with_interval(row["gain"], row["low"], row["high"], "pp"),
            f"{row['games']:,}",
        )
        for row in validation.to_dicts()
    ]
    show_table("Share of the wins, on fresh deals", ["against", "before", "after", "gain in pp (95%)", "games"], rows)
    say(PP_MEANS)
