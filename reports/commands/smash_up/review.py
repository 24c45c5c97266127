"""`evenhand review`: one page on a faction."""

from typing import Annotated

from typer import Argument

from reports.commands.finishing import print_report_path
from reports.commands.options import (
    ExpansionsOption,
    FactionOption,
    OutOption,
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


def review(
    faction: Annotated[str, Argument(metavar="FACTION", help="A faction file, or the name of a built-in faction.")],
    previous: Annotated[str | None, option("--previous", "FACTION", "An earlier version, to compare with.")] = None,
    games: Annotated[
        str | None, option("--games", "N", "How many, practice aside. Default: 160k, or 400k for heuristic.")
    ] = None,
    search: Annotated[
        str | None, option("--search", "AGENT", "The stronger agent to try it with. Default: search:20 over --agents.")
    ] = None,
    search_deals: Annotated[str, option("--search-deals", "N", "How many deals it plays. 0 for none.")] = "300",
    players: Annotated[str | None, option("--players", "N", "One count. Default: 2.")] = None,
    agents: Annotated[
        str | None, option("--agents", "AGENT", "learned (the default), instinct, heuristic, a strategy or a file.")
    ] = None,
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
) -> None:
    """Go from a faction to one page: its strength, partners, counters, cards and loops."""
    from analysis.smash_up.review_plans import review_games, review_plans, searcher_for
    from simcore.folders import results_folder
    from simcore.inputs.options import parse_count
    from simcore.runs.resuming import advising

    deals = parse_count(search_deals, "--search-deals", 0)
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    name, plan, earlier = review_plans(
        faction, previous, players=players, agents=agents, practice=practice, seed=seed, **changes
    )
    count = review_games(plan, games)
    searcher = searcher_for(plan, search)
    with results_folder(out, "review") as folder:
        from analysis.smash_up.review import review
        from reports.chapters.smash_up.review import review_chapter, write_review
        from reports.terminal.smash_up.review import print_review

        advice = f"A review cannot be resumed. Delete {folder}, which holds only its unfinished work, and start again."
        with pool_for(workers, scheduler) as pool:
            pool.connect()
            with advising(advice, note):
                result = review(plan, name, folder / "run", count, earlier, searcher, deals, pool)
                chapter = review_chapter(result)
                print_review(chapter)
                print_report_path(write_review(result, chapter, folder))
