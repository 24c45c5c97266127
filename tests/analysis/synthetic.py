"""Smash Up runs with known answers: the real schedule, with winners drawn from strengths that a test plants."""

from itertools import product

import numpy as np
import polars as pl

from simcore.game import Agent
from simcore.runs.plan import Plan
from simcore.runs.schedule import seatings
from simcore.runs.store import memory_run

FACTIONS = list("ABCDEFGH")
CARDS, STAGES = ("x", "y"), ("early", "middle", "late")


class World:
    """Factions, pairs and meetings of random strength, and in each matchup a residual that no such term explains."""

    def __init__(self, factions, seed, residual=0.25):
        random = np.random.default_rng(seed)
        self.names, self.residual = [f"F{number:02}" for number in range(factions)], residual
        own, pairs, edges = random.normal(size=factions), *random.normal(size=(2, factions, factions))
        self.deck_strengths = 0.5 * (own[:, None] + own) + 0.2 * (pairs + pairs.T)
        self.edges = 0.08 * (edges - edges.T)
        self.noise = random.normal(size=1_000_003) / np.sqrt(2)

    def utility(self, decks):
        decks = decks.astype(np.int64)
        codes = decks[..., 0] * len(self.names) + decks[..., 1]
        digits = 7919 ** np.arange(codes.shape[1])
        matchup, lineup = (np.sort(codes) @ digits)[:, None], (codes @ digits)[:, None]
        shared, own = (
            self.noise[(matchup * 131 + codes) % len(self.noise)],
            self.noise[(lineup * 137 - codes) % len(self.noise)],
        )
        met = self.edges[decks[:, :, :, None], decks.reshape(len(decks), 1, 1, -1)].sum(axis=(2, 3))
        return self.deck_strengths[decks[..., 0], decks[..., 1]] + met + self.residual * (0.9 * shared + 0.44 * own)

    def chances(self, decks):
        odds = np.exp(self.utility(decks))
        return odds / odds.sum(axis=1, keepdims=True)

    def run(self, games, **options):
        return smash_run(games, factions=self.names, world=self, **options)


def smash_run(
    games, *, players=2, factions=FACTIONS, seed=0, strength=None, synergy=None, counter=None, first_seat=0.0,
    card=None, agents=None, capped=0.0, overlap=False, world=None, **plan_options,
):  # fmt: skip
    """Effects are in log odds. `card` maps (faction, card, stage) to the effect of each copy drawn then.

    `world` adds its own effects, and `capped` is a share of the games, or a faction whose games are all capped.
    """
    agents = agents or {"heuristic": 0.0}
    rules = {
        "settings": {"overlap": overlap, "target_vp": 15, "added_bases": True},
        "factions": [{"name": name, "card": []} for name in factions],
    }
    plan = Plan("smash-up", seed, rules, tuple(map(Agent, agents)), (players,), events=0, **plan_options)
    seated, random = seatings(plan, 0, games), np.random.default_rng(seed)
    decks, policy = seated["factions"][:, :players].astype(int), seated["policy"][:, :players]

    def holds(name):
        return (decks == factions.index(name)).any(axis=2)

    utility = np.array(list(agents.values()))[policy] + first_seat * (np.arange(players) == 0)
    utility += sum(effect * holds(name) for name, effect in (strength or {}).items())
    utility += sum(effect * holds(a) * holds(b) for (a, b), effect in (synergy or {}).items())
    for (name, victim), effect in (counter or {}).items():
        utility += effect * holds(name) * (holds(victim).any(axis=1, keepdims=True) & ~holds(victim))
    utility += world.utility(decks) if world else 0
    # Two copies of each card, among the places of three stages and of the bottom of a deck of 40.
    places = {name: random.multivariate_hypergeometric([11, 10, 10, 9], 2, decks.shape) for name in CARDS}
    drawn = {(name, stage): places[name][..., STAGES.index(stage)] for name, stage in product(CARDS, STAGES)}
    for (name, *key), effect in (card or {}).items():
        utility += effect * (drawn[tuple(key)] * (decks == factions.index(name))).sum(axis=2)
    win = np.eye(players)[(utility + random.gumbel(size=utility.shape)).argmax(axis=1)]
    finished = ~holds(capped).any(axis=1) if isinstance(capped, str) else random.random(games) >= capped
    names = pl.Series(factions)
    seats = pl.DataFrame(
        {
            "game_id": np.arange(games).repeat(players),
            "seat": np.tile(np.arange(players, dtype=np.int32), games),
            "agent": pl.Series(list(agents)).gather(policy.ravel()),
            "score": np.where(win, 15, random.integers(5, 15, win.shape)).ravel(),
            "win": pl.Series(np.where(finished[:, None], win, np.nan).ravel(), nan_to_null=True),
            "faction_a": names.gather(decks[..., 0].ravel()),
            "faction_b": names.gather(decks[..., 1].ravel()),
        }
        | {name: random.poisson(3, win.size) for name in _COUNTS}
    )
    rounds = random.integers(8, 14, games)
    outcome = pl.Series(["capped", "finished"]).gather(finished.astype(int))
    table = pl.DataFrame({"game_id": np.arange(games), "players": np.full(games, players, np.int32)})
    tables = {"games": table.with_columns(outcome=outcome, rounds=rounds), "seats": seats}
    tallies = _tallies(names, decks[finished], win[finished], {key: at[finished] for key, at in drawn.items()})
    shared = {"chunk": 0, "players": pl.lit(players, pl.Int32)}
    return memory_run(plan, tables | {name: frame.with_columns(**shared) for name, frame in tallies.items()})


_COUNTS = ("half_score", "vp_first", "vp_lower", "vp_bases", "vp_cards_a", "vp_cards_b", "undid_a", "undid_b")


def _tallies(names, decks, win, drawn):
    wins, parts = win.ravel().repeat(2), []
    for (card, stage), copies in drawn.items():
        cell = (decks * 3 + copies).ravel()
        seats, won = (np.bincount(cell, weights, 3 * len(names)) for weights in (None, wins))
        keys = {"faction": names.gather(np.arange(len(seats)) // 3), "card": card, "stage": stage}
        parts.append(
            pl.DataFrame(keys | {"copies": np.arange(len(seats)) % 3, "seats": seats, "wins": won, "wins_sq": won})
        )
    draws = pl.concat(parts)
    held = draws.filter(stage="early").group_by("faction", "card").agg(pl.col("seats", "wins").sum())
    uses = dict.fromkeys(("could_play", "did_play", "plays", "fired", "vp", "undid"), pl.col("seats"))
    scored = held.select("faction", base="card", scored="seats", firsts="wins", vp="wins", vp_sq="wins")
    totals = dict.fromkeys(("turns", "turns_sq"), pl.col("scored"))
    return {
        "draws": draws,
        "cards": held.select("faction", "card", "seats", wins_if_played="wins", **uses),
        "base_factions": scored,
        "bases": scored.drop("faction", "firsts").group_by("base").sum().with_columns(**totals),
    }
