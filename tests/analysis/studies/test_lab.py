import pytest

from analysis.studies.lab import Lab


def test_a_lab_refuses_to_overspend():
    lab = Lab(100)
    lab.spend(60)
    with pytest.raises(RuntimeError, match="40 left"):
        lab.spend(41)
