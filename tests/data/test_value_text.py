from datetime import date, datetime, time, timedelta

import numpy as np
import pytest

from c45py.data.cells import float32
from c45py.data.schema import Attribute, Notation
from c45py.data.value_text import classic_text, exact_text, plain_value, rounded_text, upper_bound

NUMBER = Attribute("x", "continuous")


def column(measure, **more):
    return Attribute("x", "continuous", notation=Notation(measure, **more))


GRADE = column("level", levels=("A", "B", "C"))
MOMENT = column("timestamp", origin=1683158400)


@pytest.mark.parametrize(
    ("attribute", "number", "value", "text"),
    [
        (column("date"), 19481, date(2023, 5, 4), "2023-05-04"),
        (column("date"), 19481.5, date(2023, 5, 4), "2023-05-04"),
        (column("date"), -0.5, date(1969, 12, 31), "1969-12-31"),
        (column("date"), 1e30, date.max, "9999-12-31"),
        (column("time"), 31500, time(8, 45), "08:45"),
        (column("time"), 31507.5, time(8, 45, 7), "08:45:07"),
        (column("duration"), 3780, timedelta(minutes=63), "01:03:00"),
        (column("duration"), -176580, timedelta(hours=-49, minutes=-3), "-49:03:00"),
        (column("duration"), float32(10.1), timedelta(seconds=10.1), "00:00:10.1"),
        (MOMENT, 0, datetime(2023, 5, 4), "2023-05-04T00:00"),
        (MOMENT, -0.5, datetime(2023, 5, 3, 23, 59, 59), "2023-05-03T23:59:59"),
        (MOMENT, float32(3653 * 86400 + 60), datetime(2033, 5, 4, 0, 1), "2033-05-04T00:01"),
        (GRADE, 1, "B", "B"),
        (GRADE, 1.5, "B", "B"),
    ],
)
def test_a_value_prints_as_what_it_is(attribute, number, value, text):
    assert plain_value(attribute, number) == value
    assert exact_text(attribute, number) == classic_text(attribute, number) == text


def test_a_number_has_six_digits_in_release_8s_style_only():
    assert classic_text(NUMBER, 2500014.0) == "2.50001e+06"
    assert exact_text(NUMBER, 2500014.0) == "2500014"
    assert exact_text(column("amount"), float32(0.1)) == "0.1"


def test_an_upper_soft_bound_between_levels_is_the_higher():
    assert exact_text(GRADE, upper_bound(GRADE, 1.2)) == "C"
    assert upper_bound(NUMBER, 1.2) == 1.2


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (4.2, "4.2"),
        (0.123456789, "0.1235"),
        (2500014, "2500014"),
        (3e7, "30000000"),
        (1999.5, "1999.5"),
        (0.99996, "0.99996"),
        (-12.34567, "-12.35"),
        (1.2345678e-9, "1.235e-09"),
    ],
)
def test_rounding_keeps_whole_numbers_on_their_side(number, text):
    assert rounded_text(NUMBER, float32(number)) == text


def test_rounded_thresholds_keep_their_order_and_stay_apart():
    thresholds = np.unique(np.random.default_rng(1).normal(40.7, 0.01, 300).astype(np.float32)).tolist()
    shown = [float(rounded_text(NUMBER, each, thresholds)) for each in thresholds]
    assert shown == sorted(set(shown))


def test_a_timestamp_is_rounded_to_the_minute_unless_another_is_near():
    assert rounded_text(MOMENT, 100) == "2023-05-04 00:01"
    assert rounded_text(MOMENT, 100, [70, 100]) == "2023-05-04 00:01:40"
