cdef class Arena:
    # Owns raw blocks, and frees them when it dies. One thread at a time may use it.
    cdef void** blocks
    cdef Py_ssize_t n_blocks, capacity

    cdef void* take(self, size_t count, size_t size) except NULL nogil
    cdef void* take_zeroed(self, size_t count, size_t size) except NULL nogil
    cdef void* _keep(self, void* block, size_t size) except NULL nogil


cdef void* resized(void* block, size_t count, size_t size) except NULL nogil
cdef void* address(object array, object dtype, Py_ssize_t count) except? NULL
