"""One message and one exit status for bad input."""

from pathlib import Path

import pytest

from simcore.runs.pool import Pool
from tests.reports.commands.running import DECKS, QUICK_RUN, evenhand, printed_by


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["simulate", "--games", "-5"], "--games must be"),
        (["simulate", "--games", "[red]x[/blue]\x1b"], "'[red]x[/blue]?' is not a number"),
        (["simulate", "--workers", "0"], "--workers"),
        (["simulate", "--resume"], "--out"),
        (["simulate", "--resume", "--out", "absent"], "no run to resume"),
        (["simulate", "--precision", "nan", *QUICK_RUN], "--precision"),
        (["simulate", "--out", __file__, *QUICK_RUN], "a file has that name"),
        (["report", "absent"], "no folder absent"),
        (["replay", "."], "not a run"),
        (["bench", "--seconds", "0"], "--seconds"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, message):
    result = evenhand(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert result.stderr.count("Error:") == 1
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["compare", "Aliens+Ninjas", "Aliens+Robots"], "Only one player"),
        (["compare", "Alliens"], "Did you mean 'Aliens'"),
        (["compare", "Aliens", "Robots"], "not a deck"),
        (["compare", *DECKS, "--precision", "0"], "--precision"),
        (["compare", *DECKS, "--precision", "nan"], "--precision"),
        (["draft", "--picks", "Aliens,Aliens"], "picked twice"),
        (["draft", "--players", "5"], "2 to 4"),
        (["study", "--budget", "10"], "at least"),
        (["study", "--levels", "genius"], "genius"),
    ],
)
def test_bad_questions_are_refused_before_any_game(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Pool, "run", None)
    assert words in printed_by(*arguments, status=2)
    assert not list(tmp_path.iterdir())
