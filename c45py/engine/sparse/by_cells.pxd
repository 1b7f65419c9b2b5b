from libc.stdint cimport int32_t

from c45py.engine.scoring.evaluator cimport Evaluator
from c45py.engine.scoring.gain cimport Split
from c45py.engine.sparse.node_cells cimport Live, NodeCells
from c45py.engine.unweighted.summary cimport NodeSummary

cdef enum:
    FEW_CASES = 32

# A flag's score, and the node for which it was found.
cdef struct FlagScore:
    float gain, split_info
    int node


cdef class SparseEvaluator(Evaluator):
    cdef NodeSummary node
    cdef NodeCells cells
    cdef int32_t* estimates
    cdef int* zeros
    # Many flags have the same tally. These are indexed by whether the flag is continuous, and by its
    # non-zero cases in each of two classes.
    cdef FlagScore scores[2][FEW_CASES][FEW_CASES]
    cdef int n_evaluated

    cdef int _cells_of(self, const Live* live) noexcept nogil
    cdef void _tally(self, int counter, int arity) noexcept nogil
    cdef int _evaluate_numbers(self, const Live* live, int n_cells, Split* split) except -1 nogil
