"""Credal C4.5's gain (Mantas and Abellán, 2014), in float64."""

import math


def highest_entropy(row, s):
    """The entropy, in bits, once the mass `s` is poured into the row's smallest counts."""
    counts = sorted(row)
    # Filling the k smallest counts evenly gives a level; the water stands at the lowest of those levels.
    level = min((sum(counts[:k]) + s) / k for k in range(1, len(counts) + 1))
    whole = sum(counts) + s
    shares = [max(count, level) / whole for count in counts]
    return -sum(share * math.log2(share) for share in shares if share > 0)


def credal_gain(rows, s, unknown_fraction=0.0):
    rows = [[max(count, 0.0) for count in row] for row in rows]
    parent = [sum(column) for column in zip(*rows, strict=True)]
    entropies = [highest_entropy(row, s) for row in rows]
    within = sum(sum(row) * entropy for row, entropy in zip(rows, entropies, strict=True))
    after = (within + s * max(entropies)) / (sum(parent) + s)
    gain = (1 - unknown_fraction) * (highest_entropy(parent, s) - after)
    return 0.0 if abs(gain) < 1e-9 else gain
