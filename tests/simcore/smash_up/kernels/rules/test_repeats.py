"""No agent goes round a loop that gains nothing, and one that does gain is not hidden."""

import pytest

from simcore import Pool, make_plans, play
from simcore.agents.naming import parse_agent
from simcore.registry import definition
from tests.simcore.moments import engine_of

DOVES = """
name = "Doves"

[[card]]
name = "Dove"
type = "minion"
copies = 10
power = 2
[[card.ability]]
when = "your_turn"
if = [{ count = { name = "same", at = "here" }, at_least = 2 }]
steps = [STEP]

[[card]]
name = "Crumbs"
type = "action"
copies = 10
ability = [{ when = "play", steps = [{ do = "draw" }] }]
"""
SHUTTLE = '{ do = "move", pick = "all", cards = { name = "same", at = "here" } }'


def games_with(step, agent, folder, games):
    (folder / "doves.toml").write_text(DOVES.replace("STEP", step))
    options = {"decks": "Dinosaurs+Doves,Robots+Zombies", "practice": 0, "seed": 1, "events": 0}
    (plan,) = make_plans(faction_files=[folder / "doves.toml"], agents=agent, **options)
    return play(plan, games, pool=Pool(1))["games"]


@pytest.mark.parametrize(("agent", "games"), [("heuristic", 200), ("learned", 200), ("search:2", 6), ("random", 50)])
def test_a_free_move_is_not_repeated_until_the_game_is_capped(agent, games, tmp_path):
    assert set(games_with(SHUTTLE, agent, tmp_path, games)["outcome"]) == {"finished"}


def test_a_loop_that_gains_vp_goes_on_until_the_cap(tmp_path):
    assert "capped" in games_with('{ do = "gain_vp" }', "heuristic", tmp_path, 20)["outcome"]


def test_the_default_agent_does_not_set_off_a_scoring_that_loses_the_game():
    engine = engine_of("smash-up")
    hand = ["Shinobi", "Hidden Ninja", "Seeing Stars", "Dinghy", "Powderkeg", "Sea Dogs", "Swashbuckling"]
    position = {
        "round": 10,
        "player": [
            {"factions": ["Ninjas", "Pirates"], "vp": 13, "hand": ["Shinobi", *hand]},
            {"factions": ["Dinosaurs", "Zombies"], "vp": 12, "hand": 10},
        ],
        "base": [
            {"name": "Factory 436-1337", "cards": ["Ninja Acolyte", "First Mate", "First Mate"]},
            {"name": "The Great Library"},
            {"name": "The Mothership", "cards": ["King Rex", "Grave Digger", "Tenacious Z"]},
        ],
    }
    agent = parse_agent(engine.game.default_agent, engine.game, engine.rules)
    for seed in range(5):
        states = engine.load_position(position, seed)
        engine.apply(states, engine.describe_options(states[0]).index("play Shinobi on The Mothership"))
        turn = states["turn"][0]
        while states["n_options"][0] and states["turn"][0] == turn:
            engine.apply(states, engine.choose(states, agent, seed))
        assert states["win"][0, 1] == 0


@pytest.mark.parametrize(
    ("rivals", "card", "base"),
    [(["Time Travelers", "Pirates"], "Doctor When", "Tortuga"), (["Aliens", "Pirates"], "Collector", "The Homeworld")],
)
def test_a_loop_that_only_piles_up_unfinished_abilities_or_effects_is_broken(rivals, card, base):
    """The seat always goes round if it may: it plays Copycat, and has it return a Copycat."""
    (plan,) = make_plans(expansions="all", agents="random:never=mulligan")
    engine = definition(plan.game).engine(plan.rules)
    players = [{"factions": ["Shapeshifters", "Ninjas"], "hand": ["Copycat"]}, {"factions": rivals, "hand": []}]
    bases = [{"name": base, "cards": [card, "Copycat"]}, {"name": "Jungle Oasis"}, {"name": "Tar Pits"}]
    states, plays = engine.load_position({"round": 3, "player": players, "base": bases}), 0
    turn = states["turn"][0]
    while states["n_options"][0] and states["turn"][0] == turn:
        options = engine.describe_options(states[0])
        allowed = {int(engine.choose(states, plan.agents[0], seed)[0]) for seed in range(40)}
        choice = max(sorted(allowed), key=lambda n: ("Copycat" in options[n], base in options[n], -n))
        plays += "play" in options[choice] and "Copycat" in options[choice]
        engine.apply(states, choice)
    assert plays > 2
    assert states["n_options"][0]
