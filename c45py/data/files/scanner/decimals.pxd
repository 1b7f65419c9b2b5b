# Reads a decimal number as float64 would, correctly rounded, and then rounds that to float32.

from libc.math cimport fabs
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

cdef extern from *:
    """
    static const double EXACT_POWERS[] = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    static const double SIGNS[] = {1.0, -1.0};
    """
    const double* EXACT_POWERS
    const double* SIGNS

ctypedef const unsigned char* Place

# How a number was written. A "grouping" mark, as in 1.234 or 12,500, may stand between thousands.
cdef enum:
    WHOLE, PADDED, POINT, GROUPING_POINT, COMMA, GROUPING_COMMA, STYLES

cdef struct Number:
    float value
    int style


cdef inline bint is_digit(unsigned char c) noexcept nogil:
    return <unsigned char>(c - 48) < 10


cdef inline Place read_number(Place start, bint comma_is_point, Number* number) noexcept nogil:
    """The end of the number at `start`, or NULL if there is none that float32 can hold."""
    cdef bint negative = start[0] == c'-'
    cdef Place first = start + (negative | (start[0] == c'+'))
    cdef Place p = first
    cdef Place mark
    cdef uint64_t digits = 0
    cdef Py_ssize_t whole, decimals = 0, exponent
    cdef double size
    while is_digit(p[0]):
        digits = digits * 10 + (p[0] - 48)
        p += 1
    whole = p - first
    if p[0] == c'.' or (p[0] == c',' and comma_is_point):
        mark = p
        p += 1
        while is_digit(p[0]):
            digits = digits * 10 + (p[0] - 48)
            p += 1
        decimals = p - mark - 1
        number.style = POINT if mark[0] == c'.' else COMMA
        number.style += (decimals == 3) & (<size_t>(whole - 1) < 3) & (first[0] != c'0')
    else:
        number.style = PADDED if (whole > 1) & (first[0] == c'0') else WHOLE
    if whole + decimals == 0:
        return NULL
    if whole + decimals <= 15 and p[0] | 32 != c'e':
        # Both operands are exact, so the one division rounds correctly.
        size = <double><long long>digits / EXACT_POWERS[decimals]
    else:
        p = read_exponent(p, &exponent)
        size = long_number(first, p, whole + decimals, exponent - decimals)
        if size >= 3.4028235677973366e38:  # From here on, float32 rounds to infinity.
            return NULL
    number.value = <float>(size * SIGNS[negative]) + <float>0  # Adding 0 turns -0 into 0.
    return p


cdef inline Place read_exponent(Place letter, Py_ssize_t* exponent) noexcept nogil:
    cdef Place p
    cdef Py_ssize_t size = 0
    exponent[0] = 0
    if letter[0] | 32 != c'e':
        return letter
    p = letter + 1 + (letter[1] == c'-' or letter[1] == c'+')
    if not is_digit(p[0]):
        return letter
    while is_digit(p[0]):
        size = min(size * 10 + (p[0] - 48), 100000000)
        p += 1
    exponent[0] = -size if letter[1] == c'-' else size
    return p


cdef inline double long_number(Place first, Place end, Py_ssize_t count, Py_ssize_t power) noexcept nogil:
    """A float64 that rounds to the same float32 as the correctly rounded one does."""
    cdef uint64_t digits = 0, bits = 0
    cdef Place p = first
    cdef double size
    while count > 0 and digits < 1000000000000000000ULL:
        if is_digit(p[0]):
            digits = digits * 10 + (p[0] - 48)
            count -= 1
        p += 1
    if digits == 0:
        return 0
    power += count
    if -44 <= power <= 22:
        size = <double>digits
        if power < -22:
            size = size / 1e22 / EXACT_POWERS[-power - 22]
        else:
            size = size / EXACT_POWERS[-power] if power < 0 else size * EXACT_POWERS[power]
        if digits < 9007199254740992ULL and power >= -22:
            return size
        # This is off by a few units in the last place. That matters only next to a tie between
        # two float32 numbers, where the 29 bits that float32 drops are close to one half.
        memcpy(&bits, &size, 8)
        if size > 1e-37 and fabs(<double>(bits & 0x1FFFFFFF) - 0x10000000) > 16:
            return size
    with gil:
        return python_number(first, end)


cdef inline double python_number(Place first, Place end) noexcept:
    return float((<const char*>first)[:end - first].replace(b",", b"."))
