"""`evenhand advise`: the options in a position, ranked."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from reports.commands.options import (
    ExpansionsOption,
    FactionOption,
    JsonOption,
    PracticeOption,
    RulesOption,
    RunOption,
    SeedOption,
    SetOption,
    option,
)
from reports.commands.playing import pool_for, rule_options


def advise(
    file: Annotated[Path, Argument(metavar="FILE", help="A position, from `evenhand new` or `evenhand replay`.")],
    games: Annotated[str, option("--games", "N", "How often to play each option out. 0 gives no advice.")] = "2000",
    agents: Annotated[
        str | None, option("--agents", "LIST", "Who plays on, by seat. The last repeats. Default: learned.")
    ] = None,
    practice: PracticeOption = None,
    seed: SeedOption = None,
    run: RunOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make the choices that a position lists, and rank the options there by their chance of winning."""
    from simcore.inputs.options import parse_count
    from simcore.stepping import moments

    count = parse_count(games, least=0)
    position = moments.read_position(file)
    plan = moments.plan_for(
        position, run, agents=agents, practice=practice, seed=seed, **rule_options(rules, sets, factions, expansions)
    )
    from analysis.agents.advice import advise_on
    from reports.exports.advice import advice_json
    from reports.terminal.advice import print_advice

    moment, advice = advise_on(position, plan, count, pool_for(None, None))
    if as_json:
        print(advice_json(moment, advice))
    else:
        print_advice(moment, advice)
