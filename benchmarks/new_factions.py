"""How far a win rate can be trusted for a faction that the network has never met.

python benchmarks/new_factions.py FOLDER/held-out.npz

That network is from `train_networks.py`, and has met none of the held-out factions. Each is added as a user would add
it, from a file and with default practice, and its win rate is set against the one that the shipped network gives.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from blocks import source, table, write_block
from train_networks import HELD_OUT

from analysis.runs.headline import holds
from analysis.statistics.practice import practice_curves
from simcore import Plan, Pool, make_plans, play
from simcore.inputs.checking import faction_name
from simcore.networks.files import last_movement
from simcore.registry import definition
from simcore.runs.runner import ready_plans

GAME = definition("smash-up")
FIELD = [name for name in GAME.factions(GAME.rules()) if name not in HELD_OUT]


def plan_with(path: Path, agents: str, practice: int | None = None) -> Plan:
    name = str(faction_name(path))
    options = {"faction_files": [path], "faction_pool": [*FIELD, name], "seed": 1, "events": 0}
    (plan,) = make_plans(agents=agents, practice=practice, **options)
    return replace(plan, focus=(name,))


def win_rate(plan: Plan, games: int, pool: Pool) -> float:
    return play(plan, games, pool=pool)["seats"].filter(holds(*plan.focus))["win"].mean()


def with_more_power(plan: Plan) -> Plan:
    """The first minion of its faction has one more."""
    dial = next(dial for dial in GAME.dials(plan.rules) if (dial.faction, dial.setting) == (*plan.focus, "power"))
    return replace(plan, rules=GAME.amend(plan.rules, GAME.patch_changes(plan.rules, {dial: dial.value + 1})))


def seed_row(plan: Plan, seeds: int, games: int, pool: Pool) -> list[str]:
    """Every seed's network plays the same deals."""
    plans = [ready_plans([plan], pool, seed)[0] for seed in range(seeds)]
    rates = [win_rate(one, games, pool) for one in plans]
    gains = [win_rate(with_more_power(one), games, pool) - rate for one, rate in zip(plans, rates, strict=True)]
    return [", ".join(f"{rate:.1%}" for rate in rates), ", ".join(f"{100 * gain:+.1f}" for gain in gains)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("network", type=Path)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seeds", type=int, default=3, help="of practice, for the first two factions")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    pool, rows, by_seed = Pool(options.workers), [], []
    for number, faction in enumerate(HELD_OUT):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "faction.toml")
            path.write_text(GAME.copies()[faction], "utf-8")
            new, unpractised = (plan_with(path, str(options.network), games) for games in (None, 0))
            full, heuristic = (plan_with(path, agents) for agents in ("learned", "heuristic"))
        (practised,) = ready_plans([new], pool)
        (curve,) = practice_curves(practised).values()
        usual = win_rate(practised, options.games, pool)
        known = win_rate(full, options.games, pool)
        rows.append(
            [
                faction,
                f"{known:.1%}",
                f"{usual:.1%} ({100 * (usual - known):+.1f})",
                f"{curve[-1][0]:,}",
                f"{100 * last_movement(curve):.1f}",
                f"{win_rate(unpractised, options.games // 2, pool):.1%}",
                f"{win_rate(heuristic, options.games // 4, pool):.1%}",
            ]
        )
        print(*rows[-1], flush=True)
        if number < 2:
            by_seed.append([faction, *seed_row(new, options.seeds, options.games, pool)])
            print(*by_seed[-1], flush=True)
    headings = ["faction", "fully trained", "new (difference, pp)", "games practised", "late movement, pp"]
    headings += ["`--practice 0`", "`heuristic`"]
    arguments = [options.network.name, "--games", str(options.games), "--seeds", str(options.seeds)]
    seeds = table(["by the seed of practice", "win rate", "what +1 power on one card adds, pp"], by_seed)
    write_block("docs/measurements.md", "new factions", table(headings, rows), seeds, source(arguments))


if __name__ == "__main__":
    main()
