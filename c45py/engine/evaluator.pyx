"""What the two ways of evaluating a node share, and the choice of its test."""

from libc.string cimport memset

from c45py.engine.gain cimport EPSILON, NONE, Rules, lg, worth
from c45py.engine.kernels cimport has_vectors
from c45py.engine.memory cimport address
from c45py.engine.trace cimport Event, Trace

# Gains that are equal by hand can differ by this much in float32.
cdef double TEXTBOOK_TIE = 1e-6


cdef class Evaluator:
    def __cinit__(self, Sample sample not None, criteria, tuning, Trace trace not None, *_):
        cdef Judge judge = Judge()
        cdef int position
        cdef bint any_averaged = False
        self.sample, self.judge = sample, judge
        self.arena = judge.arena = Arena()
        judge.rules, judge.trace = rules_for(sample, criteria, tuning), trace
        judge.most_outcomes = sample.data.most_values
        judge.allocate(&judge.tally)
        if criteria.subsets:
            self.subsets = SubsetSearch(judge)
        self.splits = <Split*> self.arena.take(sample.n_attributes, sizeof(Split))
        self.branches = <int16_t*> self.arena.take(sample.data.n_cells, sizeof(int16_t))
        self.counts = <int*> self.arena.take(sample.n_classes, sizeof(int))
        self.spent = <char*> self.arena.take_zeroed(sample.n_attributes, 1)
        self.averaged = <char*> self.arena.take(sample.n_attributes, 1)
        # An attribute with a value for every few cases has a high gain that means nothing.
        for position in range(sample.n_attributes):
            self.averaged[position] = sample.data.arity[sample.attributes[position]] < 0.3 * sample.weight
            any_averaged |= self.averaged[position]
        if judge.rules.subsets or not any_averaged:
            memset(self.averaged, True, sample.n_attributes)

    cdef int evaluate(self, int start, int end, float cases, const float* class_weights) except -1 nogil:
        """Fill `splits` for the node with this stretch and these weights."""

    cdef int evaluate_tally(self, Evaluator owner, int position) except -1 nogil:
        """Evaluate the discrete attribute that the judge has tallied and described, for `owner`."""
        cdef int attribute = self.sample.attributes[position]
        cdef int arity = self.sample.data.arity[attribute]
        if not self.by_subsets(arity):
            return self.judge.evaluate_discrete(attribute, arity, owner.splits + position)
        return self.subsets.evaluate(
            attribute, arity, owner.splits + position, owner.branches + self.sample.data.first_cell[attribute]
        )

    cdef int announce_continuous(self, int attribute) except -1 nogil:
        if self.judge.trace.level >= 2:
            self.judge.trace.tell(Event.ATTRIBUTE, attribute)
        if self.judge.trace.level >= 3:
            self.judge.trace.tell(Event.LINE_END)
        return 0

    cdef float _floor(self) except? -1 nogil:
        """The average gain, which a test must reach."""
        cdef float gain, total = 0
        cdef int position, counts, count = 0
        cdef bint credal = self.judge.rules.credal
        cdef const char* averaged = self.averaged
        for position in range(self.sample.n_attributes):
            gain = self.splits[position].gain
            counts = (gain != NONE if credal else gain > -EPSILON) & averaged[position]
            total += gain * <float> counts  # Adding 0 changes nothing, and spares the processor a guess.
            count += counts
        if count == 0:
            return 1e6
        total /= <float> count
        if self.judge.trace.level >= 2:
            self.judge.trace.tell(Event.AVERAGE_GAIN)
            self.judge.trace.add(total)
        return total

    cdef int choose(self, uint64_t lot, float* value) except -2 nogil:
        """The position of the best attribute, or -1; and its worth. `lot` settles a textbook tie."""
        cdef Rules* rules = &self.judge.rules
        cdef double needed = 0 if rules.credal else -EPSILON
        cdef float candidate, floor = self._floor()
        cdef double least = needed if rules.by_gain else floor - EPSILON
        cdef int position, best = -1
        value[0] = NONE
        cdef const Split* splits = self.splits
        for position in range(self.sample.n_attributes):
            if splits[position].gain >= least and splits[position].gain > needed:
                candidate = worth(rules, self.splits[position].inf, self.splits[position].gain, floor)
                if candidate > value[0]:
                    best, value[0] = position, candidate
        if rules.textbook and best >= 0:
            needed = max(needed, value[0] - TEXTBOOK_TIE)
            for position in range(self.sample.n_attributes):
                if self.splits[position].gain > needed and self.splits[position].inf > 0:
                    best = position if draw(lot, position) > draw(lot, best) else best
            value[0] = self.splits[best].gain
        return best


cdef Rules rules_for(Sample sample, criteria, tuning) except *:
    cdef Rules rules
    if criteria.min_cases < 1 or not criteria.credal_s > 0:
        raise ValueError("min_cases and credal_s must be positive")
    rules.n_classes, rules.lg_classes = sample.n_classes, lg(sample.n_classes)
    rules.min_cases, rules.keep_min_cases = criteria.min_cases, criteria.keep_min_cases
    rules.by_gain, rules.subsets = criteria.by_gain, criteria.subsets
    rules.credal, rules.credal_s = criteria.credal, criteria.credal_s
    rules.textbook, rules.midpoints = criteria.textbook, criteria.midpoints
    rules.estimates, rules.vectors = tuning.estimates, tuning.vectors and has_vectors()
    rules.counted = False
    rules.n_tabled = len(sample.tabled)
    rules.tabled = <double*> address(sample.tabled, "f8", rules.n_tabled)
    return rules
