"""Smiley Face's claims and their verdicts, in words."""

from typing import NamedTuple

import polars as pl

from analysis.smiley_face import claims
from reports.chapters.smiley_face.scope import Scope
from reports.page.parts import ASSUMPTION, Verdict
from reports.wording.smiley_face.cards import MISCHIEF
from reports.wording.smiley_face.study import STUDY
from reports.wording.words import Unit, figure, in_pp, spoken

_MORE_GAMES = "More games, unless the figure lies on the threshold: four times as many halve the interval."
_ALL_COUNTS = "A run of `simulate --game smiley-face` with all player counts, and a million games or more."


class _Words(NamedTuple):
    claim: str
    measured: str
    unit: Unit
    rule: str
    settle: str = _MORE_GAMES


def _each_count(comparison: str) -> str:
    return f"{comparison}, at each player count."


_WORDS = {
    "late-rounds": _Words(
        "The last two rounds pay so much that an early leader can still lose.",
        "Games lost by the sole leader with two rounds left",
        "share",
        f"{_each_count(f'Above {claims.COMEBACKS:.0%}')} It counts every such loss, whatever the cause. {ASSUMPTION}",
    ),
    "player-count": _Words(
        "The contest is best with 4 to 6 players.",
        "Players whom the last round card would bring level with the leader or ahead",
        "share",
        f"More than {in_pp(claims.CONTENTION_GAP)} higher with each of 4, 5 and 6 players than with 7 and 8. "
        "This is one reading of a good contest, and enjoyment is not measured.",
        _ALL_COUNTS,
    ),
    "seat-and-luck": _Words(
        "Seat order and the deal count for more with 7 or 8 players.",
        "The best opening hand's edge, and the first seat's over the last",
        "pp",
        "As parts of a fair share of the wins, both are larger with 7 and with 8 players than with 5. Seat order is "
        "the straight-line trend over the seats.",
        _ALL_COUNTS,
    ),
    "dump-bad-cards": _Words(
        "It pays to play poor cards out in order to draw better ones.",
        "Wins above a fair share for one player who dumps among players who keep",
        "pp",
        _each_count(f"Above {in_pp(claims.DUMPING_GAIN)}") + " The gain includes the extra turns that it buys.",
        f"{STUDY}, with more games if this is one.",
    ),
    "support-rate": _Words(
        "About four of six players get a supporter in a round.",
        "Players with a supporter, in rounds that are not cancelled",
        "number",
        f"From {claims.SUPPORTED[0]} to {claims.SUPPORTED[1]}, with 6 players. It rests on the settings for support.",
        "A larger run of `simulate --players 6`.",
    ),
    "gift-decides": _Words(
        "A round is often decided by the gift of a high card.",
        "Won rounds that the winner would have tied or lost without a gift of a 4 or 5",
        "share",
        _each_count(f"Above {claims.HIGH_GIFTS:.0%}"),
    ),
    "support-pays": _Words(
        "Supporting the right player can pay better than winning.",
        "Supported wins that pay the supporter more than the winner",
        "share",
        f"{_each_count(f'Above {claims.RICHER_SUPPORTS:.0%}')} {ASSUMPTION}",
    ),
    "mischief-balance": _Words(
        "No mischief card dominates.",
        "The effect on winning of drawing the best mischief card",
        "pp",
        _each_count(f"Every kind below {in_pp(claims.DOMINANT_CARD)}")
        + " A refutation needs wider intervals than those shown, which all hold at once. Variety is not measured.",
    ),
    "suspense": _Words(
        "A round's winner cannot be foreseen before its end.",
        "Won rounds that go to the player who is ahead when half are out",
        "share",
        _each_count(f"Below {claims.FORESEEN:.0%}")
        + " A tie for the lead counts as a miss. Players who also read their own hands may foresee more.",
    ),
    "bluffing": _Words(
        "Playing on boldly with a weak hand can mislead the others.",
        "Rounds in which a bluffer draws a supporter and does not win, above the other players' rate",
        "pp",
        _each_count(f"Above {in_pp(claims.MISLED)}")
        + " Staying in longer also gives more chances to be supported, and the figure includes that.",
        f"{STUDY}, with more games if this is one.",
    ),
    "too-long": _Words(
        "The game has more rounds than it needs.",
        "Games with the same winner if they stopped two rounds early",
        "share",
        f"{_each_count(f'Above {claims.SAME_WINNER:.0%}')} {ASSUMPTION}",
    ),
}


def _figures(words: _Words, frame: pl.DataFrame) -> str:
    rows = []
    for row in frame.to_dicts():
        what = f", {row['what']}" if "what" in row else ""
        rows.append(f"{row['players']} players{what}: {figure(row, words.unit)}")
    return f"{words.measured}. {spoken('; '.join(rows), MISCHIEF) or 'This run has no figure'}."


def add_verdicts(scope: Scope) -> None:
    for claim_id, (result, frame, by_players) in claims.judge(scope.run).items():
        words = _WORDS[claim_id]
        scope.chapter.verdicts.append(
            Verdict(claim_id, words.claim, result, _figures(words, frame), words.rule, words.settle, by_players)
        )
