"""`evenhand tournament` and `evenhand tune`, as a user types them."""

import json
import shlex

import pytest
from typer.testing import CliRunner

import cli


@pytest.fixture
def evenhand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(cli.app, [*shlex.split(line), "--seed", "1", "--workers", "1"])


def test_tuned_weights_enter_a_tournament(evenhand):
    tuned = evenhand("tune --game smiley-face --games 2k --set game.round_points=1,2,3")
    assert tuned.exit_code == 0, tuned.output
    assert "Weights: tuned-smiley-face.toml" in tuned.stdout
    played = evenhand("tournament --agents random,tuned-smiley-face.toml --players 4 --games 200 --json")
    result = json.loads(played.stdout)
    assert (result["game"], result["players"], result["games"]) == ("smiley-face", 4, 200)
    assert [row["agent"] for row in result["ratings"]] == ["tuned-smiley-face.toml", "random"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tournament --agents heuristic", "needs 2 to"),
        ("tournament --agents heuristic,randon", "Did you mean 'random'"),
        ("tournament --agents heuristic,random --players 5-6", "one player count"),
        ("tune --games 2k", "Name one game"),
        ("tune --game smiley-face --out .", "Choose another --out"),
    ],
)
def test_refusals(evenhand, line, message):
    result = evenhand(line)
    assert result.exit_code == 2
    assert message in result.stderr
