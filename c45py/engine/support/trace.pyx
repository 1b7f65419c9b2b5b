"""Reports verbose events as numbers, and lets a long fit show progress or be interrupted."""

import numpy as np

from cpython.exc cimport PyErr_CheckSignals

from c45py.engine.support.memory cimport address

cdef enum:
    BATCH = 1 << 14


cdef class Trace:
    def __cinit__(self, listener, int n_classes):
        self.listener = listener
        self.level = listener.level
        if self.level > 0:
            self.annotating = listener.annotating
            self.event_array = np.empty(BATCH, "i8")
            self.number_array = np.empty(BATCH + n_classes + 8, "f8")
            self.events = <int64_t*> address(self.event_array, "i8", BATCH)
            self.numbers = <double*> address(self.number_array, "f8", BATCH + n_classes + 8)

    cdef int tell(self, Event event, int subject=0, int detail=0) except -1 nogil:
        if self.n_events == BATCH or self.n_numbers >= BATCH:
            self.flush()
        self.events[self.n_events] = <int64_t> event | (<int64_t> subject << 8) | (<int64_t> detail << 32)
        self.n_events += 1
        return 0

    cdef int flush(self) except -1 with gil:
        if self.n_events:
            batch = self.event_array[: self.n_events].tolist(), self.number_array[: self.n_numbers].tolist()
            self.n_events = self.n_numbers = 0
            self.listener.events(*batch)
        return 0

    cdef int _beat(self) except -1 with gil:
        settled = self.settled
        self.work = self.settled = 0
        PyErr_CheckSignals()
        self.listener.pulse(settled)
        return 0
