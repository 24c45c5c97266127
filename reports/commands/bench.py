"""`evenhand bench`: speed and memory."""

import json
import sys
from pathlib import Path
from typing import Annotated

from reports.commands.options import (
    JsonOption,
    option,
)
from reports.commands.playing import pool_for

# Started by its path, so that the working folder's own `cli.py`, `analysis.py` or `reports/` cannot hide ours.
_CLI = Path(__file__).parents[2] / "cli.py"


def bench(
    as_json: JsonOption = False,
    seconds: Annotated[float, option("--seconds", "S", "How long to measure each figure for.")] = 1.0,
) -> None:
    """Measure speed and memory on this machine."""
    from simcore.runs.bench import bench

    result = bench([sys.executable, str(_CLI)], seconds, pool_for(None, None))
    if as_json:
        print(json.dumps(result, indent=2))
    else:
        from reports.terminal.bench import print_bench

        print_bench(result)
