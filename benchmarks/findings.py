"""Play the games behind docs/findings.md, and write that page, its charts and the README's findings.

python benchmarks/findings.py FOLDER

Whatever FOLDER already holds is not played again. The sentences are the reports' own, so the two cannot disagree.
"""

import argparse
import json
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

import polars as pl
from blocks import ROOT, write_block
from jinja2 import Environment, StrictUndefined
from playwright.sync_api import sync_playwright

from analysis.runs.headline import seat_advantage
from analysis.smash_up.blanks import blank_values
from analysis.smash_up.draft import draft_outcome
from analysis.smash_up.strength import ranked_factions, ranked_pairs
from analysis.smiley_face import figures
from analysis.smiley_face.round_cards import card_worth
from analysis.statistics.estimates import rescaled
from analysis.studies.folder import study_tables
from reports.chapters.report import build_chapter, write_report
from reports.page.parts import Chapter
from reports.wording.words import figure, number
from simcore.runs.store import Run, open_run

COMMANDS = {
    "study": "study --budget 4e5 --levels random,heuristic,search:20 --seed 1",
    "more-players": "simulate --game smash-up --players 3,4 --games 4e4 --seed 1 --no-report",
    "expansions": "simulate --expansions all --games 1.3e5 --seed 1",
    "balance": "balance --cut 50 --games 6e5 --max-edits 20 --seed 1 --json",
    "patched": "simulate --game smash-up --rules balance/rules.toml --practice 100k --games 4e4 --seed 2 --no-report",
}
CHARTS = ("smash-up-pair-map-2p", "smash-up-synergy-2p", "smiley-face-round-card-value", "smiley-face-comebacks")
USUAL_PLAYERS = 6  # Of Smiley Face.


def played(folder: Path, name: str) -> str:
    """What one of the commands printed. It runs unless it has finished before."""
    printed = folder / f"{name}.txt"
    if not printed.exists():
        resume = ["--resume"] if name != "balance" and (folder / name).exists() else []
        command = [sys.executable, str(ROOT / "cli.py"), *COMMANDS[name].split(), "--out", name, *resume]
        printed.write_bytes(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)
    return printed.read_text("utf-8")


def bullet(text: str) -> str:
    return textwrap.fill(text, 120, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)


def findings(chapter: Chapter) -> list[str]:
    """The chapter's findings, biggest first, each with how it fared under other conditions."""
    lines = []
    for finding in sorted(chapter.findings, key=lambda finding: -finding.size):
        mark, where = chapter.marks.get(finding.key, ("", ""))
        fared = mark and f"*{mark.capitalize()} {where}*"
        lines.append(bullet(" ".join(filter(None, [finding.sentence, finding.caveat, fared]))))
    return lines


def by_level(run: Run) -> dict[str, dict[str, Any]]:
    """For each other level of skill, each faction's win rate as a row of an estimate frame."""
    repeats = study_tables(run, "smash-up")["robustness"].filter(pl.col("key").str.starts_with("faction/"))
    rates = rescaled(repeats, minus=-0.5).with_columns(pl.col("key").str.split("/").list.last())
    return {
        level: {row["key"]: row for row in part.to_dicts()}
        for (level,), part in rates.group_by("condition", maintain_order=True)
    }


def more_players(run: Run) -> list[dict[str, Any]]:
    return [
        {
            "players": players,
            "pair": ranked_pairs(run, players).row(0, named=True),
            "seat": seat_advantage(run, "smash-up").filter(players=players, seat=0).row(0, named=True),
        }
        for players in run.plan("smash-up").players
    ]


def spread(run: Run) -> float:
    """The standard deviation of the pairs' win rates, less what chance adds to it."""
    variance = pl.col("estimate").var(ddof=0) - (pl.col("se") ** 2).mean()
    return ranked_pairs(run, 2).select(variance.sqrt()).item()


def screenshot(page: Path) -> None:
    """The README's picture."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1080, "height": 740})
        tab.goto(page.resolve().as_uri())
        tab.wait_for_selector("body[aria-busy=false] svg")
        tab.screenshot(path=ROOT / "docs/charts/report.png")


def facts(folder: Path) -> dict[str, Any]:
    printed = {name: played(folder, name) for name in COMMANDS}
    run, whole = open_run(folder / "study"), open_run(folder / "expansions")
    rounds = {
        "worth": card_worth(run).values,
        "rescored": figures.round_card_values(run),
        "taker": figures.round_card_effects(run),
    }
    return {
        "commands": COMMANDS,
        "games": run.count("smash-up"),
        "chapters": {game: build_chapter(run, game) for game in run.games},
        "factions": ranked_factions(run, 2).to_dicts(),
        "levels": by_level(run),
        "cards": blank_values(run).head(8).to_dicts(),
        "first_seat": seat_advantage(run, "smash-up").row(0, named=True),
        "drafted": draft_outcome(run).row(0, named=True),
        "more_players": more_players(open_run(folder / "more-players")),
        "balance": json.loads(printed["balance"]),
        "practised_spread": spread(open_run(folder / "patched")),
        "all_factions": ranked_factions(whole, 2).to_dicts(),
        "all_pairs": ranked_pairs(whole, 2).to_dicts(),
        "rounds": {name: frame.filter(players=USUAL_PLAYERS).to_dicts() for name, frame in rounds.items()},
        "comeback": figures.comebacks(run).filter(players=USUAL_PLAYERS, round=5).row(0, named=True),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {"figure": figure, "number": number, "findings": findings, "bullet": bullet}
    template = environment.from_string(Path(__file__).with_name("findings.md.jinja").read_text("utf-8"))
    written: Any = template.make_module(facts(folder))
    (ROOT / "docs/findings.md").write_text(str(written), encoding="utf-8")
    write_block("README.md", "findings", written.headlines().rstrip())
    page = write_report(folder / "study")  # Afresh, so that the charts too are in today's words.
    for chart in CHARTS:
        shutil.copy(page.parent / "charts" / f"{chart}.png", ROOT / "docs/charts")
    screenshot(write_report(folder / "expansions"))


if __name__ == "__main__":
    main()
