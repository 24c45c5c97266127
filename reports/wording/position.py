"""A position after its choices, as plain data for the terminal and for JSON."""

from typing import Any, Protocol

import polars as pl

from reports.registry import game_module
from simcore.kernels.layout import Outcome
from simcore.stepping.moments import Moment

_OUTCOMES = {Outcome.PLAYING: "playing", Outcome.FINISHED: "finished", Outcome.CAPPED: "capped"}


class GamePosition(Protocol):
    """What `reports.wording.<game>.position` defines."""

    SCORE: str  # What the game calls its score.
    GAIN: str  # The verb of an event that adds to a score.

    def bases(self, moment: Moment) -> list[dict[str, Any]]:
        """Each base in play, with its minions, each seat's power and its breakpoint."""


def _game_position(moment: Moment) -> GamePosition:
    return game_module("wording", moment.engine.game.name, "position")


def scores(moment: Moment) -> str:
    """Such as "VP: 4 - 7"."""
    state = moment.states[0]
    by_seat = state["score"][: state["players"]]
    return f"{_game_position(moment).SCORE}: {' - '.join(map(str, by_seat))}"


def story(moment: Moment) -> list[str]:
    """What happened, with running scores that start from the position's."""
    state = moment.states[0]
    players = int(state["players"])
    seats = pl.DataFrame({"seat": range(players)}).with_columns(
        agent=pl.lit(""), faction_a=pl.lit(""), faction_b=pl.lit(""), win=state["win"][:players]
    )
    # The position's scores are told as gains at negative steps, whose lines are then dropped.
    earlier = pl.DataFrame({"actor": range(players), "amount": moment.scores_before}).with_columns(
        step=pl.col("actor") - players, verb=pl.lit(_game_position(moment).GAIN)
    )
    events = pl.concat([moment.events, earlier], how="diagonal_relaxed")
    told = list(moment.engine.game.narrate(events, seats))
    last_earlier = max(place for place, (step, _) in enumerate(told) if step < 0)
    return [line for _, line in told[last_earlier + 1 :]]


def summary(moment: Moment) -> dict[str, Any]:
    engine, state = moment.engine, moment.states[0]
    players = state["players"]
    outcome = int(state["outcome"])
    return {
        "game": engine.game.name,
        "choices": [{"seat": seat, "choice": choice} for seat, choice in moment.made],
        "happened": [line.strip() for line in story(moment)],
        "outcome": _OUTCOMES[outcome],
        "seat": int(state["seat"]) if outcome == Outcome.PLAYING else None,
        "scores": state["score"][:players].tolist(),
        "winners": [seat for seat in range(players) if state["win"][seat] > 0],
        "position": engine.save_position(state),
        "bases": _game_position(moment).bases(moment),
        "notes": moment.notes,
    }
