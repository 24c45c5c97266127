"""The verdicts on players' claims, in words."""

from dataclasses import replace

import polars as pl

from analysis.smash_up import GAME, claims
from analysis.smash_up.draft import has_best_draft
from analysis.smash_up.lineups import is_open_field
from analysis.smash_up.strength import ranked_factions, ranked_pairs, synergies
from analysis.statistics.estimates import games_needed
from analysis.statistics.sharpness import typical_half_width
from analysis.statistics.verdicts import Result
from reports.chapters.smash_up.scope import Scope
from reports.page.parts import Verdict
from reports.wording.words import Unit, figure, in_pp

_TOO_FEW = "This run cannot measure it."
_TOGETHER = "This is judged on wider intervals than those shown, which all hold at once."


def _range(frame: pl.DataFrame, key: str, unit: Unit) -> str:
    best, worst = frame.row(0, named=True), frame.row(-1, named=True)
    return f"from {best[key]} at {figure(best, unit)} to {worst[key]} at {figure(worst, unit)}"


def _more_games(scope: Scope, frame: pl.DataFrame | None = None) -> str:
    """The command for a run that is at least twice as sharp, and gives the frame's rows to ±0.5 pp."""
    games = scope.run.count(GAME)
    needed = max(100_000, games_needed(games, 2, 1))
    if frame is not None:
        needed = max(needed, games_needed(games, typical_half_width(frame), 0.005))
    command = f"simulate --game smash-up --players {scope.players} --games {needed}"
    return f"`{command}`, with any changes of rules as before."


def _balance(scope: Scope) -> Verdict:
    factions = ranked_factions(scope.run, scope.players)
    pairs = ranked_pairs(scope.run, scope.players)
    result, measured, settle = Result.UNDECIDED, _TOO_FEW, _more_games(scope)
    if is_open_field(scope.run) and len(factions) and len(pairs):
        result = claims.faction_balance(scope.run, scope.players)
        measured = f"Factions range {_range(factions, 'faction', 'share')}, and pairs {_range(pairs, 'pair', 'share')}."
        settle = _more_games(scope, pairs)
    claim = "The factions are not equally strong, but pairing them evens this out."
    rule = (
        f"some faction is more than {in_pp(claims.FACTION_GAP)} from a fair win rate, and every pair is within "
        f"{in_pp(claims.PAIR_GAP)} of it. {_TOGETHER}"
    )
    return Verdict("faction-balance", claim, result, measured, rule, settle)


def _aliens(scope: Scope) -> Verdict:
    result, aliens, others = claims.aliens_undoing(scope.run, scope.players)
    measured = _TOO_FEW
    if aliens and others:
        measured = (
            f"Aliens undo {figure(aliens, 'number')} of other players' cards a game, and the average other faction "
            f"{figure(others, 'number')}. How that feels is not measured."
        )
    claim = "Aliens are unpleasant to face: they keep undoing other players' plays."
    rule = f"Aliens undo over {claims.UNDOING_RATIO:g} times as many as the average other faction."
    return Verdict("aliens-frustrate", claim, result, measured, rule, _more_games(scope))


def _synergy(scope: Scope) -> Verdict:
    frame = synergies(scope.run, scope.players)
    result, measured, settle = Result.UNDECIDED, _TOO_FEW, _more_games(scope)
    if is_open_field(scope.run) and len(frame):
        result = claims.pair_synergy(scope.run, scope.players)
        measured = f"Synergy ranges {_range(frame, 'pair', 'pp')}."
        settle = _more_games(scope, frame)
    claim = "Some pairs are more, or less, than the sum of their factions."
    rule = f"some pair is more than {in_pp(claims.SYNERGY)} from the sum of its factions. {_TOGETHER}"
    return Verdict("pair-synergy", claim, result, measured, rule, settle)


def _first_player(scope: Scope) -> Verdict:
    result, measured, settle = Result.UNDECIDED, _TOO_FEW, _more_games(scope)
    if has_best_draft(scope.run, scope.players):
        result, dealt, drafted = claims.first_player(scope.run, scope.players)
        measured = (
            f"Against a fair share, the first player is at {figure(dealt, 'pp')} with random decks, and at "
            f"{figure(drafted, 'pp')} after the best snake draft."
        )
        settle = "`evenhand compare` with the drafted decks gives each one's win rate by seat, to any --precision."
    claim = "Going first is an advantage, and the snake draft makes up for it."
    rule = (
        f"the first player is over {in_pp(claims.FIRST_SEAT)} above a fair share with random decks, and within "
        f"{in_pp(claims.DRAFTED_GAP)} of it after the draft."
    )
    return Verdict("first-player", claim, result, measured, rule, settle)


def add_verdicts(scope: Scope) -> None:
    for verdict in (_balance(scope), _aliens(scope), _synergy(scope), _first_player(scope)):
        scope.chapter.verdicts.append(replace(verdict, claim=scope.labelled(verdict.claim), players=scope.players))
