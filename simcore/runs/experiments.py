"""The plans of an experiment on the rules, from options as people give them. Loads no numba."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from simcore.errors import InputError
from simcore.game import Change, Rules, definition
from simcore.inputs.names import candidates, fold, match
from simcore.inputs.options import parse_set, parse_value
from simcore.inputs.userfiles import read_toml
from simcore.runs.plan import Plan, check_plan, make_plans
from simcore.runs.single_table import single_plan
from simcore.saving import LOCK, dated_folder, expanded, locked

LEAST_GAMES = 100  # With fewer, a paired interval means little.
MOST_VALUES = 50
_RANGE = re.compile(r"(-?\d{1,9})\s*(?:\.\.\.?|…|to|[-–])\s*(-?\d{1,9})(?:\s*(?::|by|step)\s*(\d{1,9}))?")


class Sweep(NamedTuple):
    name: str
    values: list[Any]
    before: Plan
    plans: list[Plan]  # One for each value.


def faction_name(path: str | Path) -> str | None:
    """The name in a faction file, or None for another kind of file."""
    data = read_toml(path).data
    keys = [candidates(key, data) for key in ("name", "card")]
    return str(data[keys[0][0]]) if all(keys) else None


def _versions(files: Sequence[Path], factions: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The faction files before and after. Two `--faction` files with one name are its two versions."""
    old, new = dict[str, Path](), dict[str, Path]()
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
    note: Callable[[str], None] = lambda text: None,
    **options: Any,
) -> list[tuple[Plan, Plan]]:
    """The plans before and after, for each game. `files` are a rules file, or an old and a new faction file."""
    versions = [path for path in files if faction_name(path) is not None]
    changes = [path for path in (*files, rules_file) if path is not None and path not in versions]
    if len(changes) > 1 or len(versions) > 2:
        raise InputError("Give at most one rules file, and at most two versions of a faction: the old, then the new.")
    old_files, new_files = _versions(versions, faction_files)
    changed: dict[str, Any] = {"rules_file": changes[0] if changes else None, "sets": sets}
    pairs = []
    for after in make_plans(faction_files=new_files, note=note, **changed, **options):
        (before,) = make_plans(game=after.game, rules_file=baseline, faction_files=old_files, agents="random")
        if baseline is not None and not changes:
            (again,) = make_plans(game=after.game, rules_file=baseline, sets=sets, faction_files=new_files)
            after = replace(after, rules=again.rules)
        before = replace(after, rules=aligned(before.rules, after.rules))
        check_plan(before)
        pairs.append((before, after))
    return pairs


def aligned(old: Rules, new: Rules) -> Rules:
    """The old rules with a renamed faction under its new name, so that both give the same seatings."""
    before, after = ({faction["name"]: faction for faction in rules.get("factions", ())} for rules in (old, new))
    gone, come = ([name for name in one if name not in other] for one, other in ((before, after), (after, before)))
    if len(gone) != len(come) or len(come) > 1:
        raise InputError(
            f"{(come or gone)[-1]} is in only one of the two games, so they cannot be played on the same deals. "
            "Give two versions of it, the old one first, or judge it alone with `evenhand review`."
        )
    if come:
        before[come[0]] = before[gone[0]] | {"name": come[0]}
    return old | {"factions": [before[name] for name in after]} if after else old


def _values(words: Sequence[str]) -> list[Any]:
    values: list[Any] = []
    for word in words:
        if found := _RANGE.fullmatch(word.strip()):
            first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
            if first > last or not step:
                raise InputError(f"'{word}' is not a range. Write it from low to high, as in 1..5 or 10..30:5.")
            values += range(first, last + 1, step)[: MOST_VALUES + 1]
        elif len(words) == 1 and not word.lstrip().startswith("["):
            values += value if isinstance(value := parse_value(word), list) else [value]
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
    options.update(game=plan.game, seed=plan.seed)
    (before,) = make_plans(sets=sets, **options)
    change, game = parse_set(first).change, definition(plan.game)
    changes = [Change(change.owner, change.setting, value, f"The sweep of {name}") for value in values]
    plans = [replace(before, rules=game.amend(before.rules, [change])) for change in changes]
    for plan in plans:
        check_plan(plan)
    return Sweep(name, values, before, plans)


def differences(old: Any, new: Any, where: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value that differs between two sets of rules: where it is, and what it was and is. None means absent."""
    if old == new:
        return
    if all(isinstance(one, list) and one and all(isinstance(x, dict) for x in one) for one in (old, new)):
        old, new = ({str(x.get("name", at)): x for at, x in enumerate(one, 1)} for one in (old, new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield where, old, new
        return
    for key in old | new:
        inner = where if key in ("factions", "card", "base") else f"{where} {'game' if key == 'settings' else key}"
        yield from differences(old.get(key), new.get(key), inner.strip())


def new_folder(out: Path | None, command: str) -> Path:
    """An empty folder for a command's results: `out`, or a new dated one in ./runs. Nothing is overwritten."""
    folder = expanded(out or "runs")
    try:
        if out is None:
            folder = dated_folder(folder, f"{command}_")
        folder.mkdir(parents=True, exist_ok=True)
        _check_unused(folder)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}. Choose another --out.") from None
    return folder


@contextmanager
def results_folder(out: Path | None, command: str) -> Iterator[Path]:
    """A `new_folder` that no other command can take meanwhile. A dated one is removed if it stays empty."""
    folder = new_folder(out, command)
    try:
        with locked(folder):
            _check_unused(folder)  # Another command may have had the lock in between.
            yield folder
    finally:
        with suppress(OSError):
            if out is None and not _contents(folder):
                (folder / LOCK).unlink(missing_ok=True)
                folder.rmdir()


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name != LOCK]


def _check_unused(folder: Path) -> None:
    if _contents(folder):
        raise InputError(f"{folder} already holds files. Choose another --out.")


def review_plans(
    file: Path, previous: Path | None, *, faction_files: Sequence[Path] = (), **options: Any
) -> tuple[str, Plan, Plan | None]:
    """A faction's name, the plan with it, and the same plan with its earlier version."""
    names = [faction_name(path) for path in (file, previous) if path is not None]
    for path, name in zip((file, previous), names, strict=False):
        if name is None:
            raise InputError(f"{path} is not a faction file, with a name and cards. `evenhand new faction` writes one.")
    plan = single_plan("smash-up", faction_files=[*faction_files, file], **options)
    if len(plan.agents) > 1 or plan.agents[0].kind != "heuristic":
        raise InputError("--agents: a review takes one agent: the heuristic, a strategy or a weights file.")
    name = match(str(names[0]), definition(plan.game).factions(plan.rules), "faction")
    if previous is None:
        return name, plan, None
    # Changes apply to the present version alone, which may have cards that the earlier one lacks.
    old = single_plan("smash-up", faction_files=[previous]).rules["factions"]
    (earlier,) = [
        faction for faction in old if faction["name"] == match(str(names[1]), (f["name"] for f in old), "faction")
    ]
    factions = [earlier | {"name": name} if one["name"] == name else one for one in plan.rules["factions"]]
    return name, plan, replace(plan, rules=plan.rules | {"factions": factions})
