"""The manual against the product: its generated pages, links, commands, examples and codes."""

import re
import shlex
from pathlib import Path

import pytest
import typer.main
from markdown_it import MarkdownIt

import cli
from simcore.smash_up.kernels.codes import Choice, Phase
from tests.docs import reference

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def code_blocks(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def links(page):
    parts = [part for token in tokens(page) for part in token.children or ()]
    return [part.attrs.get("href") or part.attrs["src"] for part in parts if part.type in ("link_open", "image")]


def anchors(page):
    """Those that GitHub gives the page's headings."""
    found = tokens(page)
    headings = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", reference.PAGES)
def test_generated_pages_are_up_to_date(page):
    pytest.importorskip("pettingzoo")
    written = (reference.FOLDER / page).read_text("utf-8")
    assert written == reference.text_of(page), "Run: python -m tests.docs.reference"


def test_every_relative_link_resolves():
    relative = [(page, link) for page in PAGES for link in links(page) if "://" not in link]
    assert relative
    assert [(page.name, link) for page, link in relative if not resolves(page, link)] == []


def test_every_page_that_the_source_names_exists():
    folders = [ROOT / name for name in ("simcore", "analysis", "reports", "benchmarks")]
    sources = [path for folder in folders for suffix in ("py", "toml") for path in folder.rglob(f"*.{suffix}")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_command_shown_has_valid_options():
    commands = typer.main.get_command(cli.app).commands
    blocks = [block for page in PAGES for block in code_blocks(page, "")]
    lines = re.findall(r"(?m)^(?:evenhand |(?=simulate ))(\w.*)", "".join(blocks))
    assert lines
    for line in lines:
        name, *arguments = shlex.split(line, comments=True)
        commands[name].make_context(name, arguments)  # Raises on an unknown option or a missing argument.


def test_the_python_examples_run(tmp_path, monkeypatch):
    pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    examples = code_blocks(DOCS / "python-api.md", "python")
    assert len(examples) >= 4
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize(("title", "codes"), [("Phases", Phase), ("Kinds", Choice)], ids=["phases", "kinds"])
def test_smash_ups_codes_keep_the_numbers_that_the_manual_lists(title, codes):
    paragraphs = (DOCS / "reference" / "observations.md").read_text("utf-8").split("\n\n")
    (paragraph,) = [text for text in paragraphs if text.startswith(title)]
    listed = {name.upper(): int(number) for number, name in re.findall(r"(\d+) `(\w+)`", paragraph)}
    assert listed == {name: getattr(codes, name) for name in dir(codes) if name.isupper()}
