"""Search sees as far from every seat, or a seat's advantage under search would be the agent's doing."""

from itertools import count
from types import SimpleNamespace

import pytest

from simcore.kernels.layout import TICKS
from simcore.smash_up.kernels.ops import OPS


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_round_of_the_clock_is_one_turn_for_each_player_whoever_starts(players):
    def clock(turn):
        return OPS.clock.py_func(SimpleNamespace(turn=turn, players=players))

    for turn in range(1, 3 * players):
        assert next(later for later in count() if clock(turn + later) >= clock(turn) + TICKS) == players
