"""Charts, pages and terminal tables. Names load on first use."""

from importlib import import_module
from typing import Any

_HOMES = {
    "print_headline": "headline",
    "write_report": "report",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'reports' has no attribute '{name}'")
    return getattr(import_module(f"reports.{_HOMES[name]}"), name)
