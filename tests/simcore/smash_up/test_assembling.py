"""Choosing sets, factions and a pool."""

import json

import polars as pl
import pytest

from simcore import Batch, Game, InputError, make_plans, play
from simcore.registry import definition
from simcore.smash_up.contents import bases

GAME = definition("smash-up")
CORE = ["Aliens", "Dinosaurs", "Ninjas", "Pirates", "Robots", "Tricksters", "Wizards", "Zombies"]
AWESOME = ["Bear Cavalry", "Ghosts", "Killer Plants", "Steampunks"]
CTHULHU = ["Elder Things", "Innsmouth", "Minions of Cthulhu", "Miskatonic University"]
DECKS = "Ghosts+Werewolves,Aliens+Steampunks"
OWN_GHOSTS = """
name = "Ghosts"
card = [{ name = "Sheet", type = "minion", copies = 20, power = 3 }]
base = [{ name = "Attic", breakpoint = 12, vp = [3, 2, 1] }]
"""


def plan(**options):
    (found,) = make_plans(**{"game": "smash-up", "seed": 1, "agents": "random", "events": 0} | options)
    return found


def factions(**options):
    return GAME.factions(plan(**options).rules)


def refusal(**options):
    with pytest.raises(InputError) as error:
        make_plans(**options)
    return str(error.value)


def entry(rules, faction, name):
    (own,) = [one for one in rules["factions"] if one["name"] == faction]
    return next(one for one in (*own["card"], *own["base"]) if one["name"] == name)


def bases_scored(plan, games=150):
    return set(play(plan, games)["bases"]["base"].cast(pl.String))


def bases_of(rules, names):
    return {base["name"] for one in rules["factions"] if one["name"] in names for base in one["base"]}


@pytest.fixture
def own_ghosts(tmp_path):
    (tmp_path / "ghosts.toml").write_text(OWN_GHOSTS)
    return [tmp_path / "ghosts.toml"]


def test_core_rules_hold_no_word_of_expansions():
    rules = plan().rules
    assert list(rules) == ["settings", "factions"]
    assert list(rules["settings"]) == list(GAME.format_1_settings)
    assert GAME.factions(rules) == CORE
    assert plan(expansions="none").rules == plan(expansions="core", sets=["game.all_bases=false"]).rules == rules
    assert len(make_plans(expansions="None")) == 2


def test_all_is_twenty_eight_factions_with_two_bases_each():
    rules = plan(expansions="ALL").rules
    assert len(GAME.factions(rules)) == 28
    assert len(bases(rules)) == 56
    assert json.loads(json.dumps(rules)) == rules


@pytest.mark.parametrize(
    "written", ["cthulhu", "The Obligatory Cthulhu Set", "obligatory-cthulhu-set", " OBLIGATORY_cthulhu, ", ["Cthul"]]
)
def test_a_set_goes_by_any_part_of_its_name(written):
    assert factions(expansions=written) == CORE + CTHULHU


def test_the_order_of_a_list_does_not_matter():
    assert (
        factions(expansions="cthulhu,9000") == factions(expansions=["awesome", "cthulhu"]) == CORE + AWESOME + CTHULHU
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"expansions": "smash"}, "--expansions: 'smash' could mean Monster Smash or Pretty Pretty Smash Up."),
        ({"expansions": "Monstr Smash"}, "There is no set 'Monstr Smash'. Did you mean 'Monster Smash'?"),
        ({"sets": ["game.expansions=true"]}, "give a name or a list of names, not True."),
        ({"expansions": "all", "game": "smiley-face"}, "no factions, so --expansions does not apply"),
        ({"faction_pool": "Aliens,Gosts"}, "--pool: There is no faction 'Gosts'. Did you mean 'Ghosts'?"),
        ({"faction_pool": "Aliens,Ghosts,Ninjas"}, "2 players need 4 factions, and the pool has 3."),
        ({"decks": "Gosts+Aliens"}, "Did you mean 'Ghosts'?"),
        ({"sets": ["Ghosts/Spectr.power=4"]}, "Did you mean 'Ghosts/Spectre'?"),
        ({"sets": ["Spectre.power=4"]}, 'Spectre belongs to Ghosts, which these rules leave out. Add --expansions "Gh'),
        ({"sets": ["Ghost.power=4"]}, "Ghost belongs to Ghosts, which"),
        ({"agents": "random:never=seance"}, "Séance belongs to Ghosts, which"),
        ({"agents": "random:never=Monkey See, Monkey Do"}, "Monkey See, Monkey Do belongs to Cyborg Apes, which"),
    ],
)
def test_a_mistake_gets_one_message_with_its_remedy(options, message):
    said = refusal(**options)
    assert message in said
    assert "\n" not in said


@pytest.mark.parametrize(
    "options",
    [
        {"decks": "ghost+Wizards"},
        {"expansions": "Ghosts"},
        {"sets": ["Ghosts/Spectre.power=4"]},
        {"sets": ["Ghosts.size=20"]},
        {"sets": ["Ghosts.target_vp=12"]},
        {"sets": ["game.expansions=ghosts"]},
    ],
)
def test_naming_a_faction_brings_it_in_alone_and_selects_the_game(options):
    (found,) = make_plans(**options)
    assert GAME.factions(found.rules) == [*CORE, "Ghosts"]


