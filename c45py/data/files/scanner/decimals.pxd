# Reads a decimal number as float64 would, correctly rounded, and then rounds that to float32.

from libc.math cimport fabs
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

cdef extern from *:
    """
    static const double EXACT_POWERS[] = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    static const double SIGN_IF_NEGATIVE[] = {1.0, -1.0};
    #define FLOAT32_OVERFLOW 3.4028235677973366e38
    #define SAFELY_NORMAL_FLOAT32 1e-37
    #define FIRST_INEXACT_WHOLE 9007199254740992ULL
    #define NO_ROOM_FOR_DIGIT 1000000000000000000ULL
    """
    const double* EXACT_POWERS  # The powers of ten that float64 holds exactly.
    const double* SIGN_IF_NEGATIVE  # Looked up by a truth. Signs are random, so a branch would be slow.
    const double FLOAT32_OVERFLOW  # From here on, float32 rounds to infinity.
    const double SAFELY_NORMAL_FLOAT32  # Not far below this, float32 starts to keep fewer bits.
    const uint64_t FIRST_INEXACT_WHOLE  # 2 to the 53rd.
    const uint64_t NO_ROOM_FOR_DIGIT  # From here on, one more digit could overflow 64 bits.

cdef enum:
    LOWER_CASE_BIT = 32  # All that tells a small ASCII letter from its capital.
    MOST_EXACT_DIGITS = 15  # float64 holds any whole number of this many digits.
    LARGEST_EXACT_POWER = 22
    LARGEST_EXPONENT = 100000000  # Any larger one gives the same result.
    DROPPED_BITS = 0x1FFFFFFF  # The 29 bits of a float64 that float32 drops.
    HALF_OF_DROPPED_BITS = 0x10000000
    WORST_ERROR = 16  # Of `approximate`, in units of the last place.

ctypedef const unsigned char* Place  # The address of a byte of the text.

# A number's *style* is how it was written: 7, 007, 1.5, 1.500, 1,5 or 1,500. STYLES is how many there are.
# A "grouping" mark is one that may stand between thousands.
cdef enum:
    WHOLE, PADDED, POINT, GROUPING_POINT, COMMA, GROUPING_COMMA, STYLES

cdef struct Number:
    float value
    int style


cdef inline bint is_digit(unsigned char c) noexcept nogil:
    return digit_value(c) < 10


cdef inline unsigned char digit_value(unsigned char c) noexcept nogil:
    """0 to 9 for a digit, and more for any other byte."""
    return <unsigned char>(c - <unsigned char>c'0')


cdef inline bint is_exponent_letter(unsigned char c) noexcept nogil:
    """Whether the byte is e or E."""
    return (c | LOWER_CASE_BIT) == c'e'


cdef inline bint may_start_number(unsigned char c) noexcept nogil:
    """A quick test of whether a number may start with this byte. It rules out only letters and the like.

    In ASCII, the signs, the point and the comma all come before the digits, and the letters after them.
    """
    return c <= c'9'


cdef inline Place after_sign(Place p) noexcept nogil:
    """What follows the sign at `p`, or `p` if there is none."""
    # Adding the truth, as 0 or 1, spares a branch that the processor could not predict.
    cdef Py_ssize_t sign_length = (p[0] == c'-') | (p[0] == c'+')
    return p + sign_length


cdef inline Place read_digits(Place p, uint64_t* digits) noexcept nogil:
    """Append the digits at `p` to the whole number `digits`, which may overflow, and return their end."""
    cdef uint64_t number = digits[0]
    while is_digit(p[0]):
        number = number * 10 + digit_value(p[0])
        p += 1
    digits[0] = number
    return p


cdef inline Place read_number(Place start, bint comma_is_point, Number* number) noexcept nogil:
    """Read the number at `start` into `number`, and return its end. NULL if there is none that float32 holds.

    If `comma_is_point`, a comma serves as the decimal mark too.
    """
    cdef Place first = after_sign(start)
    cdef uint64_t digits = 0  # All of them as one whole number, as if there were no decimal mark.
    cdef Place mark = read_digits(first, &digits)  # Where a decimal mark would stand.
    cdef Py_ssize_t whole_digits = mark - first
    cdef Py_ssize_t decimals = 0
    cdef Place end = mark

    if mark[0] == c'.' or (mark[0] == c',' and comma_is_point):
        end = read_digits(mark + 1, &digits)
        decimals = end - mark - 1
        number.style = style_with_mark(first, whole_digits, decimals)
    else:
        number.style = style_without_mark(first, whole_digits)
    if whole_digits + decimals == 0:
        return NULL

    if whole_digits + decimals > MOST_EXACT_DIGITS or is_exponent_letter(end[0]):
        return finish_long_number(start, end, whole_digits + decimals, decimals, number)
    # Both operands are exact, so the one division rounds correctly.
    number.value = with_sign(start, <double><long long>digits / EXACT_POWERS[decimals])
    return end


