"""Release 8's rule generator, written plainly: it rescans every case for every rule at every step."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from reference.arithmetic import f, first_highest, lg, total
from reference.pruning import Pruner
from reference.trees import CONTINUOUS, DISCRETE, SUBSET, linked
from reference.windowing import glibc_random


def L(number):
    return f(lg(number))


@cache
def F(number):
    return sum(map(L, range(2, number + 1)), 0.0)  # Each partial sum is exact in float64.


@dataclass
class Rule:
    conditions: list
    """Each is a test and one of its branches."""
    label: int
    error: float
    number: int = 0

    def fires_on(self, values):
        return self.error <= 0.7 and meets(values, self.conditions)


def meets(values, conditions):
    return all(test.branch_of(values) == branch for test, branch in conditions)


def plain_rules(table, trees, options):
    """The rules that are saved, and the default class."""
    maker = Maker(table, options)
    lists = [maker.select_and_order(maker.rules_of(linked(tree))) for tree in trees]
    if len(lists) > 1:
        pool = []
        for rules, _ in lists:
            for rule in rules:
                add(pool, rule)
        lists.append(maker.select_and_order(pool))
    rules, default = lists[-1]
    while harmful := [rule for rule in rules if maker.advantage(rule, rules, default) < 0]:
        rules = [rule for rule in rules if rule is not harmful[0]]
    return rules, default


def add(pool, rule):
    for earlier in pool:
        same_shape = (earlier.label, len(earlier.conditions)) == (rule.label, len(rule.conditions))
        if same_shape and all(map(are_alike, earlier.conditions, rule.conditions)):
            earlier.error = max(earlier.error, rule.error)
            return
    pool.append(replace(rule, number=len(pool) + 1))


def are_alike(one, other):
    (a, a_branch), (b, b_branch) = one, other
    if (a.kind, a.attribute) != (b.kind, b.attribute):
        return False
    return {DISCRETE: a_branch == b_branch, CONTINUOUS: a.threshold == b.threshold, SUBSET: a is b}[a.kind]


def in_order(path):
    """`path` has None in place of each eliminated condition."""
    count = sum(condition is not None for condition in path)
    for place in range(count):
        pick, *later = (at for at in range(place, len(path)) if path[at] is not None)
        for at in later:
            x, y = path[at][0], path[pick][0]
            lower = x.attribute == y.attribute and x.threshold < y.threshold
            if x.attribute < y.attribute or x.kind < y.kind or lower:
                pick = at
        path[place], path[pick] = path[pick], path[place]
    return path[:count]


def significance(u, w, u_without, w_without):
    p, q = (w, w_without - w), (u - w, u_without - u - w_without + w)
    x, y = (p, q) if sum(p) > sum(q) else (q, p)
    A, B = sum(x), sum(y)
    j = 0 if x[0] * B > y[0] * A else 1
    r, result = x[j] + y[j], 0.0
    for a in range(x[j], min(r, A) + 1):
        margins = F(A) + F(B) + F(r) + F(A + B - r)
        result += math.exp(margins - (F(a) + F(r - a) + F(A - a) + F(B - r + a) + F(A + B)))
    return f(result)


def biased(n, e, x):
    if x <= 1e-6:
        return 0 if e == 0 else 1e6
    if x >= n - 1e-6:
        return 0 if e == n else 1e6
    rate = f(x / n)
    return f(-e * lg(rate) - (n - e) * lg(f(1 - rate)))


def exceptions(N, fired, fp, fn):
    half = 0.5 * (fp + fn)
    if fired > 0.5 * N:
        return f(lg(N) + biased(fired, fp, half) + biased(N - fired, fn, fn))
    return f(lg(N) + biased(fired, fp, fp) + biased(N - fired, fn, half))


class Maker:
    def __init__(self, table, options):
        self.rows = [[None if cell != cell else cell for cell in row] for row in table.values.tolist()]
        self.classes, self.schema, self.options = table.classes.tolist(), table.schema, options
        self.extra = Pruner(None, options.confidence).extra
        self.stream = glibc_random()
        self.bits = [self.attribute_bits(column) for column in range(len(self.schema.attributes))]
        self.naming = 0.0
        for share in (f(bits / total(self.bits)) for bits in self.bits if bits):
            self.naming = f(self.naming - share * math.log(share) / math.log(2))

    def draw(self):
        return next(self.stream) / 2**31

    def attribute_bits(self, column):
        kind, N = self.schema.attributes[column].kind, len(self.rows)
        counts = Counter(row[column] for row in self.rows)
        if kind == "continuous" and len(counts) > 1:
            return f(1 + L(len(counts)) / 2)
        bits = 0.0
        for value in sorted(counts.keys() - {None}) if kind == "discrete" else ():
            bits = f(bits + counts[value] / N * f(L(N) - L(counts[value])))
        return bits

    def rule_bits(self, rule):
        naming, k = f(self.naming / f(self.options.redundancy)), len(rule.conditions)
        outcomes = [
            len(self.schema.attributes[test.attribute].values)
            if test.kind == SUBSET
            else self.bits[test.attribute]
            for test, _ in rule.conditions
        ]
        return f(f(total(f(naming + bits) for bits in outcomes) + L(k)) - F(k))

    def rules_of(self, root):
        pool = []

        def visit(node, path):
            for branch, child in enumerate(node.branches):
                visit(child, [*path, (node.test, branch)])
            if not node.branches and node.items >= 1 and (rule := self.pruned(path, node.label)):
                add(pool, rule)

        visit(root, [])
        return pool

    def pruned(self, path, label):
        bar, threshold = (
            f(1 - (self.classes.count(label) + 1) / (len(self.rows) + 2)),
            self.options.significance,
        )

        def score(conditions):
            met = [c for row, c in zip(self.rows, self.classes, strict=True) if meets(row, conditions)]
            used, wrong = len(met), len(met) - met.count(label)
            if not used:
                return 0, 0, 0, bar
            return used, wrong, f(wrong / used), f(f(wrong + self.extra(used, wrong)) / used)

        while places := [at for at, condition in enumerate(path) if condition]:
            used, wrong, actual, pessimistic = score([path[at] for at in places])
            others = [score([path[at] for at in places if at != absent]) for absent in places]
            if not any(
                p <= pessimistic
                or a <= actual
                or (threshold is not None and significance(used, wrong, u, w) > f(f(threshold) / 100))
                for u, w, a, p in others
            ):
                return Rule(in_order(path), label, pessimistic) if used and pessimistic < bar else None
            path[places[max(range(len(places)), key=lambda at: (-others[at][3], at))]] = None
        return None

    def firing(self, rule):
        return {case for case, row in enumerate(self.rows) if rule.fires_on(row)}

    def select_and_order(self, pool):
        labels = range(len(self.schema.classes))
        selected = [Search(self, [rule for rule in pool if rule.label == label]).run() for label in labels]
        firing = [set().union(*map(self.firing, rules)) for rules in selected]
        unplaced, covered, ordered = list(labels), set(), []
        while unplaced:
            label = min(unplaced, key=lambda c: sum(self.classes[case] != c for case in firing[c] - covered))
            unplaced.remove(label)
            ordered += sorted(selected[label], key=lambda rule: (rule.error, rule.number))
            covered |= firing[label]
        left = [label for case, label in enumerate(self.classes) if case not in covered]
        return ordered, first_highest([(left.count(label), self.classes.count(label)) for label in labels])

    def advantage(self, rule, rules, default):
        result = 0
        for case in self.firing(rule):
            first, *later = (each for each in rules if each.fires_on(self.rows[case]))
            if first is rule:
                alternative = later[0].label if later else default
                result += (rule.label == self.classes[case]) - (alternative == self.classes[case])
        return result


class Search:
    def __init__(self, maker, rules):
        self.maker, self.rules, self.n = maker, rules, len(rules)
        self.bits, self.firing = list(map(maker.rule_bits, rules)), list(map(maker.firing, rules))
        self.own = {case for case, label in enumerate(maker.classes) if rules and label == rules[0].label}
        self.best, self.best_cost = frozenset(), math.inf
        self.exceptions_of = cache(self.count_exceptions)

    def run(self):
        if self.n <= 10:
            for members in range(2**self.n):
                self.value(frozenset(at for at in range(self.n) if members >> at & 1))
        elif self.maker.options.annealing:
            self.anneal()
        else:
            for trial in range(11):
                self.climb(frozenset(at for at in range(self.n) if self.maker.draw() < f(trial / 10)))
        return [self.rules[at] for at in sorted(self.best)]

    def count_exceptions(self, chosen):
        covered = set().union(*(self.firing[at] for at in chosen))
        return exceptions(
            len(self.maker.rows), len(covered), len(covered - self.own), len(self.own - covered)
        )

    def value(self, chosen):
        """Notes the set's cost, and returns a function for each rule's gain."""
        s, exceptions_of = len(chosen), self.exceptions_of
        R = f(total(self.bits[at] for at in sorted(chosen)) - F(s))
        cost = f(0.5 * R + exceptions_of(chosen))
        if cost < self.best_cost:
            self.best, self.best_cost = chosen, cost

        def gain(at):
            bits = f(f(R - self.bits[at]) + L(s)) if at in chosen else f(f(R + self.bits[at]) - L(s + 1))
            return f(cost - f(exceptions_of(chosen ^ {at}) + 0.5 * bits))

        return gain

    def climb(self, chosen):
        valued = set()
        while chosen not in valued:
            valued.add(chosen)
            gains = list(map(self.value(chosen), range(self.n)))
            if max(gains) > 0:
                chosen ^= {first_highest(gains)}

    def anneal(self):
        chosen, temperature, draw = frozenset(), 1000, self.maker.draw
        while temperature > 0.001:
            gain = self.value(chosen)
            for _ in range(100):
                at = int(self.n * draw() + 1) - 1
                if gain(at) > 0 or draw() < math.exp(f(gain(at) / temperature)):
                    break
            else:
                break
            chosen, temperature = chosen ^ {at}, f(0.95 * temperature)
        self.climb(self.best)
