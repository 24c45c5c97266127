from dataclasses import replace

import numpy as np
import pytest

from simcore import InputError, Pool, make_plans
from simcore.game import Agent
from simcore.networks.files import packed, read_network, weights_of
from simcore.registry import definition
from simcore.runs.training import checkpoints
from simcore.runs.training.checkpoints import train_into
from simcore.runs.training.course import Course, Ramp
from simcore.runs.training.trainer import Trainer
from tests.simcore.runs.training.gamblers import FOR_ITSELF, gamblers_plan, wagers


@pytest.fixture
def plan(tmp_path):
    return replace(gamblers_plan(tmp_path, agents="random"), focus=("Gamblers",))


def trained(course, workers=1):
    trainer = Trainer(course, None, workers)
    trainer.train(course.steps, lambda games: None)
    return trainer.weights()


def test_a_network_learns_from_nothing_to_keep_the_vp_for_itself(plan):
    def share_kept(weights):
        taken = wagers(plan, Agent("tiny", "instinct", network=packed(weights)))
        assert len(taken) > 30
        return (taken == FOR_ITSELF).mean()

    course = Course([plan], 640, seed=1, batch=16, rate=Ramp(5e-3, 0))
    assert share_kept(Trainer(course, None, 1).weights()) < 0.9  # Untrained, the two branches look alike.
    assert share_kept(trained(course)) == 1


def test_the_number_of_threads_changes_nothing_and_the_seed_does(plan):
    course = Course([plan], 48, seed=1, batch=16)
    alone = trained(course).vectors
    assert np.array_equal(alone, trained(course, workers=3).vectors)
    assert not np.array_equal(alone, trained(replace(course, seed=2)).vectors)


def test_a_network_has_not_met_the_cards_that_were_loaded_but_never_dealt():
    (plan,) = make_plans(agents="random", faction_pool="Aliens,Ninjas,Pirates,Robots")
    (usual,) = make_plans(game="smash-up")
    met = trained(Course([plan], 256, seed=1, forgetting=0)).structures
    assert definition("smash-up").strangers(usual.rules, met) == ["Dinosaurs", "Tricksters", "Wizards", "Zombies"]


def test_a_killed_training_goes_on_to_the_same_network_and_only_with_the_same_options(plan, tmp_path, monkeypatch):
    def kill(trainer):
        if trainer.step == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "SECONDS", -1)
    course, path, steps = Course([plan], 64, seed=1, batch=16), tmp_path / "mine.npz", []
    with pytest.raises(KeyboardInterrupt):
        train_into(path, course, None, Pool(1), kill)
    assert not path.exists()
    with pytest.raises(InputError, match=r"mine\.npz\.checkpoint is from a training with other options"):
        train_into(path, replace(course, seed=2), None, Pool(1))
    assert train_into(path, course, None, Pool(1), lambda trainer: steps.append(trainer.step)) == path
    assert steps == [3, 4]
    assert np.array_equal(weights_of(read_network(path, plan.game), plan.game).vectors, trained(course).vectors)
    assert not list(tmp_path.glob("*.checkpoint"))
