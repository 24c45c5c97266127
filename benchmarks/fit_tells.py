"""Fit what Smiley Face's search believes about hands to simulated games, and print `tells.toml`.

python benchmarks/fit_tells.py > fitted.toml && mv fitted.toml simcore/smiley_face/heuristic/tells.toml

Run it when the heuristic changes. It takes about five minutes. Its searchers play by the present file, so a second run
gives slightly different numbers.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, sparse, special

from simcore.engine import States
from simcore.game import Agent
from simcore.jit.compiler import entry
from simcore.jit.lanes import store
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.runs.single_table import single_plan
from simcore.smiley_face.cards import MISCHIEF_NAMES
from simcore.smiley_face.kernels.codes import CARDS, MAX_PLAYERS, MIN_PLAYERS, VALUES
from simcore.smiley_face.kernels.heuristic.codes import SIGNS, SORTS
from simcore.smiley_face.kernels.heuristic.tells import note_signs, sign_for, sort_of
from simcore.smiley_face.kernels.ops import OPS

HEADER = """# What search believes about hands, as `benchmarks/fit_tells.py` fits it.
# An emotion card is known by its suit's rank and its value.

# What each sign adds to the log odds that an unseen card is in a rival's hand, and not in the deck. In order, each from
# 0 to 1: always; the rival is out; the share of its hand that it kept from the last round. Then, for a rival who is in:
# the share that it has spent; its score; what its last card counts; that card was mischief other than a peek; that card
# counts more than this one. Half of the evidence is from games between heuristics, and half between searchers.
[tells]"""
KEEPING = """
# The points that a card brought into a round adds over a fresh draw, for each point on the round card. `later` is
# the same for playing a whole lap after the leader.
[keeping]"""
NAMES = [f"{rank}_{value + 1}" for rank in ("first", "middle", "last") for value in range(VALUES)] + [*MISCHIEF_NAMES]
SEED, BATCH, BATCHES, PAIRS = 7, 1000, 24, 6
# Searchers show strong cards early far more often. Odds from heuristics alone say no more about them than a fair deal.
RIVALS = [(Agent("heuristic"), BATCH), (Agent("search:100", "search", 100), 80)]  # Each with its number of games.
MOMENTS = 40  # How many of those games are looked at after each decision.
RNG = np.random.default_rng(SEED)
ENGINE = definition("smiley-face").engine(single_plan("smiley-face").rules)


def _read(states: Any, cx: Any, m: Any, sorts: Any, signs: Any) -> None:
    for game in range(len(states)):
        note_signs(states[game], cx, m)
        for card in range(CARDS):
            sorts[game, card] = sort_of(states[game], card)
            for sign in range(SIGNS):
                store(signs[game, card, sign], sign_for(states[game], cx, m, card, sign))


# The compile cache knows nothing of this file, so the name stands in for it.
_read.__name__ += hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]
_READ = entry(_read, OPS.sources("tells", ENGINE.heuristic().package))


def read(states: States) -> tuple[Any, Any]:
    """Each card's sort, and each sign by game, card, sign and seat."""
    sorts, signs = np.zeros((len(states), CARDS), int), np.zeros((len(states), CARDS, SIGNS, MAX_PLAYERS), np.float32)
    _READ(states, ENGINE.context, ENGINE.mind, sorts, signs)
    return sorts, signs


def decisions(players: int, batch: int, agent: Agent, games: int) -> Iterator[States]:
    """One batch of games at each decision, and then at the end. The array changes in place."""
    dealt = seatings(single_plan("smiley-face", players=players, seed=SEED), batch * games, (batch + 1) * games)
    yield (states := ENGINE.deal(dealt))
    while states["n_options"].any():
        ENGINE.apply(states, ENGINE.choose(states, agent, dealt["seed"]))
        yield states


