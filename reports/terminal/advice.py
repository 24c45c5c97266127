"""A position after its choices, and the advice on it."""

from typing import Any

import polars as pl
import tomli_w

from analysis.agents.advice import Advice
from reports.terminal.output import say, show_table
from reports.wording import position
from reports.wording.capped import capped_answer
from reports.wording.words import PP_MEANS, count, interval, listing, number, with_interval
from simcore.stepping.moments import Moment


def _print_position(moment: Moment, summary: dict[str, Any]) -> None:
    if moment.made:
        show_table("Choices made", ["seat", "choice"], [(str(seat), choice) for seat, choice in moment.made], left=2)
    moved_on = moment.made or summary["outcome"] != "playing"
    if moved_on and (story := position.story(moment)):
        say()
        say("What happened", "bold")
        say("\n".join(story))
    if moment.made:
        say()
        say("The position now, with any cards that the file leaves unknown dealt at random", "bold")
        say(_compact(summary["position"]))
    if summary["bases"]:
        rows = [
            (
                base["base"],
                ", ".join(f"{one['name']} {one['power']} (seat {one['player']})" for one in base["minions"]),
                " - ".join(map(str, base["power"])),
                str(base["breakpoint"]),
            )
            for base in summary["bases"]
        ]
        show_table("The bases, with every effect counted", ["base", "minions", "power", "breakpoint"], rows, left=2)
    say()
    say(position.scores(moment))


def _compact(table: dict[str, Any]) -> str:
    """TOML with each list of names on one line. `tomli_w` gives each name an indented line of its own."""
    lines: list[str] = []
    for line in tomli_w.dumps(table).splitlines():
        if line == "]":
            lines[-1] = lines[-1].removesuffix(",") + line
        elif line.startswith("    "):
            lines[-1] += line.replace("    ", " ", 1)
        else:
            lines.append(line)
    return "\n".join(line.replace("= [ ", "= [", 1) for line in lines)


def _print_ranking(advice: Advice) -> None:
    swamped = advice.options.filter(pl.col("estimate").is_null())
    if len(swamped):
        named = listing((f'"{option}"' for option in swamped["option"]), 3)
        which = "After any option" if len(swamped) == len(advice.options) else f"After {named}"
        say()
        say(f"{which}. {capped_answer(int(swamped['capped'].sum()), len(swamped) * advice.playouts, advice.loops)}")
    if len(swamped) < len(advice.options):
        _print_options(advice)


def _print_options(advice: Advice) -> None:
    rows = []
    for place, row in enumerate(advice.options.to_dicts()):
        gap = ""
        if place > 0 and row["gap"] is not None:
            gap = with_interval(row["gap"], row["gap_low"], row["gap_high"], "pp")
        rows.append((row["option"], number(row["estimate"], "share") or "capped", interval(row, "share"), gap))
    headings = ["option", "wins", "95% interval", "against the first (pp)"]
    show_table(f"Seat {advice.seat}'s options, best first", headings, rows)
    rivals = advice.options[1:].filter(pl.col("gap_high") >= 0)["option"]
    say(PP_MEANS)
    say()
    if len(rivals):
        hope = "" if advice.options["estimate"].has_nulls() else " More --games may tell."
        say(f"The first is not surely better than {count(len(rivals), 'other option')}.{hope}")
    else:
        say(f"Surely best: {advice.options['option'][0]}.")
    say(
        f"Each option was played out {count(advice.playouts, 'time')} by {listing(dict.fromkeys(advice.agents))}, "
        f"with all that seat {advice.seat} cannot know dealt afresh each time (seed {advice.seed})."
    )
    if advice.capped:
        say(f"{count(advice.capped, 'play-out')} ended at a cap. The intervals cover whatever those might have done.")


def print_advice(moment: Moment, advice: Advice | None) -> None:
    summary = position.summary(moment)
    _print_position(moment, summary)
    if advice:
        _print_ranking(advice)
    elif summary["outcome"] == "playing":
        options = moment.engine.describe_options(moment.states[0])
        show_table(f"Seat {summary['seat']} decides next", ["option"], [(option,) for option in options])
    else:
        winners = listing(f"seat {seat}" for seat in summary["winners"])
        say(f"The game is over, won by {winners}." if winners else "The game ended at a cap, with no winner.")
    for note in moment.notes:
        say(f"Note: {note}")
