"""`evenhand draft`: advice on the next pick."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument

from reports.commands.options import (
    AgentsOption,
    ExpansionsOption,
    FactionOption,
    JsonOption,
    PracticeOption,
    RulesOption,
    SchedulerOption,
    SeedOption,
    SetOption,
    WorkersOption,
    option,
)
from reports.commands.playing import plans_for, pool_for, rule_options
from simcore.errors import InputError


def draft(
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="A run to work from. Default: play new games.")
    ] = None,
    players: Annotated[int | None, option("--players", "N", "Default: 2, or the run's lowest count.")] = None,
    faction_pool: Annotated[str, option("--pool", "LIST", "The factions on offer at the start. Default: all.")] = "",
    picks: Annotated[str, option("--picks", "LIST", "The picks so far, in order, as Robots,Aliens.")] = "",
    games: Annotated[str | None, option("--games", "N", "How many new games to play. Default: 200k.")] = None,
    agents: AgentsOption = None,
    practice: PracticeOption = None,
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Advise on the next pick of a Smash Up snake draft, and print a crib sheet."""
    from simcore.inputs.options import parse_count, parse_names
    from simcore.runs.store import open_run

    changes = rule_options(rules, sets, factions, expansions)
    if folder is None:
        changes |= {"faction_pool": faction_pool, "named": dict.fromkeys(parse_names(picks, "--picks"), "--picks")}
        (plan,) = plans_for(game="smash-up", players=players, agents=agents, practice=practice, seed=seed, **changes)
        count = parse_count(games or "200k")
    elif games or seed or changes or agents or practice:
        raise InputError("A run already has its games, agents and rules. Leave out either DIR or those options.")
    else:
        stored = open_run(folder)
    from analysis.smash_up.draft import run_for_draft
    from analysis.smash_up.extras import raced_draft
    from reports.exports.smash_up.draft import draft_json
    from reports.terminal.smash_up.draft import print_draft

    with pool_for(workers, scheduler) as pool:
        source = nullcontext(stored) if folder else run_for_draft(plan, count, faction_pool, picks, pool)
        with source as run:
            raced = raced_draft(run, players, faction_pool, picks, pool)
            if as_json:
                print(draft_json(raced))
            else:
                print_draft(run, raced)
