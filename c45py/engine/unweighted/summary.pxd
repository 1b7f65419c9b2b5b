from libc.stdint cimport int32_t, uint32_t

from c45py.engine.scoring.cuts cimport Bound, SortedColumn
from c45py.engine.scoring.gain cimport Criteria
from c45py.engine.scoring.scorer cimport Scorer


cdef class NodeSummary:
    # What all attributes share at a node of unweighted cases. Once it is set, any thread may read it.
    cdef Scorer scorer
    cdef const Criteria* criteria
    cdef int count
    cdef const float* class_weights
    # The classes that have cases here.
    cdef int* present
    cdef int n_present
    # The node's entropy. Release 8 rounds it in one way for discrete attributes and in another for cuts.
    cdef float discrete_base, cut_base
    # A column of this node with its range of legal cuts, but no cases yet.
    cdef SortedColumn column

    # The estimate for t cases on the left, of which n are of class c, is `size_terms[t]` less each
    # `class_terms[first_term[c] + n]`, modulo 2^32.
    cdef bint has_terms
    cdef Bound bound
    cdef uint32_t* size_terms
    cdef uint32_t* class_terms
    cdef int* first_term
    # (n + s) lg (n + s), for Credal gain.
    cdef const double* poured_table

    cdef void describe(self, int count, const float* class_weights) noexcept nogil
    cdef void prepare_estimates(self) noexcept nogil
    cdef int32_t estimate_for(self, const int* on_left) noexcept nogil
    cdef void estimate_each(
        self, const uint32_t* tags, int count, int* on_left, int32_t* estimates
    ) noexcept nogil
