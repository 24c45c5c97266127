"""`evenhand draft`."""

import json

from tests.reports.commands.running import QUICK, RIPPLES, evenhand, printed_by


def test_draft_advises_from_a_run_or_from_new_games(study):
    found = json.loads(
        printed_by("draft", study, "--pool", "aliens,ninjas,robots,wizards,zombie", "--picks", "Robot", "--json")
    )
    assert {row["pick"] for row in found["advice"]} == {"Aliens", "Ninjas", "Wizards", "Zombies"}
    assert {row["seat"] for row in found["advice"]} == {1}
    assert found["advice"][0]["estimate"] == max(row["estimate"] for row in found["advice"])
    printed = printed_by("draft", "--players", 3, "--games", 200, *QUICK)
    assert "Crib sheet for 3 players" in printed
    assert len(printed.splitlines()) < 40


def test_a_loop_spoils_only_the_drafts_that_hold_it(tmp_path):
    (tmp_path / "ripples.toml").write_text(RIPPLES)
    options = ["--faction", tmp_path / "ripples.toml", "--games", 500, "--events", 0, "--no-report", *QUICK]
    printed = printed_by("simulate", "--out", tmp_path / "r", *options)
    assert "None of them is stored move by move" in printed

    def draft(pool, *more):
        return printed_by("draft", tmp_path / "r", "--pool", pool, "--workers", 1, *more)

    found = json.loads(draft("Aliens,Robots,Ninjas,Wizards", "--json"))
    assert found["settled"] and len(found["advice"]) == 4
    assert found["advice"][0]["high"] - found["advice"][0]["low"] <= 0.04
    stuck = draft("Ripples,Aliens,Robots,Ninjas")
    assert "Ripple loops" in stuck and "%" not in stuck and "take" not in stuck


def test_an_interrupted_draft_advises_no_resume_of_its_scratch_run(ctrl_c):
    result = evenhand("draft", "--agents", "random", "--workers", 1)
    assert result.exit_code == 130
    assert "--resume" not in result.stderr
