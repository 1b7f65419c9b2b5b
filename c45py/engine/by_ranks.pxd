from libc.stdint cimport int32_t, uint32_t

from c45py.engine.counted cimport Lists
from c45py.engine.crew cimport Crew
from c45py.engine.cuts cimport Bound, Column
from c45py.engine.evaluator cimport Evaluator


cdef class RankedEvaluator(Evaluator):
    cdef Lists lists
    # The threads that share this one's large nodes, and their own evaluators.
    cdef Crew crew
    cdef void** team
    # Each position's column in `lists`.
    cdef int* column_at
    cdef int32_t* estimates

    # The node being evaluated. The team reads all of this.
    cdef int start, end
    cdef const float* class_weights
    cdef int* present
    cdef int n_present
    # `cell_counts[class * n_cells + cell]`, for the classes present, and then their sums.
    cdef int32_t* cell_counts
    cdef int32_t* cell_totals
    cdef float discrete_base
    # What every continuous attribute shares: the estimate for t cases on the left, of which n are of
    # class c, is `size_terms[t]` less each `class_terms[first_term[c] + n]`, modulo 2^32.
    cdef Column column
    cdef Bound bound
    cdef float base
    cdef uint32_t* size_terms
    cdef uint32_t* class_terms
    cdef int* first_term
    # (n + s) lg (n + s), for Credal gain.
    cdef const double* poured_table

    cdef int _count_cells(self) except -1 nogil
    cdef void _count_part(self, RankedEvaluator owner, int start, int end) noexcept nogil
    cdef void _prepare_cuts(self) noexcept nogil
    cdef int _evaluate_position(self, RankedEvaluator owner, int position) except -1 nogil
    cdef int _evaluate_discrete(self, RankedEvaluator owner, int position) except -1 nogil
    cdef void _estimate(self, RankedEvaluator owner, const Column* column) noexcept nogil
