"""Shares a job's pieces among threads, when it is large enough to pay for them."""

from c45py.threads import run_pieces


cdef class Workers:
    def __cinit__(self, int size=1, double shared_work=0):
        self.size = size
        self.shared_work = shared_work

    cdef int run(self, Piece work, void* job, int pieces, double values) except -1 nogil:
        """Do every piece. `values` is how many values they handle in all."""
        cdef int piece
        if self.would_share(values):
            return self._share(work, job, pieces)
        for piece in range(pieces):
            work(job, piece, 0)
        return 0

    cdef int _share(self, Piece work, void* job, int pieces) except -1 with gil:
        cdef long long groups = min(pieces, 32 * self.size)

        def run_group(long long group, int thread):
            cdef int piece
            with nogil:
                for piece in range(group * pieces // groups, (group + 1) * pieces // groups):
                    work(job, piece, thread)

        run_pieces(run_group, groups, self.size)
        return 0
