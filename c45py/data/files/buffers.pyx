"""Makes and changes the buffer that holds a file's text, without a second copy of it."""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from libc.string cimport memchr, memmove

cdef extern from *:
    """
    #ifdef __linux__
    #include <sys/mman.h>
    #endif
    static void prefer_huge_pages(char *start, size_t size) {
    #ifdef MADV_HUGEPAGE
        size_t skipped = 4096 - (size_t)start % 4096;
        if (size >= (4 << 20)) madvise(start + skipped, size - skipped, MADV_HUGEPAGE);
    #endif
    }
    """
    void prefer_huge_pages(char* start, size_t size)


def unfilled(Py_ssize_t size):
    """A buffer to read into. Zeroing it, and faulting it in by small pages, would cost more than the read."""
    cdef bytearray buffer = bytearray()
    PyByteArray_Resize(buffer, size)
    prefer_huge_pages(PyByteArray_AS_STRING(buffer), size)
    return buffer


def unify_line_ends(bytearray text not None):
    """Turn CRLF, CR CR LF and CR into LF, in place."""
    cdef char* start = PyByteArray_AS_STRING(text)
    cdef char* end = start + len(text)
    cdef char* source = start
    cdef char* target = start
    cdef char* found = <char*>memchr(source, c'\r', end - source)
    while found:
        memmove(target, source, found - source)
        target += found - source
        source = found + 1
        if source[0] != c'\n' and not (source[0] == c'\r' and source[1] == c'\n'):
            target[0] = c'\n'
            target += 1
        found = <char*>memchr(source, c'\r', end - source)
    if target != source:
        memmove(target, source, end - source)
        del text[target - start + (end - source):]
