"""The page's framework: users' text stays text, and the page works in a real browser."""

import csv
import shutil
from typing import get_args
from xml.etree import ElementTree

import polars as pl
import pytest

from analysis.statistics.estimates import with_estimates
from analysis.statistics.verdicts import Result
from reports.page import charts
from reports.page.parts import Answer, Chapter, Finding, Section, Table, Verdict
from reports.page.tables import MOST_ROWS
from reports.page.writing import write_page
from reports.wording.words import Unit, figure, interval, listing, number
from simcore.errors import InputError
from tests.reports.browsing import cells, fits, press, settled

HOSTILE = ["<b>", "=1+1", "$x^$", "[red]", "../x", "笑臉", "_under", "</table><script>document.title='x'</script>"]


ESTIMATES = [0.1, -0.2, 0.03, 0.4, -0.05, 0.0, 0.0625, 0.3]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    keys = pl.DataFrame({"name": HOSTILE, "players": [2, 3] * 4, "games": [9, 100, 1000, 20, 3, 5, 7, 11]})
    frame = with_estimates(keys, ESTIMATES, [0.01] * 8)
    look = {"axis": "Effect", "unit": "pp"}
    items = [
        charts.dots("dots", HOSTILE[2], frame, row="name", fair=0, **look),
        charts.lines("lines", "Lines", frame, x="games", x_axis=HOSTILE[7], series="name", panel="players", **look),
        charts.stacks("stacks", "Stacks", frame, row="players", series="name", **look),
        charts.heat_map("cells", "Cells", frame, row="name", column="players", row_axis="", column_axis="", **look),
        Table("dots", "The table", frame, "pp"),
        Table("long", "A long table", pl.concat([frame] * 300), "pp"),
    ]
    chapter = Chapter("game", "A game", sections=[Section("All", HOSTILE[7], items)], players=[2, 3])
    chapter.sets = {name: ["<b>Old" if place < 3 else "New"] for place, name in enumerate(HOSTILE)}
    chapter.answers = [Answer(["Any <b>"], "dots"), Answer(["Of three"], "dots", 3)]
    chapter.findings = [Finding("Small <b>", 0.01, "lines"), Finding("Big", 0.2, "long")]
    chapter.verdicts = [Verdict("id", "<b>claim", Result.UNDECIDED, "figure", "rule", "more games")]
    return write_page(tmp_path_factory.mktemp("page"), "Title", [chapter, Chapter("other", "Another game")])


