"""`evenhand train`: a network for some rules."""

from pathlib import Path
from typing import Annotated

from reports.commands.options import (
    ExpansionsOption,
    FactionOption,
    PlayersOption,
    PoolOption,
    RulesOption,
    SetOption,
    WorkersOption,
    option,
)
from reports.commands.playing import pool_for, rule_options
from reports.terminal.messages import note


def train(
    out: Annotated[Path, option("--out", "FILE", "A new file, whose name ends in .npz.")],
    game: Annotated[str | None, option("--game", "GAME", "smiley-face or smash-up.")] = None,
    games: Annotated[str, option("--games", "N", "How many to learn from.")] = "500k",
    start: Annotated[str, option("--start", "AGENT", "learned, a network file, or nothing.")] = "learned",
    players: PlayersOption = None,
    seed: Annotated[str, option("--seed", "N", "Equal seeds give equal networks.")] = "0",
    rules: RulesOption = None,
    sets: SetOption = None,
    factions: FactionOption = None,
    expansions: ExpansionsOption = None,
    faction_pool: PoolOption = None,
    workers: WorkersOption = None,
) -> None:
    """Train a network by self-play, write it for --agents, and judge it on fresh deals. Repeat it to resume."""
    from analysis.agents.training import judge_network, read_training
    from reports.terminal.tournament import print_tournament
    from simcore.runs.resuming import advising

    changes = rule_options(rules, sets, factions, expansions, faction_pool)
    training = read_training(game, out, games, start, players=players, seed=seed, note=note, **changes)
    from simcore.runs.training.checkpoints import train_into

    with pool_for(workers, None) as pool:
        with advising("To go on from the last checkpoint, give the same command again.", note):
            saved = train_into(training.path, training.course, training.start, pool)
        if saved != training.path:
            note(f"Another file has taken the name {out} meanwhile.")
        note(f"The network is in {saved}. Judging it on fresh deals.")
        print_tournament(judge_network(training, saved, pool))
