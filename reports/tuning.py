"""What tuning found, for the terminal."""

from pathlib import Path

from analysis.tuning import Tuning
from reports.terminal import say, show_table
from reports.words import count, number
from simcore.game import definition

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

    rows = [
        (
            row["opponent"] + ("" if row["used_in_tuning"] else " *"),
            number(row["before"], "share"),
            number(row["after"], "share"),
            f"{number(row['gain'], 'points')} ({number(row['low'], 'points')} to {number(row['high'], 'points')})",
            f"{row['games']:,}",
        )
        for row in result.validation.to_dicts()
    ]
    show_table("Share of the wins, on fresh deals", ["against", "before", "after", "gain (95%)", "games"], rows)
    say()
    if not result.validation["used_in_tuning"].all():
        say("* An opponent that tuning never met.")
    if result.improved:
        say(f"The tuned weights are stronger than {result.start.name}.")
    else:
        say(f"The tuned weights are not shown to be stronger. Keep {result.start.name}, or tune with more --games.")
    say(f"Weights: {path}")
