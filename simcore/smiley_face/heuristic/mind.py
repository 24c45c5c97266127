"""Filling in what the heuristic knows before a game."""

from typing import Any

import numpy as np

from simcore.game import AgentData
from simcore.smiley_face.kernels.heuristic.layout import Mind


def prepare_mind(mind: Mind, settings: dict[str, Any], agent_data: AgentData) -> None:
    mind.tells[:] = list(agent_data["tells"].values())
    mind.keeping[:] = list(agent_data["keeping"].values())
    tokens = settings["tokens"]
    mind.mean_token = sum(tokens) / len(tokens)
    larger_rewards = np.maximum(settings["round_points"], max(tokens))
    mind.to_come[: len(larger_rewards)] = larger_rewards[::-1].cumsum()[::-1]
