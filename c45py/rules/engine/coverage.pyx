"""The candidate rules of one class: what each costs, and the cases on which it fires."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from c45py.engine.support.memory cimport address
from c45py.rules.engine.bits cimport lowest_bit


cdef class Coverage:
    """Call `find_cases` for all the rules, on any threads, and then `invert`. After that it never changes."""

    def __init__(self, CaseIndex index, Logarithms logarithms, rules, condition_bits, is_other):
        cdef Py_ssize_t rule, at, size
        cdef float total
        self.index, self.logarithms, self.packed = index, logarithms, index.unpack(rules)
        self.n_rules, self.n_cases = self.packed.count, index.n_cases
        if logarithms.highest <= max(self.n_rules, self.n_cases):
            raise ValueError("the table of logarithms is too short")
        self.kept = [rules, is_other]
        self.is_other = <unsigned char*> address(is_other, "?", self.n_cases)
        self.n_of_class = self.n_cases - is_other.sum()
        self.arena = Arena()
        self.bits = <float*> self.arena.take(self.n_rules, sizeof(float))
        self.cases = <int32_t**> self.arena.take_zeroed(self.n_rules, sizeof(void*))
        self.n_firings = <int32_t*> self.arena.take_zeroed(self.n_rules, sizeof(int32_t))
        cdef const float* costs = <float*> address(condition_bits, "f4", len(rules.conditions))
        for rule in range(self.n_rules):
            total, size = 0, self.packed.starts[rule + 1] - self.packed.starts[rule]
            for at in range(self.packed.starts[rule], self.packed.starts[rule + 1]):
                total += costs[at]
            # The conditions' order says nothing, so the bits that would spell it are taken off.
            total += logarithms.rounded[size]
            self.bits[rule] = <float> (total - logarithms.of_factorial[size])

    def find_cases(self, Py_ssize_t first, Py_ssize_t end):
        cdef Arena scratch = Arena(), storage = Arena()
        cdef Py_ssize_t rule, at, count, n_words = self.index.n_words
        cdef uint64_t* firing = <uint64_t*> scratch.take(2 * n_words, sizeof(uint64_t))
        cdef int32_t* found = <int32_t*> scratch.take(self.n_cases, sizeof(int32_t))
        cdef uint64_t word
        self.kept.append(storage)
        with nogil:
            for rule in range(first, min(end, self.n_rules)):
                self.index.find_firing(&self.packed, rule, firing, firing + n_words)
                count = 0
                for at in range(n_words):
                    word = firing[at]
                    while word:
                        found[count] = 64 * at + lowest_bit(word)
                        count += 1
                        word &= word - 1
                self.cases[rule] = <int32_t*> storage.take(count, sizeof(int32_t))
                memcpy(self.cases[rule], found, count * sizeof(int32_t))
                self.n_firings[rule] = count

    def invert(self):
        """List the rules that fire on each case."""
        cdef Py_ssize_t rule, at
        cdef Py_ssize_t* starts
        cdef const int32_t* cases
        cdef int32_t* rules
        with nogil:
            starts = <Py_ssize_t*> self.arena.take_zeroed(self.n_cases + 1, sizeof(Py_ssize_t))
            for rule in range(self.n_rules):
                cases = self.cases[rule]
                for at in range(self.n_firings[rule]):
                    starts[cases[at]] += 1
            for at in range(self.n_cases):
                starts[at + 1] += starts[at]
            # Each entry of `starts` is now the end of a case's list. Filling it backwards makes it the start.
            rules = <int32_t*> self.arena.take(starts[self.n_cases], sizeof(int32_t))
            for rule in range(self.n_rules):
                cases = self.cases[rule]
                for at in range(self.n_firings[rule]):
                    starts[cases[at]] -= 1
                    rules[starts[cases[at]]] = rule
            self.starts, self.rules = starts, rules
