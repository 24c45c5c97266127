"""What Smash Up's chapter says."""

import re

import numpy as np
import polars as pl

import analysis
import reports
from analysis.smash_up.study import measures
from reports.chapters.report import build_chapter
from reports.chapters.smash_up.decks import add_matchups
from reports.chapters.smash_up.scope import Scope
from reports.page.parts import Chapter, Chart
from reports.wording.words import figure, interval
from simcore.runs.plan import make_plans
from simcore.runs.runner import play
from simcore.runs.store import memory_run
from tests.analysis.synthetic import smash_run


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


def test_a_deck_that_meets_all_the_others_is_not_ranked_among_them(capsys):
    (plan,) = make_plans(decks="Aliens+Ninjas", agents="random", seed=1, events=0)
    run = memory_run(plan, play(plan, 600))
    own = figure(analysis.pair_rates(run).filter(pair="Aliens+Ninjas").row(0, named=True), "share")
    reports.print_headline(run)
    printed, chapter = capsys.readouterr().out, build_chapter(run, "smash-up")
    assert f"Aliens+Ninjas wins {own}" in printed and "pairs against Aliens+Ninjas" in printed
    assert not re.search(r"\n\d+ +Aliens\+Ninjas", printed)
    first, second, *_ = chapter.answers[0].sentences
    assert first.startswith(f"Aliens+Ninjas wins {own}") and "against Aliens+Ninjas" in second
    (table,) = [item for item in chapter.items if item.name == "pairs-2p" and not isinstance(item, Chart)]
    assert len(table.frame) == 15  # The pairs of the six other factions.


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


def test_a_study_can_mark_the_draft_and_comebacks():
    run = smash_run(6000, factions=list("ABCD"), first_seat=np.log(3))  # The first seat wins three games in four.
    found = {row["key"]: row for row in measures(run).to_dicts()}
    keys = {finding.key for finding in build_chapter(run, "smash-up").findings}
    assert {"draft/2", "comebacks/2"} <= keys <= {"", *found}
    # Half-way scores are two Poisson(3) draws, which tie a sixth of the time, so the winner was behind in 5 of 12.
    for key, truth in (("draft/2", 3 / 4 - 1 / 2), ("comebacks/2", 5 / 12 - 1 / 4)):
        assert abs(found[key]["estimate"] - truth) < 3 * found[key]["se"] < 0.06


def test_smash_up_speaks_of_points_only_as_percentage_points(capsys):
    run = smash_run(6000, factions=list("ABCDE"), strength={"A": 1.5}, synergy={("C", "D"): 2.3}, first_seat=0.5)
    reports.print_headline(run)
    said = capsys.readouterr().out + repr(build_chapter(run, "smash-up"))
    assert " pp " in said
    assert re.findall(r".{20}(?<!percentage )\bpoints?\b", said) == []
