"""Printing the figures of `evenhand bench`."""

from typing import Any

from reports.terminal.output import say, show_table
from simcore.registry import definition


def _rate(games_per_s: float) -> str:
    decimals = 0 if games_per_s >= 100 else 1
    return f"{games_per_s:,.{decimals}f}"


def print_bench(result: dict[str, Any]) -> None:
    say("Evenhand {evenhand}, Python {python}, {system}, {cores} cores".format(**result["machine"]))
    for game, own in result["games"].items():
        rows = [
            (
                agent,
                _rate(rates["games_per_s"]),
                f"{rates['decisions_per_s']:,.0f}",
                f"{rates['decisions_per_game']:,.1f}",
                rates["digest"],
            )
            for agent, rates in own["agents"].items()
        ]
        headings = "agent", "games/s", "decisions/s", "decisions a game", "digest"
        show_table(f"{definition(game).title}, on one core", headings, rows)
        say(f"Search: {own['search_simulations_per_s']:,.0f} simulations/s from the first decision.")
        steps = ("{games_per_s:,.0f} on {workers} ({speed_up:.2f}x)".format(**step) for step in own["scaling"])
        say(f"Learned games/s by threads: {', '.join(steps)}.")
    say()
    say(f"Start-up: {result['start_up_s']:.2f} s to simulate one of each game.")
    say("Peak memory: {mb:,.0f} MB to simulate {games:,} of each.".format(**result["peak_memory"]))
