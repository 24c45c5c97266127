"""`evenhand train`, as a user types it."""

from pathlib import Path

import pytest

from tests.reports.commands.running import printed_by

TRAIN = "train", "--game", "smash-up", "--games", 128, "--workers", 1


def test_a_trained_network_is_judged_plays_and_is_never_overwritten():
    said = printed_by(*TRAIN, "--out", "mine.npz")
    assert all(name in said for name in ("mine.npz", "before training", "heuristic"))
    assert [path.name for path in Path().iterdir()] == ["mine.npz"]
    content = Path("mine.npz").read_bytes()
    assert "played by mine.npz" in printed_by("simulate", "--agents", "mine.npz", "--games", 10, "--no-report")
    assert "Choose another --out" in printed_by(*TRAIN, "--out", "mine.npz", status=2)
    assert Path("mine.npz").read_bytes() == content


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "mine.toml"], "must end in .npz"),
        (["--out", "mine.npz", "--start", "heuristic"], "not from 'heuristic'"),
        (["--out", "mine.npz", "--start", "lost.npz"], "Cannot read the network lost.npz"),
    ],
)
def test_refusals(options, message):
    assert message in printed_by(*TRAIN, *options, status=2)
    assert not list(Path().iterdir())
