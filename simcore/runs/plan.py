"""A plan says all that decides a run's games. Making one checks every option, and loads no numba."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from simcore.agents.naming import parse_agents
from simcore.errors import InputError, Problems, likeliest
from simcore.game import Agent, Change, Definition, Network, Restriction, Rules, Selection
from simcore.inputs.checking import read_faction_file
from simcore.inputs.names import fold, match
from simcore.inputs.options import (
    Request,
    parse_count,
    parse_decks,
    parse_expansions,
    parse_names,
    parse_players,
    read_requests,
)
from simcore.registry import GAMES, definition

DEFAULT_EVENTS = 1000


@dataclass(frozen=True)
class Plan:
    """With a `game_id`, a plan decides a game: its player count, decks, seating, deal and every choice."""

    game: str
    seed: int
    rules: Rules
    agents: tuple[Agent, ...]  # Rotated through the seats. A short list repeats its last entry.
    players: tuple[int, ...]  # The player counts, which take turns.
    decks: tuple[tuple[str, str], ...] | None = None  # Played in every seat order. None for every legal matchup.
    events: int = DEFAULT_EVENTS  # Games with a lower `game_id` are stored move by move.
    paired: bool = False  # Whether each deal is played once for each seat, while the agents rotate.
    focus: tuple[str, ...] = ()  # One or two factions that share a deck in every game.
    in_order: bool = False  # Whether the `decks` always sit as they are listed.
    practice: int | None = None  # The games that its networks first practise for. None leaves it to what they have met.

    @property
    def networks(self) -> list[Network]:
        return list(dict.fromkeys(agent.network for agent in self.agents if agent.network))

    def to_json(self) -> dict[str, Any]:
        """Networks are given by their digests alone. What is None is left out, as it was before it could be given."""
        data = asdict(self)
        for agent in data["agents"]:
            if network := agent.pop("network"):
                agent["network"] = network["digest"]
        if self.practice is None:
            del data["practice"]
        plain: dict[str, Any] = json.loads(json.dumps(data))
        return plain

    @classmethod
    def from_json(cls, data: dict[str, Any], content_of: Callable[[str], bytes] = lambda digest: b"") -> Plan:
        """`content_of` gives the bytes of a network that does not ship with Evenhand."""

        def read_agent(agent: dict[str, Any]) -> Agent:
            restrictions = tuple(Restriction(*entry) for entry in agent["restrictions"])
            digest = agent.get("network")
            network = Network(digest, content_of(digest), ready=True) if digest else None
            return replace(Agent(**agent), restrictions=restrictions, network=network)

        agents = map(read_agent, data["agents"])
        decks = data["decks"] and tuple((first, second) for first, second in data["decks"])
        return cls(
            game=data["game"],
            seed=data["seed"],
            rules=data["rules"],
            agents=tuple(agents),
            players=tuple(data["players"]),
            decks=decks,
            events=data["events"],
            paired=data["paired"],
            focus=tuple(data["focus"]),
            in_order=data.get("in_order", False),
            practice=data.get("practice"),
        )


def make_plans(
    *,
    game: str | None = None,
    players: str | int | Sequence[int] | None = None,
    agents: str | None = None,
    decks: str | Sequence[str | Sequence[str]] | None = None,
    seed: str | int | None = None,
    events: str | int = DEFAULT_EVENTS,
    rules_file: str | Path | None = None,
    sets: Sequence[str] = (),
    faction_files: Sequence[str | Path] = (),
    expansions: str | Sequence[str] | None = None,
    faction_pool: str | Sequence[str] | None = None,
    practice: str | int | None = None,
    named: Mapping[str, str] | None = None,
    note: Callable[[str], None] = lambda text: None,
) -> list[Plan]:
    """A plan for each game that the options select, given as on the command line. Raises InputError.

    Without `game`, an option that fits only one game selects it, and `note` is told so. Without `seed`, one is drawn.
    `named` holds the factions that the caller will need, each with its option. They are loaded, and join any pool.
    """
    seed = secrets.randbelow(10**9) if seed is None else parse_count(seed, "--seed", 0, 2**63 - 1)
    events = parse_count(events, "--events", 0)
    practice = None if practice is None else parse_count(practice, "--practice", 0)
    counts = None if players is None else parse_players(players)
    pairs = None if decks is None else parse_decks(decks)
    documents = [read_faction_file(path) for path in faction_files]
    requests = read_requests(rules_file, sets)
    selection = Selection(
        expansions=None if expansions is None else parse_expansions(expansions, "--expansions"),
        pool=[] if faction_pool is None else parse_names(faction_pool, "--pool"),
        named={name: "" for pair in pairs or () for name in pair} | dict(named or {}),
    )

    choice = _Choice(game)
    given = {"--decks": pairs, "--faction": documents, "--expansions": selection.expansions, "--pool": selection.pool}
    about_factions = [option for option, value in given.items() if value]
    if about_factions:
        choice.keep(about_factions[0], lambda game: _check_has_factions(game, about_factions[0]))
    if counts:
        choice.keep(f"--players {players}", lambda game: _check_players(game, counts))
    rules = {}
    with Problems() as problems:
        changes = _route(requests, choice, bool(about_factions), problems)
        for each in choice.games:
            with problems.noted():
                rules[each.name] = each.rules(changes[each.name], documents, selection)

    def build(game: Definition) -> Plan:
        own = rules[game.name]
        fixed, focus = _decks(game, own, pairs, counts)
        tables = (len(fixed),) if fixed else counts or game.default_players
        entrants = parse_agents(game.default_agent if agents is None else agents, game, own)
        plan = Plan(game.name, seed, own, entrants, tables, fixed, events, focus=focus, practice=practice)
        check_plan(plan)
        return plan

    plans = choice.keep(f"--agents {agents}", build)
    if choice.reason:
        note(f"Playing only {choice.games[0].title}, since {choice.reason} fits only that game.")
    return plans


def check_plan(plan: Plan) -> None:
    """Refuse a plan whose players, agents and decks do not go together."""
    game = definition(plan.game)
    _check_players(game, plan.players)
    if not 0 < len(plan.agents) <= min(plan.players):
        raise InputError(
            f"{len(plan.agents)} agents do not fit {min(plan.players)} seats in {game.title}. "
            "Give from one agent to one for each seat, or raise --players."
        )
    factions = game.factions(plan.rules)
    decks = plan.decks or ([plan.focus] if plan.focus else [])
    named = [name for deck in decks for name in deck]
    if unknown := set(named) - set(factions):
        raise InputError(f"{game.title} has no faction '{min(unknown)}' under these rules.")
    if plan.decks and (plan.players != (len(plan.decks),) or not set(plan.focus) <= set(named)):
        raise InputError(f"{len(plan.decks)} fixed decks need {len(plan.decks)} players, and must hold any focus.")
    for deck in decks:
        if len(set(deck)) < len(deck):
            raise InputError(f"A deck needs two different factions, not {deck[0]} twice.")
    overlap = allows_overlap(plan.rules)
    if not overlap and (twice := [name for name in named if named.count(name) > 1]):
        raise InputError(f'Only one player can have {twice[0]}. To allow more, add --set "game.overlap=true".')
    needed = 2 + len(plan.focus) if overlap else 2 * max(plan.players)
    if factions and not plan.decks and len(factions) < needed:
        holder = "the pool has" if "pool" in plan.rules else "these rules have"
        raise InputError(f"{max(plan.players)} players need {needed} factions, and {holder} {len(factions)}.")


def allows_overlap(rules: Rules) -> bool:
    """Whether one faction may be in several players' decks."""
    return bool(rules["settings"].get("overlap"))


