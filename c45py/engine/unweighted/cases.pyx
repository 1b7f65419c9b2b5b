"""Cases that all weigh 1. Counts are exact, so any order serves, and sorted columns stay sorted."""

from libc.string cimport memcpy, memset

from c45py.engine.cases cimport Descent
from c45py.engine.support.kernels cimport count_classes, prefetch, sift
from c45py.engine.routing cimport BLOCK, descend, known_branch


cdef class CaseLists:
    def __cinit__(self, Sample sample not None):
        cdef int at
        if not sample.unweighted:
            raise ValueError("this sample needs an order")
        self.arena = Arena()
        self.sample = sample
        self.tags = <uint32_t*> self.arena.take(sample.n_cases, sizeof(uint32_t))
        self.branches = <uint16_t*> self.arena.take_zeroed(sample.table.n_rows, sizeof(uint16_t))
        for at in range(sample.n_cases):
            self.tags[at] = sample.tag_of(sample.rows[at])

    cdef int rank(self, Workers workers) except -1:
        """Add a sorted column for each continuous attribute."""
        cdef int at
        self.attributes = <int*> self.arena.take(self.sample.n_attributes, sizeof(int))
        for at in range(self.sample.n_attributes):
            self.attributes[self.n_columns] = self.sample.attributes[at]
            self.n_columns += self.sample.table.arity[self.sample.attributes[at]] == 0
        self.stride = self.sample.n_cases + 8
        self.column_values = <float*> self.arena.take(self.n_columns * self.stride, sizeof(float))
        self.column_tags = <uint32_t*> self.arena.take(self.n_columns * self.stride, sizeof(uint32_t))
        if self.n_columns == 0:
            return 0
        with nogil:
            workers.run(rank_column, <void*> self, self.n_columns, self.n_columns * self.stride)
        return 0


cdef int rank_column(void* lists, int column, int _thread) except -1 nogil:
    cdef Py_ssize_t start = column * (<CaseLists> lists).stride
    return (<CaseLists> lists).sample.sort_column(
        (<CaseLists> lists).attributes[column],
        (<CaseLists> lists).column_values + start,
        (<CaseLists> lists).column_tags + start,
    )


