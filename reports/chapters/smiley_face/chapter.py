"""The Smiley Face chapter."""

import json

import polars as pl

from analysis.smiley_face.totals import GAME
from reports.chapters.common import add_seats
from reports.chapters.smiley_face import cards, holding, players, round_cards, rounds, support
from reports.chapters.smiley_face.answer import add_answers
from reports.chapters.smiley_face.scope import Scope
from reports.chapters.smiley_face.verdicts import add_verdicts
from reports.page.parts import Chapter, Table
from reports.wording.smiley_face.cards import MISCHIEF
from simcore.runs.pool import Pool
from simcore.runs.store import Run
from simcore.smiley_face.settings import ASSUMED, built_in

TURN, POINTS = "round", "Points"
_RULINGS = (
    "No source gives the settings marked as assumed, so correct them from your box with `--rules`. The simulation also "
    "assumes that tied players share the win, that a leader leads again after a round with no winner, that players "
    "who are out can be targets of mischief, and the details of each mischief card that docs/smiley-face.md lists."
)


def _add_assumptions(scope: Scope) -> None:
    usual = built_in()["settings"]
    rows = []
    for name, value in scope.run.plan(GAME).rules["settings"].items():
        source = "assumed" if name in ASSUMED else "documented"
        if value != usual.get(name):
            source = "changed for this run"
        rows.append((name, json.dumps(value), source))
    frame = pl.DataFrame(rows, ["setting", "value", "source"], orient="row")
    scope.section("Assumptions", _RULINGS, [Table("settings", "The settings of this run", frame)])


def prepare(run: Run, pool: Pool) -> None:
    """This chapter needs no games beyond its run's."""


def fill(run: Run, chapter: Chapter) -> None:
    scope = Scope(run, chapter)
    chapter.words = MISCHIEF
    add_answers(scope)
    add_verdicts(scope)
    round_cards.add_round_cards(scope)
    rounds.add_shared_wins(scope)
    rounds.add_comebacks(scope)
    cards.add_hand_cards(scope)
    holding.add_holding(scope)
    support.add_support(scope)
    rounds.add_round_endings(scope)
    add_seats(run, GAME, chapter)
    players.add_luck(scope)
    players.add_styles(scope)
    _add_assumptions(scope)
