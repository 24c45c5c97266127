"""Rules, agents, and running batches of games into tables. Each name loads on first use, to keep start-up quick."""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "errors",
    "Plan": "plan",
    "make_plans": "plan",
    "Pool": "pool",
    "Progress": "pool",
    "play": "runner",
    "write_run": "runner",
    "Run": "store",
    "RunWarning": "store",
    "memory_run": "store",
    "open_run": "store",
    "Game": "stepping",
    "Batch": "stepping",
    "pettingzoo_env": "environment",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simcore' has no attribute '{name}'")
    return getattr(import_module(f"simcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
