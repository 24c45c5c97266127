"""The `evenhand` and `simulate` commands: options in, one call, result out.

Each command imports what it needs when it runs, so that `--help` and a refusal are quick.
"""

# ruff: noqa: E402
import os
import sys

INTERRUPTED = 130
_show_error = sys.excepthook


def _show_unless_interrupted(kind: type[BaseException], error: BaseException, *rest: "Any") -> None:
    if isinstance(error, KeyboardInterrupt) or isinstance(error.__context__, KeyboardInterrupt):
        os._exit(INTERRUPTED)
    _show_error(kind, error, *rest)


sys.excepthook = _show_unless_interrupted  # Before the imports, which take long enough for Ctrl-C to come.

import functools
import gc
import json
import warnings
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from reports.commands import interrupts
from simcore.errors import InputError
from simcore.version import VERSION

if TYPE_CHECKING:
    from simcore.runs.plan import Plan
    from simcore.runs.pool import Pool
    from simcore.runs.store import Run

DEFAULT_GAMES = "100k"

_PLAIN: dict[str, Any] = {
    "rich_markup_mode": None,  # Error messages quote what the user typed.
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 120},
}
app = typer.Typer(no_args_is_help=True, **_PLAIN)


def _option(flag: str, metavar: str, text: str) -> Any:
    return Option(flag, metavar=metavar, help=text)


