from c45py.small.draft cimport Draft


cdef Draft with_threshold_between(Draft draft, float below, float above)
