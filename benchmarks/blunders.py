"""Count three kinds of blunder in Smash Up, with the real rules as the judge: `python benchmarks/blunders.py`.

All agents are given the same turns, taken from games between heuristics and between networks. docs/measurements.md
says what each count means.
"""

import argparse
from collections.abc import Iterator

import numpy as np
from blocks import source, table, write_block

from simcore import make_plans
from simcore.agents.naming import parse_agents
from simcore.engine import Engine, States
from simcore.game import Agent
from simcore.kernels.layout import Outcome
from simcore.registry import definition
from simcore.runs.schedule import seatings
from simcore.smash_up.kernels.codes import Choice, Phase
from simcore.smash_up.kernels.view.features import Feature
from simcore.smash_up.mechanics.verbs import Do

AGENTS = ("heuristic", "learned")
NEAR = 6  # VP from the target, within which a turn is examined.
WIDEST, DEEPEST = 400, 8  # The search for a win: lines at one depth, and decisions in a line.
WORLDS = 12


def raw(states: States) -> np.ndarray:
    """As bytes, which are much quicker to copy than fields."""
    return states.view(f"V{states.itemsize}")


def picked(states: States, which: object) -> States:
    return raw(states)[which].view(states.dtype)


def moments(engine: Engine, dealt: States, agent: Agent) -> Iterator[States]:
    states = engine.deal(dealt)
    while states["n_options"].any():
        yield states
        engine.apply(states, engine.choose(states, agent, dealt["seed"]))


def late_turns(engine: Engine, dealt: States, agent: Agent) -> Iterator[States]:
    """The first decision of each Play phase near the end, as an array of one."""
    seen = np.zeros(len(dealt), int)
    for states in moments(engine, dealt, agent):
        begins = (states["phase"] == Phase.PLAY) & (states["turn"] > seen) & (states["n_options"] > 0)
        begins &= (states["depth"] == 0) & (states["seat"] == states["current"])
        seen[begins] = states["turn"][begins]
        is_late = states["score"].max(axis=1) >= engine.context.target_vp - NEAR
        yield from (picked(states, [game]) for game in np.flatnonzero(begins & is_late))


def goes_on(states: States, start: States) -> np.ndarray:
    return (states["outcome"] == Outcome.PLAYING) & (states["turn"] == start["turn"])


def wins_everywhere(engine: Engine, start: States, line: np.ndarray) -> bool:
    """Whether a line of option keys wins in every redeal, with no rival having a say."""
    worlds = picked(start, [0] * WORLDS)
    engine.reshuffle(worlds, np.arange(WORLDS))
    for key in line:
        if not (goes_on(worlds, start) & (worlds["seat"] == start["seat"])).all():
            return False
        offered = engine.keys(worlds) == key
        if not offered.any(axis=1).all():
            return False
        engine.apply(worlds, offered.argmax(axis=1))
    return bool((worlds["win"][:, start["seat"][0]] == 1).all())


def has_sure_win(engine: Engine, start: States) -> bool:
    states, lines, seat = picked(start, [0]), np.zeros((1, 0), np.int64), start["seat"][0]
    for _ in range(DEEPEST):
        parents, options = np.nonzero(np.arange(states["n_options"].max()) < states["n_options"][:, None])
        parents, options = parents[:WIDEST], options[:WIDEST]
        lines = np.column_stack([lines[parents], engine.keys(states)[parents, options]])
        states = picked(states, parents)
        engine.apply(states, options)
        if any(wins_everywhere(engine, start, line) for line in lines[states["win"][:, seat] == 1][:8]):
            return True
        alive = goes_on(states, start) & (states["seat"] == seat) & (states["phase"] < Phase.DRAW)
        states, lines = picked(states, alive), lines[alive]
        if not len(states):
            break
    return False


def played_out(engine: Engine, starts: States, agent: Agent, resting: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Each seat's share if its game ends in this turn, or else NaN, and whether it decided alone.

    `resting` plays no card.
    """
    states, alone = picked(starts, np.arange(len(starts))), np.ones(len(starts), bool)
    if resting:
        engine.apply(states, states["n_options"] - 1)
    while len(going := np.flatnonzero(goes_on(states, starts))):
        some = picked(states, going)
        alone[going] &= some["seat"] == starts["seat"][going]
        engine.apply(some, engine.choose(some, agent, 0))
        raw(states)[going] = raw(some)
    shares = states["win"][np.arange(len(states)), starts["seat"]]
    return np.where(states["outcome"] == Outcome.FINISHED, shares, np.nan), alone


def chances(engine: Engine, dealt: States, agent: Agent) -> tuple[States, States]:
    """The late turns of an agent's games that have a sure win, and the others in which the game need not end."""
    starts = np.concatenate([raw(start) for start in late_turns(engine, dealt, agent)]).view(engine.deal(dealt).dtype)
    is_near = starts["score"][np.arange(len(starts)), starts["seat"]] >= engine.context.target_vp - NEAR
    winning = np.array([near and has_sure_win(engine, picked(starts, [n])) for n, near in enumerate(is_near)])
    may_go_on = np.isnan(played_out(engine, starts, agent, resting=True)[0])
    return picked(starts, winning), picked(starts, may_go_on & ~winning)


def missed_wins(engine: Engine, starts: States, agent: Agent) -> int:
    return int((played_out(engine, starts, agent)[0] != 1).sum())


def needless_losses(engine: Engine, starts: States, agent: Agent) -> int:
    shares, alone = played_out(engine, starts, agent)
    return int(((shares == 0) & alone).sum())


def own_goals(engine: Engine, states: States, agents: tuple[Agent, ...]) -> np.ndarray:
    """Decisions at which a card of either side could be destroyed, and how often each agent picks its own."""
    features = engine.features(states)
    destroys = (features[:, :, Feature.KIND] == Choice.CARD) & (features[:, :, Feature.VERB] == Do.DESTROY)
    own = destroys & (features[:, :, Feature.SEAT] == states["seat"][:, None])
    (games,) = np.nonzero(own.any(axis=1) & (destroys & ~own).any(axis=1))
    if not len(games):
        return np.zeros(1 + len(agents), int)
    choices = (engine.choose(picked(states, games), agent, 0) for agent in agents)
    return np.array([len(games), *(own[games, choice].sum() for choice in choices)])


def audit(expansions: str | None, games: int) -> list[list[str]]:
    (plan,) = make_plans(game="smash-up", expansions=expansions, seed=7)
    game = definition(plan.game)
    engine, agents = game.engine(plan.rules), parse_agents(AGENTS, game, plan.rules)
    missed, lost, harmed = np.zeros((3, 1 + len(agents)), int)
    for number, player in enumerate(agents):
        dealt = seatings(plan, number * games, (number + 1) * games)
        harmed += sum(own_goals(engine, states, agents) for states in moments(engine, dealt, player))
        winning, others = chances(engine, dealt, player)
        missed += [len(winning), *(missed_wins(engine, winning, agent) for agent in agents)]
        lost += [len(others), *(needless_losses(engine, others, agent) for agent in agents)]
    counts = {"passes up a sure win": missed, "ends the game on its turn, and loses": lost}
    counts["destroys its own card over a rival's"] = harmed
    factions = len(game.factions(plan.rules))
    return [[name, str(factions), *(f"{count:,}" for count in found)] for name, found in counts.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each agent and set of factions")
    games = parser.parse_args().games
    headings = ["blunder", "factions", "chances", *(f"`{name}`" for name in AGENTS)]
    write_block("docs/measurements.md", "blunders", table(headings, audit(None, games) + audit("all", games)), source())


if __name__ == "__main__":
    main()
