"""The chapter on runs of any size, and on a study."""

import polars as pl
import pytest

from analysis.smiley_face.study import measures
from analysis.study import run_study
from reports.parts import Chart, Table
from reports.report import build_chapter
from reports.smiley_face.cards import thumb_sentence
from reports.style import save
from simcore.plan import make_plans
from simcore.pool import Pool
from simcore.runner import play
from simcore.store import memory_run

CLAIMS = [
    "late-rounds", "player-count", "seat-and-luck", "dump-bad-cards", "support-rate", "gift-decides", "support-pays",
    "mischief-balance", "suspense", "bluffing", "too-long",
]  # fmt: skip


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


def test_a_study_adds_its_experiments_within_its_budget(tmp_path):
    plans = make_plans(game="smiley-face", seed=1, players=4, events=20)
    run = run_study(plans, 16_000, tmp_path / "study", levels=["random"], pool=Pool(1))
    chapter, charts = checked_chapter(run)
    for name in ("schedules", "hold-five", "support-now", "styles"):
        save(charts[name], tmp_path / name)
    assert all("4 players" in v.figure for v in chapter.verdicts if v.claim_id in ("dump-bad-cards", "bluffing"))
    assert chapter.marks["late-premium"][0] == "holds"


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
