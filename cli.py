"""Registers the commands of `evenhand` and `simulate`."""

# ruff: noqa: E402
try:
    from reports.commands import interrupts
except KeyboardInterrupt:
    raise SystemExit(130) from None

interrupts.hide_traceback()  # Before the other imports, which take long enough for Ctrl-C to come.

from reports.commands.advise import advise
from reports.commands.balance import balance
from reports.commands.bench import bench
from reports.commands.check import check
from reports.commands.new import new
from reports.commands.program import program_of, run
from reports.commands.replay import replay
from reports.commands.report import report
from reports.commands.simulate import simulate
from reports.commands.smash_up.against import against
from reports.commands.smash_up.cards import cards
from reports.commands.smash_up.compare import compare
from reports.commands.smash_up.draft import draft
from reports.commands.smash_up.review import review
from reports.commands.study import study
from reports.commands.sweep import sweep
from reports.commands.tournament import tournament
from reports.commands.train import train
from reports.commands.tune import tune
from reports.commands.whatif import whatif

app = program_of(
    simulate,
    report,
    replay,
    tournament,
    train,
    tune,
    compare,
    against,
    draft,
    study,
    cards,
    new,
    check,
    whatif,
    sweep,
    balance,
    review,
    advise,
    bench,
)


def main() -> None:
    run(app)


def simulate_main() -> None:
    run(program_of(simulate))


if __name__ == "__main__":
    main()
