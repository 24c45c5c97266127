"""Games given as small trees, and an engine for them. The heuristic always prefers the first option."""

from types import SimpleNamespace

import numpy as np

from simcore.engine import Engine
from simcore.engine.units import Lookahead
from simcore.game import Agent, Restriction
from simcore.jit.records import new_array
from simcore.kernels.layout import Seating
from tests.simcore.puzzle.kernels import FACES, HEURISTIC, OPS

DEALS = 200


def ending(tenths, winner=0, otherwise=1):
    return {"winner": [winner] * tenths + [otherwise] * (FACES - tenths)}


def choice(*branches, seat=0, round_no=1, hope=0.5, gap=1.0):
    return {"children": branches, "seat": seat, "round_no": round_no, "hope": hope, "gap": gap}


class Puzzle(Engine):
    ops = OPS
    lookahead = Lookahead(horizon=2)
    senses = game_tables = describe_options = load_position = save_position = None

    def __init__(self, tree, players=2):
        super().__init__(
            SimpleNamespace(weights={}, agent_data=lambda: {"weights": {}}, topics=lambda rules: ["0", "1", "2"]), {}
        )
        queue = [tree]
        for written, node in zip(queue, self.context.nodes, strict=False):
            node.winner[:] = written.get("winner", 0)
            node.seat, node.round_no, node.hope = (written.get(name, 0) for name in ("seat", "round_no", "hope"))
            node.branches = len(written.get("children", ()))
            for option in range(node.branches):
                node.child[option], node.rating[option] = len(queue), -written["gap"] * option
                queue.append(written["children"][option])
        seatings = new_array(Seating, DEALS)
        seatings["seed"], seatings["players"] = np.arange(DEALS), players
        self.states = self.deal(seatings)

    def heuristic(self):
        return HEURISTIC

    def brief(self, mind, agent_data):
        pass

    def choices(self, simulations=200, never=(), kind="search"):
        agent = Agent("tested", kind, simulations, restrictions=tuple(Restriction(*entry) for entry in never))
        return self.choose(self.states, agent, np.arange(DEALS))
