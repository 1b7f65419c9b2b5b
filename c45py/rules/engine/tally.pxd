from libc.stdint cimport int32_t

from c45py.engine.support.memory cimport Arena
from c45py.rules.engine.coverage cimport Coverage
from c45py.rules.engine.exceptions cimport Mistakes

cdef struct Cover:
    # How many chosen rules fire on a case, and their exclusive or, which names the rule if there is one.
    int32_t count, rules

cdef struct Alone:
    # The cases on which a rule fires and no other chosen rule does: the right, then the wrong.
    int32_t cases[2]


cdef class RuleVotes:
    cdef Coverage coverage
    cdef Arena arena
    cdef unsigned char* chosen
    cdef Cover* covers
    cdef Alone* alone
    cdef Mistakes outcome
    # The chosen rules, in order.
    cdef int32_t* members
    cdef int n_chosen

    cdef void recount(self) noexcept nogil
    cdef void move(self, int rule) noexcept nogil
    cdef void list_or_unlist(self, int rule) noexcept nogil
