"""The table during a game of Smash Up. Events give neither current power nor hands, so the game is played again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simcore.registry import definition
from simcore.smash_up.boards.played import played_boards
from simcore.smash_up.boards.told import told_boards

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.pool import Pool
    from simcore.stepping.boards import Board
    from simcore.stepping.replay import Replay


def boards(replays: Sequence[Replay], plan: Plan, can_play: bool, pool: Pool) -> list[list[Board]]:
    """See `stepping.replay.GameBoards`."""
    if not can_play:
        return [told_boards(replay, plan.rules) for replay in replays]
    pool.warm_up(plan, stepping=True)
    engine = definition(plan.game).engine(plan.rules)
    return [played_boards(replay, plan, engine) or told_boards(replay, plan.rules) for replay in replays]