def test_a_spreadsheet_finds_no_formula_and_numbers_stay_numbers(page):
    with (page.parent / "tables/game-dots.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [name.replace("=1+1", "'=1+1") for name in HOSTILE]
    assert rows[1]["estimate"] == "-0.2"
    assert len(pl.read_csv(page.parent / "tables/game-long.csv")) == 2400


@pytest.mark.parametrize("chart", ["dots", "lines"])
def test_charts_show_names_as_they_are(page, chart):
    texts = set(ElementTree.parse(page.parent / f"charts/game-{chart}.svg").getroot().itertext())
    assert set(HOSTILE[:7]) <= texts
    assert (page.parent / f"charts/game-{chart}.png").read_bytes().startswith(b"\x89PNG")


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(InputError, match="taken"):
        write_page(tmp_path / "taken", "Title", [])


def test_figures_read_plainly():
    row = {"estimate": 0.0214, "low": -0.00001, "high": 0.043, "se": 0.01, "games": 5}
    assert figure(row, "pp") == "+2.1 pp (+0.0 to +4.3)"
    assert figure(row, "share") == "2.1% (0.0% to 4.3%)"
    assert [listing(words, 3) for words in ("a", "abc", "abcde")] == ["a", "a, b and c", "a, b and 3 more"]


def drawn_names(tab):
    """Those of the first screen's dots."""
    tips = tab.locator(".answer:visible .mark-symbol.role-mark [aria-label]").evaluate_all(
        "all => all.map(one => one.ariaLabel)"
    )
    return [tip.rpartition(":")[0] for tip in tips]


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_opens_alone_on_its_answer_and_a_dot_tells_its_figure(page, open_in_browser, tmp_path, width):
    tab = open_in_browser(shutil.copy(page, tmp_path), width)
    assert tab.locator(".answer:visible .words").inner_text() == "Any <b>"
    drawing = tab.locator(".answer:visible svg").bounding_box()
    assert 0 < drawing["y"] + drawing["height"] < tab.viewport_size["height"]
    assert [text.split()[0] for text in tab.locator(".findings li").all_inner_texts()] == ["Big", "Small"]
    assert tab.locator(".method p:visible").count() == 0

    dot = tab.locator(".answer:visible [aria-label^='<b>:']")
    (dot.tap if width < 500 else dot.hover)()
    assert tab.locator(".vg-tooltip.visible").inner_text() == "<b>: +10.0 pp (+8.0 to +12.0)"

    press(tab.get_by_role("link", name="All figures"))
    for drawn in tab.locator("figure").all():
        drawn.scroll_into_view_if_needed()
        assert settled(tab) and drawn.locator(".role-mark [aria-label]").count() == len(HOSTILE)
    assert (tab.title(), tab.locator("b").count(), fits(tab)) == ("Title", 0, True)


def test_a_table_shows_its_csv_file_and_keeps_its_order_and_search_in_the_address(page, open_in_browser):
    tab = open_in_browser(page, 360, "view=figures&at=game-dots--table")
    table = tab.locator("#game-dots--table")
    stored = pl.read_csv(page.parent / "tables/game-dots.csv").to_dicts()
    assert [row[2:4] for row in cells(table)] == [
        [number(row["estimate"], "pp"), interval(row, "pp")] for row in stored
    ]
    descending = ["1,000", "100", "20", "11", "9", "7", "5", "3"]
    for expected in (descending, descending[::-1]):
        press(table.get_by_role("button", name="Games"))
        assert [row[-1] for row in cells(table)] == expected

    table = tab.locator("#game-long--table")
    press(table.locator("summary"))
    table.get_by_role("searchbox").press_sequentially("RED")
    press(table.get_by_role("button", name=f"Show all {MOST_ROWS // 8} rows"))
    assert [row[0] for row in cells(table)] == ["[red]"] * (MOST_ROWS // 8)

    shared = open_in_browser(page, 1280, tab.url.partition("#")[2])
    assert [row[-1] for row in cells(shared.locator("#game-dots--table"))] == descending[::-1]
    press(shared.locator("#game-long--table summary"))
    assert {row[0] for row in cells(shared.locator("#game-long--table"))} == {"[red]"}


def test_filters_narrow_charts_and_tables_and_outlast_a_link(page, open_in_browser):
    tab = open_in_browser(page, 1280)
    assert drawn_names(tab) == HOSTILE
    press(tab.get_by_role("combobox", name="Players"), "End")
    assert (tab.locator(".answer:visible .words").inner_text(), drawn_names(tab)) == ("Of three", HOSTILE[1::2])
    press(tab.get_by_text("Sets", exact=True))
    press(tab.get_by_role("checkbox", name="<b>Old"), "Space")
    assert drawn_names(tab) == HOSTILE[3::2]
    press(tab.get_by_role("link", name="All figures"))
    tab.locator("#game-dots--table").scroll_into_view_if_needed()
    assert [row[0] for row in cells(settled(tab).locator("#game-dots--table"))] == HOSTILE[3::2]
    press(tab.get_by_role("link", name="Another game"))
    assert tab.locator(".chapter:visible").get_attribute("data-game") == "other"
    tab.go_back()
    assert not settled(tab).get_by_role("checkbox", name="<b>Old").is_checked()


def test_the_script_writes_figures_as_python_does(page, open_in_browser):
    values = [0, -1e-9, 0.0625, 0.125, -0.4375, 0.52249999, 1234.5678, -0.00049]
    cases = [(value, unit) for value in values for unit in get_args(Unit)]
    script = "cases => import('page/words.js').then(words => cases.map(one => words.number(...one)))"
    assert open_in_browser(page, 1280, "game=other").evaluate(script, cases) == [number(*case) for case in cases]


def test_a_new_page_removes_the_old_ones_tables_but_not_the_users(tmp_path):
    def write(*names):
        tables = [Table(name, name, pl.DataFrame({"a": [1]})) for name in names]
        write_page(tmp_path, "Title", [Chapter("game", "Game", sections=[Section("One", items=tables)])])

    write("old", "kept")
    (tmp_path / "tables/mine.csv").touch()
    write("kept", "new")
    assert {path.name for path in (tmp_path / "tables").iterdir()} == {"game-kept.csv", "game-new.csv", "mine.csv"}
