# Release 8's pessimistic estimate of errors: the upper end of a confidence interval.

from libc.math cimport exp, log, sqrt

from c45py.engine.nodes cimport heaviest

cdef struct Confidence:
    float level, squared_deviate

# A node's cases, were it a leaf.
cdef struct AsLeaf:
    int label
    float cases, wrong, extra, errors


cdef inline Confidence confidence_of(float percent) noexcept nogil:
    cdef float[9] levels = [0, 0.001, 0.005, 0.01, 0.05, 0.10, 0.20, 0.40, 1.00]
    cdef float[9] deviates = [4.0, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0]
    cdef float deviate, level = percent / <float> 100
    cdef int at = 1
    while at < 8 and levels[at] < level:
        at += 1
    deviate = deviates[at - 1] + (
        (deviates[at] - deviates[at - 1]) * (level - levels[at - 1]) / (levels[at] - levels[at - 1])
    )
    return Confidence(level, deviate * deviate)


cdef inline float extra_errors(const Confidence* confidence, float cases, float wrong) noexcept nogil:
    cdef float square = confidence.squared_deviate, rate, if_none
    cdef double shifted = wrong + 0.5
    if wrong < 1e-6:
        return <float> (cases * (1 - exp(log(<double> confidence.level) / cases)))
    if wrong < 0.9999:
        if_none = extra_errors(confidence, cases, 0)
        return if_none + wrong * (extra_errors(confidence, cases, 1) - if_none)
    if shifted >= cases:
        return <float> (0.67 * <float> (cases - wrong))
    rate = <float> (
        (shifted + square / 2.0 + sqrt(square * (shifted * (1 - shifted / cases) + square / 4.0)))
        / <float> (cases + square)
    )
    return cases * rate - wrong


cdef inline AsLeaf as_leaf(
    const Confidence* confidence, float cases, const float* class_weights, int n_classes, int label
) noexcept nogil:
    cdef AsLeaf leaf
    leaf.label, leaf.cases = heaviest(class_weights, n_classes, label), cases
    leaf.wrong = cases - class_weights[leaf.label]
    leaf.extra = extra_errors(confidence, cases, leaf.wrong)
    leaf.errors = leaf.wrong + leaf.extra
    return leaf
