from analysis.statistics import estimates as stats
from analysis.statistics.verdicts import Result, above, all_of, any_of, below


def test_a_verdict_needs_the_whole_interval():
    figure = stats.Estimate(2, 1, 3, 0.5, 100)
    yes, no, maybe = Result.SUPPORTED, Result.REFUTED, Result.UNDECIDED
    assert [above(figure, threshold) for threshold in (0.9, 1.5, 3.1)] == [yes, maybe, no]
    assert [below(figure, 3.1), above(None, 0)] == [yes, maybe]
    assert [all_of(parts) for parts in ([yes, yes], [yes, maybe], [maybe, no], [])] == [yes, maybe, no, maybe]
    assert [any_of(parts) for parts in ([no, yes], [no, maybe], [no, no], [])] == [yes, maybe, no, maybe]
