"""The compile cache, on a game of one line."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import invalidate_caches

import pytest
from numba.core.codegen import JITCPUCodegen

from simcore.jit.cache import Cache, Sources, cache_folder
from simcore.jit.compiler import can_keep, entry, needs_compiling
from simcore.jit.records import UNCOMPILED

pytestmark = pytest.mark.skipif(UNCOMPILED, reason="Nothing is compiled.")
PACKAGE = "small.kernels"
SOURCES = Sources("small", (PACKAGE,))


@pytest.fixture(autouse=True)
def kernels(tmp_path, monkeypatch):
    folder = tmp_path / "small" / "kernels"
    folder.mkdir(parents=True)
    (folder / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path / "cache"))
    invalidate_caches()
    yield folder
    for name in ("small", PACKAGE, f"{PACKAGE}.agent"):
        sys.modules.pop(name, None)


def start(number=20):
    """The result of a new dispatcher, which has only the disk to go by, and whether it had to compile."""

    def play(x):
        return x + 1

    dispatcher = entry(play, SOURCES)
    return dispatcher(number), bool(dispatcher.stats.cache_misses)


def is_cached():
    return Cache("play", SOURCES).has_code()


def kept():
    return sorted(cache_folder(SOURCES).iterdir())


def flipped(stored, place):
    changed = bytearray(stored)
    changed[place] ^= 1
    return bytes(changed)


DAMAGE = {
    "first bit": lambda stored: flipped(stored, 0),
    "machine code": lambda stored: flipped(stored, stored.index(b"play") + 64),
    "middle bit": lambda stored: flipped(stored, len(stored) // 2),
    "last bit": lambda stored: flipped(stored, -1),
    "cut short": lambda stored: stored[:-100],
    "longer": lambda stored: stored + b"\0",
    "empty": lambda stored: b"",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_mended(damage):
    assert start() == (21, True)
    (path,) = kept()
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert not is_cached()
    assert start() == (21, True)
    assert is_cached()
    assert start() == (21, False)


def test_a_sound_file_in_the_place_of_another_is_not_loaded():
    assert [start(20), start(0.5)] == [(21, True), (1.5, True)]
    first, second = kept()
    stored = first.read_bytes()
    first.write_bytes(second.read_bytes())
    second.write_bytes(stored)
    assert [start(20), start(0.5)] == [(21, True), (1.5, True)]


def test_a_file_that_cannot_be_replaced_costs_only_a_compile():
    start()
    (path,) = kept()
    path.unlink()
    path.mkdir()
    assert start() == (21, True)
    assert kept() == [path]


def test_a_reader_never_finds_a_file_half_written():
    def play(x):
        return x + 1

    dispatcher = entry(play, SOURCES)
    dispatcher(20)
    ((signature, compiled),) = dispatcher.overloads.items()

    def write_and_read(_):
        dispatcher._cache.save_overload(signature, compiled)
        return is_cached()

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(write_and_read, range(60)))
    assert len(kept()) == 1


def test_the_folder_changes_with_any_source_and_its_name(kernels):
    (kernels / "rules").mkdir()
    folders = [cache_folder(SOURCES)]
    for sources in (
        {"a.py": "x = 1\n"},
        {"b.py": "x = 1\n"},
        {"rules/b.py": "x = 1\n"},
        {"rules/b.py": "x = 2\n"},
        {"a.py": "x = 1\ny = 2\n", "b.py": ""},
        {"a.py": "x = 1\n", "b.py": "y = 2\n"},
    ):
        for name, text in sources.items():
            (kernels / name).write_text(text)
        folders.append(cache_folder(SOURCES))
        for name in sources:
            (kernels / name).unlink()
    assert len(set(folders)) == len(folders)
    (kernels / "notes.txt").touch()
    assert cache_folder(SOURCES) == folders[0]


def test_a_folder_that_is_left_out_counts_only_for_the_unit_that_names_it(kernels):
    (kernels / "agent").mkdir()
    (kernels / "agent" / "__init__.py").touch()
    rules = SOURCES._replace(without=(f"{PACKAGE}.agent",))
    agent = rules._replace(packages=(PACKAGE, f"{PACKAGE}.agent"))

    def moved_by(file):
        before = [cache_folder(rules), cache_folder(agent)]
        (kernels / file).write_text("x = 1\n")
        return [cache_folder(rules) != before[0], cache_folder(agent) != before[1]]

    assert moved_by("agent/rating.py") == [False, True]
    assert moved_by("agents.py") == [True, True]


def test_code_for_another_processor_is_not_counted_on(monkeypatch):
    start()
    monkeypatch.setattr(JITCPUCodegen, "magic_tuple", lambda self: ("another", "kind of", "processor"))
    assert not is_cached()
    assert start() == (21, True)


@pytest.mark.parametrize(("folder", "keeps"), [("cache", True), ("a file/cache", False)])
def test_an_entry_needs_compiling_until_this_process_or_the_cache_has_it(tmp_path, monkeypatch, folder, keeps):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path / folder))

    def play(x):
        return x + 1

    first, second = entry(play, SOURCES), entry(play, SOURCES)
    assert needs_compiling(first)
    assert first(20) == 21
    assert not needs_compiling(first)
    assert needs_compiling(second) != keeps
    assert can_keep(second) == keeps
