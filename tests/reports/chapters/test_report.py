"""Whole reports and headlines, on runs of every shape."""

import inspect
import re
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

import analysis
import reports
from analysis.statistics.verdicts import Result
from reports.chapters.report import build_chapter
from reports.page.drawing import draw
from reports.page.parts import Chart
from simcore.errors import InputError
from simcore.runs.store import open_run
from tests.analysis.synthetic import smash_run
from tests.reports.browsing import fits, visit

HOSTILE = ["<b>", "=1+1", "$x^$", "[red]", "../x", "笑臉"]
SHAPES = {
    "one game": {"games": 1},
    "a few games": {"games": 7, "players": 3},
    "fixed decks": {"games": 300, "decks": (("A", "B"), ("C", "D"))},
    "one deck against all": {"games": 300, "focus": ("A", "B")},
    "a mirror": {"games": 50, "overlap": True, "decks": (("A", "B"), ("A", "B"))},
    "overlapping decks": {"games": 1200, "overlap": True, "factions": list("ABCD")},
    "paired agents": {
        "games": 1200,
        "players": 3,
        "paired": True,
        "agents": {"[red]": 0.5, "random": 0},
        "factions": list("ABCDEF"),
    },
    "forty factions": {"games": 900, "factions": [f"F{number}" for number in range(40)]},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_any_run_gets_a_headline_and_a_sound_chapter(shape, capsys):
    run = smash_run(**SHAPES[shape])
    reports.print_headline(run)
    chapter = build_chapter(run, "smash-up")
    items = [item for section in chapter.sections for item in section.items]
    assert {finding.link for finding in chapter.findings} <= {item.name for item in items}
    assert [verdict.claim_id for verdict in chapter.verdicts] == [
        "faction-balance",
        "aliens-frustrate",
        "pair-synergy",
        "first-player",
    ]
    assert {verdict.result for verdict in chapter.verdicts} == {Result.UNDECIDED}
    text = capsys.readouterr().out + " ".join([*chapter.notes, *chapter.limits, *(item.title for item in items)])
    (answer,) = chapter.answers
    assert 1 <= len(answer.sentences) <= 3
    assert "Best and worst faction pairs" in text
    assert "run about" in text
    assert not re.search(r"\b(nan|None|null)\b", text)
    if shape in ("one game", "a mirror"):
        assert all(draw(item).axes for item in items if isinstance(item, Chart))


def test_a_run_of_only_capped_games_says_so(capsys, tmp_path):
    run = smash_run(5, capped=1)
    reports.print_headline(run)
    assert "Capped: 5" in capsys.readouterr().out
    assert "No win rate can be given: 5 of 5 games" in reports.write_report(run, tmp_path).read_text("utf-8")


def test_hostile_names_stay_text_everywhere(capsys, tmp_path, open_in_browser):
    run = smash_run(6000, factions=HOSTILE, strength={"<b>": 0.8, "[red]": -0.8})
    reports.print_headline(run)
    assert "[red]+" in capsys.readouterr().out.replace("+[red]", "[red]+")
    page = reports.write_report(run, tmp_path / "report")
    files = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()]
    assert all(re.fullmatch(r"report/(index|(charts|tables)/[a-z0-9-]+)\.(html|png|svg|csv)", name) for name in files)
    linked = set(re.findall(r'href="((?:charts|tables)/[^"]+)"', page.read_text("utf-8")))
    assert len(linked) > 40
    assert {f"report/{name}" for name in linked} <= set(files)
    tab = open_in_browser(page, 360)
    assert "The best faction is <b>" in tab.locator(".answer").inner_text()
    for address in (
        "factions",
        "factions&faction=<b>",
        "pairs&deck=<b>&deck=[red]",
        "take&rival=../x&rival=笑臉",
        "draft",
    ):
        assert "<b>" in visit(tab, f"view={address}").locator(".view:visible").inner_text()
        assert (tab.locator("b").count(), fits(tab)) == (0, True)


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a run"):
        reports.write_report(tmp_path)


def test_every_analysis_takes_a_folder_as_well_as_a_run():
    folder = Path(__file__).parents[2] / "stored/format-1"
    for name in analysis.__all__:
        first, *rest = inspect.signature(function := getattr(analysis, name)).parameters
        if first == "run":
            arguments = {"game": ["smash-up"], "decks": ["Aliens+Ninjas"]}.get(next(iter(rest), ""), [])
            assert_frame_equal(
                function(folder, *arguments), function(open_run(folder), *arguments), check_row_order=False
            )
