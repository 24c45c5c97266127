"""Questions about runs: tables in, small frames of estimates out. Names load on first use."""

from functools import cache
from typing import Any

from simcore import _lazy

_HOMES = {
    "comebacks": "smiley_face.figures",
    "gift_effects": "smiley_face.figures",
    "hand_card_values": "smiley_face.figures",
    "opening_luck": "smiley_face.figures",
    "round_card_effects": "smiley_face.figures",
    "round_card_values": "smiley_face.figures",
    "settling": "smiley_face.figures",
    "support_counts": "smiley_face.figures",
    "support_returns": "smiley_face.figures",
    "void_rounds": "smiley_face.figures",
    "winning_suit_ranks": "smiley_face.figures",
    "base_favourites": "smash_up.cards",
    "base_figures": "smash_up.cards",
    "blank_values": "smash_up.blanks",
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
    "equilibrium": "smash_up.equilibrium",
    "matchups": "smash_up.matchups",
    "counters": "smash_up.strength",
    "faction_strengths": "smash_up.strength",
    "pair_strengths": "smash_up.strength",
    "synergies": "smash_up.strength",
    "run_study": "studies.running",
    "tournament": "agents.tournaments",
    "tune": "agents.tuning",
    "game_counts": "runs.headline",
    "pair_rates": "runs.headline",
    "round_values": "runs.headline",
    "seat_advantage": "runs.headline",
}
__all__ = sorted(_HOMES)
_load, __dir__ = _lazy(__name__, _HOMES)


@cache
def __getattr__(name: str) -> Any:
    function = _load(name)
    from analysis.runs.opening import taking_folders

    return taking_folders(function)
