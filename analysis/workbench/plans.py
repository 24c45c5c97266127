"""The plans of `whatif` and `sweep`, from options as people give them. Loads no numba."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from simcore.errors import InputError
from simcore.game import Change, Rules
from simcore.inputs.checking import faction_name
from simcore.inputs.names import fold
from simcore.inputs.options import lists_expansions, parse_expansions, parse_set, parse_value, read_requests
from simcore.registry import definition
from simcore.runs.plan import Plan, check_plan, make_plans

LEAST_GAMES = 100  # With fewer, a paired interval means little.
MOST_VALUES = 50
_STANDING = ("name", "core", "set", "stands_in")  # The keys that give a faction its place in the rules.
_RANGE = re.compile(r"(-?\d{1,9})\s*(?:\.\.\.?|…|to|[-–])\s*(-?\d{1,9})(?:\s*(?::|by|step)\s*(\d{1,9}))?")


class Sweep(NamedTuple):
    name: str
    values: list[Any]
    before: Plan
    plans: list[Plan]  # One for each value.


def _versions(files: Sequence[Path], factions: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The faction files before and after. Two `--faction` files with one name are its two versions."""
    old = dict[str, Path]()
    new = dict[str, Path]()
    for path in factions:
        name = fold(faction_name(path) or str(path))
        old.setdefault(name, path)
        new[name] = path
    return [*old.values(), *files[:-1]], [*new.values(), *files[-1:]]


def whatif_plans(
    files: Sequence[Path] = (),
    *,
    rules_file: Path | None = None,
    sets: Sequence[str] = (),
    faction_files: Sequence[Path] = (),
    baseline: Path | None = None,
    expansions: str | Sequence[str] | None = None,
    note: Callable[[str], None] = lambda text: None,
    **options: Any,
) -> list[tuple[Plan, Plan]]:
    """The plans before and after, for each game. `files` are a rules file, or an old and a new faction file."""
    versions = [path for path in files if faction_name(path) is not None]
    changes = [path for path in (*files, rules_file) if path is not None and path not in versions]
    if len(changes) > 1 or len(versions) > 2:
        raise InputError("Give at most one rules file, and at most two versions of a faction: the old, then the new.")
    old_files, new_files = _versions(versions, faction_files)
    new_file = changes[0] if changes else None
    old_list = _listed_expansions(baseline, ()) if expansions is None else []
    if old_list:
        expansions = [*old_list, *_listed_expansions(new_file, sets)]
    judged = {name: str(path) for path in versions[-1:] if (name := faction_name(path))}
    options.update(sets=sets, faction_files=new_files, named=judged, note=note)
    pairs = []
    for after in make_plans(rules_file=new_file, expansions=expansions, **options):
        game = definition(after.game)
        loaded = game.expansions(after.rules)  # Both sides get the built-in factions of either.
        if len(versions) == 1:  # It may be a new version of an expansion's faction.
            loaded += [name for name in game.expansion_factions() if fold(name) in map(fold, judged)]
        (before,) = make_plans(game=after.game, rules_file=baseline, faction_files=old_files, expansions=loaded)
        if baseline is not None:
            options.update(game=after.game, seed=after.seed)
            (after,) = make_plans(rules_file=new_file or baseline, expansions=game.expansions(before.rules), **options)
        before = replace(after, rules=aligned(before.rules, after.rules))
        check_plan(before)
        pairs.append((before, after))
    return pairs


def _listed_expansions(rules_file: Path | None, sets: Sequence[str]) -> list[str]:
    listings = filter(lists_expansions, (request.change for request in read_requests(rules_file, sets)))
    return [word for change in listings for word in parse_expansions(change.value, change.place)]


def aligned(old: Rules, new: Rules) -> Rules:
    """The old rules with a renamed faction under its new name, so that both give the same seatings."""
    before, after = ({faction["name"]: faction for faction in rules.get("factions", ())} for rules in (old, new))
    gone = [name for name in before if name not in after]
    come = [name for name in after if name not in before]
    if len(gone) != len(come) or len(come) > 1:
        raise InputError(
            f"{(come or gone)[-1]} is in only one of the two sets of rules, so they cannot share their deals. "
            "Give two versions of it, the old one first, or judge it alone with `evenhand review`."
        )
    if come:
        before[come[0]] = before[gone[0]]
    if not after:
        return old
    pool = {"pool": new["pool"]} if "pool" in new else {}
    return old | pool | {"factions": [in_place_of(before[name], after[name]) for name in after]}


def in_place_of(version: dict[str, Any], faction: dict[str, Any]) -> dict[str, Any]:
    """Another version of a faction, under the name and in the set that this one has."""
    own = {key: value for key, value in version.items() if key not in _STANDING}
    return own | {key: faction[key] for key in _STANDING if key in faction}


def _values(words: Sequence[str]) -> list[Any]:
    values: list[Any] = []
    for word in words:
        if found := _RANGE.fullmatch(word.strip()):
            first = int(found[1])
            last = int(found[2])
            step = int(found[3] or 1)
            if first > last or not step:
                raise InputError(f"'{word}' is not a range. Write it from low to high, as in 1..5 or 10..30:5.")
            values += range(first, last + 1, step)[: MOST_VALUES + 1]
        elif len(words) == 1 and not word.lstrip().startswith("["):
            value = parse_value(word)
            values += value if isinstance(value, list) else [value]
        else:
            values.append(parse_value(word.strip(", ")))
    values = [value for place, value in enumerate(values) if value not in values[:place]]
    if not 2 <= len(values) <= MOST_VALUES:
        raise InputError(f'A sweep takes 2 to {MOST_VALUES} different values, as in "Zapbot.power" 1..4, or 1 2 5.')
    return values


def sweep_plans(words: Sequence[str], *, sets: Sequence[str] = (), **options: Any) -> Sweep:
    """The plans for a name and its values: "Zapbot.power" and "1..4", or "Zapbot.power=1,2,4"."""
    name, *given = words
    if not given and "=" in name:
        name, _, rest = name.rpartition("=")
        given = [rest]
    values = _values(given)
    first = f"{name}={json.dumps(values[0], default=str)}"
    plan, *others = make_plans(sets=[*sets, first], **options)
    if others:
        raise InputError(f"Both games have {name}. Choose one with --game.")
    game = definition(plan.game)
    options.update(game=plan.game, seed=plan.seed, expansions=game.expansions(plan.rules))
    (before,) = make_plans(sets=sets, **options)
    change = parse_set(first).change
    changes = [Change(change.owner, change.setting, value, f"The sweep of {name}") for value in values]
    plans = [replace(before, rules=game.amend(before.rules, [change])) for change in changes]
    for plan in plans:
        check_plan(plan)
    return Sweep(name, values, before, plans)
