"""Using a page as a reader does."""

from reports.page.writing import page_html

_IDLE = """async () => {
    do {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    } while (document.body.ariaBusy !== "false");
}"""


def settled(tab):
    """Wait until the page has drawn all that is in sight."""
    tab.evaluate(_IDLE)
    return tab


def press(control, key="Enter"):
    control.press(key)
    settled(control.page)


def choose(tab, label, value):
    tab.locator(f"label:visible:has(select):has-text('{label}') select").first.select_option(value)
    settled(tab)


def visit(tab, address):
    tab.evaluate("address => { location.hash = address }", address)
    return settled(tab)


def cells(table):
    """The text of each row that is on show."""
    return table.locator("tbody tr").evaluate_all("rows => rows.map(row => [...row.cells].map(one => one.innerText))")


def fits(tab):
    return tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]


def page_of(chapter, folder):
    """A chapter's page without its files, which are slow to draw."""
    (folder / "index.html").write_text(page_html("Title", [chapter]), "utf-8")
    return folder / "index.html"
