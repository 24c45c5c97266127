"""Loading a game's compiled units when they are first needed, and turning agents into policies that call them."""

import json
import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simcore.game import Agent, AgentData, Definition, Network, Rules
from simcore.jit.compiler import can_keep, needs_compiling
from simcore.jit.records import new, new_array, new_boxed
from simcore.kernels.adviser import Adviser, build_adviser
from simcore.kernels.entries import Operation, build_rules
from simcore.kernels.layout import LAST_STAGE, Event, Seating
from simcore.kernels.network.adviser import network_adviser
from simcore.kernels.network.layout import Mind
from simcore.kernels.network.senses import Senses
from simcore.kernels.network.traits import Traits
from simcore.kernels.ops import Ops
from simcore.kernels.playing import Results
from simcore.kernels.policy import AdviserLink, Policy, SearchLink
from simcore.kernels.search.layout import Search
from simcore.kernels.search.race import build_search
from simcore.kernels.worlds import with_worlds
from simcore.networks.files import weights_of
from simcore.networks.rows import Blueprint

Unit = Callable[..., Any]  # An entry. Its first call loads or compiles it, under numba's own lock.

_units: dict[Hashable, Unit] = {}
_building = threading.Lock()
_blueprints: dict[tuple[str, str], Blueprint] = {}  # The last used comes last.
_planning = threading.Lock()
_MOST_BLUEPRINTS = 4

_NO_POLICIES = new_array(Policy, 0)
_NO_SEATINGS = new_array(Seating, 0)


def unit(build: Callable[..., Unit], *parts: Hashable) -> Unit:
    """The one copy of a unit that all threads share."""
    with _building:
        if (build, parts) not in _units:
            _units[build, parts] = build(*parts)
        return _units[build, parts]


class Stopped(Exception):
    """`Engine.stop` was set while games were being played."""


class Lookahead(NamedTuple):
    """How search spends its simulations in one game."""

    horizon: int = 1  # A simulation stops this many rounds on, by `Ops.clock`.
    trust: float = 2.5  # The weight of the adviser's ratings against the simulations.
    simulations_per_plan: int = 20  # One plan longer than a single option joins the race for each so many.
    fading_worlds: float = math.inf  # After this many worlds, the weight of the ratings falls no further.


class Answer(NamedTuple):
    """What the rules' unit gives back. Each array has a row for each state."""

    played: int
    numbers: NDArray[np.int64]
    ratings: NDArray[np.float64]


