# Adds up cases by bin. A histogram has `depth` sums for each slot of a table, side by side.

from libc.stdint cimport int64_t, uint16_t
from libc.string cimport memset

from c45py.small.bins cimport Bins, dense_row, is_sparse
from c45py.small.parts cimport CasePart, PartList


cdef inline Py_ssize_t histogram_size(const Bins* bins, int depth) noexcept nogil:
    return bins.first_slots[bins.n_columns] * depth


cdef inline void tally_classes(
    const Bins* bins, const PartList* cases, const double* class_weights, double* histogram
) noexcept nogil:
    """Find each class's weight in each bin. `class_weights` are those of all the cases."""
    cdef Py_ssize_t at, column, depth = bins.n_classes, n_columns = bins.n_columns
    cdef const int64_t* first_slots = bins.first_slots
    cdef const uint16_t* cells
    cdef double* sums
    cdef CasePart part
    memset(histogram, 0, histogram_size(bins, depth) * sizeof(double))
    for at in range(cases.count):
        part = cases.parts[at]
        sums = histogram + part.label
        if is_sparse(bins):
            add_to_stored_bins(bins, part.row, part.weight, sums, depth)
            continue
        cells = dense_row(bins, part.row)
        for column in range(n_columns):
            sums[(first_slots[column] + cells[column]) * depth] += part.weight
    if is_sparse(bins):
        fill_zero_bins(bins, class_weights, histogram, depth)


cdef inline void add_pair(
    const Bins* bins, int row, double first, double second, double* histogram
) noexcept nogil:
    """Add two numbers to each bin of a row, in a histogram of depth 2."""
    cdef Py_ssize_t column, n_columns = bins.n_columns
    cdef const int64_t* first_slots = bins.first_slots
    cdef const uint16_t* cells
    cdef double* sums
    if is_sparse(bins):
        add_to_stored_bins(bins, row, first, histogram, 2)
        add_to_stored_bins(bins, row, second, histogram + 1, 2)
        return
    cells = dense_row(bins, row)
    for column in range(n_columns):
        sums = histogram + 2 * (first_slots[column] + cells[column])
        sums[0] += first
        sums[1] += second


cdef inline void add_to_stored_bins(
    const Bins* bins, int row, double amount, double* sums, Py_ssize_t depth
) noexcept nogil:
    cdef int64_t place
    for place in range(bins.starts[row], bins.starts[row + 1]):
        sums[(bins.first_slots[bins.stored_columns[place]] + bins.cells[place]) * depth] += amount


cdef inline void fill_zero_bins(
    const Bins* bins, const double* totals, double* histogram, Py_ssize_t depth
) noexcept nogil:
    """In a sparse table, the cases that no stored cell accounts for have the value 0."""
    cdef Py_ssize_t column, layer, bin
    cdef double* sums
    cdef double rest
    for column in range(bins.n_columns):
        sums = histogram + bins.first_slots[column] * depth
        for layer in range(depth):
            rest = totals[layer]
            for bin in range(bins.columns[column].n_bins):
                rest -= sums[bin * depth + layer]
            sums[bins.columns[column].zero_bin * depth + layer] += rest
