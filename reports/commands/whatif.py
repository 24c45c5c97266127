"""`evenhand whatif`: what a change of rules moves."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from reports.commands.finishing import page_folder, print_report_path
from reports.commands.options import (
    AgentsOption,
    DecksOption,
    ExpansionsOption,
    FactionOption,
    GameOption,
    JsonLinesOption,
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


def whatif(
    files: Annotated[
        list[Path] | None, Argument(metavar="[FILES]", help="A rules file, or a faction's old file and its new one.")
    ] = None,
    games: Annotated[str, option("--games", "N", "How many under each set of rules.")] = "50k",
    baseline: Annotated[Path | None, option("--baseline", "FILE", "A rules file for the old rules.")] = None,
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
    as_json: JsonLinesOption = False,
) -> None:
    """Play the old rules and the new ones on the same deals, and report what moved."""
    from analysis.workbench.plans import LEAST_GAMES, whatif_plans
    from simcore.inputs.options import parse_count

    count = parse_count(games, least=LEAST_GAMES)
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    pairs = whatif_plans(
        files or (),
        baseline=baseline,
        game=game,
        players=players,
        agents=agents,
        decks=decks,
        practice=practice,
        seed=seed,
        note=note,
        **changes,
    )
    with page_folder(out, "whatif", as_json) as folder:
        from analysis.workbench.whatif import whatif
        from reports.chapters.whatif import write_whatif
        from reports.exports.whatif import whatif_json
        from reports.terminal.whatif import print_whatif

        with pool_for(workers, scheduler) as pool:
            results = [whatif(before, after, count, pool) for before, after in pairs]
        for result in results:
            if as_json:
                print(whatif_json(result))
            else:
                print_whatif(result)
        if folder:
            print_report_path(write_whatif(results, folder), as_json)
