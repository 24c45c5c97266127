import subprocess
import sys
from pathlib import Path

import pytest

from simcore.agents.naming import parse_agents
from simcore.errors import InputError
from simcore.game import Agent, Restriction
from simcore.networks.files import shipped
from tests.simcore.agents.reading import RULES, SMILEY, read

NETWORK = shipped(SMILEY.name)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (" Random ", Agent("random", "random")),
        ("HEURISTIC", Agent("heuristic")),
        ("Learned", Agent("learned", "learned", network=NETWORK)),
        ("search:200", Agent("search:200", "search", 200, network=NETWORK)),
        ("Search : 2k", Agent("search:2000", "search", 2000, network=NETWORK)),
        ("heuristic-search:1e3", Agent("heuristic-search:1000", "search", 1000)),
    ],
)
def test_rungs(spec, expected):
    assert read(spec) == expected


@pytest.mark.parametrize(
    ("written", "first", "last", "name"),
    [
        ("Support", 1, None, "support"),
        ("support@3", 3, 3, "support@3"),
        ("support @ 2 - 5", 2, 5, "support@2-5"),
        ("support@6-", 6, None, "support@6-"),
        ("support@-4", 1, 4, "support@1-4"),
    ],
)
def test_restrictions(written, first, last, name):
    agent = read(f"heuristic-search:9:never={written}")
    assert agent == Agent(f"heuristic-search:9:never={name}", "search", 9, {}, (Restriction("support", first, last),))
    assert read(agent.name) == agent


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("", "missing"),
        ("heuristic,,random", "missing"),
        ("heuristik", "Did you mean 'heuristic'"),
        ("serch", "Did you mean 'search:200'"),
        *(
            (f"search{count}", "whole number of simulations")
            for count in ["", ":", ":0", ":-5", ":1.5", ":nan", ":1e9"]
        ),
        ("heuristic:nevr=support", "never=NAME"),
        ("random:never=suport", "Did you mean 'support'"),
        ("random:never=", "no card or move"),
        ("random:never=support@", "give rounds"),
        ("random:never=support@0", "from 1 to 62"),
        ("random:never=support@5-2", "before the first"),
        ("hoard", "plays smash-up, not smiley-face"),
        ("absent.toml", "absent.toml: cannot read"),
        ("x" * 5000, "no agent"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_agents(spec, message):
    with pytest.raises(InputError, match=message):
        parse_agents(spec, SMILEY, RULES)


def test_checking_agents_loads_no_numba():
    code = "import sys, simcore; simcore.make_plans(agents='search:5,bluff'); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0