class _Choice:
    """The games that the options leave."""

    def __init__(self, game: str | None) -> None:
        self.given = None if game is None else match(game, [*GAMES, "both"], "game", "--game")
        self.games = [definition(name) for name in GAMES if self.given in (None, "both", name)]
        self.reason = ""

    def keep(self, option: str, attempt: Callable[[Definition], Any]) -> list[Any]:
        """Keep the games for which an attempt raises no InputError, and return what it gave for them."""
        results, errors = {}, []
        for game in self.games:
            try:
                results[game] = attempt(game)
            except InputError as error:
                errors.append(error)
        if errors and results and self.given:
            fitting = next(iter(results))
            raise InputError(f"{option} fits only {fitting.title}, not --game both. Use --game {fitting.name}.")
        if not results:
            raise likeliest(errors)
        if errors:
            self.games, self.reason = list(results), option
        return list(results.values())


def _check_has_factions(game: Definition, option: str) -> None:
    if not game.factions(game.rules()):
        raise InputError(f"{game.title} has no factions, so {option} does not apply to it.")


def _check_players(game: Definition, counts: Iterable[int]) -> None:
    allowed = game.player_counts
    if wrong := [count for count in counts or [0] if count not in allowed]:
        raise InputError(f"{game.title} is for {allowed[0]} to {allowed[-1]} players, not {wrong[0]}.")


