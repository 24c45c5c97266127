"""A comparison of decks as JSON."""

import json

from analysis.smash_up.compare import Comparison
from reports.exports.rows import json_rows


def comparison_json(result: Comparison) -> str:
    """Shares run from 0 to 1. The bounds of an unbounded interval are null."""
    data = {
        "players": result.plan.players[0],
        "seed": result.plan.seed,
        "agents": [agent.name for agent in result.plan.agents],
        "games": result.games,
        "capped": result.capped,
        "surveyed": result.surveyed,
        "precision_reached": result.reached,
        "loops": result.loops,
        "overall": json_rows(result.overall),
        "rates": json_rows(result.rates),
        "extremes": json_rows(result.extremes),
        "seats": json_rows(result.seats),
        "margins": json_rows(result.margins),
        "cards": json_rows(result.cards),
        "timing": json_rows(result.timing),
    }
    return json.dumps(data, indent=2)
