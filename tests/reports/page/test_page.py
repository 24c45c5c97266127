"""The page's framework: users' text stays text, and the page works in a real browser."""

import csv
import shutil
from xml.etree import ElementTree

import polars as pl
import pytest

from analysis.statistics.estimates import with_estimates
from analysis.statistics.verdicts import Result
from reports.page import charts
from reports.page.parts import Chapter, Finding, Section, Story, Table, Verdict
from reports.page.writing import write_page
from reports.wording.words import figure, listing
from simcore.errors import InputError

HOSTILE = ["<b>", "=1+1", "$x^$", "[red]", "../x", "笑臉", "_under", "</table><script>document.title='x'</script>"]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    keys = pl.DataFrame({"name": HOSTILE, "games": [9, 100, 1000, 20, 3, 5, 7, 11]})
    frame = with_estimates(keys, [0.1, -0.2, 0.03, 0.4, -0.05, 0.0, 0.02, 0.3], [0.01] * 8)
    look = {"axis": "Effect", "unit": "pp"}
    items = [
        charts.dots("dots", HOSTILE[2], frame, row="name", **look),
        charts.lines("lines", "Lines", frame, x="games", x_axis="Games", series="name", **look),
        Table("dots", "The table", frame, "pp"),
        Table("long", "A long table", pl.concat([frame] * 100), "pp"),
    ]
    chapter = Chapter("game", "A game", sections=[Section("All", HOSTILE[7], items)])
    chapter.findings = [Finding("Small <b>", 0.01, "dots"), Finding("Big", 0.2, "long", 7, "key")]
    chapter.verdicts = [Verdict("id", "<b>claim", Result.UNDECIDED, "figure", "rule", "more games")]
    chapter.stories = [Story(7, "<b>", [f"<b>move {step}" for step in range(300)], 200)]
    return write_page(tmp_path_factory.mktemp("page"), "Title", [chapter])


def test_a_spreadsheet_finds_no_formula_and_numbers_stay_numbers(page):
    with (page.parent / "tables/game-dots.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [name.replace("=1+1", "'=1+1") for name in HOSTILE]
    assert rows[1]["estimate"] == "-0.2"
    assert len(pl.read_csv(page.parent / "tables/game-long.csv")) == 800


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


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_works_alone_in_a_browser(page, open_in_browser, tmp_path, width):
    tab = open_in_browser(shutil.copy(page, tmp_path), width)
    assert (tab.title(), tab.locator("b").count()) == ("Title", 0)
    assert [text.split()[0] for text in tab.locator(".findings li").all_inner_texts()] == ["Big", "Small"]

    table = tab.locator("#game-dots--table")
    ascending = ["3", "5", "7", "9", "11", "20", "100", "1,000"]
    for expected in (ascending, ascending[::-1]):
        table.get_by_role("button", name="games").click()
        assert table.locator("td:last-child").all_inner_texts() == expected
    table.get_by_role("button", name="estimate").click()
    assert table.locator("tbody tr").first.locator("td").all_inner_texts()[:2] == ["=1+1", "-20.0"]

    tab.get_by_role("link", name="a typical game").click()
    mark = tab.locator("mark")
    assert mark.inner_text().startswith("<b>move 200")
    assert 0 < mark.bounding_box()["y"] < tab.viewport_size["height"]


def test_a_new_page_removes_the_old_ones_tables_but_not_the_users(tmp_path):
    def write(*names):
        tables = [Table(name, name, pl.DataFrame({"a": [1]})) for name in names]
        write_page(tmp_path, "Title", [Chapter("game", "Game", sections=[Section("One", items=tables)])])

    write("old", "kept")
    (tmp_path / "tables/mine.csv").touch()
    write("kept", "new")
    assert {path.name for path in (tmp_path / "tables").iterdir()} == {"game-kept.csv", "game-new.csv", "mine.csv"}
