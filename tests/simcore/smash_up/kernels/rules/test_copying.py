"""A copy leaves out the unused ends of the state's lists."""

from simcore.jit.records import dtype_of, offset_of
from simcore.smash_up.kernels.layout import State
from simcore.smash_up.kernels.rules.copying import BEFORE_LISTS


def test_only_the_lists_that_are_copied_by_their_lengths_follow_the_part_that_is_copied_whole():
    later = [name for name in dtype_of(State).names if offset_of(State, name) >= BEFORE_LISTS]
    assert sorted(later) == ["frames", "grants", "lasting", "options", "remembered", "triggers"]
