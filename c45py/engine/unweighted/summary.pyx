"""A node of unweighted cases, and the tables that estimate its cuts without taking a logarithm."""

from libc.stdint cimport int64_t

from c45py.engine.scoring.cuts cimport bound_for, least_side, poured_class
from c45py.engine.scoring.gain cimport highest_entropy, info, lg, n_lg_n
from c45py.engine.support.kernels cimport estimate_two
from c45py.engine.sample cimport Sample


cdef class NodeSummary:
    def __cinit__(self, Sample sample not None, Scorer scorer not None, NodeSummary first):
        """`first` is another summary of this fit, whose table for Credal gain is shared, or None."""
        cdef double* table
        cdef int count
        scorer.criteria.whole_counts = True
        self.scorer, self.criteria = scorer, &scorer.criteria
        self.column.mask = sample.class_mask
        self.present = <int*> scorer.arena.take(sample.n_classes, sizeof(int))
        self.size_terms = <uint32_t*> scorer.arena.take(sample.n_cases + 1, sizeof(uint32_t))
        self.class_terms = <uint32_t*> scorer.arena.take(sample.n_cases + sample.n_classes, sizeof(uint32_t))
        self.first_term = <int*> scorer.arena.take(sample.n_classes, sizeof(int))
        if first is not None:
            self.poured_table = first.poured_table
        elif not self.criteria.credal or not sample.table.has_continuous:
            self.poured_table = self.criteria.tabled
        elif self.criteria.credal_s == 1:
            self.poured_table = self.criteria.tabled + 1
        else:
            self.poured_table = table = <double*> scorer.arena.take(sample.n_cases + 1, sizeof(double))
            for count in range(sample.n_cases + 1):
                table[count] = n_lg_n(self.criteria, count + self.criteria.credal_s)

    cdef void describe(self, int count, const float* class_weights) noexcept nogil:
        cdef float least = least_side(self.criteria, count)
        cdef double terms = 0
        cdef int label
        self.count, self.class_weights, self.n_present, self.has_terms = count, class_weights, 0, False
        for label in range(self.criteria.n_classes):
            self.present[self.n_present] = label
            self.n_present += class_weights[label] > 0
            terms += n_lg_n(self.criteria, class_weights[label])
        self.discrete_base = <float> ((n_lg_n(self.criteria, count) - terms) / count)
        self.cut_base = info(self.criteria, class_weights, self.criteria.n_classes) / <float> count
        self.column.count, self.column.class_weights = count, class_weights
        self.column.end = min(<int> <float> (<float> count - least), count - 1)
        self.column.start = <int> least - (<int> least == least)

    cdef void prepare_estimates(self) noexcept nogil:
        """Fill the terms and the bound, unless that has been done for this node."""
        cdef const Criteria* criteria = self.criteria
        cdef int at, label, size, first = 0, poured = -1, empty = 0
        cdef double weight = self.count, base = self.cut_base, constant = 0
        if self.has_terms:
            return
        self.has_terms = True
        if criteria.credal:
            base = highest_entropy(criteria, self.class_weights, &weight)
            poured = poured_class(self.class_weights, criteria.n_classes, &empty)
            constant = 2 * criteria.credal_s * lg(criteria.credal_s / empty) if empty else 0
        # The exact score rounds once for each class present, by a share of the largest term.
        self.bound = bound_for(criteria, self.count, base, self.n_present + 4)
        fill_terms(self.size_terms, self.poured_table, self.count, constant, self.bound.scale)
        for at in range(self.n_present):
            label = self.present[at]
            self.first_term[label], size = first, <int> self.class_weights[label]
            fill_terms(
                self.class_terms + first, self.poured_table if label == poured else criteria.tabled,
                size, 0, self.bound.scale,
            )
            first += size + 1

    cdef int32_t estimate_for(self, const int* on_left) noexcept nogil:
        """The estimate for the cut that has so many cases of each class on its left."""
        cdef uint32_t terms = 0
        cdef int at, label, size = 0
        for at in range(self.n_present):
            label = self.present[at]
            terms += self.class_terms[self.first_term[label] + on_left[label]]
            size += on_left[label]
        return <int32_t> (self.size_terms[size] - terms)

    cdef void estimate_each(
        self, const uint32_t* tags, int count, int* on_left, int32_t* estimates
    ) noexcept nogil:
        """The estimate after each of these cases joins those counted in `on_left`, which is overwritten."""
        cdef const uint32_t* class_terms = self.class_terms
        cdef const uint32_t* size_terms = self.size_terms
        cdef uint32_t label, terms = 0, mask = self.column.mask
        cdef int* reached = on_left
        cdef int at, term
        for at in range(self.n_present):
            label = self.present[at]
            size_terms += on_left[label]
            reached[label] = self.first_term[label] + on_left[label]
            terms += class_terms[reached[label]]
        if self.n_present == 2:
            estimate_two(
                self.criteria.vectors, tags, count, mask, self.present[0], size_terms,
                class_terms + reached[self.present[0]], class_terms + reached[self.present[1]], estimates,
            )
            return
        for at in range(count):
            label = tags[at] & mask
            term = reached[label]
            reached[label] = term + 1
            terms += class_terms[term + 1] - class_terms[term]
            estimates[at] = <int32_t> (size_terms[at + 1] - terms)


cdef inline void fill_terms(
    uint32_t* terms, const double* table, int count, double constant, double scale
) noexcept nogil:
    """The terms of n on the left and the rest on the right, for each n from 0 to `count`."""
    cdef int left
    for left in range(count // 2 + 1):
        terms[left] = <uint32_t> <int64_t> ((table[left] + table[count - left] - constant) * scale)
        terms[count - left] = terms[left]
