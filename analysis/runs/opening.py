"""Letting a function of a run take the run's folder too."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from simcore.runs.store import Run, open_run

Others = ParamSpec("Others")
Result = TypeVar("Result")
RunOrFolder = Run | str | os.PathLike[str]


def taking_folders(
    function: Callable[Concatenate[Run, Others], Result],
) -> Callable[Concatenate[RunOrFolder, Others], Result]:
    """The function, which now opens a path that is given as its `run`."""

    @wraps(function)
    def opened(run: RunOrFolder, *arguments: Others.args, **options: Others.kwargs) -> Result:
        if isinstance(run, str | os.PathLike):
            run = open_run(os.fspath(run))
        return function(run, *arguments, **options)

    return opened