cdef inline Place finish_long_number(
    Place start, Place digits_end, Py_ssize_t digit_count, Py_ssize_t decimals, Number* number
) noexcept nogil:
    """Set the value of a number that has many digits or may have an exponent, and return its end.

    Its `digit_count` digits, of which `decimals` follow the mark, stop at `digits_end`. The result is NULL
    if the number is too large for float32.
    """
    cdef Py_ssize_t exponent
    cdef Place end = read_exponent(digits_end, &exponent)
    cdef double size = long_number(after_sign(start), end, digit_count, exponent - decimals)
    if size >= FLOAT32_OVERFLOW:
        return NULL
    number.value = with_sign(start, size)
    return end


cdef inline float with_sign(Place start, double size) noexcept nogil:
    """`size` as a float32, with the sign of the number at `start`."""
    cdef bint is_negative = start[0] == c'-'
    return <float>(size * SIGN_IF_NEGATIVE[is_negative]) + <float>0  # Adding 0 turns -0 into 0.


# These two join their conditions with &, since the branches of `and` would be unpredictable.

cdef inline int style_with_mark(Place first, Py_ssize_t whole_digits, Py_ssize_t decimals) noexcept nogil:
    """How a number with a point or a comma is written: POINT or COMMA, or else their GROUPING_ forms.

    Those are for a mark that could stand between thousands, as in 12,500. `first` is the first digit.
    """
    cdef bint has_short_start = (whole_digits >= 1) & (whole_digits <= 3) & (first[0] != c'0')
    cdef bint may_group_thousands = has_short_start & (decimals == 3)
    cdef int plain_style = POINT if first[whole_digits] == c'.' else COMMA
    cdef int step_to_grouping_style = 1 if may_group_thousands else 0  # Each follows its plain style.
    return plain_style + step_to_grouping_style


cdef inline int style_without_mark(Place first, Py_ssize_t whole_digits) noexcept nogil:
    """How a number without a point or a comma is written: PADDED with zeros, as 007 is, or else WHOLE."""
    cdef bint has_leading_zero = (whole_digits > 1) & (first[0] == c'0')
    return PADDED if has_leading_zero else WHOLE


cdef inline Place read_exponent(Place letter, Py_ssize_t* exponent) noexcept nogil:
    """Read an exponent such as e-3 into `exponent`, and return its end. If there is none, it is 0."""
    cdef Py_ssize_t size = 0
    cdef Place p
    exponent[0] = 0
    if not is_exponent_letter(letter[0]):
        return letter
    p = after_sign(letter + 1)
    if not is_digit(p[0]):
        return letter
    while is_digit(p[0]):
        size = min(size * 10 + digit_value(p[0]), <Py_ssize_t>LARGEST_EXPONENT)
        p += 1
    exponent[0] = -size if letter[1] == c'-' else size
    return p


cdef inline double long_number(Place first, Place end, Py_ssize_t count, Py_ssize_t power) noexcept nogil:
    """The size of the number from `first` to `end`: its `count` digits, times ten to the `power`.

    The result may differ from the correctly rounded float64, but it rounds to the same float32.
    """
    cdef uint64_t leading_digits = 0
    cdef Py_ssize_t unread = count
    cdef Place p = first
    cdef double size
    cdef bint is_exact
    # Take as many digits as fit in 64 bits. Each of the others only raises the power.
    while unread > 0 and leading_digits < NO_ROOM_FOR_DIGIT:
        if is_digit(p[0]):  # And not the decimal mark.
            leading_digits = leading_digits * 10 + digit_value(p[0])
            unread -= 1
        p += 1
    if leading_digits == 0:
        return 0

    power += unread
    if -2 * LARGEST_EXACT_POWER <= power <= LARGEST_EXACT_POWER:  # The powers that `approximate` can take.
        size = approximate(leading_digits, power)
        is_exact = leading_digits < FIRST_INEXACT_WHOLE and power >= -LARGEST_EXACT_POWER
        if is_exact or is_far_from_float32_tie(size):
            return size
    with gil:
        return python_number(first, end)


cdef inline double approximate(uint64_t digits, Py_ssize_t power) noexcept nogil:
    """`digits` times ten to the `power`, off by a few units in the last place at most."""
    cdef double size = <double>digits
    if power >= 0:
        return size * EXACT_POWERS[power]
    if power >= -LARGEST_EXACT_POWER:
        return size / EXACT_POWERS[-power]
    return size / EXACT_POWERS[<int>LARGEST_EXACT_POWER] / EXACT_POWERS[-power - LARGEST_EXACT_POWER]


cdef inline bint is_far_from_float32_tie(double size) noexcept nogil:
    """Whether a small error in `size` cannot change the float32 that it rounds to.

    It could only near a tie, which is where the bits that float32 drops are half of their range.
    """
    cdef uint64_t bits = 0
    memcpy(&bits, &size, sizeof(bits))
    cdef double from_tie = fabs(<double>(bits & <uint64_t>DROPPED_BITS) - <double>HALF_OF_DROPPED_BITS)
    return size > SAFELY_NORMAL_FLOAT32 and from_tie > <double>WORST_ERROR


cdef inline double python_number(Place first, Place end) noexcept:
    """The number from `first` to `end`, as Python reads it. This is slow, but always right."""
    return float((<const char*>first)[:end - first].replace(b",", b"."))
