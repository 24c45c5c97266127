"""A phase or an option that has no code of its own must never be played, or worded, as another."""

import pytest

from simcore.jit.records import code_names
from simcore.smiley_face.kernels.codes import MAX_PLAYERS, SUPPORT, Card, Phase
from tests.simcore.smiley_face.table import HEURISTIC, Table

UNKNOWN_PHASE = min(set(range(Card.SWAP_REWARDS)) - set(code_names(Phase)))


@pytest.fixture
def table():
    table = Table({"hand": ["Anger 1"]})
    table.states["phase"] = UNKNOWN_PHASE
    table.states["options"][0, : table.states["n_options"][0]] = range(table.states["n_options"][0])
    return table


@pytest.mark.parametrize(
    ("operation", "message"),
    [
        (lambda table: table.engine.resume(table.states), "lists the options"),
        (lambda table: table.engine.apply(table.states, 0), "what an option of this phase does"),
        (lambda table: table.engine.features(table.states), "no features"),
        (lambda table: table.options, "no words"),
    ],
)
def test_an_unknown_phase_fails(table, operation, message):
    with pytest.raises(NotImplementedError, match=message):
        operation(table)


def test_the_heuristic_is_neutral_in_an_unknown_phase(table):
    assert table.engine.rate(table.states, HEURISTIC, 0).tolist() == [[0, 0, 0, 0, 0]]


def test_an_unknown_option_of_a_turn_fails():
    table = Table()
    table.states["options"][0, 0] = SUPPORT + MAX_PLAYERS
    with pytest.raises(NotImplementedError, match="no topic"):
        table.engine.cards(table.states)
    with pytest.raises(NotImplementedError, match="option of a turn does"):
        table.engine.apply(table.states, 0)
