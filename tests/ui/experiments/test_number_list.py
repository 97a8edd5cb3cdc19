import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopfield_gui.ui.experiments.number_list import numbers_text, parse_numbers


@pytest.mark.parametrize(
    ("text", "fractions", "numbers"),
    [
        (" 10,20; 30 ", False, [10, 20, 30]),
        ("2 To 8 by 3, 20", False, [2, 5, 8, 20]),
        ("0 to 0.3", True, [0, 0.1, 0.2, 0.3]),
        ("0,1 0,25", True, [0.1, 0.25]),
        ("0,0.5", True, [0, 0.5]),
    ],
)
def test_numbers_are_read_as_people_type_them(text, fractions, numbers):
    assert parse_numbers(text, fractions=fractions) == numbers


@pytest.mark.parametrize("text", ["ten", "5 to 1", "1 to 5 by 0", "1 to 1e9", "1 to nan", "1 to"])
def test_nonsense_is_refused(text):
    with pytest.raises(ValueError, match=r"not a number|must rise"):
        parse_numbers(text, fractions=False)


@given(st.sets(st.integers(0, 20), min_size=1), st.booleans())
def test_what_is_shown_reads_back(steps, fractions):
    numbers = [round(step * 0.05, 9) if fractions else step for step in sorted(steps)]
    assert parse_numbers(numbers_text(numbers), fractions=fractions) == numbers


def test_a_step_of_one_goes_unsaid():
    assert numbers_text([1, 2, 3, 4, 5, 10, 20, 30, 40]) == "1 to 5, 10 to 40 by 10"
