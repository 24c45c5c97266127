"""What a patch must keep to, whatever its target."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from analysis.workbench.balance.dials import labels
from simcore.errors import InputError
from simcore.game import Dial, Patch
from simcore.inputs.names import match


@dataclass(frozen=True)
class Limits:
    most: Mapping[Dial, int] = field(default_factory=dict)
    rising: Sequence[Dial] = ()  # Numbers of which none may be below the one before. Some may be locked.
    words: str = ""  # To follow the target's.

    def reaches(self, dial: Dial, value: int) -> bool:
        return value <= self.most.get(dial, value)

    def allows(self, patch: Patch) -> bool:
        chain = [patch.get(dial, dial.value) for dial in self.rising]
        return chain == sorted(chain) and all(self.reaches(dial, value) for dial, value in patch.items())


NO_LIMITS = Limits()


def _capped(free: Sequence[Dial], given: str) -> dict[Dial, int]:
    """The numbers that one `--most` covers, such as "4" or "Zapbot.power=3"."""
    name, _, number = given.rpartition("=")
    if not re.fullmatch(r"\s*-?[0-9]{1,6}\s*", number):
        raise InputError(f"--most takes a whole number, or a name and one, as in 4 or Zapbot.power=3, not '{given}'.")
    covered = list(free)
    if name.strip():
        known = [label for dial in free for label in labels(dial)]
        meant = match(name, known, "editable card, faction, number or round", "--most")
        covered = [dial for dial in free if meant in labels(dial)]
    for dial in covered:
        if dial.value > int(number):
            raise InputError(
                f"--most {given}: {dial.card} has {dial.setting} {dial.value} already. "
                "Lower it with --set, or --lock it."
            )
    return dict.fromkeys(covered, int(number))


def _rounds(every: Sequence[Dial]) -> list[Dial]:
    rounds = [dial for dial in every if not dial.faction]
    if not rounds:
        raise InputError("--rising is about Smiley Face's round values. Give --comeback or --shared-wins with it.")
    for earlier, later in pairwise(rounds):
        if later.value < earlier.value:
            raise InputError(
                f"--rising: {later.card} is worth less than {earlier.card} already. "
                "Start from values that never fall, with --set game.round_points=..."
            )
    return rounds


def read_limits(every: Sequence[Dial], free: Sequence[Dial], most: Sequence[str], rising: bool) -> Limits:
    """From `--most` and `--rising`. The rules must keep to them already. Raises InputError."""
    caps: dict[Dial, int] = {}
    for given in most:
        for dial, cap in _capped(free, given).items():
            caps[dial] = min(cap, caps.get(dial, cap))
    split = (given.rpartition("=") for given in most)
    clauses = [f"{name.strip() or 'each number'} at most {number.strip()}" for name, _, number in split]
    if rising:
        clauses.append("round values that never fall")
    return Limits(caps, _rounds(every) if rising else (), f", with {' and '.join(clauses)}" if clauses else "")
