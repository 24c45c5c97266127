"""Which option of a position wins most often, judged from what the deciding seat knows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.runs.loops import repeating_cards
from analysis.statistics.capped import swamped, win_rates, win_sums
from analysis.statistics.estimates import means, simultaneous, sums, with_estimates
from simcore.errors import InputError
from simcore.game import Agent
from simcore.jit.records import new_array
from simcore.kernels.layout import Outcome, Seating
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool, Progress
from simcore.runs.runner import ready_plans
from simcore.stepping.moments import Moment, PositionFile, reach

if TYPE_CHECKING:
    from simcore.engine import Seatings, States

MOST_PLAYOUTS = 10**7  # Of all options together, since each one's result is kept.
_BATCH = 256
_LOOPS_READ = 10


@dataclass(frozen=True)
class Advice:
    seat: int
    seed: int
    playouts: int  # For each option.
    capped: int
    agents: list[str]  # By seat.
    # An estimate frame of each `option`'s chance to win, best first. `gap`, `gap_low` and `gap_high` say how far it is
    # behind the first. Those intervals hold for every two options at once, since the first was picked for being first.
    # All intervals cover whatever the `capped` play-outs might have done. An option that those swamp comes last, with
    # no estimate. If they swamp every option, there is no first, and there are no gaps.
    options: pl.DataFrame
    loops: list[tuple[str, ...]]  # The cards that loop, if an option is swamped.


def _dealt(moment: Moment, agents: Sequence[Agent], seeds: NDArray[np.int64]) -> tuple["States", "Seatings"]:
    """The position once for each pair of seeds, with all that the deciding seat cannot know dealt afresh."""
    deals = np.repeat(moment.states, len(seeds))
    seatings = new_array(Seating, len(seeds))
    moment.engine.reshuffle(deals, seeds[:, 0])
    seatings["seed"] = seeds[:, 1]
    seatings["players"] = moment.states[0]["players"]
    seatings["policy"] = np.minimum(np.arange(seatings["policy"].shape[1]), len(agents) - 1)
    return deals, seatings


def _play_out(
    moment: Moment, agents: Sequence[Agent], seeds: NDArray[np.int64], progress: Progress
) -> NDArray[np.float64]:
    """[deal, option]: the deciding seat's share of the win, or NaN if capped. All options meet the same deals."""
    engine = moment.engine
    state = moment.states[0]
    wins = np.empty((len(seeds), state["n_options"]))
    step = max(1, _BATCH >> max(agent.simulations for agent in agents).bit_length())
    for start in range(0, len(seeds), step):
        deals, seatings = _dealt(moment, agents, seeds[start : start + step])
        for option in range(wins.shape[1]):
            games = deals.copy()
            engine.apply(games, option)
            engine.finish(games, seatings, agents)
            finished = games["outcome"] == Outcome.FINISHED
            wins[start : start + step, option] = np.where(finished, games["win"][:, state["seat"]], np.nan)
            progress.advance(len(deals))
    return wins


def _loops(moment: Moment, agents: Sequence[Agent], seeds: NDArray[np.int64], option: int) -> list[tuple[str, ...]]:
    """The cards that keep acting in some capped play-outs, which are played again for it. Commonest loop first."""
    engine = moment.engine
    loops = Counter[tuple[str, ...]]()
    for pair in seeds[:_LOOPS_READ]:
        game, seating = _dealt(moment, agents, pair[None])
        game["logging"], engine.context.n_events = 1, 0
        engine.apply(game, option)
        engine.finish(game, seating, agents)
        if game["turn"][0] < engine.rules["settings"]["max_turns"]:
            # The position's own turn began before the log did.
            began = pl.DataFrame({"step": [-1], "verb": ["turn"]})
            loops[repeating_cards(pl.concat([began, engine.logged_events()], how="diagonal_relaxed"))] += 1
    return [cards for cards, _ in loops.most_common() if cards]


def _mean_gaps(rows: pl.DataFrame, gap: pl.Expr) -> pl.DataFrame:
    gaps = means(sums(rows, gap, ["index"], None))
    # Options that never parted in a few play-outs may still differ, so one parting each way is allowed for.
    padded = np.hypot(gaps["se"], np.sqrt(2) / gaps["games"])
    gaps = with_estimates(gaps, gaps["estimate"], np.nan_to_num(padded, nan=0, posinf=np.inf))
    couples = (len(gaps) + 1) // 2
    return simultaneous(pl.concat([gaps] * couples)).head(len(gaps))


