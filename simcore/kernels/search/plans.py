"""Drawing up the plans that will race, and following one."""

import math
from collections.abc import Callable

from simcore.jit.bits import copy_record
from simcore.jit.compiler import kernel
from simcore.kernels.agents import FORBIDDEN
from simcore.kernels.layout import BaseContext, BaseState, Outcome
from simcore.kernels.linked import apply, choose, reconsider
from simcore.kernels.ops import Ops
from simcore.kernels.policy import Policy
from simcore.kernels.rng import derive
from simcore.kernels.search.layout import MAX_CHAIN, MAX_PLANS, NO_PLAN, WORLD_STREAMS, Plan, Search

DETOUR = 0.25  # The doubt that any departure from the adviser's choice adds, even to an option rated the same.


@kernel
def _doubt(policy: Policy, best: int, option: int) -> float:
    """How little the adviser likes an option. The logarithm keeps one that it despises within reach."""
    if option == best:
        return 0.0
    shortfall = max(policy.ratings[best] - policy.ratings[option], 0.0)
    return DETOUR + math.log(1.0 + shortfall)


@kernel
def _list_roots(s: BaseState, policy: Policy, search: Search, best: int) -> None:
    """Begin with a plan for each allowed option."""
    search.n_plans = 0
    for option in range(s.n_options):
        if policy.ratings[option] != FORBIDDEN:
            plan = search.plans[search.n_plans]
            plan.first = option
            plan.fixed = plan.branched = 0
            plan.doubt = _doubt(policy, best, option)
            search.n_plans += 1
    search.n_roots = search.n_plans


@kernel
def _place_for(search: Search, doubt: float) -> int:
    """Where a longer plan goes: a free place, or that of a more doubtful one. NO_PLAN if there is none."""
    if search.n_plans < search.most_plans:
        search.n_plans += 1
        return search.n_plans - 1
    worst = NO_PLAN
    for index in range(search.n_roots, search.n_plans):
        if search.plans[index].doubt > doubt:
            worst = index
            doubt = search.plans[index].doubt
    return worst


@kernel
def _next_to_branch(search: Search) -> int:
    """The least doubtful plan from which no longer ones have been made, or NO_PLAN."""
    least = NO_PLAN
    for index in range(search.n_plans):
        plan = search.plans[index]
        if plan.branched:
            continue
        if least == NO_PLAN or plan.doubt < search.plans[least].doubt:
            least = index
    return least


def build_follow(ops: Ops) -> Callable[..., int]:
    key = ops.key

    @kernel
    def follow(t: BaseState, cx: BaseContext, policy: Policy, plan: Plan, step: int, seed: int) -> int:
        """The plan's option at one step, or the adviser's where it has none or this world does not offer it."""
        if step < MAX_CHAIN and (plan.fixed >> step) & 1:
            for option in range(t.n_options):
                if key(t, cx, option) == plan.keys[step]:
                    return option
        return choose(t, cx, policy, seed)

    return follow


def build_draw_up(ops: Ops, imagine: Callable[..., None], follow: Callable[..., int]) -> Callable[..., None]:
    key, copy = ops.key, ops.copy

    @kernel
    def offer_detours(cx: BaseContext, policy: Policy, search: Search, plan: Plan, step: int, best: int) -> None:
        """Offer as a longer plan each allowed option but the adviser's, at one step of a plan's chain."""
        t = search.trial
        for option in range(t.n_options):
            if option == best or policy.ratings[option] == FORBIDDEN:
                continue
            doubt = plan.doubt + _doubt(policy, best, option)
            index = _place_for(search, doubt)
            if index != NO_PLAN:
                longer = search.plans[index]
                copy_record(longer, plan)
                longer.doubt = doubt
                longer.branched = 0
                longer.fixed |= 1 << step
                longer.keys[step] = key(t, cx, option)

    @kernel
    def branch(cx: BaseContext, policy: Policy, search: Search, plan: Plan, seed: int) -> None:
        """Walk a plan's chain, and offer the detours at each step after its last fixed one."""
        plan.branched = 1
        t = search.trial
        copy(t, search.world)
        seat, round_no = t.seat, t.round_no
        apply(t, cx, plan.first)
        for step in range(MAX_CHAIN):
            if t.outcome != Outcome.PLAYING or t.seat != seat or t.round_no != round_no:
                return
            best = follow(t, cx, policy, plan, step, derive(seed, step))
            fixed_from_here = plan.fixed >> step
            if not fixed_from_here:
                offer_detours(cx, policy, search, plan, step, best)
            apply(t, cx, best)

    @kernel
    def draw_up(s: BaseState, cx: BaseContext, policy: Policy, search: Search, seed: int) -> None:
        """List a plan for each allowed option, and as many of the least doubtful longer ones as the budget bears."""
        best = reconsider(s, cx, policy, choose(s, cx, policy, seed), seed)
        _list_roots(s, policy, search, best)
        search.most_plans = min(search.n_roots + policy.simulations // search.simulations_per_plan, MAX_PLANS)
        n_longer = search.most_plans - search.n_roots
        if search.n_roots == 1 or n_longer == 0:
            return
        world_seed = derive(seed, WORLD_STREAMS - 1)
        imagine(s, cx, policy, search, world_seed)
        for _ in range(n_longer):
            index = _next_to_branch(search)
            if index == NO_PLAN:
                return
            branch(cx, policy, search, search.plans[index], world_seed)

    return draw_up
