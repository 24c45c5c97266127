import sys
from types import SimpleNamespace

from reports.terminal import progress


def test_a_log_line_gives_the_rate_and_time_left_of_this_sitting(capsys, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    listener = progress.TerminalProgress()
    listener.begin("Game", 10_000, 2000)
    for clock.now in (5, 20):
        listener.advance(1000)
    listener.end()
    assert capsys.readouterr() == ("", "Game: 4,000/10,000 games, 100/s, 0:01:00 left\n")


def test_a_terminal_gets_a_bar_with_its_label_as_plain_text(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    listener = progress.TerminalProgress()
    listener.begin("[red]{x}", 10, 0)
    listener.advance(5)
    listener.end()
    drawn = capsys.readouterr().err
    assert "[red]{x}" in drawn
    assert "5/10 games" in drawn
