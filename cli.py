"""The `evenhand` and `simulate` commands: options in, one call, result out.

Each command imports what it needs when it runs, so that `--help` and a refusal are quick.
"""

import functools
import gc
import json
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from simcore.errors import InputError
from simcore.version import VERSION

if TYPE_CHECKING:
    from simcore.plan import Plan
    from simcore.pool import Pool

INTERRUPTED = 130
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
AgentsOption = Annotated[
    str,
    _option(
        "--agents",
        "LIST",
        "random, heuristic, search:N, a built-in strategy or a strategy file; add :never=NAME to forbid a card or "
        "move. A list is rotated through the seats, and a short one repeats its last entry.",
    ),
]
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
RunArgument = Annotated[Path, Argument(metavar="DIR", help="A folder that `simulate` wrote.")]


def say(text: str) -> None:
    """Tell the user something that is not a result."""
    from reports import progress

    progress.say(text)


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Add a command to `evenhand`, with the exit statuses that all share."""

    @functools.wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> None:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *where: say(f"Warning: {message}")
                function(*args, **kwargs)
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
    from simcore.plan import make_plans

    return make_plans(rules_file=rules, sets=sets or (), faction_files=factions or (), note=say, **options)


def pool_for(workers: int | None, scheduler: str | None, totals: bool = False) -> "Pool":
    """The pool for `--workers` and `--scheduler`, with a progress bar. Use it in a `with`."""
    from reports.progress import TerminalProgress
    from simcore.pool import Pool

    return Pool(workers, scheduler, TerminalProgress(totals))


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
    agents: AgentsOption = "heuristic",
    decks: DecksOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: OutOption = None,
    events: Annotated[str, _option("--events", "N", "Store the first N games move by move.")] = "1000",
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
    import reports
    from simcore.options import MAX_GAMES, parse_count
    from simcore.runner import write_run
    from simcore.store import read_manifests

    if resume and out is None:
        raise InputError("--resume needs the run's folder. Give it with --out.")
    stored = list(read_manifests(out).values()) if resume and out else []
    given = games, game, players, decks, seed, rules, sets or None, factions or None, precision
    counts: Any
    if resume and all(option is None for option in given) and (agents, events) == ("heuristic", "1000"):
        if not stored:
            raise InputError(f"{out} holds no run to resume. To start one there, give --games too.")
        plans, counts = [each.plan for each in stored], {each.plan.game: each.games for each in stored}
    else:
        counts = parse_count(games if games is not None else DEFAULT_GAMES if precision is None else MAX_GAMES)
        seed = str(stored[0].plan.seed) if stored and seed is None else seed
        plans = plans_for(
            rules, sets, factions, game=game, players=players, agents=agents, decks=decks, seed=seed, events=events
        )
        if games is None and precision is None:
            counts = {plan.game: counts for plan in plans} | {each.plan.game: each.games for each in stored}
    with pool_for(workers, scheduler, totals=True) as pool:
        if precision is None:
            run = write_run(plans, counts, out, resume=resume, pool=pool)
        else:
            from analysis.precision import run_to_precision

            run = run_to_precision(plans, precision, out, most=counts, resume=resume, pool=pool)
    print(f"Run: {run.folder} (seed {plans[0].seed})", flush=True)
    reports.print_headline(run)
    if not no_report:
        print(f"Report: {reports.write_report(run)}")


@command
def report(folder: RunArgument) -> None:
    """Write DIR/report/index.html, with each chart as a picture and each table as CSV."""
    from simcore.store import open_run

    run = open_run(folder)
    import reports

    print(f"Report: {reports.write_report(run)}")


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
    from reports.replay import print_replay, write_position
    from simcore import replay as replays
    from simcore.options import parse_count
    from simcore.store import open_run

    number, run = parse_count(game_id, "--id", 0), open_run(folder)
    if save_position is not None and step is not None:
        write_position(replays.position_at(run, game, number, parse_count(step, "--step", 0)), save_position)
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
    from simcore.options import parse_count
    from simcore.single_table import entries_for

    count = parse_count(games)
    plans = plans_for(rules, sets, factions, game=game, players=players, decks=decks, seed=seed)
    entries = entries_for(plans, agents, players=players, game=game, note=say)
    from analysis.tournaments import play_tournament
    from reports.tournament import print_tournament, tournament_json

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
    from simcore.agents import new_strategy_path, parse_agent, parse_agents
    from simcore.game import definition
    from simcore.options import parse_count
    from simcore.single_table import single_plan

    count = parse_count(games)
    plan = single_plan(
        game or ("smash-up" if focus else None), players=players, decks=decks, seed=seed,
        rules_file=rules, sets=sets or (), faction_files=factions or (), note=say,
    )  # fmt: skip
    first = parse_agent(start, definition(plan.game), plan.rules)
    judges = None if against is None else parse_agents(against, definition(plan.game), plan.rules)
    path = new_strategy_path(out, plan.game)
    from analysis.tuning import tune_plan
    from reports.tuning import print_tuning

    with pool_for(workers, scheduler) as pool:
        result = tune_plan(plan, count, start=first, focus=focus, against=judges, pool=pool)
    result.save(path)
    print_tuning(result, path)


# From reports: paste these three commands into cli.py.
# Also: `from contextlib import nullcontext, suppress`.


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
    from analysis import compare as compare_decks
    from reports.smash_up.compare import print_comparison
    from simcore.options import parse_count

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
    from simcore.options import parse_count
    from simcore.store import open_run

    if folder is not None and (games or seed or rules or sets or factions or agents != "heuristic"):
        raise InputError("A run already has its games, agents and rules. Leave out either DIR or those options.")
    plans = (
        [] if folder else plans_for(rules, sets, factions, game="smash-up", players=players, agents=agents, seed=seed)
    )
    count, run = parse_count(games or "200k"), open_run(folder) if folder else None
    from analysis.smash_up.draft import run_for_draft
    from reports.smash_up.drafting import print_draft

    with (
        pool_for(workers, scheduler) as pool,
        nullcontext(run) if run else run_for_draft(plans[0], count, faction_pool, picks, pool) as source,
    ):
        print_draft(source, players, faction_pool, picks, as_json)


@command
def study(
    budget: Annotated[str, _option("--budget", "N", "The most games to play of each game.")] = "2e6",
    game: GameOption = None,
    players: PlayersOption = None,
    agents: AgentsOption = "heuristic",
    levels: Annotated[
        str, _option("--levels", "LIST", "The levels of skill to repeat the findings at.")
    ] = "random,heuristic,search:50",
    seed: SeedOption = None,
    out: OutOption = None,
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Make a run, add the experiments that settle more claims, test how far each finding holds, and report."""
    from simcore.options import parse_count

    count = parse_count(budget, "--budget")
    plans = plans_for(rules, sets, factions, game=game, players=players, agents=agents, seed=seed)
    import reports
    from analysis import run_study

    with pool_for(workers, scheduler) as pool:
        run = run_study(plans, count, out, levels=levels.split(","), pool=pool)
    print(f"Run: {run.folder} (seed {plans[0].seed})", flush=True)
    reports.print_headline(run)
    print(f"Report: {reports.write_report(run)}")


@command
def bench(
    as_json: JsonOption = False,
    seconds: Annotated[float, _option("--seconds", "S", "How long to measure each figure for.")] = 1.0,
) -> None:
    """Measure speed and memory on this machine."""
    from simcore.bench import bench

    result = bench([sys.executable, __file__], seconds, pool_for(None, None))
    if as_json:
        print(json.dumps(result, indent=2))
    else:
        from reports.bench import print_bench

        print_bench(result)


def _run(program: typer.Typer) -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # A name that the terminal cannot show is no reason to fail.
    gc.set_threshold(100_000)  # Loading numba and polars makes many objects, and no garbage.
    try:
        program()
    except SystemExit as end:
        if end.code == INTERRUPTED:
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
