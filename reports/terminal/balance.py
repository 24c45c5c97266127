"""What a search for edits found."""

from pathlib import Path

import polars as pl

from analysis.workbench.balance.search import Balance, Check
from analysis.workbench.balance.targets import Target
from reports.terminal.output import say, show_table
from reports.wording.balance import EDIT, SINGLES, best_singles, check_figures, how_checked, notes_of, verdict_of
from reports.wording.words import PP_MEANS, count, interval, listing, number


def print_singles(target: Target, singles: pl.DataFrame) -> None:
    say(f"Target: {target.wish}.", "bold")
    best = best_singles(singles).with_columns(edit=EDIT).to_dicts()
    rows = [(row["edit"], number(row["estimate"], "pp"), interval(row, "pp")) for row in best]
    title = f"The best of {len(singles)} single edits, by their effect on {target.headline}"
    show_table(title, ["edit", "pp", "95% interval"], rows)
    say(f"{PP_MEANS} {SINGLES}")
    if len(stalling := singles.filter("stalls").select(EDIT).to_series()):
        say(f"Left out, since more games then end at a cap: {listing(stalling)}.")


def print_check(title: str, check: Check) -> None:
    if check.swamped:
        say()
        say(title, "bold")
    else:
        show_table(title, ["figure", "estimate", "95% interval", "target", ""], check_figures(check))
    say(how_checked(check))


def print_balance(result: Balance, rules: Path) -> None:
    say()
    say("Patch notes", "bold")
    for note in notes_of(result):
        say(f"  {note}")
    print_check("Confirmation", result.confirmation)
    say()
    say(f"{verdict_of(result)} The search took {count(result.games, 'game')} in all (seed {result.target.plan.seed}).")
    say(f"Rules: {rules}")
