"""The script's answers against Python's, and the views that ask for them."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import analysis
from analysis.smash_up.against import prospects
from analysis.smash_up.draft import Draft, draft_judge
from analysis.smash_up.picking import decks_of
from analysis.smash_up.portable import portable
from analysis.smash_up.prediction import Played
from reports.chapters.report import build_chapter
from reports.page.parts import Chapter
from reports.wording.words import figure, interval, number
from tests.analysis.synthetic import World
from tests.reports.browsing import cells, choose, fits, page_of, press

BOUNDS = ("estimate", "low", "high")
ASK = """async ([module, name, ...given]) => {
    const { loadJudge } = await import("page/smash_up/judge.js");
    return (await import(`page/smash_up/${module}.js`))[name](await loadJudge("game--judge"), ...given);
}"""
RUNS = {
    2: {"games": 1500, "agents": {"a": 0.4, "b": 0}, "capped": 0.02},
    3: {"games": 3000},
    4: {"games": 600},
}


@cache
def run_of(players, factions=9):
    return World(factions, players).run(players=players, first_seat=0.3, **RUNS[players])


@pytest.fixture
def asking(open_in_browser, tmp_path):
    """A judge's page, as a function that calls its script."""

    def opened(judge):
        tab = open_in_browser(page_of(Chapter("game", "", data={"judge": portable(judge)}), tmp_path), 1280)
        return lambda *call: tab.evaluate(ASK, call)

    return opened


def assert_same(rows, frame):
    found = np.array([[row[bound] for bound in BOUNDS] for row in rows])
    assert found == pytest.approx(frame.select(BOUNDS).to_numpy(), abs=3e-4)


@pytest.mark.parametrize("players", RUNS)
def test_the_script_gives_pythons_chances_and_drafts(players, asking):
    raced = (*range(2 * players),)
    judge = replace(draft_judge(run_of(players)), fresh={raced: Played(np.arange(1, players + 1) * 50.0, 3)})
    ask, decks = asking(judge), [(0, 1), (0, 8), (1, 8)]
    for named in range(1, players):
        rivals = [(2, 3), (4, 5), (6, 7)][:named]
        found, expected = (
            [ask("against", "prospect", [deck, *rivals]) for deck in decks],
            prospects(judge, decks, rivals),
        )
        assert_same(found, expected)
        assert [row["games"] for row in found] == expected["games"].to_list()

    picks = {2: [], 3: [4], 4: [4, 0, 7]}[players]
    names = judge.model.field.factions
    draft = Draft.solved(judge, (), [names[pick] for pick in picks])
    advice = ask("picking", "advice", list(range(9)), picks)
    assert advice["isExact"] and [option["draft"] for option in advice["options"]] == draft.levels[0].tolist()
    assert_same(advice["options"], draft.advice())
    ended = [*raced[::2], *raced[::-2]]
    assert_same(ask("picking", "outcome", ended)[:1], judge.estimates(decks_of(np.array([ended])), 0))


def test_a_draft_too_large_to_judge_whole_loses_little(asking):
    judge = draft_judge(run_of(3, 11))
    exact = Draft.solved(judge)
    rough = asking(judge)("picking", "advice", list(range(11)), [])
    assert exact.exact and not rough["isExact"]
    worth = dict(zip(exact.levels[0][:, 0], exact.advice()["estimate"], strict=True))
    assert worth[rough["options"][0]["draft"][0]] > max(worth.values()) - 0.01


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return page_of(build_chapter(run_of(2), "smash-up"), tmp_path_factory.mktemp("explorer"))


def headlines(tab):
    return tab.locator(".headline:visible").all_inner_texts()


def test_a_reader_goes_from_a_faction_to_a_pair_a_matchup_and_what_to_take(page, open_in_browser):
    run, tab = run_of(2), open_in_browser(page, 360)
    press(tab.get_by_role("link", name="Factions"))
    press(tab.get_by_role("link", name="F03"))
    assert figure(analysis.faction_rates(run).filter(faction="F03").row(0, named=True), "share") in headlines(tab)[0]
    press(tab.locator(".card", has_text="Partners").get_by_role("link", name="F01"))
    assert figure(analysis.pair_rates(run).filter(pair="F01+F03").row(0, named=True), "share") in headlines(tab)[0]

    against = analysis.decks_against(run, "F01+F03")
    best = against.row(0, named=True)
    press(tab.locator(".card", has_text="Hardest opponents").locator("td a").first)
    assert f"{best['pair']} {figure(best, 'share')}" in headlines(tab)[0]
    assert f"Played: this matchup has {best['games']} game" in tab.locator(".view:visible").inner_text()

    press(tab.get_by_role("link", name="What should I take against it?"))
    assert headlines(tab) == [f"Take {best['pair']}: it wins {figure(best, 'share')}."]
    press(tab.get_by_text("Factions that I own").locator("visible=true"))
    press(tab.get_by_role("button", name="None"))
    assert "takes two factions that you own" in tab.locator(".view:visible").inner_text()
    for name in ("F00", "F05", "F08"):
        press(tab.get_by_label(name, exact=True), "Space")
        assert tab.evaluate("document.activeElement.parentNode.innerText").strip() == name
    choose(tab, "Against", "F02")
    owned = analysis.decks_against(run, "F02+F01", own="F00,F05,F08").to_dicts()
    shown = [[row["pair"], number(row["estimate"], "share"), interval(row, "share")] for row in owned]
    assert [row[:3] for row in cells(tab.locator(".view:visible"))] == shown
    assert fits(tab)


def test_the_draft_helper_follows_the_picks(page, open_in_browser):
    tab, picks = open_in_browser(page, 360, "view=draft&unowned=F00&picks=nonsense"), []
    pool = [f"F{place:02}" for place in range(1, 9)]
    for seat in (0, 1, 1, 0):
        advice = analysis.draft_advice(run_of(2), pool=pool, picks=picks)
        assert headlines(tab) == [f"Pick {len(picks) + 1} of 4, for seat {seat}: take {advice['pick'][0]}."]
        picks.append(advice["pick"][1])
        press(tab.get_by_role("button", name=picks[-1]))
    ending = f"with {picks[0]}+{picks[3]}, wins {figure(advice.row(1, named=True), 'share')}"
    assert ending in tab.locator(".view:visible").inner_text()
    for button, pick in (("Undo", 4), ("Start again", 1)):
        press(tab.get_by_role("button", name=button))
        assert headlines(tab)[0].startswith(f"Pick {pick} of 4")
