"""Advice on a draft as JSON."""

from __future__ import annotations

import json

from analysis.smash_up.draft_evidence import rests_on_games
from analysis.smash_up.extras import RacedDraft
from analysis.smash_up.race import open_lines


def draft_json(raced: RacedDraft) -> str:
    opening, present, loops = raced
    data = {
        "method": "table" if rests_on_games(present) else "model",
        "exact": present.exact,
        "settled": not present.swamped and not len(open_lines(present)),
        "loops": loops,
        "advice": present.advice().to_dicts(),
        "crib_sheet": opening.advice().to_dicts(),
    }
    return json.dumps(data, indent=2)
