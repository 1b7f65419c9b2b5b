"""The cases that reach a node."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from c45py.engine.support.memory cimport Arena, address, resized


cdef class Parts:
    """Cases and parts of cases. They never change, so threads may share them."""

    def __dealloc__(self):
        free(self.held.parts)

    def __len__(self):
        return self.held.count

    @staticmethod
    def of(rows, labels, weights):
        """These rows of a `BinnedTable`. `labels` and `weights` have an entry for each of them."""
        cdef Py_ssize_t at, count = len(rows)
        cdef const int32_t* each_row = <int32_t*> address(rows, "i4", count)
        cdef const int32_t* each_label = <int32_t*> address(labels, "i4", count)
        cdef const float* each_weight = <float*> address(weights, "f4", count)
        cdef Parts made = with_room(count)
        for at in range(count):
            append(&made.held, CasePart(each_row[at], each_label[at], each_weight[at]))
        return made

    def sample(self, Py_ssize_t size, int n_classes):
        """About `size` of them, made heavier to stand for the rest. A rare class keeps more of its own."""
        if self.held.count <= size:
            return self
        cdef Arena arena = Arena()
        cdef double* chances = <double*> arena.take_zeroed(n_classes, sizeof(double))
        cdef Parts made = with_room(self.held.count)
        cdef Py_ssize_t at
        cdef CasePart part
        with nogil:
            for at in range(self.held.count):
                chances[self.held.parts[at].label] += 1
            for at in range(n_classes):
                chances[at] = chance_for_class(chances[at], self.held.count, size, n_classes)
            for at in range(self.held.count):
                part = self.held.parts[at]
                if lot_of(part.row, size) < chances[part.label]:
                    part.weight /= chances[part.label]
                    append(&made.held, part)
        return made if made.held.count else self


cdef Parts with_room(Py_ssize_t count):
    cdef Parts made = Parts()
    made.held.parts = <CasePart*> resized(NULL, count, sizeof(CasePart))
    return made


cdef inline void append(PartList* cases, CasePart part) noexcept nogil:
    cases.parts[cases.count] = part
    cases.count += 1
    cases.weight += part.weight


cdef double chance_for_class(double members, double count, double size, int n_classes) noexcept nogil:
    """Each class gets its share of the sample, or half of an even share if that is more."""
    return min(max(size / count, size / (2 * n_classes * max(members, 1))), 1)


cdef inline double lot_of(uint32_t row, uint32_t size) noexcept nogil:
    """A number from 0 to 1 that looks random. It differs by size, so that a sample can be sampled again."""
    cdef uint32_t bits = row + size * 40503U
    bits = (bits ^ (bits >> 16)) * 0x7FEB352DU
    bits = (bits ^ (bits >> 15)) * 0x846CA68BU
    return (bits ^ (bits >> 16)) / 4294967296.0