def test_a_rules_file_lists_expansions_and_the_option_wins(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text('expansions = ["Awesome Level 9000"]\n[Spectre]\npower = 9\n[Innsmouth.Innsmouth]\nbreakpoint = 9')
    (found,) = make_plans(rules_file=file)
    assert GAME.factions(found.rules) == [*CORE, *AWESOME, "Innsmouth"]
    assert entry(found.rules, "Ghosts", "Spectre")["power"] == 9
    assert factions(rules_file=file, expansions="Ghosts") == [*CORE, "Ghosts", "Innsmouth"]


@pytest.mark.parametrize(
    ("written", "faction", "name", "field"),
    [
        ("Bear Cavalry", "Bear Cavalry", "Bear Cavalry", "power"),
        ("Innsmouth", "Innsmouth", "Innsmouth", "breakpoint"),
        ("G.E.L.F.", "Shapeshifters", "G.E.L.F.", "power"),
        ("gelf", "Shapeshifters", "G.E.L.F.", "power"),
        ("Clyde 2.0", "Cyborg Apes", "Clyde 2.0", "power"),
        ("golem schloss", "Mad Scientists", "Golem Schloß", "breakpoint"),
        ("Doppelganger", "Shapeshifters", "Doppelgänger", "power"),
    ],
)
def test_awkward_names_can_be_changed(written, faction, name, field):
    assert entry(plan(expansions="all", sets=[f"{written}.{field}=9"]).rules, faction, name)[field] == 9


def test_a_forbidden_card_may_have_a_comma_in_its_name():
    first, second = plan(expansions="sci-fi", agents="random:never=Monkey See, Monkey Do@2,heuristic").agents
    assert first.restrictions == (("Monkey See, Monkey Do", 2, 2),)
    assert second.name == "heuristic"


@pytest.mark.parametrize(("agents", "games"), [("random", 100), ("heuristic", 30), ("search:4", 2)])
@pytest.mark.parametrize(
    "decks", [DECKS, "Aliens+Ninjas,Robots+Tricksters", "Elder Things+Shapeshifters,Kitty Cats+Super Spies"]
)
def test_a_matchup_has_the_same_games_whatever_else_is_loaded(decks, agents, games):
    options = {"decks": decks, "agents": agents, "events": games}
    alone = play(plan(**options), games)
    among_all = play(plan(expansions="all", **options), games)
    for table in ("games", "seats", "events"):
        assert alone[table].rows() == among_all[table].rows()


def test_bases_join_only_the_games_of_their_faction_unless_all_are_asked_for():
    usual = plan(decks=DECKS, expansions="awesome,monster")
    assert bases_scored(usual) == bases_of(usual.rules, [*CORE, "Ghosts", "Werewolves", "Steampunks"])
    every = plan(decks=DECKS, expansions="awesome,monster", sets=["game.all_bases=true"])
    assert len(bases_scored(every)) == 16 + 8 + 8


def test_a_pool_plays_its_factions_equally_often_on_the_usual_bases():
    pool = ["Aliens", "Ninjas", "Robots", "Ghosts", "Vampires"]
    pooled = plan(faction_pool="vampire, ghosts,Aliens,Robots,Ninjas", expansions="all")
    tables = play(pooled, 150)  # 15 matchups, in each seat order, five times.
    played = pl.concat([tables["seats"]["faction_a"], tables["seats"]["faction_b"]]).cast(pl.String)
    assert dict(played.value_counts().rows()) == dict.fromkeys(pool, 120)
    assert bases_scored(pooled) == bases_of(pooled.rules, CORE + pool) == {base.name for base in bases(pooled.rules)}
    assert {dial.faction for dial in GAME.dials(pooled.rules) if not dial.on_base} == set(pool)


def test_a_single_deck_meets_the_pool():
    seats = play(plan(decks="Ghosts+Wizards", faction_pool=["Aliens", "Ninjas"]), 10)["seats"]
    assert set(seats.select("faction_a", "faction_b").rows()) == {("Ghosts", "Wizards"), ("Aliens", "Ninjas")}


def test_a_users_faction_takes_the_place_of_its_namesake(own_ghosts):
    alone = plan(faction_files=own_ghosts, decks=DECKS)
    among_all = plan(faction_files=own_ghosts, decks=DECKS, expansions="all")
    assert len(GAME.factions(among_all.rules)) == 28
    assert entry(among_all.rules, "Ghosts", "Sheet")["copies"] == 20
    assert play(alone, 50)["seats"].rows() == play(among_all, 50)["seats"].rows()
    assert alone.rules["factions"][-1].keys() == {"name", "card", "base"}
    assert "There is no card" in refusal(faction_files=own_ghosts, sets=["Spectre.power=4"])


def test_its_bases_count_as_those_of_the_set(own_ghosts):
    options = {"faction_files": own_ghosts, "decks": "Aliens+Ninjas,Robots+Zombies", "sets": ["game.all_bases=true"]}
    assert "Attic" in bases_scored(plan(expansions="awesome", **options))
    assert "Attic" not in bases_scored(plan(**options))


def test_a_users_faction_keeps_the_names_that_it_answered_to(own_ghosts):
    own_ghosts[0].write_text(OWN_GHOSTS.replace("Ghosts", "Ghost"))
    assert factions(faction_files=own_ghosts, decks="Ghosts+Aliens", sets=["Ghosts.size=20"]) == [*CORE, "Ghost"]


def test_stepping_takes_the_same_options():
    game = Game("smash-up", faction_pool=AWESOME, seed=1)
    assert sorted(name for player in game.state()["player"] for name in player["factions"]) == AWESOME
    assert len(Batch("smash-up", 3, expansions="all", players=4).observations()) == 3
