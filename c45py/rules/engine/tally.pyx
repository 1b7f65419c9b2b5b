"""What a set of one class's rules covers, and what each rule would add to that or take from it.

When a rule goes in or out, only the cases on which it fires are looked at again.
"""

from libc.string cimport memmove, memset


cdef class RuleVotes:
    def __init__(self, Coverage coverage):
        cdef Py_ssize_t count = coverage.n_rules
        if coverage.starts == NULL:
            raise ValueError("the coverage is not complete")
        self.coverage, self.arena = coverage, Arena()
        self.chosen = <unsigned char*> self.arena.take_zeroed(count, 1)
        self.alone = <Alone*> self.arena.take_zeroed(count, sizeof(Alone))
        self.members = <int32_t*> self.arena.take(count, sizeof(int32_t))
        self.covers = <Cover*> self.arena.take_zeroed(coverage.n_cases, sizeof(Cover))

    cdef void recount(self) noexcept nogil:
        cdef Cover* covers = self.covers
        cdef const int32_t* cases
        cdef Py_ssize_t at
        cdef int rule, case, is_other
        memset(covers, 0, self.coverage.n_cases * sizeof(Cover))
        memset(self.alone, 0, self.coverage.n_rules * sizeof(Alone))
        self.n_chosen, self.outcome = 0, Mistakes(0, 0, self.coverage.n_of_class)
        for rule in range(self.coverage.n_rules):
            if self.chosen[rule]:
                self.members[self.n_chosen] = rule
                self.n_chosen += 1
                cases = self.coverage.cases[rule]
                for at in range(self.coverage.n_firings[rule]):
                    covers[cases[at]].count += 1
                    covers[cases[at]].rules ^= rule
        for case in range(self.coverage.n_cases):
            is_other = self.coverage.is_other[case]
            if covers[case].count == 0:
                count_for_all(self, case, 1)
            else:
                count_fired(self, is_other, 1)
                if covers[case].count == 1:
                    self.alone[covers[case].rules].cases[is_other] += 1

    cdef void move(self, int rule) noexcept nogil:
        cdef int case, change = -1 if self.chosen[rule] else 1
        cdef const int32_t* cases = self.coverage.cases[rule]
        cdef Cover* covers = self.covers
        cdef Cover others
        cdef Alone own = self.alone[rule]
        cdef Py_ssize_t at
        for at in range(self.coverage.n_firings[rule]):
            case = cases[at]
            others = covers[case]
            covers[case] = Cover(others.count + change, others.rules ^ rule)
            if change < 0:
                others = covers[case]
            if others.count == 0:
                count_for_all(self, case, -change)
                count_fired(self, self.coverage.is_other[case], change)
            elif others.count == 1:
                self.alone[others.rules].cases[self.coverage.is_other[case]] -= change
        self.alone[rule] = own  # A rule's own counts do not depend on whether it is chosen.
        self.list_or_unlist(rule)

    cdef void list_or_unlist(self, int rule) noexcept nogil:
        cdef int32_t* members = self.members
        cdef int middle, at = 0, end = self.n_chosen
        while at < end:
            middle = (at + end) // 2
            if members[middle] < rule:
                at = middle + 1
            else:
                end = middle
        if self.chosen[rule]:
            self.n_chosen -= 1
            memmove(members + at, members + at + 1, (self.n_chosen - at) * sizeof(int32_t))
        else:
            memmove(members + at + 1, members + at, (self.n_chosen - at) * sizeof(int32_t))
            members[at] = rule
            self.n_chosen += 1
        self.chosen[rule] ^= 1


cdef inline void count_for_all(RuleVotes tally, int case, int change) noexcept nogil:
    """A case that no chosen rule covers counts for every rule that fires on it."""
    cdef const int32_t* rules = tally.coverage.rules
    cdef Alone* alone = tally.alone
    cdef int is_other = tally.coverage.is_other[case]
    cdef Py_ssize_t at
    for at in range(tally.coverage.starts[case], tally.coverage.starts[case + 1]):
        alone[rules[at]].cases[is_other] += change


cdef inline void count_fired(RuleVotes tally, int is_other, int change) noexcept nogil:
    tally.outcome.fired += change
    tally.outcome.false_positives += change * is_other
    tally.outcome.false_negatives -= change * (1 - is_other)
