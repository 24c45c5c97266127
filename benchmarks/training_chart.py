"""Draw strength against training time for docs/measurements.md.

python benchmarks/training_chart.py SMASH_UP_FOLDER SMILEY_FACE_FOLDER

The folders are those of `train_networks.py`.
"""

import sys
from pathlib import Path

import polars as pl
from blocks import ROOT
from matplotlib.figure import Figure
from train_networks import CURVE

from simcore.registry import definition


def curve(folder: str) -> pl.DataFrame:
    """Each row has the CPU seconds since the script last started."""
    rows = pl.read_csv(Path(folder, "curve.csv"), has_header=False, new_columns=["stage", "games", "seconds", "share"])
    step = pl.col("seconds").diff().fill_null(-1)
    rows = rows.with_columns(spent=pl.when(step < 0).then("seconds").otherwise(step))
    return rows.filter(pl.col("stage") != "held-out").with_columns(minutes=pl.col("spent").cum_sum() / 60)


def main() -> None:
    figure = Figure((9, 3.2), layout="constrained")
    for axes, (game, (players, _)), folder in zip(figure.subplots(1, 2), CURVE.items(), sys.argv[1:], strict=True):
        rows = curve(folder)
        axes.plot(rows["minutes"], 100 * rows["share"], marker="o")
        axes.axhline(100 / players, color="grey", linestyle="--")
        axes.set_title(f"{definition(game).title}, {players} players: {rows['games'][-1] / 1e6:.1f} million games")
        axes.set(xlabel="CPU minutes of training", ylabel="wins against the heuristic (%)", xlim=(0, None))
    figure.savefig(ROOT / "docs/charts/training.png", dpi=100)


if __name__ == "__main__":
    main()
