"""What belongs to a run: its own chunks, and the manifest that they were played under."""

import json
import shutil
from dataclasses import replace

import pytest

from simcore import InputError, Pool, RunWarning, make_plans, memory_run, open_run, play, write_run
from simcore.game import Agent
from simcore.registry import definition
from simcore.stepping.replay import position_at
from tests.runs import ROOT, assert_consistent, assert_same, stored_tables

GAME = "smiley-face"
ONE = Pool(1)
pytestmark = pytest.mark.filterwarnings("error::simcore.RunWarning")


def plan_with(seed=5, **options):
    return make_plans(game=GAME, seed=seed, **{"agents": "random", "events": 3} | options)[0]


def edit(folder, change, game=GAME):
    path = folder / game / "manifest.json"
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


def as_format_1(folder):
    def unsign(data):
        for key in ("identity", "goals", "agent_data"):
            del data[key]
        data["format_version"] = 1

    identity = open_run(folder).identity(GAME)
    edit(folder, unsign)
    for path in list(folder.rglob("*.parquet")):
        path.rename(path.with_name(path.name.replace(f"-{identity}", "")))


def written(folder, games, version=2, seed=5):
    write_run([plan_with(seed)], games, folder, pool=ONE)
    if version == 1:
        as_format_1(folder)
    return folder


def copy_chunks(source, target, pattern):
    """Returns the copies, with their content."""
    copies = {target / path.relative_to(source): path.read_bytes() for path in source.glob(f"*/*/{pattern}")}
    for path, content in copies.items():
        path.write_bytes(content)
    assert copies
    return copies


@pytest.mark.parametrize(
    ("ours", "theirs", "seed", "games", "pattern"),
    [
        (2, 2, 6, 512, "*256-*512-*"),  # The same games.
        (2, 1, 6, 512, "*256-*512-*"),
        (1, 2, 6, 512, "*256-*512-*"),
        (2, 2, 5, 300, "*256-*300-*"),  # Some of them.
        (1, 1, 6, 300, "*256-*300-*"),
        (2, 2, 6, 900, "*768-*900-*"),  # Games beyond the run's end.
        (1, 1, 6, 900, "*768-*900-*"),
    ],
)
def test_another_runs_chunk_is_named_left_out_and_never_deleted(tmp_path, ours, theirs, seed, games, pattern):
    folder = written(tmp_path / "ours", 600, ours)
    copies = copy_chunks(written(tmp_path / "theirs", games, theirs, seed), folder, pattern)
    with pytest.warns(RunWarning, match=f"{min(copies).name} does not belong"):
        run = open_run(folder)
    assert run.scan(GAME, "seats").collect().equals(play(plan_with(), 600, pool=ONE)["seats"])
    with pytest.warns(RunWarning, match="does not belong"):
        run = write_run([plan_with()], 700, folder, resume=True, pool=ONE)
    assert run.scan(GAME, "seats").collect().equals(play(plan_with(), 700, pool=ONE)["seats"])
    assert {path: path.read_bytes() for path in copies} == copies


def test_a_chunk_in_the_place_of_a_lost_one_is_not_taken_for_it(tmp_path):
    folder = written(tmp_path / "ours", 600)
    for path in list(folder.glob("*/*/*256-*512-*")):
        path.unlink()
    copies = copy_chunks(written(tmp_path / "theirs", 600, seed=6), folder, "*256-*512-*")
    for name in ("seats/mine.parquet", ".notes.tmp"):
        (folder / GAME / name).write_text("mine")
    with pytest.warns(RunWarning):
        assert open_run(folder).count(GAME) == 600 - 256
    with pytest.warns(RunWarning, match="does not belong"):
        assert_consistent(write_run([plan_with()], 600, folder, resume=True, pool=ONE), GAME)
    for path in [*copies, folder / GAME / "seats/mine.parquet", folder / GAME / ".notes.tmp"]:
        path.unlink()
    assert_same(stored_tables(folder), stored_tables(written(tmp_path / "unbroken", 600)))


def test_format_1_counts_neither_of_two_rival_chunks_and_leaves_the_choice_to_the_user(tmp_path):
    folder = written(tmp_path / "ours", 600, 1)
    copy_chunks(written(tmp_path / "theirs", 600, 1, seed=6), folder, "*256-*512-*")
    before = set(folder.rglob("*"))
    with pytest.warns(RunWarning, match="from another run .games 256 to 511"):
        assert open_run(folder).count(GAME) == 600 - 256
    with pytest.raises(InputError, match="from another run"):
        write_run([plan_with()], 600, folder, resume=True, pool=ONE)
    assert set(folder.rglob("*")) == before


def test_format_1_is_not_extended_over_another_runs_chunk(tmp_path):
    folder = written(tmp_path / "ours", 256, 1)
    copy_chunks(written(tmp_path / "theirs", 512, 1, seed=6), folder, "*256-*512-*")
    with pytest.raises(InputError, match="would then pass for its own"):
        write_run([plan_with()], 600, folder, resume=True, pool=ONE)


