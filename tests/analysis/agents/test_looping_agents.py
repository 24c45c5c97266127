"""`tournament`, `tune`, `advise` and `balance` on a faction whose minion moves for ever once it is played."""

import json

import numpy as np
import pytest
import tomli_w

from analysis.agents import advice, tuning
from analysis.agents.tournaments import play_tournament
from analysis.workbench.balance.request import read_request
from analysis.workbench.balance.search import balance
from reports.exports.advice import advice_json
from reports.exports.tournament import tournament_json
from reports.terminal.advice import print_advice
from reports.terminal.tournament import print_tournament
from reports.terminal.tuning import print_tuning
from simcore import InputError, Pool
from simcore.game import Agent, Restriction
from simcore.registry import definition
from simcore.runs.single_table import single_plan
from simcore.stepping.moments import reach, read_position

ONE = Pool(1)
MOVE = [{"do": "move", "cards": "this"}]
PINBALL = {
    "name": "Pinball",
    "type": "minion",
    "copies": 20,
    "power": 3,
    "ability": [{"when": "play", "steps": MOVE}, {"when": "moved", "of": "this", "steps": MOVE}],
}
RANDOM = [Agent("one", "random"), Agent("two", "random")]


@pytest.fixture
def plan_for(tmp_path):
    (tmp_path / "arcade.toml").write_text(tomli_w.dumps({"name": "Arcade", "card": [PINBALL]}))
    given = {"faction_files": [tmp_path / "arcade.toml"], "sets": ["game.max_turn_decisions=60"], "seed": 1}
    return lambda **options: single_plan("smash-up", **given, **options)


def test_a_swamped_tournament_names_the_loop_and_stops(plan_for, capsys):
    result = play_tournament(plan_for(decks="Arcade+Aliens,Robots+Zombies"), RANDOM, 10**6, early_stop=True, pool=ONE)
    print_tournament(result)
    printed, data = capsys.readouterr().out, json.loads(tournament_json(result))
    assert "Pinball loops" in printed and "%" not in printed and result.games < 200
    assert [(row["estimate"], row["verdict"]) for row in data["matches"]] == [(None, "undecided")] * 2
    assert [row["rating"] for row in data["ratings"]] == [None] * 2


def test_a_swamped_tuning_names_the_loop(plan_for, capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(tuning, "_optimise", lambda plan, start, *_: start)
    start = Agent("careless", weights=dict.fromkeys(definition("smash-up").weights, 0.0))
    result = tuning.tune_plan(plan_for(), 2000, start=start, focus="Arcade", against=[], pool=ONE)
    print_tuning(result, tmp_path)
    printed = capsys.readouterr().out
    assert "Pinball loops" in printed and "%" not in printed and not result.improved


def test_balance_names_the_loop_instead_of_searching(plan_for):
    asked = read_request(plan_for(agents="random"))
    with pytest.raises(InputError, match=r"of 720 games ended at a cap.*Mend what loops first: Pinball"):
        balance(asked.target, asked.dials, asked.games, 12, ONE)


@pytest.fixture
def moment(plan_for, tmp_path):
    players = [{"factions": ["Arcade", "Robots"], "hand": ["Pinball"]}, {"factions": ["Dinosaurs", "Zombies"]}]
    position = {"player": players, "base": [{"name": "Tar Pits"}, {"name": "Tortuga"}, {"name": "Ninja Dojo"}]}
    (tmp_path / "moment.toml").write_text(tomli_w.dumps(position))
    return reach(definition("smash-up").engine(plan_for().rules), read_position(tmp_path / "moment.toml"))


def test_an_option_that_loops_comes_last_with_the_loop_for_its_answer(moment, capsys):
    wary = Agent("wary", "random", restrictions=(Restriction("Pinball"),))
    result = advice.advise(moment, [wary], 30, 1)
    first, *rest = json.loads(advice_json(moment, result))["options"]
    assert "Pinball" not in first["option"] and first["estimate"] is not None
    assert [(row["estimate"], row["low"], row["high"], row["capped"]) for row in rest] == [(None, 0, 1, 30)] * 3
    print_advice(moment, result)
    printed = capsys.readouterr().out
    assert "Pinball loops" in printed and "Surely best" not in printed


def test_with_every_option_swamped_there_is_no_ranking(moment, capsys):
    print_advice(moment, advice.advise(moment, RANDOM, 10, 1))
    printed = capsys.readouterr().out
    assert "Pinball loops" in printed and "%" not in printed


def test_advice_covers_whatever_the_capped_play_outs_might_have_done(moment, monkeypatch):
    # Of each 100 deals, the options win 48, 52, 10 and 0, and leave 15, 0, 90 and 0 capped.
    luck = np.arange(10_000)[:, None] % 100
    wins = np.where(luck >= 100 - np.array([15, 0, 90, 0]), np.nan, luck < np.array([48, 52, 10, 0]))
    monkeypatch.setattr(advice, "_play_out", lambda *_: wins)
    options = advice.advise(moment, RANDOM, len(wins), 1).options
    assert options["estimate"].to_list() == pytest.approx([48 / 85, 0.52, 0, None])
    assert options["low", "high"].row(0) == pytest.approx((0.47, 0.64), abs=0.002)
    assert options["gap_low", "gap_high"].row(1) == pytest.approx((0.52 - 0.63, 0.52 - 0.48), abs=0.015)
