"""The games that a chapter's findings link to, as data for the page's viewer."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import polars as pl

from analysis.registry import game_module
from analysis.runs.chances import FEWEST_GAMES, chance_calibration, win_chances
from analysis.runs.examples import stored_games, turning_step
from analysis.statistics.estimates import rescaled
from reports.page import charts, vega
from reports.page.parts import Chapter, Chart, Section, Table, View
from reports.wording.boards import moves, seat_names
from reports.wording.words import listing, spoken
from simcore.stepping.replay import Replay, boards, replay

if TYPE_CHECKING:
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run
    from simcore.stepping.boards import Board

_FEWEST_SHOWN = 3
_METHOD = (
    "The chances are fitted to this run’s stored games, from what stands at the start of each {turn}. They know the "
    "whole score, and nothing of the hands."
)
_NO_CURVE = f"There is no curve of chances, which takes a finished game and {FEWEST_GAMES} stored ones."
_EVENTS_ONLY = (
    "This game cannot be played again here, so the table shows what its events tell: no hands, no current power, "
    "printed breakpoints, and a guess where one of two like minions moved."
)


def _choose(run: Run, chapter: Chapter, most: int) -> list[int]:
    """The games of the biggest findings, and some of the first if those are few. Other findings lose their link."""
    linked = [finding.example for finding in chapter.ranked_findings if finding.example is not None]
    chosen = list(dict.fromkeys(linked))[:most]
    chapter.findings = [one if one.example in chosen else replace(one, example=None) for one in chapter.findings]
    spare = [game_id for game_id in stored_games(run, chapter.name, 2 * _FEWEST_SHOWN) if game_id not in chosen]
    return chosen + spare[: max(0, _FEWEST_SHOWN - len(chosen))]


def _plain(value: Any, chapter: Chapter) -> Any:
    """A board or a part of one, as JSON data in the players' words."""
    if hasattr(value, "_asdict"):
        return {name: _plain(part, chapter) for name, part in value._asdict().items()}
    if isinstance(value, list):
        return [_plain(part, chapter) for part in value]
    return spoken(value, chapter.words) if chapter.words and isinstance(value, str) else value


def _curve(run: Run, game: Replay) -> list[dict[str, Any]]:
    """Each seat's chance at the start of each turn, and then its share of the win."""
    chances = win_chances(run, game.game, game.game_id)
    if chances is None:
        return []
    result = chances.filter(pl.col("turn") == pl.col("turn").max()).with_columns(pl.col("turn") + 1, chance="win")
    return pl.concat([chances, result]).select("turn", "seat", "chance").to_dicts()


def _game_data(run: Run, chapter: Chapter, game: Replay, tables: list[Board]) -> dict[str, Any]:
    winners = game.seats.filter(pl.col("win") > 0)["seat"].sort().to_list()
    names = seat_names(game)
    result = f"won by {listing(names[seat] for seat in winners)}" if winners else "stopped at a cap"
    turning = turning_step(game_module(game.game, "moments").gains(game.events), winners, len(names))
    frames = [_plain(board, chapter) | {"lines": _plain(lines, chapter)} for lines, board in moves(game, tables)]
    return {
        "id": game.game_id,
        "about": f"{len(names)} players, {result}",
        "seats": names,
        "frames": frames,
        "turning": None if turning is None else bisect_left([board.step for board in tables], turning),
        "curve": _curve(run, game),
        "note": _EVENTS_ONLY if tables[0].players[0].hand is None else "",
        "shows": [one.sentence for one in chapter.ranked_findings if one.example == game.game_id],
    }


def add_calibration(run: Run, chapter: Chapter, turn: str) -> None:
    frame = chance_calibration(run, chapter.name)
    if frame is None:
        return
    misses = rescaled(frame, minus=pl.col("predicted")).with_columns(percent=100 * pl.col("predicted"))
    title = "How far the replays’ chances are from how often such seats won"
    items: list[Chart | Table] = [
        charts.lines(
            "chances", title, misses, x="percent", x_axis="Chance shown (%)", axis="Wins above it", unit="pp", fair=0
        ),
        Table("chances", "Wins by the chance shown", frame, "share", units={"predicted": "share"}, heading="won"),
    ]
    text = f"{_METHOD.format(turn=turn)} Here each game is judged by a fit that left it out."
    chapter.sections.append(Section("Chances in the replays", text, items))


def add_replays(run: Run, chapter: Chapter, turn: str, points: str, most: int, pool: Pool | None) -> None:
    """Add the viewer, with at most so many games. `turn` and `points` are the game's words for those."""
    games = [replay(run, chapter.name, game_id) for game_id in _choose(run, chapter, most)]
    if not games:
        return
    method = _METHOD.format(turn=turn)
    shown = zip(games, boards(run, chapter.name, games, pool), strict=True)
    chapter.data["games"] = {
        "games": [_game_data(run, chapter, game, tables) for game, tables in shown],
        "words": {"turn": turn, "points": points, "method": method, "noCurve": _NO_CURVE},
        "looks": [key._asdict() for key in vega.seat_keys(max(run.plan(chapter.name).players))],
        "spec": vega.chance_curve(turn),
    }
    chapter.views.append(View("games", "Replays", "replay.js", "games"))