class Units(ABC):
    """One thread's records for a game's units, which know each other's addresses once they are linked."""

    ops: Ops
    lookahead = Lookahead()

    def __init__(self, game: Definition, rules: Rules) -> None:
        self.game, self.rules = game, rules
        self._boxed_context = new_boxed(self.ops.context)
        self.context: Any = self._boxed_context[0]
        self.stop = np.zeros(1, np.int64)  # Any thread may set this to 1, to end a call early.
        self._agent_data = game.agent_data()
        self._networks: dict[Network, tuple[Mind, AdviserLink]] = {}
        self._rules_unit = unit(build_rules, self.ops)
        self._no_results = Results(
            new_array(self.ops.row, 0), new_array(self.ops.tally, 0), 0, new_array(Event, 0), np.zeros(0, np.int64)
        )

    def __getstate__(self) -> NoReturn:
        raise TypeError("An engine holds addresses, so it cannot be copied or pickled. Make another from its rules.")

    @abstractmethod
    def heuristic(self) -> Adviser:
        """The game's heuristic. Import it here, so that a run without it never does."""

    @abstractmethod
    def brief(self, mind: Any, agent_data: AgentData) -> None:
        """Fill a zeroed mind with what the heuristic must know."""

    @abstractmethod
    def senses(self) -> Senses:
        """What the game tells its network. Import it here, so that a run without one never does."""

    def network_tables(self) -> Sequence[list[Traits]]:
        """The network's rows that depend on the rules."""
        return ()

    @cached_property
    def blueprint(self) -> Blueprint:
        """Engines of the same rules share one, since it takes longer to make than a short batch takes to play."""
        key = self.game.name, json.dumps(self.rules)
        with _planning:
            known = _blueprints.pop(key, None)
            _blueprints[key] = known or Blueprint(self.senses().inputs, self.network_tables())
            if len(_blueprints) > _MOST_BLUEPRINTS:
                del _blueprints[next(iter(_blueprints))]
            return _blueprints[key]

    def use(self, agent_data: AgentData) -> None:
        """Play with these default weights and the like, which may be another machine's. Earlier policies are void."""
        if agent_data != self._agent_data:
            self._agent_data = agent_data
            for stale in ("mind", "_heuristic_link", "_search", "_search_link"):
                vars(self).pop(stale, None)

    def uncompiled(self, agents: Sequence[Agent]) -> list[str]:
        """The names of the units that the first game or move with these agents would have to wait for."""
        units = {"rules": self._rules_unit}
        for adviser in (self._adviser(agent.network is not None) for agent in agents if _is_advised(agent)):
            units[adviser.name] = unit(build_adviser, self.ops, adviser)
        if any(map(_searches, agents)):
            units["search"] = unit(build_search, self.ops)
        return [name for name, entry in units.items() if needs_compiling(entry)]

    def compile(self, name: str) -> None:
        """Load or compile one of those, and no other."""
        if name == "rules":
            self._link_rules()
        elif name == "search":
            _ = self._search_link
        else:
            adviser = self._adviser(name == "learned")
            self._addresses(adviser, new(adviser.mind))

    @property
    def keeps_compiled(self) -> bool:
        return can_keep(self._rules_unit)

    def load(self, agents: Sequence[Agent]) -> None:
        """Load or compile the rules and these agents now. Otherwise that happens when each is first used."""
        self._link_rules()
        self.policies(agents)

    @property
    def simulations(self) -> int:
        """How many simulations search has run on this engine."""
        return self._search.simulations

    @cached_property
    def mind(self) -> Any:
        """The heuristic's record."""
        mind = new(self.heuristic().mind)
        self.brief(mind, self._agent_data)
        return mind

    def policies(self, agents: Sequence[Agent]) -> NDArray[Any]:
        """Agents as compiled code takes them. They hold addresses, so they are good only for this engine."""
        policies = new_array(Policy, len(agents))
        for index, agent in enumerate(agents):  # By column, since reading a field of one record is slow.
            if agent.network:
                policies["adviser"][index] = self._network_link(agent.network)
            elif _is_advised(agent):
                policies["adviser"][index] = self._heuristic_link
                policies["weights"][index, : len(self.game.weights)] = self._weights(agent)
            if agent.kind == "instinct":
                policies["adviser"]["reconsider"][index] = 0
            if _searches(agent):
                policies["search"][index] = self._search_link
                policies["simulations"][index] = agent.simulations
            for topic, first, last in agent.restrictions:
                policies["restricted"][index] = True
                policies["forbidden"][index, self.game.topics(self.rules).index(topic)] |= _rounds(first, last)
        return policies

    def _weights(self, agent: Agent) -> list[float]:
        defaults = self._agent_data["weights"]
        return [agent.weights.get(name, defaults[name]) for name in self.game.weights]

    def _link_rules(self) -> None:
        self._operate(Operation.LINK, new_array(self.ops.state, 1), policies=new_array(Policy, 1))

    def _adviser(self, is_network: bool) -> Adviser:
        return network_adviser(self.ops, self.senses()) if is_network else self.heuristic()

    def _link(self, adviser: Adviser, mind: Any) -> AdviserLink:
        """The caller keeps the mind alive."""
        self._link_rules()
        return self._addresses(adviser, mind)

    def _addresses(self, adviser: Adviser, mind: Any) -> AdviserLink:
        policy = new(Policy)
        unit(build_adviser, self.ops, adviser)(new(self.ops.state), self.context, mind, policy)
        return policy.adviser

    @cached_property
    def _heuristic_link(self) -> AdviserLink:
        return self._link(self.heuristic(), self.mind)

    def _network_link(self, network: Network) -> AdviserLink:
        if network not in self._networks:
            adviser = self._adviser(is_network=True)
            mind: Any = new(adviser.mind)
            self.blueprint.fill(mind, weights_of(network, self.game.name))
            self._networks[network] = mind, self._link(adviser, mind)
        return self._networks[network][1]

    @cached_property
    def _search(self) -> Search:
        search: Search = new(with_worlds(Search, self.ops))
        for name, value in self.lookahead._asdict().items():
            setattr(search, name, value)
        search.rival.weights[: len(self.game.weights)] = self._weights(Agent("rival"))
        return search

    @cached_property
    def _search_link(self) -> SearchLink:
        policy = new(Policy)
        link = unit(build_search, self.ops)
        link(new(self.ops.state), self.context, policy, self._search, self.stop)
        return policy.search

    def _operate(
        self,
        operation: int,
        states: NDArray[Any],
        given: ArrayLike = 0,
        *,
        policies: NDArray[Any] = _NO_POLICIES,
        seatings: NDArray[Any] = _NO_SEATINGS,
        results: Results | None = None,
        width: int = 0,
    ) -> Answer:
        """Call the rules' unit, with a number for each state, and room for `width` numbers or ratings from each."""
        count = len(states)
        given = np.array(np.broadcast_to(given, count), np.int64)
        numbers = np.zeros((count, width), np.int64)
        ratings = np.zeros((count, width if operation in (Operation.RATE, Operation.EVALUATE) else 0))
        results = results or self._no_results
        played = self._rules_unit(
            operation, states, self._boxed_context, policies, seatings, given, numbers, ratings, results, self.stop
        )
        if self.stop[0]:
            raise Stopped
        return Answer(played, numbers, ratings)


def _is_advised(agent: Agent) -> bool:
    return agent.kind != "random"


def _searches(agent: Agent) -> bool:
    return agent.kind == "search"


def _rounds(first: int, last: int | None) -> int:
    """The set of the rounds from `first` to `last`, or to the end."""
    first, last = min(first, LAST_STAGE), min(last or LAST_STAGE, LAST_STAGE)
    return (2 << last) - (1 << first)
