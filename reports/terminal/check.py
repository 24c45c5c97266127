"""What a rules, strategy or position file means."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from reports.terminal.output import print_warnings, say
from reports.wording.words import count
from simcore.agents.kinds import WEIGHTED
from simcore.game import Agent, Restriction
from simcore.registry import definition

if TYPE_CHECKING:
    from simcore.stepping.moments import Moment


def print_changes(title: str, settings: Sequence[tuple[str, object, object]], cards_changed: bool) -> None:
    """The changed settings of one game. Any changed cards are to follow."""
    ending = ":" if settings or cards_changed else ", with nothing changed."
    say(f"Valid rules for {title}{ending}")
    for name, was, now in settings:
        say(f"  {name} = {json.dumps(now)} (was {json.dumps(was)})")


def print_strategy(game: str, agent: Agent) -> None:
    weights = definition(game).weights
    changed = {name: value for name, value in agent.weights.items() if value != weights[name].default}
    ways = {
        "random": "It takes any option, with equal chances.",
        "learned": "It plays as the learned agent does.",
        "instinct": "It takes what the network rates highest, without looking ahead.",
        "heuristic": "It plays as the heuristic does",
        "search": f"It searches with {count(agent.simulations, 'simulation')} a decision",
    }
    tuning = f", with {count(len(changed), 'weight')} changed:" if changed else ", with the default weights."
    way = ways[agent.kind] + (tuning if agent.kind in WEIGHTED else "")
    say(f"A valid {definition(game).title} strategy. {way}")
    for name, value in changed.items():
        say(f"  {name} = {value:g} (was {weights[name].default:g}): {weights[name].meaning}")
    if agent.restrictions:
        say("While it has another option, it never chooses:")
    for restriction in agent.restrictions:
        say(f"  {restriction.topic}{_rounds(restriction)}")


def _rounds(restriction: Restriction) -> str:
    _, first, last = restriction
    if last is None:
        return "" if first == 1 else f", from round {first} on"
    return f", in round {first}" if first == last else f", in rounds {first} to {last}"


def print_position(moment: Moment) -> None:
    state = moment.states[0]
    options = moment.engine.describe_options(state) if state["n_options"] else []
    ending = f"Seat {state['seat']} can:" if options else "The game is over."
    say(f"A valid {moment.engine.game.title} position. {ending}")
    for option in options:
        say(f"  {option}")
    print_warnings(moment.notes)
