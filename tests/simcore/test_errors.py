import pickle

import pytest

from simcore.errors import InputError, Problems, likeliest, read_each, unknown_word


def even(number):
    if number % 2:
        raise InputError(f"{number} is odd.")
    return number


def test_one_problem_reads_as_it_is_and_none_gives_the_results():
    assert read_each(even, [2, 4]) == [2, 4]
    with pytest.raises(InputError, match=r"^3 is odd\.$"):
        read_each(even, [2, 3])


def test_inner_problems_join_the_outer_ones_once_each():
    with pytest.raises(InputError) as caught, Problems() as problems:
        with problems.noted():
            read_each(even, [1, 2, 3, 1])
        even(5)
    error = pickle.loads(pickle.dumps(caught.value.within("f")))
    assert str(error) == "3 problems:\nf: 1 is odd.\nf: 3 is odd.\nf: 5 is odd."


def test_reading_stops_once_there_are_more_than_can_be_told():
    numbers = iter(range(1, 1000, 2))
    with pytest.raises(InputError, match=r"(?s)^The first 20 problems:\n1 is odd.*\n39 is odd\.$"):
        read_each(even, numbers)
    assert next(numbers) == 43


def test_other_errors_pass_through():
    with pytest.raises(TypeError):
        read_each(even, [1, None])


def test_a_near_miss_outweighs_other_readings_whatever_their_words():
    near = unknown_word("No card 'Zapbto'.", "Zapbto", ["Zapbot"])
    far = unknown_word("No card 'Did you mean'.", "Did you mean", ["boost"])
    assert str(likeliest([far, near])) == "No card 'Zapbto'. Did you mean 'Zapbot'?"
    assert str(likeliest([far, InputError("Other."), far])) == "No card 'Did you mean'. Choose from: boost.\nOther."


def test_a_near_miss_stays_one_when_gathered_placed_and_pickled():
    with pytest.raises(InputError) as caught, Problems() as problems:
        with problems.noted():
            raise unknown_word("No card.", "Zapbto", ["Zapbot"])
        even(5)
    assert pickle.loads(pickle.dumps(caught.value.within("f"))).near_miss
