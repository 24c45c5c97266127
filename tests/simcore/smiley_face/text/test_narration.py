"""Telling a game from its events."""

import polars as pl

from tests.simcore.smiley_face.table import GAME, HEURISTIC, Table, engine_with, seatings


def test_every_game_is_told_in_order_to_its_final_score():
    tables = engine_with().play(seatings(60, 5), [HEURISTIC], logged=60)
    for (game_id,), events in tables["events"].group_by("game_id"):
        seats = tables["seats"].filter(game_id=game_id)
        steps, lines = zip(*GAME.narrate(events, seats), strict=True)
        board = ", ".join(f"seat {seat}: {score}" for seat, score in seats["seat", "score"].iter_rows())
        assert list(steps) == sorted(set(steps)) and not any("None" in line for line in lines)
        assert lines[-1].endswith(board) and [line for line in lines if "Points: " in line][-1].endswith(board)


def test_a_round_is_told_in_plain_words():
    table = Table({"hand": ["Sadness 3"]}, {"hand": ["steal_three"]}, round=7, settings={"tokens": [1] * 7})
    table.do("play Sadness 3", "play steal_three", "support seat 1").all_pass()
    seats = pl.DataFrame({"seat": range(4), "win": table.wins})
    assert [line for _, line in GAME.narrate(table.engine.logged_events(), seats)] == [
        "Seat 0 plays Sadness 3.",
        "  Table: seat 0: 3, seat 1: 0, seat 2: 0, seat 3: 0",
        "Seat 1 plays steal_three.",
        "  It takes Sadness 3 from seat 0.",
        "  Table: seat 0: 0, seat 1: 3, seat 2: 0, seat 3: 0",
        "Seat 2 supports seat 1.",
        "Seat 3 passes.",
        "Seat 0 passes.",
        "Seat 1 passes.",
        "Seat 1 wins round 7 with a score of 3 and seat 2 as its supporter.",
        "Seat 1 takes the round card, worth 3 points. Points: seat 0: 0, seat 1: 3, seat 2: 0, seat 3: 0",
        "Seat 2 draws a secret token, worth 1 point. Points: seat 0: 0, seat 1: 3, seat 2: 1, seat 3: 0",
        "Seat 1 wins. Final points: seat 0: 0, seat 1: 3, seat 2: 1, seat 3: 0",
    ]
