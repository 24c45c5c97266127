"""Expansions and pools, through the commands."""

import json
from pathlib import Path

import pytest
import typer.main

import cli
from analysis.smash_up.compare import comparison_plan
from analysis.smash_up.review_plans import review_plans
from analysis.workbench.balance.request import read_request
from analysis.workbench.differences import differences
from analysis.workbench.plans import sweep_plans, whatif_plans
from simcore import InputError, make_plans, open_run
from simcore.registry import definition
from tests.reports.commands.running import QUICK, evenhand, printed_by

GAME = definition("smash-up")
POOL = ["Aliens", "Ninjas", "Robots", "Ghosts", "Vampires"]


def changed(before, after):
    return [where for where, _, _ in differences(before.rules, after.rules)]


def test_every_command_that_takes_rules_takes_expansions():
    commands = typer.main.get_command(cli.app).commands
    flags = {name: {option.opts[0] for option in command.params} for name, command in commands.items()}
    with_rules = {name for name in flags if "--rules" in flags[name]}
    assert {name for name in flags if "--expansions" in flags[name]} == with_rules
    assert {name for name in flags if "--pool" in flags[name]} == with_rules - {"check", "advise"}


def test_a_pool_is_stored_and_holds_for_the_resumed_run_and_its_report():
    printed_by("simulate", "--pool", ",".join(POOL), "--games", 600, "--out", "run", "--no-report", *QUICK)
    assert json.loads(Path("run/smash-up/manifest.json").read_text())["rules"]["pool"] == POOL
    other = printed_by("simulate", "--resume", "--out", "run", "--pool", ",".join(POOL[1:]), *QUICK, status=2)
    assert "rules.pool" in other
    printed_by("simulate", "--resume", "--out", "run", "--games", 1200, "--workers", 1)
    assert set(open_run("run").scan("smash-up", "cards").collect()["faction"]) == set(POOL)
    tables = "".join(path.read_text("utf-8") for path in Path("run/report").rglob("*.csv"))
    assert "Vampires" in tables
    assert "Pirates" not in tables


def test_a_saved_position_needs_no_option_unless_its_cards_were_changed():
    for name, changes in (("plain", []), ("changed", ["--set", "Spectre.power=9"])):
        options = "--expansions", "all", "--decks", "Ghosts+Aliens,Vampires+Robots", *changes
        printed_by("simulate", *options, "--games", 2, "--out", name, "--no-report", *QUICK)
        printed_by("replay", name, "--save-position", f"{name}.toml", "--step", 30)
    assert "other rules" not in printed_by("check", "plain.toml")
    assert "other rules" not in printed_by("advise", "plain.toml", "--games", 0, "--run", "plain")
    assert "other rules" in printed_by("check", "changed.toml")
    assert "other rules" not in printed_by("check", "changed.toml", "--set", "Ghosts/Spectre.power=9")


def test_check_tells_the_expansions_of_a_rules_file():
    Path("rules.toml").write_text('expansions = "monster"\nall_bases = true\n[Ghosts.Spectre]\npower = 9')
    told = printed_by("check", "rules.toml")
    assert 'expansions = ["Ghosts", "Monster Smash"] (was "none")' in told
    assert "all_bases = true (was false)" in told
    assert "Spectre (minion, power 9" in told


def test_a_draft_brings_in_its_pool_and_picks():
    options = "--pool", ",".join(POOL), "--picks", "ghosts", "--games", 1500, "--json", *QUICK
    result = evenhand("draft", *options)
    assert result.exit_code == 0, result.output
    assert {row["pick"] for row in json.loads(result.stdout)["advice"]} == set(POOL) - {"Ghosts"}


@pytest.mark.parametrize("subject", ["Ghosts", "Ghosts+Wizards"])
def test_what_is_compared_meets_the_core_set_or_the_pool(subject):
    assert len(GAME.factions(comparison_plan([subject]).rules)) == 9
    pooled = comparison_plan([subject], faction_pool="Aliens,Ninjas,Wizards")
    assert GAME.factions(pooled.rules) == ["Aliens", "Ninjas", "Wizards", "Ghosts"]


def test_a_built_in_faction_can_be_reviewed_and_be_the_earlier_version():
    name, plan, _ = review_plans("ghosts", None)
    assert (name, len(GAME.factions(plan.rules))) == ("Ghosts", 9)
    assert review_plans("Aliens", None)[0] == "Aliens"
    printed_by("new", "faction", "--from", "Ghosts")
    _, plan, earlier = review_plans("ghosts.toml", "Ghosts", sets=["Spectre.power=9"], expansions="awesome")
    assert changed(earlier, plan) == ["Ghosts Spectre power"]


@pytest.mark.parametrize(
    "options",
    [
        {"sets": ["Ghosts/Spectre.power=9"]},
        {"sets": ["Spectre.power=9"], "expansions": "all", "faction_pool": POOL},
        {"sets": ["Spectre.power=9"], "baseline": Path("old.toml")},
        {"files": [Path("ghosts.toml")], "sets": ["Spectre.power=9"]},
        {"files": [Path("ghosts.toml")], "sets": ["Spectre.power=9"], "expansions": "all"},
    ],
)
def test_both_sides_of_a_whatif_have_the_same_factions(options):
    Path("old.toml").write_text('expansions = "awesome"\n[Innsmouth.Innsmouth]\nbreakpoint = 9')
    printed_by("new", "faction", "--from", "Ghosts")
    ((before, after),) = whatif_plans(**options)
    assert changed(before, after) == ["Ghosts Spectre power"]


def test_a_sweep_brings_in_its_cards_faction_but_cannot_vary_the_sets():
    sweep = sweep_plans(["Ghosts/Spectre.power", "8..9"])
    assert [changed(sweep.before, plan) for plan in sweep.plans] == [["Ghosts Spectre power"]] * 2
    with pytest.raises(InputError, match="the expansions cannot vary"):
        sweep_plans(["game.expansions", "monster", "awesome"])


def test_balance_aims_at_a_users_faction_but_not_at_one_that_was_only_named():
    def focus(**options):
        (plan,) = make_plans(**options)
        unset = dict.fromkeys(["cut", "focus", "comeback", "games", "check"])
        request = read_request(plan, after_round=5, tolerance=2, locks=(), bases=False, check_games="2k", **unset)
        return request.target.focus

    printed_by("new", "faction")
    assert focus(expansions="all", faction_files=["faction.toml"]) == "Beekeepers"
    assert focus(sets=["Ghosts/Spectre.power=4"]) == ""
    with pytest.raises(InputError, match="add two other core factions"):
        focus(faction_pool="Beekeepers,Ghosts,Vampires,Aliens", faction_files=["faction.toml"])


def test_a_users_faction_with_nearly_a_built_in_name_is_not_taken_for_a_version_of_it():
    printed_by("new", "faction")
    Path("ghost.toml").write_text(Path("faction.toml").read_text().replace("Beekeepers", "Ghost"))
    with pytest.raises(InputError, match="Ghost is in only one of the two sets of rules"):
        whatif_plans([Path("ghost.toml")])


def test_each_side_has_its_own_supply():
    ((before, after),) = whatif_plans(sets=["Madness.copies=10"], expansions="cthulhu")
    assert [plan.rules["supply"]["card"][0]["copies"] for plan in (before, after)] == [30, 10]
    _, plan, earlier = review_plans("Ghosts", "Elder Things")
    assert ("supply" in plan.rules, "supply" in earlier.rules) == (False, True)
