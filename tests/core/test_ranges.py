import random

import pytest

from fetchwell.core.ranges import chosen_numbers, format_ranges
from tests.support import fails


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (None, list(range(1, 13))),
        ("3-5,12", [3, 4, 5, 12]),
        (" 3 – 5; 12, ", [3, 4, 5, 12]),
        ("7 2 2-3", [2, 3, 7]),
        ("1-4,2-3", [1, 2, 3, 4]),
        ("11-", [11, 12]),
        ("11-999999999", [11, 12]),
    ],
)
def test_ranges_are_read_as_people_type_them(text, numbers):
    assert chosen_numbers(text, 12) == numbers


@pytest.mark.parametrize("text", ["", "0", "-3", "5-3", "1-2-3", "two", "1.5", "²", "9" * 5000, "1," * 600])
def test_a_malformed_list_is_refused(text):
    with fails("invalid_request", "as in 3-7,12"):
        chosen_numbers(text, 12)


def test_a_list_past_the_end_says_where_the_end_is():
    with fails("invalid_request", "the last slide is 12"):
        chosen_numbers("13-20", 12, "slide")


def test_any_list_survives_writing_and_reading():
    rng = random.Random(1)
    for _ in range(100):
        numbers = sorted(rng.sample(range(1, 31), rng.randint(1, 30)))
        assert chosen_numbers(format_ranges(numbers), 30) == numbers
