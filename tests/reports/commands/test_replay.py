"""`evenhand replay`."""

from pathlib import Path

from tests.reports.commands.running import QUICK_RUN, evenhand


def test_a_position_is_saved_once():
    evenhand("simulate", "--games", 5, "--out", "a", *QUICK_RUN)
    save = "replay", "a", "--id", 4, "--save-position", "p.toml"
    assert [evenhand(*arguments).exit_code for arguments in (save, *[(*save, "--step", 0)] * 2)] == [2, 0, 2]
    assert Path("p.toml").read_text().count("[[seat]]") == 8
