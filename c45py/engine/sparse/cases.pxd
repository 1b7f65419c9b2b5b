from libc.stdint cimport uint16_t

from c45py.engine.sparse.table cimport SparseTable
from c45py.engine.unweighted.cases cimport UnweightedCases


cdef class SparseCases(UnweightedCases):
    cdef SparseTable table
    # For each row, its branch XOR the branch of 0. All are 0 between tests.
    cdef uint16_t* turns
