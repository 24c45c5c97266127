"""One game of a run: from its stored events, or played again from its seed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from simcore.errors import InputError
from simcore.inputs.names import match
from simcore.registry import definition, package_name
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.resuming import change_of_release
from simcore.runs.runner import play
from simcore.runs.store import Run
from simcore.stepping.boards import Board
from simcore.stepping.decisions import decisions
from simcore.stepping.moments import write_down

if TYPE_CHECKING:
    import polars as pl


class Replay(NamedTuple):
    """One game's rows of `events` and `seats`."""

    game: str
    game_id: int
    events: pl.DataFrame
    seats: pl.DataFrame

    def lines(self) -> list[tuple[int, str]]:
        """The game in plain words, each line with the `step` of its event."""
        return list(definition(self.game).narrate(self.events, self.seats))


def replay(run: Run, game: str | None, game_id: int, pool: Pool | None = None) -> Replay:
    """One game of a run. `game` may be None if the run has only one. Raises InputError."""
    game = _checked(run, game, game_id)
    if game in run.games and game_id < run.plan(game).events:
        found = Replay(game, game_id, _rows(run, game, "events", game_id), _rows(run, game, "seats", game_id))
        if len(found.events):
            return found
    tables = play(replace(_playable(run, game, game_id), events=game_id + 1), 1, start=game_id, pool=pool)
    if game in run.games:
        stored = _rows(run, game, "seats", game_id)
        if len(stored) and stored["score"].to_list() != tables["seats"]["score"].to_list():
            raise InputError(f"Game {game_id:,} ends differently when played again: the manifest or code has changed.")
    return Replay(game, game_id, tables["events"], tables["seats"])


class GameBoards(Protocol):
    """What `simcore.<game>.boards` defines."""

    def boards(self, replays: Sequence[Replay], plan: Plan, can_play: bool, pool: Pool) -> list[list[Board]]:
        """For each game, the table after each move. `can_play` says whether a seed still gives the same game."""


def boards(run: Run, game: str, replays: Sequence[Replay], pool: Pool | None = None) -> list[list[Board]]:
    """The table after each move of some games of a run."""
    own: GameBoards = import_module(f"simcore.{package_name(game)}.boards")
    return own.boards(replays, run.plan(game), not change_of_release(run.manifest(game)), pool or Pool(1))


def position_at(run: Run, game: str | None, game_id: int, step: int, pool: Pool | None = None) -> dict[str, Any]:
    """The position at the last decision before an event, or at the game's first decision if none came before it."""
    game = _checked(run, game, game_id)
    plan = _playable(run, game, game_id)
    (pool or Pool(1)).warm_up(plan, stepping=True)
    engine = definition(game).engine(plan.rules)
    history: list[Any] = []
    taken: list[int] = []
    for states, option in decisions(engine, plan, game_id):
        if option is None or (history and engine.context.n_events > step):
            break
        history.append(states)
        taken.append(option)
    if step >= engine.context.n_events:
        raise InputError(f"Game {game_id:,} has steps 0 to {engine.context.n_events - 1:,}, not {step:,}.")
    return write_down(engine, history, taken)


def _rows(run: Run, game: str, table: str, game_id: int) -> pl.DataFrame:
    return run.scan(game, table, range(game_id, game_id + 1)).filter(game_id=game_id).collect()


def _checked(run: Run, game: str | None, game_id: int) -> str:
    if game is None and len(run.games) > 1:
        raise InputError(f"This run has two games. Choose one with --game {' or --game '.join(run.games)}.")
    game = run.games[0] if game is None else match(game, [*run.games, *run.unstarted], "game", "In this run")
    if not 0 <= game_id < run.planned(game):
        raise InputError(f"This run's games of {game} have ids 0 to {run.planned(game) - 1:,}, not {game_id:,}.")
    return game


def _playable(run: Run, game: str, game_id: int) -> Plan:
    if reason := change_of_release(run.manifest(game)):
        raise InputError(
            f"Game {game_id:,} would have to be played again from its seed, but {reason} "
            f"The run's first {run.plan(game).events:,} games can be told from `events`."
        )
    return run.plan(game)
