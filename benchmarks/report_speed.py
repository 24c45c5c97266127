"""Time the report on a run, and on that run repeated ten times over, and print Markdown for docs/speed.md.

simulate --games 1e6 --no-report --out RUN && python benchmarks/report_speed.py RUN
"""

import argparse
import io
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import polars as pl

from simcore.runs import bench
from simcore.runs.folder import chunk_name, survey
from simcore.runs.manifest import MANIFEST, read_manifest
from simcore.runs.store import open_run

# Without the extra games, which `evenhand report` would play first.
REPORT = [sys.executable, "-c", "import reports, sys; reports.write_report(sys.argv[1])"]


def repeat(source: Path, target: Path, times: int) -> None:
    """Write one game's chunks several times under new game numbers. The copies are fit only for timing."""
    manifest = read_manifest(source)
    for (start, stop), files in survey(source, manifest).chunks.items():
        for table, path in files.items():
            (target / table).mkdir(parents=True, exist_ok=True)
            rows = pl.read_parquet(path)
            for copy in range(1 if table == "events" else times):
                shift = copy * manifest.games
                rows.with_columns(pl.col("^(game_id|chunk)$") + shift).write_parquet(
                    buffer := io.BytesIO(), compression_level=1
                )
                name = chunk_name(manifest, (start + shift, stop + shift), buffer.getvalue())
                (target / table / name).write_bytes(buffer.getvalue())
    total = manifest.games * times
    (target / MANIFEST).write_text(replace(manifest, games=total, finished=total).text(), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", type=Path)
    folder = parser.parse_args().run
    run = open_run(folder)
    print("| report on | seconds | peak memory, MB |\n| --- | --- | --- |")
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            for game in run.games:
                repeat(folder / game, Path(scratch, game), times)
            seconds, peak = bench.run_command([*REPORT, scratch])
        print(f"| {run.count(run.games[0]) * times:,} games of each | {seconds:.1f} | {peak:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
