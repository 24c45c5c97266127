"""The chapter on runs of any size, and on a study."""

import shutil
from dataclasses import replace

import polars as pl
import pytest

import analysis
from analysis.smiley_face.study import measures
from analysis.statistics.estimates import with_estimates
from analysis.statistics.verdicts import Result
from analysis.studies.folder import study_tables
from analysis.studies.running import run_study
from reports.chapters.report import build_chapter
from reports.chapters.smiley_face.holding import thumb_sentence
from reports.chapters.smiley_face.scope import Scope
from reports.page.images import save
from reports.page.parts import CORRELATION, Chapter, Chart, Table, Verdict
from reports.page.writing import write_page
from reports.terminal.smiley_face.headline import print_leading
from reports.wording.words import figure, number
from simcore.runs.plan import make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play
from simcore.runs.store import memory_run, open_run
from tests.runs import start

CLAIMS = [
    "late-rounds",
    "player-count",
    "seat-and-luck",
    "dump-bad-cards",
    "support-rate",
    "gift-decides",
    "support-pays",
    "mischief-balance",
    "suspense",
    "bluffing",
    "too-long",
]


def checked_chapter(run):
    chapter = build_chapter(run, "smiley-face")
    items = [item for section in chapter.sections for item in section.items]
    for kind in (Chart, Table):
        names = [item.name for item in items if isinstance(item, kind)]
        assert len(set(names)) == len(names)
    assert {finding.link for finding in chapter.findings} <= {item.name for item in items}
    assert {finding.key for finding in chapter.findings} <= {"", *measures(run)["key"]}
    assert [verdict.claim_id for verdict in chapter.verdicts] == CLAIMS
    return chapter, {item.name: item for item in items if isinstance(item, Chart)}


@pytest.mark.parametrize(
    ("games", "options"),
    [
        (1, {}),
        (9, {"sets": ["game.round_points=[0]", "game.tokens=[0]"]}),
        (5, {"agents": "random:never=emotion", "players": 8}),
    ],
)
def test_a_tiny_or_odd_run_gets_a_chapter_that_claims_little(games, options):
    (plan,) = make_plans(game="smiley-face", seed=1, **options)
    chapter, _ = checked_chapter(memory_run(plan, play(plan, games, pool=Pool(1))))
    assert sum(verdict.result == "undecided" for verdict in chapter.verdicts) >= 9


def test_a_plain_run_has_findings_with_games_and_names_the_study():
    (plan,) = make_plans(game="smiley-face", seed=1, players=6, events=200)
    chapter, _ = checked_chapter(memory_run(plan, play(plan, 3000, pool=Pool(1))))
    assert len(chapter.findings) >= 5 and all(finding.example is not None for finding in chapter.findings)
    needing_study = [verdict for verdict in chapter.verdicts if "evenhand study" in verdict.settle]
    assert [(v.claim_id, v.result) for v in needing_study] == [
        ("dump-bad-cards", "undecided"),
        ("bluffing", "undecided"),
    ]


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    plans = make_plans(game="smiley-face", seed=1, players=4, events=20)
    return run_study(plans, 16_000, tmp_path_factory.mktemp("study") / "run", levels=["random"], pool=Pool(1))


def tables_of(chapter):
    return {item.name: item.frame for part in chapter.sections for item in part.items if isinstance(item, Table)}


def test_a_study_adds_its_experiments_within_its_budget(studied, tmp_path):
    chapter, charts = checked_chapter(studied)
    for name in ("round-card", "schedules", "rule-of-thumb", "hold-five", "support-now", "styles"):
        save(charts[name], tmp_path / name)
    assert all("4 players" in v.figure for v in chapter.verdicts if v.claim_id in ("dump-bad-cards", "bluffing"))
    assert chapter.marks["late-card"][0] == "holds"


