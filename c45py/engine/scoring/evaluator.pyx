"""What all ways of evaluating a node share, and the choice of its test."""

from libc.string cimport memset

from c45py.engine.scoring.gain cimport EPSILON, NONE, Criteria, final_worth, lg
from c45py.engine.support.kernels cimport has_vectors
from c45py.engine.support.memory cimport address
from c45py.engine.support.trace cimport Event, Trace

# Gains that are equal by hand can differ by this much in float32.
cdef double TEXTBOOK_TIE = 1e-6


cdef class Evaluator:
    def __cinit__(self, Sample sample not None, options, tuning, Trace trace not None, *_):
        cdef Scorer scorer = Scorer()
        cdef int position
        cdef bint any_averaged = False
        self.sample, self.scorer = sample, scorer
        self.arena = scorer.arena = Arena()
        scorer.criteria, scorer.trace = criteria_for(sample, options, tuning), trace
        scorer.most_outcomes = sample.table.most_values
        scorer.allocate(&scorer.tally)
        if options.subsets:
            self.subsets = SubsetSearch(scorer)
            self.branches = <int16_t*> self.arena.take(sample.table.n_cells, sizeof(int16_t))
        self.splits = <Split*> self.arena.take(sample.n_attributes, sizeof(Split))
        self.n_splits = sample.n_attributes
        self.counts = <int*> self.arena.take(sample.n_classes, sizeof(int))
        self.spent = <char*> self.arena.take_zeroed(sample.n_attributes, 1)
        self.averaged = <char*> self.arena.take(sample.n_attributes, 1)
        # An attribute with a value for every few cases has a high gain that means nothing.
        for position in range(sample.n_attributes):
            self.splits[position].position = position
            self.averaged[position] = sample.table.arity[sample.attributes[position]] < 0.3 * sample.weight
            any_averaged |= self.averaged[position]
        if scorer.criteria.subsets or not any_averaged:
            memset(self.averaged, True, sample.n_attributes)

    cdef int evaluate(self, int start, int end, float cases, const float* class_weights) except -1 nogil:
        """Fill `splits` for the node with this stretch and these weights."""

    cdef int evaluate_tally(self, Evaluator owner, Split* split) except -1 nogil:
        """Evaluate the discrete attribute that the scorer has tallied and described, for `owner`."""
        cdef int attribute = self.sample.attributes[split.position]
        cdef int arity = self.sample.table.arity[attribute]
        if not self.by_subsets(arity):
            return self.scorer.evaluate_discrete(attribute, arity, split)
        return self.subsets.evaluate(
            attribute, arity, split, owner.branches + self.sample.table.first_cell[attribute]
        )

    cdef int announce_continuous(self, int attribute) except -1 nogil:
        if self.scorer.trace.level >= 2:
            self.scorer.trace.tell(Event.ATTRIBUTE, attribute)
        if self.scorer.trace.level >= 3:
            self.scorer.trace.tell(Event.LINE_END)
        return 0

    cdef float _floor(self) except? -1 nogil:
        """The average gain, which a test must reach."""
        cdef float gain, total = 0
        cdef int at, counts, count = 0
        cdef bint credal = self.scorer.criteria.credal
        cdef const char* averaged = self.averaged
        for at in range(self.n_splits):
            gain = self.splits[at].gain
            counts = (gain != NONE if credal else gain > -EPSILON) & averaged[self.splits[at].position]
            # Multiplying by 0 leaves a gain out, without a branch that the processor could mispredict.
            total += gain * <float> counts
            count += counts
        if count == 0:
            return 1e6
        total /= <float> count
        if self.scorer.trace.level >= 2:
            self.scorer.trace.tell(Event.AVERAGE_GAIN)
            self.scorer.trace.add(total)
        return total

    cdef int choose(self, uint64_t tie_breaker, float* value) except -2 nogil:
        """The place of the best of `splits`, or -1. `value` gets its worth."""
        cdef Criteria* criteria = &self.scorer.criteria
        cdef const Split* splits = self.splits
        cdef double needed = 0 if criteria.credal else -EPSILON
        cdef float candidate, floor = self._floor()
        cdef double least = needed if criteria.by_gain else floor - EPSILON
        cdef int at, best = -1
        value[0] = NONE
        for at in range(self.n_splits):
            if splits[at].gain >= least and splits[at].gain > needed:
                candidate = final_worth(criteria, splits[at].split_info, splits[at].gain, floor)
                if candidate > value[0]:
                    best, value[0] = at, candidate
        if not criteria.textbook or best < 0:
            return best
        # Among the attributes that tie with the best, the one with the highest draw wins.
        least = value[0] - TEXTBOOK_TIE
        for at in range(self.n_splits):
            if splits[at].gain > needed and splits[at].split_info > 0:
                candidate = final_worth(criteria, splits[at].split_info, splits[at].gain, floor)
                if candidate > least and (
                    draw(tie_breaker, splits[at].position) > draw(tie_breaker, splits[best].position)
                ):
                    best, value[0] = at, candidate
        return best


cdef Criteria criteria_for(Sample sample, options, tuning) except *:
    """The one place where the engine reads a fit's `Options`."""
    cdef Criteria criteria
    criteria.n_classes, criteria.lg_classes = sample.n_classes, lg(sample.n_classes)
    criteria.min_cases, criteria.keep_min_cases = options.min_cases_or_default, options.keep_min_cases
    criteria.by_gain, criteria.subsets = options.gain or options.textbook, options.subsets
    criteria.credal, criteria.credal_s = options.credal, options.credal_s
    criteria.textbook, criteria.textbook_ratio = options.textbook, options.textbook and options.gain_ratio
    criteria.midpoints = options.midpoints or options.textbook
    criteria.all_cuts = options.all_cuts or options.textbook
    criteria.estimates, criteria.vectors = tuning.estimates, tuning.vectors and has_vectors()
    criteria.whole_counts = False
    criteria.n_tabled = len(sample.tabled)
    criteria.tabled = <double*> address(sample.tabled, "f8", criteria.n_tabled)
    return criteria
