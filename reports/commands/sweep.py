"""`evenhand sweep`: one number or setting over a range of values."""

from typing import Annotated

from typer import Argument

from reports.commands.finishing import page_folder, print_report_path
from reports.commands.options import (
    AgentsOption,
    DecksOption,
    ExpansionsOption,
    FactionOption,
    GameOption,
    JsonOption,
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


def sweep(
    words: Annotated[
        list[str], Argument(metavar="NAME VALUES", help='What to vary, and over what: "Zapbot.power" 1..4, or 1 2 5.')
    ],
    games: Annotated[str, option("--games", "N", "How many for each value.")] = "20k",
    measures: Annotated[
        list[str] | None,
        option("--measure", "NAME", "Show only this figure, such as comeback, shared win or Robots. Repeatable."),
    ] = None,
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = None,
    decks: DecksOption = None,
    practice: PracticeOption = None,
    seed: SeedOption = None,
    out: OutOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    faction_pool: PoolOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play the same deals under each value of one number or setting, and draw the curves."""
    from analysis.workbench.plans import LEAST_GAMES, sweep_plans
    from simcore.inputs.options import parse_count

    count = parse_count(games, least=LEAST_GAMES)
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    plans = sweep_plans(
        words, game=game, players=players, agents=agents, decks=decks, practice=practice, seed=seed, **changes
    )
    from analysis.workbench.choosing import chosen_measures, narrowed

    asked = chosen_measures(plans.before, measures or (), pool_for(1, None))
    with page_folder(out, "sweep", as_json) as folder:
        from analysis.workbench.whatif import run_sweep
        from reports.chapters.sweep import write_sweep
        from reports.exports.whatif import sweep_json
        from reports.terminal.whatif import print_sweep

        with pool_for(workers, scheduler) as pool:
            results = narrowed(run_sweep(plans, count, pool), asked)
        if as_json:
            print(sweep_json(plans, results))
        else:
            print_sweep(plans, results, bool(asked))
        if folder:
            print_report_path(write_sweep(plans, results, folder), as_json)
