"""Sends cases down a draft's tests, and counts them at its nodes."""

from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from c45py.engine.support.memory cimport resized
from c45py.small.bins cimport Bins
from c45py.small.draft cimport BOTH, LEFT, RIGHT, DraftNode, is_leaf, side_of
from c45py.small.parts cimport CasePart, Parts, weigh_classes


def divided(Draft draft not None, Parts cases not None):
    """The cases of each branch of the root."""
    cdef Parts left = Parts(), right = Parts()
    cdef PartList[2] halves
    memset(halves, 0, sizeof(halves))
    try:
        with nogil:
            divide(draft, 0, &cases.held, halves, 0)
    finally:
        left.held = halves[0]
        right.held = halves[1]
    return left, right


def recounted(Draft draft not None, Parts cases not None):
    """The draft with these cases' weights. A test with too light a branch gives way to its other one."""
    cdef Draft counted = Draft(draft.objective)
    with nogil:
        recount(counted, draft, 0, &cases.held)
    return counted


cdef double divide(
    Draft draft, int index, const PartList* cases, PartList* halves, double sliver
) except -1 nogil:
    """Fill two empty lists with the cases of a test's branches. Returns the left one's share of the weight.

    A case of unknown value is shared between them, unless it is lighter than `sliver`.
    """
    halves[0].parts = <CasePart*> resized(NULL, cases.count + 1, sizeof(CasePart))
    halves[1].parts = <CasePart*> resized(NULL, cases.count + 1, sizeof(CasePart))
    cdef Py_ssize_t n_unknown = deal_known(draft, index, cases, halves)
    cdef double known = halves[0].weight + halves[1].weight
    cdef double left_share = halves[0].weight / known if known > 0 else 1
    cdef CasePart* unknown = halves[0].parts + cases.count + 1 - n_unknown
    cdef Py_ssize_t at
    for at in range(n_unknown):
        share_out(unknown[at], left_share, sliver, halves)
    return left_share


cdef Py_ssize_t deal_known(Draft draft, int index, const PartList* cases, PartList* halves) noexcept nogil:
    """Returns the number of unknown cases, which wait at the far end of the left list's room."""
    cdef Bins bins = draft.objective.bins[0]
    cdef DraftNode test = draft.nodes[index]
    cdef const uint8_t* sides = draft.sides
    cdef CasePart* left = halves[0].parts
    cdef CasePart* right = halves[1].parts
    cdef Py_ssize_t at, n_unknown = 0
    cdef double left_weight = 0, right_weight = 0
    cdef int side
    cdef CasePart part
    for at in range(cases.count):
        part = cases.parts[at]
        side = side_of(&bins, &test, sides, part.row)
        if side == BOTH:
            halves[0].parts[cases.count - n_unknown] = part
            n_unknown += 1
            continue
        # Both lists get the case and one keeps it, since the processor could not predict an `if`.
        left[0] = part
        right[0] = part
        left += 1 - side
        right += side
        left_weight += (1 - side) * part.weight
        right_weight += side * part.weight
    halves[0] = PartList(halves[0].parts, left - halves[0].parts, left_weight)
    halves[1] = PartList(halves[1].parts, right - halves[1].parts, right_weight)
    return n_unknown


cdef inline void share_out(CasePart part, double left_share, double sliver, PartList* halves) noexcept nogil:
    cdef double[2] weights
    cdef int side
    if part.weight < sliver:
        left_share = 1 if left_share >= 0.5 else 0
    weights[0] = part.weight * left_share
    weights[1] = part.weight - weights[0]
    for side in range(2):
        if weights[side] > 0:
            halves[side].parts[halves[side].count] = CasePart(part.row, part.label, weights[side])
            halves[side].count += 1
            halves[side].weight += weights[side]


cdef int recount(Draft counted, Draft draft, int original, const PartList* cases) except -1 nogil:
    """Add a subtree of `draft` to `counted`, and return its root."""
    cdef const DraftNode* node = draft.nodes + original
    cdef int index, lighter
    cdef double left_share
    cdef PartList[2] halves
    if is_leaf(node):
        index = counted.add_leaf(NULL)
        weigh_classes(cases, counted.weights_of(index), draft.objective.n_classes)
        return index
    memset(halves, 0, sizeof(halves))
    try:
        left_share = divide(draft, original, cases, halves, 0)
        lighter = LEFT if halves[0].weight < halves[1].weight else RIGHT
        if not draft.objective.is_heavy_enough(halves[lighter].weight):
            return recount(counted, draft, node.branches[1 - lighter], cases)
        index = counted.add_leaf(NULL)
        counted.copy_test(index, draft, original)
        counted.nodes[index].left_share = left_share
        recount_branches(counted, index, draft, node, halves)
        return index
    finally:
        free(halves[0].parts)
        free(halves[1].parts)


cdef int recount_branches(
    Draft counted, int index, Draft draft, const DraftNode* test, const PartList* halves
) except -1 nogil:
    cdef int label
    cdef int left = recount(counted, draft, test.branches[0], halves)
    cdef int right = recount(counted, draft, test.branches[1], halves + 1)
    counted.set_branches(index, left, right)
    for label in range(draft.objective.n_classes):
        counted.weights_of(index)[label] = counted.weights_of(left)[label] + counted.weights_of(right)[label]
    return 0
