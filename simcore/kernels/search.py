"""The `search:N` agent of every game: a race between plans, on the same guesses at the hidden cards.

A *plan* is a first option and some of the seat's own decisions that follow it without a break, such as a turn's chain
of extra plays. The heuristic makes every other decision. A *world* is one guess at what the seat cannot know, and a
*simulation* plays one plan in one world, up to a horizon where the game's `evaluate` judges it.

Every plan still in the race is played in the same worlds with the same random draws, so luck cancels between them.
The worse half drops out after each heat (sequential halving). The heuristic's ratings count as a prior whose weight
fades as worlds add up. A game may stop the fading, since more worlds cure chance but not a wrong picture of the rivals.
"""

import math
from collections.abc import Callable
from typing import Any

from simcore.jit.bits import copy_record
from simcore.jit.compiler import kernel
from simcore.jit.records import Ints, Records
from simcore.kernels.agents import FORBIDDEN
from simcore.kernels.layout import MAX_CHAIN, MAX_PLANS, TICKS, BaseContext, BaseState, Outcome, Plan, Policy, Search
from simcore.kernels.ops import Ops
from simcore.kernels.rng import derive

WORLD, TRIAL = 0, 1  # The spare states.
WORLD_STREAMS = 1 << 20  # Labels from here up derive the worlds' seeds. `choose` uses the options' indexes.
DETOUR = 0.25  # The doubt that any departure from the heuristic's choice adds, even to an option rated the same.
UNBEATEN = 1e6  # Lifts a plan that has won every simulation outright above all others.


@kernel
def _doubt(cx: BaseContext, best: int, option: int) -> float:
    """How little the heuristic likes an option. The logarithm keeps one that it despises within reach."""
    return 0.0 if option == best else DETOUR + math.log(1.0 + max(cx.ratings[best] - cx.ratings[option], 0.0))


@kernel
def _place_for(search: Search, roots: int, limit: int, doubt: float) -> int:
    """Where a longer plan goes: a free place, or that of a more doubtful one. MAX_PLANS if there is none."""
    if search.n_plans < limit:
        search.n_plans += 1
        return search.n_plans - 1
    worst = MAX_PLANS
    for index in range(roots, search.n_plans):
        if search.plans[index].doubt > doubt:
            worst, doubt = index, search.plans[index].doubt
    return worst


@kernel
def _rank(search: Search, racing: int, worlds: int, noise: float) -> None:
    """Sort the plans in the race, best first."""
    prior = (search.trust * noise + 1e-9) * max(1.0, worlds / search.fading_worlds)
    for place in range(racing):
        index = search.order[place]
        plan = search.plans[index]
        if plan.wins == worlds:
            plan.merit = UNBEATEN + 100.0 * plan.prompt_wins / worlds - plan.doubt
        else:
            plan.merit = (plan.total - prior * plan.doubt) / worlds
        while place > 0 and search.plans[search.order[place - 1]].merit < plan.merit:
            search.order[place] = search.order[place - 1]
            place -= 1
        search.order[place] = index


@kernel
def _is_settled(search: Search, racing: int) -> bool:
    """Whether all the plans in the race begin alike."""
    for place in range(1, racing):
        if search.plans[search.order[place]].first != search.plans[search.order[0]].first:
            return False
    return True


