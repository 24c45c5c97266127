"""Position files of either game: reading one and making its choices, and writing down any moment of a game."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from simcore.agents.naming import parse_agents
from simcore.errors import InputError
from simcore.game import Definition, Document, Rules, Selection
from simcore.inputs.names import candidates, fold, match
from simcore.inputs.userfiles import locate, read_toml
from simcore.registry import GAMES, definition
from simcore.runs.plan import Plan, make_plans
from simcore.runs.resuming import as_practised
from simcore.runs.store import open_run

if TYPE_CHECKING:
    import polars as pl

    from simcore.engine import Engine, States

MAX_CHOICES = 2000
_TRIAL_DEALS = 6


class PositionFile(NamedTuple):
    document: Document
    game: str
    position: dict[str, Any]  # For the game's `load_position`.
    choices: list[str]
    rules: str | None  # The `fingerprint` of the rules that it was saved under.


@dataclass(frozen=True)
class Moment:
    """A position after its choices."""

    engine: Engine
    states: States  # One game.
    made: list[tuple[int, str]]  # Each choice, after the seat that made it.
    events: pl.DataFrame
    scores_before: list[int]
    notes: list[str]


def fingerprint(rules: Rules) -> str:
    return hashlib.sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()[:12]


def _expansion_factions(game: Definition, position: dict[str, Any]) -> dict[str, str]:
    """The expansions' factions that a position names, as `make_plans` takes them. Loading it finds any mistake."""
    core = game.factions(game.rules())
    others = [word for word in game.position_factions(position) if not candidates(word, core)]
    return {word: "" for word in others if candidates(word, game.expansion_factions())}


def _rules_at_table(engine: Engine, position: dict[str, Any]) -> Rules:
    """As much of an engine's rules as bears on a position, which is the same whatever other sets are loaded."""
    loaded = engine.game.loaded_factions(engine.rules)
    playing = [name for word in engine.game.position_factions(position) for name in candidates(word, loaded)]
    return engine.game.at_table(engine.rules, playing)


def read_position(path: str | Path) -> PositionFile:
    """A position file, checked as far as it can be without the game's engine. Raises InputError."""
    document = read_toml(path)
    position = dict(document.data)
    own = dict[str, Any]()
    for key in document.data:
        for name in candidates(key, ("game", "choices", "saved_rules")):
            if name in own:
                raise InputError(f"{locate(document, key)}: '{name}' is given twice. Remove one.")
            own[name] = position.pop(key)
    for tables in position.values():
        for table in tables if isinstance(tables, list) else ():
            if isinstance(table, dict) and candidates("choices", table):
                raise InputError(f"{locate(document, 'choices')}: move the choices above the first [[table]].")
    told = {name for name in GAMES if candidates(definition(name).position_key, position)}
    if "game" not in own and len(told) != 1:
        raise InputError(
            f'{document.place}: start a position with game = "smash-up" or game = "smiley-face". '
            "`evenhand new` writes an example."
        )
    game = match(str(own["game"]), GAMES, "game", locate(document, "game")) if "game" in own else told.pop()
    choices = own.get("choices", [])
    choices = [choices] if isinstance(choices, str) else choices
    if not isinstance(choices, list) or len(choices) > MAX_CHOICES or not all(isinstance(c, str) for c in choices):
        raise InputError(
            f"{locate(document, 'choices')}: choices must be a list of at most {MAX_CHOICES:,} options in quotes, "
            "each as `advise` prints it."
        )
    return PositionFile(document, game, position, choices, own.get("saved_rules"))


def plan_for(file: PositionFile, run: Path | None, *, agents: str | None = None, **options: Any) -> Plan:
    """The rules, agents and seed for a position: from the options of `make_plans`, or with the rules of a run."""
    game = definition(file.game)
    (plan,) = make_plans(game=file.game, named=_expansion_factions(game, file.position), **options)
    stored = None
    if run is not None:
        if any(options.get(key) for key in ("rules_file", "sets", "faction_files", "expansions")):
            raise InputError("A run already has its rules and factions. Leave out either --run or those options.")
        stored = open_run(run).manifest(file.game)
        plan = replace(plan, rules=stored.plan.rules)
    entrants = parse_agents(game.default_agent if agents is None else agents, game, plan.rules)
    return as_practised(replace(plan, agents=entrants), stored)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _option(choice: str, options: list[str], engine: Engine, seat: int, place: str) -> int:
    """The option with a choice's words, or else the only one that has them all, in order.

    The faction in a label such as "Robots/Zapbot" may be left out.
    """

    def holds(option: str) -> bool:
        rest = iter(_words(option))
        return bool(_words(choice)) and all(word in rest for word in _words(choice))

    short = engine.game.shorter_options(options, engine.rules)
    exact = [[texts.index(text) for text in candidates(choice, texts)] for texts in (options, short)]
    loose = [[number for number, text in enumerate(texts) if holds(text)] for texts in (short, options)]
    found = next(filter(None, [*exact, *loose]), [])
    if len(found) == 1:
        return found[0]
    listed = "".join(f"\n  {options[number]}" for number in found or range(len(options)))
    problem = "could mean any of these" if found else f"is not open to seat {seat}, whose options are"
    raise InputError(f"{place}: the choice '{choice}' {problem}:{listed}")


