"""Search's guesses at the rivals' hands."""

import numpy as np
import pytest

from simcore.smiley_face.kernels.codes import VALUES, Card
from simcore.smiley_face.kernels.heuristic.codes import Sign
from tests.simcore.moments import engine_of, every_moment, joined
from tests.simcore.smiley_face.table import GAME, seatings


@pytest.mark.parametrize("players", [4, 8])
def test_guesses_hold_more_of_the_true_cards_than_reshuffles_do(players):
    engine, true = engine_of("smiley-face"), joined(every_moment("smiley-face", players, 20, 0))
    guessed, reshuffled = joined([true]), joined([true])
    engine.guess(guessed, np.arange(len(true))), engine.reshuffle(reshuffled, np.arange(len(true)))
    right = [np.minimum(dealt["hand"], true["hand"]).sum(axis=(1, 2)) for dealt in (guessed, reshuffled)]
    gains = right[0] - right[1]
    assert gains.mean() > 10 * gains.std() / len(gains) ** 0.5


@pytest.mark.parametrize("odds", [1, 3, 1 / 4])
def test_a_card_is_in_a_rivals_hand_as_often_as_its_odds_say(odds):
    engine, card = GAME.engine(GAME.rules()), Card.SWAP_REWARDS
    engine.mind.tells[:] = 0
    engine.mind.tells[card - VALUES, Sign.ALWAYS] = np.log(odds)
    deals = engine.deal(seatings(20, 4))
    first = next(state for state in deals if not state["hand"][state["seat"], card])
    assert engine.context.settings.copies[card] == 1
    worlds = joined([first] * 4000)
    engine.guess(worlds, np.arange(len(worlds)))
    in_hands = odds * (first["hand_size"].sum() - first["hand_size"][first["seat"]])
    assert worlds["hand"][:, :, card].sum() / 4000 == pytest.approx(in_hands / (in_hands + first["n_deck"]), abs=0.03)