cdef class UnweightedCases(Cases):
    def __cinit__(self, Sample sample, CaseLists lists not None, bint vectors):
        cdef int most = max(sample.n_classes, sample.table.most_values) + 1
        self.lists, self.vectors, self.workers = lists, vectors, Workers()
        self.spare_values = <float*> self.arena.take(sample.n_cases, sizeof(float))
        self.spare_tags = <uint32_t*> self.arena.take(sample.n_cases, sizeof(uint32_t))
        self.counts = <int*> self.arena.take(most, sizeof(int))
        self.places = <int*> self.arena.take(most, sizeof(int))

    cdef float weigh(self, int start, int end, float* class_weights) noexcept nogil:
        cdef int label, n_classes = self.sample.n_classes
        memset(self.counts, 0, n_classes * sizeof(int))
        count_classes(
            self.vectors, self.lists.tags + start, end - start, self.sample.class_mask, self.counts
        )
        for label in range(n_classes):
            class_weights[label] = self.counts[label]
        return end - start

    cdef void find_branches(
        self, const Node* test, const int16_t* subsets, int start, int end, uint32_t* found
    ) noexcept nogil:
        """Write the branch of each case of a stretch."""
        cdef const float* values = self.sample.table.values + test.attribute
        cdef const uint32_t* tags = self.lists.tags
        cdef Py_ssize_t width = self.sample.table.width
        cdef int at, shift = self.sample.class_bits
        cdef Node copy = test[0]
        for at in range(start, end):
            prefetch(values + (tags[min(at + 24, end - 1)] >> shift) * width)
            found[at - start] = known_branch(&copy, subsets, values[(tags[at] >> shift) * width])

    cdef void find_leaves(
        self, const Routes* routes, int root, int start, int count, int* leaves
    ) noexcept nogil:
        """Write the leaf below `root` of each of `count` cases, at most `BLOCK`, from `start` on."""
        cdef const float* rows[BLOCK]
        cdef Py_ssize_t width = self.sample.table.width
        cdef int at, shift = self.sample.class_bits
        for at in range(count):
            rows[at] = self.sample.table.values + (self.lists.tags[start + at] >> shift) * width
            prefetch(rows[at])
            prefetch(rows[at] + width - 1)
        descend(routes, rows, count, root, leaves)

    cdef int divide(self, Descent* descent, const Node* test, const int16_t* subsets) except -1 nogil:
        cdef const uint32_t* tags = self.lists.tags
        cdef uint16_t* branches = self.lists.branches
        cdef int at, start = descent.start, end = descent.end, shift = self.sample.class_bits
        cdef uint32_t* found = self.spare_tags
        self.find_branches(test, subsets, start, end, found)
        for at in range(start, end):
            branches[tags[at] >> shift] = found[at - start]
        memset(self.counts, 0, test.n_branches * sizeof(int))
        count_classes(self.vectors, found, end - start, 1 if test.n_branches == 2 else 0xFFFF, self.counts)
        self.start, self.end, self.n_branches = descent.start, end, test.n_branches
        while self.counts[self.n_branches - 1] == 0:
            self.n_branches -= 1
        descent.known_start = descent.branch_end = descent.start
        descent.known = end - descent.start
        return self.workers.run(
            divide_column, <void*> self, self.lists.n_columns + 1, 0.25 * descent.known * self.lists.n_columns
        )

    cdef void _divide_column(self, UnweightedCases owner, int column) noexcept nogil:
        """A stable partition by branch. The column past the last is the list of tags itself."""
        cdef Py_ssize_t offset = column * self.lists.stride + owner.start
        cdef bint is_list = column == self.lists.n_columns
        cdef uint32_t* tags = self.lists.tags + owner.start if is_list else self.lists.column_tags + offset
        # The list has no values, so its tags stand in for them and are moved twice.
        cdef float* values = <float*> tags if is_list else self.lists.column_values + offset
        cdef const uint16_t* branches = self.lists.branches
        cdef int at, place, kept = 0, count = owner.end - owner.start, shift = self.sample.class_bits
        if owner.n_branches <= 2:
            kept = sift(
                self.vectors, values, tags, count, branches, shift, self.spare_values, self.spare_tags
            )
        else:
            self.places[0] = 0
            for at in range(owner.n_branches):
                self.places[at + 1] = self.places[at] + owner.counts[at]
            for at in range(count):
                place = self.places[branches[tags[at] >> shift]]
                self.places[branches[tags[at] >> shift]] = place + 1
                self.spare_values[place], self.spare_tags[place] = values[at], tags[at]
        if not is_list:
            memcpy(values + kept, self.spare_values, (count - kept) * sizeof(float))
        memcpy(tags + kept, self.spare_tags, (count - kept) * sizeof(uint32_t))

    cdef bint enter(self, Descent* descent) noexcept nogil:
        # Earlier branches have changed the marks of their own cases only, so the rest are still in order.
        cdef int middle, low = descent.branch_end, high = descent.end
        descent.branch_start = low
        while low < high:
            middle = (low + high) // 2
            if self.lists.branches[self.lists.tags[middle] >> self.sample.class_bits] <= descent.branch:
                low = middle + 1
            else:
                high = middle
        descent.branch_end = low
        descent.share = <float> (low - descent.branch_start) / descent.known
        return low > descent.branch_start


cdef int divide_column(void* owner, int column, int thread) except -1 nogil:
    cdef void* worker = (<UnweightedCases> owner).peers[thread] if thread else owner
    (<UnweightedCases> worker)._divide_column(<UnweightedCases> owner, column)
    return 0
