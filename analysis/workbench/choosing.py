"""Finding the figures of a comparison of rules that a user asks about."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import polars as pl

from analysis.workbench.measures import measure_rows
from analysis.workbench.whatif import WhatIf
from simcore.errors import unknown_word
from simcore.inputs.names import candidates, fold
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.runner import play

_SAMPLE = 100  # Games, which show what figures these rules have.


def _names(plan: Plan, pool: Pool | None) -> list[str]:
    sample = measure_rows(plan, play(replace(plan, events=0, practice=0), _SAMPLE, pool=pool))
    is_open = not plan.decks
    factions = sorted(definition(plan.game).factions(plan.rules)) if is_open else []
    return sorted({*sample["measure"], *factions, *map("+".join, combinations(factions, 2))})


def _meant(word: str, names: list[str]) -> list[str]:
    """The figure of that name, or else all whose names hold the word."""
    for spelling in (word, "+".join(reversed(word.split("+")))):
        if found := candidates(spelling, names):
            return found
    stem = fold(word).removesuffix("s")
    found = [name for name in names if stem and stem in fold(name)]
    if not found:
        raise unknown_word(f"--measure: these rules have no figure '{word}'.", word, names)
    return found


def chosen_measures(plan: Plan, words: Sequence[str], pool: Pool | None = None) -> list[str]:
    """The `measure`s that some words mean, found before a long run. Raises InputError."""
    if not words:
        return []
    names = _names(plan, pool)
    return list(dict.fromkeys(name for word in words for name in _meant(word, names)))


def narrowed(results: Sequence[WhatIf], measures: Sequence[str]) -> list[WhatIf]:
    """Results with only some measures. With none named, they keep all."""
    if not measures:
        return list(results)
    asked = pl.col("measure").is_in(measures)
    return [replace(one, changes=one.changes.filter(asked), withheld=one.withheld.filter(asked)) for one in results]
