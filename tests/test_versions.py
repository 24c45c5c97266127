"""The changelog's table of releases says which one can play a run's games again."""

import re
from pathlib import Path

from simcore.registry import GAMES, definition
from simcore.runs.manifest import FORMAT_VERSION
from simcore.version import VERSION


def test_a_new_format_or_behaviour_needs_a_new_release():
    changelog = (Path(__file__).parents[1] / "CHANGELOG.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d+\.\d+\.\d+)[^|]* \| (\d+) \| (\d+) \| (\d+) \|$", changelog, re.MULTILINE)
    versions = (VERSION, FORMAT_VERSION, *(definition(game).behaviour_version for game in GAMES))
    assert rows[0] == tuple(map(str, versions))
    assert len({release for release, *_ in rows}) == len(rows)
