"""The commands of the guide, as it prints them, and the workbench's other paths through the command line."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import cli
from reports.page import images
from simcore.registry import GAMES
from simcore.runs.pool import Pool

GUIDE = Path(__file__).parents[1] / "docs" / "balance-your-faction.md"
SMALL = {
    "new": "",
    "check": "--games 20",
    "review": "--games 1500 --search search:2 --search-deals 2 --practice 128",
    "whatif": "--games 100 --practice 0",
    "sweep": "--games 100 --practice 0",
    "balance": '--games 7500 --lock "Stomp,Rise Up,Heave,Granite Skin,Quarry Work" --check random --check-games 100'
    " --practice 0",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty folder. Only the first chart of each page is drawn in full, since drawing is slow."""
    drawn, save_in_full = set(), images.save

    def save(chart, stem):
        if stem.parent not in drawn:
            drawn.add(stem.parent)
            save_in_full(chart, stem)

    monkeypatch.setattr(images, "save", save)
    monkeypatch.setattr(Pool, "processes", 1)
    monkeypatch.chdir(tmp_path)


def run(line, status=0):
    result = CliRunner().invoke(cli.app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout if status == 0 else result.stderr


def test_every_command_of_the_guide_runs_and_feeds_the_next():
    commands = re.findall(r"(?m)^ +evenhand (.+)$", GUIDE.read_text("utf-8"))
    assert {line.split()[0] for line in commands} == set(SMALL)
    said = [run(f"{line} {SMALL[line.split()[0]]}" + " --seed 1 --workers 1" * ("--out" in line)) for line in commands]
    assert float(re.search("Colossi .*: it wins ([0-9.]+)%", said[2])[1]) > 55  # So little practice leaves no verdict.
    patch = tomllib.loads(Path("fix/rules.toml").read_text("utf-8"))
    # So few games cannot find a good patch. tests/analysis/workbench/balance has searches with known answers.
    assert set(patch) <= {"Colossi/Bronze Sentinel", "Colossi/Marble Runner", "Colossi/Pebble"}
    assert "Patch notes" in said[-2] and "With random" in said[-2]
    assert "Since the earlier version, its win rate has changed by" in said[-1]
    changed = re.search("Changed: (.*?)[.] ", Path("review-2/index.html").read_text("utf-8"))[1]
    assert changed.count("→") == sum(map(len, patch.values()))
    assert len(list(Path().glob("*/index.html"))) == 5


@pytest.mark.parametrize("game", GAMES)
def test_the_starting_position_gets_advice_and_its_example_choice_works(game):
    run(f"new position start.toml --game {game}")
    said = run("advise start.toml --games 5")
    assert "options, best first" in said
    assert {"smash-up": "\nVP: ", "smiley-face": "\nPoints: "}[game] in said
    Path("on.toml").write_text(Path("start.toml").read_text("utf-8").replace("# choices", "choices"), "utf-8")
    assert len(json.loads(run("advise on.toml --games 0 --json"))["choices"]) == 1


def test_a_moment_saved_under_other_rules_says_so_until_it_is_given_its_run():
    run("simulate --games 1 --seed 1 --workers 1 --no-report --set Zapbot.power=1 --out run")
    run("replay run --step 60 --save-position moment.toml")
    assert "other rules" in run("advise moment.toml --games 0")
    assert json.loads(run("advise moment.toml --games 0 --run run --json"))["notes"] == []


def test_json_is_all_that_goes_to_standard_output():
    changes = json.loads(run("whatif --set game.first_suit_bonus=1 --games 100 --workers 1 --json"))["changes"]
    assert {row["estimate"] for row in changes} == {0}
    sweep = json.loads(run("sweep game.round_points 1,1 1,1,1 --games 100 --players 4 --workers 1 --json"))
    assert [one["value"] for one in sweep["values"]] == [[1, 1], [1, 1, 1]]
    assert not list(Path().iterdir())


def test_a_sweep_prints_the_figure_that_was_asked_about():
    said = run("sweep game.first_suit_bonus 0..1 --measure comeback --games 100 --players 4 --workers 1 --out page")
    assert re.findall(r"(?m)^(.+)\ngame.first_suit_bonus +figure", said) == ["comeback after round 5"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("balance --lock Zapbott", "Did you mean 'Zapbot'"),
        ("balance --cut 0.5", "percentage from 1 to 99"),
        ("balance --cut 50 --focus Robots", "one target"),
        ("balance --game smiley-face", "--comeback"),
        ("balance --comeback 40 --after-round 7", "before the last"),
        ("balance --focus Robots --lock Robots", "No number is left"),
        ("balance --cut 50 --shared-wins 20", "one target"),
        ("balance --focus Robots --most Zapbot.power=1", "Zapbot has power 2 already"),
        ("sweep Zapbot.power 1..2 --measure Robotz --agents random", "Did you mean 'Robots'"),
        ("balance --games 100", "takes at least"),
        ("review missing.toml", "cannot read"),
        ("whatif --games 5", "from 100"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(line, message):
    assert message in run(line, 2)
    assert not list(Path().iterdir())
