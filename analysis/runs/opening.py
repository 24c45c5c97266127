"""Letting a function of a run take the run's folder too."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from simcore.runs.store import open_run

T = TypeVar("T")


def taking_folders(function: Callable[..., T]) -> Callable[..., T]:
    """The function, which now opens a path that is given as its `run`. One without that parameter stays as it is."""
    if next(iter(inspect.signature(function).parameters)) != "run":
        return function

    @wraps(function)
    def opened(run: Any, *arguments: Any, **options: Any) -> T:
        return function(open_run(os.fspath(run)) if isinstance(run, str | os.PathLike) else run, *arguments, **options)

    return opened
