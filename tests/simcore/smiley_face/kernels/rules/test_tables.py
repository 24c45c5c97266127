"""The tables agree with the events, from which they are worked out again here."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
import polars as pl
import pytest

from tests.simcore.smiley_face.table import HEURISTIC, Table, engine_with, seatings

GAMES, PLAYERS = 60, 5


@cache
def tables():
    return engine_with().play(seatings(GAMES, PLAYERS), [HEURISTIC], first_id=100, logged=GAMES)


def group(card):
    return f"emotion {card[-1]}" if card[-1].isdigit() else card


def retold(events):
    """One round's row, from its events."""
    row = dict.fromkeys(["winner", "supporter", "token", "top_score", "halfway_leader"])
    scores, out, gifts, supported, halfway = [0] * PLAYERS, set(), {}, set(), False
    for event in events.iter_rows(named=True):
        verb, actor = event["verb"], event["actor"]
        moves = verb in ("play", "pass") or (verb == "support" and not event["source"])
        if moves and not halfway and len(out) == PLAYERS - PLAYERS // 2:
            halfway = True
            row["halfway_leader"] = scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
        if verb in ("pass", "support") or event["source"] in ("take_back", "oust_supporter"):
            out.add(actor)
        if verb == "round":
            row |= {"leader": actor, "points": event["amount"]}
        elif verb == "table":
            scores[actor] = event["amount"]
        elif verb == "support":
            supported.add(event["other"])
        elif verb == "give":
            gifts[event["other"]] = int(event["target"][-1])
        elif verb == "win_round":
            row |= {"winner": actor, "supporter": event["other"], "top_score": max(scores)}
        elif verb == "gain_token":
            row["token"] = event["amount"]
    plays = events.filter(verb="play")["source"]
    row |= {"swapped": "swap_rewards" in plays, "cancelled": "cancel_round" in plays}
    return row | {"supported": len(supported), "gift": gifts.get(row["winner"])}, supported - {row["winner"]}


def test_rounds_and_seats_tell_what_the_events_do():
    in_vain, events = Counter(), tables()["events"].partition_by("game_id", "round", as_dict=True)
    assert len(tables()["rounds"]) == 7 * GAMES
    for row in tables()["rounds"].iter_rows(named=True):
        expected, misled = retold(events[row["game_id"], row["round"]])
        assert {name: row[name] for name in expected} == expected
        in_vain.update((row["game_id"], seat) for seat in misled)
    for row in tables()["seats"].iter_rows(named=True):
        own = tables()["events"].filter(game_id=row["game_id"], actor=row["seat"])
        assert row["score"] == own.filter(pl.col("verb").str.starts_with("gain_"))["amount"].sum()
        assert row["supports"] == len(own.filter(verb="support"))
        assert row["supported_in_vain"] == in_vain[row["game_id"], row["seat"]]
        ranks = tables()["events"].filter(game_id=row["game_id"], verb="rank")["target"][:3]
        hand = own.filter(verb="draw", round=1)["target"]
        sums = [sum(int(card[-1]) + (suit == ranks[0]) for card in hand if card.startswith(suit)) for suit in ranks]
        assert row["opening"] == max(sums)


@pytest.mark.parametrize(("area", "decided", "rank"), [("Sadness 4", 1, 2), ("Sadness 5", 0, 2), ("Happiness 5", 0, 1)])
def test_a_gift_decides_only_if_the_winner_needed_it(area, decided, rank):
    table = Table({"area": ["Sadness 2"]}, {"area": [area]}, {"area": ["Surprise 4"]}, round=7)
    table.states["recording"] = 1
    table.engine.context.history.results.rounds[6].gift_decided = 0
    table.do("support seat 1", "give Sadness 2 to seat 1").all_pass()
    row = table.engine.context.history.results.rounds[6]
    assert (row.winner, row.gift, row.gift_decided, row.suit_rank) == (1, 2, decided, rank)


def test_the_cards_tally_follows_its_definition():
    expected = defaultdict(lambda: np.zeros(5))
    for (game_id, stage), events in tables()["events"].group_by("game_id", "round"):
        wins, gains = tables()["seats"].filter(game_id=game_id)["win"].to_numpy(), Counter()
        draws = events.with_columns(run=(pl.col("verb") == "shuffle").cum_sum()).filter(verb="draw")
        for run in draws.partition_by("run"):
            seats = run["actor"].to_numpy()
            for seat, card in zip(seats, run["target"], strict=True):
                gains[group(card)] += wins[seat] - wins[seats].mean()
                expected[stage, group(card)][[0, 2]] += 1, np.mean(seats != seat) * PLAYERS / (PLAYERS - 1)
        for card, gain in gains.items():
            expected[stage, card][3:] += gain, gain**2
        for card in events.filter(verb="play")["source"]:
            expected[stage, group(card)][1] += 1
    cards = tables()["cards"]
    assert cards.select("chunk", "players").unique().rows() == [(100, PLAYERS)] and len(cards) == 7 * 18
    for stage, card, *numbers in cards.drop("chunk", "players").iter_rows():
        assert numbers == pytest.approx(expected[stage, card], abs=1e-9)
