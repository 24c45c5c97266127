"""The race between plans, and search's unit."""

import math
from collections.abc import Callable

from simcore.jit.addresses import address_of, record_address
from simcore.jit.bits import copy_record
from simcore.jit.compiler import entry, kernel
from simcore.jit.records import Ints
from simcore.kernels.layout import TICKS, BaseContext, BaseState, Outcome
from simcore.kernels.linked import apply, choose, evaluate
from simcore.kernels.ops import SEARCH_PACKAGE, Ops
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive
from simcore.kernels.search.layout import WORLD_STREAMS, Plan, Search
from simcore.kernels.search.plans import build_draw_up, build_follow
from simcore.kernels.worlds import build_imagine

UNBEATEN = 1e6  # Lifts a plan that has won every simulation outright above all others.
PROMPTNESS = 100.0  # Among those, what it is worth always to win before a rival has a say. It outweighs any doubt.
LEAST_PRIOR = 1e-9  # So that the adviser still breaks ties where the simulations show no noise.


@kernel
def _line_up(search: Search) -> int:
    """Put every plan in the race, and return how many halvings will leave one."""
    search.racing = search.n_plans
    search.worlds = search.degrees = 0
    search.squares = 0.0
    for index in range(search.n_plans):
        plan = search.plans[index]
        plan.total = 0.0
        plan.wins = plan.prompt_wins = 0
        search.order[index] = index
    heats = 0
    while 1 << heats < search.racing:
        heats += 1
    return heats


@kernel
def _placed(search: Search, place: int) -> Plan:
    """The plan at a place in the race, with the leader at 0."""
    return search.plans[search.order[place]]


@kernel
def _rank(search: Search) -> None:
    """Sort the plans in the race, best first."""
    worlds = search.worlds
    noise = math.sqrt(max(search.squares, 0.0) / search.degrees)
    prior = (search.trust * noise + LEAST_PRIOR) * max(1.0, worlds / search.fading_worlds)
    for place in range(search.racing):
        index = search.order[place]
        plan = search.plans[index]
        if plan.wins == worlds:
            plan.merit = UNBEATEN + PROMPTNESS * plan.prompt_wins / worlds - plan.doubt
        else:
            plan.merit = (plan.total - prior * plan.doubt) / worlds
        while place > 0 and _placed(search, place - 1).merit < plan.merit:
            search.order[place] = search.order[place - 1]
            place -= 1
        search.order[place] = index


@kernel
def _drop_worse_half(search: Search) -> None:
    """No unbeaten plan drops out: a sure win must not make way for one that has only been lucky so far."""
    kept = (search.racing + 1) // 2
    while kept < search.racing and _placed(search, kept).wins == search.worlds:
        kept += 1
    search.racing = kept


@kernel
def _is_settled(search: Search) -> bool:
    """Whether all the plans in the race begin alike."""
    for place in range(1, search.racing):
        if _placed(search, place).first != _placed(search, 0).first:
            return False
    return True


def _build_simulate(ops: Ops, follow: Callable[..., int]) -> Callable[..., float]:
    clock, copy = ops.clock, ops.copy

    @kernel
    def simulate(cx: BaseContext, policy: Policy, search: Search, plan: Plan, seed: int) -> float:
        """Play a plan in the world, and return the seat's share of the win. A capped game is worth nothing."""
        t = search.trial
        copy(t, search.world)
        seat, round_no = t.seat, t.round_no
        horizon = clock(t) + TICKS * search.horizon
        alone = True  # No other seat has decided anything.
        step = 0
        apply(t, cx, plan.first)
        while t.outcome == Outcome.PLAYING:
            if clock(t) >= horizon:
                evaluate(t, cx, policy)
                return policy.chances[seat]
            step_seed = derive(seed, step)
            if t.seat != seat:
                alone = False
                option = choose(t, cx, search.rival, step_seed)
            elif alone and t.round_no == round_no:
                option = follow(t, cx, policy, plan, step, step_seed)
            else:
                option = choose(t, cx, policy, step_seed)
            apply(t, cx, option)
            step += 1
        if t.outcome != Outcome.FINISHED:
            return 0.0
        if t.win[seat] == 1.0:
            plan.wins += 1
            if alone:
                plan.prompt_wins += 1
        return t.win[seat]

    return simulate


def build_search(ops: Ops) -> Callable[..., None]:
    """Search's unit, which serves any adviser. Its entry fills in a policy's `search`."""
    imagine, follow = build_imagine(ops), build_follow(ops)
    draw_up = build_draw_up(ops, imagine, follow)
    simulate = _build_simulate(ops, follow)

    @kernel
    def play_world(s: BaseState, cx: BaseContext, policy: Policy, search: Search, seed: int) -> None:
        """Play every plan in the race in one more world."""
        world_seed = derive(seed, WORLD_STREAMS + search.worlds)
        imagine(s, cx, policy, search, world_seed)
        total = 0.0
        for place in range(search.racing):
            plan = _placed(search, place)
            share = simulate(cx, policy, search, plan, derive(world_seed, WORLD_STREAMS))
            plan.total += share
            total += share
            search.squares += share * share
        search.squares -= total * total / search.racing
        search.degrees += search.racing - 1
        search.simulations += search.racing
        search.worlds += 1

    @kernel
    def think(s: BaseState, cx: BaseContext, policy: Policy, seed: int, search: Search, stop: Ints) -> int:
        """The index of the deciding seat's choice."""
        copy_record(search.rival.adviser, policy.adviser)
        draw_up(s, cx, policy, search, seed)
        heats = _line_up(search)
        budget = policy.simulations
        # The first heat is run whatever the budget: an option that was never tried might have won the game.
        while (search.worlds == 0 or budget >= search.racing) and not _is_settled(search):
            heat_budget = budget // max(heats, 1)
            for _ in range(max(1, heat_budget // search.racing)):
                if stop[0]:
                    return _placed(search, 0).first
                play_world(s, cx, policy, search, seed)
                budget -= search.racing
            _rank(search)
            _drop_worse_half(search)
            heats -= 1
        return _placed(search, 0).first

    def link(s: BaseState, cx: BaseContext, policy: Policy, search: Search, stop: Ints) -> None:
        seed = 0
        policy.search.think = address_of(think, (s, cx, policy, seed, search, stop))
        policy.search.workspace = record_address(search)

    return entry(link, ops.sources("search", SEARCH_PACKAGE))
