"""The training set of one fit."""

from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from c45py.engine.support.memory cimport address, resized
from c45py.engine.support.sorting cimport heed_signals, radix_sort, record_of, records_up_to, value_of

cdef enum:
    MOST_CASES = 1 << 24
    MOST_CLASSES = 32767


cdef class Sample:
    def __cinit__(self, PreparedTable table not None, classes, int n_classes, rows, attributes, weights=None):
        """`classes` and `weights` have an entry for each row of the table."""
        self.arena = Arena()
        self.table = table
        self.keep_alive = weights
        if not 0 < len(rows) <= MOST_CASES or not 0 < n_classes <= MOST_CLASSES:
            raise ValueError("a fit needs 1 to 16,777,216 cases, and 1 to 32,767 classes")
        self.n_cases, self.n_attributes, self.n_classes = len(rows), len(attributes), n_classes
        self.rows = copy_of(rows, self.n_cases, self.arena)
        self.attributes = copy_of(attributes, self.n_attributes, self.arena)
        self.classes = copy_of(classes, table.n_rows, self.arena)
        if weights is not None:
            self.weights = <float*> address(weights, "f4", table.n_rows)
        self.class_bits = (<object> n_classes - 1).bit_length()
        self.class_mask = (1 << self.class_bits) - 1
        if table.ranks != NULL:
            self.repeats = <int32_t*> self.arena.take_zeroed(table.n_rows, sizeof(int32_t))
        else:
            self.levels = <float**> resized(NULL, table.width, sizeof(float*))
            memset(self.levels, 0, table.width * sizeof(float*))
            self.n_level_lists = table.width
            self.n_levels = <int*> self.arena.take(table.width, sizeof(int))
        meets_unknown = check_rows(self) & check_attributes(self)
        # A sparse column's zeros have a tag too, with the row past the last.
        fits_tags = (<long long> table.n_rows + 1 << self.class_bits) <= 1LL << 32
        self.unweighted = weights is None and fits_tags and not meets_unknown
        self.tabled = table.n_lg_n_table(max(self.n_cases, n_classes) + 64)

    def __dealloc__(self):
        cdef int at
        for at in range(self.n_level_lists):
            free(self.levels[at])
        free(self.levels)

    cdef int sort_column(self, int attribute, float* values, uint32_t* tags) except -1 nogil:
        """Write the known values in order, with their tags. Threads may sort different attributes.

        Both arrays need room for 4 more than the sample's cases. Returns how many are known.
        """
        if self.repeats != NULL:
            return self.expand(
                self.table.ranks[attribute], self.table.n_ranks[attribute], self.repeats, values, tags
            )
        heed_signals(self.n_cases)
        cdef int count = self._sort_afresh(attribute, values, tags)
        if self.levels[attribute] == NULL:
            self._keep_levels(attribute, values, count)
        return count

    cdef int _sort_afresh(self, int attribute, float* values, uint32_t* tags) except -1 nogil:
        cdef uint64_t* records = <uint64_t*> resized(NULL, 2 * <size_t> self.n_cases, sizeof(uint64_t))
        cdef const float* column = self.table.values + attribute
        cdef const uint64_t* result
        cdef int at, count = 0
        cdef float value
        for at in range(self.n_cases):
            value = column[self.rows[at] * self.table.width]
            records[count] = record_of(value, self.tag_of(self.rows[at]))
            count += value == value
        result = radix_sort(records, records + self.n_cases, count)
        for at in range(count):
            values[at], tags[at] = value_of(result[at]), <uint32_t> result[at]
        free(records)
        return count

    cdef int expand(
        self, const uint64_t* records, int count, const int32_t* repeats, float* values, uint32_t* tags
    ) noexcept nogil:
        """Write each record's value and tag as often as its row repeats. Returns how many that makes."""
        cdef const int32_t* classes = self.classes
        cdef Py_ssize_t at, copy, copies, written = 0
        cdef uint32_t row, tag, shift = self.class_bits
        cdef float value
        for at in range(count):
            row = <uint32_t> records[at]
            value, tag, copies = value_of(records[at]), row << shift | <uint32_t> classes[row], repeats[row]
            # Always writing four copies avoids a branch. The next row overwrites those that are spare.
            for copy in range(4):
                values[written + copy] = value
            for copy in range(4):
                tags[written + copy] = tag
            if copies > 4:
                for copy in range(4, copies):
                    values[written + copy], tags[written + copy] = value, tag
            written += copies
        return written

    cdef float _greatest_ranked(self, int attribute, float limit, float known) noexcept nogil:
        cdef const uint64_t* ranks = self.table.ranks[attribute]
        cdef int at = records_up_to(ranks, self.table.n_ranks[attribute], limit) - 1
        while at >= 0 and value_of(ranks[at]) > known:
            if self.repeats[<uint32_t> ranks[at]]:
                known = value_of(ranks[at])
            at -= 1
        # The ranks of a sparse table leave out its zeros.
        if self.table.values == NULL and known < 0 <= limit and self._has_zero(attribute):
            return 0
        return known

    cdef bint _has_zero(self, int attribute) noexcept nogil:
        cdef int at, others = 0
        for at in range(self.table.n_ranks[attribute]):
            others += self.repeats[<uint32_t> self.table.ranks[attribute][at]]
        return others < self.n_cases

    cdef int _keep_levels(self, int attribute, const float* values, int count) except -1 nogil:
        cdef int at, found = 1
        cdef float* levels
        for at in range(1, count):
            found += values[at] != values[at - 1]
        levels = <float*> resized(NULL, found, sizeof(float))
        found = 0
        for at in range(count - 1):
            levels[found] = values[at]
            found += values[at] != values[at + 1]
        levels[found] = values[count - 1] if count else 0
        self.levels[attribute], self.n_levels[attribute] = levels, found + 1
        return 0

    cdef float greatest_up_to(self, int attribute, float limit, float known) except? -1 nogil:
        """The attribute's greatest value that is at most `limit`. `known` is one such value."""
        cdef int middle, low = 0, high
        cdef float* scratch
        if self.repeats != NULL:
            return self._greatest_ranked(attribute, limit, known)
        if self.levels[attribute] == NULL:
            scratch = <float*> resized(NULL, 2 * <size_t> self.n_cases + 8, sizeof(float))
            try:
                self.sort_column(attribute, scratch, <uint32_t*> scratch + self.n_cases + 4)
            finally:
                free(scratch)
        high = self.n_levels[attribute]
        while high - low > 1:
            middle = (low + high) // 2
            if self.levels[attribute][middle] <= limit:
                low = middle
            else:
                high = middle
        return self.levels[attribute][low]


