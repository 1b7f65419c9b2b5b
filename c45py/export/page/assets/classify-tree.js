// Classifies a case as engine/classify.pyx does. Each `single` is one of its roundings, which settle near-ties.

const single = Math.fround;
const EPSILON = 0.001;

// The weight that reaches each node, depth first. `values` has a number or NaN for each tested column.
function descend(values) {
  const reached = new Map();
  const waiting = [[0, 1]];
  while (waiting.length) {
    const [position, weight] = waiting.pop();
    reached.set(position, weight);
    const node = model.nodes[position];
    if (!node.count) continue;
    for (const part of takeBranches(node, values.get(node.column), weight).reverse()) {
      if (part[1] > 0) waiting.push(part);
    }
  }
  return reached;
}

// The branches that `value` takes at a test, each with its part of `weight`.
function takeBranches(test, value, weight) {
  if (!Number.isNaN(value) && test.bounds) {
    const share = firstShare(value, ...test.bounds);
    return [
      [test.first, single(weight * share)],
      [test.first + 1, single(weight * single(1 - share))],
    ];
  }
  const branch = test.groups ? test.groups[value] : value;
  if (branch >= 0) return [[test.first + branch, weight]];
  // A value that is unknown, or that no branch holds, is shared as the training cases were.
  return branchesOf(test).map((child) => [child, portion(weight, model.nodes[child].items, test.items)]);
}

function branchesOf(node) {
  return Array.from({ length: node.count ?? 0 }, (_, branch) => node.first + branch);
}

function firstShare(value, lower, threshold, upper) {
  if (!model.soft) return value <= threshold ? 1 : 0;
  if (value <= lower) return 1;
  if (value <= threshold) return single(1 - (0.5 * (value - lower)) / (threshold - lower + EPSILON));
  if (value < upper) return single(0.5 - (0.5 * (value - threshold)) / (upper - threshold + EPSILON));
  return 0;
}

function portion(weight, part, whole) {
  return whole ? single(single(weight * part) / whole) : 0;
}

// The class and each class's probability. Under costs, the class need not be the likeliest.
function verdict(reached) {
  const sums = new Float32Array(model.classes.length);
  for (const [position, weight] of reached) {
    const node = model.nodes[position];
    if (node.count) continue;
    if (node.items === 0) {
      sums[node.label] += weight;
      continue;
    }
    for (const [label, part] of Object.entries(node.weights)) sums[label] += portion(weight, part, node.items);
  }
  const trueSums = Array.from(sums, (sum, label) => sum / (model.costs[label] ?? 1));
  const total = trueSums.reduce((first, second) => first + second);
  return {
    label: sums.indexOf(sums.reduce((first, second) => Math.max(first, second))),
    probabilities: trueSums.map((sum) => (total ? sum / total : 1 / sums.length)),
  };
}
