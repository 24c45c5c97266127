from pathlib import Path

import pytest

from simcore.agents.naming import parse_agents
from simcore.agents.strategies import new_strategy_path, strategies, strategy_text
from simcore.errors import InputError
from simcore.game import Agent, Restriction
from simcore.registry import GAMES, definition
from tests.simcore.agents.reading import RULES, SMILEY, read

WEIGHT = next(iter(SMILEY.weights))


def from_text(folder, text):
    (folder / "mine.toml").write_text(text, encoding="utf-8")
    return read(folder / "mine.toml")


def test_a_file_as_a_person_might_write_it(tmp_path):
    text = f"""\ufeffAgent = "Search:50"\r
[Weights]\r
"{WEIGHT.upper().replace("_", " ")}" = "2"\r
[[Never]]\r
topic = " Support "\r
first-round = 6\r
"""
    assert from_text(tmp_path, text) == Agent("mine.toml", "search", 50, {WEIGHT: 2.0}, (Restriction("support", 6),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("\nwieghts = 1", "line 2: .*Did you mean 'weights'"),
        ("weights = 1", "must be a table"),
        (f"[weights]\n{WEIGHT}x = 1", f"line 2: .*Did you mean '{WEIGHT}'"),
        *(
            (f"[weights]\n{WEIGHT} = {value}", "line 2: .*must be a number")
            for value in ["nan", "1e9", "true", '"1,5"', "[1]"]
        ),
        (f"[weights]\n{WEIGHT} = 1\n{WEIGHT.upper()} = 2", "given twice"),
        ('[weights]\nnever = ["support"]', "line 2: move"),
        (f'agent = "random"\n[weights]\n{WEIGHT} = 1', "takes no weights"),
        ("agent = 3", "must be a text"),
        ('agent = "mine.toml"', "no agent"),
        ('game = "smash up"', "plays smash-up"),
        ("never = [3]", "name a card or move"),
        ('[[never]]\ntopic = "support"\nlast_round = 1.5', "whole number"),
    ],
)
def test_bad_files(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"mine\.toml.*{message}"):
        from_text(tmp_path, text)


def test_a_written_file_reads_back(tmp_path):
    agent = Agent("mine.toml", "search", 7, {WEIGHT: -1.25e-7}, (Restriction("support", 2, 3), Restriction("pass")))
    assert from_text(tmp_path, strategy_text(agent, SMILEY, 'a "笑臉" \\ 😀\n')) == agent


@pytest.mark.parametrize("values", [(0, 1), (1, 1)])
def test_different_files_of_one_name_stay_apart(tmp_path, values):
    paths = [tmp_path / folder / "mine.toml" for folder in "ab"]
    for value, path in zip(values, paths, strict=True):
        path.parent.mkdir()
        path.write_text(f"weights.{WEIGHT} = {value}")
    assert [agent.name for agent in parse_agents(list(map(str, paths)), SMILEY, RULES)] == list(map(str, paths))


def test_a_new_file_never_takes_the_place_of_an_old_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tuned-smash-up.toml").write_text("kept")
    assert new_strategy_path(None, "smash-up") == Path("tuned-smash-up-2.toml")
    for bad in ("tuned-smash-up.toml", "tuned-smash-up.toml/inside.toml"):
        with pytest.raises(InputError, match="Choose another --out"):
            new_strategy_path(Path(bad), "smash-up")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.parametrize("name", GAMES)
def test_every_built_in_strategy_differs_from_the_heuristic(name):
    game = definition(name)
    agents = parse_agents(list(strategies(name)), game, game.rules())
    for agent in agents:
        assert agent.restrictions or any(game.weights[key].default != value for key, value in agent.weights.items())
