"""Raw memory for code that runs without the GIL."""

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.stdlib cimport calloc, free, malloc, realloc

cdef enum:
    # Vector loops load and store whole registers, a little past the end of their data.
    PADDING = 64


cdef int refuse(size_t size) except -1 with gil:
    raise MemoryError(f"{size / 1e6:,.0f} MB more were needed")


cdef class Arena:
    def __dealloc__(self):
        for index in range(self.n_blocks):
            free(self.blocks[index])
        free(self.blocks)

    cdef void* take(self, size_t count, size_t size) except NULL nogil:
        return self._keep(malloc(count * size + PADDING), count * size)

    cdef void* take_zeroed(self, size_t count, size_t size) except NULL nogil:
        return self._keep(calloc(count * size + PADDING, 1), count * size)

    cdef void* _keep(self, void* block, size_t size) except NULL nogil:
        cdef void* blocks
        if block == NULL:
            refuse(size)
        if self.n_blocks == self.capacity:
            blocks = realloc(self.blocks, (2 * self.capacity + 32) * sizeof(void*))
            if blocks == NULL:
                free(block)
                refuse(size)
            self.blocks = <void**> blocks
            self.capacity = 2 * self.capacity + 32
        self.blocks[self.n_blocks] = block
        self.n_blocks += 1
        return block


cdef void* resized(void* block, size_t count, size_t size) except NULL nogil:
    """A block for `count` elements in place of `block`, which stays whole if there is no room."""
    cdef void* larger = realloc(block, count * size + PADDING)
    if larger == NULL:
        refuse(count * size)
    return larger


cdef void* address(object array, object dtype, Py_ssize_t count) except? NULL:
    """The data of a numpy array of this type and size in C order. The caller keeps the array alive."""
    cdef Py_buffer view
    if array.dtype != dtype or array.size != count or not array.flags.aligned:
        raise ValueError(f"expected {count} of {dtype}, found {array.size} of {array.dtype}")
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data
