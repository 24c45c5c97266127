"""How commands end: with a headline, and a page in a folder."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from reports.terminal.messages import note

if TYPE_CHECKING:
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run


def page_folder(out: Path | None, command: str, as_json: bool) -> AbstractContextManager[Path | None]:
    """The folder for a command's page. With `--json` there is none, unless `--out` names one."""
    from simcore.folders import results_folder

    return nullcontext() if as_json and out is None else results_folder(out, command)


def print_report_path(page: Path, as_json: bool = False) -> None:
    """With `--json`, standard output holds nothing but the JSON."""
    show = note if as_json else print
    show(f"Report: {page}")


def report_on(run: Run, pool: Pool) -> None:
    """Play the extra games that a run's report lacks, and write it."""
    from reports.chapters.report import play_extra_games, write_report

    with pool:
        play_extra_games(run, pool)
        print_report_path(write_report(run, pool=pool))


def conclude(run: Run, pool: Pool, with_report: bool = True) -> None:
    """Print the headline of a finished run, and write its report."""
    from simcore.runs.resuming import advising

    with advising(f'The run is finished and kept. For its report: evenhand report "{run.folder}"', note):
        print(f"Run: {run.folder} (seed {run.plan(run.games[0]).seed})", flush=True)
        from reports.terminal.headline import print_headline

        print_headline(run)
        if with_report:
            report_on(run, pool)
