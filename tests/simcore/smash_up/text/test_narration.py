"""Telling a game from its events."""

import polars as pl

from tests.simcore.smash_up.games import GAME, RANDOM, expanded_engine, mixed_seatings
from tests.simcore.smash_up.table import END, Table, seat


def told(t):
    seats = pl.DataFrame({"seat": range(len(t.vp)), "agent": "", "faction_a": "", "faction_b": ""})
    return [line.strip() for _, line in GAME.narrate(t.engine.logged_events(), seats)]


def test_games_with_expansions_are_told_to_their_final_score():
    engine = expanded_engine()
    tables = engine.play(mixed_seatings(engine, 18), [RANDOM], logged=18)
    assert tables["seats"]["vp_penalty"].min() < 0
    for (game_id,), events in tables["events"].group_by("game_id"):
        seats = tables["seats"].filter(game_id=game_id)
        lines = [line for _, line in GAME.narrate(events, seats)]
        assert not any("None" in line for line in lines)
        assert lines[-1].endswith(f"[VP {' - '.join(map(str, seats['score']))}]")


def test_a_line_says_whose_cards_are_revealed():
    lines = told(Table(seat("Operative", "King Rex"), seat(deck="Zapbot")).do("play Operative on A"))
    assert lines[-2:] == ["Operative: seat 0 reveals King Rex.", "Operative: seat 0 reveals seat 1's Zapbot."]


def test_a_loan_is_told_from_start_to_end():
    lines = told(Table(seat("Cat's Paw"), seat(a="Zapbot")).do("play Cat's Paw", END))
    assert lines[3:5] == [
        "Cat's Paw: seat 0 takes control of seat 1's Zapbot at Factory 436-1337.",
        "Seat 0's Zapbot at Factory 436-1337 goes back to seat 1.",
    ]


def test_a_name_that_ends_a_sentence_needs_no_full_stop():
    lines = told(Table(seat(deck="Can Has Cheeseburger?"), draw=1).do(END))
    assert "Seat 0 draws Can Has Cheeseburger?" in lines
