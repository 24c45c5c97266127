"""The table in a replay, against the engine's states and against the events."""

import re

import polars as pl
import pytest

from simcore import Pool, make_plans, play
from simcore.registry import definition
from simcore.runs.store import memory_run
from simcore.stepping.decisions import decisions
from simcore.stepping.replay import boards, replay

GAMES = 4


def replays_of(game, **options):
    (plan,) = make_plans(game=game, agents="random", seed=1, events=GAMES, **options)
    run = memory_run(plan, play(plan, GAMES, pool=Pool(1)))
    return run, [replay(run, game, game_id) for game_id in range(GAMES)]


def test_smiley_faces_events_give_the_engines_table():
    run, games = replays_of("smiley-face")
    plan, compared = run.plan("smiley-face"), 0
    engine = definition(plan.game).engine(plan.rules)
    for game, tables in zip(games, boards(run, plan.game, games), strict=True):
        by_step = {board.step: board for board in tables}
        for states, option in decisions(engine, plan, game.game_id):
            position = engine.save_position(states[0])
            if option is None or "pending" in position:
                continue
            board, compared = by_step[engine.context.n_events - 1], compared + 1
            assert ", ".join(position["ranks"]) in board.places[0].about
            for seat, player, side in zip(position["seat"], board.players, board.places[0].sides, strict=True):
                assert (player.hand, side.cards) == (sorted(seat["hand"]), sorted(seat["area"]))
                assert (player.score, "out" in player.status) == (seat["points"] + sum(seat["tokens"]), seat["out"])
    assert compared > GAMES * 7 * 4


@pytest.fixture(scope="module")
def smash_up():
    run, games = replays_of("smash-up", players=3, expansions="all")
    return run, games, boards(run, "smash-up", games)


def test_smash_ups_table_agrees_with_its_events(smash_up):
    _, games, every = smash_up
    for game, tables in zip(games, every, strict=True):
        dealt = game.events.filter(pl.col("step") <= tables[0].step, verb="draw")
        assert [player.hand for player in tables[0].players] == [
            sorted(dealt.filter(actor=seat)["target"]) for seat in range(3)
        ]
        assert [player.score for player in tables[-1].players] == game.seats["score"].to_list()
        assert tables[-1].step == game.events["step"].max()


def test_power_is_current_and_not_printed():
    # A War Raptor gains 1 power for each War Raptor at its base, itself included.
    run, games = replays_of("smash-up", decks="Dinosaurs+Ninjas,Pirates+Robots")
    sides = [
        side
        for tables in boards(run, "smash-up", games)
        for one in tables
        for place in one.places
        for side in place.sides
    ]
    powers = {int(power) for side in sides for power in re.findall(r"War Raptor \((\d+)\)", str(side.cards))}
    assert min(powers) == 3
    assert all(side.total == sum(map(int, re.findall(r"\((\d+)\)", str(side.cards)))) for side in sides)


def minions(board):
    return [
        [sorted(re.sub(r" \(\d+\).*", "", card) for card in side.cards) for side in one.sides] for one in board.places
    ]


def test_an_old_run_shows_what_its_events_tell(smash_up, monkeypatch):
    run, games, every = smash_up
    monkeypatch.setattr(definition("smash-up"), "behaviour_version", 10**6)
    monkeypatch.setattr(definition("smash-up"), "engine", None)
    right = []
    for game, exact, told in zip(games, every, boards(run, "smash-up", games), strict=True):
        starts = set(game.events.filter(verb="turn")["step"])
        by_step = {board.step: board for board in told}
        for board in (one for one in exact if one.step in starts):
            guess = by_step[board.step]
            assert [(one.score, None) for one in board.players] == [(one.score, one.hand) for one in guess.players]
            assert [one.name for one in board.places] == [one.name for one in guess.places]
            right.append(minions(board) == minions(guess))
    assert len(right) > 50 and sum(right) > 0.9 * len(right)  # An event does not say which of two copies moved.


def test_a_game_that_now_goes_otherwise_is_shown_from_its_events(smash_up):
    run, (first, second, *_), _ = smash_up
    ((board, *_),) = boards(run, "smash-up", [first._replace(game_id=second.game_id)])
    assert board.players[0].hand is None
    assert [place.name for place in board.places] == first.events["place"][:4].to_list()
