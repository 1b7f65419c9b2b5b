from c45py.engine.scoring.gain cimport Tally
from c45py.engine.scoring.scorer cimport Scorer

cdef struct MergeScore:
    float gain, split_info, worth

# Two rows x < y, with ranges that hold their score once merged. No pair has x = 0.
cdef struct Pair:
    int x, y
    bint is_exact
    double least_gain, most_gain, least_worth, most_worth
    MergeScore score

# What a row, or two rows as one, adds to the estimates.
cdef struct Terms:
    double remaining, size, entropy

# What every pair of one round shares: the sums of the rows' terms, and the rows of highest entropy.
cdef struct Round:
    int blocks, left_out
    double gain, split_info, per_bit, per_case, credal_s
    int top[3]


cdef class PairSearch:
    # Finds the next two rows of the scorer's tally to merge.
    cdef Scorer scorer
    cdef Tally trial
    cdef float* no_cases
    # `terms[x * side + y]` is for rows x < y as one, and `terms[x]` for row x alone.
    cdef Terms* terms
    cdef Py_ssize_t side, capacity
    cdef bint estimating, infos_found
    cdef float* infos
    cdef double base, scale, size_bits, gain_error, info_error

    cdef int begin(self, int blocks) except -1 nogil
    cdef void note_merge(self, int x, int y, int blocks) noexcept nogil
    cdef int find(self, int blocks, int left_out, float half, bint must_merge, Pair* best) except -1 nogil
    cdef void _find_terms(self, int x, int y) noexcept nogil
    cdef Round _round(self, int blocks, int left_out) noexcept nogil
    cdef Pair _favourite(self, const Round* shared, double* runner_up) noexcept nogil
    cdef int _contest(
        self, const Round* shared, float half, bint must_merge, double bar, Pair* best
    ) except -1 nogil
    cdef int _beats(self, Pair* pair, Pair* best, int blocks, float half) except -1 nogil
    cdef void _bracket(self, Pair* pair, double gain, double split_info) noexcept nogil
    cdef MergeScore _score_from_cells(self, int x, int y, int blocks) noexcept nogil
    cdef MergeScore _score_from_rows(self, int x, int y, int blocks) noexcept nogil
    cdef void settle(self, Pair* pair, int blocks) noexcept nogil


cdef MergeScore score_rows(Scorer scorer, const Tally* tally, int blocks) noexcept nogil
cdef void merge_rows(Tally* tally, int n_classes, int x, int y, int blocks) noexcept nogil
