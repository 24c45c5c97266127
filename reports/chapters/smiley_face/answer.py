"""The first screen: what each round's card is worth, and how often a win is shared."""

from collections.abc import Iterator

from analysis.smiley_face import figures
from analysis.smiley_face.round_cards import card_worth
from reports.chapters.smiley_face.scope import Scope
from reports.page.parts import Answer
from reports.wording.words import number
from simcore.runs.store import Run


def _sentences(run: Run, players: int) -> Iterator[str]:
    values = dict(card_worth(run).values.filter(players=players).select("round", "estimate").rows())
    if values:
        last, first = (number(values[round_no], "pp") for round_no in (max(values), min(values)))
        yield (
            f"With {players} players, the last round’s card adds {last} percentage points to the chance to win, "
            f"and the first round’s {first}."
        )
    for shared in figures.round_shares(run, "shared win").filter(players=players)["estimate"]:
        yield f"{number(shared, 'share')} of those games end in a shared win."
    after = figures.before_late_rounds(run)
    for lost in figures.comebacks(run).filter(players=players, round=after)["estimate"]:
        yield f"The leader after round {after} loses {number(lost, 'share')} of the time."


def add_answers(scope: Scope) -> None:
    """One for each player count, with that of the findings first."""
    for players in dict.fromkeys([scope.players, *scope.chapter.players]):
        scope.chapter.answers.append(Answer(list(_sentences(scope.run, players)), "round-card-value", players))
