"""Questions about runs: tables in, small frames of estimates out. Names load on first use."""

from importlib import import_module
from typing import Any

_HOMES = {
    "base_favourites": "smash_up.cards",
    "base_figures": "smash_up.cards",
    "card_use": "smash_up.cards",
    "card_values": "smash_up.cards",
    "compare": "smash_up.compare",
    "draft_advice": "smash_up.draft",
    "draft_outcome": "smash_up.draft",
    "faction_rates": "smash_up.flow",
    "game_flow": "smash_up.flow",
    "undoing": "smash_up.flow",
    "vp_sources": "smash_up.flow",
    "cycles": "smash_up.matchups",
    "equilibrium": "smash_up.matchups",
    "matchups": "smash_up.matchups",
    "counters": "smash_up.strength",
    "faction_strengths": "smash_up.strength",
    "pair_strengths": "smash_up.strength",
    "synergies": "smash_up.strength",
    "run_study": "study",
    "tournament": "tournaments",
    "tune": "tuning",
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
