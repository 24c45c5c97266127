from dataclasses import replace

import pytest

from reports.exports.position import write_position
from simcore import InputError, Pool, make_plans, write_run
from simcore.registry import GAMES, definition
from simcore.stepping.moments import reach, read_position
from simcore.stepping.replay import position_at, replay


@pytest.fixture(scope="module", params=GAMES)
def runs(request, tmp_path_factory):
    """One run with every game's events, and the same with only those of game 0."""
    (plan,) = make_plans(game=request.param, agents="heuristic,random", seed=3)
    return [write_run([replace(plan, events=n)], 9, tmp_path_factory.mktemp("run"), pool=Pool(1)) for n in (9, 1)]


def test_a_game_played_again_from_its_seed_is_the_stored_game(runs):
    stored, again = (replay(run, None, 7) for run in runs)
    assert stored.events.equals(again.events)
    assert stored.lines() == again.lines()
    assert len(stored.lines()) > 20


def test_the_position_before_the_last_step_is_from_that_very_game(runs, tmp_path):
    (game,) = runs[0].games
    events = replay(runs[0], game, 7).events
    engine = definition(game).engine(runs[0].plan(game).rules)
    write_position(position_at(runs[1], game, 7, events["step"].max()), tmp_path / "last.toml")
    state = reach(engine, read_position(tmp_path / "last.toml")).states[0]
    assert state["round_no"] == events["round"].max()
    with pytest.raises(InputError, match=f"steps 0 to {events['step'].max():,}"):
        position_at(runs[1], game, 7, len(events))


def test_ids_beyond_the_run_are_refused(runs):
    with pytest.raises(InputError, match="ids 0 to 8"):
        replay(runs[0], None, 9)


def test_only_stored_events_replay_under_another_behaviour_version(runs, monkeypatch):
    game = definition(runs[1].games[0])
    stored = game.behaviour_version
    monkeypatch.setattr(game, "behaviour_version", stored + 1)
    assert replay(runs[1], None, 0).lines() == replay(runs[0], None, 0).lines()
    with pytest.raises(InputError, match=f"behaviour version {stored}"):
        replay(runs[1], None, 1)
