"""The headline of a run."""

import subprocess
import sys
from pathlib import Path

import reports
from tests.analysis.synthetic import smash_run


def test_the_headline_loads_no_heavy_library():
    script = (
        "import sys, reports; from tests.analysis.synthetic import smash_run; reports.print_headline(smash_run(50));"
        "print(sorted({'matplotlib', 'scipy', 'statsmodels', 'pandas'} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, cwd=Path(__file__).parents[3]
    )
    assert done.stdout.splitlines()[-1] == b"[]"


def test_the_headline_counts_the_pairs_that_have_not_played(capsys):
    reports.print_headline(smash_run(2))  # One matchup, in both seat orders.
    assert "too short to have played 26 pairs" in capsys.readouterr().out
    reports.print_headline(smash_run(420))
    assert "too short" not in capsys.readouterr().out
