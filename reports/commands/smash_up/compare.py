"""`evenhand compare`: decks against each other."""

from typing import Annotated

from typer import Argument

from reports.commands.options import (
    AgentsOption,
    ExpansionsOption,
    FactionOption,
    JsonOption,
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


def compare(
    decks: Annotated[
        list[str], Argument(metavar="DECKS", help="Two to four decks such as Aliens+Ninjas, one deck, or one faction.")
    ],
    precision: Annotated[
        float | None,
        option(
            "--precision",
            "PP",
            "Play until each win rate is within ± so many percentage points. Default: 0.5, "
            "but a deck with over 30 opponents gets its overall rate, and its best and worst opponents.",
        ),
    ] = None,
    games: Annotated[str, option("--games", "N", "Stop at this many games in any case.")] = "1e7",
    players: Annotated[str | None, option("--players", "N", "For one deck or faction. Default: 2.")] = None,
    agents: AgentsOption = None,
    practice: PracticeOption = None,
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    faction_pool: PoolOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play Smash Up decks against each other, or find a deck's opponents or a faction's partners."""
    from analysis.smash_up.compare import compare as compare_decks
    from reports.exports.smash_up.compare import comparison_json
    from reports.terminal.smash_up.compare import print_comparison
    from simcore.inputs.options import parse_count

    count = parse_count(games)
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    with pool_for(workers, scheduler) as pool:
        result = compare_decks(
            decks, precision, count, pool=pool, players=players, agents=agents, practice=practice, seed=seed, **changes
        )
    if as_json:
        print(comparison_json(result))
    else:
        print_comparison(result)
