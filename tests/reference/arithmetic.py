"""Release 8's arithmetic. Python's floats are float64, so each float32 step is an explicit `f`.

Working +, -, * or / of two float32 numbers in float64 and then rounding gives the float32 result exactly.
"""

import math
from ctypes import c_float


def f(number):
    """The nearest float32, or an infinity."""
    return c_float(number).value


EPSILON = 0.001
NONE = f(-EPSILON)
"""Stands for "no usable gain"."""


def usable(gain):
    return gain > -EPSILON


def lg(number):
    return math.log(number) / 0.69314718055994530942 if number > 0 else 0.0


def total(numbers):
    """A float32 sum, from left to right."""
    result = 0.0
    for number in numbers:
        result = f(result + number)
    return result


def info(counts):
    """The bits needed to tell which count each of the cases belongs to."""
    parts = 0.0
    for count in counts:
        if count > 0:
            parts = f(parts + count * lg(count))
    whole = total(counts)
    return f(whole * lg(whole) - parts)


def first_highest(numbers):
    return numbers.index(max(numbers))
