import errno
from pathlib import Path

import pytest

from simcore.saving import save_at_free_name, write_new, write_over


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "write",
    [
        lambda: write_new(Path("new.toml"), "text"),
        lambda: write_over(Path("old.toml"), b"text"),
        lambda: save_at_free_name(Path("old.toml"), lambda path: path.write_text("text")),
    ],
)
def test_a_full_disk_leaves_no_part_of_a_file(write, monkeypatch):
    def fill_up(path, *content, **options):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("old.toml").write_text("kept")
    for name in ("write_text", "write_bytes"):
        monkeypatch.setattr(Path, name, fill_up)
    with pytest.raises(OSError, match="No space"):
        write()
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"old.toml": "kept"}
