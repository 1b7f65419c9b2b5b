"""Tables of logarithms, rounded where Release 8 rounds them."""

from c45py.engine.scoring.gain cimport lg


cdef class Logarithms:
    def __init__(self, Py_ssize_t highest):
        cdef Py_ssize_t at
        self.highest = highest
        self.arena = Arena()
        self.rounded = <float*> self.arena.take_zeroed(highest + 1, sizeof(float))
        self.of_factorial = <double*> self.arena.take_zeroed(highest + 1, sizeof(double))
        self.of_half = <double*> self.arena.take_zeroed(2 * highest + 1, sizeof(double))
        with nogil:
            for at in range(1, 2 * highest + 1):
                self.of_half[at] = lg(0.5 * at)
            for at in range(1, highest + 1):
                self.rounded[at] = <float> self.of_half[2 * at]
                self.of_factorial[at] = self.of_factorial[at - 1] + self.rounded[at]

    def __getitem__(self, Py_ssize_t number):
        """lg `number` in float32."""
        if not 0 <= number <= self.highest:
            raise IndexError(number)
        return self.rounded[number]
