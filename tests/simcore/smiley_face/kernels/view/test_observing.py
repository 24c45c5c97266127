"""Observations and option features keep the places that the docs give them."""

from tests.simcore.smiley_face.table import Table

SADNESS_3, ANGER_4, BOOST = 7, 18, 22


def test_each_entry_of_an_observation_is_in_its_public_place():
    rival = {"hand": ["Anger 4", "?"], "shown": ["Anger 4"], "area": ["Sadness 3+2"], "points": 4, "supporter": 3}
    rival["tokens"] = [2, 1, 0]
    table = Table({"hand": ["Anger 4"], "knows_tokens": {"1": 2}}, rival, round=6, leader=2, turn=0)
    seen = table.engine.observe(table.states, 0)[0].tolist()
    deck = 70 - 3 - 1 - 2  # Less the hands, the area and its boosts.
    assert len(seen) == 81 + 8 * 80
    assert seen[:15] == [0, 4, 6, 0, 0, 2, 0, deck, 0, 0, 0, 0, 1, 2, 3]
    assert seen[81 + 80 :][:7] == [1, 3, 4, 2, 3, 2, 3]
    cards = {place: seen[place] for place in [*range(15, 81), *range(168, 241)] if seen[place]}
    assert cards == {
        15 + ANGER_4: 1,
        48 + SADNESS_3: 1,
        48 + BOOST: 2,
        168 + SADNESS_3: 1,
        188 + SADNESS_3: 2,
        208 + ANGER_4: 1,
    }
