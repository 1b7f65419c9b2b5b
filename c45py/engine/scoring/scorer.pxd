from c45py.engine.scoring.gain cimport Criteria, Split, Tally
from c45py.engine.support.memory cimport Arena
from c45py.engine.support.trace cimport Trace


cdef class Scorer:
    # What one thread needs in order to evaluate one attribute at a time.
    cdef Criteria criteria
    cdef Tally tally
    cdef Trace trace
    cdef Arena arena
    cdef int most_outcomes

    cdef void allocate(self, Tally* tally) except *
    cdef int show_table(self, int attribute, int outcomes, bint by_name) except -1 nogil
    cdef int explain_table(self, int outcomes, float minimum, bint is_final=*) except -1 nogil
    cdef void describe_discrete(self, int arity, float weight) noexcept nogil
    cdef int evaluate_discrete(self, int attribute, int arity, Split* split) except -1 nogil
