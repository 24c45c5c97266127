"""Each kind of option has the features that the docs give it: phase, verb, card, seat, suit, counts and boosts."""

import pytest

from tests.simcore.smiley_face.table import Table


@pytest.mark.parametrize(
    ("moves", "option", "expected"),
    [
        ([], "play Happiness 2", [0, 0, 1, -1, 0, 3, 0]),
        ([], "play peek_hand", [0, 1, 21, -1, -1, 0, 0]),
        ([], "pass", [0, 2, -1, -1, -1, 0, 0]),
        ([], "support seat 2", [0, 3, -1, 2, -1, 0, 0]),
        (["support seat 2"], "give Sadness 3+1 to seat 2", [1, 4, 7, 0, 1, 4, 1]),
        (["support seat 2"], "give nothing", [1, -1, -1, -1, -1, 0, 0]),
        (["play peek_hand"], "look at the hand of seat 2", [21, -1, -1, 2, -1, 0, 0]),
        (["play promote_suit"], "promote Anger", [28, -1, -1, -1, 3, 0, 0]),
        (["play trade_hand", "trade with seat 1"], "hand Happiness 2 to seat 1", [2, -1, 1, -1, 0, 3, 0]),
    ],
)
def test_an_option_has_its_public_features(moves, option, expected):
    mine = {"hand": ["Happiness 2", "peek_hand", "promote_suit", "trade_hand"], "area": ["Sadness 3+1"]}
    table = Table(mine, {"hand": 2}, {"hand": 2}).do(*moves)
    assert table.engine.features(table.states)[0, table.options.index(option)].tolist() == expected
