from libc.stdint cimport int32_t, uint32_t, uint64_t

from c45py.engine.scoring.cuts cimport Bound, SortedColumn
from c45py.engine.scoring.evaluator cimport Evaluator
from c45py.engine.ordered.cases cimport Case, OrderedCases


cdef class SortingEvaluator(Evaluator):
    cdef OrderedCases cases
    # One entry for each case of a node.
    cdef uint64_t* records
    cdef Case* unsorted
    cdef float* values
    cdef float* weights
    cdef uint32_t* labels
    cdef uint32_t* sorted_labels
    cdef int32_t* estimates
    cdef float* sides[4]
    # One entry for each class.
    cdef float* class_weights
    cdef float* poured
    cdef float* drift
    cdef float* terms

    cdef float _fetch(self, int attribute, int start, int end) noexcept nogil
    cdef int _evaluate_discrete(self, int position, int start, int end, float cases) except -1 nogil
    cdef int _evaluate_continuous(self, int position, int start, int end) except -1 nogil
    cdef int _gather_unknowns(self, int start, int end) noexcept nogil
    cdef SortedColumn _sort(self, int attribute, uint64_t* records, int start, int end) noexcept nogil
    cdef Bound _bound(self) noexcept nogil
    cdef void _walk(self, SortedColumn* column) noexcept nogil
    cdef void _estimate(self, const SortedColumn* column, Bound* bound) noexcept nogil