cdef int32_t* copy_of(array, Py_ssize_t count, Arena arena) except NULL:
    """A private copy, so that the caller cannot change the numbers once they are checked."""
    return <int32_t*> memcpy(arena.take(count, 4), address(array, "i4", count), 4 * count)


cdef bint check_rows(Sample sample) except -1:
    """Check, count and weigh the rows. Returns whether any has an unknown value."""
    cdef bint unknown = False
    cdef int at, row
    for at in range(sample.n_cases):
        row = sample.rows[at]
        if not sample.has_class(row):
            raise ValueError(f"case {row} is not in the table, or has no class")
        if sample.weights != NULL and not 0 <= sample.weights[row] < 1e30:
            raise ValueError(f"case {row} has the weight {sample.weights[row]}")
        sample.weight += 1 if sample.weights == NULL else sample.weights[row]
        unknown |= sample.table.row_has_unknown[row]
        if sample.repeats != NULL:
            sample.repeats[row] += 1
    return unknown


cdef bint check_attributes(Sample sample) except -1:
    """Check the attributes, and drop the ignored ones. Returns whether any has an unknown value."""
    cdef char* seen = <char*> sample.arena.take_zeroed(sample.table.width, 1)
    cdef bint unknown = False
    cdef int at, attribute, count = 0
    for at in range(sample.n_attributes):
        attribute = sample.attributes[at]
        if not 0 <= attribute < sample.table.width or seen[attribute]:
            raise ValueError(f"attribute {attribute} is repeated, or is not in the table")
        seen[attribute], sample.attributes[count] = True, attribute
        count += sample.table.arity[attribute] >= 0
        unknown |= sample.table.attribute_has_unknown[attribute]
    sample.n_attributes = count
    return unknown
