"""A short trial of one faction, to find abilities that never do anything and turns that never end."""

import hashlib
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from analysis.runs.loops import commonest_loops, repeating_cards
from simcore.game import Agent, Rules
from simcore.registry import definition
from simcore.runs.plan import Plan
from simcore.runs.pool import Pool
from simcore.runs.schedule import seatings
from simcore.smash_up import probes
from simcore.smash_up.probes import Part

if TYPE_CHECKING:
    from simcore.engine import Engine, Seatings

GAMES = 1000
EAGER_GAMES = 200
_SCREENING_GAMES = 30  # Enough to see most abilities work, so that only the rest need the full number.
_LOOPS_READ = 10
_STRAY_LOOPS = 3  # The core set has a few loops. So many without the faction's cards are not held against it.
_AGENTS = (Agent("random", "random"), Agent("heuristic"))


class Trial(NamedTuple):
    games: int  # With each of two agents.
    silent: list[Part]  # Switching one of these off changed no event of any game.
    capped: int  # Of the heuristic's games.
    eager_games: int  # By players who never pass.
    stuck: int  # Those of them in which a turn never ended,
    loops: list[tuple[str, ...]]  # and the cards that kept acting, commonest loop first.


def trial(plan: Plan, games: int = GAMES, pool: Pool | None = None) -> Trial:
    """Try the faction that is the plan's `focus`. The plan's agents are not used."""
    (faction,) = plan.focus
    game = definition(plan.game)
    plan = replace(plan, agents=_AGENTS[:1], paired=False)
    (pool or Pool(1)).warm_up(replace(plan, agents=_AGENTS), stepping=True)
    seated = seatings(plan, 0, games)
    engine = game.engine(plan.rules)
    control = game.engine(probes.switched(plan.rules, faction))
    silent = probes.parts(plan.rules, faction)
    for count in (min(_SCREENING_GAMES, games), games):
        for agent in _AGENTS:
            if not silent:
                break
            expected = _events_digest(control, seated[:count], agent)
            variants = (game.engine(probes.switched(plan.rules, faction, part)) for part in silent)
            same = [_events_digest(each, seated[:count], agent) == expected for each in variants]
            silent = [part for part, unchanged in zip(silent, same, strict=True) if unchanged]
    capped = int((engine.play(seated, _AGENTS[1:])["games"]["outcome"] == "capped").sum())
    eager = seated[:EAGER_GAMES]
    stuck, logs = probes.eager_loops(engine, eager, _LOOPS_READ)
    loops = commonest_loops(logs)
    if stuck <= _STRAY_LOOPS and all(_is_without(faction, plan.rules, log) for log in logs):
        stuck, loops = 0, []
    return Trial(games, silent, capped, len(eager), stuck, loops)


def _is_without(faction: str, rules: Rules, log: pl.DataFrame) -> bool:
    """Whether a game's loop is made of other factions' cards."""
    own = {name for part in probes.parts(rules, faction) for name in (part.card, f"{faction}/{part.card}")}
    repeating = repeating_cards(log)
    return bool(repeating) and own.isdisjoint(repeating)


def _events_digest(engine: "Engine", seated: "Seatings", agent: Agent) -> bytes:
    """A digest of every event of some games, whose events may be too many to hold."""
    digest = hashlib.sha256()
    engine.play_in_parts(seated, [agent], 0, len(seated), lambda part: digest.update(part.hash_rows().to_numpy().data))
    return digest.digest()
