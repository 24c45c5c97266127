"""Fixtures of the commands' tests."""

import pytest

from reports.terminal.progress import TerminalProgress
from tests.reports.commands.running import QUICK, printed_by


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def ctrl_c(monkeypatch):
    """The next command is interrupted when it finishes its first chunk."""
    advance = TerminalProgress.advance

    def interrupt(progress, games):
        monkeypatch.setattr(TerminalProgress, "advance", advance)
        raise KeyboardInterrupt

    monkeypatch.setattr(TerminalProgress, "advance", interrupt)


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study") / "a study"
    levels = "random,random:never=mulligan"
    printed_by("study", "--game", "smash-up", "--budget", "8k", "--levels", levels, "--out", folder, *QUICK)
    return folder
