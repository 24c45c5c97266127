"""A position after its choices, and the advice on it, for the terminal or as JSON."""

import json
from typing import Any, cast

import polars as pl
import tomli_w

from analysis.agents.advice import Advice
from reports.chapters.capped import capped_answer
from reports.terminal import say, show_table
from reports.words import count, interval, listing, number
from simcore.kernels.layout import Outcome
from simcore.smash_up.positions.saving import standings
from simcore.stepping.moments import Moment


def json_rows(frame: pl.DataFrame) -> list[dict[str, Any]]:
    """A frame's rows, with null for an unbounded figure, which JSON cannot hold."""
    floats = pl.col(pl.Float64)
    return frame.with_columns(pl.when(floats.is_finite()).then(floats)).to_dicts()


def _story(moment: Moment) -> list[str]:
    """What happened, with running scores that start from the position's."""
    engine, events, state = moment.engine, moment.events, moment.states[0]
    players, smash_up = int(state["players"]), engine.game.name == "smash-up"
    seats = pl.DataFrame({"seat": range(players)}).with_columns(
        agent=pl.lit(""), faction_a=pl.lit(""), faction_b=pl.lit(""), win=state["win"][:players]
    )
    earlier = pl.DataFrame({"actor": range(players), "amount": moment.scores_before}).with_columns(
        step=pl.col("actor") - players, verb=pl.lit("gain_vp" if smash_up else "gain_points")
    )
    told = list(engine.game.narrate(pl.concat([events, earlier], how="diagonal_relaxed"), seats))
    last_earlier = max(place for place, (step, _) in enumerate(told) if step < 0)
    return [line for _, line in told[last_earlier + 1 :]]


def _summary(moment: Moment) -> dict[str, Any]:
    engine, state = moment.engine, moment.states[0]
    players, playing = state["players"], state["outcome"] == Outcome.PLAYING
    return {
        "game": engine.game.name,
        "choices": [{"seat": seat, "choice": choice} for seat, choice in moment.made],
        "happened": [line.strip() for line in _story(moment)],
        "outcome": "playing" if playing else "capped" if state["outcome"] == Outcome.CAPPED else "finished",
        "seat": int(state["seat"]) if playing else None,
        "scores": state["score"][:players].tolist(),
        "winners": [seat for seat in range(players) if state["win"][seat] > 0],
        "position": engine.save_position(state),
        "bases": standings(cast(Any, engine), moment.states) if engine.game.name == "smash-up" else [],
        "notes": moment.notes,
    }


def advice_json(moment: Moment, advice: Advice | None) -> str:
    options = [{"option": words} for words in moment.engine.describe_options(moment.states[0])]
    found: dict[str, Any] = {"options": options}
    if advice:
        how = {"seed": advice.seed, "games": advice.playouts, "capped": advice.capped, "agents": advice.agents}
        found = {"options": json_rows(advice.options), "loops": advice.loops, **how}
    return json.dumps(_summary(moment) | found, indent=2, ensure_ascii=False)


def _print_position(moment: Moment, summary: dict[str, Any]) -> None:
    if moment.made:
        show_table("Choices made", ["seat", "choice"], [(str(seat), choice) for seat, choice in moment.made], left=2)
    if story := _story(moment) if moment.made or summary["outcome"] != "playing" else []:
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
    say(f"Scores: {' - '.join(map(str, summary['scores']))}")


def _compact(position: dict[str, Any]) -> str:
    """TOML with each list of names on one line."""
    lines: list[str] = []
    for line in tomli_w.dumps(position).splitlines():
        if line.startswith("    ") or line == "]":
            lines[-1] = (lines[-1].removesuffix(",") if line == "]" else lines[-1]) + line.replace("    ", " ", 1)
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
    rows = [
        (
            row["option"],
            number(row["estimate"], "share") or "capped",
            interval(row, "share"),
            "{} ({} to {})".format(*(number(row[key], "points") for key in ("gap", "gap_low", "gap_high")))
            if place and row["gap"] is not None
            else "",
        )
        for place, row in enumerate(advice.options.to_dicts())
    ]
    headings = ["option", "wins", "95% interval", "against the first"]
    show_table(f"Seat {advice.seat}'s options, best first", headings, rows)
    rivals = advice.options[1:].filter(pl.col("gap_high") >= 0)["option"]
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
    summary = _summary(moment)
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
