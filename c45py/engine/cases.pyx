"""What growing and pruning ask of a list of cases. `ordered` and `unweighted` are the two kinds."""


cdef class Cases:
    def __cinit__(self, Sample sample not None, *_):
        self.sample = sample
        self.arena = Arena()

    cdef float weigh(self, int start, int end, float* class_weights) noexcept nogil:
        """The weight of a stretch, and of each class in it."""

    cdef int divide(self, Descent* descent, const Node* test, const int16_t* subsets) except -1 nogil:
        """Prepare to walk through the branches of a test."""

    cdef bint enter(self, Descent* descent) noexcept nogil:
        """Make the cases of `descent.branch` a stretch. False if no known case takes it."""

    cdef void leave(self, const Descent* descent) noexcept nogil:
        """Undo what `enter` did to the weights."""

    cdef void finish(self, const Descent* descent) noexcept nogil:
        """Undo what `divide` did to the way of weighing."""
