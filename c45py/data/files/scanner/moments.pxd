# Reads a date or a timestamp in ISO form, as whole seconds since 1970-01-01 00:00 UTC.
#
# This is a fast path for the usual forms. Whatever it does not take goes to dates.py, which is the rule.

from libc.stdint cimport INT64_MIN, int64_t

from c45py.data.files.scanner.decimals cimport Place, digit_value, is_digit

cdef enum:
    DAY_LENGTH = 10  # Of the text 2023-05-04.
    WRONG = -1  # In place of a number.


cdef inline int64_t not_a_time() noexcept nogil:
    """The number that numpy holds for NaT."""
    return INT64_MIN


cdef inline int64_t read_moment(Place start, Place stop) noexcept nogil:
    """The seconds since 1970 of a text such as 2023-05-04 or 2023-05-04T08:45:00Z, or else `not_a_time`."""
    cdef int64_t seconds = read_day(start, stop)
    cdef Place p
    cdef int clock
    if seconds == not_a_time() or stop - start == DAY_LENGTH:
        return seconds
    p = start + DAY_LENGTH
    if p[0] != c'T' and p[0] != c' ':
        return not_a_time()
    p += 1
    clock = read_clock(&p, stop)
    if clock == WRONG:
        return not_a_time()
    return in_utc(seconds + clock, p, stop)


cdef inline int64_t read_day(Place start, Place stop) noexcept nogil:
    """The seconds from 1970 to the start of the date that opens the text, or else `not_a_time`."""
    # The date is YYYY-MM-DD: the month is at 5, the day at 8, and a hyphen stands before each.
    if stop - start < DAY_LENGTH or start[4] != c'-' or start[7] != c'-':
        return not_a_time()
    cdef int century = two_digits(start, stop, 99)
    cdef int in_century = two_digits(start + 2, stop, 99)
    cdef int month = two_digits(start + 5, stop, 12)
    cdef int day = two_digits(start + 8, stop, 31)
    cdef int year = 100 * century + in_century
    if century == WRONG or in_century == WRONG or year < 1 or month < 1 or day < 1:  # WRONG is below 1 too.
        return not_a_time()
    if day > days_in_month(year, month):
        return not_a_time()
    return days_since_epoch(year, month, day) * 86400  # The seconds in a day.


cdef inline int read_clock(Place* place, Place stop) noexcept nogil:
    """The whole seconds since midnight of a time such as 08:45, 08:45:30 or 08:45:30.25, or else WRONG.

    It moves `place` past the time.
    """
    cdef Place p = place[0]
    cdef int hours = two_digits(p, stop, 23)
    if hours == WRONG or stop - p < 5 or p[2] != c':':
        return WRONG
    cdef int minutes = two_digits(p + 3, stop, 59)
    cdef int seconds = 0
    p += 5  # Past HH:MM.
    if stop - p >= 3 and p[0] == c':':  # :SS follows.
        seconds = two_digits(p + 1, stop, 59)
        p = skip_fraction(p + 3, stop)
    if minutes == WRONG or seconds == WRONG:
        return WRONG
    place[0] = p
    return 3600 * hours + 60 * minutes + seconds


cdef inline Place skip_fraction(Place p, Place stop) noexcept nogil:
    """What follows a fraction of a second, such as .25, at `p`. It is `p` if there is none."""
    if stop - p >= 2 and p[0] == c'.' and is_digit(p[1]):
        p += 1
        while p < stop and is_digit(p[0]):
            p += 1
    return p


cdef inline int64_t in_utc(int64_t seconds, Place zone, Place stop) noexcept nogil:
    """Turn the `seconds` of a local time into UTC, by the text from `zone` to `stop`.

    That may be empty, Z, or an offset such as +01, +0100 or -01:00. Anything else gives `not_a_time`.
    """
    cdef Py_ssize_t length = stop - zone
    if length == 0 or (length == 1 and zone[0] == c'Z'):
        return seconds
    if length < 3 or (zone[0] != c'+' and zone[0] != c'-'):
        return not_a_time()
    cdef int hours = two_digits(zone + 1, stop, 19)  # No real zone is that far from UTC.
    cdef int minutes = WRONG
    if length == 3:  # +01
        minutes = 0
    elif length == 5 or (length == 6 and zone[3] == c':'):  # +0100 or +01:00
        minutes = two_digits(stop - 2, stop, 59)
    if hours == WRONG or minutes == WRONG:
        return not_a_time()
    cdef int ahead = 3600 * hours + 60 * minutes
    return seconds - ahead if zone[0] == c'+' else seconds + ahead


cdef inline int two_digits(Place p, Place stop, int most) noexcept nogil:
    """The number of two digits at `p`, or WRONG if there is none, or it is more than `most`."""
    if stop - p < 2 or not is_digit(p[0]) or not is_digit(p[1]):
        return WRONG
    cdef int number = 10 * digit_value(p[0]) + digit_value(p[1])
    return number if number <= most else WRONG


cdef inline int days_in_month(int year, int month) noexcept nogil:
    cdef bint is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    if month == 2:
        return 29 if is_leap else 28
    return 30 if month in (4, 6, 9, 11) else 31


cdef inline int64_t days_since_epoch(int year, int month, int day) noexcept nogil:
    """The days from 1970-01-01 to this date. Years are counted from March, so that a leap day comes last."""
    cdef int years = year if month >= 3 else year - 1
    cdef int months_since_march = month - 3 if month >= 3 else month + 9
    cdef int leap_days = years // 4 - years // 100 + years // 400
    # From March on, every five months have 153 days: 31, 30, 31, 30 and 31.
    cdef int day_of_year = (153 * months_since_march + 2) // 5 + day - 1
    cdef int first_of_1970 = 719468  # The same count for that day.
    return 365 * years + leap_days + day_of_year - first_of_1970
