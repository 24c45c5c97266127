"""A run's manifest: what decides its games, and how far it has got. Loads neither numba nor polars."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.networks.files import kept_content
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.version import VERSION

FORMAT_VERSION = 2
MANIFEST = "manifest.json"

# These keys may change as a run goes on. All others decide its games, and make up its identity.
_BOOKKEEPING = ("format_version", "product_version", "identity", "games", "finished", "tables", "goals")


@dataclass
class Manifest:
    plan: Plan
    recipe: dict[str, Any]  # All that decides the games, exactly as it is stored.
    games: int  # How many the run is to have.
    finished: int = 0  # Every game with a lower id has been stored at some time.
    tables: tuple[str, ...] = ()  # Known once a chunk has been played.
    goals: dict[str, Any] = field(default_factory=dict)  # What `--resume` must know besides, by "precision" or "study".
    product_version: str = VERSION
    format_version: int = FORMAT_VERSION

    @property
    def behaviour_version(self) -> int:
        return int(self.recipe["behaviour_version"])

    @cached_property
    def identity(self) -> str:
        """A digest of the recipe. Runs that share it have the same game under each `game_id`."""
        return hashlib.sha256(json.dumps(self.recipe, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def signed(self) -> bool:
        """Whether the run's files carry its identity. Those of format 1 do not."""
        return self.format_version > 1

    def text(self) -> str:
        kept = {name: getattr(self, name) for name in _BOOKKEEPING if self.signed or name != "identity"}
        return json.dumps(kept | self.recipe, indent=1) + "\n"

    def tables_at(self, start: int) -> list[str]:
        """The tables that the chunk from `start` has a file in. The first chunk has all, to give their columns."""
        return [table for table in self.tables if table != "events" or start < max(self.plan.events, 1)]


def recipe_of(plan: Plan) -> dict[str, Any]:
    """All that decides a plan's games in this release, with every weight of every agent that has them."""
    game = definition(plan.game)
    recipe = plan.to_json()
    agent_data = game.agent_data()
    rules = recipe.pop("rules")
    for agent in recipe["agents"]:
        if agent["kind"] != "random" and "network" not in agent:
            agent["weights"] = agent_data["weights"] | agent["weights"]
    return {"behaviour_version": game.behaviour_version, **recipe, "agent_data": agent_data, "rules": rules}


def read_manifest(folder: Path) -> Manifest:
    """The manifest in one game's folder. Raises InputError if it is damaged or has been edited."""
    path = folder / MANIFEST
    try:
        data: dict[str, Any] = json.loads(path.read_bytes())
        if data["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path} is from Evenhand {data['product_version']}. Upgrade from {VERSION} to read it.")
        if data["game"] != folder.name:
            raise InputError(f"{path} belongs in a folder named {data['game']}.")
        manifest = _parsed(data, folder)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(f"{path} is damaged, or is not the manifest of an Evenhand run.") from None
    if fault := _edit(manifest, data.get("identity")):
        raise InputError(
            f"{path} has been edited or damaged: {fault} Put it back as it was. "
            "To play under other rules, start a new run with --rules or --set."
        )
    return manifest


def _parsed(data: dict[str, Any], folder: Path) -> Manifest:
    recipe = {key: value for key, value in data.items() if key not in _BOOKKEEPING}
    defaults = definition(data["game"]).agent_data()["weights"]
    agents = [  # As a plan holds them, without the weights that are the defaults anyway.
        agent | {"weights": {name: value for name, value in agent["weights"].items() if value != defaults.get(name)}}
        for agent in recipe["agents"]
    ]
    tables = tuple(data["tables"])
    goals = dict(data.get("goals", {}))
    counts = data["games"], data["finished"], data["behaviour_version"], *_goal_counts(goals)
    if not all(type(count) is int and count >= 0 for count in counts) or not all(map(str.isidentifier, tables)):
        raise ValueError
    if (tables or data["finished"]) and not {"games", "seats"} <= set(tables):
        raise ValueError
    return Manifest(
        plan=Plan.from_json(recipe | {"agents": agents}, partial(kept_content, folder)),
        recipe=recipe,
        games=data["games"],
        finished=data["finished"],
        tables=tables,
        goals=goals,
        product_version=data["product_version"],
        format_version=data["format_version"],
    )


def _goal_counts(goals: dict[str, Any]) -> list[Any]:
    return [goals[name][key] for name, key in (("precision", "most"), ("study", "budget")) if name in goals]


def _edit(manifest: Manifest, identity: object) -> str:
    """A sentence on how a manifest is seen to have changed, or nothing."""
    if manifest.signed or identity is not None:
        unchanged = manifest.signed and identity == manifest.identity
        return "" if unchanged else "its rules, agents or options are not those that the games were played with."
    from simcore.runs.format_1 import impossibility

    return impossibility(manifest.plan)
