"""Which option of a position wins most often, judged from what the deciding seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.stats import means, shares, simultaneous, sums, with_estimates
from simcore.errors import InputError
from simcore.game import Agent
from simcore.kernels.layout import Outcome, Seating
from simcore.kernels.records import new_array
from simcore.moments import Moment
from simcore.pool import Progress

MOST_PLAYOUTS = 10**7  # Of all options together, since each one's result is kept.
_BATCH = 256


@dataclass(frozen=True)
class Advice:
    seat: int
    seed: int
    playouts: int  # For each option.
    capped: int
    agents: list[str]  # By seat.
    # An estimate frame of each `option`'s chance to win, best first. `gap`, `gap_low` and `gap_high` say how far it is
    # behind the first. Those intervals hold for every two options at once, since the first was picked for being first.
    options: pl.DataFrame


def _play_out(
    moment: Moment, agents: Sequence[Agent], seeds: NDArray[np.int64], progress: Progress
) -> NDArray[np.float64]:
    """[deal, option]: the deciding seat's share of the win, or NaN if capped. All options meet the same deals."""
    engine, state = moment.engine, moment.states[0]
    wins = np.empty((len(seeds), state["n_options"]))
    step = max(1, _BATCH >> max(agent.simulations for agent in agents).bit_length())
    for start in range(0, len(seeds), step):
        batch = seeds[start : start + step]
        deals, seatings = np.repeat(moment.states, len(batch)), new_array(Seating, len(batch))
        engine.reshuffle(deals, batch[:, 0])
        seatings["seed"], seatings["players"] = batch[:, 1], state["players"]
        seatings["policy"] = np.minimum(np.arange(seatings["policy"].shape[1]), len(agents) - 1)
        for option in range(wins.shape[1]):
            games = deals.copy()
            engine.apply(games, option)
            engine.finish(games, seatings, agents)
            finished = games["outcome"] == Outcome.FINISHED
            wins[start : start + step, option] = np.where(finished, games["win"][:, state["seat"]], np.nan)
            progress.advance(len(batch))
    return wins


def _gaps(rows: pl.DataFrame, best: int) -> pl.DataFrame:
    both = rows.join(rows.filter(index=best).select("game_id", best="win"), on="game_id")
    gaps = means(sums(both, pl.col("win") - pl.col("best"), ["index"], None))
    # Options that never parted in a few play-outs may still differ, so one parting each way is allowed for.
    padded = np.hypot(gaps["se"], np.sqrt(2) / gaps["games"]) * (gaps["index"] != best).to_numpy()
    gaps = with_estimates(gaps, gaps["estimate"], np.nan_to_num(padded, nan=0, posinf=np.inf))
    couples = max(1, (len(gaps) - 1) // 2 + 1)
    gaps = simultaneous(pl.concat([gaps] * couples)).head(len(gaps))
    return gaps.select("index", gap="estimate", gap_low=pl.col("low").clip(-1), gap_high=pl.col("high").clip(None, 1))


def advise(
    moment: Moment, agents: Sequence[Agent], playouts: int, seed: int, progress: Progress | None = None
) -> Advice | None:
    """Take each option, and let `agents`, by seat, finish the game. None if the game is over."""
    state, progress = moment.states[0], progress or Progress()
    count, players = int(state["n_options"]), int(state["players"])
    if not count:
        return None
    if len(agents) > players:
        raise InputError(f"{len(agents)} agents do not fit the position's {players} seats.")
    if playouts * count > MOST_PLAYOUTS:
        raise InputError(f"--games: with {count} options here, give at most {MOST_PLAYOUTS // count:,} for each.")
    progress.begin("Playing out each option", playouts * count, 0)
    try:
        wins = _play_out(moment, agents, np.random.default_rng(seed).integers(2**63, size=(playouts, 2)), progress)
    finally:
        progress.end()
    if np.isnan(wins).all():
        raise InputError("Every play-out ended at a cap, with no winner. Lower the round, or raise game.max_turns.")
    deals, options = np.indices(wins.shape).reshape(2, -1)
    rows = pl.DataFrame({"game_id": deals, "index": options, "win": wins.ravel()}, nan_to_null=True)
    chances = shares(sums(rows, "win", ["index"], None)).sort("estimate", descending=True, maintain_order=True)
    words = pl.DataFrame({"option": moment.engine.describe_options(state), "index": np.arange(count)})
    table = words.join(chances, on="index", how="left").join(_gaps(rows, chances["index"][0]), on="index", how="left")
    table = table.sort(["estimate", "index"], descending=[True, False], nulls_last=True).drop("index")
    names = [agents[min(seat, len(agents) - 1)].name for seat in range(players)]
    return Advice(int(state["seat"]), seed, playouts, int(np.isnan(wins).sum()), names, table)
