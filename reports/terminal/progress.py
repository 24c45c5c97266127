"""The progress bar, on standard error. No text is ever read as markup."""

from __future__ import annotations

import sys
import time
from datetime import timedelta
from typing import TYPE_CHECKING

from reports.terminal.messages import note, plain
from simcore.runs.pool import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

LOG_SECONDS = 10  # Between lines, where standard error is a file or a pipe.


class TerminalProgress(Progress):
    """A bar on a terminal, and a line now and then elsewhere. With `totals`, each batch leaves a line behind."""

    def __init__(self, totals: bool = False) -> None:
        self._totals = totals
        self._bar: Bar | None = None
        self._logged = time.monotonic()

    def note(self, text: str) -> None:
        note(text)

    def begin(self, label: str, total: int, done: int) -> None:
        self._label, self._total = label, total
        self._earlier = self._done = done
        self._began = time.monotonic()
        if self._totals:
            self._logged = self._began
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, TextColumn
            from rich.progress import Progress as Bar

            name, status = (TextColumn(form, markup=False) for form in ("{task.fields[label]}", "{task.description}"))
            self._bar = Bar(
                name, BarColumn(20), status, console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._task = self._bar.add_task(self._status(), total=total, completed=done, label=plain(label))
            self._bar.start()

    def advance(self, games: int) -> None:
        self._done += games
        if self._bar:
            self._bar.update(self._task, completed=self._done, description=self._status())
        elif time.monotonic() > self._logged + LOG_SECONDS and self._done < self._total:
            self._log()

    def end(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
        if self._totals:
            self._log()

    def _log(self) -> None:
        note(f"{self._label}: {self._status()}")
        self._logged = time.monotonic()

    def _status(self) -> str:
        status = f"{self._done:,}/{self._total:,} games"
        elapsed = max(time.monotonic() - self._began, 1e-9)
        if not (rate := (self._done - self._earlier) / elapsed):
            return status
        left = (self._total - self._done) / rate
        clock = f"{timedelta(seconds=round(left))} left" if left else f"in {timedelta(seconds=round(elapsed))}"
        decimals = 0 if rate >= 10 else 2
        return f"{status}, {rate:,.{decimals}f}/s, {clock}"