def _played(engine: Engine, file: PositionFile, seed: int) -> Moment:
    try:
        states = engine.load_position(file.position, seed, logging=True)
    except InputError as error:
        raise error.within(file.document.place) from None
    state, made = states[0], []
    # What the run up to the first decision scored is among the events.
    gains = engine.logged_events().filter(verb="gain_vp").select("actor", "amount").rows()
    scores = [int(state["score"][s]) - sum(n for actor, n in gains if actor == s) for s in range(state["players"])]
    for number, choice in enumerate(file.choices, 1):
        place = f"{locate(file.document, 'choices')}, choice {number}"
        seat = int(state["seat"])
        if not state["n_options"]:
            raise InputError(f"{place}: the game is over before '{choice}'. Remove it.")
        options = engine.describe_options(state)
        option = _option(choice, options, engine, seat, place)
        made.append((seat, options[option]))
        engine.apply(states, option)
    events, states["logging"] = engine.logged_events(), 0
    return Moment(engine, states, made, events, scores, [])


def _view(moment: Moment) -> tuple[int, bytes]:
    seat = int(moment.states["seat"][0])
    return seat, moment.engine.observe(moment.states.copy(), seat).tobytes()


def _rests_on_luck(moment: Moment, file: PositionFile, seed: int) -> bool:
    """Whether the deciding seat would see something else, had the unknown cards been dealt otherwise."""
    try:
        others = (_played(moment.engine, file, (seed + n) % 2**63) for n in range(1, _TRIAL_DEALS + 1))
        return any(_view(other) != _view(moment) for other in others)
    except InputError:
        return True


def reach(engine: Engine, file: PositionFile, seed: int = 0) -> Moment:
    """Set a position up and make its choices. The seed deals the cards that the file leaves unknown."""
    moment = _played(engine, file, seed)
    if file.rules not in (None, fingerprint(_rules_at_table(engine, file.position))):
        moment.notes.append(
            "This position was saved under other rules than these. For the rules that it had, give its run with --run."
        )
    if _rests_on_luck(moment, file, seed):
        moment.notes.append(
            "The deciding seat has seen cards that the file leaves to chance, so this is one deal of many. "
            "Name those cards in the file, or try another --seed."
        )
    return moment


def write_down(engine: Engine, history: Sequence[States], taken: Sequence[int]) -> dict[str, Any]:
    """The last of a game's decisions as a position file. `taken` holds the option that led on from each other one.

    A decision in the middle of an effect becomes the last position with nothing resolving, and the choices since.
    """
    start = len(history) - 1
    wanted = position = engine.save_position(history[start][0])
    while "unfinished" in position and start:
        start -= 1
        position = engine.save_position(history[start][0])
    head: dict[str, Any] = {"game": engine.game.name}
    built_in = engine.game.rules(selection=Selection(named=_expansion_factions(engine.game, position)))
    if (rules := _rules_at_table(engine, position)) != built_in:
        head["saved_rules"] = fingerprint(rules)
    choices = [engine.describe_options(history[at][0])[taken[at]] for at in range(start, len(history) - 1)]
    if choices:
        head["choices"] = choices
        position = position | {"luck": [int(stream) for stream in history[start][0]["streams"]]}
    try:
        file = PositionFile(Document({}, "", ""), engine.game.name, position, choices, None)
        again = _played(engine, file, 0).states[0]
        options = [sorted(engine.describe_options(state)) for state in (again, history[-1][0])]
        faithful = options[0] == options[1] and _unordered(engine.save_position(again)) == _unordered(wanted)
    except InputError:
        faithful = False
    if not faithful:
        raise InputError("A position file cannot describe this moment exactly. Try a step before or after it.")
    return head | position


def _unordered(value: Any, key: str = "") -> Any:
    """A position without the order of the cards at a base or of the plays left, which means nothing."""
    if isinstance(value, list):
        items = [_unordered(item) for item in value]
        return sorted(items, key=repr) if key in ("cards", "attached", "plays", "effects") else items
    return {name: _unordered(item, name) for name, item in value.items()} if isinstance(value, dict) else value
