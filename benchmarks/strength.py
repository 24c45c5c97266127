"""Measure how strong the agents are. The figures do not depend on the machine.

python benchmarks/strength.py [learned] [ladder] [top] [factions] [cards] [--game smash-up] [--scale 0.1]

Every part prints a table. Those of `learned` and `ladder` also go into docs/measurements.md.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from blocks import source, table, write_block
from scipy.special import logit

from analysis.agents.matches import Match, play_matches
from analysis.agents.ratings import ALPHA, Tally
from analysis.statistics import estimates as stats
from reports.terminal.progress import TerminalProgress
from reports.wording.words import figure
from simcore.agents.kinds import NETWORKED
from simcore.agents.naming import parse_agent
from simcore.game import Agent
from simcore.registry import GAMES, definition
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan

PLAYERS = {"smiley-face": 5, "smash-up": 2}
RUNGS = [  # The upper agent, the lower one, and how many games of each game they play.
    ("heuristic", "random", {"smash-up": 42_000, "smiley-face": 50_000}),
    ("heuristic-search:200", "heuristic", {"smash-up": 1680, "smiley-face": 2500}),
    ("search:200", "learned", {"smash-up": 1680, "smiley-face": 2500}),
    ("search:2000", "search:200", {"smash-up": 840, "smiley-face": 2000}),
]
LEARNED_GAMES = 30_000
FACTION_GAMES = 4200  # Gives each faction about ±3 percentage points.
BASELINE_GAMES = 42_000
CARD_GAMES = {"random": 2100, "heuristic": 2100, "learned": 2100, "search:200": 210}


def agent_of(plan: Plan, name: str) -> Agent:
    return parse_agent(name, definition(plan.game), plan.rules)


def share_of_wins(plan: Plan, upper: str, lower: str, games: float, pool: Pool) -> str:
    """The upper agent's share from one seat, against the lower one in all the others."""
    (players,) = plan.players
    deals, tally = max(2, int(games) // players), Tally(1)
    match = Match(agent_of(plan, upper), agent_of(plan, lower))
    for shares in play_matches(plan, [match], 0, deals, pool, capped_share=1 / players):
        tally.add(shares.by_deal)
    ((low, high),) = tally.intervals(ALPHA, sequential=False)
    return f"{tally.means[0]:.1%} ({low:.1%} to {high:.1%}) of {deals * players:,} games"


def rung_table(plans: Sequence[Plan], scale: float, pool: Pool, rungs: slice) -> str:
    headings = [f"{definition(plan.game).title}, {plan.players[0]} players" for plan in plans]
    rows = []
    for upper, lower, games in RUNGS[rungs]:
        shares = [share_of_wins(plan, upper, lower, games[plan.game] * scale, pool) for plan in plans]
        rows.append([f"`{upper}` against `{lower}`", *shares])
    return table(["share of the wins", *headings], rows)


def publish(block: str, found: str, plans: Sequence[Plan]) -> None:
    """A table goes into the manual only if it covers both games."""
    if len(plans) == len(GAMES):
        write_block("docs/measurements.md", block, found, source())
    else:
        print(found, end="\n\n")


def ladder(plans: Sequence[Plan], scale: float, pool: Pool) -> None:
    publish("ladder", rung_table(plans, scale, pool, slice(3)), plans)


def learned(plans: Sequence[Plan], scale: float, pool: Pool) -> None:
    """The network against the heuristic at every player count, with and without the expansions."""
    rows = []
    for plan in plans:
        game = definition(plan.game)
        for expansions in (None, "all") if game.expansion_factions() else (None,):
            for players in game.player_counts:
                own = single_plan(plan.game, players=players, expansions=expansions, seed=plan.seed, events=0)
                shares = [share_of_wins(own, agent, "heuristic", LEARNED_GAMES * scale, pool) for agent in NETWORKED]
                rows.append(
                    [game.title + (", all factions" if expansions else ""), players, f"{1 / players:.1%}", *shares]
                )
    found = table(["game", "players", "a fair share", *(f"`{agent}` against `heuristic`" for agent in NETWORKED)], rows)
    publish("learned", found, plans)


def top(plans: Sequence[Plan], scale: float, pool: Pool) -> None:
    """The highest rung, which takes far longer than the others together."""
    print(rung_table(plans, scale, pool, slice(3, None)), end="\n\n")


def factions(plans: Sequence[Plan], scale: float, pool: Pool) -> None:
    for plan in plans:
        if definition(plan.game).factions(plan.rules):
            print(faction_gains(plan, scale, pool), end="\n\n")


def faction_rates(seats: pl.DataFrame, unit: pl.Expr) -> pl.DataFrame:
    held = seats.unpivot(["faction_a", "faction_b"], index=["game_id", "win"], value_name="faction")
    return stats.shares(stats.sums(held, "win", ["faction"], unit))


def at_even_odds(rates: pl.DataFrame) -> pl.DataFrame:
    """Win rates as log odds, scaled so that a difference reads as it would from 50%."""
    rate = rates["estimate"].to_numpy()
    return stats.with_estimates(rates, logit(rate) / 4, rates["se"].to_numpy() / (4 * rate * (1 - rate)))


def faction_gains(plan: Plan, scale: float, pool: Pool) -> str:
    """What search adds to each faction's win rate, allowing for the room that it has left to gain.

    The default agent may misplay a faction that gains far more than the rest.
    """
    usual = play(replace(plan, seed=plan.seed + 1), max(840, int(BASELINE_GAMES * scale)), pool=pool)["seats"]
    searching = replace(plan, agents=(agent_of(plan, "search:200"), agent_of(plan, "learned")), paired=True)
    seats = play(searching, 2 * max(16, int(FACTION_GAMES * scale) // 2), pool=pool)["seats"]
    after = faction_rates(seats.filter(agent="search:200"), pl.col("game_id") // 2)
    before = faction_rates(usual, pl.col("game_id") // 2)
    gains = stats.difference(at_even_odds(after), at_even_odds(before), ["faction"])
    mean = float(np.mean(gains["estimate"].to_numpy()))
    rows = [(row["faction"], figure(row, "pp")) for row in gains.sort("estimate", descending=True).to_dicts()]
    return table(["faction", f"gain under `search:200`, at even odds (mean {100 * mean:+.1f} pp)"], rows)


def card_use(plan: Plan, agent: Agent, games: int) -> tuple[Any, Any]:
    """For each topic, how many seats were offered it at some point of their game, and how many of them took it."""
    engine, dealt = definition(plan.game).engine(plan.rules), seatings(plan, 0, games)
    states = engine.deal(dealt)
    could, did = np.zeros((2, games, plan.players[0], len(engine.game.topics(plan.rules))), bool)
    while states["n_options"].any():
        cards, choices = engine.cards(states), engine.choose(states, agent, dealt["seed"])
        game, option = np.nonzero((np.arange(cards.shape[1]) < states["n_options"][:, None]) & (cards >= 0))
        could[game, states["seat"][game], cards[game, option]] = True
        game = game[option == choices[game]]
        did[game, states["seat"][game], cards[game, choices[game]]] = True
        engine.apply(states, choices)
    return could.sum(axis=(0, 1)), did.sum(axis=(0, 1))


def cards(plans: Sequence[Plan], scale: float, pool: Pool) -> None:
    for plan in plans:
        print(card_table(plan, scale), end="\n\n")


def card_table(plan: Plan, scale: float) -> str:
    """How often each agent plays each card when it could, with that agent in every seat. Least played first."""
    uses = {name: card_use(plan, agent_of(plan, name), max(8, int(n * scale))) for name, n in CARD_GAMES.items()}
    game, (offered, played) = definition(plan.game), uses["learned"]
    rows = [
        (
            game.topics(plan.rules)[card],
            *(f"{did[card] / max(could[card], 1):.0%} of {could[card]:,}" for could, did in uses.values()),
        )
        for card in sorted(np.flatnonzero(offered), key=lambda card: played[card] / offered[card])
    ]
    heading = f"{game.title}: of the players who could play it, those who did"
    return table([heading, *(f"`{name}`" for name in uses)], rows)


def main() -> None:
    parts: dict[str, Any] = {part.__name__: part for part in (learned, ladder, top, factions, cards)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; default: all")
    parser.add_argument("--game", choices=GAMES, help="default: both")
    parser.add_argument("--expansions", help="for `factions` and `cards`, with --game smash-up")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every number of games")
    parser.add_argument("--seed", type=int, default=2024)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    pool = Pool(options.workers, progress=TerminalProgress(False))
    games = [options.game] if options.game else GAMES
    plans = [
        single_plan(game, players=PLAYERS[game], seed=options.seed, events=0, expansions=options.expansions)
        for game in games
    ]
    for part in options.parts or parts:
        parts[part](plans, options.scale, pool)


if __name__ == "__main__":
    main()
