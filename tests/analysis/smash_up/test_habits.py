"""What factions do, against the field."""

import polars as pl
import pytest

from analysis import faction_habits
from analysis.smash_up.habits import turn_totals
from simcore import Pool, make_plans, play
from simcore.runs.store import memory_run


def test_a_play_is_extra_beyond_the_turns_own_or_in_another_seats_turn():
    told = [
        (0, "draw", None, 1),  # The opening hand is no part of a turn.
        (0, "turn", None, 1),
        (0, "play", "Base", 3),
        (0, "play", "Base", 2),
        (0, "play", None, 0),
        (1, "play", "Base", 4),
        (0, "draw", None, 1),
        (1, "turn", None, 2),
        (1, "play", None, 0),
        (0, "turn", None, 3),
        (0, "draw", None, 1),
    ]
    events = pl.LazyFrame(told, ["actor", "verb", "place", "amount"], orient="row").with_row_index("step")
    totals = turn_totals(events.with_columns(game_id=0), {"minions_per_turn": 1, "actions_per_turn": 1}).collect()
    assert totals.sort("seat").select("turns", "power", "extras", "draws").rows() == [(2, 5, 1, 2), (1, 4, 1, 0)]


def test_factions_stand_out_as_their_cards_say():
    (plan,) = make_plans(game="smash-up", agents="random", seed=1, events=420)
    habits = faction_habits(memory_run(plan, play(plan, 420, pool=Pool(1))))
    above = set(habits.filter(flag=1).select("faction", "measure").rows())
    assert above >= {
        ("Aliens", "VP a game from its own cards"),
        ("Robots", "extra plays a turn"),
        ("Wizards", "cards drawn a turn"),
    }
    # Of the core set, only Aliens have a card that gives VP, so the field has an eighth of theirs.
    own = habits.filter(faction="Aliens", measure="VP a game from its own cards").row(0, named=True)
    assert own["field"] == pytest.approx(own["estimate"] / 8)
