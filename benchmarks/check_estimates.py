"""Set Smash Up's draft advice and card strengths against games played directly. docs/statistics.md has the results.

python benchmarks/check_estimates.py
"""

from dataclasses import replace

import numpy as np

from analysis.runs.headline import holds
from analysis.smash_up.draft import Draft
from analysis.smash_up.extras import measure_blanks
from analysis.smash_up.lineups import Floats, Ints
from analysis.smash_up.picking import decks_of
from analysis.smash_up.prediction import judge_of
from analysis.smash_up.race import race_budget, race_on
from analysis.statistics.estimates import Z, means, paired_difference
from reports.words import figure
from simcore.game import Change
from simcore.registry import definition
from simcore.runs.plan import Plan, make_plans
from simcore.runs.runner import play, play_each
from simcore.runs.store import Run, memory_run

RUN_SIZES, RUNS_OF_EACH = (1000, 10_000, 100_000), (3, 3, 1)
LINEUPS, DIRECT_GAMES = 60, 3000
LINE_GAMES = 10_000
BLANKED_GAMES, PAIRED_GAMES = 200_000, 20_000
CARDS = ("Aliens/Invader", "Zombies/Mall Crawl", "Dinosaurs/King Rex", "Robots/Zapbot", "Pirates/Dinghy")


def directly(plan: Plan, names: list[str], lineups: Ints, games: int) -> Floats:
    """The first seat's win rate in each line-up, each on a seed of its own."""
    plans = [
        replace(plan, seed=10**6 + number, decks=tuple((names[a], names[b]) for a, b in lineup), in_order=True)
        for number, lineup in enumerate(lineups)
    ]
    return np.array([tables["seats"].filter(seat=0)["win"].mean() for tables in play_each(plans, games)])


def check_drafts(plan: Plan) -> Run:
    """Returns the last and longest run."""
    names = sorted(definition(plan.game).factions(plan.rules))
    lineups = decks_of(np.argsort(np.random.default_rng(0).random((LINEUPS, len(names))))[:, :4])
    truth = directly(plan, names, lineups, DIRECT_GAMES)
    for games, runs in zip(RUN_SIZES, RUNS_OF_EACH, strict=True):
        covered, widths = [], []
        for number in range(runs):
            own = replace(plan, seed=games + 16 * number)
            run = memory_run(own, play(own, games))
            found = judge_of(run, 2).estimates(lineups, 0)
            # The direct games have an error of their own, which is allowed for.
            reach = Z * np.sqrt(found["se"].to_numpy() ** 2 + truth * (1 - truth) / DIRECT_GAMES)
            covered.append(np.abs(found["estimate"].to_numpy() - truth) <= reach)
            widths.append((found["high"] - found["low"]).to_numpy() / 2)
        print(f"{games:,} games: {np.mean(covered):.0%} of {np.size(covered)} intervals cover, ±{np.mean(widths):.1%}")
        draft = race_on(Draft.solved(judge_of(run, 2)), own, race_budget(own, games))
        (direct,) = directly(plan, names, decks_of(draft.levels[0][:1]), LINE_GAMES)
        raced = sum(played.games for played in draft.judge.fresh.values())
        said = figure(draft.advice().row(0, named=True), "share")
        print(f"  {draft.decks} after {raced:,} fresh games: {said}, and directly {direct:.1%}", flush=True)
    return run


def check_cards(plan: Plan, run: Run) -> None:
    found = measure_blanks(run, BLANKED_GAMES)
    for name in CARDS:
        faction, card = name.split("/")
        whole = replace(plan, focus=(faction,))
        blanked = replace(whole, rules=definition(plan.game).amend(plan.rules, [Change(name, "blanks", 1, name)]))
        seats = [tables["seats"].lazy().filter(holds(faction)) for tables in play_each([whole, blanked], PAIRED_GAMES)]
        direct = means(paired_difference(seats[0], seats[1], "win", [])).row(0, named=True)
        regressed = found.filter(faction=faction, card=card).row(0, named=True)
        print(f"{card}: {figure(regressed, 'points')}, and directly {figure(direct, 'points')}", flush=True)


def main() -> None:
    (plan,) = make_plans(game="smash-up", seed=1, events=0)
    check_cards(plan, check_drafts(plan))


if __name__ == "__main__":
    main()
