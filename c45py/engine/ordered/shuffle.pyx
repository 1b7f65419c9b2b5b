"""Windowing's shuffle, with the random numbers that Release 8 draws from the GNU C library."""

from libc.stdint cimport int32_t, int64_t, uint32_t

from c45py.engine.support.memory cimport address


cdef class Shuffler:
    """The additive generator r[i] = r[i - 3] + r[i - 31], seeded with 1."""

    cdef uint32_t state[31]
    cdef int rear

    def __cinit__(self):
        cdef int at
        self.state[0] = 1
        for at in range(1, 31):
            self.state[at] = 16807 * <int64_t> self.state[at - 1] % 2147483647
        for _ in range(310):
            self.draw()

    cpdef uint32_t draw(self) noexcept:
        cdef int front = (self.rear + 3) % 31
        self.state[front] += self.state[self.rear]
        self.rear = (self.rear + 1) % 31
        return self.state[front] >> 1

    def shuffle(self, order):
        cdef Py_ssize_t at, other, count = len(order)
        cdef int32_t* rows = <int32_t*> address(order, "i4", count)
        for at in range(count):
            other = <Py_ssize_t> (at + <double> (count - at) * self.draw() / 2147483648.0)
            rows[at], rows[other] = rows[other], rows[at]


def gather(order, passes):
    """Bring the rows that pass to the front, by trading places. Returns how many there are."""
    cdef Py_ssize_t at, mark = 0, count = len(order)
    cdef int32_t* rows = <int32_t*> address(order, "i4", count)
    cdef const char* passing = <char*> address(passes, "?", count)
    for at in range(count):
        if passing[at]:
            rows[at], rows[mark] = rows[mark], rows[at]
            mark += 1
    return mark
