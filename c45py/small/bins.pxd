from libc.stdint cimport int32_t, int64_t, uint16_t

cdef enum:
    # The bin of an unknown value. Known values have the bins from 1.
    UNKNOWN = 0

# An attribute that the search may test.
cdef struct BinnedColumn:
    int attribute
    bint is_discrete
    # Counts the bin of unknown values too.
    int n_bins
    # The bin of the cells that sparse values leave out.
    int zero_bin
    # Of a continuous column: `edges[b - 1]` is the greatest training value in bin b.
    const float* edges

# The training cases. Dense ones have a bin for each column. Sparse ones have one for each stored cell.
cdef struct Bins:
    int n_rows, n_columns, n_classes
    const BinnedColumn* columns
    const uint16_t* cells
    # A histogram has a slot for each bin of each column. This is each column's first, and then the total.
    const int64_t* first_slots
    const float* values
    # Only if dense: the same bins column by column, so that a test's lie close together.
    const uint16_t* cells_by_column
    # Only if dense: each case's row of `values`, and the length of a row.
    const int32_t* value_rows
    Py_ssize_t width
    # Only if sparse: each row's first stored cell, and each stored cell's column.
    const int64_t* starts
    const int32_t* stored_columns


cdef class BinnedTable:
    cdef Bins bins
    cdef list keep_alive
    cdef void* _keep(self, array, dtype, Py_ssize_t count) except? NULL


cdef inline bint is_sparse(const Bins* bins) noexcept nogil:
    return bins.starts != NULL


cdef inline Py_ssize_t cells_per_row(const Bins* bins) noexcept nogil:
    return bins.starts[bins.n_rows] // bins.n_rows + 1 if is_sparse(bins) else bins.n_columns


cdef inline int64_t stored_place(const Bins* bins, int row, int column) noexcept nogil:
    """Where a sparse table stores this cell, or -1 if the cell is 0."""
    cdef int64_t middle, low = bins.starts[row], high = bins.starts[row + 1]
    while low < high:
        middle = (low + high) // 2
        if bins.stored_columns[middle] == column:
            return middle
        if bins.stored_columns[middle] < column:
            low = middle + 1
        else:
            high = middle
    return -1


cdef inline const uint16_t* dense_row(const Bins* bins, int row) noexcept nogil:
    return bins.cells + <Py_ssize_t> row * bins.n_columns


cdef inline int bin_at(const Bins* bins, int row, int column) noexcept nogil:
    if not is_sparse(bins):
        return bins.cells_by_column[<Py_ssize_t> column * bins.n_rows + row]
    cdef int64_t place = stored_place(bins, row, column)
    return bins.columns[column].zero_bin if place < 0 else bins.cells[place]


cdef inline float value_at(const Bins* bins, int row, int column) noexcept nogil:
    if not is_sparse(bins):
        return bins.values[bins.value_rows[row] * bins.width + bins.columns[column].attribute]
    cdef int64_t place = stored_place(bins, row, column)
    return 0 if place < 0 else bins.values[place]


cdef inline int bin_of(const BinnedColumn* column, float value) noexcept nogil:
    """The bin that a value falls in. The search has no `if`, which the processor could not predict."""
    cdef int half, below = 0, count = column.n_bins - 1
    if value != value:
        return UNKNOWN
    if column.is_discrete:
        return <int> value + 1
    while count > 1:
        half = count >> 1
        below += half & -(column.edges[below + half - 1] < value)
        count -= half
    return below + 1
