from libc.stdint cimport int32_t

from c45py.engine.scoring.evaluator cimport Evaluator
from c45py.engine.prepared cimport DenseTable
from c45py.engine.unweighted.summary cimport NodeSummary
from c45py.engine.unweighted.cases cimport CaseLists
from c45py.engine.support.workers cimport Workers

cdef enum:
    FEW_CASES = 32

# A two-valued attribute's usual value, and the cell of its other. Any other attribute has `usual` -1.
cdef struct RareCell:
    int cell, usual

# The score of a two-valued attribute, and the node for which it was found.
cdef struct Memo:
    float gain, split_info
    int node


cdef class RankedEvaluator(Evaluator):
    cdef DenseTable table
    cdef CaseLists lists
    # The threads that share this one's large nodes, and the evaluator of each.
    cdef Workers workers
    cdef void** peers
    # Each position's column in `lists`.
    cdef int* column_at
    cdef int32_t* estimates

    # Where most cases have the usual value, many attributes have the same tally. These are indexed by
    # the usual value, and by how many cases of each of two classes have the other.
    cdef Memo memos[2][FEW_CASES][FEW_CASES]
    cdef int n_evaluated
    cdef RareCell* rare_cells

    # The node being evaluated. The peers read these fields too.
    cdef int start, end
    cdef NodeSummary node
    # `cell_counts[class * n_cells + cell]`, for the classes present, and then their sums.
    cdef int32_t* cell_counts
    cdef int32_t* cell_totals

    cdef void _find_rare_cells(self) except *
    cdef int _count_cells(self) except -1 nogil
    cdef void _count_part(self, RankedEvaluator owner, int start, int end) noexcept nogil
    cdef int _evaluate_all(self) except -1 nogil
    cdef int _evaluate_position(self, RankedEvaluator owner, int position) except -1 nogil
    cdef int _evaluate_discrete(self, RankedEvaluator owner, int position) except -1 nogil
