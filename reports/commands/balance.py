"""`evenhand balance`: a search for edits that meet a target."""

from typing import Annotated, Any

from typer import Option

from reports.commands.finishing import print_report_path
from reports.commands.options import (
    AgentsOption,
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
from reports.commands.playing import plans_for, pool_for, rule_options
from reports.terminal.messages import note


def balance(
    cut: Annotated[
        float | None, option("--cut", "PERCENT", "Target: cut the spread of the pair win rates by this. Default: 50.")
    ] = None,
    focus: Annotated[
        str | None, option("--focus", "FACTION", "Target: make this faction fair. Default: the only --faction.")
    ] = None,
    comeback: Annotated[
        float | None, option("--comeback", "PERCENT", "Target: Smiley Face's leader loses this often.")
    ] = None,
    shared_wins: Annotated[
        float | None, option("--shared-wins", "PERCENT", "Target: so many of Smiley Face's games end in a shared win.")
    ] = None,
    after_round: Annotated[int, option("--after-round", "N", "When --comeback's leader is taken.")] = 5,
    tolerance: Annotated[
        float, option("--tolerance", "PP", "How near any target but --cut must come, in percentage points.")
    ] = 2,
    max_edits: Annotated[int, Option("--max-edits", metavar="N", min=1, max=500, help="Counted in steps of 1.")] = 12,
    locks: Annotated[
        list[str] | None, option("--lock", "NAME", "A faction, card, Card.field or round to leave alone. Repeatable.")
    ] = None,
    most: Annotated[
        list[str] | None, option("--most", "N", "Take no number above N, or some, as in Zapbot.power=3. Repeatable.")
    ] = None,
    rising: Annotated[bool, Option("--rising", help="No round may be worth less than the one before.")] = False,
    bases: Annotated[bool, Option("--bases", help="Edit bases too.")] = False,
    games: Annotated[str | None, option("--games", "N", "How many at most. Default: 1e6, or 2e6 for --cut.")] = None,
    check: Annotated[str | None, option("--check", "AGENT", "Also confirm with this agent, as search:50.")] = None,
    check_games: Annotated[str, option("--check-games", "N", "How many it plays with the patch, and without.")] = "2k",
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = None,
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
    """Search for the fewest, smallest edits that meet a target, and write them as a rules file."""
    from analysis.workbench.balance.request import game_for, read_request
    from simcore.folders import results_folder
    from simcore.inputs.options import read_requests

    game = game_for(game, comeback, shared_wins)
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    named = {focus: "--focus"} if focus else {}
    plan = plans_for(game=game, players=players, agents=agents, practice=practice, seed=seed, named=named, **changes)[0]
    asked = read_request(
        plan,
        cut=cut,
        focus=focus,
        comeback=comeback,
        shared_wins=shared_wins,
        after_round=after_round,
        tolerance=tolerance,
        locks=locks or (),
        most=most or (),
        rising=rising,
        bases=bases,
        games=games,
        check=check,
        check_games=check_games,
    )
    earlier = read_requests(rules, sets or ())
    from analysis.workbench.balance import search
    from reports.chapters.balance import write_balance
    from reports.exports.balance import balance_json, write_rules
    from reports.terminal.balance import print_balance, print_check, print_singles

    def show_singles(singles: Any) -> None:
        if not as_json:
            print_singles(asked.target, singles)

    with results_folder(out, "balance") as folder, pool_for(workers, scheduler) as pool:
        note(f"The search plays up to {asked.games:,} games in several stages, and cannot be resumed.")
        result = search.balance(asked.target, asked.dials, asked.games, max_edits, pool, show_singles, asked.limits)
        path = write_rules(result, earlier, folder)
        if not as_json:
            print_balance(result, path)
        stronger = None
        if asked.checkers:
            stronger = search.check(asked.target, result.chosen, asked.check_games, pool, asked.checkers)
        if as_json:
            print(balance_json(result, stronger, path))
        elif stronger:
            print_check(f"With {check}", stronger)
        print_report_path(write_balance(result, stronger, folder), as_json)
