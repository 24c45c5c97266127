"""A tournament's ratings and cross table."""

import polars as pl

from analysis.agents.tournaments import Tournament
from reports.terminal.output import say, show_table
from reports.wording.capped import capped_answer
from reports.wording.words import count, number
from simcore.registry import definition

_MARKS = {"stronger": "> ", "undecided": "", "weaker": "< "}
_WIDEST_GRID = 5  # With more agents, the cross table is shown as a list, which fits a terminal.


def print_tournament(result: Tournament) -> None:
    title = definition(result.game).title
    say(f"{title}, {result.players} players, {count(result.games, 'game')} a match, seed {result.seed}", "bold")
    swamped = result.matches.filter(pl.col("estimate").is_null())
    if swamped.is_empty():
        if result.stopped_early:
            say("Stopped early, since every match is decided.")
        _print_ratings(result)
    else:
        worst = swamped.sort("capped", descending=True, maintain_order=True).row(0, named=True)
        answer = capped_answer(worst["capped"], worst["games"], result.loops)
        say(f"{worst['agent']} against {worst['opponent']}. {answer}")
        if len(swamped) == len(result.matches):
            return
        say("Ratings need every match, so there are none.")
    _print_cross_table(result)
    say()
    say(f"An even share is {number(1 / result.players, 'share')}. > and < mark shares surely above or below it.")
    say(f"Intervals are 95%{', and allow for stopping early' if result.sequential else ''}.")
    rows_of_a_match = 2 if result.players == 2 else 1  # Two players' match is listed from both sides.
    if capped := result.matches["capped"].sum() // rows_of_a_match:
        say(f"{count(int(capped), 'game')} ended at a cap. The intervals cover whatever those might have done.")


def _print_ratings(result: Tournament) -> None:
    rows = [
        (str(place), agent, f"{rating:+z.0f}", f"{low:+z.0f} to {high:+z.0f}")
        for place, (agent, rating, low, high) in enumerate(result.ratings.rows(), 1)
    ]
    show_table("Ratings (Elo scale, mean 0)", ["", "agent", "rating", "95% interval"], rows, left=2)


def _print_cross_table(result: Tournament) -> None:
    names = result.ratings["agent"].to_list()
    found = {(row["agent"], row["opponent"]): row for row in result.matches.to_dicts()}

    def cell(agent: str, opponent: str, between: str) -> str:
        if not (row := found.get((agent, opponent))):
            return ""
        share = number(row["estimate"], "share") or "capped"
        return f"{_MARKS[row['verdict']]}{share}{between}{100 * row['low']:.1f}-{100 * row['high']:.1f}"

    title = "Each agent's share of the wins"
    if result.players > 2:
        title += f", alone against {result.players - 1}"
    if len(names) <= _WIDEST_GRID:
        headings = ["", "agent", *(f"against {place}" for place in range(1, len(names) + 1))]
        grid = ([str(n), agent, *(cell(agent, name, "\n") for name in names)] for n, agent in enumerate(names, 1))
        show_table(title, headings, grid, left=2)
    else:
        rows = ((agent, name, cell(agent, name, ", ")) for agent in names for name in names if name != agent)
        show_table(title, ["agent", "against", "share, interval"], rows, left=2)
