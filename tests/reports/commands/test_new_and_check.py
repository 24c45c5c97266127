import re
import tomllib

import pytest
import tomli_w
from typer.testing import CliRunner

import cli
from simcore.inputs.starters import examples, starter
from simcore.runs.plan import make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play

HOSTILE = ("<b>", "=1+1", "$x$", "[red]", "../x", "笑臉", "{amount}", "[/]")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*words, status=0):
    result = CliRunner().invoke(cli.app, words)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "rules",
            "Valid rules for Smiley Face, with nothing changed.\nValid rules for Smash Up, with nothing changed.\n",
        ),
        ("box", "Valid rules for Smiley Face, with nothing changed.\n"),
        ("position", "A valid Smash Up position."),
        ("position --game smiley-face", "A valid Smiley Face position."),
        *((f"faction --example {name}", f"{name.title()} is a valid faction, with 20 cards") for name in examples()),
    ],
)
def test_every_starting_file_is_valid(words, expected):
    run("new", *words.split(), "mine.toml")
    assert run("check", "mine.toml", "--games", "0").startswith(expected)


def test_the_starting_faction_passes_its_trial():
    assert run("new", "Faction") == "Wrote faction.toml\n"
    output = run("check", "faction.toml", "--games", "100")
    assert "Royal Jelly (action, 2 copies)\n  Play on a minion.\n" in output
    assert "every ability had an effect" in output and "Warning" not in output


def test_the_lines_of_the_rules_file_work_once_uncommented(folder):
    (folder / "r.toml").write_text(re.sub(r"(?m)^# (\[|\w+ = )", r"\1", starter("rules")))
    output = run("check", "r.toml", "--set", "game.target_vp=9")
    assert "target_vp = 9 (was 15)" in output and "Zapbot (minion, power 1, 4 copies)" in output
    assert "Warbot" not in output


@pytest.mark.parametrize(
    ("text", "status", "expected"),
    [
        ("[Weights]\nsave = 0.25", 0, ["valid Smiley Face strategy", "1 weight changed", "save = 0.25 (was 0): The"]),
        ('never = ["support@2-3", "gift@6-"]', 0, ["support, in rounds 2 to 3\n  gift, from round 6 on"]),
        ('game = "smash-up"\nagent = "search:20"', 0, ["valid Smash Up strategy. It searches with 20 simulations"]),
        ('agent = "random"', 0, ["valid Smiley Face strategy", "valid Smash Up strategy"]),
        ('game = "smiley-face"\n[weights]\nrivalri = 1', 2, ["s.toml, line 3", "Did you mean 'rivalry'?"]),
    ],
)
def test_check_says_what_a_strategy_file_means(folder, text, status, expected):
    (folder / "s.toml").write_text(text)
    output = run("check", "s.toml", status=status)
    assert [words for words in expected if words not in output] == []


def test_an_empty_file_is_not_called_valid(folder):
    (folder / "f.toml").write_text("")
    assert "f.toml: the file is empty" in run("check", "f.toml", status=2)


def test_new_never_overwrites(folder):
    (folder / "faction.toml").write_text("mine")
    assert "already exists" in run("new", "faction", status=2)
    assert (folder / "faction.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("new factoin", "Did you mean 'faction'?"),
        ("new faction --example hermts", "Did you mean 'hermits'?"),
        ("new box --game smash-up", "only for smiley-face"),
        ("new rules --example hermits", "only with `new faction`"),
        ("new rules missing/r.toml", "cannot write"),
        ("check missing.toml", "cannot read"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(folder, words, message):
    assert message in run(*words.split(), status=2)
    assert not list(folder.iterdir())


def test_check_remarks_on_a_tag_that_nobody_has_and_on_a_shared_name(folder):
    text = starter("faction").replace('tag = "Bee", at', 'tag = "Bea", at').replace('"Sting"', '"Howl"')
    (folder / "f.toml").write_text(text)
    warnings = re.findall("Warning: (.*)", run("check", "f.toml", "--games", "0"))
    assert [warning.split(".")[0] for warning in warnings] == [
        "Keeper looks for the tag Bea, which no card has",
        "Howl is also a name in Dinosaurs",
    ]


def test_odd_names_stay_plain_text(folder):
    faction = tomllib.loads(starter("faction").replace('"Bee"', '"[bold]{x}"')) | {"name": "[red]<b>"}
    for card, name in zip(faction["card"], HOSTILE, strict=True):
        card["name"] = name
    (folder / "f.toml").write_text(tomli_w.dumps(faction), "utf-8")
    output = run("check", "f.toml", "--games", "0", "--set", "=1+1.power=9")
    assert output.startswith("[red]<b> is a valid faction") and "with the tag [bold]{x} here" in output
    assert all(f"\n{name} (" in output for name in HOSTILE) and "=1+1 (minion, power 9" in output


def test_forty_factions_play(folder):
    files = [folder / f"{number}.toml" for number in range(32)]
    for number, file in enumerate(files):
        faction = tomllib.loads(starter("faction", example=list(examples())[number % 3]))
        file.write_text(tomli_w.dumps({**faction, "name": f"Faction {number}"}))
    (plan,) = make_plans(faction_files=files, players="2-4", seed=1, events=0)
    tables = play(plan, 240, pool=Pool(1))
    assert len({*tables["seats"]["faction_a"], *tables["seats"]["faction_b"]}) == 40
    assert set(tables["games"]["outcome"]) == {"finished"}
