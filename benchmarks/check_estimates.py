"""Set Smash Up's draft advice and card strengths against games played directly, for docs/measurements.md.

python benchmarks/check_estimates.py [--scale 0.3]
"""

import argparse
from dataclasses import replace
from typing import Any

import numpy as np
from blocks import source, table, write_block

from analysis.runs.headline import holds
from analysis.smash_up.draft import Draft
from analysis.smash_up.extras import measure_blanks
from analysis.smash_up.lineups import Floats, Ints
from analysis.smash_up.picking import decks_of
from analysis.smash_up.prediction import judge_of
from analysis.smash_up.race import race_budget, race_on
from analysis.statistics.confidence import Z
from analysis.statistics.estimates import means, paired_difference
from reports.wording.words import figure, interval, number
from simcore.game import Change
from simcore.registry import definition
from simcore.runs.plan import Plan, make_plans
from simcore.runs.pool import Pool
from simcore.runs.runner import play, play_each
from simcore.runs.store import Run, memory_run

RUN_SIZES, RUNS_OF_EACH = (1000, 10_000, 100_000), (3, 3, 1)
LINEUPS, DIRECT_GAMES = 60, 3000
LINE_GAMES = 10_000
BLANKED_GAMES, PAIRED_GAMES = 200_000, 20_000
CARDS = ("Aliens/Invader", "Zombies/Mall Crawl", "Dinosaurs/King Rex", "Robots/Zapbot", "Pirates/Dinghy")


def directly(plan: Plan, names: list[str], lineups: Ints, games: int, pool: Pool) -> Floats:
    """The first seat's win rate in each line-up, each on a seed of its own."""
    plans = [
        replace(plan, seed=10**6 + index, decks=tuple((names[a], names[b]) for a, b in lineup), in_order=True)
        for index, lineup in enumerate(lineups)
    ]
    return np.array([tables["seats"].filter(seat=0)["win"].mean() for tables in play_each(plans, games, pool=pool)])


def check_drafts(plan: Plan, scale: float, pool: Pool) -> tuple[list[str], Run]:
    """The paragraphs on the draft, and the last and longest run."""
    direct_games, line_games = round(DIRECT_GAMES * scale), round(LINE_GAMES * scale)
    names = sorted(definition(plan.game).factions(plan.rules))
    lineups = decks_of(np.argsort(np.random.default_rng(0).random((LINEUPS, len(names))))[:, :4])
    truth = directly(plan, names, lineups, direct_games, pool)
    rows = []
    for games, runs in zip(RUN_SIZES, RUNS_OF_EACH, strict=True):
        covered, widths = [], []
        for repeat in range(runs):
            own = replace(plan, seed=games + 16 * repeat)
            run = memory_run(own, play(own, games, pool=pool))
            found = judge_of(run, 2).estimates(lineups, 0)
            # The direct games have an error of their own, which is allowed for.
            reach = Z * np.sqrt(found["se"].to_numpy() ** 2 + truth * (1 - truth) / direct_games)
            covered.append(np.abs(found["estimate"].to_numpy() - truth) <= reach)
            widths.append((found["high"] - found["low"]).to_numpy() / 2)
        draft = race_on(Draft.solved(judge_of(run, 2)), own, race_budget(own, games), pool)
        (direct,) = directly(plan, names, decks_of(draft.levels[0][:1]), line_games, pool)
        direct_reach = Z * np.sqrt(direct * (1 - direct) / line_games)
        rows.append(
            [
                f"{games:,}",
                f"{np.mean(covered):.0%} of {np.size(covered)}",
                f"±{100 * np.mean(widths):.1f} pp",
                figure(draft.advice().row(0, named=True), "share"),
                f"{direct:.1%} ± {100 * direct_reach:.1f} pp",
            ]
        )
    sizes = f"{LINEUPS} random line-ups played {direct_games:,} games each, and the best draft line {line_games:,}."
    headings = ["games in the run", "intervals that cover", "their mean reach", "the best line, raced", "directly"]
    return [sizes, table(headings, rows)], run


def in_pp(row: dict[str, Any]) -> str:
    return f"{number(row['estimate'], 'pp')} ({interval(row, 'pp')})"


def check_cards(plan: Plan, run: Run, scale: float, pool: Pool) -> str:
    blanked_games, paired_games = round(BLANKED_GAMES * scale), round(PAIRED_GAMES * scale)
    found = measure_blanks(run, blanked_games, pool)
    rows = []
    for name in CARDS:
        faction, card = name.split("/")
        whole = replace(plan, focus=(faction,))
        blanked = replace(whole, rules=definition(plan.game).amend(plan.rules, [Change(name, "blanks", 1, name)]))
        played = play_each([whole, blanked], paired_games, pool=pool)
        seats = [tables["seats"].lazy().filter(holds(faction)) for tables in played]
        direct = means(paired_difference(seats[0], seats[1], "win", [])).row(0, named=True)
        regressed = found.filter(faction=faction, card=card).row(0, named=True)
        rows.append([card, in_pp(regressed), in_pp(direct)])
    methods = [f"by regression on {blanked_games:,} games", f"one copy blanked, on {paired_games:,} paired deals"]
    return table(["a card's strength, in pp", *methods], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the direct and the blanked games")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    (plan,) = make_plans(game="smash-up", agents="heuristic", seed=1, events=0)
    pool = Pool(options.workers)
    drafts, run = check_drafts(plan, options.scale, pool)
    cards = check_cards(plan, run, options.scale, pool)
    write_block("docs/measurements.md", "estimates", *drafts, cards, source())


if __name__ == "__main__":
    main()
