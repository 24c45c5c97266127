"""The manual against the product."""

import re
from pathlib import Path

import pytest

import analysis
import reports
from simcore.agents.naming import strategies
from simcore.registry import GAMES

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("package", [analysis, reports])
def test_every_public_name_loads_and_is_documented(package):
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    for name in package.__all__:
        assert callable(getattr(package, name))
        assert re.search(rf"\b{name}\(", manual), name


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_strategy_is_documented(game):
    page = (DOCS / "agents.md").read_text("utf-8")
    for name in strategies(game):
        assert f"`{name}`" in page


def test_the_python_examples_run(tmp_path, monkeypatch):
    pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (DOCS / "python-api.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) >= 4
    for example in examples:
        exec(example, {})