def _gaps(rows: pl.DataFrame, best: int) -> pl.DataFrame:
    """Each option's `gap_low` and `gap_high`, with the capped play-outs first all against it and then all for it."""
    both = rows.join(rows.filter(index=best).select("game_id", best="win"), on="game_id")
    low = _mean_gaps(both, pl.col("win").fill_null(0) - pl.col("best").fill_null(1))
    high = _mean_gaps(both, pl.col("win").fill_null(1) - pl.col("best").fill_null(0))
    bounds = low.select("index", gap_low=pl.col("low").clip(-1), gap_high=high["high"].clip(None, 1))
    return bounds.with_columns(pl.when(pl.col("index") != best).then(pl.col("gap_low", "gap_high")).fill_null(0))


def _ranking(wins: NDArray[np.float64]) -> pl.DataFrame:
    """`Advice.options`, with each option as its `index`."""
    deals, options = np.indices(wins.shape).reshape(2, -1)
    rows = pl.DataFrame({"game_id": deals, "index": options, "win": wins.ravel()}, nan_to_null=True)
    capped = np.isnan(wins).sum(axis=0)
    told = pl.Series([not swamped(count, len(wins)) for count in capped])
    table = pl.DataFrame({"index": np.arange(len(capped))}).join(
        win_rates(win_sums(rows.lazy(), ["index"], None)), on="index", how="left", maintain_order="left"
    )
    table = table.with_columns(
        pl.when(told).then(pl.col("estimate", "se")),
        pl.col("low", "games").fill_null(0),
        pl.col("high").fill_null(1),
        capped=capped,
    ).sort(["estimate", "index"], descending=[True, False], nulls_last=True)
    table = table.with_columns(gap=pl.col("estimate") - pl.col("estimate").first())
    if not told.any():
        return table.with_columns(gap_low="gap", gap_high="gap")
    return table.join(_gaps(rows, table["index"][0]), on="index", maintain_order="left")


def advise(
    moment: Moment, agents: Sequence[Agent], playouts: int, seed: int, progress: Progress | None = None
) -> Advice | None:
    """Take each option, and let `agents`, by seat, finish the game. None if the game is over."""
    state = moment.states[0]
    progress = progress or Progress()
    count, players = int(state["n_options"]), int(state["players"])
    if not count:
        return None
    if len(agents) > players:
        raise InputError(f"{len(agents)} agents do not fit the position's {players} seats.")
    if playouts * count > MOST_PLAYOUTS:
        raise InputError(f"--games: with {count} options here, give at most {MOST_PLAYOUTS // count:,} for each.")
    progress.begin("Playing out each option", playouts * count, 0)
    seeds = np.random.default_rng(seed).integers(2**63, size=(playouts, 2))
    try:
        wins = _play_out(moment, agents, seeds, progress)
    finally:
        progress.end()
    table = _ranking(wins)
    capped = np.isnan(wins)
    worst = int(capped.sum(axis=0).argmax())
    loops = _loops(moment, agents, seeds[capped[:, worst]], worst) if table["estimate"].has_nulls() else []
    words = pl.Series("option", moment.engine.describe_options(state)).gather(table["index"])
    names = [agents[min(seat, len(agents) - 1)].name for seat in range(players)]
    return Advice(
        int(state["seat"]), seed, playouts, int(capped.sum()), names, table.select(words, pl.exclude("index")), loops
    )


def advise_on(position: PositionFile, plan: Plan, playouts: int, pool: Pool) -> tuple[Moment, Advice | None]:
    """Reach a position and advise on it, after any practice. With no `playouts`, it is only reached."""
    pool.warm_up(plan if playouts else replace(plan, agents=()), stepping=True)
    moment = reach(definition(plan.game).engine(plan.rules), position, plan.seed)
    if not playouts:
        return moment, None
    (plan,) = ready_plans([plan], pool)
    return moment, advise(moment, plan.agents, playouts, plan.seed, pool.progress)
