"""`evenhand check`: a user's file, read back in English."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from reports.commands.options import ExpansionsOption, FactionOption, RulesOption, SetOption, option
from reports.commands.playing import plans_for, pool_for, rule_options
from simcore.errors import InputError


def check(
    file: Annotated[Path, Argument(metavar="FILE", help="A faction, rules, strategy or position file.")],
    games: Annotated[str, option("--games", "N", "The length of a faction's trial. 0 skips it.")] = "1000",
    seed: Annotated[str, option("--seed", "N", "For the trial, or a position's unknown cards.")] = "0",
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
) -> None:
    """Check a file and say in plain English what it means. Try a faction for idle abilities and endless loops."""
    from simcore.inputs.checking import MAX_TRIAL_GAMES, kind_of
    from simcore.inputs.options import parse_count
    from simcore.inputs.userfiles import read_toml

    count = parse_count(games, least=0, most=MAX_TRIAL_GAMES)
    kind = kind_of(read_toml(file))
    changes = rule_options(rules, sets, factions, expansions)
    if kind == "position":
        _check_position(file, seed, changes)
    elif kind == "strategy":
        _check_strategy(file, changes)
    elif kind == "rules":
        if rules is not None:
            raise InputError(f"{file} is a rules file itself. Leave out --rules.")
        _check_rules(file, factions or [], changes)
    else:
        _check_faction(count, seed, rule_options(rules, sets, [*(factions or ()), file], expansions))


def _check_position(file: Path, seed: str, changes: dict[str, Any]) -> None:
    from reports.terminal.check import print_position
    from simcore.registry import definition
    from simcore.stepping.moments import plan_for, reach, read_position

    position = read_position(file)
    plan = plan_for(position, None, seed=seed, **changes)
    pool_for(1, None).warm_up(replace(plan, agents=()), stepping=True)
    engine = definition(plan.game).engine(plan.rules)
    print_position(reach(engine, position, plan.seed))


def _check_strategy(file: Path, changes: dict[str, Any]) -> None:
    from reports.terminal.check import print_strategy
    from simcore.agents.strategies import strategy_by_game
    from simcore.inputs.userfiles import read_toml

    in_force = {plan.game: plan.rules for plan in plans_for(**changes)}
    for game, agent in strategy_by_game(read_toml(file), in_force).items():
        print_strategy(game, agent)


def _check_rules(file: Path, factions: list[Path], changes: dict[str, Any]) -> None:
    from reports.terminal.check import print_changes
    from reports.terminal.smash_up.faction import print_entries
    from simcore.game import Selection
    from simcore.inputs.userfiles import read_toml
    from simcore.registry import definition
    from simcore.runs.plan import make_plans

    documents = [read_toml(path) for path in factions]
    for plan in make_plans(rules_file=file, **changes):
        game = definition(plan.game)
        expansions = game.expansions(plan.rules)
        old = game.rules((), documents, Selection(expansions))
        settings = list(game.changed_settings(old, plan.rules))
        if expansions:
            settings.insert(0, ("expansions", "none", expansions))
        entries = list(game.changed_entries(old, plan.rules))
        print_changes(game.title, settings, cards_changed=bool(entries))
        print_entries(entries)


def _check_faction(games: int, seed: str, changes: dict[str, Any]) -> None:
    """Check the last of the faction files."""
    from reports.terminal.smash_up.faction import print_faction, print_trial

    (plan,) = plans_for(game="smash-up", seed=seed, **changes)
    faction = plan.rules["factions"][-1]
    print_faction(plan.rules, faction)
    if games:
        from analysis.smash_up.trial import trial

        with pool_for(1, None) as pool:
            print_trial(trial(replace(plan, focus=(faction["name"],)), games, pool))
