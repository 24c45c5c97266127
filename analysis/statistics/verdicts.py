"""Deciding a claim by where a whole interval lies against a threshold that was fixed beforehand."""

from collections.abc import Iterable
from enum import StrEnum

from analysis.statistics.estimates import Estimate


class Result(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    UNDECIDED = "undecided"
    MIXED = "mixed"  # Supported at some player counts, and refuted at others.


def above(figure: Estimate | None, threshold: float) -> Result:
    """The claim that a figure is above a threshold. None stands for a figure that the run cannot give."""
    if figure is None or not (figure.low > threshold or figure.high < threshold):
        return Result.UNDECIDED
    return Result.SUPPORTED if figure.low > threshold else Result.REFUTED


def below(figure: Estimate | None, threshold: float) -> Result:
    return opposite(above(figure, threshold))


def opposite(result: Result) -> Result:
    return {Result.SUPPORTED: Result.REFUTED, Result.REFUTED: Result.SUPPORTED}.get(result, result)


def all_of(results: Iterable[Result]) -> Result:
    """The claim that every part holds."""
    found = set(results)
    if Result.REFUTED in found:
        return Result.REFUTED
    return Result.SUPPORTED if found == {Result.SUPPORTED} else Result.UNDECIDED


def overall(results: Iterable[Result]) -> Result:
    """One word for a claim that was judged at each of several player counts. It is decided only where all agree."""
    found = set(results)
    if {Result.SUPPORTED, Result.REFUTED} <= found:
        return Result.MIXED
    return found.pop() if len(found) == 1 else Result.UNDECIDED


def any_of(results: Iterable[Result]) -> Result:
    """The claim that some part holds. Give it `estimates.simultaneous` intervals."""
    return opposite(all_of(opposite(result) for result in results))
