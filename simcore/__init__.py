"""Rules, agents, and running batches of games into tables. Each name loads on first use, to keep start-up quick."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "errors",
    "Plan": "runs.plan",
    "make_plans": "runs.plan",
    "Pool": "runs.pool",
    "Progress": "runs.pool",
    "play": "runs.runner",
    "write_run": "runs.runner",
    "Run": "runs.store",
    "RunWarning": "runs.store",
    "memory_run": "runs.store",
    "open_run": "runs.store",
    "Game": "stepping.batch",
    "Batch": "stepping.batch",
    "pettingzoo_env": "stepping.environment",
}

__all__ = list(_HOMES)


def _lazy(package: str, homes: dict[str, str]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, from the module that each of its public names lives in."""

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return load, lambda: list(homes)


__getattr__, __dir__ = _lazy(__name__, _HOMES)
