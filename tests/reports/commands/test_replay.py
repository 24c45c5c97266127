"""`evenhand replay`."""

import re
from pathlib import Path

from tests.reports.commands.running import QUICK_RUN, evenhand


def test_a_position_is_saved_once():
    evenhand("simulate", "--games", 5, "--out", "a", *QUICK_RUN)
    save = "replay", "a", "--id", 4, "--save-position", "p.toml"
    assert [evenhand(*arguments).exit_code for arguments in (save, *[(*save, "--step", 0)] * 2)] == [2, 0, 2]
    assert Path("p.toml").read_text().count("[[seat]]") == 8


def test_the_table_is_shown_once_in_each_round():
    evenhand("simulate", "--games", 1, "--players", 4, "--out", "a", *QUICK_RUN)
    shown = evenhand("replay", "a").stdout
    assert re.findall(r"\| Round (\d): worth (\d)", shown) == list(zip("1234567", "1122233", strict=True))
    assert [hand.count(",") + 1 for hand in re.findall(r"\| Seat .*hand: (.*)", shown)[:4]] == [7] * 4
