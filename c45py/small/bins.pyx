"""The training cases with each value replaced by the number of its bin."""

import numpy as np

from c45py.data.sparse import SparseValues

from c45py.engine.support.memory cimport address

cdef enum:
    BLOCK = 128


cdef class BinnedTable:
    """Call `fill` for every row before any search.

    The search numbers its columns as `attributes` lists them, and its rows as `rows` does. Sparse `values`
    must hold just those rows and columns. `edges` has each continuous column's, and None for a discrete one.
    """

    def __cinit__(self, values, rows, attributes, list edges, arity, int n_classes):
        cdef Py_ssize_t index, count = len(attributes)
        cdef Bins* bins = &self.bins
        self.keep_alive = []
        cdef Py_ssize_t size = count * sizeof(BinnedColumn)
        cdef BinnedColumn* columns = <BinnedColumn*> self._keep(np.zeros(size, "u1"), "u1", size)
        cdef int64_t* first_slots = <int64_t*> self._keep(np.zeros(count + 1, "i8"), "i8", count + 1)
        for index in range(count):
            columns[index].attribute = attributes[index]
            columns[index].is_discrete = edges[index] is None
            if columns[index].is_discrete:
                columns[index].n_bins = arity[attributes[index]] + 1
            else:
                columns[index].n_bins = len(edges[index]) + 1
                columns[index].edges = <float*> self._keep(edges[index], "f4", len(edges[index]))
            columns[index].zero_bin = bin_of(columns + index, 0)
            first_slots[index + 1] = first_slots[index] + columns[index].n_bins
        bins.n_rows = len(rows)
        bins.n_columns = count
        bins.n_classes = n_classes
        bins.columns = columns
        bins.first_slots = first_slots
        if isinstance(values, SparseValues):
            size = len(values.cells)
            bins.values = <float*> self._keep(values.cells, "f4", size)
            bins.starts = <int64_t*> self._keep(values.starts, "i8", len(rows) + 1)
            bins.stored_columns = <int32_t*> self._keep(values.columns, "i4", size)
        else:
            size = len(rows) * count
            bins.values = <float*> self._keep(values, "f4", values.size)
            bins.value_rows = <int32_t*> self._keep(rows, "i4", len(rows))
            bins.width = values.shape[1]
            bins.cells_by_column = <uint16_t*> self._keep(np.empty(size, "u2"), "u2", size)
        bins.cells = <uint16_t*> self._keep(np.empty(size, "u2"), "u2", size)

    cdef void* _keep(self, array, dtype, Py_ssize_t count) except? NULL:
        self.keep_alive.append(array)
        return address(array, dtype, count)

    @property
    def n_columns(self):
        return self.bins.n_columns

    @property
    def n_slots(self):
        return self.bins.first_slots[self.bins.n_columns]

    @property
    def cells_per_row(self):
        return cells_per_row(&self.bins)

    def attribute_of(self, int column):
        return self.bins.columns[column].attribute

    def is_discrete(self, int column):
        return self.bins.columns[column].is_discrete

    def fill(self, int start, int end):
        """Find the bins of these rows. Threads may fill different rows at once."""
        with nogil:
            if is_sparse(&self.bins):
                fill_sparse(&self.bins, start, end)
            else:
                fill_dense(&self.bins, start, end)


cdef void fill_sparse(const Bins* bins, int start, int end) noexcept nogil:
    cdef uint16_t* cells = <uint16_t*> bins.cells
    cdef int64_t place
    for place in range(bins.starts[start], bins.starts[end]):
        cells[place] = bin_of(bins.columns + bins.stored_columns[place], bins.values[place])


cdef void fill_dense(const Bins* bins, int start, int end) noexcept nogil:
    """Goes through a block of rows a column at a time, so that the block stays in the cache."""
    cdef int column
    while start < end:
        for column in range(bins.n_columns):
            fill_block(bins, column, start, min(BLOCK, end - start))
        start += BLOCK


cdef inline void fill_block(const Bins* bins, int index, int start, int count) noexcept nogil:
    cdef BinnedColumn column = bins.columns[index]
    cdef const float* values = bins.values + column.attribute
    cdef uint16_t* by_column = <uint16_t*> bins.cells_by_column + <Py_ssize_t> index * bins.n_rows + start
    cdef uint16_t* by_row = <uint16_t*> dense_row(bins, start) + index
    cdef Py_ssize_t at
    for at in range(count):
        by_column[at] = bin_of(&column, values[bins.value_rows[start + at] * bins.width])
        by_row[at * bins.n_columns] = by_column[at]
