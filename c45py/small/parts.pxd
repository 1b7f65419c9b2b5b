from libc.stdint cimport int32_t

# A case, or the part of one that unknown values let reach a node.
cdef struct CasePart:
    int32_t row, label
    double weight

# Whoever holds one frees its `parts`.
cdef struct PartList:
    CasePart* parts
    Py_ssize_t count
    double weight


cdef class Parts:
    cdef PartList held


cdef inline void weigh_classes(const PartList* cases, double* class_weights, int n_classes) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(n_classes):
        class_weights[at] = 0
    for at in range(cases.count):
        class_weights[cases.parts[at].label] += cases.parts[at].weight
