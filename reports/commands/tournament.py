"""`evenhand tournament`: agents against each other."""

from typing import Annotated

from typer import Option

from reports.commands.options import (
    DecksOption,
    ExpansionsOption,
    FactionOption,
    GameOption,
    JsonLinesOption,
    OneCountOption,
    PoolOption,
    PracticeOption,
    RulesOption,
    SchedulerOption,
    SeedOption,
    SetOption,
    WorkersOption,
    option,
)
from reports.commands.playing import plans_for, pool_for, rule_options
from reports.terminal.messages import note


def tournament(
    agents: Annotated[str, option("--agents", "LIST", "Two or more agents, as for simulate: learned,search:200.")],
    game: GameOption = None,
    games: Annotated[str, option("--games", "N", "How many in each match, or the most with --early-stop.")] = "2000",
    early_stop: Annotated[
        bool, Option("--early-stop", help="Stop once a sequential test decides every match.")
    ] = False,
    players: OneCountOption = None,
    decks: DecksOption = None,
    practice: PracticeOption = None,
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    faction_pool: PoolOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonLinesOption = False,
) -> None:
    """Play agents against each other on the same deals, and print ratings and a cross table."""
    from simcore.inputs.options import parse_count
    from simcore.runs.single_table import entries_for

    count = parse_count(games)
    plans = plans_for(
        game=game,
        players=players,
        decks=decks,
        practice=practice,
        seed=seed,
        **rule_options(rules, sets, factions, expansions, faction_pool),
    )
    entries = entries_for(plans, agents, players=players, game=game, note=note)
    from analysis.agents.tournaments import play_tournament
    from reports.exports.tournament import tournament_json
    from reports.terminal.tournament import print_tournament

    for plan, entrants in entries:
        with pool_for(workers, scheduler) as pool:
            result = play_tournament(plan, entrants, count, early_stop=early_stop, pool=pool)
        if as_json:
            print(tournament_json(result))
        else:
            print_tournament(result)
