"""`evenhand report`: the page on a stored run."""

from reports.commands.finishing import report_on
from reports.commands.options import RunArgument, SchedulerOption, WorkersOption
from reports.commands.playing import pool_for


def report(folder: RunArgument, workers: WorkersOption = None, scheduler: SchedulerOption = None) -> None:
    """Write DIR/report/index.html, with its charts and CSV tables, after any extra games that it needs."""
    from simcore.runs.store import open_run

    report_on(open_run(folder), pool_for(workers, scheduler))
