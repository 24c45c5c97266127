"""Both games as PettingZoo environments. The only module that needs the `pettingzoo` extra."""

import copy
from typing import Any, Self

import numpy as np

from simcore.errors import InputError
from simcore.inputs.names import fold
from simcore.kernels.layout import MAX_OPTIONS
from simcore.stepping.batch import Game

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("The environments need PettingZoo: pip install 'evenhand[pettingzoo]'") from error

_LIMIT = np.iinfo(np.int32).max


def pettingzoo_env(game: str, *, render_mode: str | None = None, **options: Any) -> AECEnv:
    """A turn-based (AEC) environment for one game. It takes the keyword options of `Batch`."""
    seeded = options.get("seed") is not None
    return _Wrapper(_Environment(Game(game, **options), game, render_mode, seeded))


class _Wrapper(OrderEnforcingWrapper):
    def __copy__(self) -> Self:
        """A shallow copy would be a second handle on one game."""
        return copy.deepcopy(self)

    def __str__(self) -> str:
        return str(self.env)


class _Environment(AECEnv):
    """An action is an option's index. The reward is a seat's share of the win, and a capped game is truncated."""

    def __init__(self, game: Game, name: str, render_mode: str | None, seeded: bool) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise InputError(f"The render mode must be 'ansi' or None, not {render_mode!r}.")
        self.metadata = {
            "name": f"{fold(name).replace(' ', '_')}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        # The first reset plays a seed's first game: the one dealt already, or that of a seed which a copy draws then.
        self._game = game if seeded else game.copy()
        self._keep_deal = seeded
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {agent: spaces.Discrete(MAX_OPTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-_LIMIT, _LIMIT, self._game.observation().shape, np.int64),
            options=spaces.Box(-_LIMIT, _LIMIT, (MAX_OPTIONS, len(self._game.feature_names)), np.int64),
            action_mask=spaces.Box(0, 1, (MAX_OPTIONS,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None or not self._keep_deal:
            self._game.restart(seed)
        self._keep_deal = False
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._read_game()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        options = np.zeros((MAX_OPTIONS, len(self._game.feature_names)), np.int64)
        mask = np.zeros(MAX_OPTIONS, np.int8)
        if seat == self._game.seat:  # Another seat's options would give away its hand.
            features = self._game.option_features()
            options[: len(features)], mask[: len(features)] = features, 1
        return {"observation": self._game.observation(seat), "options": options, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self._game.over:
            self._was_dead_step(action)
            return
        self._game.apply(np.asarray(action).item() if np.size(action) == 1 else action)
        self._read_game()

    def _read_game(self) -> None:
        game = self._game
        wins = self._game.wins
        self.agent_selection = self.agents[game.seat or 0]
        self.rewards = dict(zip(self.agents, wins or [0.0] * game.players, strict=True))
        self.terminations = dict.fromkeys(self.agents, wins is not None)
        self.truncations = dict.fromkeys(self.agents, game.over and wins is None)
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        game = self._game
        turn = "The game is over." if game.over else f"{self.agent_selection} decides:"
        options = (f"{index}: {option}" for index, option in enumerate(game.options()))
        return "\n".join([f"Round {game.round}, scores {game.scores}. {turn}", *options])

    def close(self) -> None:
        """There is nothing to release."""