def exchanges(states: States) -> Any:
    """For random pairs of unseen cards, the signs where they are, less the signs if they changed places."""
    games, seats, (sorts, signs) = np.arange(len(states)), states["seat"], read(states)
    unseen = states["hand"] - states["known"][games, seats]
    # As in `guess`, the deciding seat stands for the deck.
    unseen[games, seats] = ENGINE.context.settings.copies - states["played"] - states["hand"].sum(axis=1)
    signs[games, :, :, seats] = 0
    ends = unseen.reshape(len(states), -1).cumsum(axis=1)
    games = np.repeat(games[ends[:, -1] > 1], PAIRS)
    picks = (ends[games] > RNG.integers(ends[games, -1], size=(2, len(games)))[..., None]).argmax(axis=-1)
    (holders, cards), rows = divmod(picks, CARDS), np.zeros((len(games), SORTS, SIGNS), np.float32)
    for card, holder, other in zip(cards, holders, holders[::-1], strict=True):
        rows[np.arange(len(games)), sorts[games, card]] += signs[games, card, :, holder] - signs[games, card, :, other]
    return sparse.csr_array(rows.reshape(len(games), -1))


def fit_tells() -> Any:
    """Logistic regression: the true deal should be likelier than the one with a pair exchanged."""
    rows = sparse.vstack(
        [
            exchanges(moments)
            for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
            for agent, games in RIVALS
            for states in decisions(players, 0, agent, games)
            if len(moments := states[(states["n_options"] > 0) & (RNG.random(games) < MOMENTS / games)])
        ]
    )

    def loss(tells: Any) -> tuple[float, Any]:
        power = rows @ tells
        return np.logaddexp(0, -power).sum() + 2 * tells @ tells, 4 * tells - rows.T @ special.expit(-power)

    return optimize.minimize(loss, np.zeros(SORTS * SIGNS), jac=True, method="L-BFGS-B").x.reshape(SORTS, SIGNS)


def kept_cards(players: int, batch: int) -> Iterator[tuple[Any, Any]]:
    """For each later round: what each seat brought into it and its place, and the points it took from then on."""
    points, starts = ENGINE.context.settings.points, []
    hands, rounds = np.zeros((BATCH, MAX_PLAYERS, CARDS), np.int8), np.ones(BATCH)
    for states in decisions(players, batch, Agent("heuristic"), BATCH):
        new = np.flatnonzero(states["round_no"] != rounds)
        begun = states[new]
        # The round's last move may have spent a card.
        kept = np.minimum(hands[new], begun["hand"])[:, :players]
        by_sort = kept @ np.eye(SORTS, dtype=np.float32)[read(begun)[0]]
        held = (begun["token_set"][:, :players, None] >> np.arange(begun["tokens"].shape[1])) & 1
        scores = begun["score"][:, :players] + (held * begun["tokens"][:, None]).sum(axis=2)
        order = (np.arange(players) - begun["leader"][:, None]) % players
        causes = np.dstack([by_sort, order / players, scores]) * points[begun["round_no"], None, None]
        starts.append((new, causes, scores))
        hands, rounds = states["hand"].copy(), states["round_no"].copy()
    for games, causes, scores in starts:
        yield causes, states["score"][games, :players] - scores


def fit_keeping() -> Any:
    """Least squares, between the seats of one game, allowing for their points so far."""
    squares, products = np.zeros((SORTS + 2, SORTS + 2)), np.zeros(SORTS + 2)
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for batch in range(BATCHES):
            for causes, gains in kept_cards(players, batch):
                rows = (causes - causes.mean(axis=1, keepdims=True)).reshape(-1, len(products))
                squares += rows.T @ rows
                products += rows.T @ gains.ravel()
    return np.linalg.solve(squares, products)[:-1]


def main() -> None:
    print(HEADER)
    for name, row in zip(NAMES, fit_tells(), strict=True):
        print(f"{name} = [{', '.join(f'{tell:z.2f}' for tell in row)}]")
    print(KEEPING)
    for name, worth in zip([*NAMES, "later"], fit_keeping(), strict=True):
        print(f"{name} = {worth:z.3f}")


if __name__ == "__main__":
    main()
