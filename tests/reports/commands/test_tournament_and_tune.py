"""`evenhand tournament` and `evenhand tune`, as a user types them."""

import json
import shlex
from pathlib import Path

import pytest

from reports.terminal.progress import TerminalProgress
from tests.reports.commands.running import evenhand


def seeded(line):
    return evenhand(*shlex.split(line), "--seed", 1, "--workers", 1)


def test_tuned_weights_enter_a_tournament():
    tuned = seeded("tune --game smiley-face --games 2k --set game.round_points=1,2,3")
    assert tuned.exit_code == 0, tuned.output
    assert "Weights: tuned-smiley-face.toml" in tuned.stdout
    played = seeded("tournament --agents random,tuned-smiley-face.toml --players 4 --games 200 --json")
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
def test_refusals(line, message):
    result = seeded(line)
    assert result.exit_code == 2
    assert message in result.stderr


def test_tune_keeps_its_result_if_the_name_is_taken_meanwhile_and_tells_namesakes_apart(monkeypatch):
    for folder, value in (("a", 0.1), ("b", 0.2)):
        Path(folder).mkdir()
        Path(folder, "mine.toml").write_text(f"weights.save = {value}")
    monkeypatch.setattr(TerminalProgress, "end", lambda progress: Path("tuned-smiley-face.toml").write_text("theirs"))
    agents = "--start", "a/mine.toml", "--against", "b/mine.toml"
    result = evenhand("tune", "--game", "smiley-face", "--players", 4, "--games", 2000, *agents)
    assert all(name in result.stdout for name in ("a/mine.toml", "b/mine.toml", "tuned-smiley-face-2.toml"))
    assert Path("tuned-smiley-face.toml").read_text() == "theirs"
    assert "[weights]" in Path("tuned-smiley-face-2.toml").read_text()
