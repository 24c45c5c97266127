"""Every ability and ongoing effect happens in seeded play: switch it off, and some game goes another way.

The players choose at random, so that only the rules can make the difference, and not an agent's reading of the card.
"""

import copy
from functools import cache

import pytest

from simcore.smash_up.cards.rulebook import built_in
from tests.simcore.smash_up.games import GAME, RANDOM, seatings
from tests.simcore.smash_up.printed import BASES, FACTION_OF

RULES = built_in()
ALWAYS, NEVER = {"stat": "vp", "at_least": 0}, {"stat": "vp", "at_least": 99}
PARTS = {
    f"{entry['name']}, {key} {number + 1}": (faction, kind, index, key, number)
    for faction, given in enumerate(RULES["factions"])
    for kind in ("card", "base")
    for index, entry in enumerate(given[kind])
    for key in ("ability", "ongoing")
    for number in range(len(entry.get(key, ())))
}


def engine_where(parts, condition):
    rules = copy.deepcopy(RULES)
    for faction, kind, index, key, number in parts:
        rules["factions"][faction][kind][index][key][number].setdefault("if", []).append(condition)
    return GAME.engine(rules)


@cache
def tables_for(games):
    return seatings(games, 4)


def results(engine, games):
    tables = engine.play(tables_for(games), [RANDOM])
    return tables["games"]["decisions"].to_list(), tables["seats"]["score"].to_list()


@cache
def usual(games):
    return results(GAME.engine(RULES), games)


def test_only_king_rex_and_jungle_oasis_have_no_ability():
    assert {*FACTION_OF, *BASES} - {name.rpartition(", ")[0] for name in PARTS} == {"King Rex", "Jungle Oasis"}


def test_a_condition_that_always_holds_changes_no_game():
    parts = [part for name, part in PARTS.items() if not name.startswith("Infiltrate")]
    assert results(engine_where(parts, ALWAYS), 100) == usual(100)


def test_a_condition_that_always_holds_does_not_change_infiltrate():
    assert results(engine_where([PARTS["Infiltrate, ability 1"]], ALWAYS), 100) == usual(100)


@pytest.mark.parametrize("part", PARTS)
def test_switching_it_off_changes_some_game(part):
    engine = engine_where([PARTS[part]], NEVER)
    assert any(results(engine, games) != usual(games) for games in (10, 100, 1000))
