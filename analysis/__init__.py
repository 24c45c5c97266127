"""Questions about runs: tables in, small frames of estimates out. Names load on first use."""

from importlib import import_module
from typing import Any

_HOMES = {
    "game_counts": "headline",
    "pair_rates": "headline",
    "round_values": "headline",
    "seat_advantage": "headline",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'analysis' has no attribute '{name}'")
    return getattr(import_module(f"analysis.{_HOMES[name]}"), name)
