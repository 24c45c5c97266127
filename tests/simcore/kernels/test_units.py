"""What is compiled when, judged by the files in the cache, and what each unit is compiled from."""

import copy
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from simcore import Pool, make_plans
from simcore.engine.units import _units
from simcore.game import Agent
from simcore.jit.cache import cache_folder
from simcore.jit.records import UNCOMPILED, new_array
from simcore.kernels.layout import Seating
from simcore.kernels.ops import LEARNING_PACKAGE, NETWORK_PACKAGE, SEARCH_PACKAGE
from simcore.registry import GAMES, package_name
from simcore.runs.pool import Progress
from tests.runs import start
from tests.simcore.moments import engine_of
from tests.simcore.puzzle import Puzzle, choice, ending

pytestmark = pytest.mark.skipif(UNCOMPILED, reason="Nothing is compiled.")
RANDOM, HEURISTIC, SEARCH = Agent("random", "random"), Agent("heuristic"), Agent("search:50", "search", 50)
TREE = choice(ending(2), ending(8))


@pytest.fixture
def cold_puzzle(tmp_path, monkeypatch):
    """The puzzle's engine class, with units that this process has not seen and an empty cache."""
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path))
    return type("ColdPuzzle", (Puzzle,), {"ops": replace(Puzzle.ops, name=tmp_path.name)})


def kept(cache):
    """The unit of each file in a cache."""
    return sorted(path.parent.name.split("-")[-2] for path in cache.rglob("*.nbc"))


def printed(script, *arguments, **environment):
    process = start(*arguments, program=("-c", script), **environment)
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return json.loads(output)


def test_each_agent_adds_only_its_own_unit_and_says_so_first(cold_puzzle, tmp_path):
    puzzle, expected = cold_puzzle(TREE), []
    for agent, unit in ((RANDOM, "rules"), (HEURISTIC, "heuristic"), (SEARCH, "search")):
        assert bool(puzzle.uncompiled([RANDOM, agent])) == (agent != RANDOM)  # Dealing has compiled the rules.
        seatings = new_array(Seating, len(puzzle.states))
        puzzle.finish(puzzle.states.copy(), seatings, [agent])
        expected.append(unit)
        assert kept(tmp_path) == sorted(expected)
        assert not puzzle.uncompiled([RANDOM, agent])


def test_threads_that_need_an_agent_at_once_share_one_compile(cold_puzzle):
    with ThreadPoolExecutor(4) as threads:
        choices = list(threads.map(lambda _: set(cold_puzzle(TREE).choices()), range(4)))
    assert choices == [{1}] * 4
    units = [unit for (_, parts), unit in _units.items() if parts[0] is cold_puzzle.ops]
    assert [sum(unit.stats.cache_misses.values()) for unit in units] == [1, 1, 1]


def test_an_engine_is_not_copied_with_its_addresses():
    with pytest.raises(TypeError, match="addresses"):
        copy.deepcopy(Puzzle(TREE))


RANDOM_PLAY = """
import json, sys, simcore

(plan,) = simcore.make_plans(game=sys.argv[1], agents="random", seed=1)
simcore.play(plan, 2)
batch = simcore.Batch(sys.argv[1], 2, seed=1)
batch.observations(), batch.option_features(), batch.reshuffled(1)
batch.apply(batch.choices("random"))
with_kernels = [name for name, module in list(sys.modules.items()) if ".heuristic" in name and "kernel" in vars(module)]
print(json.dumps(with_kernels))
"""


@pytest.mark.parametrize("game", GAMES)
def test_random_games_and_stepping_need_only_the_rules(game, tmp_path):
    engine_of(game).load([])
    rules = cache_folder(engine_of(game).ops.sources("rules"))
    shutil.copytree(rules, tmp_path / rules.name)
    before = {path: path.stat().st_ino for path in tmp_path.rglob("*.nbc")}
    assert printed(RANDOM_PLAY, game, EVENHAND_CACHE=str(tmp_path)) == []
    assert {path: path.stat().st_ino for path in tmp_path.rglob("*.nbc")} == before


class Listener(Progress):
    def __init__(self):
        self.notes = []

    def note(self, text):
        self.notes.append(text)


@pytest.mark.parametrize(("agents", "notes"), [("random", 0), ("heuristic,random", 0), ("random,search:1", 1)])
def test_a_pool_tells_of_a_compile_only_for_a_unit_that_the_plan_needs(monkeypatch, agents, notes):
    engine_of(GAMES[0]).load([SEARCH])
    monkeypatch.setattr("simcore.engine.units.needs_compiling", lambda unit: "-search." in unit.py_func.__qualname__)
    pool = Pool(1, progress=Listener())
    pool.warm_up(make_plans(game=GAMES[0], agents=agents)[0])
    assert len(pool.progress.notes) == notes


IMPORTS = """
import json, sys
from importlib import import_module

import simcore

import_module(sys.argv[1])
already = set(sys.modules)
for name in sys.argv[2:]:
    import_module(name)
print(json.dumps(sorted(name for name in set(sys.modules) - already if name.startswith("simcore"))))
"""


def units_of(game):
    """Each unit's sources, and the modules that build it."""
    ops, senses = engine_of(game).ops, engine_of(game).senses().package
    (heuristic,) = engine_of(game).heuristic().packages
    rules = f"{ops.packages[0]}.ops"
    return {
        "rules": (ops.sources("rules"), [rules, "simcore.kernels.entries"]),
        "heuristic": (ops.sources("heuristic", heuristic), [f"{heuristic}.ops"]),
        "learned": (ops.sources("learned", NETWORK_PACKAGE, senses), [f"{senses}.ops", f"{NETWORK_PACKAGE}.adviser"]),
        "selfplay": (
            ops.sources("selfplay", NETWORK_PACKAGE, LEARNING_PACKAGE, senses),
            [f"{senses}.ops", f"{LEARNING_PACKAGE}.selfplay"],
        ),
        "search": (ops.sources("search", SEARCH_PACKAGE), [rules, f"{SEARCH_PACKAGE}.race"]),
    }


@pytest.mark.parametrize("unit", ["rules", "heuristic", "learned", "selfplay", "search"])
@pytest.mark.parametrize("game", GAMES)
def test_a_unit_imports_nothing_that_its_digest_misses(game, unit):
    sources, builders = units_of(game)[unit]
    covered = {name.removesuffix(".__init__") for name, _ in sources.modules()}
    imported = printed(IMPORTS, f"simcore.{package_name(game)}", *builders)
    assert builders[-1] in imported
    assert set(imported) - covered == set(), "Name its package in the game's `Ops.packages`, or do not import it."


@pytest.mark.parametrize("game", GAMES)
def test_an_edit_to_one_agent_compiles_no_other_unit(game):
    (heuristic,) = engine_of(game).heuristic().packages
    for unit, (sources, _) in units_of(game).items():
        names = [name for name, _ in sources.modules()]
        assert any(name.startswith(f"{heuristic}.") for name in names) == (unit == "heuristic")
        assert any(name.startswith(f"{SEARCH_PACKAGE}.") for name in names) == (unit == "search")
        assert any(name.startswith(f"{NETWORK_PACKAGE}.") for name in names) == (unit in ("learned", "selfplay"))
