"""`evenhand tune`: better weights for the heuristic."""

from pathlib import Path
from typing import Annotated

from reports.commands.options import (
    DecksOption,
    ExpansionsOption,
    FactionOption,
    OneCountOption,
    PoolOption,
    RulesOption,
    SchedulerOption,
    SeedOption,
    SetOption,
    WorkersOption,
    option,
)
from reports.commands.playing import pool_for, rule_options
from reports.terminal.messages import note


def tune(
    game: Annotated[str | None, option("--game", "GAME", "smiley-face or smash-up.")] = None,
    games: Annotated[str, option("--games", "N", "How many to play in all, validation included.")] = "500k",
    out: Annotated[Path | None, option("--out", "FILE", "A new weights file. Default: tuned-GAME.toml.")] = None,
    start: Annotated[str, option("--start", "AGENT", "The strategy or weights file to start from.")] = "heuristic",
    focus: Annotated[str | None, option("--focus", "FACTION", "Tune for the decks that hold this faction.")] = None,
    against: Annotated[
        str | None,
        option("--against", "LIST", "More agents to judge the result by. Default: two built-in strategies."),
    ] = None,
    players: OneCountOption = None,
    decks: DecksOption = None,
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    faction_pool: PoolOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Tune the heuristic's weights by self-play, judge them on fresh deals, and write a file for --agents."""
    from simcore.agents.strategies import new_strategy_path
    from simcore.inputs.options import parse_count
    from simcore.runs.single_table import single_plan, tuning_agents
    from simcore.saving import save_at_free_name

    count = parse_count(games)
    if focus and not game:
        game = "smash-up"
    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    plan = single_plan(
        game, players=players, decks=decks, seed=seed, named={focus: "--focus"} if focus else {}, note=note, **changes
    )
    first, judges = tuning_agents(plan, start, against)
    new_strategy_path(out, plan.game)
    from analysis.agents.tuning import tune_plan
    from reports.terminal.tuning import print_tuning

    with pool_for(workers, scheduler) as pool:
        result = tune_plan(plan, count, start=first, focus=focus, against=judges, pool=pool)
    saved = save_at_free_name(out or Path(f"tuned-{plan.game}.toml"), result.save)
    if out not in (None, saved):
        note(f"Another file has taken the name {out} meanwhile, so the weights are in {saved}.")
    print_tuning(result, saved)
