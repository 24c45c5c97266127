"""Forbidding an agent a card or move, as in `never=Zapbot@6-7`. Loads no numba."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from simcore.errors import InputError
from simcore.game import Agent, Definition, Restriction, Rules
from simcore.inputs.names import candidates, match
from simcore.kernels.layout import LAST_STAGE

_ROUNDS = re.compile(r"(?P<topic>.*)@\s*(?P<first>\d{0,9})\s*(?:(?P<dash>[-–])\s*(?P<last>\d{0,9}))?", re.DOTALL)


def restrict(agent: Agent, restrictions: Iterable[Restriction]) -> Agent:
    """An agent with more restrictions, named as `parse_agent` would read it."""
    added = tuple(restrictions)
    name = agent.name + "".join(f":never={restriction_text(restriction)}" for restriction in added)
    return replace(agent, name=name, restrictions=agent.restrictions + added)


def restriction_text(restriction: Restriction) -> str:
    topic, first, last = restriction
    if first == last:
        return f"{topic}@{first}"
    if last is not None:
        return f"{topic}@{first}-{last}"
    return topic if first == 1 else f"{topic}@{first}-"


def parse_restriction(text: str, game: Definition, rules: Rules, place: str) -> Restriction:
    found = _ROUNDS.fullmatch(text.strip())
    if not found or candidates(text, game.topics(rules)):
        return checked_restriction(text, 1, None, game, rules, place)
    if not (found["first"] or found["last"]):
        raise InputError(f"{place}: give rounds after '@', as in @6, @1-3 or @6- (from round 6 on).")
    last = found["last"] if found["dash"] else found["first"]
    return checked_restriction(
        found["topic"], int(found["first"] or 1), int(last) if last else None, game, rules, place
    )


def checked_restriction(topic: str, first: Any, last: Any, game: Definition, rules: Rules, place: str) -> Restriction:
    for number in (first, first if last is None else last):
        if type(number) is not int or not 1 <= number <= LAST_STAGE:
            raise InputError(f"{place}: a round must be a whole number from 1 to {LAST_STAGE}, not {number!r}.")
    if last is not None and last < first:
        raise InputError(f"{place}: the last round, {last}, is before the first, {first}.")
    if not candidates(topic, game.topics(rules)) and (advice := game.how_to_load(topic, rules)):
        raise InputError(f"{place}: {advice}", near_miss=True)
    return Restriction(match(topic, game.topics(rules), "card or move", place), first, last)
