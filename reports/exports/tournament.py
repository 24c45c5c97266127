"""A tournament as JSON."""

import json

from analysis.agents.tournaments import Tournament


def tournament_json(result: Tournament) -> str:
    return json.dumps(vars(result) | {"matches": result.matches.to_dicts(), "ratings": result.ratings.to_dicts()})