def test_format_1_is_extended_under_the_same_identity_and_nothing_in_it_is_deleted(tmp_path):
    folder = written(tmp_path / "ours", 300, 1)
    identity, before = open_run(folder).identity(GAME), {path.read_bytes() for path in folder.rglob("*.parquet")}
    assert write_run([plan_with()], 600, folder, resume=True, pool=ONE).identity(GAME) == identity
    assert before <= {path.read_bytes() for path in folder.glob("*/*/*")}
    assert_same(stored_tables(folder), stored_tables(written(tmp_path / "unbroken", 600)))


def test_format_1_is_not_extended_under_edited_rules(tmp_path):
    folder = written(tmp_path, 300, 1)
    edit(folder, lambda data: data["rules"]["settings"].update(first_suit_bonus=3))
    with pytest.raises(InputError, match="end differently"):
        write_run([open_run(folder).plan(GAME)], 600, folder, resume=True, pool=ONE)
    assert not open_run(folder).partial


def first_card(data):
    return data["rules"]["factions"][0]["card"][0]


IMPOSSIBLE_EDITS = [
    (GAME, lambda data: data["rules"]["settings"].pop("tokens")),
    (GAME, lambda data: data["rules"]["settings"].update(round_points="many")),
    (GAME, lambda data: data.update(rules={})),
    (GAME, lambda data: data.update(players=[40])),
    (GAME, lambda data: data.update(events="all")),
    (GAME, lambda data: data.update(tables=["games"])),
    ("smash-up", lambda data: first_card(data).update(power="high")),
    ("smash-up", lambda data: first_card(data).update(ability=[{"when": "never"}])),
    ("smash-up", lambda data: data["rules"].update(factions=[])),
]
POSSIBLE_EDITS = [
    (GAME, lambda data: data.update(seed=2)),
    (GAME, lambda data: data.update(behaviour_version=1)),
    (GAME, lambda data: data.update(format_version=1)),
    (GAME, lambda data: data["agents"][0]["weights"].update(doubt=9)),
    ("smash-up", lambda data: first_card(data).update(power=9)),
]


@pytest.mark.parametrize(
    ("version", "game", "change"),
    [(1, *each) for each in IMPOSSIBLE_EDITS] + [(2, *each) for each in IMPOSSIBLE_EDITS + POSSIBLE_EDITS],
)
def test_an_edited_manifest_is_named(tmp_path, version, game, change):
    folder = shutil.copytree(ROOT / "tests" / "stored" / f"format-{version}", tmp_path / "run")
    edit(folder, change, game)
    with pytest.raises(InputError, match=f"{game}.manifest.json (has been edited|is damaged)"):
        open_run(folder)


def test_a_manifest_may_be_saved_again_in_another_layout(tmp_path):
    path = written(tmp_path, 10) / GAME / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True), "utf-8-sig")
    assert open_run(tmp_path).count(GAME) == 10


@pytest.mark.parametrize("version", [1, 2])
def test_a_missing_manifest_is_named(tmp_path, version):
    folder = shutil.copytree(ROOT / "tests" / "stored" / f"format-{version}", tmp_path / "run")
    (folder / "smash-up" / "manifest.json").unlink()
    with pytest.raises(InputError, match=r"smash-up.manifest\.json is missing"):
        open_run(folder)
    with pytest.raises(InputError, match="is missing"):
        write_run([plan_with()], 60, folder, resume=True)


def test_the_identity_follows_the_plan_and_not_the_length_or_place(tmp_path):
    plans = [plan_with(), plan_with(seed=6), plan_with(agents="heuristic"), plan_with(sets=["game.first_suit_bonus=2"])]
    identities = [memory_run(plan, play(plan, 1, pool=ONE)).identity(GAME) for plan in plans]
    assert len(set(identities)) == len(plans)
    assert open_run(written(tmp_path, 10)).identity(GAME) == identities[0]


def test_the_manifest_holds_every_weight_and_other_data_files_cannot_go_on_with_it(tmp_path, monkeypatch):
    game, plan = definition(GAME), plan_with(agents="bluff")
    run = write_run([plan], 5, tmp_path, pool=ONE)
    (stored,) = json.loads((tmp_path / GAME / "manifest.json").read_text())["agents"]
    assert stored["weights"] == {name: w.default for name, w in game.weights.items()} | plan.agents[0].weights
    monkeypatch.setitem(game.weights, "doubt", game.weights["doubt"]._replace(default=7.0))
    assert open_run(tmp_path).plan(GAME).agents[0].weights["doubt"] == stored["weights"]["doubt"]
    with pytest.raises(InputError, match=r"weights\.doubt = .* give 7\.0"):
        write_run([plan], 10, tmp_path, resume=True, pool=ONE)
    with pytest.raises(InputError, match=r"weights\.doubt"):
        position_at(run, GAME, 0, 5)


def test_two_agents_cannot_share_a_name_in_the_tables(tmp_path):
    plan = replace(plan_with(), agents=(Agent("mine"), Agent("mine", "random")))
    for attempt in (lambda: play(plan, 1), lambda: write_run([plan], 1, tmp_path)):
        with pytest.raises(InputError, match="both called 'mine'"):
            attempt()
