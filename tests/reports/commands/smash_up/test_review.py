"""`evenhand review`. tests/test_guide.py runs it to its end."""

from pathlib import Path

from simcore.inputs.starters import starter
from tests.reports.commands.running import evenhand


def test_an_interrupted_review_advises_no_resume(ctrl_c):
    Path("f.toml").write_text(starter("faction"))
    result = evenhand("review", "f.toml", "--games", 500, "--out", "a", "--workers", 1)
    assert result.exit_code == 130
    assert "--resume" not in result.stderr
    assert "cannot be resumed. Delete a," in result.stderr