def build_search(ops: Ops, choose: Callable[..., int]) -> Callable[..., int]:
    """The kernel `think(s, cx, m, policy, seed, search, spare, stop)`, which gives the index of the seat's choice."""
    apply, guess, key, evaluate, clock = ops.apply, ops.guess, ops.key, ops.evaluate, ops.clock

    @kernel
    def imagine(s: BaseState, cx: BaseContext, m: Any, world: BaseState, seed: int) -> None:
        copy_record(world, s)
        world.logging = 0
        guess(world, cx, m, s.seat, seed)

    @kernel
    def follow(t: BaseState, cx: BaseContext, m: Any, policy: Policy, plan: Plan, step: int, seed: int) -> int:
        """The plan's option at one step, or the heuristic's where it has none or this world does not offer it."""
        if step < MAX_CHAIN and (plan.fixed >> step) & 1:
            for option in range(t.n_options):
                if key(t, cx, option) == plan.keys[step]:
                    return option
        return choose(t, cx, m, policy, seed)

    @kernel
    def branch(
        t: BaseState,
        cx: BaseContext,
        m: Any,
        policy: Policy,
        search: Search,
        plan: Plan,
        roots: int,
        limit: int,
        seed: int,
    ) -> None:
        """Walk a plan's chain, and offer as a new plan each departure from the heuristic after its last fixed step."""
        seat, round_no = t.seat, t.round_no
        apply(t, cx, plan.first)
        for step in range(MAX_CHAIN):
            if t.outcome != Outcome.PLAYING or t.seat != seat or t.round_no != round_no:
                return
            best = follow(t, cx, m, policy, plan, step, derive(seed, step))
            for option in range(t.n_options if plan.fixed >> step == 0 else 0):
                if option != best and cx.ratings[option] != FORBIDDEN:
                    doubt = plan.doubt + _doubt(cx, best, option)
                    index = _place_for(search, roots, limit, doubt)
                    if index < MAX_PLANS:
                        longer = search.plans[index]
                        copy_record(longer, plan)
                        longer.doubt, longer.branched = doubt, 0
                        longer.fixed |= 1 << step
                        longer.keys[step] = key(t, cx, option)
            apply(t, cx, best)

    @kernel
    def draw_up(
        s: BaseState, cx: BaseContext, m: Any, policy: Policy, seed: int, search: Search, spare: Records[BaseState]
    ) -> None:
        """List a plan for each allowed option, and as many of the least doubtful longer ones as the budget bears."""
        best = choose(s, cx, m, policy, seed)
        search.n_plans = 0
        for option in range(s.n_options):
            if cx.ratings[option] != FORBIDDEN:
                plan = search.plans[search.n_plans]
                plan.first, plan.fixed, plan.branched, plan.doubt = option, 0, 0, _doubt(cx, best, option)
                search.n_plans += 1
        roots = search.n_plans
        limit = min(roots + policy.simulations // search.simulations_per_plan, MAX_PLANS)
        if roots == 1 or limit == roots:
            return
        seed = derive(seed, WORLD_STREAMS - 1)
        imagine(s, cx, m, spare[WORLD], seed)
        for _ in range(limit - roots):
            least = MAX_PLANS
            for index in range(search.n_plans):
                plan = search.plans[index]
                if not plan.branched and (least == MAX_PLANS or plan.doubt < search.plans[least].doubt):
                    least = index
            if least == MAX_PLANS:
                return
            search.plans[least].branched = 1
            copy_record(spare[TRIAL], spare[WORLD])
            branch(spare[TRIAL], cx, m, policy, search, search.plans[least], roots, limit, seed)

    @kernel
    def simulate(t: BaseState, cx: BaseContext, m: Any, policy: Policy, search: Search, plan: Plan, seed: int) -> float:
        """Play a plan in one world, and return the seat's share of the win. A capped game is worth nothing."""
        seat, round_no, step, alone = t.seat, t.round_no, 0, True
        horizon = clock(t) + TICKS * search.horizon
        apply(t, cx, plan.first)
        while t.outcome == Outcome.PLAYING:
            if clock(t) >= horizon:
                evaluate(t, cx, m, policy)
                return cx.chances[seat]
            alone = alone and t.seat == seat
            if alone and t.round_no == round_no:
                option = follow(t, cx, m, policy, plan, step, derive(seed, step))
            else:
                option = choose(t, cx, m, policy if t.seat == seat else search.rival, derive(seed, step))
            apply(t, cx, option)
            step += 1
        share = t.win[seat] if t.outcome == Outcome.FINISHED else 0.0
        if share == 1.0:
            plan.wins += 1
            plan.prompt_wins += alone
        return share

    @kernel
    def think(
        s: BaseState,
        cx: BaseContext,
        m: Any,
        policy: Policy,
        seed: int,
        search: Search,
        spare: Records[BaseState],
        stop: Ints,
    ) -> int:
        draw_up(s, cx, m, policy, seed, search, spare)
        racing, heats = search.n_plans, 0
        for index in range(racing):
            plan = search.plans[index]
            plan.total, plan.wins, plan.prompt_wins = 0.0, 0, 0
            search.order[index] = index
        while 1 << heats < racing:
            heats += 1
        budget, worlds, squares, degrees = policy.simulations, 0, 0.0, 0
        # The first heat is run whatever the budget: an option that was never tried might have won the game.
        while (worlds == 0 or budget >= racing) and not _is_settled(search, racing):
            for _ in range(max(1, budget // (max(heats, 1) * racing))):
                if stop[0]:
                    return search.plans[search.order[0]].first
                world = derive(seed, WORLD_STREAMS + worlds)
                imagine(s, cx, m, spare[WORLD], world)
                total = 0.0
                for place in range(racing):
                    plan = search.plans[search.order[place]]
                    copy_record(spare[TRIAL], spare[WORLD])
                    share = simulate(spare[TRIAL], cx, m, policy, search, plan, derive(world, WORLD_STREAMS))
                    plan.total += share
                    total += share
                    squares += share * share
                squares -= total * total / racing
                search.simulations += racing
                budget, worlds, degrees = budget - racing, worlds + 1, degrees + racing - 1
            _rank(search, racing, worlds, math.sqrt(max(squares, 0.0) / degrees))
            # No unbeaten plan drops out: a sure win must not make way for one that has only been lucky so far.
            kept = (racing + 1) // 2
            while kept < racing and search.plans[search.order[kept]].wins == worlds:
                kept += 1
            racing, heats = kept, heats - 1
        return search.plans[search.order[0]].first

    return think