def _route(
    requests: list[Request], choice: _Choice, with_factions: bool, problems: Problems
) -> dict[str, list[Change]]:
    """Give each change to the games that it is for, and narrow the choice if all are for one game."""
    takers = []
    for request in requests:
        with problems.noted():
            takers.append((request, _takers(request, choice.games, with_factions)))
    exclusive = {games[0]: request.change.place for request, games in reversed(takers) if len(games) == 1}

    def check(game: Definition) -> None:
        for request, games in takers:
            # A file with a table for each game serves a run of either.
            shared_file = game.name in exclusive and (request.game or len(choice.games) > 1)
            if game.name not in games and not shared_file:
                change = request.change
                title = definition(games[0]).title
                raise InputError(f"{change.place}: {change.owner}.{change.setting} is for {title}, not {game.title}.")

    choice.keep(next(iter(exclusive.values()), ""), check)
    changes: dict[str, dict[tuple[str, str], Change]] = {name: {} for name in GAMES}
    for (change, _), games in takers:
        for name in games:
            changes[name][fold(change.owner), fold(change.setting)] = change
    return {name: list(found.values()) for name, found in changes.items()}


def _takers(request: Request, chosen: Sequence[Definition], with_factions: bool) -> list[str]:
    change = request.change
    if request.game:
        return [request.game]
    if with_factions:  # Such options leave one game, whose `knows` cannot speak for a user's faction.
        return [game.name for game in chosen]
    if known := [game.name for game in chosen if game.knows(change.owner, change.setting)]:
        return known
    if known := [name for name in GAMES if definition(name).knows(change.owner, change.setting)]:
        return known
    errors = []
    for game in chosen:
        try:
            game.rules([change])
            known.append(game.name)
        except InputError as error:
            errors.append(error)
    if not known:
        # The games' messages share one line, which names the place once.
        raise InputError(str(likeliest(errors)).replace(f"\n{change.place}:", ""))
    return known


def _decks(
    game: Definition, rules: Rules, pairs: list[tuple[str, str]] | None, counts: tuple[int, ...] | None
) -> tuple[tuple[tuple[str, str], ...] | None, tuple[str, ...]]:
    """A plan's `decks` and `focus`. A single deck plays against every other."""
    if not pairs:
        return None, ()
    named = [sorted(match(name, game.factions(rules), "faction") for name in pair) for pair in pairs]
    if len(named) == 1:
        return None, tuple(named[0])
    if counts and counts != (len(named),):
        raise InputError(f"--decks names {len(named)} decks, so --players must be {len(named)}. Give a deck for each.")
    return tuple((first, second) for first, second in named), ()
