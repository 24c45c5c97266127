"""Remake the network that ships for a game: `python benchmarks/train_networks.py smash-up FOLDER`.

Each stage leaves its network in the folder, and is skipped if that is there, so the same command goes on after a kill.
`curve.csv` follows its `instinct` against the heuristic, which it never trains against. Copy `GAME.npz` to
`simcore/networks/` to ship it.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from reports.terminal.progress import TerminalProgress
from simcore import Plan, Pool, make_plans, play
from simcore.game import Agent
from simcore.networks.files import packed, read_network
from simcore.registry import GAMES, definition
from simcore.runs.training.checkpoints import train_into
from simcore.runs.training.course import Course, Ramp
from simcore.runs.training.lessons import varied
from simcore.runs.training.trainer import Trainer

# One of each set. Smash Up's first stage goes without them, which gives the network for `new_factions.py`.
HELD_OUT = ("Wizards", "Ghosts", "Elder Things", "Cyborg Apes", "Giant Ants", "Fairies")
LOOKS = 6  # At the strength, in each stage.
CURVE = {"smash-up": (2, 4000), "smiley-face": (5, 10_000)}  # Players and games.
POLISH = {"rate": Ramp(3e-3, 0.0), "daring": Ramp(4e-3, 1e-3), "margin": Ramp(0.2, 0.1)}

SMASH_UP_SETTINGS = ([], ["game.target_vp=12"], [], ["game.target_vp=18"], [], ["game.opening_hand=6"])
SMILEY_FACE_SETTINGS = (
    "round_points=[1,2,3,4,5,6,7]",
    "support_out_players=false",
    "round_points=[2,2,2,2,2,2,2]",
    "support_needs_gift=true",
    "round_points=[1,1,2,2,3]",
    "mutual_support=false",
)


def plan_of(game: str, **options: object) -> Plan:
    return make_plans(game=game, agents="random", seed=0, **options)[0]


def smash_up_lessons(without: tuple[str, ...] = (), extra: tuple[str, ...] = ()) -> list[Plan]:
    """Four in ten are of the core set, and two in ten have three or four players. `extra` factions come up more."""

    def lesson(expansions: str | None, players: str, sets: list[str] | None = None) -> Plan:
        loaded = plan_of("smash-up", expansions=expansions, sets=sets or [])
        pool = [name for name in definition("smash-up").factions(loaded.rules) if name not in without]
        counts = [count for count in map(int, players) if 2 * count <= len(pool)]
        return plan_of("smash-up", expansions=expansions, faction_pool=pool, players=counts, sets=sets or [])

    core, core_crowd, whole = lesson(None, "2"), lesson(None, "34"), lesson("all", "2")
    lessons = []
    for number, sets in enumerate(SMASH_UP_SETTINGS):
        changed = varied(lesson("all", "2", sets), number)
        blanked = replace(changed, rules=changed.rules | {"blanking": 0.03})
        focused = replace(whole, focus=extra[number : number + 1])
        crowd = varied(lesson("all", "34"), 10 + number)
        lessons += [core, whole, core_crowd, blanked, focused, core, whole, crowd, varied(core, 20 + number), focused]
    return lessons


def smiley_face_lessons() -> list[Plan]:
    usual = plan_of("smiley-face")
    lessons = []
    for number, setting in enumerate(SMILEY_FACE_SETTINGS):
        lessons += [usual, plan_of("smiley-face", sets=[f"game.{setting}"]), usual, usual, varied(usual, number), usual]
    return lessons


def stages(game: str) -> dict[str, tuple[str | None, Course]]:
    """Each stage by the name of its network, with that of the one that it starts from."""
    if game == "smiley-face":
        lessons = smiley_face_lessons()
        return {
            "first": (None, Course(lessons, 900_000, 1, daring=Ramp(6e-3, 1e-3))),
            game: ("first", Course(lessons, 1_800_000, 2, batch=512, **POLISH)),
        }
    some, every = smash_up_lessons(without=HELD_OUT), smash_up_lessons(extra=HELD_OUT)
    early = {"rate": Ramp(5e-3, 3e-3), "daring": Ramp(1e-2, 6e-3), "margin": Ramp(0.7, 0.4)}
    late = {"rate": Ramp(3e-3, 0.0), "daring": Ramp(6e-3, 1.5e-3), "margin": Ramp(0.4, 0.1)}
    return {
        "first": (None, Course(some, 1_300_000, 1, **early)),
        "second": ("first", Course(every, 2_000_000, 2, **late)),
        "held-out": ("first", Course(some, 200_000, 3, **late)),
        "third": ("second", Course(smash_up_lessons(), 2_100_000, 4, batch=512, **POLISH)),
        game: ("third", Course(smash_up_lessons(), 3_000_000, 5, batch=512, **POLISH)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    game, (players, games) = options.game, CURVE[options.game]
    match = replace(plan_of(game, players=players, events=0), paired=True)

    def watch(trainer: Trainer) -> None:
        if trainer.step % (trainer.course.steps // LOOKS) == 0:
            weights = trainer.weights()
            agents = Agent("instinct", "instinct", network=packed(weights)), Agent("heuristic")
            seats = play(replace(match, agents=agents, practice=0), games, pool=Pool(options.workers))["seats"]
            share = seats.filter(agent="instinct")["win"].mean()
            with (options.folder / "curve.csv").open("a") as curve:
                print(f"{name},{weights.games},{time.process_time():.0f},{share:.4f}", file=curve)

    for name, (first, course) in stages(game).items():
        path = options.folder / f"{name}.npz"
        if not path.exists():
            start = first and read_network(options.folder / f"{first}.npz", game)
            pool = Pool(options.workers, progress=TerminalProgress(totals=True))
            train_into(path, course, start, pool, watch)


if __name__ == "__main__":
    main()
