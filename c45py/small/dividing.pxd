from c45py.small.draft cimport Draft
from c45py.small.parts cimport PartList


cdef double divide(
    Draft draft, int index, const PartList* cases, PartList* halves, double sliver
) except -1 nogil