def test_a_studys_forks_lead_in_the_terminal_the_finding_and_the_table(studied, capsys):
    chapter, charts = checked_chapter(studied)
    forked = study_tables(studied, "smiley-face")["handed-cards"].row(5, named=True)
    last = analysis.round_card_values(studied).row(6, named=True)
    assert tables_of(chapter)["round-card-value"].tail(2).to_dicts() == [forked, last]
    (finding,) = (one for one in chapter.findings if one.link == "round-card-value")
    assert f"{figure(last, 'pp')} for round 7, {figure(forked, 'pp')} for round 6" in finding.sentence
    assert number(last["estimate"], "pp") in charts["round-card-value"].title
    print_leading(studied)
    lines = [line for line in capsys.readouterr().out.splitlines() if "6 (pays 3)" in line]
    others = (table(studied)["estimate"][5] for table in (analysis.round_card_values, analysis.round_card_effects))
    assert [line.split()[3] for line in lines] == [number(one, "pp") for one in (forked["estimate"], *others)]


def test_the_runs_own_schedule_has_the_runs_own_figures(studied):
    tables = tables_of(checked_chapter(studied)[0])
    own = {name: tables[name].filter(schedule="1, 1, 2, 2, 2, 3, 3") for name in ("schedules", "schedule-comebacks")}
    assert own["schedules"].drop("schedule").equals(tables["round-card-rescored"])
    assert own["schedule-comebacks"].drop("schedule").equals(tables["comebacks"].filter(round=5))
    assert tables["schedules"]["schedule"].n_unique() == 3


def test_a_study_without_card_values_is_rescored_and_its_correlations_are_called_so(studied, tmp_path):
    lacking = shutil.ignore_patterns("handed-cards.*", "schedule-card-values.*")
    run = open_run(shutil.copytree(studied.folder, tmp_path / "run", ignore=lacking))
    chapter, charts = checked_chapter(run)
    assert tables_of(chapter)["round-card-value"].equals(analysis.round_card_values(run)) and "schedules" not in charts
    correlations = [item.name for item in chapter.sections[0].items if CORRELATION in item.note]
    assert correlations == ["round-value", "schedule-winners"]


def test_the_terminal_loads_no_heavy_library(studied):
    script = (
        "import sys, simcore; from reports.terminal.smiley_face.headline import print_leading;"
        "print_leading(simcore.open_run(sys.argv[1])); print({'matplotlib', 'scipy'} & set(sys.modules))"
    )
    printed, _ = start(studied.folder, program=("-c", script)).communicate()
    assert "7 (pays 3)" in printed and printed.endswith("set()\n")


def test_only_the_highest_row_is_called_highest_and_its_near_rivals_are_named(studied):
    scope = Scope(studied, Chapter("", ""))
    keys = pl.DataFrame({"players": 4, "card": ["a", "b", "c"], "games": 99, "flag": [1, 1, 0]})
    frame = with_estimates(keys, [10, 8, 0], [1, 1, 1])
    assert scope.too_close(frame, scope.foremost(frame), "card") == ", too close to tell from b"
    assert scope.foremost(with_estimates(keys, [10, 8, 11], [1, 1, 9])) is None


def test_a_verdict_that_differs_by_player_count_names_the_counts(tmp_path):
    results = {4: Result.REFUTED, 5: Result.SUPPORTED, 6: Result.SUPPORTED, 7: Result.UNDECIDED}
    verdicts = [Verdict("id", "claim", Result.MIXED, "figure", "rule", by_players=results)]
    page = write_page(tmp_path, "", [Chapter("game", "Game", verdicts=verdicts)])
    for path in (page, tmp_path / "tables" / "game-verdicts.csv"):
        words = "Supported with 5 and 6 players; refuted with 4 players; undecided with 7 players."
        assert words in path.read_text("utf-8")
    assert not replace(verdicts[0], by_players=dict.fromkeys((4, 5), Result.REFUTED)).split


def test_the_rule_of_thumb_gives_only_sure_advice():
    stages = ["earlier rounds", "last but one", "last round"]
    advice = {
        "rank": ["first"] * 3 + ["last"] * 3,
        "stage": stages * 2,
        "advice": ["play"] * 3 + ["hold", "hold", "unclear"],
    }
    assert thumb_sentence(pl.DataFrame(advice)) == (
        "play a 5 of the first suit in every round; "
        "hold a 5 of the last suit before the last two rounds and in the last round but one"
    )