GamesOption = Annotated[str, _option("--games", "N", "How many games, as 5000, 1e6, 1,000,000 or 250k.")]
GameOption = Annotated[str | None, _option("--game", "GAME", "smiley-face, smash-up or both.")]
PlayersOption = Annotated[
    str | None, _option("--players", "N", "As 4, 4,6 or 4-8. Default: 2 for Smash Up, 4-8 for Smiley Face.")
]
_AGENTS = (
    "random, heuristic, search:N, a built-in strategy or a strategy file; add :never=NAME to forbid a card or "
    "move. A list is rotated through the seats, and a short one repeats its last entry."
)
AgentsOption = Annotated[str, _option("--agents", "LIST", _AGENTS)]
# For commands that resume, and so must know whether it was given.
RunAgentsOption = Annotated[str | None, _option("--agents", "LIST", f"{_AGENTS} Default: heuristic.")]
DecksOption = Annotated[
    str | None, _option("--decks", "LIST", "As Aliens+Ninjas,Robots+Zombies. Default: every legal matchup.")
]
SeedOption = Annotated[str | None, _option("--seed", "N", "Equal seeds give equal games. Default: one is drawn.")]
WorkersOption = Annotated[
    int | None, Option("--workers", metavar="N", min=1, max=1024, help="Threads to play on. Default: one a core.")
]
SchedulerOption = Annotated[str | None, _option("--scheduler", "ADDRESS", "Play on this Dask scheduler's workers.")]
RulesOption = Annotated[Path | None, _option("--rules", "FILE", "A TOML file of changes to the rules.")]
SetOption = Annotated[list[str] | None, _option("--set", "CHANGE", 'One change, as "Zapbot.power=1". Repeatable.')]
FactionOption = Annotated[list[Path] | None, _option("--faction", "FILE", "A TOML file of a faction. Repeatable.")]
OutOption = Annotated[Path | None, _option("--out", "DIR", "Where to write. Default: a new dated folder in ./runs.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
RunOption = Annotated[Path | None, _option("--run", "DIR", "Take the rules and factions from this run.")]
RunArgument = Annotated[Path, Argument(metavar="DIR", help="A folder that `simulate` wrote.")]


def say(text: str) -> None:
    """Tell the user something that is not a result."""
    from reports.commands import progress

    progress.say(text)


def _with_home(value: Any) -> Any:
    """An option's value with `~` expanded in any path, which a shell leaves undone in `--out=~/r`."""
    from simcore.saving import expanded

    if isinstance(value, list):
        return [_with_home(item) for item in value]
    return expanded(value) if isinstance(value, Path) else value


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Add a command to `evenhand`, with the exit statuses that all share."""

    @functools.wraps(function)
    def guarded(**options: Any) -> None:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *where: say(f"Warning: {message}")
                function(**{name: _with_home(value) for name, value in options.items()})
                sys.stdout.flush()
        except BrokenPipeError:
            raise  # As after `| head`. Typer ends quietly.
        except (InputError, OSError) as error:
            say(f"Error: {error}")
            raise typer.Exit(2 if isinstance(error, InputError) else 1) from None
        except KeyboardInterrupt:
            say("Interrupted.")
            raise typer.Exit(INTERRUPTED) from None

    return app.command()(guarded)


def plans_for(rules: Path | None, sets: list[str] | None, factions: list[Path] | None, **options: Any) -> "list[Plan]":
    """The checked plans for `--rules`, `--set`, `--faction` and any other options of `make_plans`."""
    from simcore.runs.plan import make_plans

    return make_plans(rules_file=rules, sets=sets or (), faction_files=factions or (), note=say, **options)


def pool_for(workers: int | None, scheduler: str | None, totals: bool = False) -> "Pool":
    """The pool for `--workers` and `--scheduler`, with a progress bar. Use it in a `with`."""
    from reports.commands.progress import TerminalProgress
    from simcore.runs.pool import Pool

    return Pool(workers, scheduler, TerminalProgress(totals))


def report_on(run: "Run", pool: "Pool") -> None:
    """Play the extra games that a run's report lacks, and write it."""
    import reports
    from analysis.smash_up.extras import play_extras

    with pool:
        play_extras(run, pool)
    print(f"Report: {reports.write_report(run)}")


def conclude(run: "Run", pool: "Pool", with_report: bool = True) -> None:
    """Print the headline of a finished run, and write its report."""
    import reports
    from simcore.runs.resuming import advising

    with advising(f'The run is finished and kept. For its report: evenhand report "{run.folder}"', say):
        print(f"Run: {run.folder} (seed {run.plan(run.games[0]).seed})", flush=True)
        reports.print_headline(run)
        if with_report:
            report_on(run, pool)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"Evenhand {VERSION}")
        raise typer.Exit


@app.callback()
def evenhand(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Balance analysis for card games, from millions of simulated AI-vs-AI games."""


@command
def simulate(
    games: Annotated[
        str | None, _option("--games", "N", f"How many of each game, as 1e6 or 250k. Default: {DEFAULT_GAMES}.")
    ] = None,
    game: GameOption = None,
    players: PlayersOption = None,
    agents: RunAgentsOption = None,
    decks: DecksOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: OutOption = None,
    events: Annotated[str | None, _option("--events", "N", "Store the first N move by move. Default: 1000.")] = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    precision: Annotated[
        float | None, _option("--precision", "POINTS", "Run until win rates are within ± this, up to --games.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Finish, mend or extend the run in --out.")] = False,
    scheduler: SchedulerOption = None,
    no_report: Annotated[bool, Option("--no-report", help="Print the headline, but write no report.")] = False,
) -> None:
    """Play games into a run's folder, then print the headline and write the report."""
    from simcore.inputs.options import parse_count
    from simcore.runs.resuming import plans_to_play, stored_manifests
    from simcore.runs.runner import write_run

    count, stored = None if games is None else parse_count(games), stored_manifests(out, resume)
    if resume and not stored and count is None and precision is None:
        raise InputError(f"{out} holds no run to resume. To start one there, give --games too.")
    plans = plans_to_play(
        stored, say, game=game, players=players, agents=agents, decks=decks, seed=seed, events=events,
        rules_file=rules, sets=sets or None, faction_files=factions or None,
    )  # fmt: skip
    was_precise = any("precision" in stored[plan.game].goals for plan in plans if plan.game in stored)
    with pool_for(workers, scheduler, totals=True) as pool:
        if precision is not None or (was_precise and count is None):
            from analysis.runs.precision import run_to_precision

            run = run_to_precision(plans, precision, out, most=count, resume=resume, pool=pool)
        else:
            usual = {plan.game: parse_count(DEFAULT_GAMES) for plan in plans}
            planned = {name: manifest.games for name, manifest in stored.items()}
            run = write_run(plans, count or usual | planned, out, resume=resume, pool=pool, command="simulate")
    conclude(run, pool_for(workers, scheduler), with_report=not no_report)
    if any("study" in manifest.goals for manifest in stored.values()):
        say(f'This run is part of a study. To finish any rest of that: evenhand study --resume --out "{out}"')


@command
def report(folder: RunArgument, workers: WorkersOption = None, scheduler: SchedulerOption = None) -> None:
    """Write DIR/report/index.html, with its charts and CSV tables, after any extra games that it needs."""
    from simcore.runs.store import open_run

    report_on(open_run(folder), pool_for(workers, scheduler))


@command
def replay(
    folder: RunArgument,
    game: Annotated[str | None, _option("--game", "GAME", "Which game, if the run has both.")] = None,
    game_id: Annotated[str, _option("--id", "N", "Its game_id, from 0.")] = "0",
    save_position: Annotated[
        Path | None, _option("--save-position", "FILE", "Save the position at --step instead of telling the game.")
    ] = None,
    step: Annotated[str | None, _option("--step", "N", "A number in the replay's left margin.")] = None,
) -> None:
    """Tell one game of a run move by move."""
    from reports.commands.replay import print_replay, write_position
    from simcore.inputs.options import parse_count
    from simcore.runs.store import open_run
    from simcore.stepping import replay as replays

    number, run = parse_count(game_id, "--id", 0), open_run(folder)
    if save_position is not None and step is not None:
        position = replays.position_at(run, game, number, parse_count(step, "--step", 0), pool_for(1, None))
        write_position(position, save_position)
        print(f"Position: {save_position}")
    elif save_position is None and step is None:
        print_replay(replays.replay(run, game, number, pool_for(1, None)))
    else:
        raise InputError("--save-position and --step go together. Give both.")


@command
def tournament(
    agents: Annotated[str, _option("--agents", "LIST", "Two or more agents, as for simulate: heuristic,search:200.")],
    game: GameOption = None,
    games: Annotated[str, _option("--games", "N", "How many in each match, or the most with --early-stop.")] = "2000",
    early_stop: Annotated[
        bool, Option("--early-stop", help="Stop once a sequential test decides every match.")
    ] = False,
    players: Annotated[
        str | None, _option("--players", "N", "One count. Default: 2 for Smash Up, 6 for Smiley Face.")
    ] = None,
    decks: DecksOption = None,
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, a line for each game.")] = False,
) -> None:
    """Play agents against each other on the same deals, and print ratings and a cross table."""
    from simcore.inputs.options import parse_count
    from simcore.runs.single_table import entries_for

    count = parse_count(games)
    plans = plans_for(rules, sets, factions, game=game, players=players, decks=decks, seed=seed)
    entries = entries_for(plans, agents, players=players, game=game, note=say)
    from analysis.agents.tournaments import play_tournament
    from reports.commands.tournament import print_tournament, tournament_json

    for plan, entrants in entries:
        with pool_for(workers, scheduler) as pool:
            result = play_tournament(plan, entrants, count, early_stop=early_stop, pool=pool)
        if as_json:
            print(tournament_json(result))
        else:
            print_tournament(result)


@command
def tune(
    game: Annotated[str | None, _option("--game", "GAME", "smiley-face or smash-up.")] = None,
    games: Annotated[str, _option("--games", "N", "How many to play in all, validation included.")] = "500k",
    out: Annotated[Path | None, _option("--out", "FILE", "A new weights file. Default: tuned-GAME.toml.")] = None,
    start: Annotated[str, _option("--start", "AGENT", "The strategy or weights file to start from.")] = "heuristic",
    focus: Annotated[str | None, _option("--focus", "FACTION", "Tune for the decks that hold this faction.")] = None,
    against: Annotated[
        str | None,
        _option("--against", "LIST", "More agents to judge the result by. Default: two built-in strategies."),
    ] = None,
    players: Annotated[
        str | None, _option("--players", "N", "One count. Default: 2 for Smash Up, 6 for Smiley Face.")
    ] = None,
    decks: DecksOption = None,
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Tune the heuristic's weights by self-play, judge them on fresh deals, and write a file for --agents."""
    from simcore.agents.strategies import new_strategy_path
    from simcore.inputs.options import parse_count
    from simcore.runs.single_table import single_plan, tuning_agents
    from simcore.saving import save_at_free_name

    count = parse_count(games)
    plan = single_plan(
        game or ("smash-up" if focus else None), players=players, decks=decks, seed=seed,
        rules_file=rules, sets=sets or (), faction_files=factions or (), note=say,
    )  # fmt: skip
    first, judges = tuning_agents(plan, start, against)
    new_strategy_path(out, plan.game)
    from analysis.agents.tuning import tune_plan
    from reports.commands.tuning import print_tuning

    with pool_for(workers, scheduler) as pool:
        result = tune_plan(plan, count, start=first, focus=focus, against=judges, pool=pool)
    saved = save_at_free_name(out or Path(f"tuned-{plan.game}.toml"), result.save)
    if out not in (None, saved):
        say(f"Another file has taken the name {out} meanwhile, so the weights are in {saved}.")
    print_tuning(result, saved)


@command
def compare(
    decks: Annotated[
        list[str], Argument(metavar="DECKS", help="Two to four decks such as Aliens+Ninjas, one deck, or one faction.")
    ],
    precision: Annotated[float, _option("--precision", "POINTS", "Play until win rates are within ± this.")] = 0.5,
    games: Annotated[str, _option("--games", "N", "Stop at this many games in any case.")] = "1e7",
    players: Annotated[str | None, _option("--players", "N", "For one deck or faction. Default: 2.")] = None,
    agents: AgentsOption = "heuristic",
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play Smash Up decks against each other, or find a deck's opponents or a faction's partners."""
    from analysis.smash_up.compare import compare as compare_decks
    from reports.chapters.smash_up.compare import print_comparison
    from simcore.inputs.options import parse_count

    with pool_for(workers, scheduler) as pool:
        result = compare_decks(
            decks, precision, parse_count(games), pool=pool, players=players, agents=agents, seed=seed,
            rules_file=rules, sets=sets or (), faction_files=factions or (),
        )  # fmt: skip
    print_comparison(result, as_json)


@command
def draft(
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="A run to work from. Default: play new games.")
    ] = None,
    players: Annotated[int | None, _option("--players", "N", "Default: 2, or the run's lowest count.")] = None,
    faction_pool: Annotated[str, _option("--pool", "LIST", "The factions on offer at the start. Default: all.")] = "",
    picks: Annotated[str, _option("--picks", "LIST", "The picks so far, in order, as Robots,Aliens.")] = "",
    games: Annotated[str | None, _option("--games", "N", "How many new games to play. Default: 200k.")] = None,
    agents: AgentsOption = "heuristic",
    seed: SeedOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Advise on the next pick of a Smash Up snake draft, and print a crib sheet."""
    from simcore.inputs.options import parse_count
    from simcore.runs.store import open_run

    if folder is not None and (games or seed or rules or sets or factions or agents != "heuristic"):
        raise InputError("A run already has its games, agents and rules. Leave out either DIR or those options.")
    plans = (
        [] if folder else plans_for(rules, sets, factions, game="smash-up", players=players, agents=agents, seed=seed)
    )
    count, run = parse_count(games or "200k"), open_run(folder) if folder else None
    from analysis.smash_up.draft import run_for_draft
    from analysis.smash_up.extras import raced_draft
    from reports.chapters.smash_up.drafting import print_draft

    with (
        pool_for(workers, scheduler) as pool,
        nullcontext(run) if run else run_for_draft(plans[0], count, faction_pool, picks, pool) as source,
    ):
        print_draft(source, raced_draft(source, players, faction_pool, picks, pool), as_json)


@command
def study(
    budget: Annotated[str | None, _option("--budget", "N", "The most games of each game. Default: 2e6.")] = None,
    game: GameOption = None,
    players: PlayersOption = None,
    agents: RunAgentsOption = None,
    levels: Annotated[
        str | None,
        _option("--levels", "LIST", "The levels of skill to repeat findings at. Default: random,heuristic,search:50."),
    ] = None,
    seed: SeedOption = None,
    out: OutOption = None,
    resume: Annotated[bool, Option("--resume", help="Finish the study in --out.")] = False,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Make a run, add the experiments that settle more claims, test how far each finding holds, and report."""
    from simcore.inputs.options import parse_count
    from simcore.runs.resuming import plans_to_play, stored_manifests

    count, stored = None if budget is None else parse_count(budget, "--budget"), stored_manifests(out, resume)
    if resume and not stored and count is None:
        raise InputError(f"{out} holds no study to resume. To start one there, give --budget too.")
    plans = plans_to_play(
        stored, say, game=game, players=players, agents=agents, seed=seed,
        rules_file=rules, sets=sets or None, faction_files=factions or None,
    )  # fmt: skip
    from analysis.studies.running import run_study

    skills = None if levels is None else levels.split(",")
    with pool_for(workers, scheduler) as pool:
        run = run_study(plans, count, out, levels=skills, resume=resume, pool=pool)
    conclude(run, pool_for(workers, scheduler))


@command
def new(
    kind: Annotated[
        str,
        Argument(metavar="KIND", help="faction, rules, position, box (Smiley Face's counts) or schema (for editors)."),
    ],
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="A new file. Default: KIND.toml.")] = None,
    game: Annotated[str | None, _option("--game", "GAME", "For rules or a position: smiley-face or smash-up.")] = None,
    example: Annotated[
        str | None, _option("--example", "NAME", "Start from an example faction: hermits, puppeteers or colossi.")
    ] = None,
) -> None:
    """Write a commented starting file."""
    from reports.terminal import say as show
    from simcore.inputs.starters import write_starter

    show(f"Wrote {write_starter(kind, file, game, example)}")


@command
def check(
    file: Annotated[Path, Argument(metavar="FILE", help="A faction, rules, strategy or position file.")],
    games: Annotated[str, _option("--games", "N", "The length of a faction's trial. 0 skips it.")] = "1000",
    seed: Annotated[str, _option("--seed", "N", "For the trial, or a position's unknown cards.")] = "0",
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
) -> None:
    """Check a file and say in plain English what it means. Try a faction for idle abilities and endless loops."""
    from dataclasses import replace

    from reports.commands import check as report
    from simcore.inputs.checking import MAX_TRIAL_GAMES, kind_of
    from simcore.inputs.options import parse_count
    from simcore.inputs.userfiles import read_toml
    from simcore.registry import definition
    from simcore.runs.plan import make_plans

    count, kind = parse_count(games, least=0, most=MAX_TRIAL_GAMES), kind_of(read_toml(file))
    if kind == "position":
        from simcore.stepping.moments import reach, read_position

        position = read_position(file)
        (plan,) = plans_for(rules, sets, factions, game=position.game, seed=seed)
        report.print_position(reach(definition(plan.game).engine(plan.rules), position, plan.seed))
    elif kind == "strategy":
        from simcore.agents.strategies import strategy_by_game

        in_force = {plan.game: plan.rules for plan in plans_for(rules, sets, factions)}
        for name, agent in strategy_by_game(read_toml(file), in_force).items():
            report.print_strategy(name, agent)
    elif kind == "rules":
        if rules is not None:
            raise InputError(f"{file} is a rules file itself. Leave out --rules.")
        documents = [read_toml(path) for path in factions or ()]
        for plan in make_plans(rules_file=file, sets=sets or (), faction_files=factions or ()):
            report.print_changes(plan.game, definition(plan.game).rules((), documents), plan.rules)
    else:
        (plan,) = plans_for(rules, sets, [*(factions or ()), file], game="smash-up", seed=seed)
        faction = plan.rules["factions"][-1]
        report.print_faction(plan.rules, faction)
        if count:
            from analysis.smash_up.trial import trial

            with pool_for(1, None) as pool:
                report.print_trial(trial(replace(plan, focus=(faction["name"],)), count, pool))


@command
def whatif(
    files: Annotated[
        list[Path] | None, Argument(metavar="[FILES]", help="A rules file, or a faction's old file and its new one.")
    ] = None,
    games: Annotated[str, _option("--games", "N", "How many under each set of rules.")] = "50k",
    baseline: Annotated[Path | None, _option("--baseline", "FILE", "A rules file for the old rules.")] = None,
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = "heuristic",
    decks: DecksOption = None,
    seed: SeedOption = None,
    out: OutOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, a line for each game.")] = False,
) -> None:
    """Play the old rules and the new ones on the same deals, and report what moved."""
    from analysis.workbench import plans as experiments
    from simcore.folders import results_folder
    from simcore.inputs.options import parse_count

    count = parse_count(games, least=experiments.LEAST_GAMES)
    pairs = experiments.whatif_plans(
        files or (), rules_file=rules, sets=sets or (), faction_files=factions or (), baseline=baseline,
        game=game, players=players, agents=agents, decks=decks, seed=seed, note=say,
    )  # fmt: skip
    with results_folder(out, "whatif") if out or not as_json else nullcontext() as folder:
        from analysis.workbench.whatif import whatif
        from reports.chapters.whatif import print_whatif, whatif_json, write_whatif

        with pool_for(workers, scheduler) as pool:
            results = [whatif(before, after, count, pool) for before, after in pairs]
        for result in results:
            print(whatif_json(result)) if as_json else print_whatif(result)
        if folder:
            (say if as_json else print)(f"Report: {write_whatif(results, folder)}")


@command
def sweep(
    words: Annotated[
        list[str], Argument(metavar="NAME VALUES", help='What to vary, and over what: "Zapbot.power" 1..4, or 1 2 5.')
    ],
    games: Annotated[str, _option("--games", "N", "How many for each value.")] = "20k",
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = "heuristic",
    decks: DecksOption = None,
    seed: SeedOption = None,
    out: OutOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play the same deals under each value of one number or setting, and draw the curves."""
    from analysis.workbench import plans as experiments
    from simcore.folders import results_folder
    from simcore.inputs.options import parse_count

    count = parse_count(games, least=experiments.LEAST_GAMES)
    plans = experiments.sweep_plans(
        words, rules_file=rules, sets=sets or (), faction_files=factions or (),
        game=game, players=players, agents=agents, decks=decks, seed=seed,
    )  # fmt: skip
    with results_folder(out, "sweep") if out or not as_json else nullcontext() as folder:
        from analysis.workbench.whatif import run_sweep
        from reports.chapters.whatif import print_sweep, sweep_json, write_sweep

        with pool_for(workers, scheduler) as pool:
            results = run_sweep(plans, count, pool)
        print(sweep_json(plans, results)) if as_json else print_sweep(plans, results)
        if folder:
            (say if as_json else print)(f"Report: {write_sweep(plans, results, folder)}")


@command
def balance(
    cut: Annotated[
        float | None, _option("--cut", "PERCENT", "Target: cut the spread of the pair win rates by this. Default: 50.")
    ] = None,
    focus: Annotated[
        str | None, _option("--focus", "FACTION", "Target: make this faction fair. Default: the only --faction.")
    ] = None,
    comeback: Annotated[
        float | None, _option("--comeback", "PERCENT", "Target: Smiley Face's leader loses this often.")
    ] = None,
    after_round: Annotated[int, _option("--after-round", "N", "When --comeback's leader is taken.")] = 5,
    tolerance: Annotated[float, _option("--tolerance", "POINTS", "How near --focus and --comeback must come.")] = 2,
    max_edits: Annotated[int, Option("--max-edits", metavar="N", min=1, max=500, help="Counted in steps of 1.")] = 12,
    locks: Annotated[
        list[str] | None, _option("--lock", "NAME", "A faction, card, Card.field or round to leave alone. Repeatable.")
    ] = None,
    bases: Annotated[bool, Option("--bases", help="Edit bases too.")] = False,
    games: Annotated[str | None, _option("--games", "N", "How many in all. Default: 1e6 to 5e6, by target.")] = None,
    check: Annotated[str | None, _option("--check", "AGENT", "Also confirm with this agent, as search:50.")] = None,
    check_games: Annotated[str, _option("--check-games", "N", "How many it plays with the patch, and without.")] = "2k",
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = "heuristic",
    seed: SeedOption = None,
    out: OutOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search for the fewest, smallest edits that meet a target, and write them as a rules file."""
    from analysis.workbench.balance.request import read_request
    from simcore.folders import results_folder
    from simcore.inputs.options import read_requests

    game = game or ("smash-up" if comeback is None else "smiley-face")
    plan = plans_for(rules, sets, factions, game=game, players=players, agents=agents, seed=seed)[0]
    asked = read_request(
        plan, cut=cut, focus=focus, comeback=comeback, after_round=after_round, tolerance=tolerance,
        locks=locks or (), bases=bases, games=games, check=check, check_games=check_games,
    )  # fmt: skip
    earlier = read_requests(rules, sets or ())
    from analysis.workbench.balance import search
    from reports.chapters import balance as told

    show = (lambda singles: None) if as_json else functools.partial(told.print_singles, asked.target)
    with results_folder(out, "balance") as folder, pool_for(workers, scheduler) as pool:
        result = search.balance(asked.target, asked.dials, asked.games, max_edits, pool, show)
        path, stronger = told.write_rules(result, earlier, folder), None
        if not as_json:
            told.print_balance(result, path)
        if asked.checkers:
            stronger = search.check(asked.target, result.chosen, asked.check_games, pool, asked.checkers)
        if as_json:
            print(told.balance_json(result, stronger, path))
        elif stronger:
            told.print_check(f"With {check}", stronger)
        (say if as_json else print)(f"Report: {told.write_balance(result, stronger, folder)}")


@command
def review(
    file: Annotated[Path, Argument(metavar="FILE", help="A faction file.")],
    previous: Annotated[Path | None, _option("--previous", "FILE", "An earlier version, to compare with.")] = None,
    games: Annotated[str, _option("--games", "N", "How many in all, retuning included.")] = "400k",
    search: Annotated[str, _option("--search", "AGENT", "The stronger agent to try the faction with.")] = "search:20",
    search_deals: Annotated[str, _option("--search-deals", "N", "How many deals it plays. 0 for none.")] = "300",
    players: Annotated[str | None, _option("--players", "N", "One count. Default: 2.")] = None,
    agents: Annotated[str, _option("--agents", "AGENT", "The heuristic, a strategy or a weights file.")] = "heuristic",
    seed: SeedOption = None,
    out: OutOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Go from a faction file to one page: its strength, partners, counters, cards and loops."""
    from analysis.smash_up.review_plans import review_plans
    from simcore.agents.naming import parse_agent
    from simcore.folders import results_folder
    from simcore.inputs.options import parse_count
    from simcore.registry import definition
    from simcore.runs.resuming import advising

    count, deals = parse_count(games, least=500), parse_count(search_deals, "--search-deals", 0)
    name, plan, earlier = review_plans(
        file, previous, players=players, agents=agents, seed=seed,
        rules_file=rules, sets=sets or (), faction_files=factions or (),
    )  # fmt: skip
    searcher = parse_agent(search, definition(plan.game), plan.rules)
    with results_folder(out, "review") as folder:
        from analysis.smash_up.review import review
        from reports.chapters.review import write_review

        advice = f"A review cannot be resumed. Delete {folder}, which holds only its unfinished work, and start again."
        with pool_for(workers, scheduler) as pool:
            pool.connect()
            with advising(advice, say):
                result = review(plan, name, folder / "run", count, earlier, searcher, deals, pool)
                print(f"Report: {write_review(result, folder)}")


@command
def advise(
    file: Annotated[Path, Argument(metavar="FILE", help="A position, from `evenhand new` or `evenhand replay`.")],
    games: Annotated[str, _option("--games", "N", "How often to play each option out. 0 gives no advice.")] = "2000",
    agents: Annotated[str, _option("--agents", "LIST", "Who plays on, by seat. The last repeats.")] = "heuristic",
    seed: SeedOption = None,
    run: RunOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make the choices that a position lists, and rank the options there by their chance of winning."""
    from simcore.inputs.options import parse_count
    from simcore.registry import definition
    from simcore.stepping import moments

    count, position = parse_count(games, least=0), moments.read_position(file)
    plan = moments.plan_for(
        position, run, agents=agents, seed=seed, rules_file=rules, sets=sets or (), faction_files=factions or ()
    )
    from analysis.agents.advice import advise
    from reports.commands.advice import advice_json, print_advice

    pool = pool_for(1, None)
    pool.warm_up(plan, stepping=True)
    moment = moments.reach(definition(plan.game).engine(plan.rules), position, plan.seed)
    advice = advise(moment, plan.agents, count, plan.seed, pool.progress) if count else None
    print(advice_json(moment, advice)) if as_json else print_advice(moment, advice)


@command
def bench(
    as_json: JsonOption = False,
    seconds: Annotated[float, _option("--seconds", "S", "How long to measure each figure for.")] = 1.0,
) -> None:
    """Measure speed and memory on this machine."""
    from simcore.runs.bench import bench

    result = bench([sys.executable, __file__], seconds, pool_for(None, None))
    if as_json:
        print(json.dumps(result, indent=2))
    else:
        from reports.commands.bench import print_bench

        print_bench(result)


def _run(program: typer.Typer) -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # A name that the terminal cannot show is no reason to fail.
    gc.set_threshold(100_000)  # Loading numba and polars makes many objects, and no garbage.
    interrupts.watch()
    try:
        program()
    except BaseException as end:
        if interrupts.seen() or (isinstance(end, SystemExit) and end.code == INTERRUPTED):
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(INTERRUPTED)  # An ordinary exit would wait for a thread that is compiling.
        gc.freeze()  # Spares the interpreter a last sweep of them.
        raise


def main() -> None:
    _run(app)


def simulate_main() -> None:
    alone = typer.Typer(**_PLAIN)
    alone.command(context_settings=_PLAIN["context_settings"])(simulate)
    _run(alone)


if __name__ == "__main__":
    main()
