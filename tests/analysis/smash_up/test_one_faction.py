"""Tables as one faction sees them."""

import polars as pl

from analysis.smash_up.one_faction import by_opponent, by_partner


def test_a_partner_is_the_other_faction_of_a_pair():
    pairs = pl.DataFrame({"faction_a": list("AAB"), "faction_b": list("BCC")})
    assert by_partner(pairs, "B")["partner"].to_list() == ["A", "C"]


def test_a_meeting_that_is_stored_from_the_other_side_is_turned_round():
    meetings = pl.DataFrame(
        [("A", "B", 5, 4, 7, 1), ("B", "C", 2, -1, 3, 0), ("A", "C", 9, 8, 10, 1)],
        ["faction", "against", "estimate", "low", "high", "flag"],
        orient="row",
    )
    assert by_opponent(meetings, "B").rows() == [("B", "A", -5, -7, -4, -1), ("B", "C", 2, -1, 3, 0)]
