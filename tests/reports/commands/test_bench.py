"""`evenhand bench`."""

import json
from pathlib import Path

import pytest

from reports.terminal.bench import print_bench
from tests.reports.commands.running import evenhand


def test_bench_measures_every_game_and_agent(capsys):
    for name in ("cli.py", "analysis.py", "reports.py"):  # The processes that it starts must not take these for ours.
        Path(name).write_text("raise SystemExit(9)")
    result = json.loads(evenhand("bench", "--json", "--seconds", 0.001).stdout)
    assert list(result["games"]) == ["smiley-face", "smash-up"]
    for game in result["games"].values():
        assert len({rates["digest"] for rates in game["agents"].values()}) == 5
        for rates in game["agents"].values():
            assert rates["decisions_per_s"] == pytest.approx(rates["games_per_s"] * rates["decisions_per_game"])
        assert game["search_simulations_per_s"] > 0
        assert game["scaling"][0]["speed_up"] == 1
    assert result["peak_memory"]["mb"] > 10
    print_bench(result)
    assert result["games"]["smash-up"]["agents"]["random"]["digest"] in capsys.readouterr().out
