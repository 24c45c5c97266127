"""`evenhand replay`: one game of a run, or a position from it."""

from pathlib import Path
from typing import Annotated

from reports.commands.options import RunArgument, option
from reports.commands.playing import pool_for
from simcore.errors import InputError


def replay(
    folder: RunArgument,
    game: Annotated[str | None, option("--game", "GAME", "Which game, if the run has both.")] = None,
    game_id: Annotated[str, option("--id", "N", "Its game_id, from 0.")] = "0",
    save_position: Annotated[
        Path | None, option("--save-position", "FILE", "Save the position at --step instead of telling the game.")
    ] = None,
    step: Annotated[str | None, option("--step", "N", "A number in the replay's left margin.")] = None,
) -> None:
    """Tell one game of a run move by move, with the table at each turn."""
    from reports.exports.position import write_position
    from reports.terminal.replay import print_replay
    from simcore.inputs.options import parse_count
    from simcore.runs.store import open_run
    from simcore.stepping import replay as replays

    number = parse_count(game_id, "--id", 0)
    run = open_run(folder)
    if save_position is not None and step is not None:
        position = replays.position_at(run, game, number, parse_count(step, "--step", 0), pool_for(1, None))
        write_position(position, save_position)
        print(f"Position: {save_position}")
    elif save_position is None and step is None:
        pool = pool_for(1, None)
        told = replays.replay(run, game, number, pool)
        (boards,) = replays.boards(run, told.game, [told], pool)
        print_replay(told, boards)
    else:
        raise InputError("--save-position and --step go together. Give both.")
