"""What `evenhand check` prints."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from reports.terminal import say
from reports.words import count, listing
from simcore.game import Agent, Restriction, Rules
from simcore.registry import definition
from simcore.smash_up import checking
from simcore.smash_up.cards.rulebook import Data
from simcore.smash_up.text.wording import entry_lines, heading

if TYPE_CHECKING:
    from analysis.smash_up.trial import Trial
    from simcore.stepping.moments import Moment


def _print_entries(entries: Iterable[Data]) -> None:
    for entry in entries:
        say()
        say(heading(entry), "bold")
        for line in entry_lines(entry):
            say(f"  {line}")


def _print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}", "yellow")


def print_faction(rules: Rules, faction: Data) -> None:
    cards, bases = sum(card["copies"] for card in faction["card"]), len(faction.get("base", ()))
    say(f"{faction['name']} is a valid faction, with {count(cards, 'card')} and {count(bases, 'base')}.")
    _print_entries(checking.entries(faction))
    say()
    _print_warnings(checking.remarks(rules, faction))


def trial_warnings(trial: Trial) -> list[str]:
    warnings = [f"{part.card}: this never had any effect in the trial. {part.text}" for part in trial.silent]
    if trial.stuck:
        loops = "; ".join(map(listing, trial.loops[:3]))
        warnings.append(
            f"A turn looped without end, or outgrew the engine, in {trial.stuck:,} of {trial.eager_games:,} games "
            f"between players who never pass.{f' Repeating: {loops}.' if loops else ''} "
            'A cost, or limit = "name_per_turn", usually ends a loop.'
        )
    if trial.capped:
        warnings.append(
            f"{trial.capped:,} of the heuristic's {count(trial.games, 'game')} hit a cap and had no winner. "
            "The intervals of win rates widen to cover whatever such games might have done."
        )
    return warnings


def print_trial(trial: Trial) -> None:
    warnings = trial_warnings(trial)
    _print_warnings(warnings)
    result = count(len(warnings), "warning") if warnings else "every ability had an effect, and no turn looped"
    say(f"Trial of up to {count(trial.games, 'game')} each by the random and heuristic agents: {result}.")


def print_changes(game: str, old: Rules, new: Rules) -> None:
    settings = list(definition(game).changed_settings(old, new))
    entries = list(definition(game).changed_entries(old, new))
    say(f"Valid rules for {definition(game).title}{':' if settings or entries else ', with nothing changed.'}")
    for name, was, now in settings:
        say(f"  {name} = {json.dumps(now)} (was {json.dumps(was)})")
    _print_entries(entries)


def print_strategy(game: str, agent: Agent) -> None:
    weights = definition(game).weights
    changed = {name: value for name, value in agent.weights.items() if value != weights[name].default}
    ways = {
        "random": "It takes any option, with equal chances.",
        "heuristic": "It plays as the heuristic does",
        "search": f"It searches with {count(agent.simulations, 'simulation')} a decision",
    }
    tuning = f", with {count(len(changed), 'weight')} changed:" if changed else ", with the default weights."
    say(f"A valid {definition(game).title} strategy. {ways[agent.kind]}{'' if agent.kind == 'random' else tuning}")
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
    _print_warnings(moment.notes)
