"""Charts, pages and terminal tables. Names load on first use."""

from simcore import _lazy

_HOMES = {
    "print_headline": "commands.headline",
    "write_report": "chapters.report",
}
__all__ = sorted(_HOMES)
__getattr__, __dir__ = _lazy(__name__, _HOMES)
