"""`evenhand simulate`: games into a run's folder."""

from typing import Annotated

from typer import Option

from reports.commands.finishing import conclude
from reports.commands.options import (
    AgentsOption,
    DecksOption,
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

DEFAULT_GAMES = "100k"


def simulate(
    games: Annotated[
        str | None, option("--games", "N", f"How many of each game, as 1e6 or 250k. Default: {DEFAULT_GAMES}.")
    ] = None,
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = None,
    decks: DecksOption = None,
    practice: PracticeOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: OutOption = None,
    events: Annotated[str | None, option("--events", "N", "Store the first N move by move. Default: 1000.")] = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    faction_pool: PoolOption = None,
    precision: Annotated[
        float | None,
        option("--precision", "PP", "Run until win rates are within ± so many percentage points, up to --games."),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Finish, mend or extend the run in --out.")] = False,
    scheduler: SchedulerOption = None,
    no_report: Annotated[bool, Option("--no-report", help="Print the headline, but write no report.")] = False,
) -> None:
    """Play games into a run's folder, then print the headline and write the report."""
    from simcore.inputs.options import parse_count
    from simcore.runs.resuming import plans_to_play, stored_manifests
    from simcore.runs.runner import write_run

    count = None if games is None else parse_count(games)
    stored = stored_manifests(out, resume)
    if resume and not stored and count is None and precision is None:
        raise InputError(f"{out} holds no run to resume. To start one there, give --games too.")
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    plans = plans_to_play(
        stored,
        note,
        game=game,
        players=players,
        agents=agents,
        decks=decks,
        practice=practice,
        seed=seed,
        events=events,
        **changes,
    )
    was_precise = any("precision" in stored[plan.game].goals for plan in plans if plan.game in stored)
    with pool_for(workers, scheduler, totals=True) as pool:
        if precision is not None or (was_precise and count is None):
            from analysis.runs.precision import run_to_precision

            run = run_to_precision(plans, precision, out, most=count, resume=resume, pool=pool)
        else:
            usual = {plan.game: parse_count(DEFAULT_GAMES) for plan in plans}
            planned = {name: manifest.games for name, manifest in stored.items()}
            run = write_run(plans, count or (usual | planned), out, resume=resume, pool=pool, command="simulate")
    conclude(run, pool_for(workers, scheduler), with_report=not no_report)
    if any("study" in manifest.goals for manifest in stored.values()):
        note(f'This run is part of a study. To finish any rest of that: evenhand study --resume --out "{out}"')
