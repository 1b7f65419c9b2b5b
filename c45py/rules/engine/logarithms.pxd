from c45py.engine.support.memory cimport Arena


cdef class Logarithms:
    # Base 2, for the whole numbers from 0 to `highest`.
    cdef readonly Py_ssize_t highest
    # lg i in float32, and the float64 sum of those up to i, which stands for lg i!.
    cdef float* rounded
    cdef double* of_factorial
    # lg (i / 2), for i up to twice `highest`. Only estimates use it.
    cdef double* of_half
    cdef Arena arena
