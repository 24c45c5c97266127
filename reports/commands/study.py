"""`evenhand study`: a run, with the experiments that test its findings."""

from typing import Annotated

from typer import Option

from reports.commands.finishing import conclude
from reports.commands.options import (
    AgentsOption,
    ExpansionsOption,
    FactionOption,
    GameOption,
    OutOption,
    PlayersOption,
    PoolOption,
    PracticeOption,
    RulesOption,
    SchedulerOption,
    SeedOption,
    SetOption,
    WorkersOption,
    option,
)
from reports.commands.playing import pool_for, rule_options
from reports.terminal.messages import note
from simcore.errors import InputError


def study(
    budget: Annotated[str | None, option("--budget", "N", "The most games of each game. Default: 2e6.")] = None,
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = None,
    levels: Annotated[
        str | None,
        option(
            "--levels", "LIST", "Levels of skill to repeat findings at. Default: random,heuristic,learned,search:50."
        ),
    ] = None,
    practice: PracticeOption = None,
    seed: SeedOption = None,
    out: OutOption = None,
    resume: Annotated[bool, Option("--resume", help="Finish the study in --out.")] = False,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    faction_pool: PoolOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Make a run, add the experiments that settle more claims, test how far each finding holds, and report."""
    from simcore.inputs.options import parse_count
    from simcore.runs.resuming import plans_to_play, stored_manifests

    count = None if budget is None else parse_count(budget, "--budget")
    stored = stored_manifests(out, resume)
    if resume and not stored and count is None:
        raise InputError(f"{out} holds no study to resume. To start one there, give --budget too.")
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    plans = plans_to_play(
        stored, note, game=game, players=players, agents=agents, practice=practice, seed=seed, **changes
    )
    from analysis.studies.running import run_study

    skills = None if levels is None else levels.split(",")
    with pool_for(workers, scheduler) as pool:
        run = run_study(plans, count, out, levels=skills, resume=resume, pool=pool)
    conclude(run, pool_for(workers, scheduler))
