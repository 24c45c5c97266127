"""Digests of seeded games with all their events. A refactoring or a speed-up must leave them as they are.

After a change that is meant to alter games, raise that game's behaviour version and run `python -m tests.digests`.
"""

import json
from importlib.resources import files
from pathlib import Path

from simcore import make_plans
from simcore.registry import GAMES, definition
from simcore.runs.bench import digest

STORED = Path(__file__).parent / "stored/digests.json"
GAMES_BY_AGENT = {"random": 100, "heuristic": 40, "heuristic-search:8": 2, "instinct": 20, "learned": 10, "search:4": 1}
EXAMPLE_DECKS = ("Colossi+Wizards", "Hermits+Pirates", "Puppeteers+Zombies")  # Each meets the whole field.


def _cases():
    for game in GAMES:
        for players in definition(game).player_counts:
            yield f"{game}, {players} players", {"game": game, "players": players}
    examples = sorted(map(str, files("simcore.smash_up").joinpath("examples").iterdir()))
    for deck in EXAMPLE_DECKS:
        yield f"smash-up, {deck}", {"decks": deck, "faction_files": examples}
    for players in (2, 4):
        yield f"smash-up, all expansions, {players} players", {"players": players, "expansions": "all"}


def digests():
    found = {f"{game}, behaviour version": definition(game).behaviour_version for game in GAMES}
    for name, options in _cases():
        for agent, games in GAMES_BY_AGENT.items():
            (plan,) = make_plans(agents=agent, seed=1, **options)
            found[f"{name}, {agent}"] = digest(plan, games)
    return found


if __name__ == "__main__":
    STORED.write_text(json.dumps(digests(), indent=1) + "\n", encoding="utf-8")
