import shutil
from dataclasses import replace

import polars as pl
import pytest

import analysis
from analysis.smash_up.flow import faction_rates
from analysis.statistics.confidence import Z
from analysis.statistics.practice import widened
from analysis.workbench.whatif import whatif
from simcore import InputError, Pool, Progress, make_plans, open_run, write_run
from simcore.game import Network
from simcore.networks.files import packed, shipped, weights_of
from simcore.registry import definition
from simcore.runs.runner import ready_plans
from simcore.runs.training import practice
from simcore.stepping.replay import replay
from tests.simcore.runs.training.gamblers import SHORT, gamblers_plan

GAME = "smash-up"


class Listener(Progress):
    def __init__(self):
        self.bars = []

    def begin(self, label, total, done):
        self.bars.append(label)


@pytest.fixture(autouse=True)
def little_practice(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "GAMES", 256)
    monkeypatch.setattr(practice, "MOST_ROUNDS", 1)
    monkeypatch.setattr(practice, "_made", {})
    monkeypatch.setattr(practice, "cache_root", lambda: tmp_path / "cache")


def after_practice(*plans, workers=1):
    """The first plan's network, and the bars that were shown."""
    pool = Pool(workers, progress=Listener())
    return ready_plans(plans, pool)[0].networks[0], pool.progress.bars


def forget(tmp_path):
    practice._made.clear()
    shutil.rmtree(tmp_path / "cache")


@pytest.mark.parametrize(
    "options",
    [
        {"game": "smiley-face"},
        {"sets": ["game.round_points=[1,2,3,4,5,6,7]"]},
        {"expansions": "all"},
        {"sets": ["Zapbot.power=4", "King Rex.banned=true", "Tar Pits.breakpoint=30", "game.target_vp=12"]},
        {"sets": ["game.draw=4"], "practice": 0},
    ],
)
def test_known_cards_other_numbers_and_near_settings_need_no_practice(options):
    (plan,) = make_plans(agents="learned", **options)
    assert after_practice(plan) == (shipped(plan.game), [])


def test_a_renamed_copy_of_a_faction_needs_none(tmp_path):
    text = definition(GAME).copies()["Ghosts"].replace('"Ghosts"', '"Phantoms"')
    (tmp_path / "copy.toml").write_text(text)
    (plan,) = make_plans(faction_files=[tmp_path / "copy.toml"])
    assert "Ghosts" not in definition(GAME).factions(plan.rules)
    assert after_practice(plan) == (shipped(GAME), [])


@pytest.mark.parametrize("options", [{"sets": ["game.draw=4"]}, {"game": GAME, "practice": 128}])
def test_far_settings_or_the_option_call_for_it(options):
    network, bars = after_practice(*make_plans(**options))
    assert bars == ["Practising"]
    assert weights_of(network, GAME).origin == shipped(GAME).digest


def test_new_cards_are_practised_once_whatever_the_seed_and_the_workers(tmp_path):
    plan = gamblers_plan(tmp_path)
    network, bars = after_practice(plan)
    weights = weights_of(network, GAME)
    assert bars == ["Practising"]
    assert definition(GAME).strangers(plan.rules, weights.structures) == []
    assert [point[0] for point in weights.curves["Gamblers"]] == [0, 128, 256]
    practice._made.clear()
    assert after_practice(replace(plan, seed=2)) == (network, [])
    forget(tmp_path)
    assert after_practice(plan, workers=2) == (network, ["Practising"])


def test_a_win_rate_that_keeps_moving_is_practised_up_to_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "MOST_ROUNDS", 2)
    monkeypatch.setattr(practice, "SETTLED", 0)
    assert after_practice(gamblers_plan(tmp_path))[1] == ["Practising", "Practising on"]


def test_a_run_keeps_its_network_for_replays_and_for_resuming(tmp_path):
    plan, folder = gamblers_plan(tmp_path, decks="Gamblers+Robots"), tmp_path / "run"
    scores = write_run([plan], 4, folder, pool=Pool(1)).scan(GAME, "seats").filter(game_id=3).collect()["score"]
    forget(tmp_path)
    pool = Pool(1, progress=Listener())
    assert replay(open_run(folder), GAME, 3, pool).seats["score"].equals(scores)
    assert write_run([plan], 8, folder, resume=True, pool=pool).count(GAME) == 8
    assert "Practising" not in pool.progress.bars

    (kept,) = folder.glob(f"{GAME}/network-*.npz")
    kept.write_bytes(kept.read_bytes()[:-1])
    assert len(faction_rates(open_run(folder)))
    with pytest.raises(InputError, match=kept.name):
        replay(open_run(folder), GAME, 3)


def test_variants_share_one_network_so_no_change_gives_exactly_zero(tmp_path):
    before = gamblers_plan(tmp_path)
    after = gamblers_plan(tmp_path, sets=[*SHORT, "Dealer.power=4"])
    changed = whatif(before, after, 100, Pool(1))
    assert changed.before.networks == changed.after.networks != [shipped(GAME)]
    assert set(whatif(before, before, 100, Pool(1)).changes["estimate"]) == {0}


def test_an_interval_widens_by_the_luck_and_the_late_movement_of_each_new_faction_in_its_deck():
    curves = {"New": [(0, 0.1, 9), (5, 0.40, 9), (10, 0.43, 9)], "Newer": [(5, 0.5, 9), (10, 0.49, 9)]}
    network = packed(replace(weights_of(shipped(GAME), GAME), curves=curves))
    (plan,) = make_plans(game=GAME)
    plan = replace(plan, agents=(replace(plan.agents[0], network=Network("", network.content)),))
    decks = ["Aliens+Robots", "Aliens+New", "New+Newer"]
    rates = pl.DataFrame({"deck": decks, "estimate": 0.5, "low": 0.5 - 0.008 * Z, "high": 0.5 + 0.008 * Z, "se": 0.008})
    # With a luck of 0.006 for each: 8² + 6² = 10², and 8² + 6² + 6² = 136.
    reaches = [0.008 * Z, 0.010 * Z + 0.03, 136**0.5 / 1000 * Z + 0.04]
    assert (0.5 - widened(rates, plan, "deck")["low"]).to_list() == pytest.approx(reaches)
    assert (widened(rates, plan, "deck")["high"] - 0.5).to_list() == pytest.approx(reaches)


def test_advice_in_a_notebook_comes_after_practice(tmp_path):
    (path := tmp_path / "position.toml").write_text(definition(GAME).starters()["position"], "utf-8")
    analysis.advise(path, 2, practice=128, seed=1)
    assert len(practice._made) == 1
