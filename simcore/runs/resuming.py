"""Going on with a stored run: what it remembers, and what must not have changed. Loads no numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.networks.files import absence, weights_of
from simcore.registry import definition
from simcore.runs.manifest import Manifest, recipe_of
from simcore.runs.plan import Plan, make_plans
from simcore.runs.store import read_manifests

_OPTIONS = {"seed": "--seed", "players": "--players", "decks": "--decks", "focus": "--decks", "events": "--events"}
_OPTIONS |= {"practice": "--practice"}


def stored_manifests(folder: str | Path | None, resume: bool) -> dict[str, Manifest]:
    """The manifests of the run that is to be resumed, if any."""
    if resume and folder is None:
        raise InputError("--resume needs the run's folder. Give it with --out.")
    return read_manifests(folder) if resume and folder is not None else {}


def plans_to_play(stored: dict[str, Manifest], note: Callable[[str], None], **options: Any) -> list[Plan]:
    """The plans for those options of `make_plans` that are not None. With none, they are the stored run's own."""
    given = {name: value for name, value in options.items() if value is not None}
    plans = [manifest.plan for manifest in stored.values()]
    if plans and not given:
        return plans
    remembered: dict[str, Any] = {"seed": plans[0].seed} if plans else {}
    made = make_plans(note=note, **remembered | given)
    if "agents" in given:
        return made
    return [replace(plan, agents=stored[plan.game].plan.agents) if plan.game in stored else plan for plan in made]


def as_practised(plan: Plan, manifest: Manifest | None) -> Plan:
    """A plan with the networks that a stored run has made of its own by practice, so that none is made again."""
    if manifest is None:
        return plan
    kept = manifest.plan.networks
    made = {one.digest: one for one in kept} | {weights_of(one, plan.game).origin: one for one in kept if one.content}
    agents = (
        replace(agent, network=agent.network and made.get(agent.network.digest, agent.network)) for agent in plan.agents
    )
    return replace(plan, agents=tuple(agents))


@contextmanager
def advising(advice: str, note: Callable[[str], None]) -> Iterator[None]:
    """Tell the user what to do next, if some work does not get to its end."""
    try:
        yield
    except BrokenPipeError:
        raise
    except BaseException:
        if advice:
            note(advice)
        raise


def how_to_resume(command: str, folder: Path | None) -> str:
    return f'What is finished is kept. To go on: {command} --resume --out "{folder}"'


def difference(manifest: Manifest, plan: Plan) -> str:
    """Why a plan would not continue a stored run, if it would not."""
    if reason := change_of_release(manifest):
        return f"{reason} Finish it with the install that began it, or start anew."
    stored = recipe_of(manifest.plan)
    given = recipe_of(plan)
    for key in stored | given:
        if stored.get(key) != given.get(key):
            where, old, new = _first_difference(_OPTIONS.get(key, key), stored.get(key), given.get(key))
            return (
                f"it was played with {where} = {_typed(old):.80}, and these options give {_typed(new):.80}. "
                "Repeat the first options, or give only --resume and --out."
            )
    return ""


def _typed(value: Any, separator: str = ",") -> str:
    """A value as it is written on the command line. Lists within a list are decks."""
    if isinstance(value, list) and value:
        return separator.join(_typed(item, "+") for item in value)
    return "none" if value in (None, []) else str(value)


def change_of_release(manifest: Manifest) -> str:
    """Why this install would play other games from a run's seed, if it would."""
    game = definition(manifest.plan.game)
    if manifest.behaviour_version != game.behaviour_version:
        return (
            f"it was played by Evenhand {manifest.product_version} under behaviour version "
            f"{manifest.behaviour_version}, and this release has {game.behaviour_version}, in which a seed gives "
            "other games."
        )
    installed = game.agent_data()
    if (stored := manifest.recipe.get("agent_data", installed)) != installed:
        where, old, new = _first_difference("agent_data", stored, installed)
        return f"it was played with {where} = {old!s:.80}, and this install's data files give {new!s:.80}."
    return next(filter(None, (absence(network, game.name) for network in manifest.plan.networks)), "")


def _first_difference(where: str, old: Any, new: Any) -> tuple[str, Any, Any]:
    if isinstance(old, dict) and isinstance(new, dict):
        key = next(key for key in old | new if key not in old or key not in new or old[key] != new[key])
        return _first_difference(f"{where}.{key}", old.get(key), new.get(key))
    if isinstance(old, list) and isinstance(new, list) and all(isinstance(item, dict) for item in old + new):
        names = [[item.get("name", index) for index, item in enumerate(items)] for items in (old, new)]
        if names[0] != names[1]:
            return where, names[0], names[1]
        index = next(index for index in range(len(old)) if old[index] != new[index])
        return _first_difference(f"{where}.{names[0][index]}", old[index], new[index])
    return where, old, new
