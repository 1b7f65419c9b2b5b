"""A changing set of one class's rules, with its cost in bits, each rule's value, and the climb."""

import numpy as np

from libc.math cimport INFINITY, fabsf
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from c45py.engine.support.memory cimport address, resized
from c45py.rules.engine.coverage cimport Coverage
from c45py.rules.engine.exceptions cimport (
    Mistakes, Tangent, estimate_exception_bits, exception_bits, tangent_at,
)
from c45py.rules.engine.tally cimport Alone, RuleVotes


cdef class RuleSubset(RuleVotes):
    """For one thread. Rules are named by their place in the `Coverage`."""

    # These are as `find_cost` last left them.
    cdef readonly float cost, rule_bits
    cdef float exceptions
    # The first of the cheapest sets that `find_cost` has seen.
    cdef readonly float best_cost
    cdef readonly object best
    cdef unsigned char* best_chosen
    # The moves of the present climb, and for each rule whether it is among them.
    cdef int32_t* moves
    cdef Py_ssize_t n_moves, move_capacity
    cdef unsigned char* moved
    # Working space, with an entry for each rule.
    cdef float* most_gain
    cdef unsigned char* differs

    def __init__(self, Coverage coverage):
        cdef Py_ssize_t count = coverage.n_rules
        RuleVotes.__init__(self, coverage)
        self.best, self.best_cost = np.zeros(count, bool), INFINITY
        self.best_chosen = <unsigned char*> address(self.best, "?", count)
        self.moved = <unsigned char*> self.arena.take_zeroed(count, 1)
        self.differs = <unsigned char*> self.arena.take(count, 1)
        self.most_gain = <float*> self.arena.take(count, sizeof(float))

    def __dealloc__(self):
        free(self.moves)

    def start_from(self, members):
        """Make this the set, and start a new climb. Call it before any other method."""
        cdef Py_ssize_t count = self.coverage.n_rules
        memcpy(self.chosen, address(members, "?", count), count)
        memset(self.moved, 0, count)
        self.n_moves = 0
        with nogil:
            self.recount()

    def __contains__(self, Py_ssize_t rule):
        return self.chosen[self.checked(rule)] != 0

    def flip(self, Py_ssize_t rule):
        """Put the rule in, or take it out."""
        self.move(self.checked(rule))

    def revalue(self):
        """Find the cost of the set as it is now. The next three methods need that."""
        self.find_cost()

    def gain(self, Py_ssize_t rule):
        """The bits that `flip` would save."""
        return self.gain_of(self.checked(rule))

    def describe(self):
        """Fired cases, false positives and false negatives; then each rule's right, wrong and value."""
        cdef int rule
        rules = [
            (self.alone[rule].cases[0], self.alone[rule].cases[1], self.value_of(rule))
            for rule in range(self.coverage.n_rules)
        ]
        return (self.outcome.fired, self.outcome.false_positives, self.outcome.false_negatives), rules

    def step(self):
        """Make the climb's next move. Returns the rule that moved, or -1 if the climb is over."""
        return self.take_step()

    def climb(self, int most_steps):
        """Value the set and step, again and again. Returns whether the climb is over."""
        cdef bint is_over = False
        with nogil:
            while most_steps and not is_over:
                self.find_cost()
                is_over = self.take_step() < 0
                most_steps -= 1
        return is_over

    cdef int checked(self, Py_ssize_t rule) except -1:
        if not 0 <= rule < self.coverage.n_rules:
            raise IndexError(rule)
        return rule

    cdef void find_cost(self) noexcept nogil:
        cdef const float* bits = self.coverage.bits
        cdef float total = 0
        cdef int at
        # Rounding depends on the order of this sum, so it cannot be kept up from move to move.
        for at in range(self.n_chosen):
            total += bits[self.members[at]]
        self.rule_bits = <float> (total - self.coverage.logarithms.of_factorial[self.n_chosen])
        self.exceptions = self.exceptions_of(self.outcome)
        self.cost = <float> 0.5 * self.rule_bits + self.exceptions
        if self.cost < self.best_cost:
            self.best_cost = self.cost
            memcpy(self.best_chosen, self.chosen, self.coverage.n_rules)

    cdef inline float exceptions_of(self, Mistakes outcome) noexcept nogil:
        cdef int n_cases = self.coverage.n_cases
        return exception_bits(n_cases, self.coverage.logarithms.of_half[2 * n_cases], outcome)

    cdef inline Mistakes outcome_after(self, int rule) noexcept nogil:
        cdef int change = 1 - 2 * self.chosen[rule]
        cdef int right = change * self.alone[rule].cases[0], wrong = change * self.alone[rule].cases[1]
        return Mistakes(
            self.outcome.fired + right + wrong,
            self.outcome.false_positives + wrong,
            self.outcome.false_negatives - right,
        )

    cdef float value_of(self, int rule) noexcept nogil:
        """The cost without the rule, less the cost with it."""
        cdef const float* lg = self.coverage.logarithms.rounded
        cdef float bits = self.coverage.bits[rule], exceptions = self.exceptions, half = 0.5
        if self.alone[rule].cases[0] or self.alone[rule].cases[1]:
            exceptions = self.exceptions_of(self.outcome_after(rule))
        if self.chosen[rule]:
            return (exceptions + half * (self.rule_bits - bits + lg[self.n_chosen])) - self.cost
        return self.cost - (exceptions + half * (self.rule_bits + bits - lg[self.n_chosen + 1]))

    cdef inline float gain_of(self, int rule) noexcept nogil:
        return -self.value_of(rule) if self.chosen[rule] else self.value_of(rule)

    cdef int best_move(self) noexcept nogil:
        """The first rule of the highest gain above 0, or -1.

        A rule is valued exactly only if neither a plane nor an estimate shows that it must fall short.
        """
        cdef const double* lg_half = self.coverage.logarithms.of_half
        cdef const float* lg = self.coverage.logarithms.rounded
        cdef const float* most_gain = self.most_gain
        cdef int rule, best = -1, n_cases = self.coverage.n_cases, n_rules = self.coverage.n_rules
        cdef Tangent plane = tangent_at(lg_half, n_cases, self.outcome)
        # The exceptions' bits as they are now, and all that float32 rounding could add to a gain.
        cdef double before = self.cost - 0.5 * self.rule_bits
        before += 1.5e-6 * n_cases + 2e-6 * (self.cost + abs(self.rule_bits) + 100)
        # A move also changes the bits that are saved because the rules' order says nothing.
        cdef double[2] ceiling = [before + 0.5 * lg[self.n_chosen + 1], before - 0.5 * lg[self.n_chosen]]
        cdef double bits, after
        cdef float gain, highest = 0
        self.bound_gains(&plane, ceiling[0] - plane.bits, ceiling[1] - plane.bits)
        for rule in range(n_rules):
            if most_gain[rule] < highest:
                continue
            bits = self.coverage.bits[rule]
            after = estimate_exception_bits(lg_half, n_cases, self.outcome_after(rule))
            after += (0.5 - self.chosen[rule]) * bits - 1e-6 * (after + abs(bits))
            if ceiling[self.chosen[rule]] - after < highest:
                continue
            gain = self.gain_of(rule)
            if gain > highest:
                best, highest = rule, gain
        return best

    cdef void bound_gains(self, const Tangent* plane, float if_outside, float if_chosen) noexcept nogil:
        """The loop is in float32 and has no branch, so that the compiler makes vectors of it."""
        cdef const float* bits = self.coverage.bits
        cdef const Alone* alone = self.alone
        cdef const unsigned char* chosen = self.chosen
        cdef float* most_gain = self.most_gain
        cdef float per_right = plane.per_right, per_wrong = plane.per_wrong
        # A little is added to cover the loop's own rounding.
        cdef float per_square = 1.001 * plane.curvature
        cdef float per_case = per_square + 1e-5 * (abs(per_right) + abs(per_wrong))
        cdef float middle = (if_chosen + if_outside) / 2, swing = (if_chosen - if_outside) / 2
        cdef float right, wrong, cases, sign, half = 0.5, slack = 1e-5, unbounded = 1e30
        cdef int reach = plane.reach
        cdef Py_ssize_t rule
        for rule in range(self.coverage.n_rules):
            right, wrong, sign = alone[rule].cases[0], alone[rule].cases[1], 2 * chosen[rule] - 1
            cases = right + wrong
            most_gain[rule] = (
                sign * (swing + half * bits[rule] + per_right * right + per_wrong * wrong)
                + (middle + slack * fabsf(bits[rule]) + cases * (per_case + per_square * cases))
                + unbounded * <float> <int> (alone[rule].cases[0] + alone[rule].cases[1] > reach)
            )

    cdef int take_step(self) except -2 nogil:
        cdef int rule = self.best_move()
        if rule < 0 or (self.moved[rule] and self.would_return(rule)):
            return -1
        if self.n_moves == self.move_capacity:
            self.moves = <int32_t*> resized(self.moves, 2 * self.n_moves + 64, sizeof(int32_t))
            self.move_capacity = 2 * self.n_moves + 64
        self.moves[self.n_moves], self.moved[rule] = rule, True
        self.n_moves += 1
        self.move(rule)
        return rule

    cdef bint would_return(self, int rule) noexcept nogil:
        """Whether this move leads back to a set of this climb. Rounding can make a circle seem a gain."""
        cdef Py_ssize_t at, n_different = 1
        memset(self.differs, 0, self.coverage.n_rules)
        self.differs[rule] = True
        for at in range(self.n_moves - 1, -1, -1):
            self.differs[self.moves[at]] ^= 1
            n_different += 1 if self.differs[self.moves[at]] else -1
            if n_different == 0:
                return True
        return False
