from libc.stdint cimport int16_t

from c45py.engine.scoring.gain cimport Split
from c45py.engine.scoring.scorer cimport Scorer
from c45py.engine.scoring.pairs cimport Pair, PairSearch, MergeScore


cdef class SubsetSearch:
    # Rows 1 to `blocks` of the scorer's tally are the groups of values formed so far.
    cdef Scorer scorer
    cdef PairSearch pairs
    cdef int attribute, arity, blocks
    cdef MergeScore current
    # Each row's values form a ring: `member[row]` is one of them, `next_member[value]` the next.
    cdef int* member
    cdef int* next_member

    cdef int evaluate(self, int attribute, int arity, Split* split, int16_t* branches) except -1 nogil
    cdef void _form_blocks(self) noexcept nogil
    cdef bint _merge_pure_blocks(self) noexcept nogil
    cdef int _merge_best_pairs(self, int16_t* branches) except -1 nogil
    cdef bint _improves(self, Pair* best, Pair* last) noexcept nogil
    cdef void _settle_current(self, const Pair* last) noexcept nogil
    cdef void _merge(self, int x, int y) noexcept nogil
    cdef bint _assign(self, int16_t* branches) noexcept nogil
    cdef int _show_merge(self, int x, int y, int16_t* branches) except -1 nogil
