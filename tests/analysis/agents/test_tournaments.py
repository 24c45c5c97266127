import json
from dataclasses import replace

import polars as pl
import pytest

from analysis.agents import matches as tournament_matches
from analysis.agents.tournaments import play_tournament, tournament
from reports.exports.tournament import tournament_json
from reports.terminal.tournament import print_tournament
from simcore.errors import InputError
from simcore.game import Agent
from simcore.registry import GAMES
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.single_table import entries_for, single_plan

ONE = Pool(1)


@pytest.mark.parametrize("game", GAMES)
def test_an_agent_gets_exactly_an_even_share_against_its_double(game):
    result = play_tournament(single_plan(game, seed=1), [Agent("one"), Agent("two")], 120, pool=ONE)
    assert result.matches["estimate"].to_list() == pytest.approx([1 / result.players] * 2)
    assert set(result.matches["verdict"]) == {"undecided"}
    assert result.ratings["rating"].to_list() == pytest.approx([0, 0], abs=1e-6)


@pytest.mark.parametrize("game", GAMES)
def test_a_cell_is_the_lone_agents_share_of_the_same_games(game, monkeypatch):
    monkeypatch.setattr(tournament_matches, "_GAMES_IN_MEMORY", 100)
    result = tournament(game, "heuristic,random", games=240, seed=5, pool=ONE)
    for cell in result.matches.to_dicts():
        plan = replace(single_plan(game, agents=f"{cell['agent']},{cell['opponent']}", seed=5), paired=True)
        wins = play(plan, 240, pool=ONE)["seats"].filter(pl.col("agent") == cell["agent"])["win"]
        assert cell["low"] <= cell["estimate"] == pytest.approx(wins.mean())
        assert cell["estimate"] <= cell["high"]
        assert cell["verdict"] == ("stronger" if cell["agent"] == "heuristic" else "weaker")
    assert result.ratings["agent"].to_list() == ["heuristic", "random"]


def test_a_clear_difference_stops_early():
    result = tournament("smiley-face", "random,heuristic", games="1e6", early_stop=True, seed=1, pool=ONE)
    assert result.stopped_early
    assert result.games < 2000
    assert result.matches["verdict"].to_list() == ["weaker", "stronger"]


@pytest.mark.parametrize(
    ("agents", "games", "message"),
    [("heuristic", 100, "needs 2 to"), ("random,Random", 100, "entered twice"), ("random,bluff", 5, "at least 60")],
)
def test_bad_tournaments(agents, games, message):
    with pytest.raises(InputError, match=message):
        tournament("smiley-face", agents, games=games)


def test_agents_of_one_game_select_it_unless_another_was_asked_for():
    plans, notes = [single_plan(game) for game in GAMES], []
    ((plan, _),) = entries_for(plans, "hoard,random", players=None, game=None, note=notes.append)
    assert plan.game == "smash-up"
    assert "only Smash Up" in notes[0]
    with pytest.raises(InputError, match="plays smash-up"):
        entries_for(plans, "hoard,random", players=None, game="both", note=notes.append)


@pytest.mark.parametrize("entrants", [2, 5])
def test_results_print_with_names_as_plain_text(capsys, entrants):
    agents = [Agent("[red]"), *(Agent(f"r{number}", "random") for number in range(1, entrants))]
    result = play_tournament(single_plan("smiley-face", players=4, seed=1), agents, 80, pool=ONE)
    print_tournament(result)
    printed, data = capsys.readouterr().out, json.loads(tournament_json(result))
    assert "[red]" in printed
    assert len(data["matches"]) == entrants * (entrants - 1)
    assert all(f"{cell['estimate']:.1%}" in printed for cell in data["matches"])
