"""Growing a tree."""

from reference.arithmetic import EPSILON, NONE, f, first_highest, total, usable
from reference.cuts import best_cut, threshold
from reference.scoring import Split, tabulate, worth
from reference.subsets import best_subsets
from reference.trees import CONTINUOUS, DISCRETE, SUBSET, Node, Question

TIE = 1e-6
"""Textbook gains that are this close to the highest tie with it."""


class Grower:
    """Grows the trees of one fit, which share the slip: under ``-s``, the minimum may fall to 1 for good."""

    def __init__(self, schema, cases, options, attributes=None):
        self.cases = cases
        self.options = options
        columns = range(len(schema.attributes)) if attributes is None else map(int, attributes)
        self.arity = {
            i: len(schema.attributes[i].values) for i in columns if schema.attributes[i].kind != "ignored"
        }
        self.minimum = options.min_cases or (1 if options.textbook else 2)
        self.slipped = False

    def grow(self, stretch, guide=None):
        """Textbook ties go to the attribute that the tree `guide` tests there, if it is one of them."""
        self.cases.reset()
        return self._grow(stretch, frozenset(), guide)

    def _grow(self, stretch, tested, guide):
        items = self.cases.weight(stretch)
        class_weights = self.cases.class_weights(stretch)
        label = first_highest(class_weights)
        wrong = f(items - class_weights[label])
        node = Node(label, items, wrong, class_weights)
        if class_weights[label] == items or items < f(2 * self.minimum):
            return node
        splits = {attribute: self._evaluate(attribute, stretch, items, tested) for attribute in self.arity}
        winners = self._winners(splits)
        if not winners:
            return node
        wanted = guide and guide.test and guide.test.attribute
        attribute = wanted if wanted in winners else winners[0]
        node.test = self._question(attribute, splits[attribute], stretch)
        self._branch_out(
            node, stretch, tested | {attribute}, dict(enumerate(guide.branches if guide else []))
        )
        node.errors = total(branch.errors for branch in node.branches)
        if node.errors >= wrong - EPSILON and not self.options.textbook:
            node.make_leaf()
        return node

    def _evaluate(self, attribute, stretch, items, tested):
        arity = self.arity[attribute]
        if arity == 0:
            return best_cut(self.options, self.cases, stretch, attribute, self.minimum)
        by_subsets = self.options.subsets and arity > 2
        if attribute in tested and not by_subsets:
            return Split()
        rows, scorer = tabulate(self.options, self.cases, stretch, items, attribute, arity)
        if not by_subsets:
            return Split(scorer.gain(rows, self.minimum), scorer.inf(rows)) if scorer.known > 0 else Split()
        if scorer.known >= EPSILON:
            return best_subsets(scorer, rows, self.minimum)
        if self.minimum > 1 and not self.options.keep_min_cases:
            self.minimum, self.slipped = 1, True
        return Split()

    def _floor(self, splits):
        """The average gain, leaving out attributes that have a value for every few cases."""
        crowded = {attribute for attribute, arity in self.arity.items() if arity >= 0.3 * self.cases.size}
        if self.options.subsets or len(crowded) == len(self.arity):
            crowded = set()
        gains = [split.gain for attribute, split in splits.items() if attribute not in crowded]
        gains = [gain for gain in gains if (gain != NONE if self.options.credal else usable(gain))]
        return f(total(gains) / len(gains)) if gains else 1e6

    def _worth(self, split, floor):
        if self.options.textbook and self.options.gain_ratio and split.inf > 0:
            return f(max(split.gain, 0) / split.inf)
        return worth(self.options, split.inf, split.gain, floor)

    def _winners(self, splits):
        floor = self._floor(splits)
        worths = {
            attribute: self._worth(split, floor)
            for attribute, split in splits.items()
            if (split.gain > 0 if self.options.credal else usable(split.gain))
        }
        highest = max(worths.values(), default=NONE)
        if highest <= NONE:
            return []
        if self.options.textbook:
            return [
                attribute for attribute, value in worths.items() if value > NONE and value >= highest - TIE
            ]
        return [max(worths, key=worths.get)]

    def _question(self, attribute, split, stretch):
        if split.between:
            at = threshold(self.options, self.cases, stretch, attribute, split.between)
            return Question(CONTINUOUS, attribute, 2, at, at, at)
        if split.groups:
            return Question(SUBSET, attribute, len(split.groups), groups=split.groups)
        return Question(DISCRETE, attribute, self.arity[attribute])

    def _branch_out(self, node, stretch, tested, guides):
        cases = self.cases
        was_whole = cases.whole
        unknown, others = cases.gather_unknown(stretch, node.test.attribute)
        cases.whole = was_whole and not unknown
        known_weight = f(node.items - cases.weight(unknown))
        node.branches = [Node(node.label, 0.0, 0.0, node.class_weights) for _ in range(node.test.width)]
        for branch, _, part in cases.descend(node.test, unknown, others, known_weight):
            node.branches[branch] = self._grow(part, tested, guides.get(branch))
        cases.whole = was_whole
