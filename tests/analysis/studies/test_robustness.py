import polars as pl

from analysis.studies.robustness import robustness
from tests.analysis.checks import normal_rows


def test_a_finding_holds_flips_or_is_unclear():
    main = normal_rows([-3.0, 1.0], 1.0).with_columns(key=pl.Series(["real", "noise"]))
    repeats = normal_rows([-2.5, 2.5, 1.0, 9.0], 1.0).with_columns(key=pl.Series(["real"] * 3 + ["noise"]))
    assert robustness(main, repeats)["mark"].to_list() == ["holds", "flips", "unclear"]


def test_a_flip_allows_for_the_number_of_conditions():
    # 2.5 errors below 0 passes alone (1.96), but not as one of 20 (3.02).
    def frame(keys, estimates):
        return normal_rows([float(value) for value in estimates], 1.0).with_columns(key=pl.Series(keys))

    main = frame(["alone", "many"], [5, 5])
    repeats = frame(["alone"] + ["many"] * 20, [-2.5, -2.5, -3.1, 2.5] + [0] * 17)
    assert robustness(main, repeats)["mark"].to_list()[:4] == ["flips", "unclear", "flips", "holds"]
    assert robustness(main, repeats.clear()).is_empty()
