import time
from pathlib import Path

import pytest

from simcore import InputError
from simcore.folders import results_folder


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_commands_that_start_in_one_second_get_a_folder_each(monkeypatch):
    monkeypatch.setattr(time, "strftime", lambda form: "now")
    with results_folder(None, "whatif") as first, results_folder(None, "whatif") as second:
        assert first != second
        (first / "index.html").touch()
    assert list(Path("runs").iterdir()) == [first]


def test_a_named_folder_serves_one_command_at_a_time_and_again_if_it_stays_empty():
    second = results_folder(Path("mine"), "sweep")
    with results_folder(Path("mine"), "whatif"), pytest.raises(InputError, match="Another process"), second:
        pass
    with results_folder(Path("mine"), "sweep") as folder:
        assert folder == Path("mine")
