from libc.stdint cimport int16_t, uint64_t

from c45py.engine.scoring.gain cimport Split
from c45py.engine.scoring.scorer cimport Scorer
from c45py.engine.support.memory cimport Arena
from c45py.engine.sample cimport Sample
from c45py.engine.scoring.subsets cimport SubsetSearch


cdef class Evaluator:
    # Finds each attribute's best test at a node, and chooses among them.
    # A position is a place in the sample's list of attributes.
    cdef Sample sample
    cdef Arena arena
    cdef Scorer scorer
    cdef SubsetSearch subsets
    # The best test on each attribute, in order of position. Attributes with no gain may be left out.
    cdef Split* splits
    cdef int n_splits
    # For each cell of the table, its branch in its attribute's best subset test.
    cdef int16_t* branches
    # By position: whether an ancestor has used the attribute up, and whether it counts in the average.
    cdef char* spent
    cdef char* averaged
    # Room for one row of counts.
    cdef int* counts

    cdef int evaluate(self, int start, int end, float cases, const float* class_weights) except -1 nogil
    cdef int evaluate_tally(self, Evaluator owner, Split* split) except -1 nogil
    cdef int announce_continuous(self, int attribute) except -1 nogil
    cdef int choose(self, uint64_t tie_breaker, float* value) except -2 nogil
    cdef float _floor(self) except? -1 nogil

    cdef inline bint by_subsets(self, int arity) noexcept nogil:
        return self.scorer.criteria.subsets and arity > 2


cdef inline uint64_t draw(uint64_t tie_breaker, uint64_t index) noexcept nogil:
    """A random number that depends only on its arguments, and so not on which thread asks (SplitMix64)."""
    tie_breaker += (index + 1) * 0x9E3779B97F4A7C15ULL
    tie_breaker = (tie_breaker ^ tie_breaker >> 30) * 0xBF58476D1CE4E5B9ULL
    tie_breaker = (tie_breaker ^ tie_breaker >> 27) * 0x94D049BB133111EBULL
    return tie_breaker ^ tie_breaker >> 31
