"""Seeded games are the stored ones, with bounds checks and on the build that users get."""

import json

import pytest

from tests.digests import STORED
from tests.runs import start

SCRIPT = """
import json, numba
from tests.digests import digests
print(json.dumps([bool(numba.config.BOUNDSCHECK), digests()]))
"""


@pytest.mark.parametrize("checked", [True, False], ids=["bounds-checked", "as users get it"])
def test_no_game_has_changed(checked):
    process = start(program=("-c", SCRIPT), NUMBA_BOUNDSCHECK="1" if checked else None)
    printed, errors = process.communicate()
    assert process.returncode == 0, errors
    assert json.loads(printed) == [checked, json.loads(STORED.read_text("utf-8"))], "See tests/digests.py."
