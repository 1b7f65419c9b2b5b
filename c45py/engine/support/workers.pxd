# One piece of a job, on the thread with this number. Thread 0 is the caller's.
ctypedef int (*Piece)(void* job, int piece, int thread) except -1 nogil


cdef class Workers:
    # The threads of one fit.
    cdef int size
    cdef double shared_work

    cdef int run(self, Piece work, void* job, int pieces, double values) except -1 nogil
    cdef int _share(self, Piece work, void* job, int pieces) except -1 with gil

    cdef inline bint would_share(self, double values) noexcept nogil:
        return self.size > 1 and values >= self.shared_work
