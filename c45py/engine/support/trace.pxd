from libc.stdint cimport int64_t

# What a verbose run reports. `report/trace_text.py` words each event, and shows its subjects and numbers.
cpdef enum Event:
    NODE_OPENED, AVERAGE_GAIN, NO_SPLIT, BEST_DISCRETE, BEST_CONTINUOUS, UNKNOWN_RATE, COLLAPSED
    ATTRIBUTE, LINE_END, NO_KNOWN_VALUES, TOO_FEW_KNOWN, DISCRETE_SCORE
    TABLE_HEAD, NAMED_ROW, NUMBERED_ROW, CUT, BEST_CUT, NO_GAIN
    SUBSET_SCORE, PURE_MERGED, FIRST_MEMBER, NEXT_MEMBER, SUBSET_FORMED, COMBINED, FINAL_SUBSETS, FINAL_SCORE
    INDENT, PRUNED_LEAF, PRUNED_TEST, TO_LEAF, TO_BRANCH
    # Only while annotating. `report/annotations.py` words these.
    BRANCH_MEMBER, BRANCH_TAKEN, NODE_CLASSES, TABLE_SCORED, CUTS_COMPARED


cdef class Trace:
    # Sends one thread's verbose events to the listener, in batches. It also calls the listener's `pulse`
    # every few milliseconds, which reports progress and can stop the work.
    cdef int level
    cdef bint annotating
    cdef int64_t* events
    cdef double* numbers
    cdef Py_ssize_t n_events, n_numbers
    cdef double work, settled
    cdef object event_array, number_array, listener

    cdef int tell(self, Event event, int subject=*, int detail=*) except -1 nogil
    cdef int flush(self) except -1 with gil
    cdef int _beat(self) except -1 with gil

    cdef inline void add(self, double number) noexcept nogil:
        """Give the last event a number. It may have one for each class, or 8."""
        self.numbers[self.n_numbers] = number
        self.n_numbers += 1

    cdef inline int note_work(self, double steps) except -1 nogil:
        self.work += steps
        if self.work > 8e6:
            self._beat()
        return 0
