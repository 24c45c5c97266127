"""Whole reports and headlines, on runs of every shape."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import analysis
import reports
from analysis.smash_up.study import measures
from analysis.statistics.verdicts import Result
from reports.chapters.report import build_chapter
from reports.chapters.smash_up.decks import add_matchups
from reports.chapters.smash_up.scope import Scope
from reports.page.parts import Chapter, Chart
from reports.wording.ranking import too_close
from reports.wording.words import figure, interval
from simcore.errors import InputError
from simcore.runs.plan import make_plans
from simcore.runs.store import memory_run, open_run
from tests.analysis.synthetic import smash_run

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
        "faction-balance", "aliens-frustrate", "pair-synergy", "first-player",
    ]  # fmt: skip
    assert {verdict.result for verdict in chapter.verdicts} == {Result.UNDECIDED}
    text = capsys.readouterr().out + " ".join([*chapter.notes, *(item.title for item in items)])
    assert "Best and worst faction pairs" in text
    assert "run about" in text
    assert not re.search(r"\b(nan|None|null)\b", text)
    if shape in ("one game", "a mirror"):
        assert all(item.draw().axes for item in items if isinstance(item, Chart))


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
    assert tab.locator("b").count() == 0
    assert "The strongest faction is <b>" in tab.locator(".findings").inner_text()


def test_a_rounds_value_is_the_gap_between_its_winner_and_the_others():
    random, games = np.random.default_rng(0), 400
    winners, rounds = random.integers(0, 5, games), random.integers(-1, 5, games)
    rounds[:150] = winners[:150]
    ids = np.arange(games)
    tables = {
        "games": pl.DataFrame({"game_id": ids, "players": 5, "outcome": "finished"}),
        "seats": pl.DataFrame(
            {"game_id": ids.repeat(5), "seat": np.tile(range(5), games), "win": np.eye(5)[winners].ravel()}
        ),
        "rounds": pl.DataFrame(
            {"game_id": ids, "round": 1, "points": 1, "winner": pl.Series(rounds).replace(-1, None)}
        ),
    }
    wins, took = np.eye(5)[winners][rounds >= 0], np.eye(5, dtype=bool)[rounds[rounds >= 0]]
    found = analysis.round_values(memory_run(make_plans(game="smiley-face", players=5)[0], tables))
    assert found.select("estimate", "games").row(0) == pytest.approx(
        (wins[took].mean() - wins[~took].mean(), len(wins))
    )


def test_the_headline_loads_no_heavy_library():
    script = (
        "import sys, reports; from tests.analysis.synthetic import smash_run; reports.print_headline(smash_run(50));"
        "print(sorted({'matplotlib', 'scipy', 'statsmodels', 'pandas'} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, cwd=Path(__file__).parents[3]
    )
    assert done.stdout.splitlines()[-1] == b"[]"


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a run"):
        reports.write_report(tmp_path)


def test_every_analysis_takes_a_folder_as_well_as_a_run():
    folder = Path(__file__).parents[2] / "stored/format-1"
    for name in analysis.__all__:
        first, *rest = inspect.signature(function := getattr(analysis, name)).parameters
        if first == "run":
            arguments = ["smash-up"] if rest[:1] == ["game"] else []
            assert_frame_equal(
                function(folder, *arguments), function(open_run(folder), *arguments), check_row_order=False
            )


def test_the_best_pair_is_the_same_in_the_terminal_the_findings_and_the_charts(capsys):
    # A's pairs never meet A, so they win most. Against equal opponents, C+D would.
    run = smash_run(60_000, factions=list("ABCDE"), strength={"A": 1.5, "B": 0.6}, synergy={("C", "D"): 2.3})
    best = analysis.pair_rates(run).sort("estimate").row(-1, named=True)
    assert best["pair"] != analysis.pair_strengths(run)["pair"][0]
    reports.print_headline(run)
    assert re.search(rf"\n1 +{re.escape(best['pair'])} .*{interval(best, 'share')}", capsys.readouterr().out)
    chapter = build_chapter(run, "smash-up")
    said = f"The strongest pair may be {best['pair']}: it wins {figure(best, 'share')}"
    assert any(finding.sentence.startswith(said) for finding in chapter.findings)
    (pairs,) = [section for section in chapter.sections if section.title == "Pairs"]
    titles = [item.title for item in pairs.items if isinstance(item, Chart)]
    assert len(titles) == 2
    assert all(f"from {best['pair']} at {best['estimate']:.1%}" in title for title in titles)


def test_a_runaway_win_is_a_finding():
    run = smash_run(200, decks=(("A", "B"), ("C", "D")))
    tables = {name: run.scan("smash-up", name).collect() for name in run.tables("smash-up")}
    looped = pl.when(pl.col("game_id") < 2, win=1).then(500).otherwise("score")
    run = memory_run(run.plan("smash-up"), tables | {"seats": tables["seats"].with_columns(score=looped)})
    assert any("In 2 of 200 games" in finding.sentence for finding in build_chapter(run, "smash-up").findings)


def test_the_clearest_matchup_is_seldom_made_of_noise():
    def title(**options):
        chapter = Chapter("smash-up", "")
        add_matchups(Scope(smash_run(6000, **options), 2, chapter))
        return chapter.sections[0].items[0].title

    # At a false-alarm rate of 5%, over 3 in 20 has a chance of 1.6%. Plain intervals would give one every time.
    assert sum("clearest" in title(seed=seed) for seed in range(20)) <= 3
    assert "matchup here is A+B over" in title(synergy={("A", "B"): 3})


def test_a_best_card_names_those_that_it_cannot_be_told_from():
    cards = pl.DataFrame({"card": list("xxy"), "faction": list("ABA"), "estimate": [9, 8, 1]})
    cards = cards.with_columns(low=pl.col("estimate") - 1, high=pl.col("estimate") + 1)
    said = [too_close(cards, row, pl.format("{} ({})", "card", "faction")) for row in cards.to_dicts()]
    assert said == [" Too close to tell from it: x (B).", " Too close to tell from it: x (A).", ""]


def test_a_study_can_mark_the_draft_and_comebacks():
    run = smash_run(6000, factions=list("ABCD"), first_seat=np.log(3))  # The first seat wins three games in four.
    found = {row["key"]: row for row in measures(run).to_dicts()}
    keys = {finding.key for finding in build_chapter(run, "smash-up").findings}
    assert {"draft/2", "comebacks/2"} <= keys <= {"", *found}
    # Half-way scores are two Poisson(3) draws, which tie a sixth of the time, so the winner was behind in 5 of 12.
    for key, truth in (("draft/2", 3 / 4 - 1 / 2), ("comebacks/2", 5 / 12 - 1 / 4)):
        assert abs(found[key]["estimate"] - truth) < 3 * found[key]["se"] < 0.06
