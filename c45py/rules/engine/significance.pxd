# Release 8's version of Fisher's exact test. It takes exp of base-2 logarithms, so it comes out too small.

from libc.math cimport exp
from libc.stdint cimport int64_t


cdef inline float significance(
    const double* lg_factorial, int64_t used, int64_t wrong, int64_t used_without, int64_t wrong_without
) noexcept nogil:
    """How likely it is by chance that a condition separates the right cases from the wrong as it does."""
    cdef int64_t right = used - wrong, right_without = used_without - wrong_without
    if wrong_without > right_without:
        return tail(lg_factorial, wrong, wrong_without, right, right_without)
    return tail(lg_factorial, right, right_without, wrong, wrong_without)


cdef inline float tail(
    const double* f, int64_t larger_met, int64_t larger, int64_t smaller_met, int64_t smaller
) noexcept nogil:
    """The table has a row of `larger` cases and one of `smaller`. Its first column is those that met."""
    cdef int64_t cell, start = larger_met, column = larger_met + smaller_met, everyone = larger + smaller
    cdef double margins, term, earlier_term = -1, total = 0
    if larger_met * smaller <= smaller_met * larger:
        start, column = larger - larger_met, everyone - column
    margins = f[larger] + f[smaller] + f[column] + f[everyone - column]
    for cell in range(start, min(column, larger) + 1):
        term = exp(
            margins
            - (f[cell] + f[column - cell] + f[larger - cell] + f[smaller - column + cell] + f[everyone])
        )
        # Once the terms fall they go on falling, so none after this one could change the sum.
        if term <= earlier_term and total + term == total:
            break
        total += term
        earlier_term = term
    return <float> total
