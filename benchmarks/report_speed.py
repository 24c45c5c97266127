"""Time the report on a run, and on that run repeated ten times over, for docs/speed.md.

python benchmarks/report_speed.py RUN

RUN is any finished run, such as the one that speed.py leaves.
"""

import argparse
import io
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import polars as pl
from blocks import source, table, write_block

from simcore.runs import bench
from simcore.runs.folder import chunk_name, survey
from simcore.runs.manifest import MANIFEST, read_manifest
from simcore.runs.store import open_run

# Without the extra games, which `evenhand report` would play first.
REPORT = [sys.executable, "-c", "import reports, sys; reports.write_report(sys.argv[1])"]


def repeat(original: Path, target: Path, times: int) -> None:
    """Write one game's chunks several times under new game numbers. The copies are fit only for timing."""
    manifest = read_manifest(original)
    for (start, stop), files in survey(original, manifest).chunks.items():
        for kind, path in files.items():
            (target / kind).mkdir(parents=True, exist_ok=True)
            rows = pl.read_parquet(path)
            for copy in range(1 if kind == "events" else times):
                shift = copy * manifest.games
                rows.with_columns(pl.col("^(game_id|chunk)$") + shift).write_parquet(
                    buffer := io.BytesIO(), compression_level=1
                )
                name = chunk_name(manifest, (start + shift, stop + shift), buffer.getvalue())
                (target / kind / name).write_bytes(buffer.getvalue())
    total = manifest.games * times
    (target / MANIFEST).write_text(replace(manifest, games=total, finished=total).text(), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", type=Path)
    folder = parser.parse_args().run
    run = open_run(folder)
    rows = []
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            for game in run.games:
                repeat(folder / game, Path(scratch, game), times)
            seconds, peak = bench.run_command([*REPORT, scratch])
        rows.append([f"{run.count(run.games[0]) * times:,}", f"{seconds:.1f}", f"{peak:,.0f}"])
    found = table(["games of each", "seconds", "peak memory, MB"], rows)
    write_block("docs/speed.md", "report", found, source(["RUN"]))


if __name__ == "__main__":
    main()
