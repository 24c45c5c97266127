import numpy as np
import pytest

from analysis.agents import tuning
from analysis.agents.matches import Match, Shares, play_matches
from analysis.agents.tuning import tune, tune_plan
from simcore.agents.naming import parse_agent
from simcore.errors import InputError
from simcore.game import Agent
from simcore.registry import definition
from simcore.runs.pool import Pool
from simcore.runs.single_table import single_plan

ONE = Pool(1)
SMILEY = definition("smiley-face")
FREE = [name for name, weight in SMILEY.weights.items() if weight.step]


def steps_from_default(agent, name):
    weight = SMILEY.weights[name]
    return (agent.weights.get(name, weight.default) - weight.default) / weight.step


@pytest.fixture
def bowl(monkeypatch):
    """In place of games, noisy results that peak 2 steps up in one weight and 2 down in another. Lists each call."""
    calls, rng = [], np.random.default_rng(0)

    def share(agent):
        misses = steps_from_default(agent, FREE[0]) - 2, steps_from_default(agent, FREE[1]) + 2
        return 0.8 / (1 + np.square(misses).sum() / 8)

    def pretend(plan, matches, first, deals, pool, **options):
        calls.append((range(first, first + deals), [match.opponent.name for match in matches]))
        chances = [share(match.agent) for match in matches]
        yield Shares((rng.random((deals, len(matches))) < chances).astype(float), np.zeros((deals, len(matches))))

    monkeypatch.setattr(tuning, "play_matches", pretend)
    return calls


def test_finds_a_known_peak_and_measures_its_height(bowl):
    result = tune("smiley-face", games=400_000, players=4, seed=1, pool=ONE)
    assert [steps_from_default(result.agent, name) for name in FREE[:2]] == pytest.approx([2, -2], abs=0.5)
    assert result.validation["gain"].to_list() == pytest.approx([0.8 - 0.4] * 3, abs=0.05)
    assert result.improved
    assert all(result.agent.weights[name] == w.default for name, w in SMILEY.weights.items() if name not in FREE)


def test_is_judged_on_new_deals_and_new_opponents_within_its_budget(bowl):
    result = tune("smiley-face", games=50_000, players=4, against="random,bluff", seed=1, pool=ONE)
    deals = [deal for played, _ in bowl for deal in played]
    assert len(deals) == len(set(deals))
    assert {name for _, opponents in bowl[:-1] for name in opponents} == {"heuristic", "tuned"}
    assert result.validation.select("opponent", "used_in_tuning").rows() == [
        ("heuristic", True), ("random", False), ("bluff", False),
    ]  # fmt: skip
    assert 49_000 < result.games == sum(4 * len(played) * len(opponents) for played, opponents in bowl) <= 50_000


@pytest.mark.parametrize(
    ("results", "gain", "improved"),
    [
        ([(50, 0), (60, 0), (50, 0), (50, 0)], (0.1, 0.1), True),
        ([(50, 0), (50, 15), (50, 0), (50, 0)], (0, 0.15), False),  # It stalls where it would lose.
        ([(45, 10), (52, 0), (50, 0), (50, 0)], (-0.03, 0.07), False),  # The start might have won its capped games.
        ([(50, 0), (60, 0), (50, 0), (40, 15)], (0.1, 0.1), False),  # Stalling hides a loss to another opponent.
    ],
)
def test_capped_games_never_pass_for_a_gain(monkeypatch, results, gain, improved):
    """`results` are the wins and capped games in 100, before and after, against the start and then another."""

    def pretend(plan, matches, first, deals, pool, **options):
        luck, (wins, capped) = np.arange(deals)[:, None] % 100, np.transpose(results)
        yield Shares(1.0 * (luck < wins), 1.0 * (luck >= 100 - capped))

    monkeypatch.setattr(tuning, "play_matches", pretend)
    monkeypatch.setattr(tuning, "_optimise", lambda *_: Agent("tuned"))
    result = tune("smiley-face", games=640_000, players=4, against="random", seed=1, pool=ONE)
    low, high = result.validation["low", "high"].row(0)
    assert gain[0] - 0.01 < low < gain[0] and gain[1] < high < gain[1] + 0.01
    assert result.improved == improved


def test_mends_a_spoilt_heuristic_and_writes_a_file_that_agents_accepts(tmp_path):
    spoilt = Agent("spoilt", weights={"token": 0.0})
    plan = single_plan("smiley-face", players=4, seed=1)
    result = tune_plan(plan, 16_000, start=spoilt, against=[], pool=ONE)
    assert result.improved
    assert result.agent.weights["token"] > 0
    result.save(tmp_path / "mended.toml")
    assert parse_agent(str(tmp_path / "mended.toml"), SMILEY, plan.rules).weights == result.agent.weights
    with pytest.raises(InputError, match="already exists"):
        result.save(tmp_path / "mended.toml")


def test_a_seed_repeats_on_any_number_of_workers():
    first, second = (tune("smiley-face", games=2000, against="random", seed=3, pool=Pool(n)) for n in (1, 2))
    assert first.agent == second.agent
    assert first.validation.equals(second.validation)


def test_a_focus_counts_only_the_games_in_which_the_agent_holds_it():
    # A Zapbot of power 20 breaks a base alone. Over both seats, an agent would get exactly half against itself.
    plan = single_plan("smash-up", decks="Robots+Aliens,Ninjas+Pirates", sets=["Zapbot.power=20"], seed=1)
    match = Match(Agent("heuristic"), Agent("heuristic"))
    (shares,) = play_matches(plan, [match], 0, 50, ONE, holding="Robots")
    assert shares.by_deal.shape == (50, 1)
    assert shares.by_deal.mean() > 0.8


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("smiley-face", {"games": 100}, "at least 2,000"),
        ("smiley-face", {"start": "search:5"}, "starts from the heuristic"),
        ("smiley-face", {"focus": "Robots"}, "has no factions"),
        ("smash-up", {"focus": "Robits"}, "Did you mean 'Robots'"),
        ("smash-up", {"focus": "robot", "decks": "Aliens+Ninjas"}, "none of the --decks"),
    ],
)
def test_bad_requests(game, options, message):
    with pytest.raises(InputError, match=message):
        tune(game, **options)
